package creator

import (
	"cmp"
	"slices"
	"strings"

	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/rules"
)

// world returns the setting whose things are offered, or nil for all.
func (m Maker) world() *rules.World {
	return cmp.Or(m.Rules.World(m.Draft.World), m.Rules.TableWorld())
}

// described is a line of a menu.
func (m Maker) described(n rules.Named) event.Text {
	return view.Inline(view.Bold(m.P.Name(n.Name)), event.Plain(strings.TrimSuffix(" · "+n.HelpIn(m.P.Language()), " · ")))
}

// menu offers the ways to begin, or first the settings if there is a choice of those.
func (m Maker) menu() Screen {
	m.Draft.Naming = false
	var lines []event.Text
	var options []Option
	if m.world() == nil && len(m.Rules.Worlds) > 0 {
		for i, world := range m.Rules.Worlds {
			lines, options = append(lines, m.described(world.Named)), append(options, Option{m.P.Name(world.Name), step("ambiente", i)})
		}
		return Screen{view.Paragraphs(m.text("create.world"), view.Lines(lines...)), [][]Option{options}}
	}
	for _, archetype := range m.Rules.ArchetypesIn(m.world()) {
		i := slices.IndexFunc(m.Rules.Archetypes, func(t rules.Template) bool { return t.Name == archetype.Name })
		lines, options = append(lines, m.described(archetype.Named)), append(options, Option{m.P.Name(archetype.Name), step("tipo", i)})
	}
	last := []Option{m.option("create.random", "azar"), m.option("create.by_points", "puntos")}
	if len(m.Rules.Worlds) > 0 && m.Rules.TableWorld() == nil {
		last = append(last, m.option("create.back", ""))
	}
	return Screen{view.Paragraphs(m.text("create.menu"), view.Lines(lines...)), [][]Option{options, last}}
}

func (m Maker) start(sheet event.Sheet, suggested []string, random bool) {
	sheet.Occupation = m.P.Name(sheet.Occupation)
	m.Draft.Sheet, m.Draft.Suggested, m.Draft.Random = sheet, suggested, random
}

func (m Maker) fromArchetype(archetype *rules.Template) Screen {
	listed := func(t rules.Template) bool { return t.Name == archetype.Name }
	if world := m.Rules.WorldOf(archetype); world != nil && (m.world() == nil || !slices.ContainsFunc(m.Rules.ArchetypesIn(m.world()), listed)) {
		m.Draft.World = world.Name
	}
	m.start(m.Rules.FromTemplate(archetype, false), archetype.Gear, false)
	return m.race(-1, -1)
}

// random draws a character and, if there is none yet, a setting.
func (m Maker) random() Screen {
	if m.world() == nil && len(m.Rules.Worlds) > 0 {
		m.Draft.World = m.Rules.Worlds[m.Chance.IntN(len(m.Rules.Worlds))].Name
	}
	m.start(m.Rules.RandomSheet(m.world(), m.Chance), nil, true)
	return m.weapons(false)
}
