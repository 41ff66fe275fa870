package event

import (
	"maps"
	"slices"
)

// Visibility is what later events have said about earlier ones: edits, retractions, revelations,
// highlights and undos. It decides, for every output, who sees what.
//
// The zero value has seen no such events, and so judges an event by its audience alone.
type Visibility struct {
	actions  map[ActionID]*amendments
	revealed map[int]bool
	// generation counts the forks that led to this one. It shares the amendments of earlier ones.
	generation int
	// entries has the record of each entry's latest version.
	entries map[EntryID]uint64
}

type amendments struct {
	revisions                     []Revision
	photos                        []*Photo
	revealed, highlighted, undone bool
	generation                    int
}

// Fork returns a copy that can observe more events while v is being read. v must observe no more.
func (v *Visibility) Fork() *Visibility {
	fork := *v
	fork.actions, fork.revealed, fork.entries = maps.Clone(v.actions), maps.Clone(v.revealed), maps.Clone(v.entries)
	fork.generation++
	return &fork
}

// Observe takes note of e, if its type amends others. Call it in log order, with every event that
// amends those in question, before asking about them.
func (v *Visibility) Observe(e Event) {
	switch data := e.Data.(type) {
	case *Edit, *Retract, *Move, *SceneBefore, *Cover:
		id, _ := Amends(data)
		amended := v.amend(id)
		amended.revisions = append(amended.revisions, Revision{Event: e})
	case *Revert:
		v.revert(e, data)
	case *Photo:
		post := v.amend(data.Post)
		post.photos = append(post.photos, data)
	case *Entry:
		if v.entries == nil {
			v.entries = map[EntryID]uint64{}
		}
		v.entries[data.ID] = e.Seq
	case *Highlight:
		v.amend(data.Action).highlighted = !data.Off
	case *Undo:
		v.amend(data.Action).undone = true
	case *Reveal:
		if data.Post != 0 {
			v.amend(data.Post).revealed = true
		}
		for _, n := range data.Rolls {
			if v.revealed == nil {
				v.revealed = map[int]bool{}
			}
			v.revealed[n] = true
		}
	}
}

func (v *Visibility) amend(id ActionID) *amendments {
	if v.actions == nil {
		v.actions = map[ActionID]*amendments{}
	}
	if a := v.actions[id]; a == nil || a.generation != v.generation {
		own := v.of(id)
		own.revisions, own.photos, own.generation = slices.Clone(own.revisions), slices.Clone(own.photos), v.generation
		v.actions[id] = &own
	}
	return v.actions[id]
}

func (v *Visibility) of(id ActionID) amendments {
	if a := v.actions[id]; a != nil {
		return *a
	}
	return amendments{}
}

// Visible reports whether viewer may see e's body as it is stored. GMs may see every body. For titles
// and summaries, which it takes a whole log to tell apart, journal.Log.Visible is stricter.
func (v *Visibility) Visible(e Event, viewer Viewer) bool {
	if viewer.GM {
		return true
	}
	switch data := e.Data.(type) {
	case *Post:
		return v.LastEdit(e.Action, TypePost) == nil && v.postVisible(e.Action, e.Audience, viewer)
	case *Edit:
		if data.Of != "" {
			return e.includes(viewer)
		}
		return !v.outdated(e, data) && v.postVisible(data.Post, e.Audience, viewer)
	case *Photo:
		return v.postVisible(data.Post, e.Audience, viewer)
	case *Entry:
		return e.includes(viewer) && e.Seq >= v.entries[data.ID]
	case *Roll:
		return e.includes(viewer) || v.revealed[data.N]
	default:
		return e.includes(viewer)
	}
}

func (v *Visibility) postVisible(id ActionID, audience Audience, viewer Viewer) bool {
	return viewer.GM || !v.Retracted(id) && (v.of(id).revealed || audience.includes(viewer))
}

// Current returns e as it now stands for viewer, and whether they may see it. What was edited comes
// back with its latest text, in its original place.
func (v *Visibility) Current(e Event, viewer Viewer) (Event, bool) {
	visible := v.Visible(e, viewer)
	if e.Data.Type() == TypePost {
		visible = v.postVisible(e.Action, e.Audience, viewer)
	}
	for _, r := range v.Revisions(e.Action) {
		if edit := r.edits(EditedAs(e.Data)); edit != nil {
			e.Data = edit.Applied(e.Data)
		}
	}
	return e, visible
}

// Photos returns the stored photos of a post. They are as visible as the post.
func (v *Visibility) Photos(post ActionID) []*Photo { return v.of(post).photos }

// Revealed reports whether a whisper or a note has been opened to the table.
func (v *Visibility) Revealed(post ActionID) bool { return v.of(post).revealed }

// Highlighted reports whether an action is marked as a highlight.
func (v *Visibility) Highlighted(id ActionID) bool { return v.of(id).highlighted }

// Undone reports whether an action was undone.
func (v *Visibility) Undone(id ActionID) bool { return v.of(id).undone }
