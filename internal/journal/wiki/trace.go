package wiki

import (
	"iter"

	"cronista/internal/event"
	"cronista/internal/journal"
)

// Appearance is a piece of the story in which an article comes up.
type Appearance struct {
	Article *Article
	// Text is the post, title or summary, and From and To its first mention there. Both are 0 if the
	// article only speaks it, or is handed out by it.
	Text     event.Text
	From, To int
}

// In returns the articles that come up in an event, each once: as its speaker, or by name in a post, a
// title or a summary.
func (w *Wiki) In(e event.Event) []Appearance {
	var text event.Text
	var own *Article
	switch data := e.Data.(type) {
	case *event.Post:
		if text, own = data.Text, w.Speaker(data); data.Handout != 0 {
			own = w.OfEntry(data.Handout)
		}
	case *event.Session:
		text = event.Unmarked(data.Title, event.Style{})
	case *event.Scene:
		text = event.Unmarked(data.Title, event.Style{})
	case *event.SessionEnd:
		text = data.Summary
	default:
		return nil
	}
	var found []Appearance
	if own != nil {
		found = append(found, Appearance{Article: own, Text: text})
	}
mentions:
	for _, m := range w.Mentions(text) {
		for _, earlier := range found {
			if earlier.Article == m.Article {
				continue mentions
			}
		}
		found = append(found, Appearance{m.Article, text, m.From, m.To})
	}
	return found
}

// Sighting is an Appearance with its place in the story.
type Sighting struct {
	Appearance
	Entry journal.Entry
}

// Sightings replays a log for the wiki's viewer, and yields where each article comes up. It leaves out
// what has been retracted. An error ends it.
func (w *Wiki) Sightings(l *journal.Log, v event.Viewer) iter.Seq2[Sighting, error] {
	return func(yield func(Sighting, error) bool) {
		for e, err := range l.Entries(v) {
			if err != nil {
				yield(Sighting{}, err)
				return
			}
			for _, found := range w.In(e.Event) {
				if !l.Retracted(e.Action) && !yield(Sighting{found, e}, nil) {
					return
				}
			}
		}
	}
}
