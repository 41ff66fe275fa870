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
	return respell(s, false)
}

// Key is Fold with punctuation turned into spaces, so that "Advertir/ Notar" and "advertir-notar"
// agree. A name with no letters or digits keeps its folded form.
func Key(s string) string {
	if isKey(s) {
		return s
	}
	if key := respell(s, true); key != "" {
		return key
	}
	return Fold(s)
}

// Tidy returns s fit to be stored as a name or a title: composed, on one line, with single spaces
// and none of the control or direction characters that could disguise it.
func Tidy(s string) string {
	const joiner = '\u200d' // holds emoji together
	s = strings.Map(func(r rune) rune {
		if (r < ' ' || r > '~') && !unicode.IsSpace(r) && r != joiner && unicode.In(r, unicode.Cc, unicode.Cf) {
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

var sameSounds = strings.NewReplacer("qu", "k", "ce", "se", "ci", "si", "c", "k", "z", "s", "v", "b", "ll", "y", "h", "")

// sound returns a key spelt as it is heard in Spanish, with no doubled letters and no plural.
func sound(key string) string {
	return strings.TrimSuffix(string(slices.Compact([]rune(sameSounds.Replace(key)))), "s")
}

// Clip shortens what someone typed, for quoting it back to them.
func Clip(text string, limit int) string {
	if len(text) > MaxQuery+limit*utf8.UTFMax {
		text = strings.ToValidUTF8(text[:MaxQuery+limit*utf8.UTFMax], "") + "…"
	}
	runes := []rune(Tidy(text))
	if len(runes) <= limit {
		return string(runes)
	}
	return string(runes[:limit-1]) + "…"
}

// Capitalised returns a name with its first letter in upper case.
func Capitalised(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	if size == 0 {
		return name
	}
	return string(unicode.ToUpper(first)) + name[size:]
}
