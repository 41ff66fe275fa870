package epub

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"slices"
	"strconv"
	"text/template"
	"time"

	"cronista/internal/event"
	"cronista/internal/journal/cover"
	"cronista/internal/journal/picture"
	"cronista/internal/journal/told"
)

var (
	//go:embed documents.xml
	documentsSource string
	//go:embed style.css
	style []byte

	documents = template.Must(template.New("").Funcs(template.FuncMap{"escape": escape}).Parse(documentsSource))
)

func (b *book) fill(document string, data any) []byte {
	var out bytes.Buffer
	b.files.fail(documents.ExecuteTemplate(&out, document, data))
	return out.Bytes()
}

// metadata fills in the package document.
type metadata struct {
	ID, Title, Language, Description, Date, Modified string
	// Series is the campaign that a session's book is number Position of.
	Series   string
	Position int
	// GMs are its authors, and Players contribute.
	GMs, Players        []string
	Items, Story, Notes []item
}

// writeFront writes what comes first and is known last: the cover, the title page, the contents and the package.
func (b *book) writeFront() {
	m := b.metadata()
	design := cover.Design{Overline: b.p.Text("chronicle.name"), Title: b.campaign(), Footline: told.Days(b.p, b.zone, b.span), Picture: b.frontispiece}
	if b.Session != 0 {
		design.Overline, design.Title = b.campaign(), b.contents[0].Label
	}
	titlePage := b.titlePage(design, m)
	if b.Viewer.GM {
		design.Footline = b.p.Text("epub.gm_edition")
	}
	drawn, err := design.JPEG(cover.Book)
	b.files.fail(err)
	b.files.add(item{Href: "cover.jpg", Type: picture.JPEG, Properties: "cover-image"}, drawn)
	b.files.add(item{Href: "style.css", Type: "text/css"}, style)

	contents := b.p.Text("epub.contents")
	nav := b.fill("nav", struct {
		Title, Cover, Start string
		Contents            []heading
	}{contents, b.p.Text("epub.cover"), b.p.Text("epub.start"), b.contents})
	m.Story = append([]item{
		b.document(item{Href: "cover.xhtml"}, m.Title, `<section class="cover" epub:type="cover"><img role="doc-cover" src="cover.jpg" alt="`+escape(m.Title)+`"/></section>`),
		b.document(item{Href: "title.xhtml"}, m.Title, titlePage),
		b.document(item{Href: "contents.xhtml", Properties: "nav"}, contents, markup(nav)),
	}, b.files.story...)
	m.Items, m.Notes = b.files.items, b.files.notes
	b.files.put(folder+"package.opf", zip.Deflate, b.fill("package", m))
	b.files.put("META-INF/container.xml", zip.Deflate, b.fill("container", nil))
}

func (b *book) metadata() metadata {
	m := metadata{
		ID: b.log.URN("book", strconv.Itoa(b.Session), strconv.FormatBool(b.Viewer != event.Viewer{})), Title: b.campaign(),
		Language: string(b.p.Language()), Description: b.p.Text("chronicle.about", "Title", b.campaign()),
		Date: b.span.Start.In(b.zone).Format(time.DateOnly), Modified: b.modified.UTC().Format(time.RFC3339),
	}
	if b.Session != 0 {
		m.Series, m.Position, m.Title = m.Title, b.Session, m.Title+" · "+b.contents[0].Label
	}
	if b.Viewer.GM {
		m.Title += " · " + b.p.Text("epub.gm_edition")
	}
	credit := func(names []string, name string) []string {
		if name == "" || slices.Contains(m.GMs, name) || slices.Contains(names, name) {
			return names
		}
		return append(names, name)
	}
	for _, gm := range b.teller.State.Credits() {
		m.GMs = credit(m.GMs, gm)
	}
	for _, member := range b.teller.Cast().Members {
		m.Players = credit(m.Players, member.Owner.Name)
	}
	return m
}

func (b *book) titlePage(d cover.Design, m metadata) markup {
	var gms, players, warning markup
	if len(m.GMs) > 0 {
		gms = b.say("chronicle.run_by", "N", len(m.GMs), "Names", m.GMs)
	}
	if len(m.Players) > 0 {
		players = b.say("chronicle.with") + " " + escape(b.p.List(m.Players))
	}
	if b.Viewer.GM {
		warning = b.say("epub.gm_warning")
	}
	return `<section class="title" epub:type="titlepage">` + join("\n",
		element("header", "", element("p", "kicker", escape(d.Overline))+element("h1", "", escape(d.Title))+element("p", "dateline", escape(d.Footline))),
		element("p", "", join("<br/>", gms, players)),
		element("p", "", element("strong", "", warning)),
		element("p", "colophon", b.say("epub.about_notes")),
		element("p", "colophon", b.say("chronicle.colophon")),
	) + "</section>"
}
