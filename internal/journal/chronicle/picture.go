package chronicle

import (
	"fmt"
	"html"
	"io"

	"cronista/internal/event"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/told"
)

const photoFolder = "photos"

// photo adds a picture to a page and returns its Markdown, or "" if it cannot be shown.
func (b *book) photo(pg *page, p told.Picture) markdown.Markup {
	if b.err != nil {
		return ""
	}
	name, fitted, err := b.dark.measure(negative{Photo: p.Photo})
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

// face is the small copy of a portrait. One that cannot be shown has no name.
type face struct {
	name  string
	image markdown.Image
}

// face adds a portrait to a page, to go before a name, and returns its Markdown. With none it returns "".
func (b *book) face(pg *page, portrait *event.Photo) markdown.Markup {
	if portrait == nil || b.err != nil {
		return ""
	}
	f, made := b.faces[portrait.SHA256]
	if !made {
		name, fitted, err := b.dark.measure(negative{portrait, true})
		if b.fail(err); fitted.Width > 0 {
			f.name = photoFolder + "/" + name
			address, err := b.out.store(f.name, fitted.MIME, fitted.Data)
			f.image = b.out.face(address)
			b.fail(err)
		}
		b.faces[portrait.SHA256] = f
	}
	if f.name == "" {
		return ""
	}
	pg.show(f.name, f.image)
	return b.out.image(f.name, "") + " "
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
