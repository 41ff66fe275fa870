package creator

import (
	"strconv"

	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/msg"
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
	return attributePoints, skillPoints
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
	if value >= o.AttributeMin && value <= most {
		values[attribute.Name] = value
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

// skills shows the skills of one attribute, with tabs for the others.
func (m Maker) skills(tab int) Screen {
	var tabs, options []Option
	for i, attribute := range m.Rules.Attributes {
		var own []Option
		for j, skill := range m.Rules.Skills {
			if skill.Attribute != attribute.Name {
				continue
			}
			label := m.P.Name(skill.Name)
			if level := m.Draft.Sheet.Skills[skill.Name]; level > 0 {
				label = m.pair(skill.Name, level)
			}
			own = append(own, Option{label, step("habilidad", j)})
		}
		switch {
		case len(own) == 0:
		case options == nil && i >= tab:
			options = own
		default:
			tabs = append(tabs, Option{"📂 " + m.P.Name(attribute.Name), step("habilidades", i)})
		}
	}
	_, left := m.left()
	return Screen{
		Text: view.Paragraphs(m.summary(), view.Bold(m.P.Text("create.skill_points", "N", left)), m.text("create.tap_skill")),
		Rows: [][]Option{options, tabs, {m.option("create.to_attributes", "atributos"), m.option("create.to_weapon", "armas")}},
	}
}

func (m Maker) skill(which, level int) Screen {
	skill := at(m.Rules.Skills, which)
	if skill == nil {
		return m.skills(0)
	}
	tab := 0
	for i, attribute := range m.Rules.Attributes {
		if attribute.Name == skill.Attribute {
			tab = i
		}
	}
	sheet := &m.Draft.Sheet
	_, left := m.left()
	most := min(m.Rules.Options.SkillStartMax, sheet.Skills[skill.Name]+left)
	switch {
	case level == 0:
		delete(sheet.Skills, skill.Name)
	case level > 0 && level <= most && sheet.Skills == nil:
		sheet.Skills = map[string]int{skill.Name: level}
	case level > 0 && level <= most:
		sheet.Skills[skill.Name] = level
	default:
		heading := m.P.Text("create.pick_value", "Name", msg.Name(skill.Name), "N", sheet.Skills[skill.Name]+left)
		return m.picker(heading, skill.HelpIn(m.P.Language()), step("habilidad", which), 0, most, step("habilidades", tab))
	}
	return m.skills(tab)
}
