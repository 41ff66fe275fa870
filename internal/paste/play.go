package paste

import "strings"

// The marks that open the lines of states and of counters, on a sheet that the bot printed. Those are
// no part of the sheet, and pasting it again leaves them as they are.
const (
	StatesMark   = "⏳"
	CountersMark = "🧮"
)

// withoutPlay drops those lines from a text that holds a printed sheet.
func withoutPlay(text string) string {
	if !strings.Contains(text, Badge+" ") {
		return text
	}
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, StatesMark+" ") && !strings.HasPrefix(line, CountersMark+" ") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
