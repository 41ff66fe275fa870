package markdown_test

import (
	"bytes"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"cronista/internal/event"
	"cronista/internal/journal/markdown"
	_ "cronista/internal/seeded"
)

func render(t rapid.TB, source markdown.Markup) string {
	var out strings.Builder
	if err := markdown.Render(&out, []byte(source), markdown.Options{Spoiler: "spoiler"}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

var traps = []string{
	"*", "**", "_", "__", "~", "~~", "`", "```", "\\", "\\\\", "[", "]", "(", ")", "![", "](", "]:", "<", ">", "&", ";",
	"#", "# ", "-", "- ", "---", "+ ", "=", "===", "|", ":-", "-:", "|-|", "1. ", "1942.", "2) ", "!", "¡", "«", "$", "%",
	" ", " ", "  ", "    ", "\t", "\u00a0", "\u2028", "\u0085", "\x1b", "\n", "\n", "\n\n", "a", "a", "dijo", "ñ", "7", "🎲", "e\u0301",
	"&copy;", "&#35;", "<!--", "<b>", `<b class="speech">`, "</div>", "</details>", "<script>", "http://a.invalid/a_b", "<http://a.invalid>",
}

func typed() *rapid.Generator[string] {
	piece := rapid.OneOf(rapid.SampledFrom(traps), rapid.SampledFrom(traps), rapid.SampledFrom(traps), rapid.StringN(1, 3, -1))
	return rapid.Custom(func(t *rapid.T) string {
		text := strings.Join(rapid.SliceOfN(piece, 1, 6).Draw(t, "pieces"), "")
		return strings.NewReplacer("\x00", "0", "\r", "r").Replace(text) // HTML has no way to hold either
	})
}

const address = "https://a.invalid/x_(y)?a=1&copy;=*2* `"

func span(quotes bool) *rapid.Generator[event.Span] {
	return rapid.Custom(func(t *rapid.T) event.Span {
		on := func() bool { return rapid.IntRange(0, 2).Draw(t, "style") == 2 }
		return event.Span{Text: typed().Draw(t, "text"), Style: event.Style{
			Bold: on(), Italic: on(), Underline: on(), Strike: on(), Spoiler: on(), Code: on(), Quote: quotes && on(),
			URL: rapid.SampledFrom([]string{"", "", "", address, "javascript:alert(1)"}).Draw(t, "url"),
		}}
	})
}

// read returns the text of a page with the styles that its elements give it.
func read(t rapid.TB, page string) event.Text {
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	var text event.Text
	var walk func(n *html.Node, style event.Style)
	walk = func(n *html.Node, style event.Style) {
		if n.Type == html.TextNode {
			if n.Parent.Data != "body" && n.Parent.Data != "blockquote" {
				text = text.Add(n.Data, style)
			}
			return
		}
		flags := map[string]*bool{
			"strong": &style.Bold, "em": &style.Italic, "ins": &style.Underline, "del": &style.Strike,
			"label": &style.Spoiler, "code": &style.Code,
		}
		switch {
		case flags[n.Data] != nil:
			*flags[n.Data] = true
		case n.Data == "a":
			style.URL = n.Attr[0].Val
		case n.Data == "p" && len(n.Attr) == 0:
			text = text.Add("\n\n", event.Style{})
		case !slices.Contains([]string{"", "html", "head", "body", "blockquote", "br", "span", "input"}, n.Data):
			t.Fatalf("typed text made a <%s> in %q", n.Data, page)
		}
		for child := range n.ChildNodes() {
			walk(child, style)
		}
	}
	walk(root, event.Style{})
	return text
}

// letters returns the visible characters, one to a span.
func letters(text event.Text) (each []event.Span) {
	for _, s := range text {
		s.Quote = false
		switch s.URL {
		case address:
			s.URL = "https://a.invalid/x_%28y%29?a=1&copy;=*2*%20%60"
		case "javascript:alert(1)":
			s.URL = ""
		}
		for _, r := range s.Text {
			if !unicode.IsSpace(r) {
				each = append(each, event.Span{Text: string(r), Style: s.Style})
			}
		}
	}
	return each
}

func TestTypedTextSurvives(t *testing.T) {
	breaks := regexp.MustCompile(`\n+`)
	rapid.Check(t, func(t *rapid.T) {
		for range 30 {
			quotes := rapid.Bool().Draw(t, "quotes")
			text := event.Text(rapid.SliceOfN(span(quotes), 1, 5).Draw(t, "text"))
			source := markdown.Join("\n\n", markdown.Blocks(text)...)
			got := read(t, render(t, source))
			have, want := strings.Trim(got.String(), "\n"), strings.Trim(text.String(), "\n")
			if quotes { // a quote is a block, so its edges are paragraph breaks
				have, want = breaks.ReplaceAllString(have, "\n"), breaks.ReplaceAllString(want, "\n")
			}
			if have != want {
				t.Fatalf("typed %q\nwrote %q\nshows %q", want, source, have)
			}
			if !slices.Equal(letters(got), letters(text)) {
				t.Fatalf("styles changed\ntyped %+v\nwrote %q\nshows %+v", text, source, got)
			}
		}
	})
}

// A reader with none of this package's extensions stands for GitHub and notes apps.
func TestUnstyledTextSurvivesAStockReader(t *testing.T) {
	stock := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Footnote, extension.TaskList))
	rapid.Check(t, func(t *rapid.T) {
		for range 30 {
			text := typed().Draw(t, "a") + typed().Draw(t, "b")
			source := markdown.Join("\n\n", markdown.Blocks(event.Plain(text))...)
			var page bytes.Buffer
			if err := stock.Convert([]byte(source), &page); err != nil {
				t.Fatal(err)
			}
			if got := read(t, page.String()).String(); strings.Trim(got, "\n") != strings.Trim(text, "\n") {
				t.Fatalf("typed %q\nwrote %q\nshows %q", text, source, got)
			}
		}
	})
}

