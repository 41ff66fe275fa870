package sheets

import (
	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/view"
	"cronista/internal/card"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/play"
)

// presentNPCs shows the GM what was understood of several NPCs, in brief, with a button for each sheet.
func presentNPCs(c *command.Context, result play.Result, kept []keptSheet) {
	const mostWarnings = 12
	blocks := []event.Text{view.Bold(c.P().Text("own.made", "N", len(kept)))}
	var choices []command.Choice
	var warnings []msg.Message
	for _, k := range kept {
		ch := c.State().Character(k.id)
		blocks = append(blocks, card.Block(c.P(), c.Rules(), ch.Figure()))
		choices = append(choices, command.Sheet.With(command.Character(ch.ID)).Labelled(ch.Name()))
		for _, warning := range k.warnings {
			warnings = append(warnings, msg.New("own.about", "Name", ch.Name(), "Warning", warning))
		}
	}
	if more := len(warnings) - mostWarnings + 1; more > 1 {
		warnings = append(warnings[:mostWarnings-1], msg.New("own.more_warnings", "N", more))
	}
	text := view.Paragraphs(append(blocks, warningText(c, warnings))...)
	tag := c.Tag(result)
	for _, sent := range c.Confide(text, c.Buttons(choices...), c.Text("own.sent"), c.Link("button.open_private", command.Start, 0)) {
		sent.Tag = tag
	}
	turn, turnButtons := announce.Turn(c, result)
	open := event.Unveil(result.Events, &event.Visibility{}, event.Viewer{})
	if told := view.Paragraphs(view.Action(c.P(), open, c.State().Settings), turn); len(told) > 0 {
		c.Send(c.ForGroup(told, turnButtons)).Tag = tag
	}
}
