package creator

import (
	"slices"

	"cronista/internal/bot/view"
	"cronista/internal/card"
)

// race sets the race, with one of its advantages, and goes on. Past the last race is none. With -1, it offers them.
func (m Maker) race(which, advantage int) Screen {
	sheet, open := &m.Draft.Sheet, m.Rules.OpenRaces(m.Draft.Sheet, m.world())
	race := at(m.Rules.Races, which)
	if len(open) == 0 || which >= 0 && (race == nil || slices.Contains(open, race)) {
		given := ""
		if race != nil && at(race.Advantages, advantage) != nil {
			given = race.Advantages[advantage]
		}
		sheet.Race, sheet.Advantages = "", nil
		*sheet = m.Rules.WithRace(*sheet, race, given)
		return m.advantage(-1)
	}
	var options []Option
	for i, race := range m.Rules.Races {
		switch name := m.P.Name(race.Name); {
		case !slices.Contains(open, &m.Rules.Races[i]):
		case len(race.Advantages) < 2:
			options = append(options, Option{name, step("raza", i)})
		default:
			for j, advantage := range race.Advantages {
				options = append(options, Option{name + " · " + m.P.Name(advantage), step("raza", i, j)})
			}
		}
	}
	return Screen{
		Text: view.Paragraphs(m.summary(), m.text("create.race"), card.Races(m.P, m.Rules, open)),
		Rows: [][]Option{options, {m.option("create.no_race", step("raza", len(m.Rules.Races))), m.option("create.tweak", "atributos"), m.option("create.restart", "")}},
	}
}

// advantage adds an advantage and goes on once all are chosen. Past the last one is none. With -1, it offers them.
func (m Maker) advantage(which int) Screen {
	sheet := &m.Draft.Sheet
	most := m.Rules.Options.Advantages
	if which < 0 || len(m.Rules.Chosen(*sheet)) >= most {
		inborn := m.Rules.Inborn(*sheet)
		sheet.Advantages = slices.DeleteFunc(sheet.Advantages, func(name string) bool { return name != inborn })
	}
	chosen := at(m.Rules.Advantages, which)
	if slices.Contains(m.Rules.OpenAdvantages(*sheet, m.world()), chosen) {
		sheet.Advantages = append(sheet.Advantages, chosen.Name)
	}
	open := m.Rules.OpenAdvantages(*sheet, m.world())
	if len(open) == 0 || which >= len(m.Rules.Advantages) || len(m.Rules.Chosen(*sheet)) >= most {
		return m.weapons(false)
	}
	var options []Option
	for i, advantage := range m.Rules.Advantages {
		if slices.Contains(open, &m.Rules.Advantages[i]) {
			options = append(options, Option{m.P.Name(advantage.Name), step("ventaja", i)})
		}
	}
	last := []Option{m.option("create.no_advantage", step("ventaja", len(m.Rules.Advantages))), m.option("create.tweak", "atributos"), m.option("create.restart", "")}
	return Screen{view.Paragraphs(m.summary(), m.text("create.advantage"), card.Advantages(m.P, m.Rules, open)), [][]Option{options, last}}
}

// dropUnfit takes off the draft a race or an advantage that its attributes no longer allow.
func (m Maker) dropUnfit() {
	sheet := &m.Draft.Sheet
	if race := m.Rules.Race(sheet.Race); race != nil && m.Rules.OverLimit(*sheet, race) != nil {
		*sheet = m.Rules.WithRace(*sheet, nil, "")
	}
	was := sheet.Clone()
	sheet.Advantages = slices.DeleteFunc(sheet.Advantages, func(name string) bool { return !m.Rules.InEffect(was, name) })
}

// onward is the button from the skills to what is left to choose.
func (m Maker) onward() Option {
	if len(m.Rules.Races)+len(m.Rules.Advantages) > 0 {
		return m.option("create.onward", "raza")
	}
	return m.option("create.to_weapon", "armas")
}
