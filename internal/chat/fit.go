package chat

import (
	"cmp"
	"unicode/utf16"

	"cronista/internal/event"
)

// MaxEntities is how many styled runs an ordinary message can have. Telegram drops the rest in silence.
const MaxEntities = 100

// Fit returns how many bytes of text go in one ordinary message of at most limit UTF-16 units, and
// whether that is all of it. It ends at a line if it can, and failing that at a word.
func Fit(text event.Text, limit int) (end int, whole bool) {
	var at, units, entities, lineEnd, wordEnd int
	for i, span := range text {
		opensQuote := span.Quote && (i == 0 || !text[i-1].Quote)
		for _, on := range [...]bool{opensQuote, span.URL != "", span.Spoiler, span.Bold, span.Italic, span.Underline, span.Strike, span.Code} {
			if on {
				entities++
			}
		}
		for offset, r := range span.Text {
			switch r {
			case '\n':
				lineEnd = at + offset
			case ' ':
				wordEnd = at + offset
			}
			if units += utf16.RuneLen(r); units > limit || entities > MaxEntities {
				return cmp.Or(lineEnd, wordEnd, at+offset), false
			}
		}
		at += len(span.Text)
	}
	return at, true
}
