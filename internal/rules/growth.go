package rules

import "cronista/internal/event"

// RaiseCost returns the experience that takes a skill up from a level: the new level, less one for
// each mark. At 0 the skill rises by itself.
func RaiseCost(level, marks int) int { return max(level+1-marks, 0) }

// EarnsMark reports whether a roll marks its skill.
func (r *Ruleset) EarnsMark(s event.Sheet, roll *event.Roll) bool {
	return r.Options.CriticalMarks && roll.Result.IsCritical() &&
		r.AttributeOf(s, roll.Label) != "" && s.Skills[roll.Label] < r.Options.SkillMax
}

// AfterJourney returns a sheet that has made el Viaje.
func (r *Ruleset) AfterJourney(s event.Sheet) event.Sheet {
	s = s.Clone()
	s.Journey = true
	if s.Skills == nil {
		s.Skills = map[string]int{}
	}
	for _, skill := range r.Formulas.Journey {
		if raised := min(s.Skills[skill]+r.Options.JourneyBonus, r.Options.SkillMax); raised > s.Skills[skill] {
			s.Skills[skill] = raised
		}
	}
	return s
}
