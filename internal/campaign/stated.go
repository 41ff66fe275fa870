package campaign

import (
	"strconv"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// SetStat states a figure that would otherwise be derived. Nil goes back to deriving it.
func (a *Action) SetStat(id event.CharacterID, stat event.Stat, value *int) error {
	c, err := a.stating(id)
	if err != nil {
		return err
	}
	what := msg.New("detail." + string(stat))
	_, hasWill := a.rules().Will(c.Sheet)
	switch {
	case stat == event.StatWill && !hasWill:
		return msg.Refuse("action.no_will")
	case value == nil && c.Sheet.Flat() && stat != event.StatShot && stat != event.StatAbsorption:
		return msg.Refuse("own.nothing_to_derive", "Name", c.Name(), "What", what)
	case value == nil:
		delete(c.Sheet.Stated, stat)
	case *value < 0 || *value > rules.MaxStat:
		return msg.Refuse("sheet.value_range", "What", what, "Min", 0, "Max", rules.MaxStat)
	case c.Sheet.Stated == nil:
		c.Sheet.Stated = map[event.Stat]int{stat: *value}
	default:
		c.Sheet.Stated[stat] = *value
	}
	if len(c.Sheet.Stated) == 0 {
		c.Sheet.Stated = nil
	}
	a.tellDetail(c, event.Detail(stat), strconv.Itoa(a.rules().Stat(c.Sheet, stat)))
	return nil
}

// SetDamage states what a character does with no weapon, and makes that their usual attack.
// With nothing typed, it goes back to the ruleset's.
func (a *Action) SetDamage(id event.CharacterID, typed string) error {
	c, err := a.stating(id)
	if err != nil {
		return err
	}
	shown := a.rules().Options.BareHands.String()
	if c.Sheet.Damage, c.Condition.Weapon = "", ""; typed != "" {
		if c.Sheet.Damage, err = rules.ReadDamage(typed); err != nil {
			return err
		}
		shown = c.Sheet.Damage
	}
	a.tellDetail(c, event.DetailDamage, shown)
	return nil
}

// stating is commanded, with a refusal that tells a player where their figures come from.
func (a *Action) stating(id event.CharacterID) (*Character, error) {
	c, err := a.controlled(id)
	if err == nil && !a.byGM() {
		err = msg.Refuse("own.gms_figure")
	}
	return c, err
}

// DefineGear gives an item figures of its own, and the item itself to a character who lacks it.
// Zero figures make it the ruleset's again.
func (a *Action) DefineGear(id event.CharacterID, name string, own event.Own) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	old := c.Sheet.Clone()
	if gearAt(c, name) < 0 {
		if err := a.addItem(c, event.Item{Name: name, Count: 1}); err != nil {
			return err
		}
	}
	c.Sheet.Gear[gearAt(c, name)].Own = own
	if own.Weapon != "" {
		c.Condition.Weapon = name
	}
	if own.IsZero() {
		own = a.rules().ListedFigures(name)
	}
	a.tellFigures(c, name, own)
	if err := a.checkGear(c, old); err != nil {
		return err
	}
	return a.requireRoom(c)
}

func (a *Action) tellFigures(c *Character, name string, own event.Own) {
	a.tell(c, event.Effect{Kind: event.GearDefined, Subject: name, Value: a.rules().Figures(own, event.Spanish)})
}

// MayDefine refuses an item's own figures if they are new to a sheet, and more than the sender may give.
func (a *Action) MayDefine(item event.Item, old event.Sheet) error {
	if had, _ := old.Item(item.Name); a.byGM() || item.Own.IsZero() || item.Own == had.Own {
		return nil
	}
	return a.rules().CheckPlayersGear(item)
}

// checkGear refuses a changed sheet whose gear is past the limits, or more than the sender may give.
func (a *Action) checkGear(c *Character, old event.Sheet) error {
	if len(c.Sheet.Gear) > max(MaxGear, len(old.Gear)) {
		return msg.Refuse("gear.limits", "Items", MaxGear, "Count", MaxCount)
	}
	return Each(c.Sheet.Gear, func(item event.Item) error { return a.MayDefine(item, old) })
}

// tellOwnGear tells the table of the figures that a pasted sheet gives to a player's gear, since it
// may have been pasted in private.
func (a *Action) tellOwnGear(c *Character, old event.Sheet) {
	for _, item := range c.Sheet.Gear {
		if had, _ := old.Item(item.Name); !c.NPC && !item.Own.IsZero() && item.Own != had.Own {
			a.tellFigures(c, item.Name, item.Own)
		}
	}
}
