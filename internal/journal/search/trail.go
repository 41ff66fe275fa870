package search

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"cronista/internal/event"
	"cronista/internal/journal/wiki"
)

// A trail keeps linesEach of a session's sightings for its first fullStays sessions, and one for any later.
const linesEach, fullStays = 3, 10

// Trail is where an article comes up, session by session.
type Trail struct {
	Stays []Stay
	Last  Sighting
	Count int
}

// Stay is the part of a trail that is in one session: its first sightings, and how many it has.
type Stay struct {
	Session   int
	Sightings []Sighting
	Count     int
}

// Sighting is a post, a title or a summary that names an article, or that it speaks or is handed out in.
type Sighting struct {
	*Doc
	// from and to are the bytes of its first mention, if it has one.
	from, to int
}

// Snippet returns about length characters, with the name in bold.
func (s Sighting) Snippet(length int) event.Text {
	if s.to == 0 {
		return snippet(s.Text, nil, length)
	}
	return snippet(s.Text, [][]int{{s.from, s.to}}, length)
}

// Trails gathers those of a wiki's articles.
type Trails struct {
	wiki *wiki.Wiki
	all  map[*wiki.Article]*Trail
}

// NewTrails returns ones that are empty.
func NewTrails(w *wiki.Wiki) *Trails { return &Trails{w, map[*wiki.Article]*Trail{}} }

// Of returns an article's.
func (t *Trails) Of(a *wiki.Article) Trail { return *cmp.Or(t.all[a], &Trail{}) }

// Add takes the next doc of the story.
func (t *Trails) Add(d *Doc) {
	if d.Kind == Roll {
		return
	}
	var kept *Doc
	note := func(a *wiki.Article, from, to int) {
		if kept == nil { // a trail outlasts its session, and needs less than a search does
			kept = &Doc{Kind: d.Kind, Session: d.Session, Place: d.Place, Who: d.Who, Text: d.Text, Secret: d.Secret, Source: d.Source}
		}
		if t.all[a] == nil {
			t.all[a] = &Trail{}
		}
		t.all[a].add(Sighting{kept, from, to})
	}
	for _, m := range t.wiki.Mentions(event.Plain(d.Text)) {
		note(m.Article, m.From, m.To)
	}
	if a := ownerOf(t.wiki, d); a != nil {
		note(a, 0, 0)
	}
}

func (t *Trail) add(s Sighting) {
	if t.Last.Doc == s.Doc {
		return
	}
	if t.Last.Doc == nil || t.Last.Session != s.Session {
		t.Stays = append(t.Stays, Stay{Session: s.Session})
	}
	stay := &t.Stays[len(t.Stays)-1]
	if t.Last, t.Count, stay.Count = s, t.Count+1, stay.Count+1; stay.Count == 1 || stay.Count <= linesEach && len(t.Stays) <= fullStays {
		stay.Sightings = append(stay.Sightings, s)
	}
}

// ownerOf returns the article that speaks a post or is handed out in it, or nil.
func ownerOf(w *wiki.Wiki, d *Doc) *wiki.Article {
	switch s := d.Source; {
	case s == nil:
		return nil
	case s.handout != 0:
		return w.OfEntry(s.handout)
	default:
		return w.Speaker(&event.Post{Character: s.character, Speaker: s.speaker})
	}
}

// Trails returns those of the whole story. After an error they are incomplete.
func (c *Corpus) Trails(w *wiki.Wiki) (*Trails, error) {
	trails := NewTrails(w)
	for docs, err := range c.Sessions() {
		if err != nil {
			return trails, err
		}
		for _, d := range docs {
			trails.Add(d)
		}
	}
	return trails, nil
}

// Trail returns one article's.
func (v *View) Trail(a *wiki.Article) (Trail, error) {
	var telling []string // a mention has at least one of these words
	for _, name := range append([]string{a.Name}, a.Aliases...) {
		words := wordsOf(name)
		for i, word := range words {
			if i+1 == len(words) || !isSmall(word) {
				telling = append(telling, " "+word+" ")
			}
		}
	}
	owners := map[Source]bool{}
	owns := func(d *Doc) bool {
		voice := Source{character: d.Source.character, speaker: d.Source.speaker, handout: d.Source.handout}
		own, known := owners[voice]
		if !known {
			own = ownerOf(v.Wiki, d) == a
			owners[voice] = own
		}
		return own
	}
	var likely []*Doc
	for d, err := range v.Story() {
		if err != nil {
			return Trail{}, err
		}
		if d.Kind != Roll && (d.Source != nil && owns(d) || slices.ContainsFunc(telling, func(word string) bool { return strings.Contains(d.key, word) })) {
			likely = append(likely, d)
		}
	}
	slices.SortStableFunc(likely, func(a, b *Doc) int { return cmp.Or(a.Session-b.Session, cmp.Compare(a.rank(), b.rank())) })
	trails := NewTrails(v.Wiki)
	for _, d := range likely {
		trails.Add(d)
	}
	return trails.Of(a), nil
}

// rank orders a session's docs as they were written, with its summary last.
func (d *Doc) rank() uint64 {
	if d.Kind == Summary {
		return math.MaxUint64
	}
	return d.Place.Seq
}
