package edits

import (
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// quoted is how many characters of a part a notice repeats.
const quoted = 90

// Whole, before the words of a correction, makes them all of the new text, even with an arrow in them.
const Whole command.Words = "#="

// Write adds a part's new words to an action. A title or a summary with none is removed.
func Write(c *command.Context, a *campaign.Action, t Part, text event.Text) error {
	switch {
	case t.Post != nil && t.Retracted && MayChange(c, t):
		return msg.Refuse("mend.retracted")
	case t.Post != nil && len(text) == 0 && t.Post.Media == "":
		return msg.Refuse("mend.emptied")
	case t.Post != nil:
		return a.Edit(event.Event{Header: t.Header, Data: t.Post}, event.Edit{Text: text, Commanded: true})
	case t.Of == event.TypeSessionEnd:
		return a.EditHeading(t.Action, t.Of, text)
	}
	title, err := parse.Title(text.Marked())
	if err != nil {
		return err
	}
	return a.EditHeading(t.Action, t.Of, event.Plain(title))
}

// Reword gives a part new words, and says so. The notice quotes them from a byte offset.
func Reword(c *command.Context, t Part, text event.Text, from int) error {
	a := c.Game.Begin()
	if err := Write(c, a, t, text); err != nil {
		return err
	}
	if slices.Equal(text, t.Text) {
		return msg.Refuse("mend.same")
	}
	if len(text) == 0 {
		return Finish(c, a, c.Text("mend.removed."+string(t.Of), "N", t.Session))
	}
	return Finish(c, a, view.Lines(c.Text("mend.reworded."+string(t.Of), "N", t.Session), Quote(c, t, text, from)))
}

// Quote returns an excerpt of a part's words, unless the reply may not show them.
func Quote(c *command.Context, part Part, text event.Text, from int) event.Text {
	if (part.Secret || part.Retracted) && !c.Chat.Private || len(text) == 0 {
		return nil
	}
	return c.Text("mend.quote", "Words", Excerpt(text, from, quoted))
}
