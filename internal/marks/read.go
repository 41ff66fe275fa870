package marks

import (
	"regexp"
	"slices"
	"strings"

	"cronista/internal/event"
)

var (
	// markPattern matches an escape, the end of a link, and every other mark.
	markPattern = regexp.MustCompile(`(?m)\\` + special.String() + `|\]\((?:[^()\s\\]|\\(?s:.))+\)|\[|\|\||\*\*|__|~~|\+\+|` + "`" + `|^> |\n`)
	escapedURL  = regexp.MustCompile(`\\((?s:.))`)
)

// token is a run of text or, if it has a change, a mark.
type token struct {
	text   string
	change func(*event.Style)
}

// Read returns the text that someone typed with marks. It has no rolls, and never fails.
func Read(typed string) event.Text {
	var text event.Text
	var style event.Style
	var run strings.Builder
	for _, t := range tokens(typed) {
		if t.change == nil {
			run.WriteString(t.text)
			continue
		}
		next := style
		if t.change(&next); next != style {
			text, style = text.Add(run.String(), style), next
			run.Reset()
		}
	}
	return text.Add(run.String(), style).Joined()
}

func tokens(typed string) (all []token) {
	// opened has the place of each mark that waits for its partner.
	opened, from := map[string]int{}, 0
	for _, at := range markPattern.FindAllStringIndex(typed, -1) {
		mark := typed[at[0]:at[1]]
		all, from = append(all, token{text: typed[from:at[0]]}, token{text: mark}), at[1]
		this := &all[len(all)-1]
		switch {
		case mark[0] == '\\':
			this.text = mark[1:]
		case mark == quoteMark:
			this.change = func(s *event.Style) { s.Quote = true }
		case mark == "\n" && !strings.HasPrefix(typed[from:], quoteMark):
			all = slices.Insert(all, len(all)-1, token{change: func(s *event.Style) { s.Quote = false }})
		case mark == "\n":
		case mark == "[":
			opened[mark] = len(all) - 1
		case mark[0] == ']':
			if start, open := opened["["]; open {
				url := escapedURL.ReplaceAllString(mark[len("]("):len(mark)-1], "$1")
				all[start].change, this.change = func(s *event.Style) { s.URL = url }, func(s *event.Style) { s.URL = "" }
				delete(opened, "[")
			}
		default:
			pair(all, opened)
		}
	}
	return append(all, token{text: typed[from:]})
}

// pair makes the last token, a toggle, a mark together with its partner, or leaves it to wait for one.
func pair(all []token, opened map[string]int) {
	last := len(all) - 1
	mark := all[last].text
	start, open := opened[mark]
	if !open {
		opened[mark] = last
		return
	}
	field := toggles[slices.IndexFunc(toggles, func(t toggle) bool { return t.mark == mark })].field
	all[start].change, all[last].change = func(s *event.Style) { *field(s) = true }, func(s *event.Style) { *field(s) = false }
	delete(opened, mark)
}
