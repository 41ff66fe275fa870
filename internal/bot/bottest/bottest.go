// Package bottest plays transcripts against the whole bot, and checks what any game must leave behind.
package bottest

import (
	"bytes"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"cronista/internal/bot"
	"cronista/internal/console"
	"cronista/internal/console/consoletest"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/journal/chronicle"
	"cronista/internal/journal/verify"
	"cronista/internal/relay"
)

// SeededGame makes bots whose seeds, and so whose dice, are the same on every run.
func SeededGame(seed byte) consoletest.NewGame {
	chance := rand.NewChaCha8([32]byte{seed})
	return func(db *eventlog.DB, log *slog.Logger) relay.Game {
		return bot.New(bot.Config{Store: db, Identity: console.Identity, Chance: chance, Log: log})
	}
}

// Transcripts plays each .chat file of the package's testdata, and then checks what any game must leave behind.
func Transcripts(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.chat")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no transcripts: %v", err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".chat"), func(t *testing.T) {
			t.Parallel()
			table := consoletest.Transcript(t, path, SeededGame(0))
			logs, err := table.DB.Logs()
			if err != nil {
				t.Fatal(err)
			}
			for _, id := range logs {
				CheckReplay(t, table.Game.(*bot.Bot), table.DB, event.CampaignID(id))
				CheckVerifies(t, table.DB, event.CampaignID(id))
				checkChronicle(t, OpenLog(t, table.DB, event.CampaignID(id)))
			}
		})
	}
}

// Fataler is what testing.T and rapid.T share.
type Fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// OpenLog opens a campaign for reading.
func OpenLog(t Fataler, db *eventlog.DB, id event.CampaignID) *journal.Log {
	t.Helper()
	log, err := journal.Open(db, id)
	if err != nil {
		t.Fatalf("open the log: %v", err)
	}
	return log
}

// CheckVerifies fails unless the log is intact for the players and for the GMs.
func CheckVerifies(t Fataler, db *eventlog.DB, id event.CampaignID) {
	t.Helper()
	log := OpenLog(t, db, id)
	for _, viewer := range []event.Viewer{{}, {GM: true}} {
		report, err := verify.Log(log, viewer, nil)
		if err != nil || !report.Intact() {
			t.Fatalf("the log does not verify for %+v: %v %s", viewer, err, report.Text(log.Printer()))
		}
	}
}

// checkChronicle fails unless the audit finds every roll told truly, in the players' edition and in the GMs'.
func checkChronicle(t *testing.T, log *journal.Log) {
	t.Helper()
	for _, viewer := range []event.Viewer{{}, {GM: true}} {
		var page bytes.Buffer
		if err := chronicle.Single(&page, log, chronicle.Options{Viewer: viewer}, chronicle.HTML); err != nil {
			t.Fatal(err)
		}
		report, err := verify.SingleFile(&page, "chronicle.html", nil)
		if err != nil || !report.Intact() || report.Told != report.Rolls {
			t.Errorf("the chronicle does not verify for %+v: %v %s", viewer, err, report.Text(log.Printer()))
		}
	}
}
