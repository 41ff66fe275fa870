// Package creator is the making of a character by buttons, as a pure function: a draft and a step
// give the next draft and the screen to show. Steps set values rather than change them, so a doubled
// press does no harm.
package creator

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// Option is a button. Its Step is what Maker.Step takes, and so what may be typed after /crear.
type Option struct{ Label, Step string }

// Screen is one state of the message that edits itself.
type Screen struct {
	Text event.Text
	// Rows are groups of buttons that start on a line of their own.
	Rows [][]Option
}

// Maker takes a draft through its steps.
type Maker struct {
	P      locale.Printer
	Rules  *rules.Ruleset
	Draft  *Draft
	Chance *rand.Rand
}

// Step takes one step. With none, or on a draft that is not ready for it, it shows the first screen.
func (m Maker) Step(step string) (Screen, error) {
	fields := strings.Fields(names.Fold(step))
	if len(fields) == 0 {
		m.Draft.World = ""
		return m.menu(), nil
	}
	numbers := make([]int, 2)
	for i := range numbers {
		numbers[i] = -1
		if i+1 < len(fields) {
			if n, err := strconv.Atoi(fields[i+1]); err == nil {
				numbers[i] = n
			}
		}
	}
	m.Draft.Naming = false
	switch fields[0] {
	case "azar", "random":
		return m.random(), nil
	case "puntos", "points":
		m.start(m.blank(), nil, false)
		return m.attributes(), nil
	case "ambiente":
		if world := at(m.Rules.Worlds, numbers[0]); world != nil {
			m.Draft.World = world.Name
		}
		return m.menu(), nil
	case "tipo":
		if archetype := at(m.Rules.Archetypes, numbers[0]); archetype != nil {
			return m.fromArchetype(archetype), nil
		}
		return m.menu(), nil
	}
	if screen, known := m.resume(fields[0], numbers[0], numbers[1]); known {
		return screen, nil
	}
	if world, exact := m.Rules.WorldIndex().Exact(step); exact {
		m.Draft.World = world.Name
		return m.menu(), nil
	}
	if archetype, one := m.Rules.ArchetypeIndex().Find(step).One(); one {
		return m.fromArchetype(archetype), nil
	}
	return Screen{}, msg.Refuse("create.unknown")
}

// resume takes the steps that need a draft under way. A missing number is -1.
func (m Maker) resume(verb string, which, value int) (Screen, bool) {
	steps := map[string]func() Screen{
		"atributos":    m.attributes,
		"atributo":     func() Screen { return m.attribute(which, value) },
		"habilidades":  func() Screen { return m.skills(which) },
		"habilidad":    func() Screen { return m.skill(which, value) },
		"raza":         func() Screen { return m.race(which, value) },
		"ventaja":      func() Screen { return m.advantage(which) },
		"armas":        func() Screen { return m.weapons(which > 0) },
		"arma":         func() Screen { return m.arm(which) },
		"especialidad": func() Screen { return m.specialise(which) },
	}
	step, known := steps[verb]
	switch {
	case !known:
		return Screen{}, false
	case len(m.Draft.Sheet.Attributes) == 0:
		return m.menu(), true
	default:
		return step(), true
	}
}

func at[T any](list []T, i int) *T {
	if i < 0 || i >= len(list) {
		return nil
	}
	return &list[i]
}

func step(verb string, numbers ...int) string {
	for _, n := range numbers {
		verb += " " + strconv.Itoa(n)
	}
	return verb
}

func (m Maker) option(id, step string) Option { return Option{m.P.Text(id), step} }

func (m Maker) text(id string, args ...any) event.Text { return event.Plain(m.P.Text(id, args...)) }

// summary is the draft so far.
func (m Maker) summary() event.Text {
	sheet := m.Draft.Sheet
	var attributes, skills []string
	for _, attribute := range m.Rules.Attributes {
		attributes = append(attributes, m.pair(attribute.Name, sheet.Attributes[attribute.Name]))
	}
	for _, skill := range m.Rules.Skills {
		if level := sheet.Skills[skill.Name]; level > 0 {
			skills = append(skills, m.pair(skill.Name, level))
		}
	}
	var gifts []string
	for _, name := range append([]string{sheet.Race}, sheet.Advantages...) {
		if name != "" {
			gifts = append(gifts, m.P.Name(name))
		}
	}
	return view.Lines(view.Bold(sheet.Occupation), event.Plain(strings.Join(gifts, " · ")), event.Plain(strings.Join(attributes, " · ")), event.Plain(strings.Join(skills, ", ")))
}

func (m Maker) pair(name string, value int) string { return m.P.Name(name) + " " + strconv.Itoa(value) }

// shortList is how many weapons are offered before "more".
const shortList = 8

func (m Maker) weapons(all bool) Screen {
	var suggested, common, rare []Option
	for _, weapon := range rules.GearIn(m.Rules, m.world(), m.Rules.Weapons) {
		i := slices.IndexFunc(m.Rules.Weapons, func(w rules.Weapon) bool { return w.Name == weapon.Name })
		option := Option{m.P.Name(weapon.Name), step("arma", i)}
		switch {
		case slices.Contains(m.Draft.Suggested, weapon.Name):
			suggested = append(suggested, option)
		case weapon.Sacred:
			rare = append(rare, option)
		default:
			common = append(common, option)
		}
	}
	options := slices.Concat(suggested, common, rare)
	if !all && len(options) > shortList+1 {
		options = append(options[:shortList], m.option("create.more", "armas 1"))
	}
	last := []Option{m.option("create.tweak", "atributos"), m.option("create.restart", "")}
	if m.Draft.Random {
		last = slices.Insert(last, 0, m.option("create.reroll", "azar"))
	}
	return Screen{
		Text: view.Paragraphs(m.summary(), m.unspent(), m.text("create.weapon")),
		Rows: [][]Option{append(options, m.option("create.unarmed", "arma")), last},
	}
}

// arm gives the draft a weapon, or none, with whatever else its archetype carries.
func (m Maker) arm(which int) Screen {
	sheet := &m.Draft.Sheet
	sheet.Gear = nil
	if weapon := at(m.Rules.Weapons, which); weapon != nil {
		sheet.Gear = append(sheet.Gear, event.Item{Name: weapon.Name, Count: 1})
	}
	for _, name := range m.Draft.Suggested {
		if m.Rules.Weapon(name) == nil {
			sheet.Gear = rules.WithItem(sheet.Gear, name)
		}
	}
	var options []Option
	for i, skill := range m.Rules.Skills {
		if level := sheet.Skills[skill.Name]; level > 0 && m.Rules.Options.Specialities {
			options = append(options, Option{m.pair(skill.Name, level), step("especialidad", i)})
		}
	}
	if len(options) == 0 {
		return m.specialise(-1)
	}
	return Screen{view.Paragraphs(m.summary(), m.text("create.speciality")), [][]Option{options, {m.option("create.back", "armas")}}}
}

func (m Maker) specialise(which int) Screen {
	sheet := &m.Draft.Sheet
	sheet.Speciality = ""
	if skill := at(m.Rules.Skills, which); skill != nil && sheet.Skills[skill.Name] > 0 && m.Rules.Options.Specialities {
		sheet.Speciality = skill.Name
	}
	m.Draft.Naming = true
	return Screen{view.Paragraphs(m.summary(), view.Bold(m.P.Text("create.name")), m.text("create.name_hint")), [][]Option{{m.option("create.back", "armas")}}}
}
