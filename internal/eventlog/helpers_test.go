package eventlog_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cronista/internal/eventlog"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func tempPath(tb testing.TB) string { return filepath.Join(tb.TempDir(), "cronista.db") }

func open(tb testing.TB, path string) *eventlog.DB {
	tb.Helper()
	db, err := eventlog.Open(path)
	must(tb, err)
	tb.Cleanup(func() { _ = db.Close() })
	return db
}

// serve opens a database as the bot does, and returns a function that stops it.
func serve(tb testing.TB, path string) (db *eventlog.DB, stop func()) {
	tb.Helper()
	db = open(tb, path)
	socket, err := db.Serve()
	must(tb, err)
	stop = func() {
		must(tb, socket.Close())
		must(tb, db.Close())
	}
	tb.Cleanup(stop)
	return db, stop
}

func openReader(tb testing.TB, path string) eventlog.ReadCloser {
	tb.Helper()
	r, err := eventlog.OpenReader(path)
	must(tb, err)
	tb.Cleanup(func() { _ = r.Close() })
	return r
}

var padding = strings.Repeat("·", 200)

func body(id eventlog.ID, n int) []byte { return fmt.Appendf(nil, "story of %s %d %s", id, n, padding) }

// fill appends n records of about 450 bytes.
func fill(tb testing.TB, db *eventlog.DB, id eventlog.ID, n int) {
	tb.Helper()
	for done := 0; done < n; {
		must(tb, db.Update(func(tx *eventlog.Tx) error {
			for end := min(n, done+10_000); done < end; done++ {
				if _, err := tx.Append(id, body(id, done)); err != nil {
					return err
				}
			}
			return nil
		}))
	}
}

// filled returns a closed database with one log, called "a".
func filled(tb testing.TB, n int) string {
	tb.Helper()
	db := open(tb, tempPath(tb))
	fill(tb, db, "a", n)
	must(tb, db.Close())
	return db.Path()
}

// scan reads a whole log, checking its chain, and returns its length.
func scan(r eventlog.Reader, id eventlog.ID, each func(eventlog.Record)) (int, error) {
	var prev eventlog.Record
	for record, err := range r.Records(id, 1, 0) {
		if err != nil {
			return int(prev.Seq), err
		}
		if want := eventlog.Next(prev, record.Body); want.Seq != record.Seq || want.Hash != record.Hash || want.Digest != record.Digest {
			return int(prev.Seq), fmt.Errorf("the chain breaks at %d", want.Seq)
		}
		if prev = record; each != nil {
			each(record)
		}
	}
	return int(prev.Seq), nil
}

func wantLength(tb testing.TB, r eventlog.Reader, id eventlog.ID, want int) {
	tb.Helper()
	if got, err := scan(r, id, nil); err != nil || got != want {
		tb.Fatalf("log %s has %d records (%v), want %d", id, got, err, want)
	}
}

func content(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	must(tb, err)
	return data
}

func fileHas(tb testing.TB, path, text string) bool {
	return bytes.Contains(content(tb, path), []byte(text))
}

func folderOf(tb testing.TB, path string) []string {
	tb.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	must(tb, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}
