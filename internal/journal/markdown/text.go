package markdown

import (
	"strings"

	"cronista/internal/event"
)

// line is the spans of one typed line. Neighbours differ in style, and URL is a destination that
// is safe to write.
type line struct {
	spans  []event.Span
	quoted bool
}

// Blocks returns formatted text as paragraphs and quotes. A span that asked for a roll links to it.
func Blocks(text event.Text) []Markup { return blocks(text, false) }

// blocks writes no tag if bare is set, for text that has no style that needs one.
func blocks(text event.Text, bare bool) []Markup {
	lineBreak := "\\\n"
	if bare { // not every blog knows the backslash
		lineBreak = "  \n"
	}
	var blocks []Markup
	var block []byte
	quoted, blanks := false, 0
	for _, line := range split(text) {
		if len(line.spans) == 0 {
			blanks++
			continue
		}
		switch {
		case block == nil:
			blanks = 0
		case blanks == 0 && line.quoted == quoted:
			block = append(block, lineBreak...)
		case line.quoted && quoted:
			block = append(block, "\n>\n"...)
		default:
			blocks, block = append(blocks, Markup(block)), block[:0]
		}
		prefix := ""
		if quoted = line.quoted; quoted {
			prefix = "> "
		}
		for ; blanks > 1 && !bare; blanks-- {
			block = append(append(block, prefix...), "\\\n"...)
		}
		blanks = 0
		block = appendLine(append(block, prefix...), line.spans, bare)
	}
	if block != nil {
		blocks = append(blocks, Markup(block))
	}
	return blocks
}

// Title returns a stored title or motive as Markup of one line, with its spoilers covered.
func Title(stored string) Markup {
	return Line(event.Unmarked(lineBreaks.Replace(stored), event.Style{}))
}

// Line returns the first line of a text.
func Line(text event.Text) Markup { return Markup(appendLine(nil, split(text)[0].spans, false)) }

// Anchored returns a paragraph or a quote with a place to link to at its start.
func Anchored(id string, block Markup) Markup {
	if quoted, ok := strings.CutPrefix(string(block), "> "); ok {
		return "> " + Anchor(id) + Markup(quoted)
	}
	return Anchor(id) + block
}

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func split(text event.Text) []line {
	lines := []line{{}}
	for _, span := range text {
		style := span.Style
		style.Quote, style.URL = false, destination(span)
		for i, part := range strings.Split(newlines.Replace(span.Text), "\n") {
			if i > 0 {
				lines = append(lines, line{})
			}
			lines[len(lines)-1].add(part, style, span.Quote)
		}
	}
	return lines
}

func (l *line) add(text string, style event.Style, quoted bool) {
	if text == "" {
		return
	}
	l.quoted = l.quoted || quoted
	if last := len(l.spans) - 1; last >= 0 && l.spans[last].Style == style {
		l.spans[last].Text += text
		return
	}
	l.spans = append(l.spans, event.Span{Text: text, Style: style})
}
