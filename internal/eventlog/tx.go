package eventlog

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	bolt "go.etcd.io/bbolt"
)

// Tx is a transaction, valid only inside the function that it was given to, on one goroutine.
// It is a Reader that sees its own writes. Once it has met a damaged page, all its methods fail and
// so does the transaction, whatever the function returns.
type Tx struct {
	queryFunc
	bolt       *bolt.Tx
	db         *DB
	damage     error
	scrub      bool
	checkedTop *bucket

	erased []ID
}

// do runs code that touches the file.
func (tx *Tx) do(touch func() error) error {
	if tx.damage != nil {
		return tx.damage
	}
	if tx.bolt.DB() == nil {
		return errors.New("eventlog: the transaction has ended")
	}
	err := guard(tx.db.path, touch)
	if errors.Is(err, ErrDamaged) {
		tx.damage = err
	}
	return err
}

func (tx *Tx) ask(q query) (a answer, err error) {
	err = tx.do(func() error {
		a, err = q.run(tx.top(), tx.db.path)
		return err
	})
	if err == nil {
		tx.touched(len(a.Data))
	}
	return a, err
}

// touched counts bytes read from the mapped file, and releases its pages when they are many.
func (tx *Tx) touched(bytes int) {
	if tx.db.mappedBytes.Add(int64(bytes)) > residentBytes {
		tx.db.mappedBytes.Store(0)
		release(tx.bolt)
	}
}

// top must be called under guard.
func (tx *Tx) top() *bucket {
	if tx.checkedTop == nil {
		tx.checkedTop = top(tx.bolt)
	}
	return tx.checkedTop
}

func (tx *Tx) meta() *bucket { return tx.top().child([]byte(metaBucket)) }

// Append adds a record to a log, creating the log if need be.
func (tx *Tx) Append(id ID, body []byte) (Record, error) {
	if err := errors.Join(id.Check(), checkSize("record", body, MaxBody)); err != nil {
		return Record{}, err
	}
	prev, err := tx.Head(id)
	if errors.Is(err, ErrNotFound) {
		err = tx.publish(id)
	}
	if err != nil {
		return Record{}, err
	}
	r := Next(prev, body)
	if err := tx.putRecord(id, r); err != nil {
		return Record{}, err
	}
	return r, nil
}

// publish creates a log, or makes a staged one visible, and lists it last.
func (tx *Tx) publish(id ID) error {
	return tx.do(func() error {
		if string(tx.meta().get([]byte(stagedKey))) == string(id) {
			return fmt.Errorf("log %q is being loaded: %w", id, ErrExists)
		}
		records, err := tx.bucket(recordsName(id))
		if err != nil {
			return err
		}
		order, err := tx.meta().bolt.NextSequence()
		if err != nil {
			return err
		}
		return records.bolt.SetSequence(order)
	})
}

func (tx *Tx) putRecord(id ID, r Record) error {
	tx.db.mappedBytes.Add(int64(len(r.Body)))
	return tx.do(func() error {
		records, err := tx.bucket(recordsName(id))
		if err != nil {
			return err
		}
		records.bolt.FillPercent = 1 // nothing is ever inserted before the end
		return records.put(seqKey(r.Seq), recordValue(r))
	})
}

// order returns a log's place in the order of creation, or 0 if there is none. It must be called under guard.
func (tx *Tx) order(id ID) uint64 {
	if records := published(tx.top(), id); records != nil {
		return records.bolt.Sequence()
	}
	return 0
}

// bucket returns a bucket to write to, creating it if need be. It must be called under guard.
func (tx *Tx) bucket(name []byte) (*bucket, error) { return tx.top().ensureChild(name) }

func checkSize(what string, data []byte, limit int) error {
	if len(data) > limit {
		return fmt.Errorf("a %s of %d bytes is over the limit of %d", what, len(data), limit)
	}
	return nil
}

// Erased returns the logs that this transaction has erased.
func (tx *Tx) Erased() []ID { return slices.Clone(tx.erased) }

// Format returns the format that the file is in.
func (tx *Tx) Format() (format int) {
	_ = tx.do(func() (err error) { // Open has checked the number, and the transaction remembers damage
		format, err = strconv.Atoi(string(tx.meta().get([]byte(formatKey))))
		return err
	})
	return format
}

// MarkUpgraded says that the file is now in the current format, so that earlier releases refuse it.
func (tx *Tx) MarkUpgraded() error {
	return tx.do(func() error { return tx.meta().put([]byte(formatKey), []byte(strconv.Itoa(Format))) })
}
