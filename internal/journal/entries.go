package journal

import (
	"iter"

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
}

// Entries yields a viewer's events in order, checking the hash chain as it goes; an error ends it.
//
// A post has its latest text, and the events that only amend others are left out: Edit, Photo,
// Retract, Reveal, Highlight and RollTerms. So is a SecretRoll whose Roll the viewer may see.
// A GM gets rolls unveiled, and each whole Effect in place of its veiled twin.
func (l *Log) Entries(v event.Viewer) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		r := replay{log: l, viewer: v, yield: yield}
		for s, err := range l.Checked() {
			if err != nil {
				if r.release() {
					yield(Entry{}, err)
				}
				return
			}
			if !r.take(&s) {
				return
			}
		}
		r.release()
	}
}

// replay turns stored events into entries. Its methods return false once the loop has ended.
type replay struct {
	log    *Log
	viewer event.Viewer
	yield  func(Entry, error) bool

	session int
	open    bool
	// held is an entry that the next event may replace or complete. Its Data is nil if there is none.
	held Entry
}

func (r *replay) take(s *Stored) bool {
	if start, ok := s.Event.Data.(*event.Session); ok {
		r.session, r.open = start.N, true
	}
	entry := Entry{Hash: s.Hash, Session: r.session, InSession: r.open}
	switch data := s.Event.Data.(type) {
	case *event.SessionEnd:
		r.open = false
	case *event.RollTerms:
		if roll, ok := r.held.Data.(*event.Roll); ok && roll.N == data.N && r.log.Visible(s.Event, r.viewer) {
			r.held.Data = roll.Unveiled(data)
		}
		return true
	case *event.Edit, *event.Photo, *event.Retract, *event.Reveal, *event.Highlight:
		return true
	}

	var visible bool
	if entry.Event, visible = r.log.Current(s.Event, r.viewer); !visible {
		return true
	}
	if r.viewer != (event.Viewer{}) {
		_, public := r.log.Current(s.Event, event.Viewer{})
		entry.Secret = !public
	}
	r.supersede(&entry)
	if !r.release() {
		return false
	}
	if r.partial(entry.Data) {
		r.held = entry
		return true
	}
	return r.yield(entry, nil)
}

// partial reports whether a fuller version of an event may follow for this viewer.
func (r *replay) partial(data event.Payload) bool {
	switch data := data.(type) {
	case *event.SecretRoll:
		return true
	case *event.Roll:
		return data.Veiled && r.viewer.GM
	case *event.Effect:
		return data.Veiled && r.viewer.GM
	default:
		return false
	}
}

// supersede drops the held entry if next is its fuller version.
func (r *replay) supersede(next *Entry) {
	switch held := r.held.Data.(type) {
	case *event.SecretRoll:
		if roll, ok := next.Data.(*event.Roll); ok && roll.N == held.N {
			r.held.Data = nil
		}
	case *event.Effect:
		whole, ok := next.Data.(*event.Effect)
		if ok && !whole.Veiled && next.Action == r.held.Action && whole.Kind == held.Kind && whole.Character == held.Character {
			next.Secret = next.Secret && r.held.Secret
			r.held.Data = nil
		}
	}
}

func (r *replay) release() bool {
	if r.held.Data == nil {
		return true
	}
	entry := r.held
	r.held.Data = nil
	return r.yield(entry, nil)
}
