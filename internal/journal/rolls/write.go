package rolls

import (
	"bufio"
	"fmt"
	"io"
	"iter"

	"cronista/internal/event"
	"cronista/internal/journal"
)

// Format is a way to write a list of rolls.
type Format string

// The formats. CSV parts its fields as a spreadsheet in the table's language expects: by semicolons
// in Spanish, where the comma is the decimal mark. CSVComma always uses commas.
const (
	Table    Format = "table"
	JSON     Format = "json"
	CSV      Format = "csv"
	CSVComma Format = "csv-comma"
)

type rowSeq = iter.Seq2[Row, error]

// Write lists the rolls that pass a filter, oldest first, without holding them in memory.
func Write(w io.Writer, l *journal.Log, v event.Viewer, f Filter, format Format) error {
	out, rows, p := bufio.NewWriter(w), Each(l, v, f), l.Printer()
	var err error
	switch {
	case format == Table:
		err = writeTable(out, p, rows)
	case format == JSON:
		err = writeJSON(out, rows)
	case format == CSV && p.Language() == event.Spanish:
		err = writeCSV(out, p, rows, ';')
	case format == CSV, format == CSVComma:
		err = writeCSV(out, p, rows, ',')
	default:
		err = fmt.Errorf("%q is not a format; choose from %s, %s, %s, %s", format, Table, JSON, CSV, CSVComma)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}
