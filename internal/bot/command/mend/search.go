package mend

import (
	"strconv"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/names"
	"cronista/internal/swap"
)

const (
	// mostListed is how many parts a question offers, and mostAtOnce how many one command corrects.
	mostListed, mostAtOnce = 8, 50
	// shownOfEach is how many characters of each are shown, and shownOfWords of those that were sought.
	shownOfEach, shownOfWords = 60, 40
)

// search is edits.Search among the parts that the reply may show. The first time it returns a Pending.
func search(c *command.Context, what string, has func(edits.Part, swap.Spelling) swap.Result) (edits.Hits, error) {
	viewer := c.Game.Viewer()
	return edits.Read(c, what, func(l *journal.Log) (edits.Hits, error) { return edits.Search(l, viewer, mostAtOnce, has) })
}

// askWhich lists the last few hits under a question, with a button for each that only the sender may press.
func askWhich(c *command.Context, h edits.Hits, question event.Text, call func(edits.Ref) command.Call, more ...command.Choice) {
	listed := h.Last[max(len(h.Last)-mostListed, 0):]
	var lines []event.Text
	var choices []command.Choice
	for i, hit := range listed {
		number := strconv.Itoa(i + 1)
		line := c.Text("mend.hit", "N", hit.Session, "Line", edits.Line(c.P(), hit.Part, hit.Found.First, shownOfEach))
		lines, choices = append(lines, view.Inline(view.Bold(number+". "), line)), append(choices, call(hit.Ref).Labelled(number))
	}
	if len(listed) < h.Count {
		lines = append(lines, c.Text("mend.more_hits", "N", h.Count-len(listed)))
	}
	c.Reply(view.Paragraphs(question, view.Lines(lines...)), c.Offer(command.Terms{Only: c.From.ID, Once: true}, append(choices, more...)...))
}

func clipped(words string) string { return names.Clip(names.Tidy(words), shownOfWords) }
