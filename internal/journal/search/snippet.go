package search

import (
	"strings"
	"unicode/utf8"

	"cronista/internal/event"
)

// snippet returns about length characters of a text, from a little before the first of some ranges of
// its bytes, with those in bold.
func snippet(text string, marks [][]int, length int) event.Text {
	from, to := 0, len(text)
	if len(marks) > 0 && utf8.RuneCountInString(text[:marks[0][1]]) > length*2/3 && utf8.RuneCountInString(text) > length {
		from = marks[0][0]
		for range length / 4 {
			_, size := utf8.DecodeLastRuneInString(text[:from])
			from -= size
		}
		from += strings.IndexByte(text[from:marks[0][0]], ' ') + 1
	}
	for at := range text[from:] {
		if length--; length < 0 {
			to = from + at
			if space := strings.LastIndexByte(text[from:to], ' '); space > at*3/4 {
				to = from + space
			}
			break
		}
	}
	var out event.Text
	if from > 0 {
		out = event.Plain("…")
	}
	for _, mark := range marks {
		if mark[0] >= from && mark[1] <= to {
			out, from = out.Add(text[from:mark[0]], event.Style{}).Add(text[mark[0]:mark[1]], event.Style{Bold: true}), mark[1]
		}
	}
	if to < len(text) {
		return out.Add(strings.TrimRight(text[from:to], ",;:. ")+"…", event.Style{})
	}
	return out.Add(text[from:], event.Style{})
}
