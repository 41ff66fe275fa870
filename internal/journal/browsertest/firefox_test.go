package browsertest

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// script notes the clicks and keys that come from the browser and not from another script.
const script = `var seen = [];
addEventListener("click", e => e.isTrusted && seen.push(e.target.id));
addEventListener("keydown", e => e.isTrusted && seen.push(e.key));`

const page = `<!doctype html><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-%s'">
<script>%s</script><script>seen.push("a script that the policy forbids")</script>
<input id="name"><p hidden>Hidden</p>%s<button id="far">Far</button>`

func TestFirefox(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "index.html")
	hash := sha256.Sum256([]byte(script))
	html := fmt.Appendf(nil, page, base64.StdEncoding.EncodeToString(hash[:]), script, strings.Repeat("<br>", 200))
	if err := os.WriteFile(file, html, 0o600); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)

	f := NewFirefox(t)
	f.Resize(390, 700)
	for _, url := range []string{"file://" + file, server.URL} {
		f.Open(url)
		f.Click("#far")
		f.Type(`[id="name"]`, "¿Año 🎲\n")
		for expression, want := range map[string]string{
			`[innerWidth, innerHeight]`:             "390,700",
			`seen`:                                  "far,¿,A,ñ,o, ,🎲,Enter",
			`document.querySelector("input").value`: "¿Año 🎲",
			`new Promise(done => setTimeout(done, 1, "ok"))`: "ok",
		} {
			if got := f.Text(expression); got != want {
				t.Errorf("%s: %s = %q, want %q", url, expression, got, want)
			}
		}
	}

	for want, step := range map[string]func(){
		"ReferenceError":                   func() { f.Text("missing") },
		"Error: 42":                        func() { f.Text("Promise.reject(new Error(6 * 7))") },
		"Error: no element":                func() { f.Click("#missing") },
		"Error: the element is hidden":     func() { f.Click("p") },
		"Error: the element does not take": func() { f.Type("p", "a") },
		"invalid argument":                 func() { f.Resize(-1, 0) },
	} {
		if got := failure(f, step); !strings.Contains(got, want) {
			t.Errorf("failure = %q, want one with %q", got, want)
		}
	}
}

// failure returns the message with which step would have ended the test.
func failure(f *Firefox, step func()) string {
	spy := &fatalSpy{TB: f.t}
	f.t = spy
	done := make(chan struct{})
	go func() {
		defer close(done)
		step()
	}()
	<-done
	f.t = spy.TB
	return spy.message
}

type fatalSpy struct {
	testing.TB
	message string
}

func (s *fatalSpy) Fatalf(format string, args ...any) {
	s.message = fmt.Sprintf(format, args...)
	runtime.Goexit()
}
