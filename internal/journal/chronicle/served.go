package chronicle

import (
	_ "embed"
	"html"
	"io"
	"strings"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/chronicle/reading"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/verify"
	"cronista/internal/locale"
)

// Download is the whole chronicle in one file, as a live site offers it.
type Download struct {
	// Path is where the site has it.
	Path   string
	format Format
}

// Downloads returns them in the order of the front page.
func Downloads() []Download {
	return []Download{
		{"download/chronicle.html", HTML}, {"download/chronicle.epub", EPUB},
		{"download/chronicle.md", Markdown}, {"download/plain.zip", Plain},
	}
}

// Write writes what Build would for that format, and returns a name to save it under. Having nothing
// to tell is a refusal, for a book or a blog.
func (d Download) Write(w io.Writer, l *journal.Log, v event.Viewer) (saveAs string, err error) {
	o := Options{Viewer: v}.attached(d.format)
	if d.format != Plain {
		return FileName(l, o, d.format), writeOne(w, l, o, d.format, newDarkroom(l, o))
	}
	files := newPack(w, l)
	files.always = true
	if err := writePlain(files, l, o, newDarkroom(l, o)); err != nil {
		return "", err
	}
	return FileName(l, o, zipped), files.zip.Close()
}

// offerDownloads ends the front page's HTML with the downloads that have anything in them.
func (b *book) offerDownloads(pg *page) {
	var items []markdown.Markup
	for _, d := range Downloads() {
		if b.offers(d.format) {
			id := "live.download." + string(d.format)
			items = append(items, markdown.Link(b.say(id), d.Path)+": "+b.say(id+"_blurb"))
		}
	}
	offer := &page{}
	b.writeList(offer, "live.downloads", items)
	pg.insert(func(w io.Writer) error { return markdown.Render(w, offer.Bytes(), markdown.Options{}) })
}

func (b *book) offers(f Format) bool {
	for _, c := range b.contents {
		if f == HTML || f == Markdown || c.words {
			return true
		}
	}
	return false
}

//go:embed more.js
var moreSource string

// moreScript has LF line ends, as a browser hashes them.
var moreScript = strings.ReplaceAll(moreSource, "\r", "")

// writeMore writes the place for the notice that the story has gone on, and the script that watches for it.
func (b *book) writeMore(w io.Writer) error {
	_, err := io.WriteString(w, `<div id="more" role="status" data-words="`+html.EscapeString(b.p.Text("live.more"))+`"></div>`+
		"\n<script>"+moreScript+"</script>\n")
	return err
}

// ServedPolicy returns a content security policy that lets every file of a Site work, and no more.
// A page narrows it with one of its own.
func ServedPolicy() string {
	scripts := []string{
		"'self'", digest(reading.Script), digest(reading.Search), digest(moreScript),
		digest(verify.Script(locale.For(event.Spanish))), digest(verify.Script(locale.For(event.English))),
	}
	return basePolicy("'self' data:") + "; script-src " + strings.Join(scripts, " ") +
		"; worker-src blob:; connect-src 'self'; frame-ancestors 'none'"
}
