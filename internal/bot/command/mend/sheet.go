package mend

import (
	"slices"
	"strconv"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
)

// How many parts a page lists, and how many characters of each. Both kinds of page fit one message.
const (
	chatterPerPage, shownOfChatter = 16, 80
	storyPerPage, shownOfStory     = 8, 160
)

// sheet is a session as /revisar pages it: its likely chatter, and then the rest. What is cut stays in
// its place, struck out, so that no number changes under a finger.
type sheet struct {
	c       *command.Context
	session int
	chatter []edits.Part
	pages   [][]edits.Part
}

func newSheet(c *command.Context, session int, parts []edits.Part) sheet {
	s := sheet{c: c, session: session, chatter: slices.DeleteFunc(slices.Clone(parts), func(p edits.Part) bool { return !p.Chatter })}
	story := slices.DeleteFunc(slices.Clone(parts), func(p edits.Part) bool { return p.Chatter })
	s.pages = slices.AppendSeq(slices.Collect(slices.Chunk(s.chatter, chatterPerPage)), slices.Chunk(story, storyPerPage))
	return s
}

func (s sheet) page(n int) (event.Text, chat.Keyboard) {
	c, n := s.c, min(max(n, 1), len(s.pages))
	parts, here := s.pages[n-1], request{session: s.session, page: n}
	heading := view.Bold(edits.SheetMark + " " + c.P().Text("mend.review.heading", "Session", s.session, "Page", n, "Pages", len(s.pages)))
	intro, shown, keyboard := c.Text("mend.review.story"), shownOfStory, chat.Keyboard(nil)
	if parts[0].Chatter {
		intro, shown, keyboard = c.Text("mend.review.chatter", "N", len(s.chatter)), shownOfChatter, s.forAll(here)
	} else if n == 1 {
		intro = view.Lines(c.Text("mend.review.no_chatter"), intro)
	}
	var lines []event.Text
	var toggles, cards []command.Choice
	for i, part := range parts {
		number := strconv.Itoa(i + 1)
		lines = append(lines, s.line(number, part, shown))
		if part.Post != nil && (!part.Chatter || len(s.chatter) > 1) { // alone, it has the button for all
			toggles = append(toggles, toggle(here, number, part))
		}
		if !part.Chatter {
			cards = append(cards, command.Correct.With(part.Arg()).Labelled(edits.CardMark+" "+number))
		}
	}
	keyboard = slices.Concat(keyboard, c.Buttons(toggles...), c.Buttons(cards...), s.turns(n))
	return c.Signed(c.From.ID, view.Paragraphs(view.Lines(heading, intro), view.Lines(lines...))), keyboard
}

func (s sheet) line(number string, part edits.Part, length int) event.Text {
	mark := ""
	switch {
	case part.Retracted:
		mark = "✂️ "
	case part.Secret:
		mark = "🔒 "
	}
	return view.Bold(number+". ").Add(mark, event.Style{}).Add(edits.Line(s.c.P(), part, 0, length), event.Style{Strike: part.Retracted})
}

func toggle(r request, number string, part edits.Part) command.Choice {
	if r.post = part.Ref; part.Retracted {
		r.do = restore
		return r.call().Labelled("↩️ " + number)
	}
	r.do = cut
	return r.call().Labelled("✂️ " + number)
}

// forAll returns the button that cuts all the chatter or, once none is left, brings it all back.
func (s sheet) forAll(r request) chat.Keyboard {
	left := 0
	for _, part := range s.chatter {
		r.post = edits.PostRef(max(r.post.Action, part.Action))
		if !part.Retracted {
			left++
		}
	}
	if left == 0 {
		r.do = restoreAll
		return s.c.Buttons(r.call().Labelled(s.c.P().Text("mend.button.restore_all", "N", min(len(s.chatter), edits.MostAtOnce))))
	}
	r.do = cutAll
	return s.c.Buttons(r.call().Labelled(s.c.P().Text("mend.button.cut_all", "N", min(left, edits.MostAtOnce))))
}

func (s sheet) turns(n int) chat.Keyboard {
	var choices []command.Choice
	if n > 1 {
		choices = append(choices, s.c.Choice("mend.button.previous", request{session: s.session, page: n - 1}.call()))
	}
	if next := (request{session: s.session, page: n + 1}).call(); n < len(s.pages) && s.pages[n-1][0].Chatter && !s.pages[n][0].Chatter {
		choices = append(choices, s.c.Choice("mend.button.the_rest", next))
	} else if n < len(s.pages) {
		choices = append(choices, s.c.Choice("mend.button.next", next))
	}
	return s.c.Buttons(choices...)
}
