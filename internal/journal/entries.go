package journal

import (
	"iter"
	"slices"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/eventlog"
)

// Entry is an event as it now stands for a viewer.
type Entry struct {
	event.Event
	Hash eventlog.Hash
	// Session is the latest session opened, or 0 before the first.
	Session int
	// InSession is set from a Session to its SessionEnd, both included.
	InSession bool
	// Secret is set for what the table cannot see.
	Secret bool

	// Retouched is set for a player's post whose words someone else has changed. Every edition marks it.
	Retouched bool
	// History is who has changed what in a post, oldest first. Only a GM is given it.
	History []Change
}

// Entries yields a viewer's events as the story tells them, checking the hash chain as it goes; an
// error ends it.
//
// They are as event.Unveil gives them. Those that amend others are already applied, and so left out,
// except for Undo, which the state depends on:
//
//   - Posts, titles and summaries have their latest words. A retracted post is a GM's Secret.
//   - A removed scene is left out, and an inserted one comes as an event.Scene in its place.
//   - A moved post comes where it is told, in the Topic of its neighbour, and an inserted one has its Time
//     too. So Seq and Time may go backwards, but rolls and changes of state are always in the order played.
//   - A session that was taken back has no Session or SessionEnd, and what it held follows the one before.
func (l *Log) Entries(v event.Viewer) iter.Seq2[Entry, error] { return l.entries(v, 1, l.Last) }

// SessionEntries yields those of Entries that are of session n, and reads no other session's records.
func (l *Log) SessionEntries(v event.Viewer, n int) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		from, to, err := l.extent(n)
		if err != nil {
			yield(Entry{}, err)
			return
		}
		for e, err := range l.entries(v, from, to) {
			if (err != nil || e.Session == n) && !yield(e, err) {
				return
			}
		}
	}
}

// extent returns the first and last records of the actions that have a part in session n. The action
// that opens the next session is one, since it may do something else first.
func (l *Log) extent(n int) (from, to uint64, err error) {
	session, _ := l.Session(n)
	from = max(uint64(session.Opened), 1)
	next := slices.IndexFunc(l.sessions, func(s Session) bool { return s.N > n })
	if next < 0 {
		return from, l.Last, nil
	}
	for to = l.marks[next][0].Seq; to < l.Last; to++ {
		if e, err := l.event(to + 1); err != nil || e.Action != l.sessions[next].Opened {
			return from, to, err
		}
	}
	return from, to, nil
}

// entries replays whole actions, from the log's first or from one that opens a session.
func (l *Log) entries(v event.Viewer, from, to uint64) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		r := replay{log: l, viewer: v, session: l.openedBy(event.ActionID(from - 1))}
		r.out = newArranger(l, yield, r.tellAlone)
		for _, e := range l.staffing {
			if e.Seq < from {
				r.staff(e)
			}
		}
		for s, err := range l.checked(from, to) {
			if len(r.action) > 0 && (err != nil || s.Event.Action != r.action[0].Action) && !r.flush() {
				return
			}
			if err != nil {
				if r.out.flush() {
					yield(Entry{}, err)
				}
				return
			}
			r.add(&s)
		}
		_ = r.flush() && r.out.flush()
	}
}

// replay gathers stored events into actions, and passes on the entries of each.
type replay struct {
	log    *Log
	viewer event.Viewer
	out    *arranger

	gms     []event.User
	session int
	open    bool
	// action is the one being gathered. entries has the hash and session of each of its events, and
	// told is room for those that the viewer gets.
	action        []event.Event
	entries, told []Entry
}

// staff follows who the GMs are.
func (r *replay) staff(e event.Event) {
	switch data := e.Data.(type) {
	case *event.Campaign:
		r.gms = []event.User{e.By}
	case *event.Master:
		r.gms = campaign.ApplyMaster(r.gms, data)
	}
}

func (r *replay) add(s *Stored) {
	r.staff(s.Event)
	if data, ok := s.Event.Data.(*event.Session); ok && !r.log.Withdrawn(s.Event) {
		r.session, r.open = data.N, true
	}
	r.action = append(r.action, s.Event)
	r.entries = append(r.entries, Entry{Event: s.Event, Hash: s.Hash, Session: r.session, InSession: r.open})
	r.open = r.open && s.Event.Data.Type() != event.TypeSessionEnd
}

// flush passes on the entries of the action gathered. It returns false once the caller's loop has ended.
func (r *replay) flush() bool {
	more := true
	if len(r.action) > 0 && !r.log.Inserted(r.action[0].Action) {
		r.told = r.tell(r.told[:0], r.action, r.entries)
		more = r.out.add(r.entries, r.told)
	}
	r.action, r.entries = r.action[:0], r.entries[:0]
	return more
}

// tell appends the entries that the viewer gets of an action, given one for each of its stored events.
func (r *replay) tell(told []Entry, action []event.Event, stored []Entry) []Entry {
	for _, e := range event.Unveil(action, r.log.Visibility, r.viewer) {
		if kind := e.Data.Type(); kind.Amends() && kind != event.TypeUndo {
			continue
		}
		i := int(e.Seq - action[0].Seq)
		entry := stored[i]
		entry.Event, entry.Secret = e, r.log.Secret(action, i)
		if r.edit(&entry, action[i]) {
			told = append(told, entry)
		}
	}
	return told
}

// tellAlone is tell for one post.
func (r *replay) tellAlone(post Entry) []Entry {
	return r.tell(nil, []event.Event{post.Event}, []Entry{post})
}

// edit completes an entry with what only the whole log can tell. It returns false if it is left out.
func (r *replay) edit(entry *Entry, stored event.Event) bool {
	switch data := entry.Data.(type) {
	case *event.Campaign:
		renamed := *data
		renamed.Title, entry.Data = r.log.title, &renamed
	case *event.Session:
		session, _ := r.log.Session(data.N)
		entry.Data = &event.Session{N: data.N, Title: session.Title, Imported: data.Imported}
		return !r.log.Withdrawn(stored)
	case *event.SessionEnd:
		session, _ := r.log.Session(data.N)
		entry.Data = &event.SessionEnd{N: data.N, Summary: session.Summary}
		return !r.log.Withdrawn(stored)
	case *event.Scene:
		return data.Title != "" || r.log.LastEdit(stored.Action, event.TypeScene) == nil
	case *event.Post:
		changes := r.log.history(stored, stored.Data.(*event.Post))
		entry.Retouched = retouched(stored.By, data.Text, changes) && !r.log.Inserted(stored.Action) &&
			!slices.ContainsFunc(r.gms, func(gm event.User) bool { return gm.ID == stored.By.ID })
		if r.viewer.GM {
			entry.History = changes
		}
	}
	return true
}
