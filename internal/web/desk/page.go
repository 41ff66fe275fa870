package desk

import (
	"bytes"
	"crypto/rand"
	"embed"
	"html/template"
	"net/http"
	"strings"

	"cronista/internal/event"
	"cronista/internal/journal/chronicle"
	"cronista/internal/locale"
	"cronista/internal/web/notice"
)

var (
	//go:embed pages/*.html
	sources embed.FS
	//go:embed desk.css
	styleSource string
	//go:embed desk.js
	scriptSource string

	// A browser hashes both with plain line feeds, however they were checked out.
	style  = strings.ReplaceAll(chronicle.Style()+styleSource, "\r", "")
	script = strings.ReplaceAll(scriptSource, "\r", "")
	policy = notice.Policy(style, script)

	templates = template.Must(template.New("").Funcs(template.FuncMap{
		"unmarked": func(stored string) event.Text { return event.Unmarked(stored, event.Style{}) },
		"masked":   event.Masked,
		"in":       func(f frame, body any) frame { f.Body = body; return f },
	}).ParseFS(sources, "pages/*.html"))
)

// frame is what every template is given. One passes another its own Body with the function "in".
type frame struct {
	P locale.Printer
	// Title is the page's, and Campaign is as stored.
	Title, Campaign string
	// Here is the address that the page's forms lead back to.
	Here string
	// Session is the one that the page is about, or -1.
	Session int
	// Once is new for each page, and tells a form sent twice from two changes that are alike.
	Once   string
	Toast  *toast
	Style  template.CSS
	Script template.JS
	Body   any
}

// toast says that a change has been saved.
type toast struct {
	Text string
	// Undo is the action to take back, or 0, and At the piece that it changed.
	Undo, At event.ActionID
}

// page is what a handler decides of its answer.
type page struct {
	template, title, here string
	// status is 0 for 200.
	status int
	body   any
}

func (r *request) render(pg page) error {
	f := frame{
		P: r.p, Title: pg.title, Campaign: r.log.Title(), Here: pg.here, Session: -1, Once: rand.Text(), Toast: r.toast(),
		Style: template.CSS(style), Script: template.JS(script), Body: pg.body,
	}
	name, _, _ := strings.Cut(pg.here, "?")
	if at, isStory := parseLeaf(name); isStory {
		f.Session = at.Session
	}
	var html bytes.Buffer
	if err := templates.ExecuteTemplate(&html, pg.template, f); err != nil {
		return err
	}
	h := r.w.Header()
	h.Set("Content-Type", "text/html; charset=utf-8")
	h.Set("Content-Security-Policy", policy)
	h.Set("Cache-Control", "no-store")
	r.w.WriteHeader(max(pg.status, http.StatusOK))
	_, _ = html.WriteTo(r.w) // it fails only if the GM has gone
	return nil
}

// toast reads what a change has left in the address that it led back to.
func (r *request) toast() *toast {
	done := r.form.Get("done")
	if verbs[done] == nil && done != unchanged {
		return nil
	}
	return &toast{Text: r.p.Text("desk.done."+done, "N", max(r.form.number("n"), 1)), Undo: r.form.action("undo"), At: r.form.action("at")}
}
