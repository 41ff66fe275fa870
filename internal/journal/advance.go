package journal

import (
	"maps"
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
	next.Visibility, next.outline = l.Fork(), l.fork()
	next.placings, next.covers, next.staffing = slices.Clip(l.placings), slices.Clip(l.covers), slices.Clip(l.staffing)
	next.insertions = maps.Clone(l.insertions)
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
		if l.Visibility.Visible(e, v) || l.amendsRevealed(e) {
			seen := *l
			seen.Last, seen.updated = last.Seq, last.Time
			return &seen, nil
		}
	}
	return l, nil
}

// amendsRevealed reports whether e changes a secret that has been revealed. It still has the secret's audience.
func (l *Log) amendsRevealed(e event.Event) bool {
	amended, _ := event.Amends(e.Data)
	if e.Data.Type() == event.TypeHighlight { // which may be of rolls
		for seq := uint64(amended); seq < e.Seq; seq++ {
			of, err := l.event(seq)
			if err != nil || of.Action != amended {
				break
			}
			if of.Data.Type() == event.TypeRoll && l.Visibility.Visible(of, event.Viewer{}) {
				return true
			}
		}
	}
	return l.Revealed(amended)
}

// Reach is how far back some events change the story. A session is told as it was without them if it
// is before Session, and all its rolls are before Roll.
type Reach struct{ Session, Roll int }

// ReachSince returns the reach of the events that l has gained since an earlier log of its campaign.
func (l *Log) ReachSince(earlier *Log) (Reach, error) {
	reach := Reach{Session: l.openedBy(event.ActionID(earlier.Last)), Roll: math.MaxInt}
	amend := func(action event.ActionID) {
		if action != 0 {
			reach.Session = min(reach.Session, l.sessionTelling(action))
		}
	}
	if was, now := earlier.Cover(), l.Cover(); was != now {
		amend(was)
		amend(now)
	}
	for s, err := range l.checked(earlier.Last+1, l.Last) {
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
		amended, _ := event.Amends(s.Event.Data)
		amend(amended)
	}
	return reach, nil
}

// sessionTelling is SessionOf, except that an inserted scene is in the session of its post.
func (l *Log) sessionTelling(action event.ActionID) int {
	session := l.SessionOf(action)
	for _, e := range l.placings {
		if scene, ok := e.Data.(*event.SceneBefore); ok && e.Action == action {
			session = min(session, l.SessionOf(scene.Post))
		}
	}
	return session
}
