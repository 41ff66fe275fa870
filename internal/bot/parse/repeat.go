package parse

import (
	"regexp"
	"slices"
	"strings"

	"cronista/internal/msg"
)

var (
	repeatWord = regexp.MustCompile(`^(\d+)x$`)
	// repeatLead opens a roll. With no space after it, × multiplies.
	repeatLead = regexp.MustCompile(`(?i)^(\d+)(?:\s*x|×\s|\s*veces\b|\s*times\b)`)
	// repeatAfter is for a roll with no dice, where it cannot be a multiplication.
	repeatAfter = regexp.MustCompile(`^[x×](\d+)$`)
)

// Times takes "3x" out of a roll. It returns 1 if there is none.
func (a Args) Times() (int, Args, error) {
	if !strings.ContainsAny(a.text, "0123456789") {
		return 1, a, nil
	}
	hasDice := a.HasDice()
	for i, w := range a.words {
		var figure []string
		after := a.words[i+1:]
		if i == 0 || a.words[i-1].text == ":" {
			figure, after = a.with(a.words[i:]).leadingTimes()
		}
		if figure == nil {
			figure, after = repeatWord.FindStringSubmatch(w.text), a.words[i+1:]
		}
		if figure == nil && !hasDice {
			figure = repeatAfter.FindStringSubmatch(w.text)
		}
		if figure == nil {
			continue
		}
		if c, _ := a.scope.leadingCharacter(a.words[i:]); c == nil {
			times, err := Word{text: figure[1]}.number()
			return times, a.with(slices.Concat(a.words[:i], after)), err
		}
	}
	return 1, a, nil
}

// leadingTimes matches repeatLead, which may end inside a word as in "3x2d6", and returns what follows.
func (a Args) leadingTimes() ([]string, words) {
	from := a.words[0].from
	figure := repeatLead.FindStringSubmatch(a.String())
	if figure == nil {
		return nil, nil
	}
	end := from + len(figure[0])
	n := a.words.before(end)
	last := a.words[n-1]
	if last.to <= end {
		return figure, a.words[n:]
	}
	if n > 1 && !dicey(a.text[end]) { // the x starts a name
		return nil, nil
	}
	rest := split(a.text[end:last.to])
	for i := range rest {
		rest[i].from, rest[i].to = rest[i].from+end, rest[i].to+end
	}
	return figure, slices.Concat(rest, a.words[n:])
}

func dicey(c byte) bool { return strings.IndexByte("0123456789(dD", c) >= 0 }

// refuseRepeat is the reader for a "3x" that Times has not taken.
func (o *options) refuseRepeat(ws words) (int, error) {
	if ws[0].text[0] < '0' || ws[0].text[0] > '9' || o.named(ws) > 0 {
		return 0, nil
	}
	if figure, _ := o.with(ws).leadingTimes(); figure != nil {
		return 0, msg.Refuse("repeat.not_here", "Text", strings.TrimSpace(figure[0][max(len(figure[0])-maxQuoted, 0):]))
	}
	return 0, nil
}