func TestNamesSurviveInEveryPlace(t *testing.T) {
	tags := regexp.MustCompile(`<[^>]*>\n?`)
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			name := strings.Map(func(r rune) rune {
				if unicode.IsControl(r) {
					return ' '
				}
				return r
			}, typed().Draw(t, "name"))
			escaped := markdown.Escape(name)
			var d markdown.Doc
			d.Heading(1, "", escaped)
			d.Heading(2, "scene", escaped)
			d.List([]markdown.Markup{escaped, markdown.Link(escaped, "#scene")})
			d.Add(escaped, markdown.Quote(markdown.Mark{Class: "speech"}.Bold(escaped), escaped), "| "+escaped+" |\n|-|")
			d.Fold(markdown.Mark{}, markdown.Plain(name))
			d.EndFold()
			page := render(t, d.Markup())
			if got := html.UnescapeString(tags.ReplaceAllString(page, "")); got != strings.Repeat(name, 9) {
				t.Fatalf("typed %q\nwrote %q\nshows %q", name, d.Markup(), page)
			}
		}
	})
}

func TestSourceIsTidy(t *testing.T) {
	bold, italic := event.Style{Bold: true}, event.Style{Italic: true}
	for want, text := range map[markdown.Markup]event.Text{
		"—¿Quién va? (Nadie: a_b, 2 * 3 < 7 & más.)": event.Plain("—¿Quién va? (Nadie: a_b, 2 * 3 < 7 & más.)"),
		"1942\\. Un año\\\n\\- Hola\n\n-Adiós":       event.Plain("1942. Un año\n- Hola\n\n-Adiós"),
		"**¡Alto!** dijo":                            event.Text{}.Add("¡Alto! ", bold).Add("dijo", event.Style{}),
		"<strong>¡Alto!</strong>dijo":                event.Text{}.Add("¡Alto!", bold).Add("dijo", event.Style{}),
		"_muy **muy** bajo_":                         event.Text{}.Add("muy ", italic).Add("muy", event.Style{Bold: true, Italic: true}).Add(" bajo", italic),
		"> uno\\\n> dos\n\ntres":                     event.Text{}.Add("uno\r\ndos", event.Style{Quote: true}).Add("\ntres", event.Style{}),
		"[1d6](#roll-4)":                             {{Text: "1d6", Roll: 4}},
		"\ufffd\ufffd&#27;":                          event.Plain("\x00\xff\x1b"),
	} {
		if got := markdown.Join("\n\n", markdown.Blocks(text)...); got != want {
			t.Errorf("wrote %q, want %q", got, want)
		}
	}
}

func TestRender(t *testing.T) {
	for source, want := range map[markdown.Markup]string{
		`<b class="turn" id="e-1">Muere</b>`:    `<p class="turn"><b id="e-1">Muere</b></p>`,
		`> <b class="speech">Ana</b>`:           `<blockquote class="speech"><p><b>Ana</b></p>` + "\n</blockquote>",
		`<div onclick="x"><script>`:             `<p>&lt;div onclick=&quot;x&quot;&gt;&lt;script&gt;</p>`,
		`<div><script><a href="x">`:             `<div>&lt;script>&lt;a href="x">`,
		`a <b class="x" style="y">`:             `<p>a &lt;b class=&quot;x&quot; style=&quot;y&quot;&gt;</p>`,
		`![lejos](http://a.invalid/x.png)`:      `<p>lejos</p>`,
		`[a](session-002.md#roll-3)`:            `<p><a href="session-002.html#roll-3">a</a></p>`,
		`[a](https://a.invalid/b.md)`:           `<p><a href="https://a.invalid/b.md" rel="nofollow noreferrer">a</a></p>`,
		`"a" -- http://a.invalid... <a@b.test>`: `<p>&quot;a&quot; -- http://a.invalid... &lt;a@b.test&gt;</p>`,
	} {
		if got := strings.TrimSpace(render(t, source)); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestLongDocumentKeepsEveryBlockAndImage(t *testing.T) {
	const blocks = 5000
	source := strings.Repeat("uno\\\ndos ![a][p.png] ![b](p.png)\n\n", blocks)
	images := map[string]markdown.Image{"p.png": func(w io.Writer) error {
		_, err := io.WriteString(w, "<img>")
		return err
	}}
	var out strings.Builder
	if err := markdown.Render(&out, []byte(source), markdown.Options{Images: images}); err != nil {
		t.Fatal(err)
	}
	if out.String() != strings.Repeat("<p>uno<br>\ndos <img> <img></p>\n", blocks) {
		t.Errorf("the page begins %q", out.String()[:80])
	}
}
