package card

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// spells lists those that the sheet has a level in.
func (v view) spells() []Row {
	var rows []Row
	for _, spell := range v.r.KnownSpells(v.Sheet) {
		rows = append(rows, v.skill(spell.Name))
	}
	return rows
}

func (v view) race() []Row {
	if v.r.Race(v.Sheet.Race) == nil {
		return nil
	}
	return []Row{{Label: v.p.Name(v.Sheet.Race)}}
}

func (v view) advantages() []Row {
	var rows []Row
	for _, name := range v.Sheet.Advantages {
		row := Row{Label: v.p.Name(name)}
		if !v.r.InEffect(v.Sheet, name) {
			row.Value = v.p.Text("card.row.no_effect")
		}
		if v.r.Advantage(name) != nil {
			rows = append(rows, row)
		}
	}
	return rows
}

// SpellFacts words what a spell takes and what it does.
func SpellFacts(p locale.Printer, r *rules.Ruleset, s *rules.Spell) string {
	facts := []string{p.Text("magic.facts.cost", "Difficulty", s.Difficulty, "Mana", s.Mana)}
	if !s.Damage.IsZero() {
		facts = append(facts, p.Text("magic.facts.damage", "Dice", s.Damage.String()))
	}
	if !s.Healing.IsZero() {
		facts = append(facts, p.Text("magic.facts.healing", "Dice", s.Healing.String()))
	}
	if s.Area {
		facts = append(facts, p.Text("magic.facts.area"))
	}
	if s.Dodgeable {
		facts = append(facts, p.Text("magic.facts.dodge", "Attribute", msg.Name(r.Formulas.DefenceAttribute), "N", r.Options.SpellDodge))
	}
	if state, err := r.SpellState(s); state != nil && err == nil {
		facts = append(facts, cmp.Or(p.StateFacts(*state), p.Name(state.Name)))
	}
	return strings.Join(facts, separator)
}

// GiftFacts words the effects of an advantage or a race.
func GiftFacts(p locale.Printer, g rules.Gift) string {
	return cmp.Or(p.StateFacts(event.State{Modifiers: g.Modifiers()}), g.HelpIn(p.Language()), p.Text("gift.facts.nothing"))
}

// AdvantageFacts words what an advantage does and what it needs.
func AdvantageFacts(p locale.Printer, a rules.Advantage) string {
	if a.Least == 0 {
		return GiftFacts(p, a.Gift)
	}
	return GiftFacts(p, a.Gift) + separator + p.Text("gift.facts.needs", "Attribute", msg.Name(a.Attribute), "Least", a.Least)
}

// RaceFacts words what a race gives and what it limits.
func RaceFacts(p locale.Printer, race rules.Race) string {
	var facts, gives []string
	for _, name := range race.Advantages {
		gives = append(gives, p.Name(name))
	}
	if len(gives) > 0 {
		facts = append(facts, strings.Join(gives, p.Text("gift.facts.or")))
	}
	if len(race.Modifiers()) > 0 || len(gives) == 0 {
		facts = append(facts, GiftFacts(p, race.Gift))
	}
	for _, name := range slices.Sorted(maps.Keys(race.Limits)) {
		facts = append(facts, p.Text("gift.facts.limit", "Attribute", msg.Name(name), "Max", race.Limits[name]))
	}
	return strings.Join(facts, separator)
}

// Spells words some spells, a line each. For nil, it is all of the ruleset's under a heading.
func Spells(p locale.Printer, r *rules.Ruleset, spells []*rules.Spell) event.Text {
	return listed(p, "help.spells", r.Spells, spells, func(s *rules.Spell) (string, string) {
		if s.Aimed() {
			return s.Name, SpellFacts(p, r, s)
		}
		return s.Name, strings.TrimSuffix(SpellFacts(p, r, s)+separator+s.HelpIn(p.Language()), separator)
	})
}

// Advantages is Spells for advantages.
func Advantages(p locale.Printer, r *rules.Ruleset, some []*rules.Advantage) event.Text {
	return listed(p, "help.advantages", r.Advantages, some, func(a *rules.Advantage) (string, string) {
		if some != nil {
			return a.Name, GiftFacts(p, a.Gift)
		}
		return a.Name, AdvantageFacts(p, *a)
	})
}

// Races is Spells for races.
func Races(p locale.Printer, r *rules.Ruleset, some []*rules.Race) event.Text {
	return listed(p, "help.races", r.Races, some, func(race *rules.Race) (string, string) { return race.Name, RaceFacts(p, *race) })
}

func listed[T any](p locale.Printer, heading string, all []T, some []*T, line func(*T) (name, facts string)) event.Text {
	var text event.Text
	if some == nil && len(all) > 0 {
		text = text.Add(p.Text(heading), bold)
		for i := range all {
			some = append(some, &all[i])
		}
	}
	for _, each := range some {
		if len(text) > 0 {
			text = text.Add("\n", event.Style{})
		}
		name, facts := line(each)
		text = text.Add(p.Name(name), bold).Add(": "+facts, event.Style{})
	}
	return text
}
