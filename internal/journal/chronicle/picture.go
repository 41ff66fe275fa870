package chronicle

import (
	"fmt"
	"html"
	"io"

	"cronista/internal/journal/markdown"
	"cronista/internal/journal/told"
)

const photoFolder = "photos"

// photo adds a picture to a page and returns its Markdown, or "" if it cannot be shown.
func (b *book) photo(pg *page, p told.Picture) markdown.Markup {
	if b.err != nil {
		return ""
	}
	name, fitted, err := b.dark.measure(p.Photo)
	if b.fail(err); fitted.Width == 0 {
		return ""
	}
	name = photoFolder + "/" + name
	address, err := b.out.store(name, fitted.MIME, fitted.Data)
	b.fail(err)
	if pg.preview.File == "" && !p.Covered {
		pg.preview = preview{name, p.Alt, fitted.Width, fitted.Height}
	}
	var loading string
	if pg.name != indexPage { // whose picture is in sight from the start
		loading = b.out.loading()
	}
	opening := fmt.Sprintf(`<img alt="%s" width="%d" height="%d"%s src="`, html.EscapeString(p.Alt), fitted.Width, fitted.Height, loading)
	pg.show(name, func(w io.Writer) error { return writeBetween(w, opening, address, `">`) })
	return b.out.image(name, markdown.Escape(p.Alt))
}

func writeBetween(w io.Writer, before string, middle func(io.Writer) error, after string) error {
	_, err := io.WriteString(w, before)
	if err == nil {
		err = middle(w)
	}
	if err == nil {
		_, err = io.WriteString(w, after)
	}
	return err
}
