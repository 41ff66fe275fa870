package verify

import (
	"errors"
	"iter"
	"regexp"
	"slices"
	"strings"

	"cronista/internal/eventlog"
)

const sealDigits = 2 * len(eventlog.Hash{})

var (
	separators = regexp.MustCompile(`[^\pL\pN]+`)
	// One wrong character leaves at least half of a seal in one piece.
	digitRun = regexp.MustCompile(`[0-9a-f]{32,}`)

	errNoSeal = errors.New("no seal there: a seal is the 64 letters and digits that the bot posts in the chat; " +
		"give all of them, or paste the whole message in quotes")
)

// Kept is what a person brings from the chat, as runs of hexadecimal digits. A run may hold several
// seals, a mistyped one, or the digits of a date beside one, so only a log can say where a seal begins.
type Kept []string

// ParseSeals reads bare digits or whole messages, in either case, and even with spaces or line breaks
// among the digits.
func ParseSeals(text string) (Kept, error) {
	runs := digitRun.FindAllString(separators.ReplaceAllString(strings.ToLower(text), ""), -1)
	if len(runs) == 0 {
		return nil, errNoSeal
	}
	return runs, nil
}

func (k Kept) holds(digits string) bool {
	return slices.ContainsFunc(k, func(run string) bool { return strings.Contains(run, digits) })
}

// without returns what is left once some hashes are taken out.
func (k Kept) without(hashes ...string) Kept {
	text := strings.Join(k, " ")
	for _, hash := range hashes {
		if len(hash) == sealDigits {
			text = strings.ReplaceAll(text, hash, " ")
		}
	}
	return digitRun.FindAllString(text, -1)
}

// resembles reports whether a quarter of a seal is there, which cannot be by chance.
func (k Kept) resembles(seal *Seal) bool {
	for quarter := range slices.Chunk([]byte(seal.Hash.String()), sealDigits/4) {
		if k.holds(string(quarter)) {
			return true
		}
	}
	return false
}

// hashes yields every stretch of digits that could be a seal.
func (k Kept) hashes() iter.Seq[eventlog.Hash] {
	return func(yield func(eventlog.Hash) bool) {
		for _, run := range k {
			for at := 0; at+sealDigits <= len(run); at++ {
				if hash, err := eventlog.ParseHash(run[at : at+sealDigits]); err == nil && !yield(hash) {
					return
				}
			}
		}
	}
}
