package told

import (
	"slices"
	"strings"
	"unicode"

	"cronista/internal/event"
)

const raya = '—'

// Rayas sets the hyphens of dialogue as rayas: "-Hola -dijo-. ¿Vienes?" becomes "—Hola —dijo—. ¿Vienes?".
// It leaves those of compound words, ranges, negative numbers, lists, code and links.
func Rayas(text event.Text) event.Text {
	if !strings.ContainsAny(text.String(), "-–") {
		return text
	}
	var typed [][]letter
	var line []letter
	for i, span := range text {
		for _, r := range span.Text {
			if line = append(line, letter{r, i, span.Code || span.URL != "" || span.Roll != 0}); r == '\n' {
				typed, line = append(typed, line), nil
			}
		}
	}
	typed = append(typed, line)
	bullets := 0
	for _, line := range typed {
		if len(line) > 1 && line[0].isDash() && line[1].r == ' ' {
			bullets++
		}
	}
	set := make([]strings.Builder, len(text))
	for _, line := range typed {
		for _, l := range setLine(line, bullets > 1) {
			set[l.span].WriteRune(l.r)
		}
	}
	text = slices.Clone(text)
	for i := range text {
		text[i].Text = set[i].String()
	}
	return slices.DeleteFunc(text, func(span event.Span) bool { return span.Text == "" })
}

// letter is a character, and the span that it is in.
type letter struct {
	r        rune
	span     int
	verbatim bool
}

func (l letter) isDash() bool { return !l.verbatim && (l.r == '-' || l.r == '–' || l.r == raya) }

func opensSpeech(r rune) bool { return unicode.IsLetter(r) || strings.ContainsRune(`¿¡«“"…`, r) }

func endsSentence(r rune) bool { return strings.ContainsRune(`.?!…»”"`, r) }

// setLine sets one line. A dash opens the speech, and the rest open and close the narrator's remarks.
func setLine(line []letter, mayBeList bool) []letter {
	at := func(i int) rune {
		if i < 0 || i >= len(line) {
			return '\n'
		}
		return line[i].r
	}
	var out []letter
	var speaking, remarking bool
	for i := 0; i < len(line); i++ {
		if !line[i].isDash() {
			out = append(out, line[i])
			continue
		}
		end := i + 1
		for end < len(line) && line[end].isDash() {
			end++
		}
		word := end
		for at(word) == ' ' {
			word++
		}
		before, after, spaced := at(i-1), at(end), word > end
		dash, space := letter{r: raya, span: line[i].span}, letter{r: ' ', span: line[i].span}
		starts := opensSpeech(at(word)) || at(word) == '.' && at(word+1) == '.'
		switch {
		case end-i > 2:
			out = append(out, line[i:end]...)
		case len(trimSpaces(out)) == 0 && starts && (!spaced || isSpoken(line[word:], mayBeList)):
			out, speaking, end = append(out, dash), true, word
		case remarking && before != ' ' && !unicode.IsLetter(after) && !unicode.IsDigit(after), // "dijo-."
			remarking && before == ' ' && (spaced || !starts) && !unicode.IsDigit(at(word)): // "dijo - y"
			out, remarking = append(trimSpaces(out), dash), false
		case before == ' ' && !spaced && starts: // " -dijo"
			out, remarking, speaking = append(out, dash), speaking || unicode.IsLower(after), true
		case speaking && !remarking && starts && (before == ' ' || endsSentence(before) || spaced && !isConjunction(line[word:])):
			out, remarking, end = append(trimSpaces(out), space, dash), true, word // "Hola - dijo", "¿Qué?-dijo", "Hola- dijo"
		default:
			out = append(out, line[i:end]...)
		}
		i = end - 1
	}
	return out
}

func trimSpaces(line []letter) []letter {
	for len(line) > 0 && line[len(line)-1].r == ' ' {
		line = line[:len(line)-1]
	}
	return line
}

// isSpoken tells "- Hola." from the item of a list, "- cuerda".
func isSpoken(rest []letter, mayBeList bool) bool {
	return !mayBeList || slices.ContainsFunc(rest, func(l letter) bool { return endsSentence(l.r) })
}

// isConjunction reports the "y" of "pre- y posguerra".
func isConjunction(rest []letter) bool {
	return len(rest) > 1 && strings.ContainsRune("yeou", rest[0].r) && rest[1].r == ' '
}
