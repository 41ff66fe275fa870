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
