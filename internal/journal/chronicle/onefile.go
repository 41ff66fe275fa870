package chronicle

import (
	"bytes"
	"io"
	"io/fs"

	"cronista/internal/journal/search/offline"
)

// oneFile takes a site's files, and writes only the one that was asked for.
type oneFile struct {
	name  string
	out   io.Writer
	found bool
}

func (f *oneFile) write(name string, content func(io.Writer) error) error {
	if name != f.name || f.found {
		return nil
	}
	f.found = true
	return content(f.out)
}

func (f *oneFile) keep(name string, data []byte) error { return f.write(name, writing(data)) }

// memoryFiles takes a site's files, and keeps them.
type memoryFiles map[string][]byte

func (m memoryFiles) write(name string, content func(io.Writer) error) error {
	var file bytes.Buffer
	err := content(&file)
	m[name] = file.Bytes()
	return err
}

func (m memoryFiles) keep(name string, data []byte) error { return m.write(name, writing(data)) }

// writePieces makes the whole index, since each piece depends on all that came before it.
func (s *Site) writePieces() (memoryFiles, error) {
	files := memoryFiles{}
	w := s.open(files)
	if err := s.fill(w.book, 0, func(bookmark) bool { return false }); err != nil {
		return nil, err
	}
	index, at := offline.NewWriter(w.piece), 0
	for docs, err := range s.corpus.Sessions() {
		if err != nil {
			return nil, err
		}
		if n := s.numbers[at]; w.chapter(n) != nil {
			w.indexSession(index, n, docs)
		}
		at++
	}
	return files, w.closeIndex(index)
}

func (s *Site) writePiece(out io.Writer, name string) error {
	files, err := s.pieces()
	switch {
	case err != nil:
		return err
	case files[name] == nil:
		return fs.ErrNotExist
	default:
		return writing(files[name])(out)
	}
}
