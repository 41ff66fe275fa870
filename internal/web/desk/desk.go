// Package desk is where a GM mends the chronicle in a browser. It lies over the GM's edition of the
// site: its pages take the place of the front page and the story's, so the site's own links lead to them.
//
// A story page is a proof. Each piece has a pen, which leads to a slip: a page with the forms that change
// that piece. A form posts to a verb, which acts as the chat would, and leads back. All of that works
// with no script. desk.js only opens slips in place, saves without leaving the page, and keeps drafts.
package desk

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strconv"

	"cronista/internal/bot/command"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/live"
	"cronista/internal/locale"
	"cronista/internal/msg"
	"cronista/internal/web/notice"
)

// PlayersFolder is where the server must have the players' site, beside the desk's pages.
const PlayersFolder = "players/"

// Seat is what the desk is given for one request of a GM who has been let in.
type Seat struct {
	// Story is the GM's edition, and Players the table's.
	Story, Players *live.Chronicle
	// Change runs a handler as the GM and stores what it did. Look stores nothing. Either may run it
	// more than once, and every table waits for it.
	Change, Look func(func(*command.Context) error) error
	// InTurn runs work that reads the whole campaign, when there is room for it.
	InTurn func(work func()) error
}

// request is one that the desk answers.
type request struct {
	Seat
	w    http.ResponseWriter
	form form
	// log is the campaign as the request began, and p its language.
	log *journal.Log
	p   locale.Printer
}

// pages are those that the desk has besides the story's.
var pages = map[string]func(*request) error{
	homePage:     (*request).home,
	"edit":       (*request).slip,
	"find":       (*request).find,
	"entries":    (*request).entries,
	"entry":      (*request).entryPage,
	"changes":    (*request).changes,
	"publishing": (*request).publishing,
	"as-players": (*request).asPlayers,
}

// Serve answers a request for a name under the desk's address, if that is its own. After an error it
// has written nothing. A POST must have had its form parsed.
func (s Seat) Serve(w http.ResponseWriter, r *http.Request, name string) (own bool, err error) {
	name = cmp.Or(name, homePage)
	answer, values := pages[name], r.URL.Query()
	if at, isStory := parseLeaf(name); isStory {
		answer = func(r *request) error { return r.proof(at) }
	}
	switch {
	case r.Method == http.MethodPost && verbs[name] != nil:
		answer, values = func(r *request) error { return r.change(name) }, r.Form
	case answer == nil, r.Method != http.MethodGet && r.Method != http.MethodHead:
		return false, nil
	}
	l, err := s.Story.Log()
	if err != nil {
		return true, err
	}
	request := &request{Seat: s, w: w, form: form{values}, log: l, p: l.Printer()}
	return true, request.refuse(answer(request))
}

// refuse answers with an error that is meant for the GM, and returns any other.
func (r *request) refuse(err error) error {
	if q, asked := errors.AsType[*command.Question](err); asked {
		err = &msg.Refusal{Message: q.Message}
	}
	text, refused := r.p.Refusal(err)
	if !refused {
		return err
	}
	notice.Notice{Status: http.StatusUnprocessableEntity, Text: text, Typed: r.form.Get("text"), Back: r.form.from().String()}.Write(r.w, r.p)
	return nil
}

// form is what a request sent. A number that is missing or malformed is 0, which names nothing.
type form struct{ url.Values }

func (f form) number(name string) int {
	n, _ := strconv.ParseUint(f.Get(name), 10, 31)
	return int(n)
}

func (f form) action(name string) event.ActionID { return event.ActionID(f.number(name)) }

func (f form) actions(name string) (all []event.ActionID) {
	for _, value := range f.Values[name] {
		n, _ := strconv.ParseUint(value, 10, 31)
		all = append(all, event.ActionID(n))
	}
	return all
}
