package rules

import (
	"cronista/internal/dice"
	"cronista/internal/event"
)

// maxMarginDice bounds the extra damage of an absurd margin.
const maxMarginDice = 20

// Damage is a damage roll that is ready to throw: (dice + flat) × Factors, halved upwards if Halved.
type Damage struct {
	Dice          dice.Expr
	Factors       []event.Term
	Halved        bool
	IgnoresArmour bool
	// Terms are added to the dice, by name.
	Terms []event.Term
	// Sweep is how many more of a horde it fells than a blow would.
	Sweep int
	// of is ToBlowDamage or ToShotDamage, for that of a strike.
	of Aspect
}

// Dealt returns damage with the modifiers of the character who deals it.
func (r *Ruleset) Dealt(d Damage, by Figure) Damage {
	m := r.Modifiers(by, ToDamage|d.of)
	d.Dice, d.Terms = d.Dice.Plus(m.Dice), m.Terms
	return d
}

// Check returns the roll to throw. Every damage die explodes.
func (d Damage) Check() Check {
	c := PlainCheck(event.KindDamage, d.Dice.Exploding())
	c.Label, c.Terms = d.Dice.String(), append(c.Terms, d.Terms...)
	return c
}

// StrikeDamage returns the damage of a strike that hit with a result, by a margin.
func (r *Ruleset) StrikeDamage(s Strike, result event.Result, margin int) Damage {
	d := Damage{Dice: s.bare}
	if w := s.Weapon; w != nil {
		d = Damage{Dice: w.damageAt(s.Band), IgnoresArmour: w.IgnoresArmour}
	}
	if d.of = ToBlowDamage; s.Band != nil {
		d.of = ToShotDamage
	}
	if s.Band == nil || r.Options.MarginShots {
		d.Dice = r.withMargin(d.Dice, margin)
	}
	if s.Burst {
		d.Factors = addTerm(d.Factors, event.FromBurst, r.Options.BurstFactor)
	}
	d.Factors = append(d.Factors, r.criticalFactor(result)...)
	return d
}

// withMargin returns some damage or healing with the dice that a roll's margin adds.
func (r *Ruleset) withMargin(e dice.Expr, margin int) dice.Expr {
	if r.Options.MarginStep > 0 {
		for range min(margin/r.Options.MarginStep, maxMarginDice) {
			e = e.Plus(r.Options.MarginDamage)
		}
	}
	return e
}

// criticalFactor returns what a result multiplies damage by, if anything.
func (r *Ruleset) criticalFactor(result event.Result) []event.Term {
	factor := r.Options.CriticalFactor
	switch {
	case factor <= 1 || !result.IsCritical():
		return nil
	case result == event.DoubleCritical:
		return addTerm(nil, event.FromCritical, factor*factor)
	default:
		return addTerm(nil, event.FromCritical, factor)
	}
}

func (w *Weapon) damageAt(band *Band) dice.Expr {
	switch {
	case len(w.DamageByRange) == 0:
		return w.Damage
	case band == nil:
		return w.DamageByRange[0]
	default:
		return w.DamageByRange[min(band.column(), len(w.DamageByRange)-1)]
	}
}

// SuppressionDamage returns the damage of suppressive fire, which is half that of a burst.
func (r *Ruleset) SuppressionDamage(w *Weapon) Damage {
	factors := addTerm(nil, event.FromBurst, r.Options.BurstFactor)
	return Damage{Dice: w.damageAt(nil), Factors: factors, Halved: true, IgnoresArmour: w.IgnoresArmour}
}

// RoundDamage returns what a character takes at the start of a round, past any armour, if anything.
func (r *Ruleset) RoundDamage(f Figure) (Damage, bool) {
	d := Damage{Dice: r.Modifiers(f, ToRoundDamage).Dice, IgnoresArmour: true}
	return d, !d.Dice.IsZero()
}

// Absorb splits a damage total into the hit points that a character loses and what their armour stops.
func (r *Ruleset) Absorb(f Figure, d Damage, total int) (lost, stopped int) {
	if total = max(total, 0); r.Options.Minions && f.Sheet.HP == 1 {
		return max(total, 1), 0
	}
	if !d.IgnoresArmour {
		stopped = min(max(event.Sum(r.Modifiers(f, ToAbsorption).Terms), 0), total)
	}
	return total - stopped, stopped
}

// Felled returns how many of a horde fall to a hit by a margin.
func (r *Ruleset) Felled(margin int) int {
	if r.Options.HordeStep <= 0 {
		return 1
	}
	return 1 + max(margin, 0)/r.Options.HordeStep
}
