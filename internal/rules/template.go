package rules

import (
	"maps"
	"slices"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/rules/tomldoc"
)

// Template is a ready-made sheet: an archetype for players, or a stock NPC.
type Template struct {
	Named
	Attributes map[string]int `toml:"atributos,inline,omitempty"`
	Skills     map[string]int `toml:"habilidades,inline,omitempty"`
	// Gear of an archetype is a suggestion; its first weapon is offered first.
	Gear []string `toml:"equipo,omitempty"`

	// An NPC's figures, where they are not 0, stand in place of their formulas. One that has any
	// but HP is a monster's block, and has only the attributes that it is given.
	HP         int       `toml:"pv,omitempty"`
	Initiative int       `toml:"iniciativa,omitempty"`
	Attack     int       `toml:"ataque,omitempty"`
	Defence    int       `toml:"defensa,omitempty"`
	Absorption int       `toml:"absorcion,omitempty"`
	Will       int       `toml:"voluntad,omitempty"`
	Damage     dice.Expr `toml:"dano,omitempty"`
}

func (t *Template) stated() map[event.Stat]int {
	all := map[event.Stat]int{
		event.StatInitiative: t.Initiative, event.StatAttack: t.Attack, event.StatDefence: t.Defence,
		event.StatAbsorption: t.Absorption, event.StatWill: t.Will,
	}
	if maps.DeleteFunc(all, func(_ event.Stat, value int) bool { return value == 0 }); len(all) == 0 {
		return nil
	}
	return all
}

// FromTemplate returns a stock NPC as it is written, or an archetype for a player: with no name or
// gear, and scaled to the table's budgets and limits so that it is legal.
func (r *Ruleset) FromTemplate(t *Template, npc bool) event.Sheet {
	attributes, stated := map[string]int{}, t.stated()
	for _, a := range r.Attributes {
		if value, given := t.Attributes[a.Name]; given {
			attributes[a.Name] = value
		} else if !npc || stated == nil {
			attributes[a.Name] = r.typicalAttribute(t)
		}
	}
	if !npc {
		s := spendAll(r, r.WorldOf(t), attributes, t.Skills, 0)
		s.Occupation = t.Name
		return s
	}
	s := event.Sheet{Name: t.Name, Attributes: attributes, Skills: map[string]int{}, HP: t.HP, Stated: stated}
	if !t.Damage.IsZero() {
		s.Damage = t.Damage.String()
	}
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

func (v *validator) templates() {
	for _, list := range []struct {
		key       string
		templates []Template
	}{{"arquetipos", v.r.Archetypes}, {"pnj", v.r.StockNPCs}} {
		for i, t := range list.templates {
			at := v.root.At(list.key).Item(i)
			v.levels(at.At("atributos"), t.Attributes, anAttribute)
			v.levels(at.At("habilidades"), t.Skills, aSkill)
			v.block(at, t)
			v.require(len(t.Gear) <= maxAliases, at.At("equipo"), "rules.invalid.too_many", "Key", "equipo", "Max", maxAliases)
			for _, item := range t.Gear {
				v.require(item != "", at.At("equipo"), "rules.invalid.no_name")
				v.maxLength(at, "equipo", item, maxName)
			}
		}
	}
}

func (v *validator) block(at tomldoc.Path, t Template) {
	v.between(at, "pv", t.HP, 0, maxFigure*maxLevel)
	v.between(at, "iniciativa", t.Initiative, 0, MaxStat)
	v.between(at, "ataque", t.Attack, 0, MaxStat)
	v.between(at, "defensa", t.Defence, 0, MaxStat)
	v.between(at, "absorcion", t.Absorption, 0, MaxStat)
	v.between(at, "voluntad", t.Will, 0, MaxStat)
	v.needsDice(at, "dano", t.Damage, true)
	if t.stated() == nil {
		return
	}
	_, hasBody := t.Attributes[v.r.Formulas.HitPoints]
	v.expect(hasBody || t.HP > 0, at, "rules.invalid.missing", "Name", t.Name, "Key", "pv")
	v.expect(hasBody || t.Attack > 0, at, "rules.invalid.missing", "Name", t.Name, "Key", "ataque")
	v.expect(hasBody || t.Defence > 0, at, "rules.invalid.missing", "Name", t.Name, "Key", "defensa")
}

func (v *validator) levels(at tomldoc.Path, levels map[string]int, kind traitKind) {
	for _, name := range slices.Sorted(maps.Keys(levels)) {
		if kind != aSkill || find(v.r.Spells, name) == nil {
			v.needsTrait(at.At(name), name, kind)
		}
		v.between(at, name, levels[name], 0, maxLevel)
	}
}
