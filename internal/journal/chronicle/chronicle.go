// Package chronicle renders a told story as a site, or as one file, in Markdown and in the HTML that
// this Markdown renders to. It also writes plain Markdown for a blog, and puts package epub's books
// in a folder or a chat.
//
// A book writes each session as it is told and forgets it, keeping only what the front page needs.
// Its pages are the same for either output, which decides how they link and where pictures go.
package chronicle

import (
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/epub"
	"cronista/internal/journal/told"
	"cronista/internal/names"
)

// Options choose an edition.
type Options struct {
	Viewer event.Viewer
	// Session, if not 0, is the only session to tell. A site keeps the sessions that it already has.
	Session int
	// Single makes Build write one self-contained file of each format in place of a site.
	Single bool
	// Only, if it is EPUB or Plain, makes Build write that in place of a site.
	Only Format
	// NoPhotos puts a placeholder for each photo.
	NoPhotos bool
	// URL, if set, gives a site a feed and its pages previews. Only the players' edition can have one.
	URL Address
	// Progress, if set, is told now and then how many of the log's records have been read.
	Progress func(done, total uint64)
}

// Format is a kind of file. Its value is the file name's extension, except Plain's.
type Format string

// The formats.
const (
	HTML     Format = "html"
	Markdown Format = "md"
	EPUB     Format = "epub"
	// Plain is only the story, as a Markdown file for each session and its pictures, for a blog.
	Plain Format = "plain"

	zipped Format = "zip"
)

func (f Format) file(name string) string { return name + "." + string(f) }

// Built is what Build left in its folder.
type Built struct {
	// Index is the path of the page to open, or of the folder if there is none.
	Index string
	Files int
}

// Build writes a chronicle into dir, creating it if need be, and removes what earlier builds put
// there that is now stale. It fails, and changes nothing, rather than touch any other file.
// A session that does not exist is a refusal.
func Build(l *journal.Log, dir string, o Options) (Built, error) {
	if err := o.check(l); err != nil {
		return Built{}, err
	}
	out, err := openFolder(dir)
	if err != nil {
		return Built{}, err
	}
	defer out.close()

	d := newDarkroom(l, o)
	out.shelf = d.shelf
	out.stock(d.side)
	var index string
	switch {
	case o.Only == Plain:
		err = writePlain(out, l, o, d)
	case o.Only == EPUB:
		index = FileName(l, o, EPUB)
		err = out.write(index, func(w io.Writer) error { return writeEPUB(w, l, o, d) })
	case o.Single:
		index, err = FileName(l, o, HTML), stageSingleFiles(out, l, o, d)
	default:
		index, err = HTML.file(indexPage), writeSite(out, l, o, d)
	}
	if err != nil {
		return Built{}, err
	}
	files := len(out.staged)
	if err := out.publish(l, o, d.side); err != nil {
		return Built{}, err
	}
	return Built{Index: filepath.Join(dir, index), Files: files}, nil
}

// Single writes a chronicle as one self-contained HTML or Markdown file. A session that does not exist is a refusal.
func Single(w io.Writer, l *journal.Log, o Options, f Format) error {
	if err := o.check(l); err != nil {
		return err
	}
	o.Single = true
	return writeSingleFiles(l, o, newDarkroom(l, o), []*singleFile{{format: f, out: w}})
}

func writeEPUB(w io.Writer, l *journal.Log, o Options, d *darkroom) error {
	defer o.progress(l, l.Last)
	return epub.Write(w, l, epub.Options{
		Viewer: o.Viewer, Session: o.Session, Photo: d.whole, Placeholder: d.placeholder(), Observe: o.watch(l),
	})
}

func (o Options) progress(l *journal.Log, done uint64) {
	if o.Progress != nil {
		o.Progress(done, l.Last)
	}
}

// watch returns what reports progress as it is given each entry read.
func (o Options) watch(l *journal.Log) func(journal.Entry) {
	const every = 1024
	var read, furthest uint64
	return func(e journal.Entry) {
		if read++; read%every == 0 {
			furthest = max(furthest, e.Seq)
			o.progress(l, furthest)
		}
	}
}

// besideSite reports whether the files are no part of a site, and so can share its folder.
func (o Options) besideSite() bool { return o.Single || o.Only != "" }

func (o Options) check(l *journal.Log) error {
	if o.URL != "" && (o.besideSite() || o.Viewer != event.Viewer{}) {
		return errors.New("only the players' edition of a site can have an address")
	}
	if o.Session == 0 {
		return nil
	}
	return told.Require(l, o.Session)
}

// FileName returns a name for what Single writes, safe on any system: "cronica-el-oasis-sesion-2.html".
func FileName(l *journal.Log, o Options, f Format) string { return f.file(baseName(l, o)) }

func baseName(l *journal.Log, o Options) string {
	p := l.Printer()
	name := p.Text("chronicle.file.chronicle") + "-" + cmp.Or(slug(event.Masked(l.Title())), p.Text("chronicle.file.untitled"))
	if o.Session != 0 {
		name += "-" + p.Text("chronicle.file.session") + "-" + strconv.Itoa(o.Session)
	}
	if o.Viewer.GM {
		name += "-" + p.Text("chronicle.file.gm")
	}
	return name
}

func slug(title string) string {
	const longest = 60
	words := strings.FieldsFunc(names.Fold(title), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	joined := strings.Join(words, "-")
	return strings.TrimRight(joined[:min(len(joined), longest)], "-")
}
