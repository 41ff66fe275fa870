package rules

import (
	"maps"
	"slices"
)

// removals are the traits and the gear that a ruleset no longer has.
type removals struct{ traits, gear map[string]bool }

// noteRemoval notes a name that a house rule has taken off a list, unless another list still has it.
func (r *Ruleset) noteRemoval(name string) {
	if r.removed.traits == nil {
		r.removed = removals{map[string]bool{}, map[string]bool{}}
	}
	if r.Attribute(name) == nil && r.Skill(name) == nil && find(r.Spells, name) == nil {
		r.removed.traits[name] = true
	}
	if position(r.Weapons, name) < 0 && position(r.Armours, name) < 0 && position(r.Shields, name) < 0 {
		r.removed.gear[name] = true
	}
}

// pruneTemplates takes all that has been removed out of the archetypes, the stock NPCs, the races and the
// settings, in one pass.
func (r *Ruleset) pruneTemplates() {
	if r.removed.traits == nil {
		return
	}
	for _, templates := range [][]Template{r.Archetypes, r.StockNPCs} {
		for i := range templates {
			t := &templates[i]
			t.Attributes, t.Skills = without(t.Attributes, r.removed.traits), without(t.Skills, r.removed.traits)
			t.Gear = slices.DeleteFunc(slices.Clone(t.Gear), func(item string) bool { return r.removed.gear[item] })
		}
	}
	for i := range r.Races {
		race := &r.Races[i]
		race.Limits = without(race.Limits, r.removed.traits)
		race.Advantages = slices.DeleteFunc(slices.Clone(race.Advantages), func(name string) bool { return r.Advantage(name) == nil })
	}
	r.pruneWorlds()
	r.removed = removals{}
}

// without returns levels less some names. It copies them only if they change.
func without(levels map[string]int, gone map[string]bool) map[string]int {
	for name := range levels {
		if gone[name] {
			levels = maps.Clone(levels)
			maps.DeleteFunc(levels, func(name string, _ int) bool { return gone[name] })
			break
		}
	}
	return levels
}
