package chronicle_test

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"image"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	cdplog "github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"cronista/internal/event"
	"cronista/internal/journal/browsertest"
	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
)

//go:embed testdata/inspect.js
var inspect string

// reader is a browser on a folder of chronicles.
type reader struct {
	ctx  context.Context
	base string

	mu     sync.Mutex
	faults []string
}

func newReader(t *testing.T, dir string) *reader {
	folder := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/") + "/"}
	r := &reader{ctx: browsertest.New(t), base: folder.String()}
	must(t, chromedp.Listen(r.ctx, func(ev any) {
		r.mu.Lock()
		defer r.mu.Unlock()
		switch ev := ev.(type) {
		case *network.EventRequestWillBeSent:
			address := ev.Request.URL
			if scheme, _, _ := strings.Cut(address, ":"); !strings.HasPrefix(address, r.base) && scheme != "data" && scheme != "blob" {
				r.faults = append(r.faults, "asked for "+address)
			}
		case *cdplog.EventEntryAdded: // where a file that is missing or a breach of the policy is reported
			r.faults = append(r.faults, ev.Entry.Text)
		}
	}))
	return r
}

func (r *reader) open(t *testing.T, page string, width int64, scheme string) {
	t.Helper()
	_, err := chromedp.Call(r.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	must(t, err)
	must(t, chromedp.Do(r.ctx, chromedp.EmulateViewport(width, 800), chromedp.Navigate(r.base+page)))
}

func (r *reader) noticed() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	faults := r.faults
	r.faults = nil
	return faults
}

func (r *reader) tap(t *testing.T, selector string) {
	t.Helper()
	must(t, chromedp.Do(r.ctx, chromedp.Click(chromedp.CSS(selector))))
}

func (r *reader) expect(t *testing.T, selector string, shown bool) {
	t.Helper()
	script := fmt.Sprintf("document.querySelector(%q).checkVisibility({visibilityProperty: true})", selector)
	got, err := chromedp.Run(r.ctx, chromedp.Evaluate[bool](script))
	must(t, err)
	if got != shown {
		t.Errorf("%s is shown: %v, want %v", selector, got, shown)
	}
}

