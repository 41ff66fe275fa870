package announce

import (
	"cronista/internal/bot/command"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/play"
)

// rerollButtons offers to repeat those rolls of an action that can be. In a group they would give away
// what an NPC can do, or how a secret roll went, so those get none.
func rerollButtons(c *command.Context, result play.Result) chat.Keyboard {
	const most = 4
	var choices []command.Choice
	for _, again := range c.State().Rerolls(result.Events) {
		roll := again.Roll
		if len(choices) == most || !c.Chat.Private && (roll.Secret || roll.Veiled) || roll.Veiled && !c.IsGM() {
			continue
		}
		id := "reroll.button"
		if roll.Kind == event.KindDamage {
			id = "reroll.button_damage"
		}
		label := c.P().Text(id, "Gift", msg.Name(again.Thanks), "Number", c.P().RollNumber(roll.N))
		choices = append(choices, command.Reroll.As(roll.Character, command.Number(roll.N)).Labelled(label))
	}
	return c.Buttons(choices...)
}
