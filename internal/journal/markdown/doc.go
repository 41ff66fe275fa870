package markdown

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Label is the text of a fold's summary, where HTML applies and Markdown does not.
type Label string

// Plain returns text as a Label.
func Plain(text string) Label {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return utf8.RuneError
		}
		return r
	}, lineBreaks.Replace(text))
	return Label(labelEscapes.Replace(text))
}

var labelEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// Mark is the class and the id of an element, of which either may be empty. Both are the
// program's own words: lower-case letters, digits and hyphens.
type Mark struct{ Class, ID string }

func (m Mark) open(tag string) string {
	if m.Class != "" {
		tag += ` class="` + html.EscapeString(m.Class) + `"`
	}
	if m.ID != "" {
		tag += ` id="` + html.EscapeString(m.ID) + `"`
	}
	return "<" + tag + ">"
}

// Bold sets inner in bold. If it opens a paragraph, the class goes to the paragraph, or to the
// quote that the paragraph opens.
func (m Mark) Bold(inner Markup) Markup { return Markup(m.open("b")) + inner + "</b>" }

// Italic is Bold, in italics.
func (m Mark) Italic(inner Markup) Markup { return Markup(m.open("i")) + inner + "</i>" }

// Anchor returns an empty place to link to.
func Anchor(id string) Markup { return Markup(Mark{ID: id}.open("a")) + "</a>" }

// Link returns a link to one of the chronicle's own pages or anchors, or only its label if
// destination is empty.
func Link(label Markup, destination string) Markup {
	if destination == "" {
		return label
	}
	return "[" + label + "](" + Markup(destination) + ")"
}

// Join puts a separator between the parts that are not empty.
func Join[T ~string](separator T, parts ...T) T {
	var out strings.Builder
	for _, part := range parts {
		if part != "" && out.Len() > 0 {
			out.WriteString(string(separator))
		}
		out.WriteString(string(part))
	}
	return T(out.String())
}

// Quote returns blocks as one quote.
func Quote(blocks ...Markup) Markup {
	var out strings.Builder
	for line := range strings.Lines(string(Join("\n\n", blocks...))) {
		if line == "\n" {
			out.WriteString(">")
		} else {
			out.WriteString("> ")
		}
		out.WriteString(line)
	}
	return Markup(out.String())
}

// Doc is a document under construction, block by block. The zero value is empty.
type Doc struct{ source []byte }

// Bytes returns the document so far. Each block in it is followed by an empty line.
func (d *Doc) Bytes() []byte { return d.source }

// Markup returns the document's blocks, to be set inside another.
func (d *Doc) Markup() Markup { return Markup(strings.TrimSuffix(string(d.source), "\n\n")) }

// Add adds the blocks that are not empty.
func (d *Doc) Add(blocks ...Markup) {
	for _, block := range blocks {
		if block != "" {
			d.source = append(append(d.source, block...), "\n\n"...)
		}
	}
}

// Heading adds a heading, with an anchor if id is not empty.
func (d *Doc) Heading(level int, id string, title Markup) {
	if id != "" {
		title = Anchor(id) + title
	}
	d.Add(Markup(strings.Repeat("#", level)) + " " + title)
}

// List adds a list of one-line items.
func (d *Doc) List(items []Markup) {
	if len(items) > 0 {
		d.Add("- " + Join("\n- ", items...))
	}
}

// Table adds a table of plain text, whose first row is its header.
func (d *Doc) Table(rows [][]string) {
	var lines []Markup
	for i, row := range rows {
		line := Markup("|")
		for _, cell := range row {
			line += " " + EscapeAfter(cell) + " |"
		}
		if lines = append(lines, line); i == 0 {
			lines = append(lines, Markup("|"+strings.Repeat("---|", len(row))))
		}
	}
	d.Add(Join("\n", lines...))
}

// Open starts a group of blocks, which lasts until Close.
func (d *Doc) Open(m Mark) { d.Add(Markup(m.open("div"))) }

// Close ends the innermost group.
func (d *Doc) Close() { d.Add("</div>") }

// Fold starts blocks that show only their summary until it is tapped. They last until EndFold.
func (d *Doc) Fold(m Mark, summary Label) {
	d.Add(Markup(m.open("details") + "\n<summary>" + string(summary) + "</summary>"))
}

// EndFold ends the innermost fold.
func (d *Doc) EndFold() { d.Add("</details>") }
