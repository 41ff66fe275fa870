package eventlog_test

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"testing"

	"cronista/internal/eventlog"
)

// secrets gives the log "gone" one of everything, among the records of "kept".
func secrets(t *testing.T, db *eventlog.DB) {
	for range 20 {
		fill(t, db, "gone", 7)
		fill(t, db, "kept", 7)
		must(t, db.Update(func(tx *eventlog.Tx) error {
			_, err := tx.PutBlob("gone", bytes.Repeat([]byte("photo of gone"), 2000))
			return errors.Join(err,
				tx.SideOf("gone", "seeds").Put([]byte("k"), []byte("seed of gone")),
				tx.SideOf("gone2", "seeds").Put([]byte("k"), []byte("a neighbour")),
				tx.Side("owed").Put([]byte("k"), []byte("reply of gone")))
		}))
	}
}

func eraseGone(tx *eventlog.Tx) error {
	return errors.Join(tx.Side("owed").Delete([]byte("k")), tx.Erase("gone"))
}

func wantErased(t *testing.T, db *eventlog.DB) {
	t.Helper()
	if fileHas(t, db.Path(), "of gone") {
		t.Error("erased bytes are still in the file")
	}
	if logs, err := db.Logs(); err != nil || !slices.Equal(logs, []eventlog.ID{"kept"}) {
		t.Errorf("the logs are %v, %v", logs, err)
	}
	wantLength(t, db, "kept", 140)
}

func TestEraseLeavesNoBytes(t *testing.T) {
	db := open(t, tempPath(t))
	secrets(t, db)
	must(t, db.Update(eraseGone))
	wantErased(t, db)
	must(t, db.View(func(tx *eventlog.Tx) error {
		if tx.SideOf("gone2", "seeds").Get([]byte("k")) == nil {
			t.Error("a log with a longer name lost its side bucket")
		}
		return nil
	}))
	must(t, db.Close())
	db = open(t, db.Path())
	wantErased(t, db)
	fill(t, db, "gone", 2)
	wantLength(t, db, "gone", 2)
}

// An open snapshot holds the scrub back, so a copy of the file taken then is what a crash between
// the commit and the scrub would leave.
func TestEraseWaitsForReadersAndSurvivesACrash(t *testing.T) {
	db, crashed := open(t, tempPath(t)), tempPath(t)
	secrets(t, db)
	erased := make(chan error)
	must(t, db.View(func(old *eventlog.Tx) error {
		go func() { erased <- db.Update(eraseGone) }()
		for _, err := db.Head("gone"); err == nil; {
			_, err = db.Head("gone")
		}
		wantLength(t, old, "gone", 140)
		return os.WriteFile(crashed, content(t, db.Path()), 0o600)
	}))
	must(t, <-erased)
	wantErased(t, db)

	if !fileHas(t, crashed, "of gone") {
		t.Fatal("the copy was taken after the scrub")
	}
	wantErased(t, open(t, crashed))
}

func TestLoadIsAllOrNothing(t *testing.T) {
	db, crashed := open(t, tempPath(t)), tempPath(t)
	fill(t, db, "kept", 140)
	const records = 20 // more than a Loader holds
	load := func(id eventlog.ID, then func() error) error {
		return db.Load(id, func(l *eventlog.Loader) error {
			must(t, l.PutBlob([]byte("photo of "+id)))
			for range records {
				_, err := l.Append(bytes.Repeat([]byte("story of "+id), 80_000))
				must(t, err)
			}
			if _, err := db.Head(id); !errors.Is(err, eventlog.ErrNotFound) {
				t.Errorf("a log shows before it is whole: %v", err)
			}
			return then()
		})
	}

	failure := errors.New("no")
	err := load("gone", func() error { return errors.Join(os.WriteFile(crashed, content(t, db.Path()), 0o600), failure) })
	if !errors.Is(err, failure) || !fileHas(t, crashed, "of gone") {
		t.Fatalf("Load = %v, or nothing was staged", err)
	}
	wantErased(t, db)
	wantErased(t, open(t, crashed))

	must(t, load("new", func() error { return nil }))
	wantLength(t, db, "new", records)
	if _, err := db.Blob("new", eventlog.Sum([]byte("photo of new"))); err != nil {
		t.Error(err)
	}
	if err := load("new", nil); !errors.Is(err, eventlog.ErrExists) {
		t.Errorf("loading it again: %v", err)
	}
}
