package eventlog_test

import (
	"encoding/binary"
	"errors"
	"slices"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"cronista/internal/eventlog"
)

// against times work and its floor in turn, and reports their medians and the ratio between them.
func against(b *testing.B, work, floor func()) {
	var times [2][]time.Duration
	for b.Loop() {
		for i, run := range []func(){work, floor} {
			start := time.Now()
			run()
			times[i] = append(times[i], time.Since(start))
		}
	}
	median := func(all []time.Duration) float64 {
		slices.Sort(all)
		return float64(all[len(all)/2])
	}
	b.ReportMetric(median(times[0]), "ns/op")
	b.ReportMetric(median(times[1]), "floor-ns/op")
	b.ReportMetric(median(times[0])/median(times[1]), "×floor")
}

// The floor is opening an empty database.
func BenchmarkOpenMillion(b *testing.B) {
	reopen := func(path string) func() {
		return func() {
			db, err := eventlog.Open(path)
			must(b, err)
			must(b, db.Close())
		}
	}
	against(b, reopen(filled(b, 1_000_000)), reopen(filled(b, 0)))
}

// A roll stores an event, its update's id and the reply owed. The floor is one bare bbolt put.
func BenchmarkCommitRoll(b *testing.B) {
	db := open(b, filled(b, 1000))
	bare, err := bolt.Open(tempPath(b), 0o600, nil)
	must(b, err)
	defer bare.Close()
	var n uint64
	key, event := func() []byte { return binary.BigEndian.AppendUint64(nil, n) }, body("a", 0)
	against(b, func() {
		must(b, db.Update(func(tx *eventlog.Tx) error {
			_, err := tx.Append("a", event)
			err = errors.Join(err, tx.Side("owed").Delete(key()))
			n++
			return errors.Join(err, tx.Side("seen").Put(key(), key()), tx.Side("owed").Put(key(), event[:200]))
		}))
	}, func() {
		must(b, bare.Update(func(tx *bolt.Tx) error {
			bucket, err := tx.CreateBucketIfNotExists([]byte("rolls"))
			must(b, err)
			return bucket.Put(key(), event)
		}))
	})
}
