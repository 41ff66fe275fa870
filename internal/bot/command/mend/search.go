package mend

import (
	"strconv"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/names"
)

const (
	// mostListed is how many parts a question offers, and mostAtOnce how many one command corrects.
	mostListed, mostAtOnce = 8, 50
	// shownOfEach is how many characters of each are shown, and shownOfWords of those that were sought.
	shownOfEach, shownOfWords = 60, 40
)

// hit is a part that has the words sought: where it first does and, for a swap, what it would become.
type hit struct {
	edits.Part
	found swapped
}

// hits are the last mostAtOnce of them, in the order told, and how many there are.
type hits struct {
	last  []hit
	count int
}

// search finds the parts of the story that the reply may show, in the strictest spelling in which any
// has some words. The first time it returns a Pending.
func search(c *command.Context, what string, has func(edits.Part, spelling) swapped) (hits, error) {
	viewer := c.Game.Viewer()
	return edits.Read(c, what, func(l *journal.Log) (hits, error) {
		found, tried := make([]hits, len(spellings)), len(spellings)
		for part, err := range edits.Parts(l, viewer) {
			if err != nil {
				return hits{}, err
			}
			for i := 0; i < tried && !part.Retracted; i++ {
				if result := has(part, spellings[i]); result.count > 0 {
					found[i].add(hit{part, result})
					tried = i + 1
				}
			}
		}
		return found[tried-1], nil
	})
}

func (h *hits) add(next hit) {
	h.last, h.count = append(h.last[max(len(h.last)+1-mostAtOnce, 0):], next), h.count+1
}

// ask lists the last few hits under a question, with a button for each that only the sender may press.
func (h hits) ask(c *command.Context, question event.Text, call func(edits.Ref) command.Call, more ...command.Choice) {
	listed := h.last[max(len(h.last)-mostListed, 0):]
	var lines []event.Text
	var choices []command.Choice
	for i, hit := range listed {
		number := strconv.Itoa(i + 1)
		line := c.Text("mend.hit", "N", hit.Session, "Line", edits.Line(c.P(), hit.Part, hit.found.first, shownOfEach))
		lines, choices = append(lines, view.Inline(view.Bold(number+". "), line)), append(choices, call(hit.Ref).Labelled(number))
	}
	if len(listed) < h.count {
		lines = append(lines, c.Text("mend.more_hits", "N", h.count-len(listed)))
	}
	c.Reply(view.Paragraphs(question, view.Lines(lines...)), c.Offer(command.Terms{Only: c.From.ID, Once: true}, append(choices, more...)...))
}

func clipped(words string) string { return names.Clip(names.Tidy(words), shownOfWords) }
