package journal

import (
	"math"
	"slices"

	"cronista/internal/event"
)

// Advance returns the campaign as it now stands, reading only the records that l lacks. With none it
// returns l. It fails if the log no longer has l's records, as after an erasure and an import.
func (l *Log) Advance() (*Log, error) {
	head, err := l.Head(l.ID)
	if err != nil {
		return nil, err
	}
	if head.Hash == l.head.Hash {
		return l, nil
	}
	if was, err := l.record(l.head.Seq); err != nil {
		return nil, err
	} else if was.Hash != l.head.Hash {
		return nil, errDamaged(was.Seq, "it has changed since it was read")
	}
	next := *l
	next.Visibility, next.outline = l.Visibility.Fork(), l.fork()
	next.placings, next.staffing = slices.Clip(l.placings), slices.Clip(l.staffing)
	if err := next.readTo(head); err != nil {
		return nil, err
	}
	return &next, nil
}

// SeenBy returns l as it was after the last action that a viewer may know of. What is made from it
// does not change with a secret, not even by the digest that an audit has of every record.
func (l *Log) SeenBy(v event.Viewer) (*Log, error) {
	// Reading backwards, last is the one that ends e's action.
	var last event.Event
	for seq := l.Last; seq > 0; seq-- {
		e, err := l.event(seq)
		if err != nil {
			return nil, err
		}
		if e.Action != last.Action {
			last = e
		}
		// What amends a secret has the secret's audience, even once that has been revealed.
		if amended, _ := event.Amends(e.Data); l.Visibility.Visible(e, v) || l.Revealed(amended) {
			seen := *l
			seen.Last, seen.updated = last.Seq, last.Time
			return &seen, nil
		}
	}
	return l, nil
}

// Reach is how far back some events change the story. A session is told as it was without them if it
// is before Session, and all its rolls are before Roll.
type Reach struct{ Session, Roll int }

// ReachAfter returns the reach of the events that follow a record.
func (l *Log) ReachAfter(seq uint64) (Reach, error) {
	reach := Reach{Session: l.SessionOf(event.ActionID(seq)), Roll: math.MaxInt}
	for s, err := range l.checked(seq+1, l.Last) {
		if err != nil {
			return Reach{}, err
		}
		switch data := s.Event.Data.(type) {
		case *event.Rules, *event.Withdraw:
			reach.Session = 0
		case *event.Reveal:
			for _, n := range data.Rolls {
				reach.Roll = min(reach.Roll, n)
			}
		}
		if amended, _ := event.Amends(s.Event.Data); amended != 0 {
			reach.Session = min(reach.Session, l.sessionTelling(amended))
		}
	}
	return reach, nil
}

// sessionTelling is SessionOf, except that an inserted scene is in the session of its post.
func (l *Log) sessionTelling(action event.ActionID) int {
	earliest := action
	for _, e := range l.placings {
		if scene, ok := e.Data.(*event.SceneBefore); ok && e.Action == action {
			earliest = min(earliest, scene.Post)
		}
	}
	return l.SessionOf(earliest)
}
