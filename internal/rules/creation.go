package rules

import (
	"maps"
	"slices"

	"cronista/internal/event"
	"cronista/internal/msg"
)

// Budget returns the points that a new character shares out.
func (r *Ruleset) Budget() (attributePoints, skillPoints int) {
	o := &r.Options
	if o.Charisma {
		return o.AttributePoints + o.CharismaAttributePoints, o.SkillPoints + o.CharismaSkillPoints
	}
	return o.AttributePoints, o.SkillPoints
}

// CreationWarnings lists the creation limits that a new sheet breaks. Unspent points break none.
func (r *Ruleset) CreationWarnings(s event.Sheet) []msg.Message {
	var warnings []msg.Message
	warn := func(broken bool, id string, args ...any) {
		if broken {
			warnings = append(warnings, msg.New(id, args...))
		}
	}
	o := &r.Options
	attributePoints, skillPoints := r.Budget()

	var outside, high, overSum, restricted msg.Names
	spent := 0
	for _, a := range r.Attributes {
		value := s.Attributes[a.Name]
		if a.Name == r.Formulas.Sanity {
			value += s.Dementia
		}
		if spent += value; value < o.AttributeMin || value > o.AttributeMax {
			outside = append(outside, a.Name)
		}
	}
	warn(spent > attributePoints, "rules.creation.attribute_points", "Spent", spent, "Budget", attributePoints)
	warn(len(outside) > 0, "rules.creation.attribute_range", "Names", outside, "Min", o.AttributeMin, "Max", o.AttributeMax)

	spent = 0
	for _, name := range slices.Sorted(maps.Keys(s.Skills)) {
		level := s.Skills[name]
		if spent += level; level > o.SkillStartMax {
			high = append(high, name)
		}
		if level > r.underSum(s, name) {
			overSum = append(overSum, name)
		}
		if skill := r.Skill(name); skill != nil && skill.Restricted && level > 0 {
			restricted = append(restricted, name)
		}
	}
	if o.Pyramids == "" {
		warn(spent > skillPoints, "rules.creation.skill_points", "Spent", spent, "Budget", skillPoints)
		warn(len(high) > 0, "rules.creation.skill_max", "Names", high, "Max", o.SkillStartMax)
	} else if len(o.Pyramids.Free(s.Skills)) == 0 {
		warnings = append(warnings, o.Pyramids.misfit(s.Skills))
	}
	warn(len(overSum) > 0, "rules.creation.sum_max", "Names", overSum, "Max", o.StartSumMax)
	warn(len(restricted) > 0, "rules.creation.restricted", "Names", restricted)
	warn(s.HP > 0 && s.HP != r.FormulaHP(s), "rules.creation.printed_hp", "HP", s.HP, "Formula", r.FormulaHP(s))
	warn(s.Mana > 0 && s.Mana != r.FormulaMana(s), "rules.creation.printed_mana", "Mana", s.Mana, "Formula", r.FormulaMana(s))
	warn(len(r.Chosen(s)) > o.Advantages, "rules.creation.advantages", "Names", msg.Names(r.Chosen(s)), "N", o.Advantages)
	if race := r.Race(s.Race); race != nil && r.OverLimit(s, race) != nil {
		warnings = append(warnings, r.OverLimit(s, race).Message)
	}
	return append(warnings, r.LanguageWarnings(s)...)
}

// LanguageWarnings warns of a sheet that lists more languages than its skill buys, plus the native one.
func (r *Ruleset) LanguageWarnings(s event.Sheet) []msg.Message {
	points := r.Options.PointsPerLanguage
	if points <= 0 {
		return nil
	}
	bought := s.Skills[r.Formulas.Languages] / points
	if len(s.Languages) <= bought+1 {
		return nil
	}
	return []msg.Message{msg.New("rules.creation.languages", "Listed", len(s.Languages), "Skill", msg.Name(r.Formulas.Languages), "Bought", bought, "Points", points)}
}

// underSum returns the highest level of a skill that keeps it and its attribute within StartSumMax.
func (r *Ruleset) underSum(s event.Sheet, skill string) int {
	if r.Options.StartSumMax == 0 {
		return maxLevel
	}
	return max(r.Options.StartSumMax-s.Attributes[r.AttributeOf(s, skill)], 0)
}

// HighestStart returns the highest level that a skill can have on a new sheet, given the rest of it.
func (r *Ruleset) HighestStart(s event.Sheet, skill string) int {
	others := maps.Clone(s.Skills)
	delete(others, skill)
	highest := r.Options.Pyramids.highestFree(others)
	if r.Options.Pyramids == "" {
		_, left := r.Budget()
		for _, level := range others {
			left -= level
		}
		highest = min(r.Options.SkillStartMax, left)
	}
	return min(highest, r.underSum(s, skill))
}
