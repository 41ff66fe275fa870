package chronicle

import (
	_ "embed"
	"html/template"
	"io"

	"cronista/internal/journal/chronicle/reading"
	"cronista/internal/journal/search"
	"cronista/internal/journal/search/offline"
	"cronista/internal/locale"
)

var (
	//go:embed search.html
	searchSource string
	searchForm   = template.Must(template.New("").Parse(searchSource))
)

// search returns the page whose script searches the index. It has no Markdown of its own.
func (b *book) search() *page {
	title := b.p.Text("search.title")
	pg := b.newPage(searchPage, title)
	pg.searches = true
	b.writeTitle(pg, "", title)
	pg.insert(func(w io.Writer) error {
		return searchForm.Execute(w, struct {
			P           locale.Printer
			Small       string
			Words, Size int
			Script      template.JS
		}{b.p, search.SmallWords, search.MaxWords, search.MaxQuery, template.JS(reading.Search)})
	})
	return pg
}

// indexSession adds the docs of a session that has a chapter.
func (b *book) indexSession(index *offline.Writer, n int, docs []*search.Doc) {
	breaks := b.chapter(n).breaks
	index.AddSession(n, b.sessionName(n), docs, func(d *search.Doc) string {
		if d.Kind == search.Summary {
			return b.out.scriptHref(b.chapter(n).leaves[len(b.chapter(n).leaves)-1].name, recapAnchor(n))
		}
		return b.out.scriptHref(storyPage(n, breaks.Page(d.Place)), d.Place.Anchor())
	})
}

// closeIndex adds the wiki, and writes what is left.
func (b *book) closeIndex(index *offline.Writer) error {
	if b.hasWiki() {
		index.Add(search.Entries(b.wiki), func(d *search.Doc) string { return b.out.scriptHref(articlePage(b.wiki, d.Article), "") })
	}
	return index.Close()
}
