// Package telegramtest is a stand-in for the Telegram Bot API on the loopback address. It refuses
// what Telegram is documented to refuse, fails on request, and lets a test play as people.
//
// A request that only a faulty bot would make, such as bad HTML or an over-long text, also fails the
// test when it ends.
package telegramtest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// Token is the only token that the stand-in accepts. It is made up.
const Token = "1234567890:stand-in_stand-in_stand-in_stand-in"

// Bot is the account that Token belongs to.
var Bot = User{ID: 1234567890, IsBot: true, FirstName: "Cronista", Username: "cronista_bot"}

// patience is how long the Wait methods wait before they fail the test.
const patience = 20 * time.Second

// Call is a request that succeeded, other than a poll or a look-up.
type Call struct {
	Method string
	Chat   int64
	// At is when it was accepted.
	At time.Time
	// Params has each parameter as text, with objects in JSON.
	Params map[string]string
	// Text is what a person reads: a text, a caption or an answer, with no markup.
	Text string
	// Message is the message that was sent or edited.
	Message Message
	// File is the content of an upload.
	File []byte
}

// Server is a running stand-in. It is safe for concurrent use.
type Server struct {
	// URL is the value for TELEGRAM_API_URL.
	URL string

	t testing.TB

	mu sync.Mutex
	// changed is signalled when updates are confirmed or the bot makes a request.
	changed *sync.Cond
	feed    feed
	rooms   map[int64]*room
	people  map[string]*Person
	files   map[string][]byte
	presses map[string]bool
	calls   []Call
	faults  []*Fault
	// mistakes are the refusals that the bot brought on itself.
	mistakes []string
	account  account
	menus    map[menuKey][]string
	// perMinute is the limit on each chat's sends and edits, if any, and throttled how many it has refused.
	perMinute, throttled int
	// localDir is the working folder of a server in local mode.
	localDir string
}

// New starts a stand-in that lasts as long as the test. Privacy mode is off.
func New(t testing.TB) *Server {
	s := &Server{
		t: t, feed: feed{nextID: 700_000},
		rooms: map[int64]*room{}, people: map[string]*Person{}, files: map[string][]byte{}, presses: map[string]bool{},
		menus: map[menuKey][]string{},
	}
	s.changed, s.feed.arrived = sync.NewCond(&s.mu), sync.NewCond(&s.mu)
	serving, endRequests := context.WithCancel(context.Background())
	web := httptest.NewUnstartedServer(http.HandlerFunc(s.serve))
	web.Config.BaseContext = func(net.Listener) context.Context { return serving }
	web.Start()
	s.URL = web.URL
	t.Cleanup(func() {
		endRequests()
		web.Close()
		for _, mistake := range s.TakeMistakes() {
			t.Errorf("Telegram would refuse %s", mistake)
		}
	})
	return s
}

// TakeMistakes returns the requests that were refused through the bot's own fault, and forgives them.
func (s *Server) TakeMistakes() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	mistakes := s.mistakes
	s.mistakes = nil
	return mistakes
}

// Calls returns the calls so far of some methods, or of all.
func (s *Server) Calls(methods ...string) []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.calls), func(c Call) bool { return len(methods) > 0 && !slices.Contains(methods, c.Method) })
}

// Cursor reads a server's calls in order, each once.
type Cursor struct {
	server  *Server
	methods []string
	at      int
}

// Watch returns a cursor over the calls from now on of some methods, or of all but those that change menus.
func (s *Server) Watch(methods ...string) *Cursor {
	s.mu.Lock()
	defer s.mu.Unlock()
	return &Cursor{server: s, methods: methods, at: len(s.calls)}
}

// Next waits for the next call.
func (c *Cursor) Next() Call {
	c.server.t.Helper()
	var call Call
	c.server.wait("the bot's next call", func() bool {
		for c.at < len(c.server.calls) {
			call = c.server.calls[c.at]
			c.at++
			if slices.Contains(c.methods, call.Method) || len(c.methods) == 0 && !strings.HasSuffix(call.Method, "MyCommands") {
				return true
			}
		}
		return false
	})
	return call
}

