// Package epub renders a told story as an EPUB 3 book.
//
// Each page of the story is written into the archive as it is told, and then forgotten. The dice and
// whatever a spoiler covers go in files of notes, outside the reading order, which most readers show in a pop-up.
package epub

import (
	"cmp"
	"io"
	"time"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/picture"
	"cronista/internal/journal/search"
	"cronista/internal/journal/told"
	"cronista/internal/journal/wiki"
	"cronista/internal/locale"
	"cronista/internal/msg"
)

// Options choose an edition.
type Options struct {
	Viewer event.Viewer
	// Session, if not 0, is the only one to tell.
	Session int
	// Photo returns the copy of a stored photo to show, under a name that is safe for a file.
	// A copy with no data is shown as a placeholder.
	Photo func(*event.Photo) (name string, fitted picture.Picture, err error)
	// Placeholder is the words that stand for such a photo.
	Placeholder string
	// Observe, if set, is given every entry that is read.
	Observe func(journal.Entry)
}

// Photos is the folder of the archive that has the pictures, which are not compressed.
const Photos = folder + photoFolder

// book is an edition while it is being written.
type book struct {
	Options
	log    *journal.Log
	p      locale.Printer
	zone   *time.Location
	teller *told.Teller
	files  *archive
	// wiki and trails are nil in the book of one session.
	wiki   *wiki.Wiki
	trails *search.Trails

	contents []heading
	// breaks has an entry for each chapter begun.
	breaks map[int]told.Breaks
	// span is from the first chapter's start to the last one's end, and latest is the last chapter.
	span   journal.Session
	latest *told.Session
	// modified is the time of the last thing told, so that nothing hidden from the viewer moves it.
	modified time.Time
	// photos are those in the archive, by their stored digest. frontispiece is the data of the cover's.
	photos       map[string]photo
	frontispiece []byte
	// framed is the sum of the photo that frontispiece is a copy of.
	framed string
}

// heading is an entry in the table of contents.
type heading struct {
	Label, Href string
	Under       []heading
}

// Write writes a book. The same log and photos always give the same bytes. Having nothing to tell is a refusal.
func Write(w io.Writer, l *journal.Log, o Options) error {
	started, _ := l.Span()
	b := &book{
		Options: o, log: l, p: l.Printer(), zone: l.Zone(), files: newArchive(w, started),
		breaks: map[int]told.Breaks{}, photos: map[string]photo{}, modified: started,
	}
	if o.Session == 0 {
		var err error
		if b.wiki, err = wiki.Read(l, o.Viewer); err != nil {
			return err
		}
		b.trails = search.NewTrails(b.wiki)
	}
	b.teller = told.New(l, told.Options{Viewer: o.Viewer, Wanted: b.wants, Observe: b.observe})
	for s, err := range b.teller.Sessions() {
		if err != nil {
			return err
		}
		if b.makesChapter(s) {
			b.writeChapter(s)
		}
		if b.files.err != nil || o.Session != 0 {
			break
		}
	}
	if b.latest == nil {
		return msg.Refuse("chronicle.nothing_yet")
	}
	b.writeCast()
	b.writeWiki()
	b.writeFront()
	return b.files.close()
}

func (b *book) wants(session int) bool { return b.Session == 0 || session == b.Session }

func (b *book) observe(e journal.Entry) {
	if b.wants(e.Session) && e.Time.After(b.modified) {
		b.modified = e.Time
	}
	if b.trails != nil && e.Data.Type() != event.TypeRoll {
		if doc := search.DocOf(b.log, b.p, e); doc != nil {
			b.trails.Add(doc)
		}
	}
	if b.Observe != nil {
		b.Observe(e)
	}
}

// makesChapter leaves out a prologue that is only people trying the dice.
func (b *book) makesChapter(s *told.Session) bool {
	if s.N > 0 {
		return !s.Empty || s.N == b.Session
	}
	for _, page := range s.Pages {
		for _, scene := range page.Scenes {
			for _, block := range scene.Blocks {
				if post, ok := block.(*told.Post); ok && !post.Retracted {
					return true
				}
			}
		}
	}
	return false
}

func (b *book) campaign() string {
	return cmp.Or(event.Masked(b.log.Title()), b.p.Text("chronicle.untitled"))
}

// say returns a message of the catalogue as markup.
func (b *book) say(id string, args ...any) markup { return escape(b.p.Text(id, args...)) }

// flag marks what the table cannot see.
func (b *book) flag(line markup, secret bool) markup {
	if !secret {
		return line
	}
	return join(" ", line, element("small", "flag", b.say("epub.secret")))
}
