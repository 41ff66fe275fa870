package journal

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"cronista/internal/event"
)

// Session is the outline of one session, as edited.
type Session struct {
	N     int
	Title string
	// Summary is the GM's. A session that is still open may have one too.
	Summary event.Text
	// End is zero while it is open.
	Start, End time.Time
	// Opened is the action that began it.
	Opened event.ActionID
	// Imported is set if it was played before the bot came.
	Imported bool
}

// outline is a log's sessions, and which records no longer word them.
type outline struct {
	sessions []Session
	// marks has the Session and SessionEnd events of each.
	marks [][]event.Event
	// taken is the session last withdrawn, with its marks, while it can still be restored.
	taken      Session
	takenMarks []event.Event
	// withdrawn has the records of the sessions that were taken back, and outdated those whose title
	// or summary has been replaced.
	withdrawn, outdated map[uint64]bool
}

func newOutline() outline { return outline{withdrawn: map[uint64]bool{}} }

// fork returns a copy that can take more events while o is being read.
func (o outline) fork() outline {
	o.sessions, o.marks, o.withdrawn = slices.Clone(o.sessions), slices.Clone(o.marks), maps.Clone(o.withdrawn)
	for i := range o.marks {
		o.marks[i] = slices.Clip(o.marks[i])
	}
	o.takenMarks = slices.Clip(o.takenMarks)
	return o
}

func (o *outline) noteSession(e event.Event) {
	last := len(o.sessions) - 1
	isLatest := func(n int) bool { return last >= 0 && o.sessions[last].N == n }
	switch data := e.Data.(type) {
	case *event.Session:
		if !isLatest(data.N) {
			o.sessions, o.marks = append(o.sessions, Session{N: data.N, Start: e.Time, Opened: e.Action, Imported: data.Imported}), append(o.marks, nil)
			o.takenMarks, last = nil, last+1
		}
		o.marks[last] = append(o.marks[last], e)
	case *event.SessionEnd:
		if isLatest(data.N) {
			o.sessions[last].End, o.marks[last] = e.Time, append(o.marks[last], e)
		}
	case *event.Withdraw:
		if !data.Restored && isLatest(data.N) {
			o.taken, o.takenMarks = o.sessions[last], o.marks[last]
			o.sessions, o.marks = o.sessions[:last], o.marks[:last]
			o.setWithdrawn(true)
		} else if data.Restored && o.takenMarks != nil && o.taken.N == data.N {
			o.setWithdrawn(false)
			o.sessions, o.marks, o.takenMarks = append(o.sessions, o.taken), append(o.marks, o.takenMarks), nil
		}
	}
}

func (o *outline) setWithdrawn(withdrawn bool) {
	for _, e := range o.takenMarks {
		o.withdrawn[e.Seq] = withdrawn
	}
}

// wording is a title or a summary, as one record gave it.
type wording struct {
	seq  uint64
	text event.Text
}

// wordSessions gives each session the last title and summary that it was given, wherever that was.
func (l *Log) wordSessions() {
	l.outdated = map[uint64]bool{}
	for i, marks := range l.marks {
		l.sessions[i].Title = l.latest(l.wordings(marks, event.TypeSession)).String()
		l.sessions[i].Summary = l.latest(l.wordings(marks, event.TypeSessionEnd))
	}
}

func (l *Log) wordings(marks []event.Event, of event.Type) (all []wording) {
	for _, e := range marks {
		if start, ok := e.Data.(*event.Session); ok && of == event.TypeSession && start.Title != "" {
			all = append(all, wording{e.Seq, event.Plain(start.Title)})
		} else if end, ok := e.Data.(*event.SessionEnd); ok && of == event.TypeSessionEnd && len(end.Summary) > 0 {
			all = append(all, wording{e.Seq, end.Summary})
		}
		if last := l.LastEdit(e.Action, of); last != nil {
			all = append(all, wording{last.Seq, last.Data.(*event.Edit).Text})
		}
	}
	return all
}

// latest returns the last of some wordings, and notes the rest as outdated.
func (l *Log) latest(all []wording) event.Text {
	if len(all) == 0 {
		return nil
	}
	last := slices.MaxFunc(all, func(a, b wording) int { return cmp.Compare(a.seq, b.seq) })
	for _, w := range all {
		l.outdated[w.seq] = w.seq != last.seq
	}
	return last.text
}

// Sessions returns the sessions in order, without those taken back. The caller must not change them.
func (l *Log) Sessions() []Session { return l.sessions }

// Session returns the outline of session n, if the campaign has one.
func (l *Log) Session(n int) (Session, bool) {
	at, found := slices.BinarySearchFunc(l.sessions, n, func(s Session, n int) int { return cmp.Compare(s.N, n) })
	if !found {
		return Session{}, false
	}
	return l.sessions[at], true
}

// SessionOf returns the number of the session that tells an action, or 0. That is the latest one opened
// by then, unless the action was inserted.
func (l *Log) SessionOf(action event.ActionID) int { return l.openedBy(l.anchor(action)) }

func (l *Log) openedBy(action event.ActionID) int {
	at, _ := slices.BinarySearchFunc(l.sessions, action+1, func(s Session, id event.ActionID) int { return cmp.Compare(s.Opened, id) })
	if at == 0 {
		return 0
	}
	return l.sessions[at-1].N
}

// Withdrawn reports whether e opens or ends a session that was taken back.
func (l *Log) Withdrawn(e event.Event) bool { return l.withdrawn[e.Seq] }

// Visible reports whether a viewer may see e's body as it is stored. It is event.Visibility's, and
// also keeps from players each title and summary that has been replaced. The campaign's first title
// is the exception, since the audit needs that record.
func (l *Log) Visible(e event.Event, v event.Viewer) bool {
	return v.GM || l.Visibility.Visible(e, v) && !l.replaced(e)
}

func (l *Log) replaced(e event.Event) bool {
	switch data := e.Data.(type) {
	case *event.Title:
		return e.Seq != l.titled
	case *event.Session, *event.SessionEnd:
		return l.outdated[e.Seq] || l.withdrawn[e.Seq]
	case *event.Scene, *event.SceneBefore:
		return l.Reverted(e) || l.LastEdit(e.Action, event.TypeScene) != nil
	case *event.Edit:
		if data.Of == "" {
			return false
		}
		last := l.LastEdit(data.Post, data.Of)
		return last == nil || last.Seq != e.Seq || l.outdated[e.Seq] || data.Of != event.TypeScene && !l.words(e)
	default:
		return false
	}
}

// words reports whether an edit of a title or a summary is of a session that stands.
func (l *Log) words(edit event.Event) bool {
	_, weighed := l.outdated[edit.Seq]
	return weighed
}
