package telegramtest

import (
	"fmt"
	"math"
	"net/http"
	"time"
)

// LimitCalls allows each chat so many sends and edits, together, in any minute, and answers the rest
// with 429. Telegram allows a group about 20. At first, and with 0, there is no limit.
func (s *Server) LimitCalls(perMinute int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.perMinute = perMinute
}

// Throttled counts the calls that LimitCalls has refused.
func (s *Server) Throttled() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.throttled
}

// spend returns the chat of a send or an edit, and counts the call against its limit. One that is then
// refused, such as an edit that changes nothing, has still been counted.
func (s *Server) spend(req *request) (*room, *refusal) {
	r, refused := s.reachable(req.Chat)
	if refused == nil && r.Type == "channel" && !r.mayPost(Bot.ID) {
		return nil, badRequest("need administrator rights in the channel chat")
	}
	if refused != nil || s.perMinute <= 0 {
		return r, refused
	}
	for len(r.recent) > 0 && req.At.Sub(r.recent[0]) >= time.Minute {
		r.recent = r.recent[1:]
	}
	if len(r.recent) < s.perMinute {
		r.recent = append(r.recent, req.At)
		return r, nil
	}
	s.throttled++
	free := r.recent[len(r.recent)-s.perMinute].Add(time.Minute)
	wait := int(math.Ceil(free.Sub(req.At).Seconds()))
	return nil, &refusal{
		code: http.StatusTooManyRequests, description: fmt.Sprint("Too Many Requests: retry after ", wait),
		parameters: &parameters{RetryAfter: wait},
	}
}
