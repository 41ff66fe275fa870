package rules

import (
	"slices"

	"cronista/internal/dice"
	"cronista/internal/event"
)

// RollsFirstAid reports whether first aid takes a roll of a skill. It is then once a day for each patient.
func (r *Ruleset) RollsFirstAid() bool { return len(r.Formulas.Healing) > 0 }

// TreatmentCheck prepares the roll for first aid, with the healer's best skill for it.
func (r *Ruleset) TreatmentCheck(healer Figure, ch Choices) (Check, error) {
	best := slices.MaxFunc(r.Formulas.Healing, func(a, b string) int { return healer.Sheet.Skills[a] - healer.Sheet.Skills[b] })
	if !ch.HasDifficulty() {
		ch.Number = &r.Options.FirstAidDifficulty
	}
	return r.TraitCheck(healer, best, ch)
}

// HealingCheck prepares what some dice heal a patient for, after a roll that succeeded by a margin.
func (r *Ruleset) HealingCheck(patient Figure, e dice.Expr, margin int) Check {
	c := PlainCheck(event.KindHeal, r.withMargin(e, margin))
	c.Terms = append(c.Terms, r.Modifiers(patient, ToHealing).Terms...)
	return c
}

// Rest returns the hit points that a night's sleep heals. It is long enough for whoever regenerates to heal whole.
func (r *Ruleset) Rest(f Figure, comfortable bool) int {
	if r.Regeneration(f) > 0 {
		return f.Condition.MaxHP - f.Condition.HP
	}
	rest := r.Options.Rest
	if comfortable {
		rest = max(rest, r.Options.ComfortableRest)
	}
	if rest == 0 {
		return 0
	}
	return rest + event.Sum(r.Modifiers(f, ToHealing).Terms)
}
