package campaign

import (
	"slices"
	"strconv"
	"strings"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// SetRace changes a character's race, or takes it away if that is nil. Where the race gives one of
// several advantages, advantage may say which.
func (a *Action) SetRace(id event.CharacterID, race *rules.Race, advantage string) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	if race != nil {
		if refusal := a.rules().OverLimit(c.Sheet, race); refusal != nil {
			return a.withoutFigures(c, refusal)
		}
	}
	old := c.Sheet
	if c.Sheet = a.rules().WithRace(old, race, advantage); len(c.Sheet.Advantages) > rules.MaxAdvantages {
		return msg.Refuse("gift.too_many", "Name", c.Name(), "N", len(old.Advantages))
	}
	a.tellDetail(c, event.DetailRace, c.Sheet.Race)
	a.tellGifts(c, old)
	return a.requireRoom(c)
}

// ChooseAdvantage gives a character an advantage. If they have chosen all that they can, it takes the
// place of the oldest, unless a GM gives it besides.
func (a *Action) ChooseAdvantage(id event.CharacterID, advantage *rules.Advantage, besides bool) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	old, most := c.Sheet.Clone(), a.rules().Options.Advantages
	chosen := a.rules().Chosen(old)
	switch {
	case most == 0:
		return msg.Refuse("gift.no_advantages")
	case slices.Contains(old.Advantages, advantage.Name):
		return msg.Refuse("gift.has_it", "Name", c.Name(), "Advantage", msg.Name(advantage.Name))
	case !advantage.Suits(old):
		return a.withoutFigures(c, &msg.Refusal{Message: advantage.Unmet(old)})
	case besides && (len(chosen) >= most && !a.byGM() || len(old.Advantages) >= rules.MaxAdvantages):
		return msg.Refuse("gift.too_many", "Name", c.Name(), "N", len(chosen))
	case !besides && len(chosen) >= most:
		c.Sheet.Advantages = slices.DeleteFunc(c.Sheet.Advantages, func(name string) bool { return name == chosen[0] })
	}
	c.Sheet.Advantages = append(c.Sheet.Advantages, advantage.Name)
	a.tellGifts(c, old)
	return a.requireRoom(c)
}

// DropAdvantage takes away an advantage that a character has chosen or, with no name, all of those.
func (a *Action) DropAdvantage(id event.CharacterID, name string) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	old, inborn := c.Sheet.Clone(), a.rules().Inborn(c.Sheet)
	c.Sheet.Advantages = orNil(slices.DeleteFunc(c.Sheet.Advantages, func(has string) bool { return has != inborn && (has == name || name == "") }))
	switch {
	case name != "" && name == inborn:
		return msg.Refuse("gift.inborn", "Advantage", msg.Name(name))
	case len(c.Sheet.Advantages) == len(old.Advantages):
		return msg.Refuse("gift.not_chosen", "Name", c.Name())
	}
	a.tellGifts(c, old)
	return nil
}

// withoutFigures replaces a refusal that would show the table an NPC's attribute.
func (a *Action) withoutFigures(c *Character, refusal *msg.Refusal) error {
	if c.NPC && !a.secret {
		return msg.Refuse("gift.npc_unfit", "Name", c.Name())
	}
	return refusal
}

// tellGifts tells how a character's advantages, and the maximums that they decide, differ from a sheet's.
func (a *Action) tellGifts(c *Character, old event.Sheet) {
	r := a.rules()
	if !slices.Equal(old.Advantages, c.Sheet.Advantages) {
		a.tellDetail(c, event.DetailAdvantages, strings.Join(c.Sheet.Advantages, ", "))
	}
	if hp := r.MaxHP(c.Sheet); hp != r.MaxHP(old) {
		a.tellDetail(c, event.DetailHP, strconv.Itoa(hp))
	}
	if r.HasMagic() && c.Sheet.Mana == 0 && r.FormulaMana(c.Sheet) != r.FormulaMana(old) {
		a.tellMana(c, event.ManaSet, 0)
	}
}
