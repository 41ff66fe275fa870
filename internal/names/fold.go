// Package names matches what people type on a phone against the names that they mean.
package names

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold returns the form in which names are compared: lower case, with no accents or invisible
// characters, every dash a hyphen and single spaces between words.
func Fold(s string) string {
	if isKey(s) {
		return s
	}
	if !isASCII(s) {
		s = strings.Map(plainRune, norm.NFKD.String(s))
	}
	return strings.Join(strings.Fields(strings.ToLower(s)), " ")
}

// Key is Fold with punctuation turned into spaces, so that "Advertir/ Notar" and "advertir-notar"
// agree. A name with no letters or digits keeps its folded form.
func Key(s string) string {
	if isKey(s) {
		return s
	}
	folded := Fold(s)
	words := strings.FieldsFunc(folded, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return folded
	}
	return strings.Join(words, " ")
}

// Tidy returns s fit to be stored as a name or a title: composed, on one line, with single spaces
// and none of the control or direction characters that could disguise it.
func Tidy(s string) string {
	const joiner = '\u200d' // holds emoji together
	s = strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && r != joiner && unicode.In(r, unicode.Cc, unicode.Cf) {
			return -1
		}
		return r
	}, norm.NFC.String(s))
	return strings.Join(strings.Fields(s), " ")
}

// isKey reports lower-case ASCII words with single spaces between them, as most of what is looked up is.
func isKey(s string) bool {
	for i := range len(s) {
		if c := s[i]; (c < 'a' || c > 'z') && (c < '0' || c > '9') && (c != ' ' || i == 0 || i == len(s)-1 || s[i-1] == ' ') {
			return false
		}
	}
	return true
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func plainRune(r rune) rune {
	switch {
	case unicode.In(r, unicode.Mn, unicode.Cf):
		return -1
	case unicode.Is(unicode.Pd, r) || r == '−':
		return '-'
	default:
		return r
	}
}

var sameSounds = strings.NewReplacer("qu", "k", "ce", "se", "ci", "si", "c", "k", "z", "s", "v", "b", "ll", "y", "h", "")

// sound returns a key spelt as it is heard in Spanish, with no doubled letters and no plural.
func sound(key string) string {
	return strings.TrimSuffix(string(slices.Compact([]rune(sameSounds.Replace(key)))), "s")
}

// Clip shortens what someone typed, for quoting it back to them.
func Clip(text string, limit int) string {
	runes := []rune(Tidy(text))
	if len(runes) <= limit {
		return string(runes)
	}
	return string(runes[:limit-1]) + "…"
}
