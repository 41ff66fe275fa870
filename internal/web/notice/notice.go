// Package notice writes the web's smallest page: a refusal, or a question with one button.
package notice

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"net/http"
	"strings"

	"cronista/internal/event"
	"cronista/internal/locale"
)

// Notice is what the page says.
type Notice struct {
	Status int
	Text   string
	// Button, if set, posts to the page's own address.
	Button string
	// Typed is the text of a form that was refused, which its writer may have nowhere else.
	Typed string
	// Back, if set, is where they came from.
	Back string
}

const (
	style = `:root{color-scheme:light dark;background:light-dark(#fbf8f1,#191715);color:light-dark(#26211b,#e7e0d3);--accent:light-dark(#9c3a22,#eb977a)}` +
		`body{max-width:30rem;margin:18vh auto 2rem;padding:0 1.25rem;font:1.125rem/1.6 Charter,"Iowan Old Style",Cambria,Georgia,serif}` +
		`h1{font:600 .75rem system-ui,sans-serif;letter-spacing:.09em;text-transform:uppercase;color:var(--accent)}a{color:var(--accent)}` +
		`button{padding:.8em 1.6em;border:0;border-radius:4px;background:var(--accent);color:light-dark(#fff,#191715);font:600 1rem system-ui,sans-serif;cursor:pointer}` +
		`textarea{box-sizing:border-box;width:100%;font:inherit}`
	// script keeps a second tap from cancelling the first, which has spent a ticket by then.
	script = `addEventListener("submit",e=>{e.submitter.disabled=true;setTimeout(()=>e.submitter.disabled=false,8000)})`
)

var (
	//go:embed notice.html
	source string
	page   = template.Must(template.New("").Parse(source))
	policy = Policy(style, script)
)

// Policy returns the content security policy of a page that has one inline style sheet and one inline
// script, and that loads and sends nothing beyond its own site.
func Policy(style, script string) string {
	digest := func(source string) string {
		sum := sha256.Sum256([]byte(source))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return "default-src 'none'; base-uri 'none'; frame-ancestors 'none'; form-action 'self'; connect-src 'self'; img-src 'self' data:; " +
		"style-src " + digest(style) + "; script-src " + digest(script)
}

// Words returns the printer for someone of whom only their browser is known. It goes by no campaign,
// so that a refusal tells nothing of one.
func Words(r *http.Request) locale.Printer {
	for tag := range strings.SplitSeq(r.Header.Get("Accept-Language"), ",") {
		for _, lang := range []event.Language{event.Spanish, event.English} {
			if strings.HasPrefix(strings.TrimSpace(tag), string(lang)) {
				return locale.For(lang)
			}
		}
	}
	return locale.For(event.Spanish)
}

// Write answers a request with the notice.
func (n Notice) Write(w http.ResponseWriter, p locale.Printer) {
	h := w.Header()
	h.Set("Content-Type", "text/html; charset=utf-8")
	h.Set("Content-Security-Policy", policy)
	h.Set("Cache-Control", "no-store")
	w.WriteHeader(n.Status)
	_ = page.Execute(w, struct { // it fails only if the client has gone
		Notice
		P      locale.Printer
		Style  template.CSS
		Script template.JS
	}{n, p, style, script})
}

// Refuse answers a request with a message of the catalogue, and gives back any text that its form had.
func Refuse(w http.ResponseWriter, r *http.Request, status int, id string) {
	p := Words(r)
	Notice{Status: status, Text: p.Text(id), Typed: r.PostForm.Get("text")}.Write(w, p)
}

// Redirect sends a browser to an address relative to the one that it asked for. Unlike http.Redirect,
// it is right behind a proxy that has taken a prefix off.
func Redirect(w http.ResponseWriter, to string) {
	w.Header().Set("Location", "./"+to)
	w.WriteHeader(http.StatusSeeOther)
}
