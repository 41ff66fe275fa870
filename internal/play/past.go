package play

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/eventlog"
)

// Past is an earlier action, with what has been said about it since.
type Past struct {
	Action     event.ActionID
	Events     []event.Event
	Visibility event.Visibility
	// RetractedBy is who took its post back, if it is retracted.
	RetractedBy event.UserID
}

// Recall reads back an action that was saved. One that does not exist has no events.
func (g *Game) Recall(id event.ActionID) (*Past, error) {
	events, err := g.readAction(id)
	if err != nil {
		return nil, err
	}
	p := &Past{Action: id, Events: events}
	amendments, _ := amendmentIndex.Get(g.Side, id)
	for _, amendment := range amendments {
		later, err := g.readAmendment(amendment)
		if err != nil {
			return nil, err
		}
		for _, e := range later {
			if amended, _ := event.Amends(e.Data); amended == id || amended == 0 {
				p.Visibility.Observe(e)
			}
		}
	}
	if retraction := p.Visibility.Retraction(id); retraction != nil {
		p.RetractedBy = retraction.By.ID
	}
	for stub := range event.Payloads[*event.SecretRoll](events) {
		if _, secret := secretIndex.Get(g.Side, int64(stub.N)); !secret {
			p.Visibility.Observe(event.Event{Data: &event.Reveal{Rolls: []int{stub.N}}})
		}
	}
	return p, nil
}

// Undone reports whether an action has been undone.
func (g *Game) Undone(id event.ActionID) (bool, error) {
	if _, amended := amendmentIndex.Get(g.Side, id); !amended {
		return false, nil
	}
	p, err := g.Recall(id)
	return err == nil && p.Visibility.Undone(id), err
}

// readAmendment is readAction for one that amends others. It is read once, however many of them are recalled.
func (g *Game) readAmendment(id event.ActionID) ([]event.Event, error) {
	if events, read := g.amendments[id]; read {
		return events, nil
	}
	events, err := g.readAction(id)
	if len(events) > 1 {
		if g.amendments == nil {
			g.amendments = map[event.ActionID][]event.Event{}
		}
		g.amendments[id] = events
	}
	return events, err
}

func (g *Game) readAction(id event.ActionID) ([]event.Event, error) {
	if id == 0 || uint64(id) > g.State.Seq {
		return nil, nil
	}
	var events []event.Event
	for _, e := range g.work.unsaved {
		if e.of == g.ID && e.Action == id {
			events = append(events, e.Event)
		}
	}
	if events != nil {
		return events, nil
	}
	for record, err := range g.work.tx.Records(eventlog.ID(g.ID), uint64(id), 0) {
		if err != nil {
			return nil, err
		}
		e, err := g.loaded.key.Decode(record.Seq, record.Body)
		if err != nil {
			return nil, err
		}
		if e.Action != id {
			break
		}
		events = append(events, e)
	}
	return events, nil
}

// SeenBy returns what a viewer may see of the action, as it now stands.
func (p *Past) SeenBy(viewer event.Viewer) []event.Event {
	return event.Unveil(p.Events, &p.Visibility, viewer)
}

// AsWritten returns the action as its message in the chat has it, without the edits made by command.
func (p *Past) AsWritten() *Past {
	written := &Past{Action: p.Action, Events: p.Events}
	for _, r := range p.Visibility.Revisions(p.Action) {
		if edit, ok := r.Data.(*event.Edit); ok && !edit.Commanded {
			written.Visibility.Observe(r.Event)
		}
	}
	return written
}

// CorrectedByOther reports whether someone other than its author has reworded the action's post by command.
func (p *Past) CorrectedByOther(author event.UserID) bool {
	return slices.ContainsFunc(p.Visibility.Revisions(p.Action), func(r event.Revision) bool {
		edit, ok := r.Data.(*event.Edit)
		return ok && edit.Commanded && !edit.Revoices() && r.Revert == nil && r.By.ID != author
	})
}

// Retracted reports whether the action's post has been taken back.
func (p *Past) Retracted() bool { return p.Visibility.Retracted(p.Action) }

// Post returns the action's post with its latest text, whoever may see it, or nil. p may be nil.
func (p *Past) Post() (event.Event, *event.Post) {
	if p != nil {
		for _, e := range p.SeenBy(event.Viewer{GM: true}) {
			if post, ok := e.Data.(*event.Post); ok {
				return e, post
			}
		}
	}
	return event.Event{}, nil
}

// Rolls returns the numbers of the action's rolls, secret or not.
func (p *Past) Rolls() []int {
	var numbers []int
	for roll := range event.Payloads[*event.Roll](p.Events) {
		numbers = append(numbers, roll.N)
	}
	return numbers
}

// HasSecret reports whether the action has a roll or a post that the table has not been shown.
func (p *Past) HasSecret() bool {
	return slices.ContainsFunc(p.Events, func(e event.Event) bool {
		_, open := p.Visibility.Current(e, event.Viewer{})
		return !open && (e.Data.Type() == event.TypeRoll || e.Data.Type() == event.TypePost && !p.Retracted())
	})
}

func (p *Past) hasSecretPost() bool {
	stored, _ := p.Post()
	return !stored.Open() && !p.Visibility.Revealed(p.Action)
}
