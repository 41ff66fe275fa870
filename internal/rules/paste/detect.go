package paste

import (
	"strings"
	"unicode/utf16"

	"cronista/internal/rules"
)

// LooksLikeSheet tells a pasted sheet, even one of a single line, from the name of a character.
func LooksLikeSheet(r *rules.Ruleset, text string) bool {
	if text = strings.TrimSpace(text); strings.Contains(text, "\n") || len(text) > MaxBytes {
		return true
	}
	x := newLexicon(r)
	o := x.sort(text, true)
	t := x.tally(o.stats)
	// With no name in front, "Sigilo 2" may be a character's numbered copy.
	return t.stated > 1 || t.stated > 0 && len(o.titles) > 0
}

// Continues reports whether next, a plain message sent just after a pasted sheet, is the rest of
// that sheet rather than story or chatter.
func Continues(r *rules.Ruleset, sofar, next string) bool {
	if len(sofar)+len(next) >= MaxBytes || strings.TrimSpace(next) == "" {
		return false
	}
	x := newLexicon(r)
	before, after := x.sort(sofar, true), x.sort(next, false)
	if len(before.titles) > 0 && len(after.titles) > 0 {
		return false
	}
	if wasSplit(sofar) {
		return true
	}
	if aside := strings.TrimSpace(next); strings.HasPrefix(aside, "//") || strings.HasPrefix(aside, "((") {
		return false
	}
	t := x.tally(after.stats)
	const statedPerStray = 3
	sure := t.stated + t.feats + after.fields
	asks := strings.ContainsAny(source(after.stats), "¿?")
	return sure > 0 && !asks && statedPerStray*(t.strays+len(after.guessedStory)) <= sure
}

// wasSplit reports a text that ends about where Telegram's apps cut a long message, which they do
// at a line or a word short of every 4096 characters.
func wasSplit(text string) bool {
	const limit, slack = 4096, 300
	length := len(utf16.Encode([]rune(text)))
	messages := (length + slack) / (limit - slack/2)
	return messages > 0 && length >= messages*(limit-slack) && length <= messages*(limit+1)
}
