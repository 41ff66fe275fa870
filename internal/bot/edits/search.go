package edits

import (
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/swap"
)

// Hit is a part that has the words sought: where it first does and, for a swap, what it would become.
type Hit struct {
	Part
	Found swap.Result
}

// Hits are the last of them, in the order told, and how many there are.
type Hits struct {
	Last  []Hit
	Count int
}

// Search finds the parts of the story that have some words, in the strictest spelling in which any
// does, and keeps the last few. It reads the whole log.
func Search(l *journal.Log, v event.Viewer, keep int, has func(Part, swap.Spelling) swap.Result) (Hits, error) {
	found, tried := make([]Hits, len(swap.Spellings)), len(swap.Spellings)
	for part, err := range Parts(l, v) {
		if err != nil {
			return Hits{}, err
		}
		for i := 0; i < tried && !part.Retracted; i++ {
			if result, h := has(part, swap.Spellings[i]), &found[i]; result.Count > 0 {
				h.Last, h.Count = append(h.Last[max(len(h.Last)+1-keep, 0):], Hit{part, result}), h.Count+1
				tried = i + 1
			}
		}
	}
	return found[tried-1], nil
}