func TestInABrowser(t *testing.T) {
	t.Parallel()
	dir, s := t.TempDir(), newSample(t)
	r := newReader(t, dir)
	for i := range 8 { // every speaker's colour
		s.Player(jt.Ana, strings.Repeat("Extra", 4*i+1))
		s.Say(jt.Ana, "Hola.")
	}
	s.Scene(strings.Repeat("Larguísima", 12))
	for _, height := range []int{2000, 300} {
		s.PostPicture(event.Post{Album: "alto"}, image.NewGray(image.Rect(0, 0, 400, height)))
	}
	build(t, s.Log(), filepath.Join(dir, "site"), chronicle.Options{URL: address})
	build(t, s.Log(), filepath.Join(dir, "gm"), chronicle.Options{Viewer: gm.Viewer, Single: true})
	build(t, byPost(t).Log(), filepath.Join(dir, "long"), chronicle.Options{})
	const single = "gm/cronica-el-oasis-de-siwa-master.html"

	t.Run("layout, contrast and requests", func(t *testing.T) {
		check := func(page string, width int64, scheme string) {
			r.open(t, page, width, scheme)
			faults, err := chromedp.Run(r.ctx, chromedp.Evaluate[[]string](inspect))
			must(t, err)
			for _, fault := range append(faults, r.noticed()...) {
				t.Errorf("%s, %d pixels, %s: %s", page, width, scheme, fault)
			}
		}
		for _, page := range []string{"index", "session-001", "session-002", "character-1", "luck", "audit"} {
			check("site/"+page+".html", 390, "light")
		}
		check(single, 390, "dark")
		check(single, 1280, "light")
	})

	t.Run("the policy runs the audit and no other script", func(t *testing.T) {
		r.open(t, single, 390, "light")
		r.tap(t, "#audit-check")
		verdict, err := chromedp.Run(r.ctx, chromedp.Text(chromedp.CSS("#audit-result[data-verdict]")))
		must(t, err)
		inOrder(t, verdict, s.Log().Printer().Text("verify.doubt.no_seal"))
		ran, err := chromedp.Run(r.ctx, chromedp.Evaluate[bool](
			`document.body.append(Object.assign(document.createElement("script"), {text: "window.ran = true"})), !!window.ran`))
		must(t, err)
		if faults := r.noticed(); ran || len(faults) != 1 {
			t.Errorf("it ran: %v; the browser said %q", ran, faults)
		}
	})

	t.Run("printing", func(t *testing.T) {
		r.open(t, "site/session-001.html", 1280, "dark")
		pdf, err := chromedp.Run(r.ctx, chromedp.PrintToPDF())
		must(t, err)
		if pages := bytes.Count(pdf, []byte("/Type /Page\n")); pages < 2 || pages > 6 {
			t.Errorf("printed %d pages", pages)
		}
	})

	t.Run("hidden dice stay hidden", func(t *testing.T) {
		r.open(t, "site/session-001.html#roll-2", 390, "light")
		r.tap(t, "#hide-dice")
		for _, dice := range []string{".roll:has(#roll-2)", ".round", `.speech [href^="#roll-"]`, `.recap [href^="#roll-"]`} {
			r.expect(t, dice, false)
		}
		r.open(t, "site/session-002.html", 390, "light")
		r.expect(t, ".roll", false)
		r.open(t, "site/session-001.html#roll-2", 390, "light")
		r.expect(t, ".roll:has(#roll-2)", true)
		r.open(t, "site/session-002.html", 390, "light")
		r.tap(t, "#hide-dice")
		r.expect(t, ".roll", true)
	})

	t.Run("a link from before a session was cut", func(t *testing.T) {
		r.open(t, "long/session-001.html", 390, "light")
		_, err := chromedp.Run(r.ctx, chromedp.Evaluate[string](`location.hash = "#roll-2"`))
		must(t, err)
		kicker, err := chromedp.Run(r.ctx, chromedp.Text(chromedp.CSS("body:has(#roll-2:target) .kicker")))
		must(t, err)
		inOrder(t, strings.ToLower(text(kicker)), "parte 2 de 3")
	})

	t.Run("a tall picture in an album fits the paper", func(t *testing.T) {
		r.open(t, "site/session-002.html", 700, "light")
		_, err := chromedp.Call(r.ctx, page.PrintToPDF, page.PrintToPDFParams{}) // which must fetch the lazy ones
		must(t, err)
		_, err = chromedp.Call(r.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
		must(t, err)
		tallest, err := chromedp.Run(r.ctx, chromedp.Evaluate[int](`Math.max(...[...document.images].map((image) => image.height))`))
		must(t, err)
		if elevenCentimetres := 416; tallest < 100 || tallest > elevenCentimetres {
			t.Errorf("the tallest has %d pixels", tallest)
		}
	})

	t.Run("with no JavaScript", func(t *testing.T) {
		_, err := chromedp.Call(r.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
		must(t, err)
		r.open(t, "site/session-001.html", 390, "light")
		for control, content := range map[string]string{
			".roll > summary": ".roll kbd", ".spoiler": ".spoiler span", ".covered > summary": ".covered img", ".round > summary": ".round .roll",
		} {
			r.expect(t, content, false)
			r.tap(t, control)
			r.expect(t, content, true)
		}
		r.tap(t, "#hide-dice")
		r.expect(t, ".roll", false)
		r.expect(t, ".round", false)
		r.expect(t, ".fight .speech", true)
		r.expect(t, ".grave", true)

		const foldedRoll = `.round a[href="#roll-13"]`
		r.open(t, "site/character-1.html", 390, "light")
		r.open(t, "site/session-001.html#roll-13", 390, "light")
		r.expect(t, foldedRoll, true)
	})
}
