package archive

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cronista/internal/eventlog"
)

// MaxLine is the most bytes in a line: room for the largest photo, in base 64.
const MaxLine = eventlog.MaxBlob/3*4 + 1<<10

// Edition says whom an export was made for.
type Edition string

// The editions.
const (
	Players Edition = "players"
	GM      Edition = "gm"
)

// Line is one line of an export. At most one of Record, Blob and End is set; none, for a kind of line that
// this version does not know. What they point to is the caller's to keep.
type Line struct {
	// Number counts from 1.
	Number int
	// Record has a nil Body if the export omits it. Its hashes are as written, unchecked.
	Record *eventlog.Record
	Blob   *Blob
	End    *End
	// Session, if set, is the session that the campaign is in from the Record on, where its body does not say.
	Session *int
}

// Blob is a photo's file. Lines has checked it against its sum.
type Blob struct {
	Sum  eventlog.Hash
	Data []byte
}

// End is the closing line, which shows that a file was not cut by accident. It proves nothing.
type End struct {
	Records uint64
	Edition Edition
}

// LineError is what is wrong with one line of an export.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

// Lines reads an export in UTF-8 or, with a byte-order mark, UTF-16. It skips blank lines and takes
// either line ending. It ends after an error, which is a *LineError.
func Lines(r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		scanner := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
		scanner.Buffer(make([]byte, 64<<10), MaxLine)
		scanner.Split(splitLongLines())
		number, first := 1, true
		for ; scanner.Scan(); number++ {
			text := bytes.TrimSpace(scanner.Bytes())
			if len(text) == 0 {
				continue
			}
			line, err := parseLine(text, first)
			if err != nil {
				yield(Line{}, &LineError{number, err})
				return
			}
			if line.Number, first = number, false; !yield(line, nil) {
				return
			}
		}
		err := scanner.Err()
		if errors.Is(err, bufio.ErrTooLong) {
			err = fmt.Errorf("it is longer than the limit of %d MB", MaxLine>>20)
		}
		if err != nil {
			yield(Line{}, &LineError{number, err})
		}
	}
}

// fields is every kind of line at once. Names are matched exactly and may not repeat, so that no
// other reader of JSON can see a different record in the same line.
type fields struct {
	Seq     uint64  `json:"seq"`
	Digest  string  `json:"digest"`
	Hash    string  `json:"hash"`
	Body    *string `json:"body"`
	Session *int    `json:"session"`

	Photo string `json:"photo"`
	Data  []byte `json:"data"`

	End     uint64  `json:"end"`
	Edition Edition `json:"edition"`
	Photos  int     `json:"photos"`
}

func parseLine(text []byte, first bool) (Line, error) {
	var f fields
	err := json.Unmarshal(text, &f)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF) && text[0] == '{' && len(text) > 1:
		return Line{}, errors.New("it stops halfway, so the file was cut short")
	case err != nil && first:
		return Line{}, errors.New("this is not a Cronista export, which journal export writes as one JSON object a line")
	case err != nil:
		return Line{}, errors.New("it is damaged: it is not the JSON of a record or a photo")
	case f.Hash != "" || f.Digest != "" || f.Seq != 0 || f.Body != nil:
		record, err := f.record()
		return Line{Record: record, Session: f.Session}, err
	case f.Photo != "":
		blob, err := f.blob()
		return Line{Blob: blob}, err
	case f.End != 0:
		return Line{End: &End{Records: f.End, Edition: f.Edition}}, nil
	default:
		return Line{}, nil
	}
}

func (f *fields) record() (*eventlog.Record, error) {
	digest, errDigest := eventlog.ParseHash(f.Digest)
	hash, errHash := eventlog.ParseHash(f.Hash)
	if f.Seq == 0 || errDigest != nil || errHash != nil {
		return nil, errors.New("it is damaged: a record needs a seq, and a digest and a hash of 64 hexadecimal digits")
	}
	r := &eventlog.Record{Seq: f.Seq, Digest: digest, Hash: hash}
	if f.Body != nil {
		if len(*f.Body) > eventlog.MaxBody {
			return nil, fmt.Errorf("the body of record %d is longer than the limit of %d MB", f.Seq, eventlog.MaxBody>>20)
		}
		r.Body = append([]byte{}, *f.Body...)
	}
	return r, nil
}

func (f *fields) blob() (*Blob, error) {
	if len(f.Data) > eventlog.MaxBlob {
		return nil, fmt.Errorf("the photo is larger than the limit of %d MB", eventlog.MaxBlob>>20)
	}
	sum, err := eventlog.ParseHash(f.Photo)
	if err != nil || len(f.Data) == 0 || sum != eventlog.Sum(f.Data) {
		return nil, errors.New("it is damaged: the photo does not match its SHA-256")
	}
	return &Blob{Sum: sum, Data: f.Data}, nil
}

// splitLongLines is bufio.ScanLines, which would search a photo's line from its start after every read.
func splitLongLines() bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && bytes.IndexByte(data[searched:], '\n') < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		return bufio.ScanLines(data, atEOF)
	}
}
