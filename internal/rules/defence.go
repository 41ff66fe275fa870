package rules

import "cronista/internal/event"

// Defence returns a character's melee defence. Where defence is rolled, the die is still to be added.
func (r *Ruleset) Defence(s event.Sheet) int {
	defence := event.Sum(r.defenceTerms(s))
	if r.Options.RolledDefence {
		return defence
	}
	return defence + r.Options.DefenceBase
}

// defenceTerms counts the hindrance of armour but not that of a shield.
func (r *Ruleset) defenceTerms(s event.Sheet) []event.Term {
	terms := []event.Term{attributeTerm(s, r.Formulas.DefenceAttribute), skillTerm(s, r.defenceSkill(s))}
	terms = plus(terms, event.FromHindrance, -r.Worn(s).Hindrance)
	return plus(terms, event.FromShield, r.Borne(s).Melee)
}

func (r *Ruleset) defenceSkill(s event.Sheet) string {
	skill, armedSkill := r.Formulas.DefenceSkill, r.Formulas.ArmedDefenceSkill
	if s.Skills[armedSkill] > s.Skills[skill] && r.armed(s) {
		return armedSkill
	}
	return skill
}

// defenceCheck prepares a rolled defence.
func (r *Ruleset) defenceCheck(f Figure) Check {
	skill := r.defenceSkill(f.Sheet)
	c := Check{Kind: event.KindDefence, Label: skill, Terms: r.defenceTerms(f.Sheet), Opposed: true}
	if f.Sheet.Skills[skill] == 0 {
		c.Steps = plus(c.Steps, event.FromUntrained, -1)
	}
	c.Steps = append(c.Steps, r.burdens(f)...)
	return c
}
