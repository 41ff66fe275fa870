package campaign

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// Limits on what a character owns, well above real play.
const (
	MaxGear  = 60 // different items
	MaxCount = 9999
	MaxPurse = 1_000_000_000
)

func gearAt(c *Character, name string) int {
	return slices.IndexFunc(c.Sheet.Gear, func(item event.Item) bool { return item.Name == name })
}

// AddGear gives a character some of an item.
func (a *Action) AddGear(id event.CharacterID, item event.Item) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	if err := a.MayDefine(item, c.Sheet); err != nil {
		return err
	}
	if err := a.gainItem(c, item); err != nil || item.Own.IsZero() {
		return err
	}
	a.tellFigures(c, item.Name, item.Own)
	return nil
}

func (a *Action) gainItem(c *Character, item event.Item) error {
	a.tell(c, event.Effect{Kind: event.GearGained, Subject: item.Name, Amount: item.Count})
	return a.addItem(c, item)
}

func (a *Action) addItem(c *Character, item event.Item) error {
	at := gearAt(c, item.Name)
	if at < 0 {
		at, c.Sheet.Gear = len(c.Sheet.Gear), append(c.Sheet.Gear, event.Item{Name: item.Name, Own: item.Own})
	}
	if !item.Own.IsZero() && item.Own != c.Sheet.Gear[at].Own {
		return msg.Refuse("own.other_figures", "Name", c.Name(), "Item", msg.Name(item.Name))
	}
	c.Sheet.Gear[at].Count += item.Count
	if item.Count < 1 || len(c.Sheet.Gear) > MaxGear || c.Sheet.Gear[at].Count > MaxCount {
		return msg.Refuse("gear.limits", "Items", MaxGear, "Count", MaxCount)
	}
	return a.requireRoom(c)
}

// RemoveGear takes up to so many of an item from a character.
func (a *Action) RemoveGear(id event.CharacterID, item event.Item) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	if !a.loseItem(c, item) {
		return msg.Refuse("attack.not_carried", "Name", c.Name(), "Item", msg.Name(item.Name))
	}
	return nil
}

// loseItem is removeItem, told. It reports whether the character had any.
func (a *Action) loseItem(c *Character, item event.Item) bool {
	had, carried := c.Sheet.Item(item.Name)
	if carried {
		lost := removeItem(c, item)
		a.tell(c, event.Effect{Kind: event.GearLost, Subject: item.Name, Amount: lost, To: had.Count - lost})
	}
	return carried
}

// removeItem removes what it can of an item that the character has, and returns how many that was.
func removeItem(c *Character, item event.Item) int {
	at := gearAt(c, item.Name)
	count := min(max(item.Count, 1), c.Sheet.Gear[at].Count)
	if c.Sheet.Gear[at].Count -= count; c.Sheet.Gear[at].Count == 0 {
		c.Sheet.Gear = slices.Delete(c.Sheet.Gear, at, at+1)
		delete(c.Condition.Fired, item.Name)
	}
	return count
}

// wield makes sure that a character carries a weapon, which may be nil for bare hands, and has it in hand.
func (a *Action) wield(c *Character, w *rules.Weapon) error {
	if w == nil {
		c.Condition.Weapon = a.rules().Formulas.Unarmed
		return nil
	}
	c.Condition.Weapon = w.Name
	if gearAt(c, w.Name) >= 0 {
		return nil
	}
	return a.gainItem(c, w.Item())
}

// SetPurse puts an amount, in the smallest coin, in a character's purse.
func (a *Action) SetPurse(id event.CharacterID, amount int) error {
	c, err := a.controlled(id)
	switch {
	case err != nil:
		return err
	case amount < 0:
		return cannotAfford(c, c.Sheet.Purse-amount)
	case amount > MaxPurse:
		return msg.Refuse("gear.purse_limit", "Max", msg.Money(MaxPurse))
	}
	a.tell(c, event.Effect{Kind: event.PurseChanged, From: c.Sheet.Purse, To: amount})
	c.Sheet.Purse = amount
	return nil
}

// Buy pays for so many of something on the price list.
func (a *Action) Buy(id event.CharacterID, good *rules.Good, count int) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	if err := a.addItem(c, event.Item{Name: good.Name, Count: count}); err != nil {
		return err
	}
	price := good.Price * count
	if price > c.Sheet.Purse {
		return cannotAfford(c, price)
	}
	a.tell(c, event.Effect{Kind: event.Bought, Subject: good.Name, Amount: count, From: c.Sheet.Purse, To: c.Sheet.Purse - price})
	c.Sheet.Purse -= price
	return nil
}

func cannotAfford(c *Character, price int) error {
	if c.NPC {
		return msg.Refuse("gear.npc_cannot_afford", "Name", c.Name(), "Price", msg.Money(price))
	}
	return msg.Refuse("gear.cannot_afford", "Name", c.Name(), "Price", msg.Money(price), "Purse", msg.Money(c.Sheet.Purse))
}
