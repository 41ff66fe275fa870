package chronicle

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/base64"
	"errors"
	"io"
	"os"
	"path"
	"regexp"
	"strings"

	"cronista/internal/journal/epub"
)

// shelf has what reads each copy of a photo that is already made, by its name less the extension.
// It is only a saving: a copy that cannot be read is made again.
type shelf map[string]func() ([]byte, error)

func (s shelf) put(name string, read func() ([]byte, error)) {
	s[strings.TrimSuffix(path.Base(name), path.Ext(name))] = read
}

// take returns a copy, or nil.
func (s shelf) take(stem string) []byte {
	if read := s[stem]; read != nil {
		if data, err := read(); err == nil {
			return data
		}
	}
	return nil
}

// holdsPictures reports whether a file that a build has written is a picture, or has them inside.
func holdsPictures(name string, o Options) bool {
	ext := path.Ext(name)
	return name != previewFile && (ext == ".jpg" || ext == ".png" || ext == ".epub" || ext == ".md" && o.Single && o.Only == "")
}

// stock shelves the copies of one size that earlier builds left in the folder, in files that nobody has changed.
func (f *folder) stock(side int) {
	for _, old := range f.previous.Files {
		if old.Side != side {
			continue
		}
		if sum, err := f.digest(old.Name); err != nil || sum != old.SHA256 {
			continue
		}
		switch path.Ext(old.Name) {
		case ".epub":
			f.inspect(old.Name, func(file *os.File) { f.stockFromBook(old.Name, file) })
		case ".md":
			f.inspect(old.Name, func(file *os.File) { f.stockFromBundle(old.Name, file) })
		default:
			f.shelf.put(old.Name, func() ([]byte, error) { return f.root.ReadFile(old.Name) })
		}
	}
}

// inspect lends a file, if it can be opened. None stays open, since the build will replace it.
func (f *folder) inspect(name string, use func(*os.File)) {
	if file, err := f.root.Open(name); err == nil {
		defer file.Close()
		use(file)
	}
}

func (f *folder) readAt(name string, offset, size int64) (data []byte, err error) {
	err = os.ErrNotExist
	f.inspect(name, func(file *os.File) { data, err = io.ReadAll(io.NewSectionReader(file, offset, size)) })
	return data, err
}

// stockFromBook relies on a book's pictures being stored with no compression.
func (f *folder) stockFromBook(name string, file *os.File) {
	info, err := file.Stat()
	if err != nil {
		return
	}
	book, err := zip.NewReader(file, info.Size())
	if err != nil {
		return
	}
	for _, entry := range book.File {
		if offset, err := entry.DataOffset(); err == nil && strings.HasPrefix(entry.Name, epub.Photos) {
			f.shelf.put(entry.Name, func() ([]byte, error) { return f.readAt(name, offset, int64(entry.CompressedSize64)) })
		}
	}
}

// definition matches how writeDefinitions opens a photo's line. Typed text cannot, as its brackets are escaped.
var definition = regexp.MustCompile(`^\[(` + photoFolder + `/[\w-]+\.\w+)\]: data:image/\w+;base64,`)

func (f *folder) stockFromBundle(name string, file *os.File) {
	for lines, start := bufio.NewReader(file), int64(0); ; {
		line, err := lines.ReadSlice('\n')
		match := definition.FindStringSubmatch(string(line[:min(len(line), 100)]))
		end := start + int64(len(line))
		for errors.Is(err, bufio.ErrBufferFull) {
			line, err = lines.ReadSlice('\n')
			end += int64(len(line))
		}
		if err != nil {
			return
		}
		if match != nil {
			from := start + int64(len(match[0]))
			f.shelf.put(match[1], func() ([]byte, error) {
				encoded, err := f.readAt(name, from, end-from)
				if err != nil {
					return nil, err
				}
				return io.ReadAll(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(encoded)))
			})
		}
		start = end
	}
}
