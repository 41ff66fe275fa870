package announce

import (
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/play"
	"cronista/internal/rules"
)

// Turn says whose turn it is, with their buttons, after an action that moved the fight.
func Turn(c *command.Context, result play.Result) (event.Text, chat.Keyboard) {
	if !c.State().Fight.Running() || !event.Has[*event.Fight](result.Events) {
		return nil, nil
	}
	return view.Turn(c.P(), c.State(), c.From.ID), TurnButtons(c)
}

// TurnButtons offers whoever has the turn an attack on each enemy, or what must come before one.
func TurnButtons(c *command.Context) chat.Keyboard {
	var choices []command.Choice
	ch := c.State().Character(c.State().Fight.Current())
	var enemies []*campaign.Character
	if ch != nil {
		enemies = Targets(c, ch)
		choices = append(actionChoices(c, ch, enemies), spellChoices(c, ch)...)
	}
	choices = append(choices, c.Choice("button.pass", command.Pass.With()))
	if !slices.ContainsFunc(c.State().Fight.Order, func(f event.Fighter) bool { return c.State().Character(f.Character).NPC }) {
		offered := c.Rules().StockIn(c.Rules().TableWorld())
		for _, stock := range offered[:min(len(offered), 6)] {
			choices = append(choices, command.Fight.With(command.Words(stock.Name), command.Words("x3")).Labelled("➕ "+c.P().Name(stock.Name)+" ×3"))
		}
	}
	if len(enemies) == 0 {
		choices = append(choices, c.Choice("button.end_fight", command.Fight.With(command.End)))
	}
	return c.Offer(command.Terms{Moment: c.State().Fight.Moment}, choices...)
}

func actionChoices(c *command.Context, ch *campaign.Character, enemies []*campaign.Character) []command.Choice {
	r := c.Rules()
	weapon := r.UsualWeapon(ch.Figure())
	aim := c.Choice("button.aim", command.Aim.As(ch.ID))
	switch {
	case len(enemies) == 0:
		return nil
	case weapon != nil && weapon.Magazine > 0 && r.Ammo(ch.Figure(), weapon) == 0:
		return []command.Choice{c.Choice("button.reload", command.Reload.As(ch.ID))}
	case weapon != nil && !weapon.AimTime.IsZero() && (ch.Condition.Aim.Needed == 0 || ch.Condition.Aim.Turns < ch.Condition.Aim.Needed):
		return []command.Choice{aim}
	}
	var choices []command.Choice
	for _, enemy := range enemies {
		choices = append(choices, command.Attack.As(ch.ID, command.Character(enemy.ID)).Labelled("⚔️ "+enemy.Name()))
	}
	if !ch.NPC && rules.Shoots(weapon, nil) && r.Options.AimBonus > 0 && ch.Condition.Aim.Turns == 0 {
		choices = append(choices, aim)
	}
	return choices
}

// spellChoices offers the spells that a player character can pay for and that act on someone.
func spellChoices(c *command.Context, ch *campaign.Character) []command.Choice {
	const most = 6
	r := c.Rules()
	spells := slices.DeleteFunc(r.KnownSpells(ch.Sheet), func(s *rules.Spell) bool { return ch.NPC || !s.Aimed() || s.Mana > r.Mana(ch.Figure()) })
	return c.SpellChoices(ch, spells[:min(len(spells), most)])
}

// Targets returns as many of a character's enemies as get a button.
func Targets(c *command.Context, of *campaign.Character) []*campaign.Character {
	const most = 16
	enemies := c.State().Enemies(of)
	return enemies[:min(len(enemies), most)]
}
