package journal

import (
	"cmp"
	"fmt"
	"iter"
	"runtime"

	"cronista/internal/event"
	"cronista/internal/eventlog"
)

// A batch is large enough to hide the cost of a goroutine, and small enough to stay in the cache.
const (
	batchRecords = 256
	batchBytes   = 256 << 10
	maxBatches   = 16
)

// Stored is a record as it is stored, with what its body says. A record with a nil Body, as in
// the players' export, has nothing else.
type Stored struct {
	eventlog.Record
	// Sum is the true SHA-256 of Body, to compare with Digest.
	Sum eventlog.Hash
	// Event is zero if Err says why the body could not be decoded.
	Event event.Event
	Err   error
}

// DecodeRecord hashes and decodes one record.
func DecodeRecord(key event.Key, r eventlog.Record) Stored {
	s := Stored{Record: r}
	if r.Body != nil {
		s.Sum = eventlog.Sum(r.Body)
		s.Event, s.Err = key.Decode(r.Seq, r.Body)
	}
	return s
}

// Follows returns an error unless s is the intact record that comes after prev. The zero Record
// precedes the first.
func (s *Stored) Follows(prev eventlog.Record) error {
	var cause string
	switch {
	case s.Seq != prev.Seq+1:
		cause = fmt.Sprintf("it is missing, and record %d is in its place", s.Seq)
	case s.Body != nil && s.Sum != s.Digest:
		cause = "its body does not match its digest"
	case s.Hash != eventlog.Link(prev.Hash, s.Digest):
		cause = "its hash does not follow from the record before"
	default:
		return nil
	}
	return errDamaged(prev.Seq+1, cause)
}

func errDamaged(seq uint64, cause string) error {
	return fmt.Errorf("record %d %w: %s", seq, eventlog.ErrDamaged, cause)
}

// Raw yields every record with its event, unfiltered and unchecked. It ends with an error if the
// database cannot be read; a body that cannot be decoded is a Stored with Err set.
func (l *Log) Raw() iter.Seq2[Stored, error] { return Decode(l.Records(l.ID, 1, l.Last)) }

// Checked is Raw that ends with an error at a break in the chain or a body that cannot be decoded.
func (l *Log) Checked() iter.Seq2[Stored, error] { return l.checked(1, l.Last) }

// checked is Checked for the records from one to another, both included.
func (l *Log) checked(from, to uint64) iter.Seq2[Stored, error] {
	return func(yield func(Stored, error) bool) {
		prev, err := l.record(from - 1)
		if err != nil {
			yield(Stored{}, err)
			return
		}
		for s, err := range decode(l.Key, l.Records(l.ID, from, to)) {
			if err = cmp.Or(err, s.Follows(prev), s.Err); err != nil {
				yield(Stored{}, err)
				return
			}
			if !yield(s, nil) {
				return
			}
			prev = s.Record
		}
		if prev.Seq != to {
			yield(Stored{}, errDamaged(prev.Seq+1, "it is missing"))
		}
	}
}

// record reads one record. Number 0 is the zero Record.
func (l *Log) record(seq uint64) (eventlog.Record, error) {
	if seq == 0 {
		return eventlog.Record{}, nil
	}
	for r, err := range l.Records(l.ID, seq, seq) {
		return r, err
	}
	return eventlog.Record{}, errDamaged(seq, "it is missing")
}

// event reads and decodes one record.
func (l *Log) event(seq uint64) (event.Event, error) {
	r, err := l.record(seq)
	if err != nil {
		return event.Event{}, err
	}
	return l.Key.Decode(r.Seq, r.Body)
}

// Decode runs DecodeRecord on every core, a few batches ahead of the loop, and yields the results
// in order. It reads records on the caller's goroutine, and needs their bodies to stay valid.
// An error from records comes after the records that preceded it.
func Decode(records iter.Seq2[eventlog.Record, error]) iter.Seq2[Stored, error] {
	return decode(event.Key{}, records)
}

// decode is Decode for records that may lack the first, which has the key.
func decode(key event.Key, records iter.Seq2[eventlog.Record, error]) iter.Seq2[Stored, error] {
	return func(yield func(Stored, error) bool) {
		p := pipeline{yield: yield, key: key, ahead: min(2*runtime.GOMAXPROCS(0), maxBatches)}
		for record, err := range records {
			if err != nil {
				if p.flush(0) {
					yield(Stored{}, err)
				}
				return
			}
			if record.Seq == 1 {
				p.key = event.KeyOf(record.Body)
			}
			p.filling = append(p.filling, Stored{Record: record})
			p.bytes += len(record.Body)
			if (len(p.filling) == batchRecords || p.bytes >= batchBytes) && !p.flush(p.ahead) {
				return
			}
		}
		p.flush(0)
	}
}

type pipeline struct {
	yield func(Stored, error) bool
	ahead int
	key   event.Key

	filling []Stored
	bytes   int
	// running has a channel for each batch in flight, oldest first. Each has room for its batch,
	// so no goroutine is left waiting if the loop ends early.
	running []chan []Stored
}

// flush starts the batch being filled, then yields batches until only keep are in flight.
func (p *pipeline) flush(keep int) bool {
	key, batch, done := p.key, p.filling, make(chan []Stored, 1)
	go func() { done <- decodeAll(key, batch) }()
	p.running, p.filling, p.bytes = append(p.running, done), nil, 0

	for len(p.running) > keep {
		ready := <-p.running[0]
		p.running = p.running[1:]
		for i := range ready {
			if !p.yield(ready[i], nil) {
				return false
			}
		}
		p.filling = ready[:0]
	}
	return true
}

func decodeAll(key event.Key, batch []Stored) []Stored {
	for i := range batch {
		batch[i] = DecodeRecord(key, batch[i].Record)
	}
	return batch
}
