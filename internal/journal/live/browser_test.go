package live_test

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	cdplog "github.com/chromedp/cdproto/log"
	"github.com/chromedp/chromedp"

	"cronista/internal/event"
	"cronista/internal/journal/browsertest"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/live"
)

// reader is a phone on a live chronicle, which is served under a path and with its policy.
type reader struct {
	*table
	browser context.Context
	base    string
	// conditional counts the requests that named the version that the page has.
	requests, conditional atomic.Int64
}

func newReader(t *testing.T, g *jt.Game) *reader {
	r := &reader{table: newTable(t, g)}
	server := httptest.NewServer(http.StripPrefix("/c/clave/", http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		f, err := r.live.File(cmp.Or(req.URL.Path, "index.html"), address)
		if r.requests.Add(1); err != nil {
			http.NotFound(w, req)
			return
		}
		if req.Header.Get("If-None-Match") == f.ETag {
			r.conditional.Add(1)
		}
		w.Header().Set("Content-Security-Policy", live.Policy())
		w.Header().Set("Content-Type", f.Type)
		w.Header().Set("ETag", f.ETag)
		http.ServeContent(w, req, "", time.Time{}, f.Content)
	})))
	t.Cleanup(server.Close)
	r.browser, r.base = browsertest.New(t), server.URL+"/c/clave/"
	must(t, chromedp.Listen(r.browser, func(ev any) {
		if entry, ok := ev.(*cdplog.EventEntryAdded); ok { // a missing file, or a breach of the policy
			t.Error(entry.Entry.Text)
		}
	}))
	return r
}

func (r *reader) open(page string) {
	r.t.Helper()
	r.Flush()
	must(r.t, chromedp.Do(r.browser, chromedp.EmulateViewport(390, 700), chromedp.Navigate(r.base+page)))
}

func run[T any](r *reader, script string, args ...any) T {
	r.t.Helper()
	result, err := chromedp.Run(r.browser, chromedp.Evaluate[T](fmt.Sprintf(script, args...)))
	must(r.t, err)
	return result
}

// poll has the page ask for news now, as it does on being shown again, until a condition holds.
func (r *reader) poll(what string, holds func() bool) {
	r.t.Helper()
	r.Flush()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(20 * time.Millisecond) {
		if run[bool](r, `document.dispatchEvent(new Event("visibilitychange", {bubbles: true}))`); time.Now().After(deadline) {
			r.t.Fatalf("waited in vain for %s", what)
		}
	}
}

func (r *reader) shows(text string) func() bool {
	return func() bool { return strings.Contains(run[string](r, "document.body?.textContent ?? ''"), text) }
}

func (r *reader) notice() string {
	return run[string](r, `document.getElementById("more").textContent`)
}

func (r *reader) top(post event.Event) int {
	return run[int](r, `Math.round(document.getElementById("e%d").getBoundingClientRect().top)`, post.Seq)
}

// isFresh checks that the page has become what a reload would give.
func (r *reader) isFresh(page string) {
	r.t.Helper()
	const script = `[document, new DOMParser().parseFromString(%q, "text/html")].map((page) =>
		page.querySelector("article").innerHTML.replaceAll(' open=""', "").replaceAll("\n", ""))`
	if both := run[[]string](r, script, content(r.t, r.file(page))); both[0] != both[1] {
		r.t.Errorf("the page has\n%s\nand a reload\n%s", both[0], both[1])
	}
}

func TestAReaderIsToldOfMore(t *testing.T) {
	t.Parallel()
	r := newReader(t, jt.New(t))
	r.Player(jt.Ana, "Winston")
	var posts []event.Event
	for i := range 30 {
		posts = append(posts, r.Say([]event.User{jt.GM, jt.Ana, jt.Ana}[i%3], strings.Repeat("La niebla sube desde el río. ", 1+i%5)))
		r.Do(jt.Ana, jt.Dice("3d10"))
	}
	reading := posts[15]
	r.open(fmt.Sprint("session-001.html#e", reading.Seq))
	run[bool](r, `document.documentElement.style.overflowAnchor = "none", document.querySelectorAll(".roll")[15].open = true`) // as in Safari
	was := r.top(reading)
	stays := func() {
		t.Helper()
		if now, open := r.top(reading), run[bool](r, `document.querySelectorAll(".roll")[15].open`); max(now-was, was-now) > 1 || !open {
			t.Errorf("the reader's place went from %d to %d, and their roll is open: %v", was, now, open)
		}
		r.isFresh("session-001.html")
	}

	r.Do(jt.GM, jt.Note("El pozo está seco."))
	r.poll("a conditional request", func() bool { return r.conditional.Load() > 0 })
	r.Do(jt.GM, jt.Retract(posts[1]))
	r.Do(jt.GM, jt.Move(posts[3], posts[9], true))
	r.Do(jt.GM, jt.Edit(posts[4], event.Plain(strings.Repeat("Ya no hay niebla. ", 20))))
	r.poll("the correction", r.shows("Ya no hay niebla."))
	if stays(); r.notice() != "" {
		t.Errorf("with nothing new to read, it says %q", r.notice())
	}

	news := r.Narrate("Suena un disparo.")
	r.Scene("El puente")
	r.Narrate("El tren pasa a las tres.")
	r.poll("the new posts", r.shows("El tren pasa"))
	if stays(); r.notice() != "Hay más ↓" {
		t.Fatalf("it says %q", r.notice())
	}
	must(t, chromedp.Do(r.browser, chromedp.Click(chromedp.CSS("#more a"))))
	r.poll("the notice to lead to the new post, and go", func() bool { return r.notice() == "" && r.top(news) < 700 })

	r.End("")
	r.Session("")
	r.Narrate("Una semana después.")
	r.poll("the next session", func() bool { return r.notice() == "Hay más →" })
	must(t, chromedp.Do(r.browser, chromedp.Click(chromedp.CSS("#more a")), chromedp.WaitVisible(chromedp.CSS(`.pager a[href="session-001.html"]`))))

	asked := r.requests.Load()
	run[bool](r, `Object.defineProperty(document, "hidden", {value: true}), document.dispatchEvent(new Event("visibilitychange", {bubbles: true}))`)
	if time.Sleep(200 * time.Millisecond); r.requests.Load() != asked {
		t.Error("a hidden page asked for news")
	}

	r.open("audit.html")
	must(t, chromedp.Do(r.browser, chromedp.Click(chromedp.CSS("#audit-check"))))
	verdict, err := chromedp.Run(r.browser, chromedp.Text(chromedp.CSS("#audit-result[data-verdict]")))
	if must(t, err); !strings.Contains(verdict, r.Log().Printer().Text("verify.doubt.no_seal")) {
		t.Errorf("the audit of a live site says: %s", verdict)
	}
}
