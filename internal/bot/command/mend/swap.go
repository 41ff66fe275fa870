package mend

import (
	"regexp"

	"cronista/internal/event"
	"cronista/internal/swap"
)

// arrow is what phones make of ">", "->" and "-->".
var arrow = regexp.MustCompile(`\s*(?:[\p{Pd}=]{0,2}>|[→➡⇒]\x{fe0f}?)\s*`)

// readSwap reads "bagón > vagón". With nothing after the arrow, the words are taken out.
func readSwap(args event.Text) (swap.Swap, bool) {
	whole := args.String()
	at := arrow.FindStringIndex(whole)
	if at == nil || at[0] == 0 {
		return swap.Swap{}, false
	}
	old, replacement := args.Slice(0, at[0]), args.Slice(at[1], len(whole)).TrimSpace()
	if isQuoted(old.String()) && (len(replacement) == 0 || isQuoted(replacement.String())) {
		old, replacement = unquoted(old), unquoted(replacement)
	}
	return swap.Swap{Old: old.String(), New: replacement}, true
}

var quotes = regexp.MustCompile(`^["“«]([^"“”«»]*)["”»]$`)

func isQuoted(s string) bool { return quotes.MatchString(s) }

func unquoted(text event.Text) event.Text {
	if at := quotes.FindStringSubmatchIndex(text.String()); at != nil {
		return text.Slice(at[2], at[3]).TrimSpace()
	}
	return text
}
