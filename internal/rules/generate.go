package rules

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"cronista/internal/event"
)

// RandomSheet returns a legal character for a setting, which may be nil. It has a few strong skills,
// which lean to its best attributes, and at least one way to fight. It has no name, gear or speciality.
func (r *Ruleset) RandomSheet(w *World, rng *rand.Rand) event.Sheet {
	talent, best := map[string]float64{}, 0.0
	for _, a := range r.Attributes {
		talent[a.Name] = 1 + rng.Float64()
		best = max(best, talent[a.Name])
	}
	ranked := r.startingSkills(w)
	appeal := map[string]float64{}
	for _, s := range ranked {
		// Only someone whose best attribute is that of magic has studied it.
		if !s.spell || talent[s.Attribute] == best {
			appeal[s.Name] = talent[s.Attribute] * rng.Float64()
		}
	}
	attacks := []string{r.Formulas.Melee, r.Formulas.Ranged}
	appeal[attacks[rng.IntN(len(attacks))]] += 2
	appeal[r.Formulas.DefenceSkill] += 0.5

	slices.SortStableFunc(ranked, func(a, b Skill) int { return cmp.Compare(appeal[b.Name], appeal[a.Name]) })
	// Levels fall evenly from the starting maximum, over as many skills as the points pay for.
	_, points := r.Budget()
	skillCount, pyramid := float64(points)/(0.7*float64(r.Options.SkillStartMax))+1, 0
	if pyramids := r.Options.Pyramids.Slots(); len(pyramids) > 0 {
		skillCount, pyramid = float64(len(ranked)), rng.IntN(len(pyramids))
	}
	level := map[string]float64{}
	for place, s := range ranked[:min(int(skillCount), len(ranked))] {
		level[s.Name] = 1 - 0.8*float64(place)/skillCount
	}
	return r.withRandomGifts(spendAll(r, w, talent, level, pyramid), w, rng)
}

func (r *Ruleset) withRandomGifts(s event.Sheet, w *World, rng *rand.Rand) event.Sheet {
	if races := r.OpenRaces(s, w); len(races) > 0 {
		race, advantage := races[rng.IntN(len(races))], ""
		if len(race.Advantages) > 0 {
			advantage = race.Advantages[rng.IntN(len(race.Advantages))]
		}
		s = r.WithRace(s, race, advantage)
	}
	for range r.Options.Advantages {
		if open := r.OpenAdvantages(s, w); len(open) > 0 {
			s.Advantages = append(s.Advantages, open[rng.IntN(len(open))].Name)
		}
	}
	return s
}

// startingSkills are those that a new character may have in a setting without the GM's leave.
func (r *Ruleset) startingSkills(w *World) []Skill {
	return slices.DeleteFunc(r.SkillsIn(w), func(s Skill) bool { return s.Restricted })
}

// spendAll returns a player's sheet with both budgets shared out in proportion to weights by name. Where
// there are pyramids, the skills fill one of those. A spell with no weight is never learnt.
func spendAll[W int | float64](r *Ruleset, w *World, attributes, skills map[string]W, pyramid int) event.Sheet {
	o := &r.Options
	attributePoints, skillPoints := r.Budget()
	s := event.Sheet{Attributes: apportion(r.Attributes, attributes, attributePoints, o.AttributeMin, o.AttributeMax), Tough: o.ToughFactor > 0}
	open := r.startingSkills(w)
	open = slices.DeleteFunc(slices.Clone(r.Skills), func(skill Skill) bool {
		return skill.Restricted || skills[skill.Name] == 0 && (skill.spell || find(open, skill.Name) == nil)
	})
	if pyramids := o.Pyramids.Slots(); len(pyramids) > 0 {
		slices.SortStableFunc(open, func(a, b Skill) int { return cmp.Compare(skills[b.Name], skills[a.Name]) })
		s.Skills = map[string]int{}
		for i, level := range pyramids[pyramid][:min(len(pyramids[pyramid]), len(open))] {
			s.Skills[open[i].Name] = level
		}
	} else {
		s.Skills = apportion(open, skills, skillPoints, 0, o.SkillStartMax)
	}
	for name, level := range s.Skills {
		if s.Skills[name] = min(level, r.underSum(s, name)); s.Skills[name] == 0 {
			delete(s.Skills, name)
		}
	}
	return s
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
