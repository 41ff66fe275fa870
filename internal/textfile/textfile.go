// Package textfile reads a text file as people's editors really save it.
package textfile

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"cronista/internal/msg"
)

// formats names the files that people send in place of plain text, by how each begins.
var formats = []struct{ magic, name string }{
	{"%PDF-", "PDF"},
	{"PK\x03\x04", "DOCX/ODT/XLSX/ZIP"},
	{"\xd0\xcf\x11\xe0", "DOC/XLS"},
	{`{\rtf`, "RTF"},
	{"\x89PNG", "PNG"},
	{"\xff\xd8\xff", "JPEG"},
	{"GIF87a", "GIF"},
	{"GIF89a", "GIF"},
}

// boms lists UTF-32 first, since its little-endian mark begins with that of UTF-16.
var boms = []struct {
	mark     string
	encoding encoding.Encoding
}{
	{"\xff\xfe\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
	{"\x00\x00\xfe\xff", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
	{"\xff\xfe", utf16LE},
	{"\xfe\xff", utf16BE},
	{"\xef\xbb\xbf", unicode.UTF8},
}

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)

	lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")
)

// Decode returns the text of a file in UTF-8, UTF-16 or Windows-1252, with no byte order mark and
// with every line ended by LF. Anything that is not text is a *msg.Refusal.
func Decode(data []byte) (string, error) {
	for _, format := range formats {
		if bytes.HasPrefix(data, []byte(format.magic)) {
			return "", msg.Refuse("paste.file.format", "Format", format.name)
		}
	}
	decoded, err := encodingOf(data).NewDecoder().Bytes(data)
	// Old Windows editors end a file with Ctrl-Z.
	text := strings.TrimRight(strings.TrimLeft(string(decoded), "\ufeff"), "\x00\x1a")
	if err != nil || isBinary(text) {
		return "", msg.Refuse("paste.file.binary")
	}
	return lineEnds.Replace(text), nil
}

func encodingOf(data []byte) encoding.Encoding {
	for _, bom := range boms {
		if bytes.HasPrefix(data, []byte(bom.mark)) {
			return bom.encoding
		}
	}
	// In UTF-16, every other byte of Latin text is zero.
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch enough := len(data) / 4; {
	case zeros[1] > enough && zeros[1] > 4*zeros[0]:
		return utf16LE
	case zeros[0] > enough && zeros[0] > 4*zeros[1]:
		return utf16BE
	case utf8.Valid(data):
		return unicode.UTF8
	default:
		return charmap.Windows1252
	}
}

// isBinary tolerates a few stray control characters, but no NUL.
func isBinary(text string) bool {
	const fewest, oneIn = 2, 25
	odd := 0
	for _, r := range text {
		switch {
		case r == 0:
			return true
		case r == utf8.RuneError, r < ' ' && !strings.ContainsRune("\t\n\v\f\r", r):
			odd++
		}
	}
	return odd > fewest && odd*oneIn > len(text)
}
