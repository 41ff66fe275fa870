package parse

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"cronista/internal/msg"
	"cronista/internal/names"
)

const (
	// maxNumber is the largest figure that a command takes.
	maxNumber = 1_000_000
	// maxNameWords bounds the search for the longest name.
	maxNameWords = 10
	// maxQuoted is how much of a wrong argument is quoted back.
	maxQuoted = 40
)

// Word is one token of a command's arguments.
type Word struct {
	// text is folded; from and to locate the original.
	text     string
	from, to int
	// Glued is set if no space comes before it.
	Glued bool
}

// A word is a decimal number, a lone mark, or a run of anything else. A sign starts a new one, so
// that "sigilo+2" and "sigilo + 2" read alike.
var wordPattern = regexp.MustCompile(`(?i)\d+,(?:\d|\d{3})k?m\b|[,;:=]|[+\p{Pd}−＋]?[^\s\p{Z},;:=+\p{Pd}−＋]+|[+\p{Pd}−＋]`)

type words []Word

// split reads words up to the limits, and takes all that is past them as the word unread.
func split(text string) words {
	const longestWord = 256 // in bytes; no name has so many
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	found := wordPattern.FindAllStringIndex(text[:min(len(text), MaxArgBytes+1)], MaxWords+1)
	ws, size := make(words, 0, len(found)), 0
	for i, at := range found {
		if i == MaxWords || size > MaxArgBytes || i == len(found)-1 && len(text) > MaxArgBytes {
			return append(ws, Word{text: unread, from: at[0], to: len(text)})
		}
		folded := strings.Trim(names.Fold(text[at[0]:min(at[1], at[0]+longestWord)]), `.?¿¡"'«»“”()[]`)
		if typed := text[at[0]:at[1]]; folded != "" && (Word{text: folded}).Numeric() && (len(typed) > longestWord || strings.ContainsFunc(typed, isOddFigure)) {
			folded += "…" // it is not the number that it folds into
		}
		size += len(folded)
		// The colon of "dificultad: 15" follows no character.
		if folded != "" && (folded != ":" || !slices.Contains(labelWords, ws.at(len(ws)-1).text)) {
			ws = append(ws, Word{folded, at[0], at[1], len(ws) > 0 && ws[len(ws)-1].to == at[0]})
		}
	}
	return ws
}

// isOddFigure reports such characters as ² and ①.
func isOddFigure(r rune) bool { return unicode.Is(unicode.No, r) }

// String returns the word, folded.
func (w Word) String() string { return w.text }

// Signed reports a word that starts with + or -.
func (w Word) Signed() bool { return w.text[0] == '+' || w.text[0] == '-' }

// Operator reports a lone + or -.
func (w Word) Operator() bool { return w.text == "+" || w.text == "-" }

// Mark reports a lone comma, semicolon, colon or equals sign.
func (w Word) Mark() bool { return len(w.text) == 1 && strings.ContainsAny(w.text, ",;:=") }

// Numeric reports digits alone, after any sign.
func (w Word) Numeric() bool {
	digits := w.text
	if w.Signed() {
		digits = digits[1:]
	}
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}

func (w Word) bareNumber() bool { return w.Numeric() && !w.Signed() }

func (w Word) number() (int, error) {
	n, err := strconv.Atoi(w.text)
	if err != nil || n > maxNumber || n < -maxNumber {
		return 0, msg.Refuse("parse.number_too_big", "Typed", names.Clip(w.text, maxQuoted))
	}
	return n, nil
}

// at returns word i, or one that matches nothing past the end.
func (ws words) at(i int) Word {
	if i < 0 || i >= len(ws) {
		return Word{text: " "}
	}
	return ws[i]
}

func (ws words) String() string {
	if len(ws) == 1 {
		return ws[0].text
	}
	texts := make([]string, len(ws))
	for i, w := range ws {
		texts[i] = w.text
	}
	return strings.Join(texts, " ")
}

// starts returns how many words make up the longest of some phrases that ws begins with.
func (ws words) starts(phrases ...string) int {
	longest := 0
	for _, phrase := range phrases {
		if !strings.HasPrefix(phrase, ws.at(0).text) {
			continue
		}
		n := 0
		for part := range strings.SplitSeq(phrase, " ") {
			if ws.at(n).text != part {
				n = 0
				break
			}
			n++
		}
		longest = max(longest, n)
	}
	return longest
}

func (ws words) index(texts ...string) int {
	return slices.IndexFunc(ws, func(w Word) bool { return slices.Contains(texts, w.text) })
}

// nameable returns how many of the first words could be one name. It stops at a modifier, so that
// "Zombi +3" is not Zombi 3, though "T-800" may be a name.
func (ws words) nameable() int {
	for i, w := range ws[:min(len(ws), maxNameWords)] {
		hyphenated := i > 0 && w.Glued && w.text[0] == '-'
		if w.Mark() || w.Signed() && !hyphenated || w.bareNumber() && ws[i+1:].starts(metreWords...) > 0 {
			return i
		}
	}
	return min(len(ws), maxNameWords)
}

// longest returns the longest exact name that ws begins with, and its length in words.
func longest[T comparable](s *Scope, ws words, index *names.Index[T]) (T, int) {
	for n := ws.nameable(); n > 0 && !s.budget().Spent(); n-- {
		typed := ws[:n].String()
		s.budget().Spend(n*perScannedWord + names.Cost(typed))
		if value, ok := index.Exact(typed); ok {
			return value, n
		}
	}
	var none T
	return none, 0
}

// bare returns ws without the little words at its ends, as in "al zombi" and "la katana".
func (ws words) bare() words {
	for len(ws) > 0 && (ws.starts(fillerWords...) > 0 || ws[0].Operator()) {
		ws = ws[1:]
	}
	for len(ws) > 0 && ws[len(ws)-1:].starts(fillerWords...) > 0 {
		ws = ws[:len(ws)-1]
	}
	return ws
}

// find looks ws up, as typed and failing that without its little words.
func find[T comparable](s *Scope, ws words, index *names.Index[T]) names.Match[T] {
	if len(ws) > 3*maxNameWords || !s.budget().Spend(2*perScannedWord*len(ws)) {
		return names.Match[T]{} // no name is so long, and looking for a typo in it is slow
	}
	match := index.FindWithin(s.budget(), ws.String())
	if bare := ws.bare(); match.Quality < names.Exact && len(bare) < len(ws) {
		if other := index.FindWithin(s.budget(), bare.String()); other.Quality >= match.Quality {
			match = other
		}
	}
	if last := len(ws) - 1; match.Quality == names.None && last > 0 && ws[last].bareNumber() {
		// A number that belongs to the word before it, as in "kar 98".
		if glued := index.FindWithin(s.budget(), ws[:last].bare().String()+ws[last].text); glued.Quality >= names.Prefix {
			return glued
		}
	}
	return match
}
