package help

import (
	"slices"
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/view"
	"cronista/internal/card"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// addRulesetTopics lets the help look up all that the campaign's ruleset names.
func addRulesetTopics(c *command.Context, ps *pages) {
	r := c.Rules()
	ps.addWorded("help.skills", skillList)
	ps.addWorded("help.weapons", weaponList, "armaduras", "escudos", "armour")
	ps.addWorded("help.prices", func(c *command.Context) event.Text { return orNothing(c, view.Prices(c.P(), r)) }, "tienda", "shop")
	ps.addWorded("help.difficulties", difficultyList, "dificultad", "difficulty", "alcances", "coberturas", "cobertura", "ranges", "cover")
	ps.addWorded("help.spells", func(c *command.Context) event.Text { return orNothing(c, card.Spells(c.P(), r, nil)) }, "conjuros")
	ps.addWorded("help.advantages", func(c *command.Context) event.Text { return orNothing(c, card.Advantages(c.P(), r, nil)) })
	ps.addWorded("help.races", func(c *command.Context) event.Text { return orNothing(c, card.Races(c.P(), r, nil)) })
	for _, theme := range ruleThemes {
		ps.addWorded("help.theme."+theme.id, func(c *command.Context) event.Text { return themeHelp(c, theme) }, theme.aliases...)
	}
	entry := func(n rules.Named, facts func() string) {
		ps.add(c.P().Name(n.Name), func(c *command.Context) event.Text {
			return view.Lines(view.Bold(c.P().Name(n.Name)), event.Plain(facts()), event.Plain(n.HelpIn(c.P().Language())))
		}, n.All()...)
	}
	for _, attribute := range r.Attributes {
		entry(attribute.Named, func() string { return c.P().Text("help.attribute", "Name", msg.Name(attribute.Name)) })
	}
	for i, spell := range r.Spells {
		entry(spell.Named, func() string { return card.SpellFacts(c.P(), r, &r.Spells[i]) })
	}
	for _, advantage := range r.Advantages {
		entry(advantage.Named, func() string { return card.AdvantageFacts(c.P(), advantage) })
	}
	for _, race := range r.Races {
		entry(race.Named, func() string { return card.RaceFacts(c.P(), race) })
	}
	for _, skill := range r.Skills {
		entry(skill.Named, func() string {
			return c.P().Text("help.skill", "Name", msg.Name(skill.Name), "Attribute", msg.Name(skill.Attribute))
		})
	}
	for _, weapon := range r.Weapons {
		entry(weapon.Named, func() string { return weaponFacts(c, weapon) })
	}
	for _, armour := range r.Armours {
		entry(armour.Named, func() string { return armourFacts(c, armour) })
	}
	for _, shield := range r.Shields {
		entry(shield.Named, func() string { return shieldFacts(c, shield) })
	}
	for _, good := range r.Goods {
		entry(good.Named, func() string { return c.P().Money(good.Price) })
	}
	for _, level := range r.Difficulties {
		ps.add(c.P().Name(level.Name), difficultyList, level.All()...)
	}
}

// theme is a part of the game that players ask about by name, and the house rules that decide it.
type theme struct {
	id       string
	aliases  []string
	prefixes []string
}

var ruleThemes = []theme{
	{"criticals", []string{"critico", "pifia", "pifias", "critical", "fumble", "explotar"}, []string{"critico", "pifia", "uno_falla", "diez_falla", "marcas"}},
	{"wounds", []string{"malherido", "muerte", "inconsciente", "curacion", "death", "healing"}, []string{"pv_por", "tio_duro", "malherido", "muerte", "auxilios", "coger_aire", "descanso"}},
	{"tokens", []string{"token", "especialidad", "speciality"}, []string{"token", "especialidades"}},
	{"initiative", []string{"acciones", "actions"}, []string{"turnos_multiples", "segunda_accion", "accion_cada"}},
	{"defence", []string{"estorbo", "hindrance", "margen"}, []string{"defensa", "estorbo", "dano_sin_armas", "margen", "horda"}},
	{"bursts", []string{"rafaga", "flanqueo", "supresion", "burst", "flanking"}, []string{"rafaga", "apuntar", "flanqueo", "supresion", "fuego"}},
	{"horror", []string{"demencia", "locura", "dementia", "madness"}, []string{"cordura", "rotura"}},
	{"growth", []string{"marcas", "marks"}, []string{"px_", "marcas", "habilidad_maxima", "viaje"}},
}

func themeHelp(c *command.Context, t theme) event.Text {
	lines := []event.Text{view.Bold(c.P().Text("help.theme." + t.id)), c.Text("help.theme_text." + t.id)}
	for _, rule := range c.Rules().HouseRules() {
		off := rule.Value == "no" || rule.Value == "0"
		if (c.IsGM() || !off) && slices.ContainsFunc(t.prefixes, func(prefix string) bool { return strings.HasPrefix(rule.Key, prefix) }) {
			lines = append(lines, card.RuleLine(c.P(), rule))
		}
	}
	if len(lines) == 2 {
		lines = append(lines, c.Text("help.nothing"))
	}
	return view.Lines(lines...)
}
