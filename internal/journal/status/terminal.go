package status

import (
	"io"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"cronista/internal/campaign"
	"cronista/internal/card"
	"cronista/internal/event"
	"cronista/internal/journal/terminal"
	"cronista/internal/locale"
)

// valueWidth keeps a sheet's lines, with their labels, within 80 columns.
const valueWidth = 60

// WriteTable writes the state for a terminal, in the table's language.
func WriteTable(w io.Writer, s *campaign.State) error {
	p := locale.For(s.Settings.Language).With(s.Rules)
	t := table{terminal.NewTable(w), p}
	t.Row(s.Title + " · " + s.Rules.In(p.Language()))
	t.counters(s, 0, false)
	t.counters(s, 0, true)
	if len(s.Characters) == 0 {
		t.Row()
		t.Row(p.Text("standing.no_characters"))
	}
	for _, c := range s.Characters {
		t.Row()
		t.character(s, c)
	}
	if s.Fight.Running() {
		t.Row()
		t.fight(s)
	}
	return t.Flush()
}

type table struct {
	terminal.Table
	p locale.Printer
}

func (t table) character(s *campaign.State, c *campaign.Character) {
	heading := []string{c.Name()}
	if c.Sheet.Occupation != "" {
		heading[0] += ", " + c.Sheet.Occupation
	}
	if c.Owner.Name != "" {
		heading = append(heading, c.Owner.Name)
	}
	if c.Retired {
		heading = append(heading, t.p.Text("standing.retired"))
	}
	if s.Absent(c, time.Now()) {
		heading = append(heading, t.p.Text("party.away"))
	}
	if c.Companion {
		heading = append(heading, t.p.Text("party.companion", "Player", c.Owner.Name))
	}
	if c.Veiled {
		heading = append(heading, t.p.Text("standing.npc"), t.p.Status(c.Condition.Status))
		if horde := c.Condition.Horde; horde != nil {
			heading = append(heading, t.p.Text("standing.horde", "Count", *horde))
		}
		for _, state := range c.Condition.States {
			heading = append(heading, t.p.Name(state.Name))
		}
		t.Row(strings.Join(heading, " · "))
		return
	}
	t.Row(strings.Join(heading, " · "))
	for _, section := range card.Sections(t.p, s.Rules, withSecretMarks(c), c.NPC) {
		if section.Kind != card.Story {
			t.section(section)
		}
	}
	t.counters(s, c.ID, true)
}

// counters writes those that are on no sheet: the table's, for 0, or the secret ones about a character.
func (t table) counters(s *campaign.State, id event.CharacterID, secret bool) {
	section := card.Section{Title: t.p.Text("card.section.counters")}
	if secret {
		section.Title = t.p.Text("counter.secrets")
	}
	for _, counter := range s.CountersOf(id, secret) {
		section.Rows = append(section.Rows, card.Row{Label: counter.Name, Value: locale.Count(counter)})
	}
	if len(section.Rows) > 0 {
		t.section(section)
	}
}

func (t table) section(section card.Section) {
	title, line := section.Title, ""
	for _, row := range section.Rows {
		item := strings.TrimSpace(row.Label + " " + row.Value)
		switch {
		case line == "":
			line = item
		case utf8.RuneCountInString(line+" · "+item) > valueWidth:
			t.Row("", title, line)
			title, line = "", item
		default:
			line += " · " + item
		}
	}
	t.Row("", title, line)
}

func (t table) fight(s *campaign.State) {
	t.Row(t.p.Text("standing.fight", "Round", s.Fight.Round))
	t.Row("", t.p.Text("standing.column.who"), t.p.Text("standing.column.initiative"), t.p.Text("standing.column.actions"))
	for i, place := range fightOf(s).Order {
		pointer := ""
		if i == s.Fight.Turn {
			pointer = ">"
		}
		t.Row(pointer, place.Name, locale.Number(place.Initiative), strconv.Itoa(place.Actions))
	}
}
