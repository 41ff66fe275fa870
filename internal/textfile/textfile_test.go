package textfile_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/textfile"
)

func TestDecodeEveryEncodingAndLineEnd(t *testing.T) {
	const want = "Nombre: Íñigo «el Ñu» – 5 €\n\nPercepción\t8\n"
	encodings := map[string]encoding.Encoding{
		"UTF-8":             unicode.UTF8,
		"UTF-8 with BOM":    unicode.UTF8BOM,
		"UTF-16LE":          unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE":          unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-16LE with BOM": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE with BOM": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"UTF-32LE with BOM": utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		"Windows-1252":      charmap.Windows1252,
	}
	for name, e := range encodings {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			data, err := e.NewEncoder().String(strings.ReplaceAll(want, "\n", end))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := textfile.Decode([]byte(data)); err != nil || got != want {
				t.Errorf("%s, %q: got %q, %v", name, end, got, err)
			}
		}
	}
}

func TestDecodeRefusesWhatIsNotText(t *testing.T) {
	for data, want := range map[string]string{
		"%PDF-1.7\nFísico 8":               "PDF",
		"PK\x03\x04word/document.xml":      "DOCX",
		`{\rtf1\ansi Sigilo 4}`:            "RTF",
		"\xff\xd8\xff\xe0JFIF":             "JPEG",
		"RIFF\x24\x00\x00\x00WEBPVP8 \x18": ".txt",
		"\x01\x02\x03\x04\x05\x90\x8f":     ".txt",
	} {
		_, err := textfile.Decode([]byte(data))
		if got, _ := locale.For(event.English).Refusal(err); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want a refusal that names %s", data, got, want)
		}
	}
}
