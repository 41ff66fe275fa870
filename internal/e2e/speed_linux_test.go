package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"cronista/internal/bot/awaited"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal/journaltest"
	"cronista/internal/relay"
	"cronista/internal/telegram/telegramtest"
)

// stored returns the path of a closed database with a campaign of so many events in 100 sessions,
// and then an edit for a tenth of its posts.
func stored(b *testing.B, events int) string { return storedWiki(b, events, 0) }

func storedWiki(b *testing.B, events, entries int) string {
	b.Helper()
	must(b, build())
	game := journaltest.GenerateWiki(b, events, 100, entries)
	game.Revise(10)
	must(b, game.DB.Close())
	return game.DB.Path()
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2])
}

// BenchmarkTargetJournal times the real command at two sizes, with 500 entries. The floor of a build is stock goldmark
// converting that site's Markdown from memory to nowhere.
func BenchmarkTargetJournal(b *testing.B) {
	small, large := storedWiki(b, 100_000, 500), storedWiki(b, 1_000_000, 500)
	for _, command := range []string{"build", "verify"} {
		b.Run(command, func(b *testing.B) {
			var times [2][]time.Duration
			var floors []time.Duration
			var peaks [2]int
			for b.Loop() {
				for size, db := range []string{small, large} {
					site := filepath.Join(b.TempDir(), "site")
					args := []string{command, "--db", db}
					if command == "build" {
						args = append(args, "--out", site)
					}
					took, peak := measure(b, args)
					times[size], peaks[size] = append(times[size], took), max(peaks[size], peak)
					if command == "build" && db == small {
						floors = append(floors, goldmarkAlone(b, site))
					}
					must(b, os.RemoveAll(site))
				}
			}
			b.ReportMetric(median(times[0]), "ns/op")
			b.ReportMetric(float64(peaks[0])/1e3, "MB")
			b.ReportMetric(median(times[1])/median(times[0]), "×time-at-1M")
			b.ReportMetric(float64(peaks[1])/1e3, "MB-at-1M")
			if floors != nil {
				b.ReportMetric(median(times[0])/median(floors), "×goldmark")
			}
		})
	}
}

// measure runs journal, and returns its time and its peak resident memory in kB. That is watched
// from outside, since the figure that wait gives starts at the parent's own.
func measure(b *testing.B, args []string) (time.Duration, int) {
	b.Helper()
	journal, began := exec.Command(filepath.Join(binaries, "journal"), args...), time.Now()
	must(b, journal.Start())
	ended := make(chan error)
	go func() { ended <- journal.Wait() }()
	for peak, tick := 0, time.Tick(10*time.Millisecond); ; {
		select {
		case err := <-ended:
			must(b, err)
			return time.Since(began), peak
		case <-tick:
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", journal.Process.Pid)) // gone once it ends
			if _, figure, found := strings.Cut(string(status), "VmHWM:"); found {
				_, _ = fmt.Sscan(figure, &peak)
			}
		}
	}
}

func goldmarkAlone(b *testing.B, site string) (took time.Duration) {
	b.Helper()
	pages, err := filepath.Glob(filepath.Join(site, "*.md"))
	must(b, err)
	converter := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough))
	runtime.GC()
	for _, page := range pages {
		source, err := os.ReadFile(page)
		must(b, err)
		began := time.Now()
		must(b, converter.Convert(source, io.Discard))
		took += time.Since(began)
	}
	return took
}

// BenchmarkTargetStartUp times the real bot from its launch to its first poll, beside the same on an
// empty database.
func BenchmarkTargetStartUp(b *testing.B) {
	b.Run("events", func(b *testing.B) { compareStartUp(b, stored(b, 1_000_000)) })
	b.Run("timers", func(b *testing.B) { compareStartUp(b, storedTimers(b, 10_000)) })
}

// storedTimers returns the path of a closed database with a reminder for each of so many campaigns.
func storedTimers(b *testing.B, n int) string {
	b.Helper()
	must(b, build())
	path, timers := filepath.Join(b.TempDir(), "timers.db"), make([]chat.Task, n)
	for i := range timers {
		key := chat.TimerKey{Campaign: event.CampaignID(fmt.Sprint("c", i)), Name: awaited.Timer}
		timers[i].Timer = &chat.Timer{Key: key, Due: time.Now().Add(time.Hour + time.Duration(i)*time.Second)}
	}
	must(b, eventlog.Create(path, func(db *eventlog.DB) error {
		return relay.New(relay.Config{Store: db}).Submit(b.Context(), func(*eventlog.Tx, chat.Found) ([]chat.Task, error) { return timers, nil })
	}))
	return path
}

func compareStartUp(b *testing.B, full string) {
	empty := filepath.Join(b.TempDir(), "empty.db")
	startUp(b, empty) // which creates it
	var own, floor []time.Duration
	for b.Loop() {
		own, floor = append(own, startUp(b, full)), append(floor, startUp(b, empty))
	}
	b.ReportMetric(median(own), "ns/op")
	b.ReportMetric(median(own)/median(floor), "×empty")
}

func startUp(b *testing.B, db string) time.Duration {
	b.Helper()
	polled := make(chan time.Time, 1)
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		switch {
		case strings.HasSuffix(r.URL.Path, "/getUpdates"):
			polled <- time.Now()
			<-r.Context().Done()
		case strings.HasSuffix(r.URL.Path, "/getMe"):
			fmt.Fprint(w, `{"ok":true,"result":{"id":1,"is_bot":true,"username":"cronista_bot"}}`)
		default:
			fmt.Fprint(w, `{"ok":true,"result":true}`)
		}
	}))
	defer api.Close()
	bot := exec.Command(filepath.Join(binaries, "telegram"), "--db", db)
	bot.Env = []string{"TELEGRAM_BOT_TOKEN=" + telegramtest.Token, "TELEGRAM_API_URL=" + api.URL}
	began := time.Now()
	must(b, bot.Start())
	defer func() {
		must(b, bot.Process.Signal(syscall.SIGTERM))
		must(b, bot.Wait())
	}()
	select {
	case at := <-polled:
		return at.Sub(began)
	case <-time.After(patience):
		b.Fatal("the bot never polled")
		return 0
	}
}
