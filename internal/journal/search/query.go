package search

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"cronista/internal/msg"
	"cronista/internal/names"
)

// The limits of a query: its characters, and its words.
const (
	MaxQuery = 200
	MaxWords = 12
)

// SmallWords are left out of a query that has others, so that "¿quién es Anatole?" is "Anatole".
const SmallWords = "a al con cual de del donde el en era es la las lo los o para por que quien se su un una y " +
	"an and did in is of or the to was what where who"

// shortestStem is the letters that a word needs to be taken for the start of another, or for a singular.
const shortestStem = 3

// Query is what is sought. A doc must have all of it. reading/search.js is the twin of this file and of rank.go.
type Query struct {
	terms []term
	// phrases must be there word for word, and speaker's words must start some of the speaker's. All are as keyOf gives them.
	phrases, speaker []string
	// sequence is the words as typed, which it is better to find together.
	sequence string
	// session is -1 for any.
	session int
}

// term is one word that is sought.
type term struct {
	// forms are the word, its singulars and its plurals, each between spaces.
	forms []string
	// start is the word after a space, if it may be the start of a longer one. root starts all of those.
	start, root string
}

var (
	quotes = strings.NewReplacer("“", `"`, "”", `"`, "«", `"`, "»", `"`, "„", `"`)
	// piece matches a filter or a phrase, in folded text. A phrase left open runs to the end.
	piece = regexp.MustCompile(`(?:^| )(de|por|by|from|sesion|session): ?("[^"]*"?|[^ ]*)|"([^"]*)"?`)
)

// Parse reads a query as people type it: words, "a phrase", de:Anatole and sesión:3.
func Parse(typed string) (Query, error) {
	if utf8.RuneCountInString(typed) > MaxQuery {
		return Query{}, msg.Refuse("search.too_long", "N", MaxQuery, "Words", MaxWords)
	}
	q, folded := Query{session: -1}, names.Fold(quotes.Replace(typed))
	var quoted []string
	for _, match := range piece.FindAllStringSubmatch(folded, -1) {
		switch words := wordsOf(match[2] + match[3]); match[1] {
		case "":
			if quoted = append(quoted, words...); len(words) > 0 {
				q.phrases = append(q.phrases, keyOf(match[3]))
			}
		case "sesion", "session":
			n, err := strconv.ParseUint(strings.Join(words, " "), 10, 31)
			if err != nil {
				return q, msg.Refuse("search.bad_session")
			}
			q.session = int(n)
		default:
			for _, word := range words {
				q.speaker = append(q.speaker, " "+word)
			}
		}
	}
	loose := wordsOf(piece.ReplaceAllString(folded, " "))
	switch count := len(loose) + len(quoted) + len(q.speaker); {
	case count > MaxWords:
		return q, msg.Refuse("search.too_long", "N", MaxQuery, "Words", MaxWords)
	case count == 0 && q.session < 0:
		return q, msg.Refuse("search.no_words")
	case len(loose) > 1:
		q.sequence = " " + strings.Join(loose, " ")
	}
	if telling := slices.DeleteFunc(slices.Clone(loose), isSmall); len(telling)+len(quoted) > 0 {
		loose = telling
	}
	for _, word := range loose {
		q.terms = append(q.terms, termOf(word))
	}
	return q, nil
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(names.Key(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func isSmall(word string) bool { return slices.Contains(strings.Fields(SmallWords), word) }

// endings pair those of a singular and of its plural, in Spanish and in English.
var endings = [][2]string{{"", "s"}, {"", "es"}, {"z", "ces"}, {"y", "ies"}}

func termOf(word string) term {
	t := term{forms: []string{" " + word + " "}, root: " " + word}
	if utf8.RuneCountInString(word) < shortestStem || !strings.ContainsFunc(word, unicode.IsLetter) {
		return t
	}
	t.start = t.root
	for _, pair := range endings {
		for i, ending := range pair {
			stem, ends := strings.CutSuffix(word, ending)
			if form := stem + pair[1-i]; ends && utf8.RuneCountInString(form) >= shortestStem {
				t.forms, t.root = append(t.forms, " "+form+" "), t.root[:min(len(t.root), len(stem)+1)]
			}
		}
	}
	return t
}

// fit is how well a term is found among some words.
type fit int

const (
	absent fit = iota
	asStart
	asWord
)

func (t term) in(key string) fit {
	at := strings.Index(key, t.root)
	switch {
	case at < 0:
		return absent
	case slices.ContainsFunc(t.forms, func(form string) bool { return strings.Contains(key[at:], form) }):
		return asWord
	case t.start != "" && strings.Contains(key[at:], t.start):
		return asStart
	default:
		return absent
	}
}
