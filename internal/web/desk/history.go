package desk

import (
	"cmp"
	"slices"
	"strconv"

	"cronista/internal/bot/edits"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/told"
	"cronista/internal/marks"
)

const (
	// changesPerPage is how many changes a page lists, and detailsEach how many parts of each.
	changesPerPage, detailsEach = 30, 3
	// recordsAtOnce is how far back the log is read at a time.
	recordsAtOnce = 2000
)

// entry is one action that changed how the story is told.
type entry struct {
	Action     event.ActionID
	What, When string
	Details    []detail
	// More counts the parts that have no detail.
	More int
	// UndoneBy names whoever took it back.
	UndoneBy string
	Undoable bool
}

// detail is a part that was changed: its words, or how they differ from those before.
type detail struct {
	Where, Link string
	Words       []stretch
}

// changes lists who changed what, latest first.
func (r *request) changes() error {
	before := min(cmp.Or(uint64(r.form.number("before")), r.log.Last+1), r.log.Last+1)
	var actions [][]event.Event
	var err error
	if waited := r.InTurn(func() { actions, err = editsBefore(r.log, before) }); waited != nil || err != nil {
		return cmp.Or(waited, err)
	}
	var body struct {
		Entries []entry
		Earlier event.ActionID
	}
	for _, events := range actions[:min(len(actions), changesPerPage)] {
		next, err := r.entry(events)
		if err != nil {
			return err
		}
		if body.Entries = append(body.Entries, next); len(actions) > changesPerPage {
			body.Earlier = next.Action
		}
	}
	here := "changes"
	if r.form.Has("before") {
		here += "?before=" + strconv.FormatUint(before, 10)
	}
	return r.render(page{template: "changes", title: r.p.Text("desk.changes.heading"), here: here, body: body})
}

// editsBefore returns the edits of the latest actions before a record, latest first: more than fill a
// page, if there are.
func editsBefore(l *journal.Log, before uint64) (actions [][]event.Event, err error) {
	for before > 1 && len(actions) <= changesPerPage {
		from := max(before, recordsAtOnce+1) - recordsAtOnce
		var found []event.Event
		for record, err := range l.Records(l.ID, from, before-1) {
			if err != nil {
				return nil, err
			}
			if t := event.TypeOf(record.Body); !t.Revises() && t != event.TypeHighlight && t != event.TypeReveal && t != event.TypeEntry {
				continue
			}
			e, err := l.Key.Decode(record.Seq, record.Body)
			if err != nil {
				return nil, err
			}
			if kindOf(l, e) != "" {
				found = append(found, e)
			}
		}
		for _, e := range slices.Backward(found) {
			if last := len(actions) - 1; last >= 0 && actions[last][0].Action == e.Action {
				actions[last] = slices.Insert(actions[last], 0, e)
			} else {
				actions = append(actions, []event.Event{e})
			}
		}
		before = from
	}
	return actions, nil
}

// kindOf returns the name of an edit's words in the catalogue, or "" for one that is not listed: the
// rest of a long message, or the taking back of an edit, which that edit's own entry tells.
func kindOf(l *journal.Log, e event.Event) string {
	switch data := e.Data.(type) {
	case *event.Edit:
		switch {
		case data.Joins:
			return ""
		case data.Revoices():
			return "speaker"
		case data.Of == event.TypeScene && len(data.Text) == 0:
			return "unscene"
		}
		return string(data.Target())
	case *event.Revert:
		restores := func(r event.Revision) bool { return r.Action == data.Action && r.Data.Type() == event.TypeRetract }
		if !slices.ContainsFunc(l.Revisions(data.Post), restores) {
			return ""
		}
	case *event.Highlight:
		if data.Off {
			return "unhighlight"
		}
	case *event.Entry:
		if data.Written != e.Action {
			return ""
		}
	case *event.Withdraw:
		if data.Restored {
			return ""
		}
	}
	return string(e.Data.Type())
}

