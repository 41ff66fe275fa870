package creator

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/bot/view"
	"cronista/internal/card"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// blank is a sheet with every attribute at its least.
func (m Maker) blank() event.Sheet {
	sheet := event.Sheet{Attributes: map[string]int{}, Tough: m.Rules.Options.ToughFactor > 0}
	for _, attribute := range m.Rules.Attributes {
		sheet.Attributes[attribute.Name] = m.Rules.Options.AttributeMin
	}
	return sheet
}

// left returns the points still to spend.
func (m Maker) left() (attributePoints, skillPoints int) {
	attributePoints, skillPoints = m.Rules.Budget()
	for _, value := range m.Draft.Sheet.Attributes {
		attributePoints -= value
	}
	for _, level := range m.Draft.Sheet.Skills {
		skillPoints -= level
	}
	if pyramids := m.Rules.Options.Pyramids; pyramids != "" { // what is left of the fullest one
		skillPoints = 0
		for i, slots := range pyramids.Free(m.Draft.Sheet.Skills) {
			if free := sum(slots); i == 0 || free < skillPoints {
				skillPoints = free
			}
		}
	}
	return attributePoints, skillPoints
}

func sum(levels []int) (total int) {
	for _, level := range levels {
		total += level
	}
	return total
}

// skillsLeft heads the screen of skills.
func (m Maker) skillsLeft() event.Text {
	if m.Rules.Options.Pyramids == "" {
		_, left := m.left()
		return view.Bold(m.P.Text("create.skill_points", "N", left))
	}
	lines := []event.Text{view.Bold(m.P.Text("create.slots"))}
	for i, slots := range m.Rules.Options.Pyramids.Free(m.Draft.Sheet.Skills) {
		free := cmp.Or(rules.Tally(slots), m.P.Text("create.no_slots"))
		if i > 0 {
			free = m.P.Text("create.or_slots", "Levels", free)
		}
		lines = append(lines, event.Plain(free))
	}
	return view.Lines(lines...)
}

func (m Maker) unspent() event.Text {
	if attributes, skills := m.left(); attributes > 0 || skills > 0 {
		return m.text("create.unspent", "Attributes", attributes, "Skills", skills)
	}
	return nil
}

func (m Maker) attributes() Screen {
	var options []Option
	for i, attribute := range m.Rules.Attributes {
		options = append(options, Option{m.pair(attribute.Name, m.Draft.Sheet.Attributes[attribute.Name]), step("atributo", i)})
	}
	left, _ := m.left()
	return Screen{
		Text: view.Paragraphs(m.summary(), view.Bold(m.P.Text("create.attribute_points", "N", left)), m.text("create.tap_attribute")),
		Rows: [][]Option{options, {m.option("create.restart", ""), m.option("create.to_skills", "habilidades")}},
	}
}

// attribute sets an attribute or, with no value that the budget allows, offers those that it does.
func (m Maker) attribute(which, value int) Screen {
	attribute := at(m.Rules.Attributes, which)
	if attribute == nil {
		return m.attributes()
	}
	left, _ := m.left()
	o, values := m.Rules.Options, m.Draft.Sheet.Attributes
	most := min(o.AttributeMax, values[attribute.Name]+left)
	for skill, level := range m.Draft.Sheet.Skills {
		if o.StartSumMax > 0 && m.Rules.AttributeOf(m.Draft.Sheet, skill) == attribute.Name {
			most = min(most, o.StartSumMax-level)
		}
	}
	if value >= o.AttributeMin && value <= most {
		values[attribute.Name] = value
		m.dropUnfit()
		return m.attributes()
	}
	heading := m.P.Text("create.pick_value", "Name", msg.Name(attribute.Name), "N", values[attribute.Name]+left)
	return m.picker(heading, attribute.HelpIn(m.P.Language()), step("atributo", which), o.AttributeMin, most, "atributos")
}

func (m Maker) picker(heading, help, verb string, least, most int, back string) Screen {
	var options []Option
	for value := least; value <= most; value++ {
		options = append(options, Option{strconv.Itoa(value), step(verb, value)})
	}
	return Screen{view.Lines(view.Bold(heading), event.Plain(help)), [][]Option{options, {m.option("create.back", back)}}}
}

// tabOf returns the tab of a skill: its attribute's or, for a spell, the one after the last of those.
func (m Maker) tabOf(skill *rules.Skill) int {
	if skill.IsSpell() {
		return len(m.Rules.Attributes)
	}
	return slices.IndexFunc(m.Rules.Attributes, func(a rules.Attribute) bool { return a.Name == skill.Attribute })
}

// skills shows the skills of one tab, with buttons for the others.
func (m Maker) skills(tab int) Screen {
	byTab, offered := make([][]Option, len(m.Rules.Attributes)+1), map[string]bool{}
	for _, skill := range m.Rules.SkillsIn(m.world()) {
		offered[skill.Name] = true
	}
	for i, skill := range m.Rules.Skills {
		label, level := m.P.Name(skill.Name), m.Draft.Sheet.Skills[skill.Name]
		if level > 0 {
			label = m.pair(skill.Name, level)
		}
		if own := m.tabOf(&skill); own >= 0 && (level > 0 || offered[skill.Name]) {
			byTab[own] = append(byTab[own], Option{label, step("habilidad", i)})
		}
	}
	var tabs, options []Option
	for i, own := range byTab {
		switch {
		case len(own) == 0:
		case options == nil && i >= tab:
			options = own
		case i == len(m.Rules.Attributes):
			tabs = append(tabs, Option{"📂 " + m.P.Text("help.spells"), step("habilidades", i)})
		default:
			tabs = append(tabs, Option{"📂 " + m.P.Name(m.Rules.Attributes[i].Name), step("habilidades", i)})
		}
	}
	return Screen{
		Text: view.Paragraphs(m.summary(), m.skillsLeft(), m.text("create.tap_skill")),
		Rows: [][]Option{options, tabs, {m.option("create.to_attributes", "atributos"), m.onward()}},
	}
}

func (m Maker) skill(which, level int) Screen {
	skill := at(m.Rules.Skills, which)
	if skill == nil {
		return m.skills(0)
	}
	sheet, tab := &m.Draft.Sheet, m.tabOf(skill)
	most := m.Rules.HighestStart(*sheet, skill.Name)
	switch {
	case level == 0:
		delete(sheet.Skills, skill.Name)
	case level > 0 && level <= most && sheet.Skills == nil:
		sheet.Skills = map[string]int{skill.Name: level}
	case level > 0 && level <= most:
		sheet.Skills[skill.Name] = level
	default:
		_, left := m.left()
		heading, help := m.P.Text("create.pick_value", "Name", msg.Name(skill.Name), "N", sheet.Skills[skill.Name]+left), skill.HelpIn(m.P.Language())
		if m.Rules.Options.Pyramids != "" {
			heading = m.P.Text("create.pick_level", "Name", msg.Name(skill.Name), "N", most)
		}
		if spell := m.Rules.Spell(skill.Name); spell != nil {
			help = strings.TrimSpace(card.SpellFacts(m.P, m.Rules, spell) + "\n" + help)
		}
		return m.picker(heading, help, step("habilidad", which), 0, most, step("habilidades", tab))
	}
	return m.skills(tab)
}