// wait returns once done, which runs under the lock, reports true.
func (s *Server) wait(what string, done func() bool) {
	s.t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !await(context.Background(), s.changed, patience, done) {
		s.t.Fatalf("gave up waiting for %s", what)
	}
}

// await waits on a condition, whose lock the caller holds, until done reports true. It returns false
// if the time is up or ctx ends first.
func await(ctx context.Context, cond *sync.Cond, timeout time.Duration, done func() bool) bool {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	defer context.AfterFunc(ctx, func() {
		cond.L.Lock()
		defer cond.L.Unlock()
		cond.Broadcast()
	})()
	for !done() {
		if ctx.Err() != nil {
			return false
		}
		cond.Wait()
	}
	return true
}

// request is a call being decided.
type request struct {
	Call
	fileName string
	// files has each upload, by the name of its part.
	files map[string][]byte
}

func (r *request) number(name string) int64 {
	n, _ := strconv.ParseInt(r.Params[name], 10, 64) // absent is 0
	return n
}

// object decodes a parameter, and leaves into alone if there is none.
func (r *request) object(name string, into any) *refusal {
	if text, ok := r.Params[name]; ok && json.Unmarshal([]byte(text), into) != nil {
		return mistake("can't parse " + name + " JSON object")
	}
	return nil
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	req, err := readRequest(r)
	if err != nil {
		return // the bot was killed in mid-request
	}
	path, isFile := strings.CutPrefix(r.URL.Path, "/file")
	method, known := strings.CutPrefix(path, "/bot"+Token+"/")
	if req.Method = method; isFile {
		req.Method = Download
	}
	w.Header().Set("Date", s.now().UTC().Format(http.TimeFormat))
	if s.inject(w, r, req) {
		return
	}
	switch {
	case !known:
		respond(w, nil, &refusal{code: http.StatusUnauthorized, description: "Unauthorized"})
	case isFile:
		s.download(w, strings.TrimPrefix(method, "files/"))
	case method == "getUpdates":
		result, refused := s.getUpdates(r.Context(), req)
		respond(w, result, refused)
	default:
		result, refused := s.decide(req)
		respond(w, result, refused)
	}
}

func respond(w http.ResponseWriter, result any, refused *refusal) {
	answer := envelope{OK: true, Result: result}
	w.Header().Set("Content-Type", "application/json")
	if refused != nil {
		answer = envelope{Code: refused.code, Description: refused.description, Parameters: refused.parameters}
		w.WriteHeader(refused.code)
	}
	_ = json.NewEncoder(w).Encode(answer) // it fails only if the bot has gone
}

// readRequest takes parameters as JSON, multipart, a form, a query or not at all, as Telegram does.
func readRequest(r *http.Request) (*request, error) {
	req := &request{Call: Call{Params: map[string]string{}}, files: map[string][]byte{}}
	var err error
	switch kind, options, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind {
	case "application/json":
		err = req.readJSON(r.Body)
	case "multipart/form-data":
		err = req.readParts(multipart.NewReader(r.Body, options["boundary"]))
	default:
		err = r.ParseForm()
		for name := range r.Form {
			req.Params[name] = r.Form.Get(name)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("reading a request: %w", err)
	}
	req.Chat = req.number("chat_id")
	_, err = io.Copy(io.Discard, r.Body) // only then does the server notice a client that hangs up
	return req, err
}

func (r *request) readJSON(body io.Reader) error {
	var fields map[string]json.RawMessage
	err := json.NewDecoder(body).Decode(&fields)
	for name, raw := range fields {
		var text string
		if json.Unmarshal(raw, &text) != nil {
			text = string(raw)
		}
		r.Params[name] = text
	}
	return err
}

func (r *request) readParts(parts *multipart.Reader) error {
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		content, err := io.ReadAll(part)
		if err != nil {
			return err
		}
		if name := part.FileName(); name != "" {
			r.fileName, r.File, r.files[part.FormName()] = name, content, content
		} else {
			r.Params[part.FormName()] = string(content)
		}
	}
}
