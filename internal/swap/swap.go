// Package swap finds whole words in a formatted text, and puts others in their place with the same formatting.
package swap

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cronista/internal/event"
	"cronista/internal/names"
)

// Swap is some words, and those that are to take their place.
type Swap struct {
	Old string
	New event.Text
}

// Result is a text after a swap.
type Result struct {
	Text event.Text
	// First is the offset of the first change, and Count how many there were.
	First, Count int
	// Excessive is set, and there is no text, if that would be past the limits.
	Excessive bool
}

// The limits of a swap in one text: how often it is made, and the bytes that the text may grow to.
const Most, longestText = 200, 32 << 10

// Apply replaces the words wherever a text has them, and keeps its formatting.
func (s Swap) Apply(text event.Text, how Spelling) (result Result) {
	whole, from := text.String(), 0
	found := how.Find(text, s.Old)
	if growth := len(found) * (len(s.New.String()) - len(s.Old)); len(found) > Most || growth > 0 && len(whole)+growth > longestText {
		return Result{Count: len(found), Excessive: true}
	}
	for _, m := range found {
		was := text.Slice(m.From, m.To)
		now := s.inPlaceOf(was)
		if slices.Equal(now.Joined(), was.Joined()) {
			continue
		}
		if len(now) == 0 {
			m = withItsSpace(whole, m, from)
		}
		if result.Count++; result.Count == 1 {
			result.First = m.From
		}
		result.Text, from = append(append(result.Text, text.Slice(from, m.From)...), now...), m.To
	}
	result.Text = append(result.Text, text.Slice(from, len(whole))...).Joined().TrimSpace()
	return result
}

// inPlaceOf returns the new words with the formatting and the capital of those that they replace.
// What the two have in common at either end stays as it is.
func (s Swap) inPlaceOf(was event.Text) event.Text {
	now := slices.Clone(s.New)
	if len(now) == 0 {
		return nil
	}
	now[0].Text = recased(now[0].Text, s.Old, was.String())
	if slices.ContainsFunc(now, func(span event.Span) bool { return span.Style != event.Style{} }) {
		for i := range now {
			now[i].Spoiler = now[i].Spoiler || isCovered(was)
		}
		return now
	}
	old, typed := was.String(), now.String()
	head, tail := shared(old, typed)
	changed := was.Slice(head, len(old)-tail)
	style := was[0].Style
	if len(changed) > 0 {
		style = changed[0].Style
		style.Spoiler = isCovered(changed)
	} else if head > 0 {
		style = was.Slice(head-1, head)[0].Style
	}
	return append(was.Slice(0, head).Add(typed[head:len(typed)-tail], style), was.Slice(len(old)-tail, len(old))...)
}

func isCovered(text event.Text) bool {
	return slices.ContainsFunc(text, func(span event.Span) bool { return span.Spoiler })
}

// shared returns how many bytes of whole words and marks two texts start and end with alike.
func shared(a, b string) (head, tail int) {
	cuts := func(text string, at int) bool {
		return (at == len(text) || utf8.RuneStart(text[at])) && !splitsWord(text, at)
	}
	for n := 1; n <= min(len(a), len(b)) && a[n-1] == b[n-1]; n++ {
		if cuts(a, n) && cuts(b, n) {
			head = n
		}
	}
	for n := 1; n <= min(len(a), len(b))-head && a[len(a)-n] == b[len(b)-n]; n++ {
		if cuts(a, len(a)-n) && cuts(b, len(b)-n) {
			tail = n
		}
	}
	return head, tail
}

// recased gives new words the capital of those found, if the old and the new were typed alike in that.
func recased(now, typed, found string) string {
	first, _ := utf8.DecodeRuneInString(now)
	typedFirst, _ := utf8.DecodeRuneInString(typed)
	foundFirst, _ := utf8.DecodeRuneInString(found)
	if unicode.IsLower(first) && unicode.IsLower(typedFirst) && unicode.IsUpper(foundFirst) {
		return names.Capitalised(now)
	}
	return now
}

// withItsSpace widens words that are taken out to a space beside them, back to an offset at most.
func withItsSpace(text string, m Match, limit int) Match {
	next, _ := utf8.DecodeRuneInString(text[m.To:])
	switch {
	case m.From > limit && text[m.From-1] == ' ' && !inWord(next):
		m.From--
	case next == ' ' && (m.From == 0 || strings.ContainsAny(text[m.From-1:m.From], " \n")):
		m.To++
	}
	return m
}

// Best makes the swap in the strictest spelling in which it changes something.
func (s Swap) Best(text event.Text) (result Result) {
	for _, how := range Spellings {
		if result = s.Apply(text, how); result.Count > 0 {
			break
		}
	}
	return result
}
