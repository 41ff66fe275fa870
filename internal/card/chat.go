package card

import (
	"strings"
	"unicode/utf8"

	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/names"
	"cronista/internal/paste"
	"cronista/internal/rules"
)

const (
	// lineWidth is about what a phone shows of a message's line. Rows are broken between lines
	// here, so that the phone does not part a skill from its number.
	lineWidth = 38
	// longestStory is the most of a story that fits beside the rest on one screen.
	longestStory = 200
	separator    = " · "
)

var (
	icons = map[Kind]string{
		State: "❤️", Attributes: "💪", Skills: "🎯", Combat: "⚔️", Mind: "🧠",
		Feats: "✨", Languages: "💬", Gear: "🎒", Resources: "⭐", Story: "📖",
		SpellLevels: "🔮", Race: "🧬", Gifts: "🌟",
		States: paste.StatesMark, Counters: paste.CountersMark,
	}
	bold = event.Style{Bold: true}
)

// Chat returns the sheet as a message that fits a phone's screen. paste.Read gives the same sheet
// back from its text, except for a story too long to show. It passes over states and counters.
func Chat(p locale.Printer, r *rules.Ruleset, f rules.Figure, npc bool) event.Text {
	text := event.Plain(paste.Badge+" ").Add(f.Sheet.Name, bold)
	if f.Sheet.Occupation != "" {
		text = text.Add(", "+f.Sheet.Occupation, event.Style{})
	}
	for _, s := range Sections(p, r, f, npc) {
		if s.Kind != Story || fits(f.Sheet.Story) {
			text = addSection(text, r, s)
		}
	}
	return text
}

func fits(story string) bool {
	return utf8.RuneCountInString(story) <= longestStory && names.Tidy(story) == story
}

func addSection(text event.Text, r *rules.Ruleset, s Section) event.Text {
	opening := "\n" + icons[s.Kind] + " "
	switch s.Kind {
	case Attributes:
		return addRows(text.Add("\n\n", event.Style{}), r, s, 0)
	case Skills, SpellLevels:
		return addRows(text.Add("\n"+opening, event.Style{}).Add(s.Title, bold).Add("\n", event.Style{}), r, s, 0)
	case Combat:
		return addRows(text.Add("\n"+opening, event.Style{}), r, s, 0)
	case Race, Gifts, Languages, Gear, Story:
		text = text.Add(opening, event.Style{}).Add(s.Title+":", bold).Add(" ", event.Style{})
		return addRows(text, r, s, utf8.RuneCountInString(s.Title)+len(": "))
	default:
		return addRows(text.Add(opening, event.Style{}), r, s, 0)
	}
}

// addRows flows a section's rows onto a line that already holds width characters.
func addRows(text event.Text, r *rules.Ruleset, s Section, width int) event.Text {
	for i, row := range s.Rows {
		label := row.Label
		if row.Free {
			label = literal(r, s.Kind, label)
		}
		length := utf8.RuneCountInString(spaced(label, row.Value))
		var gap string
		switch {
		case i == 0:
		case s.Kind == Attributes && len(s.Rows) == 4 && i == 2, // two and two, not three and one
			wraps(s) && width+utf8.RuneCountInString(separator)+length > lineWidth:
			gap, width = "\n", 0
		default:
			gap = separator
		}
		width += utf8.RuneCountInString(strings.TrimPrefix(gap, "\n")) + length
		text = text.Add(gap+label, event.Style{})
		if row.Value != "" {
			text = text.Add(" ", event.Style{}).Add(row.Value, event.Style{Bold: s.Kind != Gear && s.Kind != Gifts})
		}
	}
	return text
}

func wraps(s Section) bool {
	const derived = 3 // the rows of Combat that every sheet may have
	return s.Kind == Attributes || s.Kind == Skills || s.Kind == SpellLevels || s.Kind == Combat && len(s.Rows) > derived
}

// literal quotes a player's own words where the reader could take them for something else.
func literal(r *rules.Ruleset, k Kind, text string) string {
	if k == Skills && paste.IsPlainSkill(r, text) || k != Skills && k != Story && paste.IsPlain(r, text) {
		return text
	}
	return paste.Quote(text)
}
