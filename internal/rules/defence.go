package rules

import (
	"slices"

	"cronista/internal/event"
)

// Defence returns the melee defence that a sheet gives. Where defence is rolled, the die is still to be added.
func (r *Ruleset) Defence(s event.Sheet) int { return r.DefenceNow(Figure{Sheet: s}) }

// DefenceNow is Defence with the character's states counted.
func (r *Ruleset) DefenceNow(f Figure) int {
	defence := event.Sum(r.defenceCheck(f).Terms)
	if r.Options.RolledDefence {
		return defence
	}
	return defence + r.Options.DefenceBase
}

// statedDefence is defenceCheck for a stated figure, which already counts the gear.
func (r *Ruleset) statedDefence(f Figure, whole int) Check {
	base := r.Options.DefenceBase
	if r.Options.RolledDefence {
		base = DefenceDie
	}
	c := statedCheck(event.KindDefence, r.Formulas.DefenceSkill, event.FromDefence, whole-base)
	c.Opposed = true
	r.modify(&c, f, ToDefence)
	c.Terms = slices.DeleteFunc(c.Terms, func(t event.Term) bool { return t.Source == event.FromHindrance || t.Source == event.FromShield })
	return c
}

func (r *Ruleset) defenceCheck(f Figure) Check {
	if whole, stated := f.Sheet.Stated[event.StatDefence]; stated {
		return r.statedDefence(f, whole)
	}
	skill, armedSkill := r.Formulas.DefenceSkill, r.Formulas.ArmedDefenceSkill
	if f.Sheet.Skills[armedSkill] > f.Sheet.Skills[skill] && r.armed(f.Sheet) {
		skill = armedSkill
	}
	c := skillRoll(event.KindDefence, f.Sheet, r.Formulas.DefenceAttribute, skill)
	c.Opposed = true
	r.modify(&c, f, ToDefence)
	return c
}

// fixedDefence returns a defence that is not rolled, with each state's part in it named.
func (r *Ruleset) fixedDefence(f Figure) []event.Term {
	states := slices.DeleteFunc(r.Modifiers(f, ToDefence).Terms, func(t event.Term) bool { return t.Source != event.FromState })
	return append([]event.Term{{Source: event.FromDefence, Value: r.DefenceNow(f) - event.Sum(states)}}, states...)
}
