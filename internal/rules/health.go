package rules

import "cronista/internal/event"

// FormulaHP returns the hit points that a sheet's attribute gives.
func (r *Ruleset) FormulaHP(s event.Sheet) int {
	factor := r.Options.HPFactor
	if s.Tough && r.Options.ToughFactor > 0 {
		factor = r.Options.ToughFactor
	}
	return max(s.Attributes[r.Formulas.HitPoints]*r.factor(s, event.OnHPFactor, factor), 1)
}

// MaxHP returns a character's hit points when unhurt. A figure on the sheet overrides the formula.
func (r *Ruleset) MaxHP(s event.Sheet) int {
	if s.HP > 0 {
		return s.HP
	}
	return r.FormulaHP(s)
}

// Status returns how hurt a character is at so many hit points.
func (r *Ruleset) Status(s event.Sheet, hp int) event.Status {
	woundedAt := r.Options.WoundedAt
	if r.Options.WoundedByAttribute {
		woundedAt = s.Attributes[r.Formulas.HitPoints]
	}
	switch {
	case hp <= r.deathAt(s):
		return event.Dead
	case hp <= 0:
		return event.Unconscious
	case hp <= woundedAt && (s.HP == 0 || hp < s.HP): // a small monster is not born wounded
		return event.Wounded
	default:
		return event.Healthy
	}
}

func (r *Ruleset) deathAt(s event.Sheet) int {
	attribute := s.Attributes[r.Formulas.HitPoints]
	switch {
	case r.Options.DeathByAttribute:
		return -2 * attribute
	case r.Options.DeathDamageFactor > 0:
		// A large printed maximum must not put death above 0 hit points.
		return min(r.MaxHP(s)-attribute*r.Options.DeathDamageFactor, 0)
	default:
		return min(r.Options.DeathAt, 0)
	}
}

// Settled returns a character's condition brought into line with their sheet and the rules. Wounds
// carry over when the maximum changes, and the dead stay dead.
func (r *Ruleset) Settled(f Figure) event.Condition {
	c := f.Condition
	maximum := r.MaxHP(f.Sheet)
	c.HP, c.MaxHP = min(c.HP+maximum-c.MaxHP, maximum), maximum
	switch {
	case c.Horde != nil && *c.Horde > 0:
		c.Status = event.Healthy
	case c.Horde != nil:
		c.Status = event.Dead
	case c.Status != event.Dead:
		c.Status = r.Status(f.Sheet, c.HP)
	}
	mana, _ := r.MaxMana(f.Sheet)
	c.ManaSpent = min(c.ManaSpent, mana)
	if c.Token == "" {
		c.Token = event.TokenHeld
	}
	return c
}

// Regeneration returns the hit points that a character regains at the start of a round.
func (r *Ruleset) Regeneration(f Figure) int {
	return min(event.Sum(r.Modifiers(f, ToRoundHealing).Terms), f.Condition.MaxHP-f.Condition.HP)
}
