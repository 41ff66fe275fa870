package web

import (
	"cmp"
	"mime"
	"net/http"
	"strings"
	"time"

	"cronista/internal/journal/live"
)

// slowestLine is the bytes a second below which a client is cut off.
const slowestLine = 32 << 10

// serveFile answers with one file of a site. address is the site's own, or "".
func (s *Server) serveFile(w http.ResponseWriter, r *http.Request, site *live.Chronicle, name, address string) {
	var file live.File
	var err error
	render := func() { file, err = site.File(cmp.Or(name, "index.html"), address) }
	if !strings.HasPrefix(name, "download/") {
		render()
	} else if waited := s.inTurn(w, r, render); waited != nil {
		err = waited
	}
	if err != nil {
		s.fail(w, r, err)
		return
	}
	h := w.Header()
	h.Set("Content-Type", file.Type)
	h.Set("Content-Security-Policy", live.Policy())
	h.Set("ETag", file.ETag)
	h.Set("Cache-Control", "private, no-cache") // so that what is retracted is gone at once
	if file.SaveAs != "" {
		h.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file.SaveAs}))
	}
	if seconds := file.Content.Size() / slowestLine; seconds > 0 {
		allow(w, patience+time.Duration(seconds)*time.Second)
	}
	http.ServeContent(w, r, "", time.Time{}, file.Content)
}

// allow gives an answer more time than most.
func allow(w http.ResponseWriter, d time.Duration) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(d)) // a connection that has gone needs none
}
