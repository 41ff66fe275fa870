package chronicle

import (
	"fmt"
	"html"
	"io"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/picture"
	"cronista/internal/journal/told"
)

const photoFolder = "photos"

// loadPhoto returns a name for the copy of a stored photo, and the copy. It is zero if the photo is
// damaged, or cannot be made to fit.
func loadPhoto(l *journal.Log, stored *event.Photo, limits picture.Limits) (name string, fitted picture.Picture, err error) {
	const nameLength = 20
	sum, err := eventlog.ParseHash(stored.SHA256)
	if err != nil {
		return "", fitted, nil //nolint:nilerr // a record that names no blob is a damaged photo
	}
	data, err := l.Blob(l.ID, sum)
	if err != nil {
		return "", fitted, fmt.Errorf("read photo %s: %w", sum, err)
	}
	fitted, _ = picture.Fit(data, limits) // the story goes on without it, and says so
	if name = sum.String()[:nameLength] + ".png"; fitted.MIME == picture.JPEG {
		name = sum.String()[:nameLength] + ".jpg"
	}
	return name, fitted, nil
}

// photo adds a picture to a page and returns its Markdown, or "" if it cannot be shown.
func (b *book) photo(pg *page, p told.Picture) markdown.Markup {
	if b.err != nil {
		return ""
	}
	name, fitted, err := loadPhoto(b.log, p.Photo, b.out.limits())
	if b.fail(err); fitted.Data == nil {
		return ""
	}
	name = photoFolder + "/" + name
	address, err := b.out.store(name, fitted.MIME, fitted.Data)
	b.fail(err)
	opening := fmt.Sprintf(`<img alt="%s" width="%d" height="%d" src="`, html.EscapeString(p.Alt), fitted.Width, fitted.Height)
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
