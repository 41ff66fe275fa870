package chatter

import (
	"regexp"
	"strings"

	"cronista/internal/names"
)

// Words that stand for every word of one shape. The word lists use them like any other.
const (
	laughter = "LAUGH"
	mention  = "MENTION"
	link     = "LINK"
	dice     = "DICE"
	clock    = "CLOCK"
	number   = "N"
	emoji    = "EMOJI"
)

// Words that stand for the two ends of a line.
const start, end = "START", "END"

var (
	token = regexp.MustCompile(`(?:https?://|www\.)\S+|@\w+|\d\d?:\d\d|[\pL\d]+(?:['’]\pL+)?|\p{So}|[:;]-?[()]`)

	shapes = []struct {
		word    string
		pattern *regexp.Regexp
	}{
		{number, regexp.MustCompile(`^\d\d?$`)},
		{clock, regexp.MustCompile(`^\d\d?(?::\d\d|h|[ap]m)$`)},
		{dice, regexp.MustCompile(`^(?:\d+o)?\d*d\d+$`)},
		{mention, regexp.MustCompile(`^@`)},
		{link, regexp.MustCompile(`^(?:http.*/|www\.)`)},
		{laughter, regexp.MustCompile(`^(?:a*j+[aeis]+j[jaeisk]*|jojo[jo]*|(?:b?a)?(?:h+[ae]+){2,}h*|x+d[xd]*|l+o+l[ol]*|lmf?ao+|rofl|juas+)$`)},
		{emoji, regexp.MustCompile(`^(?:\p{So}|[:;])`)},
	}
)

// split returns the words of a line, in the form that the lists are looked up in.
func split(line string) []string {
	words := token.FindAllString(names.Fold(line), -1)
	for i, word := range words {
		words[i] = normal(word)
	}
	return words
}

// normal returns the word for a folded word's shape, or else the word with no apostrophe and no
// stretching, so that "valeee" is "vale".
func normal(word string) string {
	for _, shape := range shapes {
		if shape.pattern.MatchString(word) {
			return shape.word
		}
	}
	var last rune
	stretched := isStretched(word)
	return strings.Map(func(r rune) rune {
		if r == '\'' || r == '’' || stretched && r == last {
			return -1
		}
		last = r
		return r
	}, word)
}

// isStretched reports a letter typed three times running, or a last vowel twice. Other pairs are
// spelling: "perro" is not "pero".
func isStretched(word string) bool {
	for i := 1; i < len(word); i++ {
		if word[i] != word[i-1] {
			continue
		}
		if rest := word[i+1:]; rest == "" && strings.ContainsAny(word[i:], "aeiou") || rest != "" && rest[0] == word[i] {
			return true
		}
	}
	return false
}
