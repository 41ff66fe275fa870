package told

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
)

// Place is something in a session that can be linked to: a roll, or else the event with a sequence
// number. No edit changes it. The zero Place is a session's start.
type Place struct {
	Roll int
	Seq  uint64
}

// Anchor returns the place's name in a link: "roll-12", "e345", or "" for the zero Place.
func (p Place) Anchor() string {
	switch {
	case p.Roll != 0:
		return "roll-" + strconv.Itoa(p.Roll)
	case p.Seq != 0:
		return "e" + strconv.FormatUint(p.Seq, 10)
	default:
		return ""
	}
}

func (p Place) compare(other Place) int {
	return cmp.Or(cmp.Compare(p.Roll, other.Roll), cmp.Compare(p.Seq, other.Seq))
}

// Breaks say which of a session's pages has each place. They are in order of place, events before
// rolls, and are small enough to keep for every session. A session of one page has none.
type Breaks []Break

// Break says that the places from one on are in a page, counted from 0.
type Break struct {
	From Place
	Page int
}

func newBreaks(pages map[Place]int) Breaks {
	var all Breaks
	current := 0
	for _, place := range slices.SortedFunc(maps.Keys(pages), Place.compare) {
		if page := pages[place]; page != current {
			all, current = append(all, Break{place, page}), page
		}
	}
	return all
}

// Page returns the page that has a place.
func (b Breaks) Page(p Place) int {
	at, found := slices.BinarySearchFunc(b, p, func(next Break, p Place) int { return next.From.compare(p) })
	switch {
	case found:
		return b[at].Page
	case at > 0:
		return b[at-1].Page
	default:
		return 0
	}
}
