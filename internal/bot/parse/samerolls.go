package parse

import (
	"slices"

	"cronista/internal/event"
)

// SameRolls ties each [[roll]] that an edit left as it was to the roll that it made. Any other is only text.
func SameRolls(edited, original event.Text) event.Text {
	made := slices.DeleteFunc(slices.Clone(original), func(span event.Span) bool { return span.Roll == 0 })
	text, _ := WithRolls(edited, func(typed string) (int, error) { // the callback never fails
		at := slices.IndexFunc(made, func(span event.Span) bool { return span.Text == "[["+typed+"]]" })
		if at < 0 {
			return 0, nil
		}
		n := made[at].Roll
		made = slices.Delete(made, at, at+1)
		return n, nil
	})
	return text
}
