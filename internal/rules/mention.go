package rules

import (
	"slices"

	"cronista/internal/msg"
	"cronista/internal/rules/tomldoc"
)

// traitKind says what a name may stand for.
type traitKind uint8

const (
	anAttribute traitKind = 1 << iota
	aSkill
	anyTrait = anAttribute | aSkill
)

// mention is a place where a ruleset names one of its attributes or skills.
type mention struct {
	at   tomldoc.Path
	name *string
	kind traitKind
	// user is the key or the entry that needs it.
	user string
	// mayBeEmpty allows an empty name, and mayBeOutOfPlay one that is optional and switched off.
	mayBeEmpty, mayBeOutOfPlay bool
}

// formula describes a field of Formulas. It is also a house rule.
type formula struct {
	key, rule, english string
	kind               traitKind
	// A formula has one name or a list of them.
	one                        func(*Formulas) *string
	list                       func(*Formulas) *[]string
	mayBeEmpty, mayBeOutOfPlay bool
	group                      string
	// usual, if set, is the attribute of the base game that a plain "sí" stands for.
	usual string
}

var formulas = []formula{
	{key: "pv", rule: "pv_atributo", english: "hp_attribute", kind: anAttribute, group: healthGroup,
		one: func(f *Formulas) *string { return &f.HitPoints }},
	{key: "iniciativa", rule: "iniciativa", english: "initiative", kind: anyTrait, group: combatGroup,
		list: func(f *Formulas) *[]string { return &f.Initiative }},
	{key: "voluntad", rule: "voluntad", english: "will", kind: anyTrait, group: rollsGroup, mayBeEmpty: true, mayBeOutOfPlay: true,
		list: func(f *Formulas) *[]string { return &f.Will }},
	{key: "cuerpo_a_cuerpo", rule: "ataque_con_arma", english: "melee_skill", kind: aSkill, group: combatGroup,
		one: func(f *Formulas) *string { return &f.Melee }},
	{key: "sin_armas", rule: "ataque_sin_armas", english: "unarmed_skill", kind: aSkill, group: combatGroup,
		one: func(f *Formulas) *string { return &f.Unarmed }},
	{key: "a_distancia", rule: "ataque_a_distancia", english: "ranged_skill", kind: aSkill, group: combatGroup,
		one: func(f *Formulas) *string { return &f.Ranged }},
	{key: "defensa_atributo", rule: "defensa_atributo", english: "defence_attribute", kind: anAttribute, group: combatGroup,
		one: func(f *Formulas) *string { return &f.DefenceAttribute }},
	{key: "defensa_habilidad", rule: "defensa_habilidad", english: "defence_skill", kind: aSkill, group: combatGroup,
		one: func(f *Formulas) *string { return &f.DefenceSkill }},
	{key: "defensa_con_arma", rule: "defensa_con_arma", english: "armed_defence_skill", kind: aSkill, group: combatGroup,
		mayBeEmpty: true, one: func(f *Formulas) *string { return &f.ArmedDefenceSkill }},
	{key: "cordura", rule: "cordura", english: "sanity", kind: anAttribute, group: sanityGroup, mayBeEmpty: true, mayBeOutOfPlay: true,
		one: func(f *Formulas) *string { return &f.Sanity }},
	{key: "magia", rule: "magia", english: "magic", kind: anAttribute, group: magicGroup, mayBeEmpty: true, usual: "Inteligencia",
		one: func(f *Formulas) *string { return &f.Magic }},
	{key: "curacion", rule: "curacion", english: "healing_skills", kind: aSkill, group: healthGroup, mayBeEmpty: true,
		list: func(f *Formulas) *[]string { return &f.Healing }},
	{key: "viaje", rule: "viaje", english: "journey", kind: aSkill, group: creationGroup, mayBeEmpty: true,
		list: func(f *Formulas) *[]string { return &f.Journey }},
	{key: "idiomas", rule: "habilidad_de_idiomas", english: "languages_skill", kind: aSkill, group: creationGroup,
		mayBeEmpty: true, mayBeOutOfPlay: true, one: func(f *Formulas) *string { return &f.Languages }},
}

// root is the path of a whole file.
const root tomldoc.Path = ""

// mentions lists every mention except those in templates, whose names are map keys. Their paths start at root.
func (r *Ruleset) mentions(root tomldoc.Path) []mention {
	all := make([]mention, 0, len(r.Skills)+len(r.Weapons)+2*len(formulas))
	for i := range r.Skills {
		s := &r.Skills[i]
		at := root.At("habilidades").Item(i).At("atributo")
		all = append(all, mention{at: at, name: &s.Attribute, kind: anAttribute, user: s.Name, mayBeOutOfPlay: true})
	}
	for _, f := range formulas {
		m := mention{at: root.At("formulas").At(f.key), kind: f.kind, user: f.rule, mayBeOutOfPlay: f.mayBeOutOfPlay}
		if f.one != nil {
			m.name, m.mayBeEmpty = f.one(&r.Formulas), f.mayBeEmpty
			all = append(all, m)
			continue
		}
		list := *f.list(&r.Formulas)
		for i := range list {
			m.name = &list[i]
			all = append(all, m)
		}
	}
	for i := range r.Weapons {
		w := &r.Weapons[i]
		at := root.At("armas").Item(i).At("habilidad")
		all = append(all, mention{at: at, name: &w.Skill, kind: aSkill, user: w.Name, mayBeEmpty: true})
	}
	for i := range r.Advantages {
		a := &r.Advantages[i]
		at := root.At("ventajas").Item(i).At("atributo")
		all = append(all, mention{at: at, name: &a.Attribute, kind: anAttribute, user: a.Name, mayBeEmpty: true, mayBeOutOfPlay: true})
	}
	if g, at := &r.Grenade, root.At("granada"); len(g.Throws) > 0 {
		all = append(all,
			mention{at: at.At("atributo"), name: &g.ThrowAttribute, kind: anAttribute, user: "granada"},
			mention{at: at.At("esquivar_atributo"), name: &g.DodgeAttribute, kind: anAttribute, user: "granada"})
	}
	return all
}

// traitsOf names the attributes, the skills or both, but no spells.
func (r *Ruleset) traitsOf(kind traitKind) []Named {
	var all []Named
	if kind&anAttribute != 0 {
		all = namesOf(r.Attributes)
	}
	if kind&aSkill != 0 {
		all = append(all, namesOf(slices.DeleteFunc(slices.Clone(r.Skills), Skill.IsSpell))...)
	}
	return all
}

func (k traitKind) message() msg.Message {
	switch k {
	case anAttribute:
		return msg.New("rules.kind.attribute")
	case aSkill:
		return msg.New("rules.kind.skill")
	default:
		return msg.New("rules.kind.trait")
	}
}
