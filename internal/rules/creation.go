package rules

import (
	"cmp"
	"maps"
	"math/rand/v2"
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

	var outside, high, restricted msg.Names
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
		if skill := r.Skill(name); skill != nil && skill.Restricted && level > 0 {
			restricted = append(restricted, name)
		}
	}
	warn(spent > skillPoints, "rules.creation.skill_points", "Spent", spent, "Budget", skillPoints)
	warn(len(high) > 0, "rules.creation.skill_max", "Names", high, "Max", o.SkillStartMax)
	warn(len(restricted) > 0, "rules.creation.restricted", "Names", restricted)
	warn(s.HP > 0 && s.HP != r.FormulaHP(s), "rules.creation.printed_hp", "HP", s.HP, "Formula", r.FormulaHP(s))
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

// FromTemplate returns a stock NPC as it is written, or an archetype for a player: with no name or
// gear, and scaled to the table's budgets and limits so that it is legal.
func (r *Ruleset) FromTemplate(t *Template, npc bool) event.Sheet {
	attributes := map[string]int{}
	for _, a := range r.Attributes {
		value, given := t.Attributes[a.Name]
		if !given {
			value = r.typicalAttribute(t)
		}
		attributes[a.Name] = value
	}
	if !npc {
		s := spendAll(r, attributes, t.Skills)
		s.Occupation = t.Name
		return s
	}
	s := event.Sheet{Name: t.Name, Attributes: attributes, Skills: map[string]int{}, HP: t.HP}
	for name, level := range t.Skills {
		if level > 0 && r.Skill(name) != nil {
			s.Skills[name] = level
		}
	}
	for _, name := range t.Gear {
		s.Gear = WithItem(s.Gear, name)
	}
	return s
}

// WithItem adds one of a template's items to some gear. A template repeats a name to give several.
func WithItem(gear []event.Item, name string) []event.Item {
	if at := slices.IndexFunc(gear, func(item event.Item) bool { return item.Name == name }); at >= 0 {
		gear[at].Count++
		return gear
	}
	return append(gear, event.Item{Name: name, Count: 1})
}

// typicalAttribute returns the value of an attribute that a template lacks: the mean of those it has.
func (r *Ruleset) typicalAttribute(t *Template) int {
	if len(t.Attributes) == 0 {
		return (r.Options.AttributeMin + r.Options.AttributeMax) / 2
	}
	sum := 0
	for _, value := range t.Attributes {
		sum += value
	}
	return sum / len(t.Attributes)
}

// RandomSheet returns a legal character with a few strong skills, which lean to its best attributes,
// and at least one way to fight. It has no name, gear or speciality.
func (r *Ruleset) RandomSheet(rng *rand.Rand) event.Sheet {
	talent := map[string]float64{}
	for _, a := range r.Attributes {
		talent[a.Name] = 1 + rng.Float64()
	}
	appeal := map[string]float64{}
	for _, s := range r.Skills {
		appeal[s.Name] = talent[s.Attribute] * rng.Float64()
	}
	attacks := []string{r.Formulas.Melee, r.Formulas.Ranged}
	appeal[attacks[rng.IntN(len(attacks))]] += 2
	appeal[r.Formulas.DefenceSkill] += 0.5

	ranked := r.unrestrictedSkills()
	slices.SortStableFunc(ranked, func(a, b Skill) int { return cmp.Compare(appeal[b.Name], appeal[a.Name]) })
	// Levels fall evenly from the starting maximum, over as many skills as the points pay for.
	_, points := r.Budget()
	skillCount := float64(points)/(0.7*float64(r.Options.SkillStartMax)) + 1
	level := map[string]float64{}
	for place, s := range ranked[:min(int(skillCount), len(ranked))] {
		level[s.Name] = 1 - 0.8*float64(place)/skillCount
	}
	return spendAll(r, talent, level)
}

// unrestrictedSkills are those that a new character may have without the GM's leave.
func (r *Ruleset) unrestrictedSkills() []Skill {
	return slices.DeleteFunc(slices.Clone(r.Skills), func(s Skill) bool { return s.Restricted })
}

// spendAll returns a player's sheet with both budgets shared out in proportion to weights by name.
func spendAll[W int | float64](r *Ruleset, attributes, skills map[string]W) event.Sheet {
	o := &r.Options
	attributePoints, skillPoints := r.Budget()
	return event.Sheet{
		Attributes: apportion(r.Attributes, attributes, attributePoints, o.AttributeMin, o.AttributeMax),
		Skills:     apportion(r.unrestrictedSkills(), skills, skillPoints, 0, o.SkillStartMax),
		Tough:      o.ToughFactor > 0,
	}
}

// apportion deals out points as the Sainte-Laguë method deals out seats, so weights that already
// add up to the points come back unchanged. Entries left at 0 are left out.
func apportion[T entry, W int | float64](list []T, weight map[string]W, points, low, high int) map[string]int {
	const leastWeight = 1e-6 // takes points only when the others are full
	weights, levels := make([]float64, len(list)), make([]int, len(list))
	for i, e := range list {
		weights[i], levels[i] = max(float64(weight[e.named().Name]), leastWeight), low
	}
	for range points - low*len(list) {
		best, bestClaim := -1, 0.0
		for i, level := range levels {
			if claim := weights[i] / (float64(level) + 0.5); level < high && claim > bestClaim {
				best, bestClaim = i, claim
			}
		}
		if best < 0 {
			break
		}
		levels[best]++
	}
	shares := map[string]int{}
	for i, level := range levels {
		if level > 0 {
			shares[list[i].named().Name] = level
		}
	}
	return shares
}
