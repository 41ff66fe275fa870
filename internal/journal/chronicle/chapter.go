package chronicle

import (
	"cmp"
	"slices"
	"time"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/told"
)

// chapter is what the rest of a book needs to know of a session. It is small enough to keep for every
// one, and never changes.
type chapter struct {
	journal.Session
	opening string
	// words is set if it has prose, and not only dice and sheets.
	words  bool
	leaves []leaf
	breaks told.Breaks
	// rollScenes and rollPages are its part of verify.Outline.
	rollScenes, rollPages map[int]string
}

// leaf is one of a chapter's pages.
type leaf struct {
	// label is what a link calls it, and title what the front page does if the chapter has several.
	name, label, title string
	start, end         time.Time
}

func (b *book) newChapter(s *told.Session) *chapter {
	parts, breaks := b.out.paginate(s)
	c := &chapter{Session: s.Session, opening: s.Opening, words: s.Opening != "" || len(s.Summary) > 0, breaks: breaks}
	for i, part := range parts {
		next := leaf{
			name: storyPage(s.N, i), label: markdown.Join(" · ", b.sessionName(s.N), b.partNumber(i, len(parts))),
			title: b.partName(part), start: s.Start, end: s.Latest,
		}
		if i > 0 {
			next.start = part.Start
		}
		if i+1 < len(parts) {
			next.end = parts[i+1].Start
		}
		if next.end.Before(next.start) { // a post was moved
			next.end = next.start
		}
		c.leaves = append(c.leaves, next)
	}
	c.noteRolls(s.Rolls)
	return c
}

// partNumber says which of a session's pages one is, unless it is the only one.
func (b *book) partNumber(i, all int) string {
	if all == 1 {
		return ""
	}
	return b.p.Text("chronicle.part", "Number", i+1, "All", all)
}

// partName names a page by the scene that opens it, or else by its date.
func (b *book) partName(part *told.Page) string {
	if len(part.Scenes) > 0 && part.Scenes[0].Title != "" && !part.Scenes[0].Continued {
		return event.Masked(part.Scenes[0].Title)
	}
	return b.p.Date(part.Start.In(b.zone))
}

func (b *book) blurb(c *chapter) string { return cmp.Or(c.opening, b.about()) }

// chapter returns a session's, or nil if the book has none for it so far.
func (b *book) chapter(session int) *chapter {
	at, found := slices.BinarySearchFunc(b.contents, session, func(c *chapter, n int) int { return cmp.Compare(c.N, n) })
	if !found {
		return nil
	}
	return b.contents[at]
}

// neighbours returns the pages of the story on either side of one. Either may be nil.
func (b *book) neighbours(page string) (previous, next *leaf) {
	passed := false
	for _, c := range b.contents {
		for i := range c.leaves {
			switch l := &c.leaves[i]; {
			case passed:
				return previous, l
			case l.name == page:
				passed = true
			default:
				previous = l
			}
		}
	}
	return previous, nil
}
