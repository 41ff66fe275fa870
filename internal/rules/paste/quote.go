package paste

import (
	"regexp"
	"strings"

	"cronista/internal/rules"
)

// Badge opens the first line of a sheet that the bot prints. The rest of that line is the name and
// the occupation, however odd they are.
const Badge = "🪪"

var plainWords = regexp.MustCompile(`^\pL{2,}( \pL{2,}){0,3}$`)

// Quote marks text to be read exactly as it is: never corrected, split or searched for numbers.
func Quote(text string) string { return "«" + strings.ReplaceAll(text, "»", "»»") + "»" }

func unquote(text string) string {
	return strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(text, "«"), "»"), "»»", "»")
}

// IsPlain reports whether a player's own name for a skill, an item or a language is read back
// unchanged without Quote.
func IsPlain(r *rules.Ruleset, text string) bool {
	if !plainWords.MatchString(text) {
		return false
	}
	x := lexicon{r}
	tokens := x.tokenize(text)
	words := tokens[:len(tokens)-1]
	if gear, _ := x.findGear(words); gear != "" || len(itemName(words)) != len(words) || len(pieces(words, true)) != 1 {
		return false
	}
	labels := x.labels(words)
	return count(words, word) == len(words) && len(labels) == 1 && labels[0].label == text &&
		(!labels[0].known() || labels[0].term == languageTerm)
}
