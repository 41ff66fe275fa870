package eventlog_test

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"cronista/internal/eventlog"
)

const childEnv = "EVENTLOG_TEST_CHILD"

// child returns a command that runs the calling test again, with a database's path in childEnv.
func child(t *testing.T, path string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), childEnv+"="+path)
	return cmd
}

func TestKilledBotLosesNothingAndBlocksNobody(t *testing.T) {
	if path := os.Getenv(childEnv); path != "" {
		db, _ := serve(t, path)
		for n := 1; ; n++ {
			fill(t, db, "a", 1)
			fmt.Println(n)
		}
	}
	path := tempPath(t)
	bot := child(t, path)
	out, err := bot.StdoutPipe()
	must(t, err)
	must(t, bot.Start())
	t.Cleanup(func() { _ = bot.Process.Kill() })
	lines := bufio.NewScanner(out)
	for lines.Scan() && lines.Text() != "20" { //nolint:revive // the condition does the waiting
	}
	r := openReader(t, path)
	must(t, bot.Process.Kill())
	announced := 20
	for lines.Scan() {
		announced++
	}
	_ = bot.Wait() // it was killed

	if _, err := os.Stat(path + ".run/socket"); err != nil {
		t.Fatalf("no stale socket was left to test with: %v", err)
	}
	stored, err := scan(r, "a", nil)
	if err != nil || stored < announced {
		t.Fatalf("%d records were announced and %d stored: %v", announced, stored, err)
	}
	serve(t, path)
	wantLength(t, r, "a", stored)
}

// A limit on the size of files stands in for a full disk. It binds a whole process, hence the child.
func TestFullDiskFailsCleanlyAndRecovers(t *testing.T) {
	path := os.Getenv(childEnv)
	if path == "" {
		if out, err := child(t, tempPath(t)).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	var room syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &room))
	limit := func(size uint64) {
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: room.Max}))
	}
	defer limit(room.Cur)

	limit(6000)
	if _, err := eventlog.Open(path); err == nil || len(folderOf(t, path)) != 0 {
		t.Fatalf("creating on a full disk: %v, leaving %v", err, folderOf(t, path))
	}
	limit(room.Cur)
	db := open(t, path)
	fill(t, db, "a", 2000)

	stored := 2000
	// The first limit fails the writing of pages inside the file; the second, its growth.
	for _, size := range []int{20_000, len(content(t, path))} {
		limit(uint64(size))
		var err error
		for ; err == nil; stored++ {
			err = db.Update(func(tx *eventlog.Tx) error {
				_, err := tx.Append("a", make([]byte, 20_000))
				return err
			})
		}
		if stored--; errors.Is(err, eventlog.ErrDamaged) || !strings.Contains(err.Error(), "nothing was stored") {
			t.Errorf("the error is %v", err)
		}
		wantLength(t, db, "a", stored)
		limit(room.Cur)
		fill(t, db, "a", 1)
		stored++
	}
	must(t, db.Close())
	wantLength(t, open(t, path), "a", stored)
}

var rssFile = regexp.MustCompile(`Rss(?:File|Shmem):\s*(\d+) kB`)

// mappedMB returns how much of the process's resident memory is mapped files.
func mappedMB(tb testing.TB) (mb int) {
	for _, match := range rssFile.FindAllSubmatch(content(tb, "/proc/self/status"), -1) {
		kb, err := strconv.Atoi(string(match[1]))
		must(tb, err)
		mb += kb >> 10
	}
	return mb
}

func TestScanDoesNotKeepTheFileInMemory(t *testing.T) {
	path := filled(t, 120_000) // over 60 MB
	before := mappedMB(t)
	watch := func(route string, r eventlog.Reader) {
		peak := 0
		_, err := scan(r, "a", func(r eventlog.Record) {
			if r.Seq%5000 == 0 {
				peak = max(peak, mappedMB(t)-before)
			}
		})
		if err != nil || peak > 25 {
			t.Errorf("%s: %d MB stayed mapped (%v)", route, peak, err)
		}
	}
	watch("file", openReader(t, path))
	db := open(t, path)
	watch("database", db)
	must(t, db.View(func(tx *eventlog.Tx) error {
		watch("transaction", tx)
		return nil
	}))
}
