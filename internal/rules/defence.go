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

// fixedDefence returns a defence that is not rolled, with the part of each gift and state named.
func (r *Ruleset) fixedDefence(f Figure) []event.Term {
	states := slices.DeleteFunc(r.Modifiers(f, ToDefence).Terms, func(t event.Term) bool { return !IsNamed(t) })
	return append([]event.Term{{Source: event.FromDefence, Value: r.DefenceNow(f) - event.Sum(states)}}, states...)
}

// blockDodge is taken off the Defence of a monster's block to stand for its attribute: the die's part,
// and as much again for the skill.
const blockDodge = 2 * DefenceDie

// dodge prepares a roll of an attribute to get clear of something that reaches a whole area.
func (r *Ruleset) dodge(f Figure, attribute string, difficulty int) (Check, error) {
	choices := Choices{Number: &difficulty}
	if _, has := f.Sheet.Attributes[attribute]; has {
		c, err := r.attributeCheck(f, attribute, choices, 0)
		c.Kind = event.KindDefence
		return c, err
	}
	c := statedCheck(event.KindDefence, attribute, event.FromDefence, max(r.Stat(f.Sheet, event.StatDefence)-blockDodge, 0))
	r.modify(&c, f, ToChecks)
	return r.withChoices(c, f, choices)
}
