// Package chronicle renders a told story as a site, or as one file, in Markdown and in the HTML that
// this Markdown renders to.
//
// A book writes each session as it is told and forgets it, keeping only what the front page needs.
// Its pages are the same for either output, which decides how they link and where pictures go.
package chronicle

import (
	"cmp"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"cronista/internal/event"
	"cronista/internal/journal"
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
	// Plain makes Build write only the story, as a Markdown file for each session, for a blog.
	Plain bool
	// MaxBytes, if not 0, is the size within which a single file's pictures are scaled to fit.
	MaxBytes int64
	// Progress, if set, is told now and then how many of the log's records have been read.
	Progress func(done, total uint64)
}

// Format is a kind of file. Its value is the file name's extension.
type Format string

// The formats.
const (
	HTML     Format = "html"
	Markdown Format = "md"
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

	index, write := HTML.file(indexPage), writeSite
	switch {
	case o.Plain:
		index, write = "", writePlain
	case o.Single:
		index, write = FileName(l, o, HTML), stageSingleFiles
	}
	if err := write(out, l, o); err != nil {
		return Built{}, err
	}
	files := len(out.staged)
	if err := out.publish(l, o); err != nil {
		return Built{}, err
	}
	return Built{Index: filepath.Join(dir, index), Files: files}, nil
}

// Single writes a chronicle as one self-contained file. A session that does not exist is a refusal.
func Single(w io.Writer, l *journal.Log, o Options, f Format) error {
	if err := o.check(l); err != nil {
		return err
	}
	return writeSingleFiles(l, o, []*singleFile{{format: f, out: w}})
}

// besideSite reports whether the files are no part of a site, and so can share its folder.
func (o Options) besideSite() bool { return o.Single || o.Plain }

func (o Options) check(l *journal.Log) error {
	if o.Session == 0 {
		return nil
	}
	return told.Require(l, o.Session)
}

// FileName returns a name for what Single writes, safe on any system: "cronica-el-oasis-sesion-2.html".
func FileName(l *journal.Log, o Options, f Format) string {
	p := l.Printer()
	name := p.Text("chronicle.file.chronicle") + "-" + cmp.Or(slug(event.Masked(l.Title())), p.Text("chronicle.file.untitled"))
	if o.Session != 0 {
		name += "-" + p.Text("chronicle.file.session") + "-" + strconv.Itoa(o.Session)
	}
	if o.Viewer.GM {
		name += "-" + p.Text("chronicle.file.gm")
	}
	return f.file(name)
}

func slug(title string) string {
	const longest = 60
	words := strings.FieldsFunc(names.Fold(title), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	joined := strings.Join(words, "-")
	return strings.TrimRight(joined[:min(len(joined), longest)], "-")
}
