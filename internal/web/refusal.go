package web

import (
	"errors"
	"io/fs"
	"net/http"
	"time"

	"cronista/internal/bot"
	"cronista/internal/eventlog"
	"cronista/internal/web/notice"
)

// floodPause is how long a flood waits for each refusal, so that it cannot keep a processor busy.
const floodPause = 250 * time.Millisecond

func (s *Server) refuse(w http.ResponseWriter, r *http.Request, status int, id string) {
	if !s.refusals.Allow() {
		select {
		case <-time.After(floodPause):
		case <-r.Context().Done():
		}
	}
	notice.Refuse(w, r, status, id)
}

// notFound is the one answer to a wrong link, a link that is off, and a campaign that does not exist.
func (s *Server) notFound(w http.ResponseWriter, r *http.Request) {
	s.refuse(w, r, http.StatusNotFound, "web.not_found")
}

func (s *Server) tooMany(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Retry-After", "5")
	s.refuse(w, r, http.StatusTooManyRequests, "web.too_many")
}

// fail answers a request that was let in, and then met an error.
func (s *Server) fail(w http.ResponseWriter, r *http.Request, err error) {
	text, refused := notice.Words(r).Refusal(err)
	switch {
	case errors.Is(err, bot.ErrNotGM):
		s.refuse(w, r, http.StatusForbidden, "web.not_gm")
	case refused:
		notice.Notice{Status: http.StatusServiceUnavailable, Text: text, Typed: r.PostForm.Get("text")}.Write(w, notice.Words(r))
	case errors.Is(err, eventlog.ErrNotFound):
		s.notFound(w, r)
	case errors.Is(err, fs.ErrNotExist):
		s.refuse(w, r, http.StatusNotFound, "web.no_page")
	default:
		if r.Context().Err() == nil {
			s.Log.Error("cannot answer a web request", "campaign", campaignOf(r), "error", err)
		}
		s.refuse(w, r, http.StatusInternalServerError, "web.failed")
	}
}
