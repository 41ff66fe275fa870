// Package consoletest tests a game with transcripts: files that hold a console script with the bot's
// replies between its lines. `go test -update` rewrites the replies; read the diff before keeping it.
package consoletest

import (
	"context"
	"flag"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cronista/internal/console"
	"cronista/internal/eventlog"
	"cronista/internal/relay"
)

var update = flag.Bool("update", false, "rewrite transcripts with the replies that the bot now gives")

// Start is the time at which every table opens.
var Start = time.Date(2026, time.March, 6, 20, 0, 0, 0, time.UTC)

// NewGame makes the game under test, whose account is console.Identity. Whatever it logs as an error
// fails the test.
type NewGame func(db *eventlog.DB, log *slog.Logger) relay.Game

// Table is a game in a console, on a database that lasts as long as the test.
type Table struct {
	DB   *eventlog.DB
	Game relay.Game

	t       testing.TB
	newGame NewGame
	files   string
	console *console.Console
	out     strings.Builder
	clock   time.Time
	faults  int
}

// New opens a table. Its scripts attach files from the folder testdata.
func New(t testing.TB, newGame NewGame) *Table {
	t.Helper()
	return open(t, newGame, "testdata")
}

func open(t testing.TB, newGame NewGame, files string) *Table {
	t.Helper()
	db, err := eventlog.Open(filepath.Join(t.TempDir(), "game.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	table := &Table{DB: db, t: t, newGame: newGame, files: files, clock: Start}
	table.Restart()
	return table
}

// Restart puts a new game and a new console on the same database, as a new process would. Earlier
// messages can no longer be replied to or pressed.
func (table *Table) Restart() {
	table.t.Helper()
	if table.console != nil {
		table.clock = table.console.Now()
	}
	log := slog.New(slog.NewTextHandler(table.t.Output(), &slog.HandlerOptions{ReplaceAttr: table.failOnError}))
	table.Game, table.faults = table.newGame(table.DB, log), 0
	var err error
	table.console, err = console.New(console.Config{
		Store: table.DB, Game: table.Game, Out: &table.out, Files: os.DirFS(table.files), Log: log,
		Now: func() time.Time { return table.clock },
	})
	if err != nil {
		table.t.Fatal(err)
	}
}

// Play plays a script and returns its transcript. The test fails if the bot does what Telegram would
// refuse, or uses a message that its catalogue lacks.
func (table *Table) Play(script string) string {
	table.t.Helper()
	table.out.Reset()
	if err := table.console.Transcribe(table.t.Context(), script); err != nil {
		table.t.Fatalf("%v\nafter:\n%s", err, tail(table.out.String()))
	}
	faults := table.console.Faults()
	for _, fault := range faults[table.faults:] {
		table.t.Errorf("on Telegram this would fail: %s", fault)
	}
	table.faults = len(faults)
	for _, id := range unworded.FindAllString(table.out.String(), -1) {
		table.t.Errorf("the catalogue lacks %s, or one of its arguments", id)
	}
	return table.out.String()
}

// Submit is the console's, for work that does not start in a chat.
func (table *Table) Submit(ctx context.Context, work relay.Work) error {
	return table.console.Submit(ctx, work)
}

// Heard returns the latest script's transcript, and what submitted work has had the bot say since.
func (table *Table) Heard() string { return table.out.String() }

var (
	unworded = regexp.MustCompile(`⟦[\w.-]+⟧`)
	hash     = regexp.MustCompile(`\b[0-9a-f]{64}\b`)
)

// Transcript plays the file at path and fails the test unless what comes out is that same file, with
// ‹hex› for each 64-digit hash in a reply. Files are attached from its folder.
func Transcript(t testing.TB, path string, newGame NewGame) *Table {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	want := strings.ReplaceAll(string(content), "\r\n", "\n")
	table := open(t, newGame, filepath.Dir(path))
	got := strings.Split(table.Play(want), "\n")
	for i, line := range got {
		if strings.HasPrefix(line, ">") {
			got[i] = hash.ReplaceAllString(line, "‹hex›")
		}
	}
	diff := cmp.Diff(strings.Split(want, "\n"), got)
	switch {
	case diff == "":
	case *update:
		if err := os.WriteFile(path, []byte(strings.Join(got, "\n")), 0o644); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("%s differs (-file +now); -update rewrites it:\n%s", path, diff)
	}
	return table
}

func tail(transcript string) string {
	lines := strings.Split(transcript, "\n")
	return strings.Join(lines[max(0, len(lines)-25):], "\n")
}

// failOnError sees every attribute that is logged, and changes none.
func (table *Table) failOnError(_ []string, a slog.Attr) slog.Attr {
	if level, ok := a.Value.Any().(slog.Level); ok && level >= slog.LevelError {
		table.t.Error("an error was logged")
	}
	return a
}
