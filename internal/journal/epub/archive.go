package epub

import (
	"archive/zip"
	"cmp"
	"hash/crc32"
	"io"
	"strings"
	"time"
)

const (
	folder      = "EPUB/"
	photoFolder = "photos/"
	xhtml       = "application/xhtml+xml"
)

// item is a file of the book, as the package document lists it.
type item struct {
	Href, Type, Properties string
}

// ID is the name that the spine knows it by.
func (it item) ID() string { return strings.ReplaceAll(it.Href, "/", "-") }

// archive is the ZIP file. After a failure it writes nothing more, and close reports it.
type archive struct {
	zip  *zip.Writer
	date time.Time
	err  error

	items []item
	// story is the reading order, and notes are the documents outside it.
	story, notes []item
}

// newArchive begins with the entry that tells an EPUB by its first bytes. It must be stored bare: with no
// compression, no extra field and no descriptor after it.
func newArchive(w io.Writer, date time.Time) *archive {
	const (
		mime      = "application/epub+zip"
		version   = 20
		firstDate = 1<<5 | 1 // 1 January 1980, in MS-DOS's form
	)
	a := &archive{zip: zip.NewWriter(w), date: date.UTC()}
	entry, err := a.zip.CreateRaw(&zip.FileHeader{
		Name: "mimetype", CreatorVersion: version, ReaderVersion: version,
		ModifiedDate: firstDate, //nolint:staticcheck // Modified would add an extra field
		CRC32:        crc32.ChecksumIEEE([]byte(mime)), CompressedSize64: uint64(len(mime)), UncompressedSize64: uint64(len(mime)),
	})
	if a.err = err; err == nil {
		_, a.err = io.WriteString(entry, mime)
	}
	return a
}

func (a *archive) fail(err error) { a.err = cmp.Or(a.err, err) }

// put writes a file that the package document does not list.
func (a *archive) put(path string, method uint16, data []byte) {
	if a.err != nil {
		return
	}
	entry, err := a.zip.CreateHeader(&zip.FileHeader{Name: path, Method: method, Modified: a.date})
	if a.err = err; err == nil {
		_, a.err = entry.Write(data)
	}
}

// add writes a file of the book. Pictures are compressed already.
func (a *archive) add(it item, data []byte) item {
	method := zip.Deflate
	if strings.HasPrefix(it.Type, "image/") {
		method = zip.Store
	}
	a.put(folder+it.Href, method, data)
	a.items = append(a.items, it)
	return it
}

func (a *archive) close() error {
	if a.err != nil {
		return a.err
	}
	return a.zip.Close()
}
