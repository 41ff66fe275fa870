package chatter

import (
	_ "embed"
	"iter"
	"slices"
	"strings"
	"sync"

	"cronista/internal/names"
)

// The lists of both languages apply to every post, since tables mix them.
var (
	//go:embed words/any.txt
	anyLanguage string
	//go:embed words/es.txt
	spanish string
	//go:embed words/en.txt
	english string

	known = sync.OnceValue(func() lexicon { return readLexicon(anyLanguage + spanish + english) })
)

// list is a heading in the word files. words/any.txt says what belongs under each.
type list string

const (
	reactions list = "[reactions]"
	answers   list = "[answers]"
)

// weights are the points that a phrase of each list gives to a line.
var weights = map[list]int{reactions: 0, answers: 0, "[sure]": 6, "[likely]": 3, "[hint]": 1, "[common]": 0, "[story]": -6}

// maxPhrase is the most words in a phrase of the lists.
const maxPhrase = 5

// lexicon holds phrases as their normal words, joined by spaces.
type lexicon struct {
	empty  map[string]list // reactions and answers
	weight map[string]int
}

func readLexicon(text string) lexicon {
	l := lexicon{empty: map[string]list{}, weight: map[string]int{}}
	for heading, phrase := range entries(text) {
		if heading == reactions || heading == answers {
			l.empty[phrase] = heading
		}
		l.weight[phrase] += weights[heading]
	}
	return l
}

// saysNothing reports a line of reactions alone. Answers count too, if the line is casual or has a reaction.
func (l lexicon) saysNothing(words []string, casual bool) bool {
	for len(words) > 0 {
		heading, n := longest(l.empty, words)
		if n == 0 {
			return false
		}
		casual = casual || heading == reactions
		words = words[n:]
	}
	return casual
}

// points adds up the phrases of a line. A phrase counts once, and the phrases inside it do not.
// A word that is in no list takes a point away.
func (l lexicon) points(words []string) (total int) {
	var seen []string
	for words = slices.Concat([]string{start}, words, []string{end}); len(words) > 0; {
		weight, n := longest(l.weight, words)
		if n == 0 {
			total--
		} else if phrase := strings.Join(words[:n], " "); !slices.Contains(seen, phrase) {
			seen = append(seen, phrase)
			total += weight
		}
		words = words[max(n, 1):]
	}
	return total
}

// longest finds the longest phrase that words start with, and returns its value and length, or zeros.
func longest[V any](phrases map[string]V, words []string) (value V, n int) {
	for n = min(maxPhrase, len(words)); n > 0; n-- {
		if found, ok := phrases[strings.Join(words[:n], " ")]; ok {
			return found, n
		}
	}
	return value, 0
}

// entries yields each phrase of the word files, with its heading.
func entries(text string) iter.Seq2[list, string] {
	return func(yield func(list, string) bool) {
		var heading list
		for line := range strings.Lines(text) {
			switch line = strings.TrimSpace(line); {
			case line == "" || line[0] == '#':
			case line[0] == '[':
				heading = list(line)
			default:
				for phrase := range strings.SplitSeq(line, ",") {
					if !yield(heading, normalPhrase(phrase)) {
						return
					}
				}
			}
		}
	}
}

// normalPhrase leaves words in capitals as they are, since they stand for shapes.
func normalPhrase(phrase string) string {
	words := strings.Fields(phrase)
	for i, word := range words {
		if word != strings.ToUpper(word) {
			words[i] = normal(names.Fold(word))
		}
	}
	return strings.Join(words, " ")
}
