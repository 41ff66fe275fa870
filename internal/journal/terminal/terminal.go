// Package terminal writes what players typed so that a terminal shows it and does not obey it.
package terminal

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"cronista/internal/names"
)

// Table aligns the cells of consecutive rows. It holds them until Flush.
type Table struct{ w *tabwriter.Writer }

// NewTable returns a table whose columns are two spaces apart.
func NewTable(w io.Writer) Table { return Table{tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)} }

// Row adds a line, with each cell as names.Tidy leaves it. An empty first cell indents the rest.
func (t Table) Row(cells ...string) {
	tidy := make([]string, len(cells))
	for i, cell := range cells {
		tidy[i] = names.Tidy(cell)
	}
	fmt.Fprintln(t.w, strings.Join(tidy, "\t"))
}

// Flush writes the rows that are held. Later rows get column widths of their own.
func (t Table) Flush() error { return t.w.Flush() }

// AppendJSON appends encoded JSON to dst, escaping the control characters that JSON allows in a
// string, and the characters in also. The value that it encodes is the same.
func AppendJSON(dst, encoded []byte, also *unicode.RangeTable) []byte {
	for _, r := range string(encoded) {
		if r < unicode.MaxASCII || !unicode.In(r, unicode.Cc, also) {
			dst = utf8.AppendRune(dst, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			dst = fmt.Appendf(dst, `\u%04x`, unit)
		}
	}
	return dst
}
