// Package marks turns formatted text into something that can be typed in a box, and back:
//
//	**bold** __italic__ ||spoiler|| ~~struck~~ ++underlined++ `code` [link](https://example.org)
//	> a quoted line
//
// The first four are as Telegram's apps take them. A mark with no partner is text, and so is one after a backslash.
package marks

import (
	"regexp"
	"slices"
	"strings"

	"cronista/internal/event"
)

// toggle is a mark that turns a style on, and the next time off.
type toggle struct {
	mark  string
	field func(*event.Style) *bool
}

var toggles = []toggle{
	{"||", func(s *event.Style) *bool { return &s.Spoiler }},
	{"**", func(s *event.Style) *bool { return &s.Bold }},
	{"__", func(s *event.Style) *bool { return &s.Italic }},
	{"~~", func(s *event.Style) *bool { return &s.Strike }},
	{"++", func(s *event.Style) *bool { return &s.Underline }},
	{"`", func(s *event.Style) *bool { return &s.Code }},
}

const quoteMark = "> "

var (
	special    = regexp.MustCompile("[|*_~+`\\[\\]>\\\\]")
	specialURL = regexp.MustCompile(`[()\s\\]`)
)

// Write returns a text with its marks. Its rolls are left as they were typed.
func Write(text event.Text) string {
	safe := write(text, func(s string) string { return special.ReplaceAllString(s, `\$0`) })
	// Most texts need no backslash, even with a stray asterisk.
	if plain := write(text, func(s string) string { return s }); slices.Equal(Read(plain), Read(safe)) {
		return plain
	}
	return safe
}

func write(text event.Text, escape func(string) string) string {
	var out strings.Builder
	var style event.Style
	for i, line := range lines(text) {
		if i > 0 {
			next := event.Style{}
			if len(line) > 0 {
				next = line[0].Style
			}
			style = closeMarks(&out, style, next)
			out.WriteByte('\n')
		}
		if slices.ContainsFunc(line, func(s event.Span) bool { return s.Quote }) {
			out.WriteString(quoteMark)
		}
		for _, span := range line {
			openMarks(&out, closeMarks(&out, style, span.Style), span.Style)
			style = span.Style
			out.WriteString(escape(span.Text))
		}
	}
	closeMarks(&out, style, event.Style{})
	return out.String()
}

func lines(text event.Text) []event.Text {
	all := []event.Text{nil}
	for _, span := range text {
		for i, part := range strings.Split(span.Text, "\n") {
			if i > 0 {
				all = append(all, nil)
			}
			all[len(all)-1] = all[len(all)-1].Add(part, span.Style)
		}
	}
	return all
}

// closeMarks ends what a style has and the next lacks, and returns what is left of it.
func closeMarks(out *strings.Builder, style, next event.Style) event.Style {
	if style.URL != "" && style.URL != next.URL {
		out.WriteString("](" + specialURL.ReplaceAllString(style.URL, `\$0`) + ")")
		style.URL = ""
	}
	for _, t := range slices.Backward(toggles) {
		if *t.field(&style) && !*t.field(&next) {
			out.WriteString(t.mark)
			*t.field(&style) = false
		}
	}
	return style
}

func openMarks(out *strings.Builder, style, next event.Style) {
	for _, t := range toggles {
		if *t.field(&next) && !*t.field(&style) {
			out.WriteString(t.mark)
		}
	}
	if next.URL != style.URL {
		out.WriteByte('[')
	}
}
