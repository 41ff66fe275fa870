package journal

import (
	"cmp"
	"slices"
	"time"

	"cronista/internal/event"
)

// ChangeKind is what was done to a post.
type ChangeKind string

// The kinds of change.
const (
	Added     ChangeKind = "added"
	Reworded  ChangeKind = "reworded"
	Revoiced  ChangeKind = "revoiced"
	Moved     ChangeKind = "moved"
	Retracted ChangeKind = "retracted"
	Restored  ChangeKind = "restored"
)

// Change is one thing that was done to a post. An edit that was later cancelled leaves none, but a
// retraction and its restoring leave one each.
type Change struct {
	Kind ChangeKind
	By   event.User
	Time time.Time
	// Was is the post just before it was Reworded or Revoiced, and otherwise nil. Was.Text has the
	// earlier words, and Was.Speaker the earlier speaker, who is "" for the narrator.
	Was *event.Post

	seq uint64
}

// history returns what has been done to a stored post, oldest first.
func (l *Log) history(stored event.Event, post *event.Post) (changes []Change) {
	add := func(kind ChangeKind, e *event.Event, was *event.Post) {
		changes = append(changes, Change{Kind: kind, By: e.By, Time: e.Time, Was: was, seq: e.Seq})
	}
	if l.Inserted(stored.Action) {
		add(Added, &stored, nil)
	}
	for _, r := range l.Revisions(stored.Action) {
		switch data := r.Data.(type) {
		case *event.Retract:
			if add(Retracted, &r.Event, nil); r.Revert != nil {
				add(Restored, r.Revert, nil)
			}
		case *event.Move:
			if r.Revert == nil {
				add(Moved, &r.Event, nil)
			}
		case *event.Edit:
			if r.Revert != nil || data.Of != "" {
				continue
			}
			was := post
			post = data.Applied(was).(*event.Post)
			if !data.Joins && !slices.Equal(post.Text, was.Text) {
				add(Reworded, &r.Event, was)
			}
			if post.Kind != was.Kind || post.Speaker != was.Speaker {
				add(Revoiced, &r.Event, was)
			}
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(a.seq, b.seq) })
	return changes
}

// retouched reports whether someone other than a post's author has reworded it, unless its text is
// again what it was before they did.
func retouched(author event.User, now event.Text, changes []Change) bool {
	for _, c := range changes {
		if c.Kind == Reworded && c.By.ID != author.ID && c.By.ID != 0 {
			return !slices.Equal(now, c.Was.Text)
		}
	}
	return false
}
