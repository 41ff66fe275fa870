package paste

import (
	"regexp"
	"slices"

	"cronista/internal/event"
	"cronista/internal/msg"
)

// mostDerived is how many printed values are checked. A sheet has half a dozen.
const mostDerived = 30

var derivedIDs = map[term]string{
	initiativeTerm: "paste.derived.initiative",
	attackTerm:     "paste.derived.attack",
	rangedTerm:     "paste.derived.ranged",
	defenceTerm:    "paste.derived.defence",
	willTerm:       "paste.derived.will",
	sanityTerm:     "paste.derived.sanity",
	absorptionTerm: "detail.absorption",
}

// takeDerived records a figure that the rules would work out from the rest.
func (d *draft) takeDerived(e entry) {
	switch {
	case e.term == attackTerm && len(e.figure.numbers) == 0 && diceOnly.MatchString(e.figure.text): // "Ataque 2d6"
		d.takeDamage(e)
		return
	case len(e.figure.numbers) == 0 || !d.inRuleset(e):
	case len(d.derived) < mostDerived:
		d.derived = append(d.derived, e)
	}
	d.takeAttackNotes(e)
}

var diceOnly = regexp.MustCompile(`^\d+d[468](?:[+−-]\d+)?$`)

// checkDerived warns of the printed values that no reading of the rules gives.
func (d *draft) checkDerived(s event.Sheet, printed []entry, n *feedback) {
	var wrong []msg.Message
	for _, e := range printed {
		right := d.computed(s, e.term)
		agrees := slices.ContainsFunc(e.figure.numbers, func(written int) bool { return slices.Contains(right, written) })
		// Cordura with one number may be what is left of it.
		if !agrees && (e.term != sanityTerm || e.figure.outOf || e.figure.numbers[0] > right[0]) {
			wrong = append(wrong, msg.New("paste.warning.derived_value",
				"Name", msg.New(derivedIDs[e.term]), "Value", right[0], "Written", excerpt(e.figure.text)))
		}
	}
	if wrong != nil {
		n.warn("paste.warning.derived", "Values", list(wrong))
	}
}

// computed returns a derived value, and then any other that a sheet could rightly print for it.
func (x lexicon) computed(s event.Sheet, t term) []int {
	f := x.r.Formulas
	rolled := func(skill string) int { return s.Attributes[x.r.AttributeOf(s, skill)] + s.Skills[skill] }
	for _, row := range stats {
		if value, stated := s.Stated[row.stat]; stated && row.term == t {
			return []int{value}
		}
	}
	switch t {
	case absorptionTerm:
		return []int{x.r.Stat(s, event.StatAbsorption)}
	case initiativeTerm:
		return []int{x.r.InitiativeBase(s), x.r.InitiativeBase(event.Sheet{Attributes: s.Attributes, Skills: s.Skills})}
	case attackTerm:
		return []int{rolled(f.Melee), rolled(f.Unarmed), rolled(f.Ranged), x.r.Stat(s, event.StatAttack)}
	case rangedTerm:
		return []int{rolled(f.Ranged)}
	case willTerm:
		will, _ := x.r.Will(s)
		return []int{will}
	case sanityTerm:
		sanity, _ := x.r.MaxSanity(s)
		return []int{sanity}
	default:
		defences := []int{x.r.Defence(s)}
		for _, skill := range []string{f.DefenceSkill, f.ArmedDefenceSkill} {
			if base := s.Attributes[f.DefenceAttribute] + s.Skills[skill]; x.r.Options.RolledDefence {
				defences = append(defences, base)
			} else if skill != "" {
				defences = append(defences, base+x.r.Options.DefenceBase)
			}
		}
		return defences
	}
}
