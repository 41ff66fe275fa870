package event

import "strings"

// Titles and motives are stored as plain strings, in which a spoiler stands between two spoilerMarks,
// as it is typed in Telegram.
const spoilerMark = "||"

// Mask stands in for a spoiler where it cannot be tapped.
const Mask = "▒▒▒"

// Marked returns t as a title or a motive stores it: with no formatting, but with its spoilers marked.
func (t Text) Marked() string {
	var out strings.Builder
	covered := false
	for _, span := range t {
		if span.Spoiler != covered {
			out.WriteString(spoilerMark)
		}
		covered = span.Spoiler
		out.WriteString(span.Text)
	}
	if covered {
		out.WriteString(spoilerMark)
	}
	return out.String()
}

// Unmarked returns a stored title or motive in a style, with its spoilers covered. A mark that has no
// partner is text.
func Unmarked(stored string, style Style) Text {
	var text Text
	covered := style
	covered.Spoiler = true
	for {
		before, rest, _ := strings.Cut(stored, spoilerMark)
		spoiler, after, closed := strings.Cut(rest, spoilerMark)
		if !closed {
			return text.Add(stored, style)
		}
		text, stored = text.Add(before, style).Add(spoiler, covered), after
	}
}

// Masked returns a stored title or motive with Mask for each of its spoilers.
func Masked(stored string) string {
	if !strings.Contains(stored, spoilerMark) {
		return stored
	}
	text := Unmarked(stored, Style{})
	for i := range text {
		if text[i].Spoiler {
			text[i].Text = Mask
		}
	}
	return text.String()
}
