package paste

import (
	"regexp"
	"strings"

	"cronista/internal/names"
	"cronista/internal/rules"
)

// Badge opens the first line of a sheet that the bot prints. The rest of that line is the name and
// the occupation, however odd they are.
const Badge = "🪪"

var plainWords = regexp.MustCompile(`^\pL{2,}( \pL{2,}){0,3}$`)

// Quote marks text to be read exactly as it is: never corrected, split or searched for numbers.
func Quote(text string) string { return "«" + strings.ReplaceAll(text, "»", "»»") + "»" }

// IsPlain reports whether a player's own name for a skill, an item or a language is read back
// unchanged without Quote.
func IsPlain(r *rules.Ruleset, text string) bool {
	return plainWords.MatchString(text) && r.Traits().Find(text).Quality == names.None
}
