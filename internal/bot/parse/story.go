package parse

import (
	"regexp"
	"slices"
	"strings"

	"cronista/internal/event"
)

var (
	inlineRoll   = regexp.MustCompile(`\[\[([^\[\]\n]+)\]\]`)
	clockPattern = regexp.MustCompile(`^\d:\d\d`)
	storyMarker  = regexp.MustCompile(`^\s*[\p{Pd}−"“”«‘']`)
)

// IsMarkedStory reports a message that starts with a dash or a quote.
func IsMarkedStory(text event.Text) bool { return storyMarker.MatchString(text.String()) }

// CountRolls returns how many [[rolls]] a post asks for.
func CountRolls(text event.Text) int { return len(inlineRoll.FindAllStringIndex(text.String(), -1)) }

// WithRolls gives each [[roll]] of a post a span of its own, with the number that roll returns for
// what is between the brackets. A number of 0 leaves it as plain text.
func WithRolls(text event.Text, roll func(args string) (int, error)) (event.Text, error) {
	whole := text.String()
	var out event.Text
	from := 0
	for _, at := range inlineRoll.FindAllStringSubmatchIndex(whole, -1) {
		n, err := roll(Rolling(text.Slice(at[2], at[3])))
		if err != nil {
			return nil, err
		}
		if n != 0 {
			span := event.Span{Text: whole[at[0]:at[1]], Style: text.Slice(at[0], at[1])[0].Style, Roll: n}
			out, from = append(append(out, text.Slice(from, at[0])...), span), at[1]
		}
	}
	return append(out, text.Slice(from, len(whole))...), nil
}

// Addressed parts "Quién: texto" at its colon. What comes before must look like names, so that the
// colon of "¿vienes a las 10:30?" is not taken for it.
func Addressed(text event.Text) (who string, said event.Text, ok bool) {
	whole := text.String()
	who, rest, ok := strings.Cut(whole, ":")
	if !ok || strings.ContainsAny(who, "\n¿?¡!—") || clockPattern.MatchString(who[max(len(who)-1, 0):]+":"+rest) {
		return "", text, false
	}
	return who, text.Slice(len(who)+1, len(whole)).TrimSpace(), true
}

// OneVoice is Addressed for a text that has one paragraph, and no other speaker in it.
func OneVoice(text event.Text) (who string, said event.Text, ok bool) {
	const longestName = 3
	who, said, ok = Addressed(text)
	return who, said, ok && len(said) > 0 && len(who) <= 4*MaxName && !slices.ContainsFunc(strings.Split(said.String(), "\n")[1:], func(line string) bool {
		other, _, addressed := Addressed(event.Plain(line))
		return strings.TrimSpace(line) == "" || addressed && len(strings.Fields(other)) <= longestName
	})
}
