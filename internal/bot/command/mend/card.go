package mend

import (
	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
)

// showCard sends a part whole, as it now stands, in a message that the editing commands can answer in
// place of its own. That is done only in private.
func showCard(c *command.Context, t *edits.Target) error {
	if !c.Chat.Private || !edits.MayChange(c, t.Part) {
		return parse.ErrIncomplete
	}
	if t.Secret || t.Retracted {
		if err := c.Vouch(); err != nil {
			return err
		}
	}
	heading := view.Inline(view.Bold(edits.CardMark+" "+edits.Label(c.P(), t.Part)), event.Plain(" · "), view.Code(string(t.Arg())))
	hint, choices := "mend.card.words", []command.Choice{c.Choice("mend.button.cut", command.Retract.With(t.Arg()))}
	switch {
	case t.Retracted:
		hint, choices = "mend.card.retracted", []command.Choice{c.Choice("mend.button.restore", command.Narrate.With(t.Arg()))}
	case t.Post != nil && c.IsGM():
		hint, choices = "mend.card.post", append(choices, moveChoices(c, t.Ref)...)
	case t.Of == event.TypeSession:
		choices = nil
	}
	card := c.Reply(view.Paragraphs(view.Lines(heading, t.Text), view.Italic(c.P().Text(hint))), c.Buttons(choices...))
	card.Tag = chat.Tag{Campaign: c.Game.ID, Action: t.Action}
	return nil
}
