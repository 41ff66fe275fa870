// Package card shows a character's sheet: as a chat message that package paste reads back, and as
// labelled sections for a page.
package card

import (
	"maps"
	"slices"
	"strings"

	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// Kind says which part of a sheet a section is.
type Kind int

// The kinds of section, in the order shown.
const (
	State Kind = iota
	States
	Attributes
	Skills
	SpellLevels
	Combat
	Mind
	Race
	Gifts
	Feats
	Languages
	Gear
	Counters
	Resources
	Story
)

// Section is one part of a sheet, worded in the printer's language.
type Section struct {
	Kind  Kind
	Title string
	Rows  []Row
}

// Row is one fact. Value is empty where the label says it all: a feat, a language, the story.
type Row struct {
	Label, Value string
	// Free marks a label that a player wrote, as opposed to the ruleset or the catalogue.
	Free bool
}

// Sections returns the parts of a sheet that the ruleset has and that are not empty. The name and
// the occupation are left to the caller's heading.
func Sections(p locale.Printer, r *rules.Ruleset, f rules.Figure, npc bool) []Section {
	v := view{p.With(r), r, f, npc}
	return slices.DeleteFunc([]Section{
		{State, p.Text("card.section.state"), v.state()},
		{States, p.Text("card.section.states"), v.states()},
		{Attributes, p.Text("card.section.attributes"), v.attributes()},
		{Skills, p.Text("card.section.skills"), v.skills()},
		{SpellLevels, p.Text("help.spells"), v.spells()},
		{Combat, p.Text("card.section.combat"), v.combat()},
		{Mind, p.Text("card.section.mind"), v.mind()},
		{Race, p.Text("detail.race"), v.race()},
		{Gifts, p.Text("detail.advantages"), v.advantages()},
		{Feats, p.Text("card.section.feats"), v.feats()},
		{Languages, p.Text("card.section.languages"), freeRows(f.Sheet.Languages...)},
		{Gear, p.Text("card.section.gear"), v.gear()},
		{Counters, p.Text("card.section.counters"), v.counters()},
		{Resources, p.Text("card.section.resources"), v.resources()},
		{Story, p.Text("card.section.story"), freeRows(f.Sheet.Story)},
	}, func(s Section) bool { return len(s.Rows) == 0 })
}

type view struct {
	p locale.Printer
	r *rules.Ruleset
	rules.Figure
	npc bool
}

var (
	statusIDs = map[event.Status]string{
		event.Wounded:     "card.status.wounded",
		event.Unconscious: "card.status.unconscious",
		event.Dead:        "card.status.dead",
	}
	tokenIDs = map[event.Token]string{
		event.TokenHeld:     "card.token.held",
		event.TokenSpent:    "card.token.spent",
		event.TokenReturned: "card.token.returned",
	}
)

func (v view) row(id, value string) Row { return Row{Label: v.p.Text(id), Value: value} }

func (v view) state() []Row {
	var rows []Row
	horde := v.Condition.Horde
	if horde != nil {
		rows = append(rows, v.row("card.row.horde", locale.Number(*horde)))
	}
	// A horde has no hit points, but a printed maximum is still part of its sheet.
	if horde == nil || v.Sheet.HP != 0 {
		rows = append(rows, v.row("card.row.hp", outOf(v.Condition.HP, v.r.MaxHP(v.Sheet))))
	}
	if most, _ := v.r.MaxMana(v.Sheet); v.r.UsesMana(v.Figure) {
		rows = append(rows, v.row("card.row.mana", outOf(v.r.Mana(v.Figure), most)))
	}
	if id, hurt := statusIDs[v.Condition.Status]; hurt {
		rows = append(rows, v.row(id, ""))
	}
	if v.npc {
		rows = append(rows, v.row("card.row.npc", ""))
	}
	return rows
}

func (v view) attributes() []Row {
	var rows []Row
	for _, a := range v.r.Attributes {
		if !v.doesWithout(a.Name) {
			rows = append(rows, Row{Label: v.p.Name(a.Name), Value: locale.Number(v.Sheet.Attributes[a.Name])})
		}
	}
	return rows
}

// doesWithout reports an attribute that a monster's block was never given.
func (v view) doesWithout(attribute string) bool {
	_, has := v.Sheet.Attributes[attribute]
	return !has && len(v.Sheet.Stated) > 0
}

// skills lists the trained ones, and any other that is marked or the speciality.
func (v view) skills() []Row {
	shown := slices.Concat(slices.Collect(maps.Keys(v.Sheet.Skills)), slices.Collect(maps.Keys(v.Sheet.Marks)))
	if v.Sheet.Speciality != "" {
		shown = append(shown, v.Sheet.Speciality)
	}
	slices.Sort(shown)
	var rows []Row
	for _, name := range slices.Compact(shown) {
		if v.r.Spell(name) == nil || v.Sheet.Skills[name] == 0 {
			rows = append(rows, v.skill(name))
		}
	}
	folded := make(map[string]string, len(rows))
	for _, row := range rows {
		folded[row.Label] = names.Fold(row.Label)
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return strings.Compare(folded[a.Label], folded[b.Label]) })
	return rows
}

