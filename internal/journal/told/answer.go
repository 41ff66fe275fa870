package told

import (
	"cmp"

	"cronista/internal/event"
)

// Answer is the post that a reply answers.
type Answer struct {
	Session int
	Place   Place
	// Text is the whole note: "En respuesta a Winston: «Cubridme…»".
	Text string
}

// answer returns nil unless a reply is to a post that the table can read, other than the previous one.
func (t *Teller) answer(reply, previous *item) *Answer {
	const length = 48
	id := reply.Data.(*event.Post).Answers
	if id == 0 || t.log.Retracted(id) {
		return nil
	}
	var to event.Event
	session, wording := t.log.SessionOf(id), "chronicle.post.answers"
	if near := t.draft.posts[id]; near != nil && near != previous && near != reply && !near.Secret {
		to = near.Event
	} else if session > 0 && session < t.draft.N {
		to, wording = t.pastPost(id), "chronicle.post.answers_past"
	}
	post, found := to.Data.(*event.Post)
	if !found {
		return nil
	}
	quote := t.quote(t.typeset(Part{Text: post.Text}.Prose()), post.Media, length)
	if quote == "" {
		return nil
	}
	name := cmp.Or(post.Speaker, t.p.Text("chronicle.post.the_narration"))
	return &Answer{session, Place{Seq: to.Seq}, t.p.Text(wording, "Name", name, "Number", session, "Text", quote)}
}

// pastPost reads a post of an earlier session again, as the table now sees it, so that a replay need
// not keep them all. It returns the zero Event if there is none.
func (t *Teller) pastPost(id event.ActionID) event.Event {
	const mostRecords = 256 // of the rolls that come before it in its action
	for record, err := range t.log.Records(t.log.ID, uint64(id), min(uint64(id)+mostRecords, t.log.Last)) {
		if err != nil || event.TypeOf(record.Body) != event.TypePost {
			continue
		}
		if stored, err := t.log.Key.Decode(record.Seq, record.Body); err == nil && stored.Action == id {
			if e, visible := t.log.Current(stored, event.Viewer{}); visible {
				return e
			}
		}
		break
	}
	return event.Event{}
}
