package told

import (
	"slices"

	"cronista/internal/event"
)

// How many characters are quoted of a post: to stand for a session, and in a recap.
const blurbLength, quoteLength = 200, 140

// quotable returns the items that are words which anyone may read.
func quotable(items []*item) []*item {
	var all []*item
	for _, next := range items {
		if post := next.post(); post != nil && !post.Secret && len(post.Parts[0].Prose()) > 0 && post.Kind != event.Note && post.Kind != event.Whisper {
			all = append(all, next)
		}
	}
	return all
}

// firstWords returns the post that best opens some items, or nil.
func firstWords(items []*item) *item {
	const near = 12
	if first := pick(quotable(items[:min(len(items), near)])); first != nil {
		return first
	}
	return pick(quotable(items))
}

// lastWords is firstWords for the end of some posts.
func lastWords(posts []*item) *item {
	const near = 4
	last := slices.Clone(posts[max(len(posts)-near, 0):])
	slices.Reverse(last)
	return pick(last)
}

// pick returns the first narration among the first few posts that is more than a word or two, or
// failing that the first post.
func pick(posts []*item) *item {
	const few, shortest = 4, 20
	for _, next := range posts[:min(len(posts), few)] {
		if next.post().Kind == event.Narration && next.size() >= lineSize+shortest {
			return next
		}
	}
	if len(posts) == 0 {
		return nil
	}
	return posts[0]
}

// thread returns a session's first words and then the longest narration of each later stretch, where
// a GM is most likely to have set a new scene. It leaves the end alone.
func thread(posts []*item) []*item {
	const mostStretches, shortestStretch = 4, 6
	first := pick(posts)
	if first == nil {
		return nil
	}
	all, middle := []*item{first}, posts[slices.Index(posts, first)+1:]
	middle = middle[:max(slices.Index(middle, lastWords(posts)), 0)]
	stretches := min(len(middle)/shortestStretch, mostStretches)
	for i := range stretches {
		var longest *item
		for _, next := range middle[i*len(middle)/stretches : (i+1)*len(middle)/stretches] {
			if next.post().Kind == event.Narration && (longest == nil || next.size() > longest.size()) {
				longest = next
			}
		}
		if longest != nil {
			all = append(all, longest)
		}
	}
	return all
}

func opening(items []*item, length int) string {
	if first := firstWords(items); first != nil {
		return Excerpt(first.post().Parts[0].Prose(), length)
	}
	return ""
}

// quoteItem quotes a post, after its speaker's name. It returns "" for nil.
func (t *Teller) quoteItem(it *item) string {
	if it == nil {
		return ""
	}
	return join(": ", it.post().Name, t.quote(it.post().Parts[0].Prose(), "", quoteLength))
}

// quote returns the start of a text in quotation marks or, with no text, the name of its media.
func (t *Teller) quote(text event.Text, media event.MediaKind, length int) string {
	if words := Excerpt(text, length); words != "" {
		return t.p.Text("recap.quoted", "Text", words)
	}
	return Media(t.p, media)
}
