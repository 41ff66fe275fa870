package sheets

import (
	"errors"
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/card"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/paste"
)

// sheet is /ficha.
func sheet(c *command.Context) error {
	if isPaste(c) {
		return takePaste(c, false)
	}
	args := c.Args()
	if args.Empty() {
		if ch := c.Actor(); ch != nil {
			showWithPortrait(c, ch)
			return nil
		}
		awaitPaste(c, "", false)
		others := c.Buttons(c.CharacterChoices(func(id event.CharacterID) command.Call { return c.Again(command.Character(id)) },
			func(*campaign.Character) bool { return true })...)
		c.Reply(view.Lines(c.Text("sheet.none"), view.Code(exampleSheet(c))), append(c.CreateButton(), others...))
		return nil
	}
	ch, err := args.Character(parse.Ever)
	if doubt, unknown := errors.AsType[*parse.Doubt](err); unknown && len(doubt.Choices) == 0 {
		// It may be the name of a sheet that is still to come.
		awaitPaste(c, c.ArgText.String(), false)
		c.Reply(view.Lines(c.Text("sheet.unknown", "Typed", names.Clip(c.ArgText.String(), command.MaxLabel)), view.Code(exampleSheet(c))), nil)
		return nil
	}
	if err == nil {
		showWithPortrait(c, ch)
	}
	return err
}

func isPaste(c *command.Context) bool {
	typed := c.ArgText.String()
	return c.Attachment() != nil ||
		c.Args().WholeName() == nil && (strings.Contains(typed, "\n") || paste.LooksLikeSheet(c.Rules(), typed))
}

// exampleSheet returns a paste that works in the campaign's ruleset.
func exampleSheet(c *command.Context) string {
	r := c.Rules()
	points, _ := r.Budget()
	var attributes, skills []string
	for _, attribute := range r.Attributes {
		attributes = append(attributes, c.P().Text("sheet.pair", "Name", msg.Name(attribute.Name), "Value", points/len(r.Attributes)))
	}
	for i, skill := range r.Skills[:min(len(r.Skills), 3)] {
		skills = append(skills, c.P().Text("sheet.pair", "Name", msg.Name(skill.Name), "Value", max(r.Options.SkillStartMax-i, 1)))
	}
	return c.P().Text("sheet.example") + "\n" + strings.Join(attributes, " ") + "\n" + strings.Join(skills, " ")
}

func showWithPortrait(c *command.Context, ch *campaign.Character) {
	sent := showSheet(c, ch)
	c.Illustrate(sent[len(sent)-1], c.Game.Articles(c.Game.ViewerOf(c.From.ID)).PortraitOf(ch.ID), false)
}

// showSheet shows a character as the chat may see them, and returns the messages sent.
func showSheet(c *command.Context, ch *campaign.Character) []*chat.Send {
	whole := card.Chat(c.P(), c.Rules(), ch.Figure(), ch.NPC)
	var seen event.Text
	if c.State().Known(ch) {
		seen = event.Plain(ch.Name() + " · " + view.Health(c.P(), ch, event.Viewer{}))
	}
	switch {
	case !ch.NPC:
		return []*chat.Send{c.Reply(whole, c.SkillButtons(ch, command.Roll))}
	case c.IsGM():
		link := c.Link("button.in_private", command.Sheet, int(ch.ID))
		return c.Confide(whole, c.SkillButtons(ch, command.Roll), view.Lines(seen, c.Text("sheet.npc_sent")), link)
	default:
		return []*chat.Send{c.Reply(view.Lines(seen, c.Text("sheet.npc_hidden")), nil)}
	}
}
