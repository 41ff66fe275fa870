package verify

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"io"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
)

// The page's data is an export cut down to what the check reads, gzipped and in base64. A record is
// one line: its body, which starts with "{", or one of these marks and a hash in hex. The browser
// works out the digests and hashes that are left out.
const (
	// markWithheld gives the digest of a body that the viewer may not see.
	markWithheld = '-'
	// markAbridged gives the digest of a body that has nothing to do with dice, whoever may see it.
	markAbridged = '~'
	// markHash is no record: it gives the stored hash of the one before, after each seal and at the end.
	markHash = '='
)

func writeData(w io.Writer, l *journal.Log, v event.Viewer) error {
	encoder := base64.NewEncoder(base64.StdEncoding, w)
	zipper, _ := gzip.NewWriterLevel(encoder, gzip.BestSpeed) // the level is valid
	lines := bufio.NewWriterSize(zipper, 1<<16)
	var line []byte
	for record, err := range l.Records(l.ID, 1, l.Last) {
		if err != nil {
			return err
		}
		if line, err = appendRecord(line[:0], record, l, v); err != nil {
			return err
		}
		if _, err := lines.Write(line); err != nil {
			return err
		}
	}
	return errors.Join(lines.Flush(), zipper.Close(), encoder.Close())
}

func appendRecord(line []byte, record eventlog.Record, l *journal.Log, v event.Viewer) ([]byte, error) {
	kind := event.TypeOf(record.Body)
	switch kind {
	case event.TypeSeal, event.TypeUnseal, event.TypeRoll, event.TypeRollTerms, event.TypeSecretRoll, event.TypeReveal:
		shown, err := visible(record, l, v)
		if err != nil {
			return nil, err
		}
		if shown {
			line = append(append(line, record.Body...), '\n')
		} else {
			line = appendMark(line, markWithheld, record.Digest)
		}
	default:
		line = appendMark(line, markAbridged, record.Digest)
	}
	if kind == event.TypeSeal || record.Seq == l.Last {
		line = appendMark(line, markHash, record.Hash)
	}
	return line, nil
}

// visible reports whether a viewer may see a record about dice. One for the table need not be decoded:
// nothing can hide it later, and its audience field comes before any text that a user wrote.
func visible(record eventlog.Record, l *journal.Log, v event.Viewer) (bool, error) {
	_, audience, _ := bytes.Cut(record.Body, []byte(`"audience":"`))
	if v.GM || bytes.HasPrefix(audience, []byte(event.ScopeTable+`"`)) {
		return true, nil
	}
	e, err := l.Key.Decode(record.Seq, record.Body)
	return err == nil && l.Visible(e, v), err
}

func appendMark(line []byte, mark byte, hash eventlog.Hash) []byte {
	return append(hex.AppendEncode(append(line, mark), hash[:]), '\n')
}
