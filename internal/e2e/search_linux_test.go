package e2e

import (
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"cronista/internal/journal/browsertest"
	"cronista/internal/journal/journaltest"
)

// BenchmarkTargetSearch uses the real programs on 100,000 events in 100 sessions, with 500 entries.
func BenchmarkTargetSearch(b *testing.B) {
	h := newHost(b, "CRONISTA_RATE_LIMIT=0", "CRONISTA_DB="+storedWiki(b, 100_000, 500))
	site := b.TempDir()
	h.journal("build", "--out", site)
	queries := []string{journaltest.EntryName(7), journaltest.Word(5000), "molino", "llaves sótano", `"el tren pasa"`, journaltest.Word(40)[:3], "de:irene balas"}

	// Each search follows a new post. The floor is given the same words, and writes what it finds to nowhere.
	b.Run("chat", func(b *testing.B) {
		h.start()
		tb := h.seat(h.Group(), "Operación Niebla")
		tb.gm.ID = int64(journaltest.GM.ID)
		tb.ask(tb.gm, "/partida retomar "+tb.title, "continúa")
		tb.ask(tb.gm, "/sesion", "Sesión")
		timed := func(typed string) time.Duration {
			began := time.Now()
			return tb.ask(tb.gm, "/buscar "+typed, "resultado").At.Sub(began)
		}
		first := timed("puente")
		var ours, floors []time.Duration
		for n := 0; b.Loop(); n++ {
			tb.gm.Say(tb.group, "Llueve.")
			tb.WaitConfirmed()
			ours = append(ours, timed(queries[n%len(queries)]))
			began, grep := time.Now(), exec.Command("grep", "-ric", "--include=*.md", queries[n%len(queries)], site)
			grep.Env, grep.Stdout = []string{"LC_ALL=C.UTF-8"}, io.Discard // a pipe: with /dev/null it would stop at its first match
			_ = grep.Run()                                                 // it fails if it finds nothing
			floors = append(floors, time.Since(began))
		}
		b.ReportMetric(median(ours), "ns/op")
		b.ReportMetric(median(ours)/median(floors), "×grep")
		b.ReportMetric(first.Seconds(), "s/first")
		b.ReportMetric(h.peakMB(), "MB")
	})

	// It counts the files' own sizes, as from a folder, with the page and each piece as often as it is asked for.
	b.Run("site", func(b *testing.B) {
		var loaded atomic.Int64
		files := http.FileServer(http.Dir(site))
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if file, err := fs.Stat(os.DirFS(site), r.URL.Path[1:]); err == nil {
				loaded.Add(file.Size())
			}
			w.Header().Set("Cache-Control", "no-store")
			files.ServeHTTP(w, r)
		}))
		defer server.Close()
		phone, most := browsertest.NewTab(b, 390), int64(0)
		for b.Loop() {
			for _, typed := range queries {
				loaded.Store(0)
				phone.Open("about:blank")
				phone.Open(server.URL + "/search.html")
				phone.Type("#search input", typed+kb.Enter)
				phone.Await(`document.querySelector("#found li")`)
				most = max(most, loaded.Load())
			}
		}
		b.ReportMetric(float64(most)/1e3, "most-KB")
	})
}
