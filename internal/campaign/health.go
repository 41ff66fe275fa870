package campaign

import (
	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// Change says how an amount applies to a figure.
type Change int

// The changes.
const (
	Lose Change = iota
	Gain
	Become
)

// ChangeHP changes hit points directly, past any armour. Dice of a loss explode, as all damage does.
// Setting the figure is how a GM corrects a death.
func (a *Action) ChangeHP(id event.CharacterID, change Change, by dice.Expr) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	if change != Lose && (change != Become || !a.byGM()) || c.Condition.Horde != nil {
		if err := healable(c); err != nil {
			return err
		}
	}
	kind := event.KindHeal
	if change == Lose {
		kind, by = event.KindDamage, by.Exploding()
	}
	amount, err := a.rollAmount(c, kind, "", by)
	if err != nil {
		return err
	}
	a.use(c)
	switch change {
	case Lose:
		a.wound(c, max(amount, 0), 0)
	case Gain:
		a.heal(c, max(amount, 0))
	case Become:
		a.setHP(c, amount, event.Effect{Kind: event.Healed})
	}
	return nil
}

func healable(c *Character) error {
	switch {
	case c.Condition.Horde != nil:
		return msg.Refuse("healing.horde", "Name", c.Name())
	case c.Condition.Status == event.Dead:
		return msg.Refuse("healing.dead", "Name", c.Name())
	default:
		return nil
	}
}

func (a *Action) wound(c *Character, lost, stopped int) {
	a.setHP(c, c.Condition.HP-lost, event.Effect{Kind: event.Hurt, Amount: stopped})
}

func (a *Action) heal(c *Character, amount int) {
	a.setHP(c, c.Condition.HP+amount, event.Effect{Kind: event.Healed})
}

// setHP changes hit points, up to the maximum, and records the effect e, which becomes Hurt if they fell.
func (a *Action) setHP(c *Character, hp int, e event.Effect) {
	now := &c.Condition
	e.From, e.Was = now.HP, now.Status
	now.HP = min(hp, now.MaxHP)
	if now.HP < e.From {
		e.Kind = event.Hurt
	}
	if e.Was != event.Dead || e.Kind == event.Healed {
		now.Status = a.rules().Status(c.Sheet, now.HP)
	}
	if now.Status.Down() {
		a.expire(c, rules.Fall)
	}
	e.To, e.Max, e.Status = now.HP, now.MaxHP, now.Status
	a.tell(c, e)
}

// settle brings a character's condition into line with their sheet and the rules, which may fell them.
func (a *Action) settle(c *Character) {
	wasDown := c.Condition.Status.Down()
	if c.Condition = a.rules().Settled(c.Figure()); !wasDown && c.Condition.Status.Down() {
		a.expire(c, rules.Fall)
	}
}

// dealDamage rolls damage, for a source that may be nil, and applies it. A horde has no hit points, so
// nothing is rolled and the margin says how many of it fall.
func (a *Action) dealDamage(source, victim *Character, d rules.Damage, margin int, label func(*event.Roll)) error {
	a.use(victim)
	if left := victim.Condition.Horde; left != nil {
		e := event.Effect{Kind: event.Felled, Amount: min(a.rules().Felled(margin), *left), Was: victim.Condition.Status}
		*left -= e.Amount
		a.settle(victim)
		e.To, e.Status = *left, victim.Condition.Status
		a.tell(victim, e)
		return nil
	}
	if source != nil && source != victim {
		d = a.rules().Dealt(d, source.Figure())
	}
	roll := &event.Roll{Terms: d.Check().Terms}
	if len(d.Dice.Pools) > 0 {
		var err error
		if roll, err = a.throw(source, d.Check()); err != nil {
			return err
		}
	}
	roll.Factors, roll.Halved = append(roll.Factors, d.Factors...), roll.Halved || d.Halved
	roll.Total = roll.Reckon()
	if source != victim {
		roll.Target = victim.Name()
	}
	label(roll)
	lost, stopped := a.rules().Absorb(victim.Figure(), d, roll.Total)
	a.wound(victim, lost, stopped)
	return nil
}

// Harm rolls damage and applies it, less armour, to a character of the sender's. It comes from another
// character, or from nobody.
func (a *Action) Harm(from, to event.CharacterID, e dice.Expr) error {
	victim, err := a.controlled(to)
	if err != nil {
		return err
	}
	if victim.Condition.Status == event.Dead {
		return msg.Refuse("attack.dead", "Name", victim.Name())
	}
	var source *Character
	if from != 0 {
		if source, err = a.inPlay(from); err != nil {
			return err
		}
		if source.NPC && !a.byGM() {
			return a.MayActFor(source)
		}
	}
	return a.dealDamage(source, victim, rules.Damage{Dice: e}, 0, func(*event.Roll) {})
}

// FirstAid has one character tend another, or themselves. A GM need not name a healer.
func (a *Action) FirstAid(healer, patient event.CharacterID) error {
	hurt, err := a.inPlay(patient)
	switch {
	case a.rules().Options.FirstAid.IsZero():
		return msg.Refuse("healing.no_first_aid")
	case err != nil:
		return err
	case hurt.Condition.Aided:
		return msg.Refuse("healing.already_aided", "Name", hurt.Name())
	}
	if err := healable(hurt); err != nil {
		return err
	}
	tend := func(c *Character) error {
		amount, err := a.rollAmount(c, event.KindHeal, event.ForFirstAid, a.rules().Options.FirstAid)
		if err != nil {
			return err
		}
		hurt.Condition.Aided = true
		a.use(hurt)
		a.heal(hurt, amount)
		return nil
	}
	if healer != 0 {
		return a.takeAction(healer, tend)
	}
	if err := a.requireGM(); err != nil {
		return err
	}
	return tend(nil)
}

// Breathe has a character catch their breath, which can also make a wound worse.
func (a *Action) Breathe(id event.CharacterID) error {
	if a.rules().Options.Breather.IsZero() {
		return msg.Refuse("healing.no_breather")
	}
	return a.takeAction(id, func(c *Character) error {
		if c.Condition.Breathed {
			return msg.Refuse("healing.already_breathed", "Name", c.Name())
		}
		if err := healable(c); err != nil {
			return err
		}
		amount, err := a.rollAmount(c, event.KindHeal, event.ForBreather, a.rules().Options.Breather)
		c.Condition.Breathed = true
		a.heal(c, amount)
		return err
	})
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
		c := a.Character(stored.ID)
		a.expire(c, rules.NewDay)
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
