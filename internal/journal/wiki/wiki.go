// Package wiki is a campaign's entries as one viewer may see them, and finds their names in the story.
// It is folded from that viewer's events alone, so nothing in it can give a secret away.
package wiki

import (
	"cmp"
	"iter"
	"slices"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/names"
)

// Article is all that the viewer may know under one name.
type Article = campaign.Article

// Wiki is one viewer's articles. It never changes, and is safe for concurrent use.
type Wiki struct {
	// Articles are the listed ones, by kind and then by name. Those of no kind come last.
	Articles []*Article

	joined  *campaign.Articles
	matcher matcher
	slugs   map[*Article]string
	// read is what it was made from.
	read *reader
}

func (r *reader) wiki() *Wiki {
	w := &Wiki{joined: r.state.Articles(r.viewer, r.speakers...), read: r}
	keys := map[*Article]string{}
	for _, a := range w.joined.All {
		if a.Listed() {
			w.Articles, keys[a] = append(w.Articles, a), names.Key(a.Name)
		}
	}
	kinds := event.EntryKinds()
	rank := func(a *Article) uint { return uint(slices.Index(kinds, a.Kind)) } // so -1 is last
	slices.SortStableFunc(w.Articles, func(a, b *Article) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(keys[a], keys[b]))
	})
	w.matcher, w.slugs = newMatcher(w.Articles), slugsOf(w.Articles)
	return w
}

// ByKind yields the Articles of each kind that has any.
func (w *Wiki) ByKind() iter.Seq2[event.EntryKind, []*Article] {
	return func(yield func(event.EntryKind, []*Article) bool) {
		for rest := w.Articles; len(rest) > 0; {
			end := slices.IndexFunc(rest, func(a *Article) bool { return a.Kind != rest[0].Kind })
			if end < 0 {
				end = len(rest)
			}
			if !yield(rest[0].Kind, rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

func listed(a *Article) *Article {
	if a == nil || !a.Listed() {
		return nil
	}
	return a
}

// Named returns the article with exactly this name or alias, whatever its case and accents, or nil.
func (w *Wiki) Named(name string) *Article { return listed(w.joined.Named(name)) }

// OfCharacter returns a character's article, or nil. Numbered copies share their original's.
func (w *Wiki) OfCharacter(id event.CharacterID) *Article { return listed(w.joined.OfCharacter(id)) }

// OfEntry returns the article that has an entry, such as a post's Handout, or nil.
func (w *Wiki) OfEntry(id event.EntryID) *Article { return listed(w.joined.OfEntry(id)) }

// Index returns a new index of the articles by name and alias, for finding what someone has typed.
func (w *Wiki) Index() *names.Index[*Article] { return w.joined.Index() }

// Speaker returns the article of whoever says a post, or nil.
func (w *Wiki) Speaker(post *event.Post) *Article { return listed(w.speaker(post)) }

func (w *Wiki) speaker(post *event.Post) *Article {
	if post.Character != 0 || post.Speaker == "" {
		return w.joined.OfCharacter(post.Character)
	}
	if a := w.joined.Named(post.Speaker); a != nil && (a.Speaker.Name != "" || post.Own && a.Character != nil) { // and so no onlooker
		return a
	}
	return nil
}

// Portrait returns the picture that goes beside a post, or nil.
func (w *Wiki) Portrait(post *event.Post) *event.Photo {
	if a := w.speaker(post); a != nil {
		return cmp.Or(w.joined.PortraitOf(post.Character), a.Portrait())
	}
	return nil
}

// Pictures returns every photo that the wiki can show, and every portrait.
func (w *Wiki) Pictures() (all []*event.Photo) {
	for _, c := range w.read.state.Characters {
		all = append(all, c.Portrait)
	}
	for _, e := range w.read.state.Entries {
		all = append(all, e.Picture)
	}
	return slices.DeleteFunc(all, func(p *event.Photo) bool { return p == nil })
}
