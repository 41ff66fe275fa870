package telegramtest

import (
	"cmp"
	"net/http"
	"slices"
)

// Download is the Method of a Fault that strikes the download of a file.
const Download = "download"

// Fault makes requests fail. With no Code and no Hang, the connection is cut.
type Fault struct {
	// Method and Chat say which requests it strikes. Their zero values match all.
	Method string
	Chat   int64
	// Times is how many it strikes; 0 means all, until it is lifted.
	Times int
	// After is how many it lets pass first.
	After int

	Code        int
	Description string
	RetryAfter  int
	// Hang leaves a request unanswered until the bot gives up or the fault is lifted.
	Hang bool

	struck int
	lifted chan struct{}
}

// Injected is a fault in force.
type Injected struct {
	server *Server
	fault  *Fault
}

// Inject puts a fault in force. It does not strike a poll that is already waiting.
func (s *Server) Inject(f Fault) Injected {
	s.mu.Lock()
	defer s.mu.Unlock()
	f.lifted = make(chan struct{})
	s.faults = append(s.faults, &f)
	return Injected{s, &f}
}

// Wait returns once the fault has struck n requests.
func (i Injected) Wait(n int) {
	i.server.t.Helper()
	i.server.wait("a fault to strike", func() bool { return i.fault.struck >= n })
}

// Lift ends the fault.
func (i Injected) Lift() {
	i.server.mu.Lock()
	defer i.server.mu.Unlock()
	i.server.faults = slices.DeleteFunc(i.server.faults, func(f *Fault) bool { return f == i.fault })
	close(i.fault.lifted)
}

// inject answers a request with a fault, and reports whether one applied.
func (s *Server) inject(w http.ResponseWriter, r *http.Request, req *request) bool {
	f := s.strike(req)
	switch {
	case f == nil:
		return false
	case f.Hang:
		select {
		case <-r.Context().Done():
		case <-f.lifted:
		}
		panic(http.ErrAbortHandler)
	case f.Code == 0:
		panic(http.ErrAbortHandler)
	case f.Code == http.StatusBadGateway, f.Code == http.StatusRequestEntityTooLarge: // from the proxy in front
		http.Error(w, "<html><body>"+http.StatusText(f.Code)+"</body></html>", f.Code)
	default:
		description := cmp.Or(f.Description, http.StatusText(f.Code))
		respond(w, nil, &refusal{code: f.Code, description: description, parameters: &parameters{RetryAfter: f.RetryAfter}})
	}
	return true
}

func (s *Server) strike(req *request) *Fault {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.faults {
		if (f.Method == "" || f.Method == req.Method) && (f.Chat == 0 || f.Chat == req.Chat) && (f.Times == 0 || f.struck < f.Times) {
			if f.After > 0 {
				f.After--
				continue
			}
			f.struck++
			s.changed.Broadcast()
			return f
		}
	}
	return nil
}

// refusal is an answer that is not OK.
type refusal struct {
	code        int
	description string
	parameters  *parameters
	// mistake is whether the bot could have known better.
	mistake bool
}

func badRequest(why string) *refusal {
	return &refusal{code: http.StatusBadRequest, description: "Bad Request: " + why}
}

func forbidden(why string) *refusal {
	return &refusal{code: http.StatusForbidden, description: "Forbidden: " + why}
}

func mistake(why string) *refusal {
	r := badRequest(why)
	r.mistake = true
	return r
}
