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
	a.noteCost(c, e.From-now.HP)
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
		e := event.Effect{Kind: event.Felled, Amount: min(a.rules().Felled(margin)+d.Sweep, *left), Was: victim.Condition.Status}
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
		a.noteTargets(roll, source, victim)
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
