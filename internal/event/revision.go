package event

import (
	"cmp"
	"slices"
)

// Revision is an Edit, Retract, Move, SceneBefore or Cover, as one of the things said of the action that it amends.
type Revision struct {
	Event
	// Revert is the event that cancelled it, or nil while it is in force.
	Revert *Event
}

// Revises reports whether events of this type change how the story so far is told.
func (t Type) Revises() bool {
	return slices.Contains([]Type{TypeEdit, TypeRetract, TypeMove, TypeSceneBefore, TypeInsert, TypeCover, TypeRevert, TypeTitle, TypeWithdraw}, t)
}

// EditedAs returns the type by which an Edit names an event: its own, but TypeScene for an inserted scene.
func EditedAs(p Payload) Type {
	if p.Type() == TypeSceneBefore {
		return TypeScene
	}
	return p.Type()
}

// edits returns the revision's Edit, if it is one in force for an action's event of some type.
func (r *Revision) edits(of Type) *Edit {
	if edit, ok := r.Data.(*Edit); ok && r.Revert == nil && edit.Target() == of {
		return edit
	}
	return nil
}

func (v *Visibility) revert(e Event, data *Revert) {
	revisions := v.amend(data.Post).revisions
	for i := range revisions {
		if revisions[i].Action == data.Action && revisions[i].Revert == nil {
			revisions[i].Revert = &e
		}
	}
}

// Revisions returns all those of an action, oldest first. The caller must not change them.
func (v *Visibility) Revisions(id ActionID) []Revision { return v.of(id).revisions }

func (v *Visibility) last(id ActionID, wanted func(*Revision) bool) *Revision {
	revisions := v.Revisions(id)
	for i := len(revisions) - 1; i >= 0; i-- {
		if wanted(&revisions[i]) {
			return &revisions[i]
		}
	}
	return nil
}

// LastEdit returns the edit that words an action's event of some type, or nil.
func (v *Visibility) LastEdit(id ActionID, of Type) *Revision {
	return v.last(id, func(r *Revision) bool { return r.edits(of) != nil })
}

// Retraction returns what keeps a post out of the story, or nil.
func (v *Visibility) Retraction(post ActionID) *Revision {
	return v.last(post, func(r *Revision) bool { return r.Revert == nil && r.Data.Type() == TypeRetract })
}

// Retracted reports whether a post was taken back, and has not been restored.
func (v *Visibility) Retracted(post ActionID) bool { return v.Retraction(post) != nil }

// Reverted reports whether e is a revision that has been cancelled.
func (v *Visibility) Reverted(e Event) bool {
	id, _ := Amends(e.Data)
	return v.last(id, func(r *Revision) bool { return r.Seq == e.Seq && r.Revert != nil }) != nil
}

// outdated reports an edit that has been cancelled or replaced.
func (v *Visibility) outdated(e Event, edit *Edit) bool {
	last := v.LastEdit(edit.Post, edit.Target())
	return v.Reverted(e) || last != nil && last.Seq > e.Seq
}

// Applied returns a post, a session's opening or end, or a scene as the edit leaves it.
func (e *Edit) Applied(to Payload) Payload {
	switch data := to.(type) {
	case *Post:
		edited := *data
		if edited.Text = e.Text; e.Revoices() {
			edited.Kind, edited.Speaker, edited.Character = cmp.Or(e.Kind, data.Kind), e.Speaker, e.Character
			edited.Own = data.Own && e.Speaker == data.Speaker
		}
		return &edited
	case *Session:
		return &Session{N: data.N, Title: e.Text.String()}
	case *Scene:
		return &Scene{Title: e.Text.String()}
	case *SceneBefore:
		return &SceneBefore{Post: data.Post, Title: e.Text.String()}
	case *SessionEnd:
		return &SessionEnd{N: data.N, Summary: e.Text}
	default:
		return to
	}
}
