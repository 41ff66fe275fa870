package chronicle

import (
	"archive/zip"
	"io"
	"path"
	"time"

	"cronista/internal/journal"
)

// pack takes plain Markdown's files in place of a folder. It holds back a first one that may be the only one.
type pack struct {
	zip  *zip.Writer
	date time.Time
	// names are those of the files so far. held is the first, while it is the only one.
	names map[string]bool
	held  *heldFile
	// always makes it an archive even of one file.
	always bool
}

type heldFile struct {
	name string
	data []byte
}

func newPack(w io.Writer, l *journal.Log) *pack {
	started, _ := l.Span()
	return &pack{zip: zip.NewWriter(w), date: started.UTC(), names: map[string]bool{}}
}

// writePack returns a name for what it wrote.
func writePack(w io.Writer, l *journal.Log, o Options, d *darkroom) (string, error) {
	files := newPack(w, l)
	if err := writePlain(files, l, o, d); err != nil {
		return "", err
	}
	if files.held != nil {
		_, err := w.Write(files.held.data)
		return files.held.name, err
	}
	return FileName(l, o, zipped), files.zip.Close()
}

func (p *pack) keep(name string, data []byte) error {
	const mostHeld = 4 << 20
	if p.names[name] {
		return nil
	}
	if p.names[name] = true; len(p.names) == 1 && !p.always && path.Ext(name) == ".md" && len(data) <= mostHeld {
		p.held = &heldFile{name, data}
		return nil
	}
	if first := p.held; first != nil {
		p.held = nil
		if err := p.stream(first.name, writing(first.data)); err != nil {
			return err
		}
	}
	return p.stream(name, writing(data))
}

func (p *pack) stream(name string, content func(io.Writer) error) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: p.date}
	if ext := path.Ext(name); ext == ".jpg" || ext == ".png" {
		header.Method = zip.Store
	}
	entry, err := p.zip.CreateHeader(header)
	if err != nil {
		return err
	}
	return content(entry)
}
