package party

import (
	"cronista/internal/bot/command"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/event"
)

// maxOffered is how many of a ruleset's states get a line and a button.
const maxOffered = 10

// namedStates words the ruleset's states, and offers each for a character or, with 0, for whoever taps it.
func namedStates(c *command.Context, id event.CharacterID) ([]event.Text, []command.Choice) {
	var lines []event.Text
	var choices []command.Choice
	all := c.Rules().States
	for _, named := range all[:min(len(all), maxOffered)] {
		quoted := `"` + named.Name + `"`
		if s, err := c.Rules().ReadState(quoted, event.Sheet{}); err == nil { // a house rule may have taken its skill away
			lines = append(lines, view.Inline(view.Bold(c.P().Name(s.Name)), event.Plain(" "+c.P().StateFacts(s))))
			choices = append(choices, c.Command.Name.As(id, command.Words(quoted)).Labelled(c.P().Name(s.Name)))
		}
	}
	return lines, choices
}

// offerStates answers a bare /estado.
func offerStates(c *command.Context) error {
	lines, choices := namedStates(c, 0)
	var own event.Text
	if ch := c.Actor(); ch != nil && !c.IsGM() && len(endChoices(c, ch)) > 0 {
		own, choices = statesOf(c, ch), append(choices, endChoices(c, ch)...)
	}
	c.Reply(view.Paragraphs(own, view.Lines(c.Text("state.named"), view.Lines(lines...)), c.Text("state.your_own")), c.Buttons(choices...))
	return nil
}

// showStates answers "/estado Quién".
func showStates(c *command.Context, ch *campaign.Character) error {
	if !c.IsGM() && !c.State().Known(ch) {
		return c.Game.Begin().MayActFor(ch)
	}
	var choices []command.Choice
	if c.State().Controls(c.From.ID, ch) {
		_, choices = namedStates(c, ch.ID)
		choices = append(endChoices(c, ch), choices...)
	}
	if !c.Scope().Mentionable(ch) {
		return c.Say("state.in_private")
	}
	c.Reply(statesOf(c, ch), c.Buttons(choices...))
	return nil
}

// statesOf words a character's states, with their figures where the chat may see them.
func statesOf(c *command.Context, ch *campaign.Character) event.Text {
	lines := []event.Text{view.Bold(c.P().Text("state.of", "Name", ch.Name()))}
	for _, s := range ch.Condition.States {
		if ch.NPC && !c.Game.Viewer().GM {
			s = event.State{Name: s.Name}
		}
		lines = append(lines, event.Plain("⏳ "+c.P().State(s)))
	}
	if ch.Condition.Burning > 0 {
		lines = append(lines, c.Text("view.burning"))
	}
	if len(lines) == 1 {
		return c.Text("state.none", "Name", ch.Name())
	}
	return view.Lines(lines...)
}
