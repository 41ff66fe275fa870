package eventlog_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"cronista/internal/eventlog"
)

func TestReaderCarriesOnAsTheBotStartsAndStops(t *testing.T) {
	path := filled(t, 8000)
	stop := func() {}
	n, err := scan(openReader(t, path), "a", func(r eventlog.Record) {
		switch r.Seq {
		case 1, 4000:
			_, stop = serve(t, path)
		case 2000:
			stop()
		case 6000: // a restart between two pages
			stop()
			_, stop = serve(t, path)
		}
	})
	if n != 8000 || err != nil {
		t.Errorf("read %d records: %v", n, err)
	}
}

func TestLockNamesItsHolder(t *testing.T) {
	t.Parallel()
	wantLocked := func(t *testing.T, err error, holder string) {
		t.Helper()
		if !errors.Is(err, eventlog.ErrLocked) || !strings.Contains(err.Error(), holder) {
			t.Errorf("got %v, want a lock held by %q", err, holder)
		}
	}
	t.Run("a bot", func(t *testing.T) {
		db, _ := serve(t, tempPath(t))
		_, err := eventlog.Open(db.Path())
		wantLocked(t, err, fmt.Sprint("process ", os.Getpid()))
	})
	t.Run("a writer with no socket", func(t *testing.T) {
		t.Parallel()
		_, err := eventlog.OpenReader(open(t, tempPath(t)).Path())
		wantLocked(t, err, "journal import")
	})
	t.Run("a reader", func(t *testing.T) {
		t.Parallel()
		path := filled(t, 1)
		var err error
		_ = openReader(t, path).Backup(writer(func([]byte) error {
			_, err = eventlog.Open(path)
			return errors.New("enough")
		}))
		wantLocked(t, err, "reading it")
	})
}

type writer func([]byte) error

func (w writer) Write(data []byte) (int, error) { return len(data), w(data) }

func TestSocketIsFoundUnderAnyName(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("symbolic links need privileges on Windows")
	}
	root := t.TempDir()
	deep := filepath.Join(root, strings.Repeat("una carpeta muy honda/", 12))
	name := strings.Repeat("n", 120) + ".db"
	must(t, os.MkdirAll(deep, 0o755))
	must(t, os.Symlink(deep, filepath.Join(root, "folder")))
	must(t, os.Symlink(filepath.Join("folder", name), filepath.Join(root, "link.db")))
	t.Chdir(root)

	db, stop := serve(t, "link.db") // the link leads nowhere yet
	fill(t, db, "a", 3)
	for _, path := range []string{"link.db", "./folder/" + name, filepath.Join(deep, name), "folder/../una carpeta muy honda/" + name} {
		wantLength(t, openReader(t, path), "a", 3)
	}
	wantPrivate(t, db.Path()+".run")
	wantPrivate(t, db.Path()+".run/socket")
	stop()
	if left := folderOf(t, db.Path()); len(left) != 1 {
		t.Errorf("stopping left %v", left)
	}
}

func TestSocketMovesWhenItCannotBeBesideTheFile(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	path := filled(t, 3)
	must(t, os.WriteFile(path+".run", []byte("someone's"), 0o600))
	serve(t, path)
	wantLength(t, openReader(t, path), "a", 3)
	if !fileHas(t, path+".run", "someone's") {
		t.Error("a file in the way was lost")
	}
}

// The writes below would never return if a stalled reader held a transaction: an erasure waits
// for all that are open.
func TestStalledReaderStallsNothing(t *testing.T) {
	db, _ := serve(t, filled(t, 8000))
	carryOn := func() {
		fill(t, db, "b", 3000)
		must(t, db.Update(func(tx *eventlog.Tx) error { return tx.Erase("b") }))
	}
	for _, r := range []eventlog.ReadCloser{db, openReader(t, db.Path())} {
		for _, err := range r.Records("a", 1, 0) {
			must(t, err)
			carryOn()
			break
		}
		stalled := false
		must(t, r.Backup(writer(func([]byte) error {
			if !stalled {
				stalled = true
				carryOn()
				wantLength(t, openReader(t, db.Path()), "a", 8000)
			}
			return nil
		})))
	}
}

func TestBackupRestores(t *testing.T) {
	db, stop := serve(t, filled(t, 3000))
	r := openReader(t, db.Path())
	restore := func() {
		t.Helper()
		copied := tempPath(t)
		must(t, eventlog.SaveBackup(r, copied, false))
		wantPrivate(t, copied)
		restored := open(t, copied)
		fill(t, restored, "a", 1)
		wantLength(t, restored, "a", 3001)
		if _, err := scan(restored, "busy", nil); err != nil {
			t.Error(err)
		}
	}

	fill(t, db, "busy", 1)
	done, finished := make(chan struct{}), make(chan error)
	go func() {
		var err error
		for err == nil {
			select {
			case <-done:
				finished <- nil
				return
			default:
				err = db.Update(func(tx *eventlog.Tx) error {
					_, err := tx.Append("busy", []byte("meanwhile"))
					return err
				})
			}
		}
		finished <- err
	}()
	restore()
	close(done)
	must(t, <-finished)
	stop()
	restore()
}

func TestBackupOverwritesNothingByMistake(t *testing.T) {
	path := filled(t, 3)
	r, other := openReader(t, path), filepath.Join(filepath.Dir(path), "other")
	must(t, os.WriteFile(other, []byte("mine"), 0o600))
	if err := eventlog.SaveBackup(r, other, false); !errors.Is(err, fs.ErrExist) || !fileHas(t, other, "mine") {
		t.Errorf("over a file: %v", err)
	}
	must(t, eventlog.SaveBackup(r, other, true))
	wantLength(t, open(t, other), "a", 3)

	for target, says := range map[string]string{path: "itself", other: "in use", filepath.Dir(path): "not a file"} {
		if err := eventlog.SaveBackup(r, target, true); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("over %s: %v", target, err)
		}
	}
}
