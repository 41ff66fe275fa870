package markdown_test

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"

	"cronista/internal/event"
	"cronista/internal/journal/markdown"
)

func TestBareTextSurvivesAReaderThatDropsHTML(t *testing.T) {
	pieces := append(strings.Fields("* _ ` \\ [ ] < <b> & # - 1. ~ { {{ {% ¡ ! a ñ"), " ", "\n")
	stock, tags := goldmark.New(goldmark.WithExtensions(extension.Strikethrough)), regexp.MustCompile(`<[^>]*>`)
	squeezed := func(text string) string { return strings.Join(strings.Fields(text), "") }
	rapid.Check(t, func(t *rapid.T) {
		var text event.Text
		for range rapid.IntRange(1, 4).Draw(t, "spans") {
			on := rapid.SliceOfN(rapid.Bool(), 5, 5).Draw(t, "styles")
			typed := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 4).Draw(t, "typed"), "")
			text = text.Add(typed, event.Style{Bold: on[0], Italic: on[1], Underline: on[2], Strike: on[3], Code: on[4]})
		}
		source := string(markdown.Untemplated(markdown.Join("\n\n", markdown.Bare(text)...)))
		var page strings.Builder
		if err := stock.Convert([]byte(source), &page); err != nil {
			t.Fatal(err)
		}
		read := html.UnescapeString(tags.ReplaceAllString(page.String(), ""))
		if squeezed(read) != squeezed(text.String()) || strings.Contains(page.String(), "raw HTML") || strings.Contains(source, "{{") || strings.Contains(source, "{%") {
			t.Fatalf("%q gives %q", source, page.String())
		}
	})
}
