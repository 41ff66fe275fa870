package markdown

import (
	"strings"

	"cronista/internal/event"
)

// Bare is Blocks for a reader that takes no HTML. Spoilers are masked, underlining becomes italics, a
// roll is no link, and a style that Markdown cannot give in its place is dropped.
func Bare(text event.Text) []Markup {
	var kept event.Text
	for i, span := range text {
		switch {
		case span.Spoiler && i > 0 && text[i-1].Spoiler:
		case span.Spoiler:
			kept = kept.Add(event.Mask, event.Style{Quote: span.Quote})
		default:
			span.Italic, span.Underline = span.Italic || span.Underline, false
			kept = kept.Add(span.Text, span.Style)
		}
	}
	return blocks(kept, true)
}

var templateEscapes = strings.NewReplacer("{{", "&#123;&#123;", "{%", "&#123;%")

// Untemplated returns a document with nothing that Hugo or Jekyll would run as a shortcode or a template.
func Untemplated(source Markup) Markup {
	return Markup(templateEscapes.Replace(string(source)))
}

// BareLine is Escape for a reader that takes no HTML.
func BareLine(text string) Markup {
	return Markup(appendEscaped(nil, lineBreaks.Replace(text), place{first: true, last: true, bare: true}))
}

// isDialect reports whether c, which CommonMark leaves alone or takes with a backslash, needs an entity for some
// blog or notes app. kramdown, which Jekyll uses, would print the backslash.
func isDialect(c rune, before, after string, at place) bool {
	switch c {
	case '{': // a template, or attributes
		return true
	case ':': // a definition
		return at.first && before == ""
	case '^': // the end of a block, or a block's id
		return before == "" || before[len(before)-1] == ' '
	case '%', '=': // a comment, a highlight
		return strings.HasSuffix(before, string(c)) || strings.HasPrefix(after, string(c)) || at.first && before == ""
	case '-', '>': // a dash, a guillemet
		return strings.HasSuffix(before, string(c))
	default:
		return false
	}
}
