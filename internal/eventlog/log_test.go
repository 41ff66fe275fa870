package eventlog_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"cronista/internal/eventlog"
)

func TestChainIsAsDocumented(t *testing.T) {
	first := eventlog.Next(eventlog.Record{}, []byte("uno"))
	second := eventlog.Next(first, []byte("dos"))

	hash := [32]byte{}
	for _, text := range []string{"uno", "dos"} {
		digest := sha256.Sum256([]byte(text))
		hash = sha256.Sum256(append(hash[:], digest[:]...))
	}
	if second.Seq != 2 || second.Hash != hash {
		t.Errorf("got record %d with %s, want 2 with %x", second.Seq, second.Hash, hash)
	}
	if parsed, err := eventlog.ParseHash(strings.ToUpper(second.Hash.String())); err != nil || parsed != hash {
		t.Errorf("ParseHash = %s, %v", parsed, err)
	}
	for _, bad := range []string{"", "abc", strings.Repeat("g", 64), strings.Repeat("a", 66)} {
		if _, err := eventlog.ParseHash(bad); err == nil {
			t.Errorf("ParseHash took %q", bad)
		}
	}
}

func TestEveryRouteReadsTheSame(t *testing.T) {
	path := tempPath(t)
	db, stop := serve(t, path)
	fill(t, db, "z", 3000)
	fill(t, db, "a", 1)
	photo := []byte(strings.Repeat("photo", 300_000))
	must(t, db.Update(func(tx *eventlog.Tx) error {
		_, err := tx.PutBlob("z", photo)
		return err
	}))

	check := func(route string, r eventlog.Reader) {
		t.Helper()
		if logs, err := r.Logs(); err != nil || !slices.Equal(logs, []eventlog.ID{"z", "a"}) {
			t.Errorf("%s: logs are %v, %v", route, logs, err)
		}
		wantLength(t, r, "z", 3000)
		if head, err := r.Head("z"); err != nil || head.Seq != 3000 || string(head.Body) != string(body("z", 2999)) {
			t.Errorf("%s: head is %d, %v", route, head.Seq, err)
		}
		var kept []eventlog.Record
		for record, err := range r.Records("z", 10, 2500) {
			must(t, err)
			kept = append(kept, record)
		}
		if len(kept) != 2491 || string(kept[0].Body) != string(body("z", 9)) {
			t.Errorf("%s: a range gave %d records, from %q", route, len(kept), kept[0].Body)
		}
		if blob, err := r.Blob("z", eventlog.Sum(photo)); err != nil || !slices.Equal(blob, photo) {
			t.Errorf("%s: blob has %d bytes, %v", route, len(blob), err)
		}
		_, noBlob := r.Blob("a", eventlog.Sum(photo))
		_, noHead := r.Head("nobody")
		_, noRecords := scan(r, "nobody", nil)
		for _, err := range []error{noBlob, noHead, noRecords} {
			if !errors.Is(err, eventlog.ErrNotFound) {
				t.Errorf("%s: got %v, want ErrNotFound", route, err)
			}
		}
	}
	check("database", db)
	must(t, db.View(func(tx *eventlog.Tx) error {
		check("transaction", tx)
		return nil
	}))
	check("socket", openReader(t, path))
	stop()
	check("file", openReader(t, path))
}

func TestTransactionIsAllOrNothing(t *testing.T) {
	db := open(t, tempPath(t))
	fill(t, db, "a", 1)
	write := func(tx *eventlog.Tx) {
		_, err := tx.Append("a", []byte("lost"))
		must(t, errors.Join(err, tx.Side("owed").Put([]byte("k"), []byte("v"))))
		wantLength(t, tx, "a", 2)
	}

	refused := errors.New("refused")
	if err := db.Update(func(tx *eventlog.Tx) error { write(tx); return refused }); !errors.Is(err, refused) {
		t.Errorf("Update = %v", err)
	}
	func() {
		defer func() {
			if got := recover(); got != "mine" {
				t.Errorf("the caller's panic came out as %v", got)
			}
		}()
		_ = db.Update(func(tx *eventlog.Tx) error { write(tx); panic("mine") })
	}()

	wantLength(t, db, "a", 1)
	must(t, db.Update(func(tx *eventlog.Tx) error {
		if got := tx.Side("owed").Get([]byte("k")); got != nil {
			t.Errorf("a side value outlived its transaction: %q", got)
		}
		return nil
	}))
}