func (r *request) entry(events []event.Event) (entry, error) {
	first := events[0]
	kind := kindOf(r.log, first)
	if len(events) == 2 && kind == string(event.TypePost) && events[1].Data.Type() == event.TypeRetract {
		kind, events = "join", events[:1]
	}
	e := entry{
		Action: first.Action, More: max(len(events)-detailsEach, 0), When: r.p.DateTime(first.Time.In(r.log.Zone())),
		What:     r.p.Text("desk.changes."+kind, "Name", cmp.Or(first.By.Name, r.p.Text("desk.changes.someone")), "N", len(events)),
		Undoable: isUndoable(r.log, first),
	}
	amended, _ := event.Amends(first.Data)
	for _, revision := range r.log.Revisions(amended) {
		if revision.Seq == first.Seq && revision.Revert != nil {
			e.UndoneBy, e.Undoable = revision.Revert.By.Name, false
		}
	}
	for _, edit := range events[:len(events)-e.More] {
		d, err := r.detail(edit)
		if err != nil {
			return e, err
		}
		if d.Words != nil {
			e.Details = append(e.Details, d)
		}
	}
	return e, nil
}

// isUndoable reports whether it is worth offering to take an edit back. play has the last word.
func isUndoable(l *journal.Log, e event.Event) bool {
	switch data := e.Data.(type) {
	case *event.Reveal:
		return false
	case *event.Edit:
		last := l.LastEdit(data.Post, data.Target())
		return last != nil && last.Seq == e.Seq
	case *event.Insert:
		return !l.Retracted(e.Action)
	case *event.Revert:
		return !l.Retracted(data.Post)
	case *event.Highlight:
		return l.Highlighted(data.Action) != data.Off
	case *event.Title:
		return l.Title() == data.Title
	default:
		return true
	}
}

// detail has no Words for an edit of something that has none.
func (r *request) detail(e event.Event) (detail, error) {
	id, _ := event.Amends(e.Data)
	session := r.log.SessionOf(id)
	switch data := e.Data.(type) {
	case *event.Title:
		return detail{Words: []stretch{{Text: data.Title, Added: true}}}, nil
	case *event.SceneBefore:
		return detail{r.where(session), showLink(session, e.Action), []stretch{{Text: data.Title, Added: true}}}, nil
	case *event.Entry:
		if data.Removed {
			return detail{}, nil
		}
		return detail{data.Name, entryLink(data.Name), []stretch{{Text: told.Excerpt(data.Text, lineLength)}}}, nil
	case *event.Insert:
		id = e.Action
	}
	was, err := r.before(e, id)
	if err != nil || was == nil {
		return detail{}, err
	}
	if scene, inserted := was.(*event.SceneBefore); inserted {
		session = r.log.SessionOf(scene.Post)
	}
	d := detail{Where: r.where(session), Link: showLink(session, id)}
	if edit, rewords := e.Data.(*event.Edit); rewords {
		d.Words = difference(r.words(was), r.words(edit.Applied(was)))
	} else if post, ok := was.(*event.Post); ok {
		d.Words = []stretch{{Text: edits.Line(r.p, edits.Part{Post: post, Text: post.Text}, 0, lineLength), Removed: e.Data.Type() == event.TypeRetract}}
	}
	return d, nil
}

// before returns what an edit changed in an action, as it was just then, or nil.
func (r *request) before(e event.Event, id event.ActionID) (was event.Payload, err error) {
	of := event.TypePost
	if edit, ok := e.Data.(*event.Edit); ok {
		of = edit.Target()
	}
	if of == event.TypeSessionEnd { // it is edited through the action that opened its session
		was = &event.SessionEnd{}
	}
	for record, err := range r.log.Records(r.log.ID, max(uint64(id), 1), r.log.Last) {
		if err != nil {
			return nil, err
		}
		stored, err := r.log.Key.Decode(record.Seq, record.Body)
		if err != nil {
			return nil, err
		}
		if stored.Action != id {
			break
		}
		if event.EditedAs(stored.Data) == of {
			was = stored.Data
		}
	}
	for _, earlier := range r.log.Revisions(id) {
		inForce := earlier.Seq < e.Seq && (earlier.Revert == nil || earlier.Revert.Seq > e.Seq)
		if edit, ok := earlier.Data.(*event.Edit); ok && inForce && edit.Target() == of && was != nil {
			was = edit.Applied(was)
		}
	}
	return was, nil
}

// words returns all that an edit can change in a post, a title or a summary.
func (r *request) words(p event.Payload) string {
	switch data := p.(type) {
	case *event.Post:
		return edits.Label(r.p, edits.Part{Post: data}) + ": " + marks.Write(data.Text)
	case *event.Session:
		return data.Title
	case *event.Scene:
		return data.Title
	case *event.SceneBefore:
		return data.Title
	case *event.SessionEnd:
		return marks.Write(data.Summary)
	default:
		return ""
	}
}
