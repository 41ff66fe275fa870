package swap

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"cronista/internal/event"
	"cronista/internal/names"
)

// Match is where a text has a phrase, in bytes.
type Match struct{ From, To int }

// Spelling is a way to compare words, as what each character counts as.
type Spelling func(rune) string

func withAccents(r rune) string { return string(unicode.ToLower(r)) }

func withoutAccents(r rune) string {
	switch r {
	case '“', '”', '«', '»':
		return `"`
	case '‘', '’':
		return "'"
	case '…':
		return "..."
	default:
		return names.Fold(string(r))
	}
}

// Spellings are tried in turn, so that "él" finds "el" only where no "él" is to be found.
var Spellings = []Spelling{withAccents, withoutAccents}

// spell returns a text in a spelling, with single spaces, and for each of its bytes and its end the
// offset in the text.
func (s Spelling) spell(text string) (string, []int) {
	spelt, offsets := make([]byte, 0, len(text)), make([]int, 0, len(text)+1)
	for at, r := range text {
		switch {
		case unicode.IsSpace(r):
			if len(spelt) == 0 || spelt[len(spelt)-1] != ' ' {
				spelt = append(spelt, ' ')
			}
		case r < utf8.RuneSelf:
			spelt = append(spelt, byte(unicode.ToLower(r)))
		default:
			spelt = append(spelt, s(r)...)
		}
		for len(offsets) < len(spelt) {
			offsets = append(offsets, at)
		}
	}
	return string(spelt), append(offsets, len(text))
}

// Find returns where a text has a phrase as whole words, outside its rolls.
func (s Spelling) Find(text event.Text, phrase string) (found []Match) {
	whole := text.String()
	spelt, offsets := s.spell(whole)
	wanted, _ := s.spell(phrase)
	if strings.TrimSpace(wanted) == "" {
		return nil
	}
	for from := 0; ; {
		at := strings.Index(spelt[from:], wanted)
		if at < 0 {
			return found
		}
		from += at
		m := Match{offsets[from], offsets[from+len(wanted)]}
		if m.From == m.To || splitsWord(whole, m.From) || splitsWord(whole, m.To) || touchesRoll(text, m) {
			from++
		} else {
			found, from = append(found, m), from+len(wanted)
		}
	}
}

func splitsWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return inWord(before) && inWord(after)
}

func inWord(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mn) }

func touchesRoll(text event.Text, m Match) bool {
	at := 0
	for _, span := range text {
		if span.Roll != 0 && at < m.To && m.From < at+len(span.Text) {
			return true
		}
		at += len(span.Text)
	}
	return false
}

// InRoll reports words that a text has only if its rolls are counted.
func InRoll(text event.Text, words string) bool {
	find := Spelling(withoutAccents).Find
	return len(find(event.Plain(text.String()), words)) > len(find(text, words))
}