func TestSides(t *testing.T) {
	db := open(t, tempPath(t))
	must(t, db.Update(func(tx *eventlog.Tx) error {
		side, value := tx.Side("s"), []byte("reused")
		must(t, side.Delete([]byte("absent")))
		must(t, errors.Join(side.Put([]byte("b"), value), side.Put([]byte("a"), nil), tx.SideOf("x", "s").Put([]byte("c"), value)))
		clear(value)
		for want := uint64(1); want <= 2; want++ {
			if n, err := side.Next(); n != want || err != nil {
				t.Errorf("Next = %d, %v", n, err)
			}
		}
		return nil
	}))
	must(t, db.Update(func(tx *eventlog.Tx) error {
		side := tx.Side("s")
		if side.Get([]byte("a")) == nil || side.Get([]byte("c")) != nil {
			t.Error("an empty value must be present, and another bucket's absent")
		}
		var seen []string
		for key, value := range side.All() {
			seen = append(seen, fmt.Sprintf("%s=%s", key, value))
			must(t, side.Delete(key))
		}
		if !slices.Equal(seen, []string{"a=", "b=reused"}) || side.Get([]byte("b")) != nil {
			t.Errorf("All gave %q", seen)
		}
		return nil
	}))
}

func TestLimits(t *testing.T) {
	db := open(t, tempPath(t))
	must(t, db.Update(func(tx *eventlog.Tx) error {
		_, long := tx.Append("a", make([]byte, eventlog.MaxBody+1))
		_, large := tx.PutBlob("a", make([]byte, eventlog.MaxBlob+1))
		_, unnamed := tx.Append("", nil)
		_, slashed := tx.Append("a/b", nil)
		if long == nil || large == nil || unnamed == nil || slashed == nil {
			t.Errorf("got %v, %v, %v and %v", long, large, unnamed, slashed)
		}
		return nil
	}))
	if logs, _ := db.Logs(); len(logs) != 0 {
		t.Errorf("refused writes left %v", logs)
	}
}

func TestRecordsFillTheirPages(t *testing.T) {
	const n = 5000
	db := open(t, tempPath(t))
	for range n / 50 {
		fill(t, db, "a", 50)
	}
	var copied counter
	must(t, db.Backup(&copied))
	if stored := n * (len(body("a", 10)) + 88); int(copied) > stored*5/4 {
		t.Errorf("%d bytes of records take %d", stored, copied)
	}
}

type counter int

func (c *counter) Write(data []byte) (int, error) {
	*c += counter(len(data))
	return len(data), nil
}

func TestATransactionSaysWhichLogsItErased(t *testing.T) {
	db := open(t, tempPath(t))
	fill(t, db, "read", 1)
	fill(t, db, "erased", 1)
	must(t, db.Update(func(tx *eventlog.Tx) error {
		for _, id := range []eventlog.ID{"new", "again", "new"} {
			_, err := tx.Append(id, []byte("x"))
			must(t, err)
		}
		must(t, errors.Join(tx.Erase("erased"), tx.Erase("again"), tx.SideOf("read", "s").Put([]byte("k"), nil)))
		_, err := tx.Append("again", []byte("x"))
		must(t, err)
		if got := tx.Erased(); !slices.Equal(got, []eventlog.ID{"erased", "again"}) {
			t.Errorf("erased: %v", got)
		}
		_, err = tx.Head("read")
		return err
	}))
}
