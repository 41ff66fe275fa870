// Package rolls finds past rolls, and lists them for a terminal, a program, a spreadsheet or a phone.
package rolls

import (
	"iter"
	"time"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
)

// Row is one roll as a viewer may know it.
type Row struct {
	N int
	// Session is 0 outside a session. Time is in the table's zone.
	Session int
	Time    time.Time
	// Secret is set until the table can see the roll.
	Secret bool

	// Roll is nil, and all that follows it zero, for a secret roll that the viewer may not see.
	Roll   *event.Roll
	By     event.User
	Seq    uint64
	Undone bool
	// Seal is the hash that was posted in the chat for the seal in force.
	Seal eventlog.Hash
	// Commitment is that of the seed which the roll drew on. Seed is empty until the viewer may know it.
	Commitment, Seed string
}

// Each yields the rolls that pass a filter, oldest first.
func Each(l *journal.Log, v event.Viewer, f Filter) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		reader, err := NewReader(l, v)
		if err != nil {
			yield(Row{}, err)
			return
		}
		for entry, err := range l.Entries(v) {
			if err != nil {
				yield(Row{}, err)
				return
			}
			row, ok := reader.Row(entry)
			if ok && f.To > 0 && row.N > f.To {
				return
			}
			if ok && f.passes(row) && !yield(row, nil) {
				return
			}
		}
	}
}

// seal is what a viewer may know of one seal.
type seal struct {
	event.Seal
	hash                 eventlog.Hash
	openSeed, secretSeed string
}

// Reader makes rows from a log's entries, for a caller that walks them itself.
type Reader struct {
	log   *journal.Log
	zone  *time.Location
	seals map[uint64]seal
}

// NewReader looks ahead for the seeds, which are revealed after the rolls that drew on them.
func NewReader(l *journal.Log, v event.Viewer) (*Reader, error) {
	r := &Reader{log: l, zone: l.Zone(), seals: map[uint64]seal{}}
	for record, err := range l.Records(l.ID, 1, l.Last) {
		if err != nil {
			return nil, err
		}
		if kind := event.TypeOf(record.Body); kind != event.TypeSeal && kind != event.TypeUnseal {
			continue
		}
		e, err := l.Key.Decode(record.Seq, record.Body)
		if err != nil {
			return nil, err
		}
		if l.Visible(e, v) {
			r.note(e, record.Hash)
		}
	}
	return r, nil
}

func (r *Reader) note(e event.Event, hash eventlog.Hash) {
	switch data := e.Data.(type) {
	case *event.Seal:
		r.seals[e.Seq] = seal{Seal: *data, hash: hash}
	case *event.Unseal:
		s := r.seals[data.Seal]
		if data.Secret {
			s.secretSeed = data.Seed
		} else {
			s.openSeed = data.Seed
		}
		r.seals[data.Seal] = s
	}
}

// Row returns an entry's row, if it is a roll.
func (r *Reader) Row(entry journal.Entry) (Row, bool) {
	row := Row{Time: entry.Time.In(r.zone)}
	if entry.InSession {
		row.Session = entry.Session
	}
	switch data := entry.Data.(type) {
	case *event.SecretRoll:
		row.N, row.Secret = data.N, true
	case *event.Roll:
		row.N, row.Secret, row.Roll = data.N, entry.Secret, data
		row.By, row.Seq, row.Undone = entry.By, entry.Seq, r.log.Undone(entry.Action)
		s := r.seals[data.Seal]
		row.Seal, row.Commitment, row.Seed = s.hash, s.Open, s.openSeed
		if data.Secret {
			row.Commitment, row.Seed = s.Secret, s.secretSeed
		}
	default:
		return Row{}, false
	}
	return row, true
}
