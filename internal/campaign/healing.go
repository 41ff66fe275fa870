package campaign

import (
	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// FirstAid has one character tend another, or themselves. A GM need not name a healer, and then
// nobody rolls for it.
func (a *Action) FirstAid(healer, patient event.CharacterID, ch rules.Choices) error {
	hurt, err := a.patient(patient)
	if err != nil {
		return err
	}
	tend := func(c *Character) error {
		a.use(hurt)
		if !a.rules().RollsFirstAid() {
			hurt.Condition.Aided = true
		} else if hurt.Condition.Treated = true; c != nil {
			return a.treat(c, hurt, ch)
		}
		return a.applyFirstAid(c, hurt, 0)
	}
	if healer != 0 {
		return a.takeAction(healer, tend)
	}
	if err := a.requireGM(); err != nil {
		return err
	}
	return tend(nil)
}

// patient returns the draft of someone who can have first aid.
func (a *Action) patient(id event.CharacterID) (*Character, error) {
	c, err := a.inPlay(id)
	switch {
	case a.rules().Options.FirstAid.IsZero():
		return nil, msg.Refuse("healing.no_first_aid")
	case err != nil:
		return nil, err
	case c.Condition.Aided:
		return nil, msg.Refuse("healing.already_aided", "Name", c.Name())
	case c.Condition.Treated:
		return nil, msg.Refuse("healing.already_treated", "Name", c.Name())
	case a.rules().RollsFirstAid() && !c.NPC && c.Condition.HP >= c.Condition.MaxHP:
		return nil, msg.Refuse("healing.unhurt", "Name", c.Name())
	default:
		return c, healable(c)
	}
}

func (a *Action) treat(healer, patient *Character, ch rules.Choices) error {
	check, err := a.rules().TreatmentCheck(healer.Figure(), ch)
	if err != nil {
		return err
	}
	roll, err := a.rollCheck(healer, check)
	if err != nil {
		return err
	}
	roll.Purpose = event.ForTreatment
	if a.aimAt(roll, healer, patient); !roll.Result.Succeeded() {
		return nil
	}
	return a.applyFirstAid(healer, patient, roll.Margin())
}

func (a *Action) applyFirstAid(healer, patient *Character, margin int) error {
	amount, err := a.rollHealing(healer, patient, event.ForFirstAid, a.rules().Options.FirstAid, margin)
	if err == nil {
		a.heal(patient, amount)
	}
	return err
}

// rollHealing rolls what some dice heal a patient for. The healer may be nil.
func (a *Action) rollHealing(healer, patient *Character, purpose event.Purpose, e dice.Expr, margin int) (int, error) {
	check := a.rules().HealingCheck(patient.Figure(), e, margin)
	if len(check.Pools) == 0 {
		return event.Sum(check.Terms), nil
	}
	if patient.NPC {
		check.Terms = unnamed(check.Terms)
	}
	roll, err := a.throw(healer, check)
	if err != nil {
		return 0, err
	}
	roll.Purpose = purpose
	return roll.Total, nil
}

// Breathe has a character catch their breath, which can also make a wound worse.
func (a *Action) Breathe(id event.CharacterID) error {
	o := &a.rules().Options
	if o.Breather.IsZero() {
		return msg.Refuse("healing.no_breather")
	}
	return a.takeAction(id, func(c *Character) error {
		switch err := healable(c); {
		case c.Condition.Breathed:
			return msg.Refuse("healing.already_breathed", "Name", c.Name())
		case err != nil:
			return err
		case o.CappedBreather && (c.Condition.FightCost == 0 || c.Condition.HP >= c.Condition.MaxHP):
			return msg.Refuse("healing.no_cost", "Name", c.Name())
		}
		amount, err := a.rollHealing(c, c, event.ForBreather, o.Breather, 0)
		if c.Condition.Breathed = true; o.CappedBreather && amount > c.Condition.FightCost {
			amount = c.Condition.FightCost
			a.aside(c, event.Effect{Kind: event.BreatherCapped, Amount: amount})
		}
		a.heal(c, amount)
		return err
	})
}

// noteCost counts hit points lost, or regained, in a fight towards what a breather can heal.
func (a *Action) noteCost(c *Character, lost int) {
	if a.rules().Options.CappedBreather && a.fight.Place(c.ID) >= 0 {
		c.Condition.FightCost = max(c.Condition.FightCost+lost, 0)
	}
}

// NewDay gives everyone a night's rest, and renews what they can use once a day.
func (a *Action) NewDay(comfortable bool) error {
	if err := a.requireGM(); err != nil {
		return err
	}
	a.announce(event.Effect{Kind: event.NewDay})
	for _, stored := range a.cast() {
		rest := a.rules().Rest(stored.Figure(), comfortable)
		rests := rest > 0 && stored.Condition.HP < stored.Condition.MaxHP
		if stored.Retired || stored.Condition.Status == event.Dead || !rests && !stored.expires(rules.NewDay) {
			continue
		}
		c, drained := a.Character(stored.ID), stored.Condition.ManaSpent > 0
		if a.expire(c, rules.NewDay); drained && !c.NPC {
			a.tellMana(c, event.ManaSet, 0)
		}
		switch {
		case !rests:
		case c.NPC:
			c.Condition.HP += rest // with no effect told; Finish caps it and updates the status
		default:
			a.heal(c, rest)
		}
	}
	return nil
}
