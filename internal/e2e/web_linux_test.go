package e2e

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"sync"
	"testing"
	"time"

	"cronista/internal/journal/journaltest"
)

// served is a generated campaign whose last session is being played, with a reader and a GM on the web.
type served struct {
	*table
	browser *client
	// link and desk are folders, and last is the name in both of the open session's last page.
	link, desk, last string
}

// serving starts a bot on so many sessions of 1,000 events, with a tenth of the posts of the closed ones edited.
func serving(b *testing.B, sessions int) *served {
	b.Helper()
	game := journaltest.Generate(b, 1000*(sessions-1), sessions-1)
	game.Revise(10)
	game.Play(1000)
	must(b, game.DB.Close())
	h := newHost(b, "CRONISTA_RATE_LIMIT=0", "CRONISTA_DB="+game.DB.Path(), "CRONISTA_LISTEN="+freeAddress(b))
	h.start()
	s := &served{table: h.seat(h.Group(), "Operación Niebla"), browser: newClient(b, nil), last: fmt.Sprintf("session-%03d.html", sessions)}
	s.gm.ID = int64(journaltest.GM.ID)
	s.ask(s.gm, "/partida retomar "+s.title, "continúa")
	var entrance string
	entrance, s.desk = s.deskLink()
	s.link = s.liveLink()
	s.timed(entrance, url.Values{})
	for n := 2; s.browser.fetch(fmt.Sprintf("%ssession-%03d-%d.html", s.link, sessions, n), nil).status == http.StatusOK; n++ {
		s.last = fmt.Sprintf("session-%03d-%d.html", sessions, n)
	}
	return s
}

func (s *served) timed(address string, form url.Values) (string, time.Duration) {
	began := time.Now()
	got := s.browser.fetch(address, form)
	if got.status != http.StatusOK {
		s.t.Fatalf("status %d: %.3000s", got.status, got.body)
	}
	return got.body, time.Since(began)
}

// afterPost times the page that has a new post. It then retracts that, so that the page stays the last.
func (s *served) afterPost(n int) time.Duration {
	text := fmt.Sprintf("Llueve el día %d.", n)
	post := s.gm.Say(s.group, text)
	s.WaitConfirmed()
	page, took := s.timed(s.link+s.last, nil)
	mentions(s.t, page, text)
	s.gm.Post(s.group, message{Text: "/borrar", ReplyTo: &post})
	return took
}

var postPen = regexp.MustCompile(`edit\?part=(\d+)&amp;from=[^"]+" aria-label="Corregir`)

// save times a correction, up to the end of the page that says that it is saved.
func (s *served) save(n int) time.Duration {
	proof, _ := s.timed(s.desk+s.last, nil)
	pens := postPen.FindAllStringSubmatch(proof, -1)
	part := pens[n%len(pens)][1]
	slip, _ := s.timed(s.desk+"edit?part="+part+"&from="+s.last, nil)
	page, took := s.timed(s.desk+"reword", url.Values{
		"part": {part}, "version": seenVersion.FindStringSubmatch(slip)[1:], "from": {s.last}, "text": {fmt.Sprintf("Amanece el día %d.", n)},
	})
	mentions(s.t, page, "Guardado.")
	return took
}

// BenchmarkTargetWeb uses the real program, on 100,000 events in 100 sessions.
func BenchmarkTargetWeb(b *testing.B) {
	long, short := serving(b, 100), serving(b, 1)
	compare := func(name, unit string, pause time.Duration, ours, floor func(int) time.Duration) {
		b.Run(name, func(b *testing.B) {
			var times, floors []time.Duration
			for n := 0; b.Loop(); n++ {
				times, floors = append(times, ours(n)), append(floors, floor(n))
				time.Sleep(pause)
			}
			b.ReportMetric(median(times), "ns/op")
			b.ReportMetric(median(times)/median(floors), unit)
			b.ReportMetric(long.peakMB(), "MB")
		})
	}
	site := b.TempDir()
	long.journal("build", "--out", site)
	files := httptest.NewServer(http.FileServer(http.Dir(site)))
	defer files.Close()
	get := func(address string) func(int) time.Duration {
		return func(int) time.Duration { _, took := long.timed(address, nil); return took }
	}
	compare("unchanged", "×FileServer", 0, get(long.link+"session-050.html"), get(files.URL+"/session-050.html"))
	compare("post", "×alone", 0, long.afterPost, short.afterPost)
	compare("save", "×alone", time.Second/2, long.save, short.save) // at the desk's own limit

	b.Run("polled", func(b *testing.B) { long.during(b, 50, long.poll) })
	for name, address := range map[string]string{"stranger": long.link[:len(long.link)-2] + "/", "reader": long.link + long.last, "gm": long.desk + long.last} {
		b.Run("flood-"+name, func(b *testing.B) {
			long.during(b, 100, func(ctx context.Context, client *client, _ int) {
				for client.Jar = long.browser.Jar; ctx.Err() == nil; {
					client.fetch(address, nil)
				}
			})
		})
	}
}

// during reports the rolls of a table while so many clients are at work, against its quiet ones.
func (s *served) during(b *testing.B, clients int, work func(context.Context, *client, int)) {
	var quiet, busy []time.Duration
	for b.Loop() {
		quiet = append(quiet, s.rollFor(time.Second)...)
		ctx, stop := context.WithCancel(b.Context())
		var all sync.WaitGroup
		for i := range clients {
			all.Go(func() {
				client := newClient(b, nil)
				work(ctx, client, i)
				client.CloseIdleConnections()
			})
		}
		busy = append(busy, s.rollFor(4*time.Second)...)
		stop()
		all.Wait()
	}
	b.ReportMetric(median(busy), "ns/op")
	b.ReportMetric(median(busy)/median(quiet), "×quiet")
	b.ReportMetric(float64(busy[len(busy)*99/100])/median(quiet), "p99×quiet")
}

// poll asks for the open session every second, which is ten times as often as its page does.
func (s *served) poll(ctx context.Context, reader *client, turn int) {
	for tag, wait := "", time.Duration(turn)*time.Second/50; ; wait = time.Second {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		got := reader.fetch(s.link+s.last, nil, "If-None-Match", tag)
		if tag = got.header.Get("ETag"); tag == "" {
			s.t.Errorf("a reader got status %d", got.status)
		}
	}
}
