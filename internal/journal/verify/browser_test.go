package verify_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"cronista/internal/journal/browsertest"
	"cronista/internal/journal/verify"
	"cronista/internal/locale"
)

// browser is Chromium, as wide as a phone.
type browser struct{ context.Context }

func newBrowser(tb testing.TB) browser {
	b := browser{browsertest.New(tb)}
	must(tb, chromedp.Do(b, chromedp.EmulateViewport(390, 700)))
	return b
}

// folder is the address of a site that is opened from the disk.
func (s site) folder() string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(s.dir), "/") + "/"}).String()
}

// serve returns the address of a site on a web server, under a path.
func (s site) serve() string {
	server := httptest.NewServer(http.StripPrefix("/cronica", http.FileServer(http.Dir(s.dir))))
	s.tb.Cleanup(server.Close)
	return server.URL + "/cronica/"
}

func (b browser) open(tb testing.TB, address string) {
	tb.Helper()
	must(tb, chromedp.Do(b, chromedp.Navigate(address)))
}

func (b browser) openPage(tb testing.TB, page []byte) {
	s := site{tb, tb.TempDir()}
	s.write("audit.html", page)
	b.open(tb, s.folder()+"audit.html")
}

func (b browser) pick(tb testing.TB, content []byte) {
	s := site{tb, tb.TempDir()}
	s.write("partida.jsonl", content)
	must(tb, chromedp.Do(b, chromedp.SetUploadFiles(chromedp.CSS("#audit-file"), []string{filepath.Join(s.dir, "partida.jsonl")})))
}

func (b browser) tap(tb testing.TB, selector string) {
	tb.Helper()
	must(tb, chromedp.Do(b, chromedp.Click(chromedp.CSS(selector))))
}

func (b browser) noScripts(tb testing.TB) {
	_, err := chromedp.Call(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	must(tb, err)
}

// eval runs a script, in which $ finds an element and each %s is an argument, and returns its value as text.
func (b browser) eval(tb testing.TB, script string, args ...string) string {
	tb.Helper()
	text, err := chromedp.Run(b, chromedp.Evaluate[string](expression(script, args...), chromedp.EvalAwaitPromise))
	must(tb, err)
	return text
}

// expression gives a script $, and until, which waits for a value.
func expression(script string, args ...string) string {
	quoted := make([]any, len(args))
	for i, arg := range args {
		quoted[i], _ = json.Marshal(arg)
	}
	return `(async () => {
		const $ = (selector) => document.querySelector(selector);
		const until = async (value) => {
			for (const end = Date.now() + 60000; !value(); await new Promise((resume) => setTimeout(resume, 5))) {
				if (Date.now() > end) throw new Error("waited in vain for " + value);
			}
			return value();
		};
		` + fmt.Sprintf(script, quoted...) + `
	})().then(String)`
}

const textScript = `return (await until(() => $(%s))).innerText`

// text waits for an element, and returns what it shows.
func (b browser) text(tb testing.TB, selector string) string {
	tb.Helper()
	return b.eval(tb, textScript, selector)
}

func (b browser) fill(tb testing.TB, selector, value string) {
	tb.Helper()
	b.eval(tb, `const field = $(%s), value = %s;
		field.value = field.options ? [...field.options].find((option) => option.text === value).value : value;
		field.dispatchEvent(new Event("input", {bubbles: true}))`, selector, value)
}

const verdict = "#audit-result[data-verdict]"

// check pastes some text, presses the button, and returns what the page then says.
func (b browser) check(tb testing.TB, pasted string) string {
	tb.Helper()
	b.fill(tb, "#audit-seal", pasted)
	b.eval(tb, `$("#audit-check").click()`)
	return b.text(tb, verdict)
}

// expect checks that the page answers a seal as Go does, word for word, apart from its notice and its link.
func (b browser) expect(t *testing.T, pasted string, report verify.Report) {
	t.Helper()
	b.check(t, pasted)
	got := b.eval(t, `const result = $("#audit-result");
		return result.dataset.verdict + " " + [...result.querySelectorAll("p:not(.notice, .see), li")].map((line) => line.textContent).join(" ")`)
	p := spanish
	if b.eval(t, "return document.documentElement.lang") == "en" {
		p = english
	}
	if want := wordsOf(report, p); strings.Join(strings.Fields(got), " ") != want {
		t.Errorf("the browser says:\n%s\nand Go:\n%s", got, want)
	}
}

func wordsOf(report verify.Report, p locale.Printer) string {
	return strings.Join(strings.Fields(string(report.Verdict())+" "+strings.ReplaceAll(report.Text(p).String(), "• ", "")), " ")
}
