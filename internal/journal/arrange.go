package journal

import (
	"slices"

	"cronista/internal/event"
)

// arranger puts entries in the order told. It holds back only a session that has a move or
// something inserted, until that session has been read.
type arranger struct {
	log   *Log
	yield func(Entry, error) bool
	// tell returns what the viewer gets of an inserted post.
	tell func(Entry) []Entry
	// placings are the log's that are in force, by session.
	placings map[int][]event.Event

	session int
	pieces  []piece
}

// piece is a run of entries that stay together.
type piece struct {
	entries []Entry
	// post is set if they are a post, after the rolls made inside it. It has the post's header and
	// place even if the viewer may not see it, so that every edition has the same order.
	post *Entry
	// last is set instead if they are a whole action with no post. It is its last stored event.
	last *Entry
}

func newArranger(l *Log, yield func(Entry, error) bool, tell func(Entry) []Entry) *arranger {
	a := &arranger{log: l, yield: yield, tell: tell, placings: map[int][]event.Event{}}
	for _, e := range l.placings {
		if post, _ := event.Amends(e.Data); !l.Reverted(e) {
			n := l.SessionOf(post)
			a.placings[n] = append(a.placings[n], e)
		}
	}
	return a
}

// add takes an action: all its stored events, and the entries that the viewer gets. Like flush, it
// returns false once the caller's loop has ended.
func (a *arranger) add(stored, told []Entry) bool {
	if len(stored) == 0 {
		return true
	}
	if n := stored[len(stored)-1].Session; n != a.session {
		if !a.flush() {
			return false
		}
		a.session = n
	}
	if len(a.placings[a.session]) == 0 {
		return a.pass(told)
	}
	told = slices.Clone(told)
	at := slices.IndexFunc(stored, func(e Entry) bool { return e.Data.Type() == event.TypePost })
	if at < 0 {
		a.pieces = append(a.pieces, piece{entries: told, last: new(stored[len(stored)-1])})
		return true
	}
	post, end := stored[at], 0
	for end < len(told) && told[end].Seq <= post.Seq {
		end++
	}
	start := end
	for start > 0 && goesWithPost(told[start-1]) {
		start--
	}
	a.pieces = append(a.pieces, piece{entries: told[:start]}, piece{entries: told[start:end], post: &post}, piece{entries: told[end:]})
	return true
}

func goesWithPost(e Entry) bool {
	return isRoll(e) || e.Data.Type() == event.TypeEffect || e.Data.Type() == event.TypePost
}

func isRoll(e Entry) bool {
	return e.Data.Type() == event.TypeRoll || e.Data.Type() == event.TypeSecretRoll
}

func (p piece) hasRoll() bool { return slices.ContainsFunc(p.entries, isRoll) }

func (a *arranger) pass(entries []Entry) bool {
	for _, e := range entries {
		if !a.yield(e, nil) {
			return false
		}
	}
	return true
}

// flush arranges and yields what has been held back.
func (a *arranger) flush() bool {
	if len(a.pieces) > 0 {
		for _, e := range a.placings[a.session] {
			switch data := e.Data.(type) {
			case *event.Move:
				a.move(data)
			case *event.SceneBefore:
				a.insertScene(e, data)
			case *event.Insert:
				a.insertPost(e, data)
			}
		}
	}
	pieces := a.pieces
	a.pieces = nil
	return !slices.ContainsFunc(pieces, func(p piece) bool { return !a.pass(p.entries) })
}

func (a *arranger) find(post event.ActionID) int {
	return slices.IndexFunc(a.pieces, func(p piece) bool { return p.post != nil && p.post.Action == post })
}

// move takes a post's rolls along with it, unless they would pass another roll.
func (a *arranger) move(m *event.Move) {
	from, to := a.find(m.Post), a.find(m.To)
	if from < 0 || to < 0 || from == to {
		return
	}
	moved, beside := a.pieces[from], a.pieces[to].post
	if m.After {
		to++
	}
	a.pieces[from] = piece{}
	if moved.hasRoll() && slices.ContainsFunc(a.pieces[min(from, to):max(from, to)], piece.hasRoll) {
		rolls := len(moved.entries)
		if moved.entries[rolls-1].Data.Type() == event.TypePost {
			rolls--
		}
		a.pieces[from].entries, moved.entries = moved.entries[:rolls], moved.entries[rolls:]
	}
	moved.post.Topic, moved.post.InSession = beside.Topic, beside.InSession
	for i := range moved.entries {
		e := &moved.entries[i]
		if e.Topic = beside.Topic; !isRoll(*e) { // a roll is listed under the session in which it was made
			e.InSession = beside.InSession
		}
	}
	a.pieces = slices.Insert(a.pieces, to, moved)
}

func (a *arranger) insertScene(e event.Event, data *event.SceneBefore) {
	e.Data = &event.Scene{Title: data.Title}
	e, _ = a.log.Current(e, event.Viewer{})
	at := a.find(data.Post)
	if at < 0 || e.Data.(*event.Scene).Title == "" {
		return
	}
	post := a.pieces[at].post
	e.Topic, e.Time = post.Topic, post.Time
	a.pieces = slices.Insert(a.pieces, at, piece{entries: []Entry{{Event: e, Session: post.Session, InSession: post.InSession}}})
}
