package live

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"io"
	"os"
	"path"
	"runtime"

	"cronista/internal/journal/chronicle"
)

// File is one of a chronicle's files.
type File struct {
	// Content is the caller's alone, and needs no closing. It stays whole whatever is committed meanwhile.
	Content *io.SectionReader
	// Type and ETag are ready for their headers. The ETag depends only on the content.
	Type, ETag string
	// SaveAs is a name for a download, in ASCII. It is empty for any other file.
	SaveAs string
}

var types = map[string]string{
	".html": "text/html; charset=utf-8",
	".md":   "text/markdown; charset=utf-8",
	".xml":  "application/atom+xml; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".jpg":  "image/jpeg",
	".png":  "image/png",
	".epub": "application/epub+zip",
	".zip":  "application/zip",
}

// inMemory is the size from which a file waits on disk.
const inMemory = 2 << 20

// stored is a file that has been made. It never changes.
type stored struct {
	File
	data io.ReaderAt
	size int64
}

func (s *stored) open() File {
	f := s.File
	f.Content = io.NewSectionReader(s, 0, s.size)
	return f
}

// ReadAt is what a File reads through, so that s lasts as long as any reader does.
func (s *stored) ReadAt(data []byte, offset int64) (int, error) {
	defer runtime.KeepAlive(s)
	return s.data.ReadAt(data, offset)
}

// store makes a file. If it is on disk, it is removed once neither the cache nor a reader has it.
func store(name string, write func(io.Writer) (saveAs string, err error)) (*stored, error) {
	var body overflow
	sum := sha256.New()
	w := bufio.NewWriterSize(io.MultiWriter(&body, sum), 32<<10)
	saveAs, err := write(w)
	if err = cmp.Or(err, w.Flush()); err != nil {
		if body.disk != nil {
			body.discard()
		}
		return nil, err
	}
	tag := `"` + base64.RawURLEncoding.EncodeToString(sum.Sum(nil)[:18]) + `"`
	s := &stored{File: File{Type: types[path.Ext(name)], ETag: tag, SaveAs: saveAs}, size: body.size}
	if s.data = bytes.NewReader(bytes.Clone(body.memory)); body.disk != nil {
		s.data = body.disk
		runtime.AddCleanup(s, func(discard func()) { discard() }, body.discard)
	}
	return s, nil
}

// overflow keeps what is written in memory, or else all of it in a temporary file.
type overflow struct {
	size    int64
	memory  []byte
	disk    *os.File
	discard func()
}

func (o *overflow) Write(data []byte) (n int, err error) {
	if o.size += int64(len(data)); o.size < inMemory {
		o.memory = append(o.memory, data...)
		return len(data), nil
	}
	if o.disk == nil {
		if o.disk, o.discard, err = chronicle.OpenSpool(); err != nil {
			return 0, err
		}
		if _, err = o.disk.Write(o.memory); err != nil {
			return 0, err
		}
		o.memory = nil
	}
	return o.disk.Write(data)
}
