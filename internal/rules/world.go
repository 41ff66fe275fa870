package rules

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/msg"
)

// World is a setting, such as the medieval one. It decides what is offered, never what works:
// anything that the ruleset has can be named in any setting.
type World struct {
	Named
	// Fantasy is set where spells and races are offered.
	Fantasy bool `toml:"fantasia,omitempty"`
	// The lists name what belongs to it. What no setting lists belongs to all.
	Skills     []string `toml:"habilidades,omitempty"`
	Gear       []string `toml:"equipo,omitempty"`
	Archetypes []string `toml:"arquetipos,omitempty"`
	NPCs       []string `toml:"pnj,omitempty"`
}

// WorldName is the name of a World, or "".
type WorldName string

// WorldKey is the house rule that settles a table's setting.
const WorldKey = "ambientacion"

func worldSkills(w *World) *[]string     { return &w.Skills }
func worldGear(w *World) *[]string       { return &w.Gear }
func worldArchetypes(w *World) *[]string { return &w.Archetypes }
func worldNPCs(w *World) *[]string       { return &w.NPCs }

// TableWorld returns the setting that the table plays in, or nil if it has not said.
func (r *Ruleset) TableWorld() *World { return r.World(string(r.Options.World)) }

// World returns the setting with exactly this name, or nil.
func (r *Ruleset) World(name string) *World { return find(r.Worlds, name) }

// WorldOf returns the setting of an archetype: the first that lists it, or else the table's.
func (r *Ruleset) WorldOf(archetype *Template) *World {
	if w := r.TableWorld(); w != nil && slices.Contains(w.Archetypes, archetype.Name) {
		return w
	}
	if at := slices.IndexFunc(r.Worlds, func(w World) bool { return slices.Contains(w.Archetypes, archetype.Name) }); at >= 0 {
		return &r.Worlds[at]
	}
	return r.TableWorld()
}

// isFantasy reports whether a setting, which may be nil, offers spells and races.
func (w *World) isFantasy() bool { return w == nil || w.Fantasy }

// within returns the entries of a list that a setting offers. Nil offers them all.
func within[T entry](r *Ruleset, w *World, list []T, listed func(*World) *[]string) []T {
	elsewhere := map[string]bool{}
	if w != nil {
		for i := range r.Worlds {
			for _, name := range *listed(&r.Worlds[i]) {
				elsewhere[name] = true
			}
		}
		for _, name := range *listed(w) {
			delete(elsewhere, name)
		}
	}
	return slices.DeleteFunc(slices.Clone(list), func(e T) bool { return elsewhere[e.named().Name] })
}

// SkillsIn returns the skills and the spells of a setting.
func (r *Ruleset) SkillsIn(w *World) []Skill {
	return slices.DeleteFunc(within(r, w, r.Skills, worldSkills), func(s Skill) bool { return !w.isFantasy() && s.spell })
}

// ArchetypesIn returns the archetypes of a setting.
func (r *Ruleset) ArchetypesIn(w *World) []Template {
	return within(r, w, r.Archetypes, worldArchetypes)
}

// StockIn returns the stock NPCs of a setting.
func (r *Ruleset) StockIn(w *World) []Template { return within(r, w, r.StockNPCs, worldNPCs) }

// GearIn returns those of some weapons, armours, shields or goods that a setting has.
func GearIn[T entry](r *Ruleset, w *World, list []T) []T {
	return within(r, w, list, worldGear)
}

// worldList is one of a setting's lists, with all that it may name.
type worldList struct {
	key, kind string
	listed    func(*World) *[]string
	among     []Named
}

func (r *Ruleset) worldLists() []worldList {
	return []worldList{
		{"habilidades", "skill", worldSkills, slices.Concat(namesOf(r.Skills), namesOf(r.Spells))},
		{"equipo", "gear", worldGear, slices.Concat(r.combatGear(), namesOf(r.Goods))},
		{"arquetipos", "archetype", worldArchetypes, namesOf(r.Archetypes)},
		{"pnj", "npc", worldNPCs, namesOf(r.StockNPCs)},
	}
}

func (r *Ruleset) resolveWorlds() {
	if r.Options.World = WorldName(exactName(newIndex(namesOf(r.Worlds)), string(r.Options.World))); saysNo(string(r.Options.World)) {
		r.Options.World = ""
	}
	if len(r.Worlds) == 0 {
		return
	}
	for _, list := range r.worldLists() {
		index := newIndex(list.among)
		for i := range r.Worlds {
			resolveAll(index, *list.listed(&r.Worlds[i]))
		}
	}
}

// pruneWorlds takes what house rules have removed off the settings' lists.
func (r *Ruleset) pruneWorlds() {
	for _, list := range r.worldLists() {
		known := nameSet(list.among)
		for i := range r.Worlds {
			listed := list.listed(&r.Worlds[i])
			*listed = slices.DeleteFunc(slices.Clone(*listed), func(name string) bool { return !known[name] })
		}
	}
}

func nameSet(list []Named) map[string]bool {
	set := make(map[string]bool, len(list))
	for _, n := range list {
		set[n.Name] = true
	}
	return set
}

// worldRule completes the rule of the option, whose values only a ruleset knows.
func worldRule(rule houseRule) houseRule {
	rule.choices = func(r *Ruleset) []string { return append(storedNames(r.Worlds), no) }
	rule.example = func(r *Ruleset) msg.Message { return anotherOf(rule, r) }
	rule.translate = func(r *Ruleset, value string, lang event.Language) string { return nameIn(r.file.Worlds, value, lang) }
	rule.read = func(r *Ruleset, typed string) (string, error) {
		if saysNo(typed) {
			return no, nil
		}
		return choose(rule.key, typed, r.Worlds)
	}
	return rule
}

func (v *validator) worlds() {
	if name := string(v.r.Options.World); name != "" && v.r.TableWorld() == nil {
		v.report(v.root.At("reglas").At(WorldKey), fault{unknownName(name, msg.New("rules.kind.world"), namesOf(v.r.Worlds)), true})
	}
	for _, list := range v.r.worldLists() {
		known := nameSet(list.among)
		for i := range v.r.Worlds {
			if at := slices.IndexFunc(*list.listed(&v.r.Worlds[i]), func(name string) bool { return !known[name] }); at >= 0 && v.err == nil {
				unknown := unknownName((*list.listed(&v.r.Worlds[i]))[at], msg.New("rules.kind."+list.kind), list.among)
				v.report(v.root.At("ambientaciones").Item(i).At(list.key), fault{unknown, true})
				return
			}
		}
	}
}
