package rules

import (
	"slices"

	"cronista/internal/event"
)

// Figure is a character as the rules see it.
type Figure struct {
	Sheet     event.Sheet
	Condition event.Condition
}

// AttributeOf returns the attribute that a skill is rolled with, whether the skill is the ruleset's
// or the sheet's own. It returns "" for a name that is neither.
func (r *Ruleset) AttributeOf(s event.Sheet, skill string) string {
	if known := r.Skill(skill); known != nil {
		return known.Attribute
	}
	return s.Custom[skill]
}

// Will returns Voluntad, the difficulty of swaying a character, where the ruleset has it.
func (r *Ruleset) Will(s event.Sheet) (int, bool) {
	for _, name := range r.Formulas.Will {
		if r.Attribute(name) == nil && r.Skill(name) == nil {
			return 0, false // it needs an optional attribute that is not in play
		}
	}
	if will, stated := s.Stated[event.StatWill]; stated {
		return will, len(r.Formulas.Will) > 0
	}
	return event.Sum(r.terms(s, r.Formulas.Will)) + r.Options.WillBase, len(r.Formulas.Will) > 0
}

// terms gives a sheet's value for each attribute or skill of a formula.
func (r *Ruleset) terms(s event.Sheet, formula []string) []event.Term {
	terms := make([]event.Term, len(formula))
	for i, name := range formula {
		terms[i] = skillTerm(s, name)
		if r.Attribute(name) != nil {
			terms[i] = attributeTerm(s, name)
		}
	}
	return terms
}

func attributeTerm(s event.Sheet, name string) event.Term {
	return event.Term{Source: event.FromAttribute, Name: name, Value: s.Attributes[name]}
}

func skillTerm(s event.Sheet, name string) event.Term {
	return event.Term{Source: event.FromSkill, Name: name, Value: s.Skills[name]}
}

// addTerm appends a term, unless it would add nothing.
func addTerm(terms []event.Term, source event.Source, value int) []event.Term {
	if value == 0 {
		return terms
	}
	return append(terms, event.Term{Source: source, Value: value})
}

// Fixed returns a difficulty that is a bare number.
func Fixed(difficulty int) []event.Term {
	return []event.Term{{Source: event.FromNumber, Value: difficulty}}
}

// Sways reports a skill that is rolled against Voluntad: one of the optional attribute behind it.
func (r *Ruleset) Sways(skill string) bool {
	known := r.Skill(skill)
	if _, exists := r.Will(event.Sheet{}); known == nil || !exists {
		return false
	}
	return r.Attribute(known.Attribute).Optional && slices.Contains(r.Formulas.Will, known.Attribute)
}
