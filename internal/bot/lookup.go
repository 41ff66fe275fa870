package bot

import (
	"slices"
	"strconv"
	"strings"

	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// addRulesetTopics lets the help look up all that the campaign's ruleset names.
func (c *call) addRulesetTopics(ps *pages) {
	r := c.rules()
	ps.addWorded("help.skills", c.skillList)
	ps.addWorded("help.weapons", c.weaponList, "armaduras", "escudos", "armour")
	ps.addWorded("help.prices", c.priceList, "tienda", "shop")
	ps.addWorded("help.difficulties", c.difficultyList, "dificultad", "difficulty", "alcances", "coberturas", "cobertura", "ranges", "cover")
	for _, theme := range ruleThemes {
		ps.addWorded("help.theme."+theme.id, func() event.Text { return c.themeHelp(theme) }, theme.aliases...)
	}
	entry := func(n rules.Named, facts func() string) {
		ps.add(c.p.Name(n.Name), func() event.Text {
			return view.Lines(view.Bold(c.p.Name(n.Name)), event.Plain(facts()), event.Plain(n.HelpIn(c.p.Language())))
		}, n.All()...)
	}
	for _, attribute := range r.Attributes {
		entry(attribute.Named, func() string { return c.p.Text("help.attribute", "Name", msg.Name(attribute.Name)) })
	}
	for _, skill := range r.Skills {
		entry(skill.Named, func() string {
			return c.p.Text("help.skill", "Name", msg.Name(skill.Name), "Attribute", msg.Name(skill.Attribute))
		})
	}
	for _, weapon := range r.Weapons {
		entry(weapon.Named, func() string { return c.weaponFacts(weapon) })
	}
	for _, armour := range r.Armours {
		entry(armour.Named, func() string { return c.armourFacts(armour) })
	}
	for _, shield := range r.Shields {
		entry(shield.Named, func() string { return c.shieldFacts(shield) })
	}
	for _, good := range r.Goods {
		entry(good.Named, func() string { return c.p.Money(good.Price) })
	}
	for _, level := range r.Difficulties {
		ps.add(c.p.Name(level.Name), c.difficultyList, level.All()...)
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
	{"defence", []string{"estorbo", "hindrance", "margen"}, []string{"defensa", "dano_sin_armas", "margen", "horda"}},
	{"bursts", []string{"rafaga", "flanqueo", "supresion", "burst", "flanking"}, []string{"rafaga", "apuntar", "flanqueo", "supresion", "fuego"}},
	{"horror", []string{"demencia", "locura", "dementia", "madness"}, []string{"cordura", "rotura"}},
	{"growth", []string{"marcas", "marks"}, []string{"px_", "marcas", "habilidad_maxima", "viaje"}},
}

func (c *call) themeHelp(t theme) event.Text {
	lines := []event.Text{view.Bold(c.p.Text("help.theme." + t.id)), c.text("help.theme_text." + t.id)}
	for _, rule := range c.rules().HouseRules() {
		off := rule.Value == "no" || rule.Value == "0"
		if (c.isGM() || !off) && slices.ContainsFunc(t.prefixes, func(prefix string) bool { return strings.HasPrefix(rule.Key, prefix) }) {
			lines = append(lines, c.ruleLine(rule))
		}
	}
	if len(lines) == 2 {
		lines = append(lines, c.text("help.nothing"))
	}
	return view.Lines(lines...)
}

func (c *call) skillList() event.Text {
	var lines []event.Text
	for _, attribute := range c.rules().Attributes {
		var skills []string
		for _, skill := range c.rules().Skills {
			if skill.Attribute == attribute.Name {
				skills = append(skills, c.p.Name(skill.Name))
			}
		}
		if len(skills) > 0 {
			lines = append(lines, view.Inline(view.Bold(c.p.Name(attribute.Name)), event.Plain(": "+strings.Join(skills, ", "))))
		}
	}
	return view.Lines(lines...)
}

// listed words a list of the ruleset's under a heading, or nothing if it is empty.
func listed[T any](c *call, heading string, items []T, line func(T) (name, facts string)) event.Text {
	if len(items) == 0 {
		return nil
	}
	lines := []event.Text{view.Bold(c.p.Text(heading))}
	for _, item := range items {
		name, facts := line(item)
		lines = append(lines, event.Plain(c.p.Name(name)+": "+facts))
	}
	return view.Lines(lines...)
}

func (c *call) orNothing(text event.Text) event.Text {
	return either(len(text) > 0, text, c.text("help.nothing"))
}

func (c *call) weaponList() event.Text {
	r := c.rules()
	return c.orNothing(view.Paragraphs(
		listed(c, "help.weapons", r.Weapons, func(w rules.Weapon) (string, string) { return w.Name, c.weaponFacts(w) }),
		listed(c, "help.armours", r.Armours, func(a rules.Armour) (string, string) { return a.Name, c.armourFacts(a) }),
		listed(c, "help.shields", r.Shields, func(s rules.Shield) (string, string) { return s.Name, c.shieldFacts(s) }),
	))
}

func (c *call) priceList() event.Text {
	return c.orNothing(listed(c, "help.prices", c.rules().Goods, func(g rules.Good) (string, string) { return g.Name, c.p.Money(g.Price) }))
}

func (c *call) difficultyList() event.Text {
	r := c.rules()
	return c.orNothing(view.Paragraphs(
		listed(c, "help.difficulties", r.Difficulties, func(d rules.Difficulty) (string, string) {
			if d.Attribute == 0 || d.Attribute == d.Skill {
				return d.Name, strconv.Itoa(d.Skill)
			}
			return d.Name, c.p.Text("help.difficulty", "Skill", d.Skill, "Attribute", d.Attribute)
		}),
		listed(c, "help.bands", r.Bands, func(b rules.Band) (string, string) { return b.Name, strconv.Itoa(b.Difficulty) }),
		listed(c, "help.covers", r.Covers, func(cover rules.Cover) (string, string) {
			return cover.Name, locale.Signed(either(r.Options.CoverLowersRoll, -cover.Value, cover.Value))
		}),
	))
}

func (c *call) weaponFacts(w rules.Weapon) string {
	damage, ranges := []string{w.Damage.String()}, make([]string, len(w.Ranges))
	if len(w.DamageByRange) > 0 {
		damage = nil
	}
	for _, e := range w.DamageByRange {
		damage = append(damage, e.String())
	}
	for i, metres := range w.Ranges {
		ranges[i] = c.p.Decimal(metres, -1)
	}
	facts := []string{strings.Join(damage, "/")}
	for _, fact := range []struct {
		holds bool
		says  msg.Message
	}{
		{w.Precision != 0, msg.New("weapon.precision", "Value", locale.Signed(w.Precision))},
		{len(ranges) > 0, msg.New("weapon.ranges", "Value", strings.Join(ranges, "/"))},
		{w.Throwable, msg.New("weapon.throwable")},
		{w.Magazine == 1, msg.New("weapon.single_shot")},
		{w.Magazine > 1, msg.New("weapon.magazine", "N", w.Magazine)},
		{w.Automatic, msg.New("weapon.automatic")},
		{w.Scope, msg.New("weapon.scope")},
		{w.Skill != "", msg.New("weapon.skill", "Name", msg.Name(w.Skill))},
		{!w.AimTime.IsZero(), msg.New("weapon.aim_time", "Dice", w.AimTime.String())},
		{w.Incendiary, msg.New("weapon.incendiary")},
		{w.IgnoresArmour, msg.New("weapon.ignores_armour")},
		{!w.Breaks.IsZero(), msg.New("weapon.breaks", "Dice", w.Breaks.String())},
		{w.Sacred, msg.New("weapon.sacred")},
	} {
		if fact.holds {
			facts = append(facts, c.p.Say(fact.says))
		}
	}
	return strings.Join(facts, " · ")
}

func (c *call) armourFacts(a rules.Armour) string {
	return c.p.Text("weapon.armour", "Absorbs", a.Absorbs, "Hindrance", a.Hindrance)
}

func (c *call) shieldFacts(s rules.Shield) string {
	return c.p.Text("weapon.shield", "Melee", s.Melee, "Ranged", s.Ranged, "Hindrance", s.Hindrance)
}
