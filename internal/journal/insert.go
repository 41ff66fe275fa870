package journal

import (
	"cmp"
	"slices"

	"cronista/internal/event"
	"cronista/internal/eventlog"
)

// insertion is narration that was written later than it is told. The first pass keeps it, since a
// replay needs it before it comes to its record.
type insertion struct {
	post Entry
	// anchor is the action beside which it is told or, if that was inserted too, that one's anchor.
	anchor event.ActionID
}

// Inserted reports whether an action is narration that is told earlier than it was written.
func (l *Log) Inserted(action event.ActionID) bool { return l.insertions[action].anchor != 0 }

func (l *Log) anchor(action event.ActionID) event.ActionID {
	return cmp.Or(l.insertions[action].anchor, action)
}

func (l *Log) followsInsert(r eventlog.Record) bool {
	last := len(l.placings) - 1
	return last >= 0 && l.placings[last].Seq == r.Seq-1 && l.placings[last].Data.Type() == event.TypeInsert
}

// noteInserted takes the event that follows an Insert. Unless the two are as campaign.Action writes
// them, it is told where it is.
func (l *Log) noteInserted(e event.Event, hash eventlog.Hash) {
	if e.Data.Type() != event.TypePost || uint64(e.Action) != e.Seq-1 {
		return
	}
	if to, _ := event.Amends(l.placings[len(l.placings)-1].Data); to != 0 && to < e.Action {
		l.insertions[e.Action] = insertion{Entry{Event: e, Hash: hash}, l.anchor(to)}
	}
}

// insertPost tells a post beside another. Beside any other action, such as a session's opening, it
// comes after; and if there is no such action, at the end of the session.
func (a *arranger) insertPost(e event.Event, data *event.Insert) {
	if !a.log.Inserted(e.Action) {
		return
	}
	post := a.log.insertions[e.Action].post
	entries := a.tell(post)
	at, beside := len(a.pieces), &Entry{Event: e}
	if i := a.find(data.To); i >= 0 {
		if at, beside = i, a.pieces[i].post; data.After {
			at++
		}
	} else if i := slices.IndexFunc(a.pieces, func(p piece) bool { return p.last != nil && p.last.Action == data.To }); i >= 0 {
		at, beside = i+1, a.pieces[i].last
	}
	place := func(e *Entry) {
		e.Session, e.InSession, e.Topic, e.Time = a.session, beside.InSession, beside.Topic, beside.Time
	}
	for i := range entries {
		place(&entries[i])
	}
	place(&post)
	a.pieces = slices.Insert(a.pieces, at, piece{entries: entries, post: &post})
}
