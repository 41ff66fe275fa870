package mend

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cronista/internal/event"
)

// swap is some words, and those that are to take their place.
type swap struct {
	old string
	new event.Text
}

// arrow is what phones make of ">", "->" and "-->".
var arrow = regexp.MustCompile(`\s*(?:[\p{Pd}=]{0,2}>|[→➡⇒]\x{fe0f}?)\s*`)

// readSwap reads "bagón > vagón". With nothing after the arrow, the words are taken out.
func readSwap(args event.Text) (swap, bool) {
	whole := args.String()
	at := arrow.FindStringIndex(whole)
	if at == nil || at[0] == 0 {
		return swap{}, false
	}
	old, replacement := args.Slice(0, at[0]), args.Slice(at[1], len(whole)).TrimSpace()
	if isQuoted(old.String()) && (len(replacement) == 0 || isQuoted(replacement.String())) {
		old, replacement = unquoted(old), unquoted(replacement)
	}
	return swap{old.String(), replacement}, true
}

var quotes = regexp.MustCompile(`^["“«]([^"“”«»]*)["”»]$`)

func isQuoted(s string) bool { return quotes.MatchString(s) }

func unquoted(text event.Text) event.Text {
	if at := quotes.FindStringSubmatchIndex(text.String()); at != nil {
		return text.Slice(at[2], at[3]).TrimSpace()
	}
	return text
}

// swapped is a text after a swap.
type swapped struct {
	text event.Text
	// first is the offset of the first change, and count how many there were.
	first, count int
	// excessive is set, and there is no text, if that would be past the limits.
	excessive bool
}

// The limits of a swap in one text: how often it is made, and the bytes that the text may grow to.
const mostSwaps, longestText = 200, 32 << 10

// apply replaces the words wherever a text has them, and keeps its formatting.
func (s swap) apply(text event.Text, how spelling) (result swapped) {
	whole, from := text.String(), 0
	found := how.find(text, s.old)
	if growth := len(found) * (len(s.new.String()) - len(s.old)); len(found) > mostSwaps || growth > 0 && len(whole)+growth > longestText {
		return swapped{count: len(found), excessive: true}
	}
	for _, m := range found {
		was := text.Slice(m.from, m.to)
		now := s.inPlaceOf(was)
		if slices.Equal(joined(now), joined(was)) {
			continue
		}
		if len(now) == 0 {
			m = withItsSpace(whole, m, from)
		}
		if result.count++; result.count == 1 {
			result.first = m.from
		}
		result.text, from = append(append(result.text, text.Slice(from, m.from)...), now...), m.to
	}
	result.text = joined(append(result.text, text.Slice(from, len(whole))...)).TrimSpace()
	return result
}

// inPlaceOf returns the new words with the formatting and the capital of those that they replace.
// What the two have in common at either end stays as it is.
func (s swap) inPlaceOf(was event.Text) event.Text {
	now := slices.Clone(s.new)
	if len(now) == 0 {
		return nil
	}
	now[0].Text = recased(now[0].Text, s.old, was.String())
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
	first, size := utf8.DecodeRuneInString(now)
	typedFirst, _ := utf8.DecodeRuneInString(typed)
	foundFirst, _ := utf8.DecodeRuneInString(found)
	if unicode.IsLower(first) && unicode.IsLower(typedFirst) && unicode.IsUpper(foundFirst) {
		return string(unicode.ToUpper(first)) + now[size:]
	}
	return now
}

// withItsSpace widens words that are taken out to a space beside them, back to an offset at most.
func withItsSpace(text string, m match, limit int) match {
	next, _ := utf8.DecodeRuneInString(text[m.to:])
	switch {
	case m.from > limit && text[m.from-1] == ' ' && !inWord(next):
		m.from--
	case next == ' ' && (m.from == 0 || strings.ContainsAny(text[m.from-1:m.from], " \n")):
		m.to++
	}
	return m
}

// joined returns a text with each run in one style as one span.
func joined(text event.Text) (out event.Text) {
	for _, span := range text {
		if last := len(out) - 1; last >= 0 && out[last].Style == span.Style && out[last].Roll == 0 && span.Roll == 0 {
			out[last].Text += span.Text
		} else {
			out = append(out, span)
		}
	}
	return out
}