func (v view) skill(name string) Row {
	row := Row{Label: v.p.Name(name), Value: locale.Number(v.Sheet.Skills[name])}
	if v.r.Skill(name) == nil {
		row.Label, row.Free = name, true
		if a := v.r.Attribute(v.r.AttributeOf(v.Sheet, name)); a != nil {
			row.Value = "(" + v.abbreviation(a) + ") " + row.Value
		}
	}
	if name == v.Sheet.Speciality {
		row.Value += "★"
	}
	if marks := v.Sheet.Marks[name]; marks > 0 {
		row.Value += " ✓" + locale.Number(marks)
	}
	return row
}

// abbreviation is the attribute's letter, which stands for its Spanish name, or else its name.
func (v view) abbreviation(a *rules.Attribute) string {
	if v.p.Language() == event.Spanish && v.r.AttributeByLetter(a.Letter) == a {
		return a.Letter
	}
	return v.p.Name(a.Name)
}

func (v view) combat() []Row {
	defence := locale.Number(v.r.Defence(v.Sheet))
	if whole, stated := v.Sheet.Stated[event.StatDefence]; stated {
		defence = locale.Number(whole)
	} else if v.r.Options.RolledDefence {
		defence = v.p.Text("card.row.plus_die", "Base", defence)
	}
	rows := slices.Concat(
		[]Row{v.row("card.row.initiative", locale.Number(v.r.Stat(v.Sheet, event.StatInitiative)))},
		v.stated(event.StatAttack), v.stated(event.StatShot),
		[]Row{v.row("card.row.defence", defence)},
		v.stated(event.StatAbsorption),
	)
	if v.Sheet.Damage != "" {
		rows = append(rows, v.row("detail.damage", v.Sheet.Damage))
	}
	if will, ok := v.r.Will(v.Sheet); ok && (!v.Sheet.Flat() || v.stated(event.StatWill) != nil) {
		rows = append(rows, v.row("card.row.will", locale.Number(will)))
	}
	return rows
}

// stated returns the row of a figure, if the sheet states it.
func (v view) stated(stat event.Stat) []Row {
	if value, stated := v.Sheet.Stated[stat]; stated {
		return []Row{v.row("detail."+string(stat), locale.Number(value))}
	}
	return nil
}

func (v view) mind() []Row {
	most, ok := v.r.MaxSanity(v.Sheet)
	if !ok || v.doesWithout(v.r.Formulas.Sanity) {
		return nil
	}
	rows := []Row{
		v.row("card.row.sanity", outOf(most-v.Condition.SanityLost, most)),
		v.row("card.row.dementia", locale.Number(v.Sheet.Dementia)),
	}
	if v.r.Mad(v.Sheet) {
		rows = append(rows, v.row("card.row.mad", ""))
	}
	return rows
}

func (v view) feats() []Row {
	var rows []Row
	if v.Sheet.Tough && v.r.Options.ToughFactor > 0 {
		rows = append(rows, v.row("card.row.tough", ""))
	}
	if v.Sheet.Journey {
		rows = append(rows, v.row("card.row.journey", ""))
	}
	if v.Sheet.Beauty > 0 {
		rows = append(rows, v.row("card.row.beauty", locale.Number(v.Sheet.Beauty)))
	}
	return rows
}

func (v view) gear() []Row {
	var rows []Row
	for _, item := range v.Sheet.Gear {
		row := Row{Label: item.Name, Free: true}
		if name, _ := v.r.GearIndex().Exact(item.Name); name == item.Name {
			row = Row{Label: v.p.Name(name)}
		}
		if !item.Own.IsZero() {
			row.Value = "(" + v.r.Figures(item.Own, v.p.Language()) + ")"
		}
		if item.Count > 1 {
			row.Value = spaced(row.Value, "×"+locale.Number(item.Count))
		}
		if w := v.r.AsWeapon(item); w != nil && w.Magazine > 0 {
			row.Value = spaced(row.Value, "("+outOf(v.r.Ammo(v.Figure, w), w.Magazine)+")")
		}
		rows = append(rows, row)
	}
	return rows
}

func (v view) resources() []Row {
	var rows []Row
	if !v.npc || v.Sheet.XP != 0 {
		rows = append(rows, v.row("card.row.xp", locale.Number(v.Sheet.XP)))
	}
	if v.Sheet.Purse != 0 || !v.npc && len(v.r.Coins) > 0 {
		rows = append(rows, v.row("card.row.purse", v.p.Money(v.Sheet.Purse)))
	}
	if id, ok := tokenIDs[v.Condition.Token]; ok && v.r.Options.Tokens && !v.npc {
		rows = append(rows, v.row("card.row.token", v.p.Text(id)))
	}
	return rows
}

func freeRows(texts ...string) []Row {
	var rows []Row
	for _, text := range texts {
		if text != "" {
			rows = append(rows, Row{Label: text, Free: true})
		}
	}
	return rows
}

func outOf(left, most int) string { return locale.Number(left) + "/" + locale.Number(most) }

func spaced(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + " " + b
}
