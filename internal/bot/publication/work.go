package publication

import (
	"encoding/json"
	"slices"
	"time"

	"cronista/internal/bot/chapter"
	"cronista/internal/bot/command"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/side"
)

// job is what a publication should come to, and how far it has got.
type job struct {
	Campaign event.CampaignID `json:"campaign"`
	// Rich and Ordinary outline the wanted messages in each form. With none, it is being taken down.
	Rich     []outline `json:"rich,omitempty"`
	Ordinary []outline `json:"ordinary,omitempty"`
	// AsOrdinary is set once rich messages have been refused.
	AsOrdinary bool `json:"as_ordinary,omitempty"`
	// Call is the one under way.
	Call *call `json:"call,omitempty"`

	// Tell is where to say how it went, and Retry goes under a failure. A preview sends its Question instead.
	Tell     Place          `json:"tell"`
	Language event.Language `json:"language"`
	Retry    chat.Keyboard  `json:"retry,omitempty"`
	Question *chat.Send     `json:"question,omitempty"`
	// Signature names the campaign, for someone who is told in private and plays several.
	Signature event.Text `json:"signature,omitempty"`
	// Fresh is set if nothing had been posted, and Erased if the campaign is no more.
	Fresh  bool `json:"fresh,omitempty"`
	Erased bool `json:"erased,omitempty"`
	// Changed is set once a message has been. Lost counts those that someone else had deleted, and
	// Stubs those that were too old to delete.
	Changed bool `json:"changed,omitempty"`
	Lost    int  `json:"lost,omitempty"`
	Stubs   int  `json:"stubs,omitempty"`
}

// outline tells one wanted message from another.
type outline struct {
	Form chat.Form `json:"form"`
	Sum  string    `json:"sum"`
	// Blank is set for a photo that Telegram has refused.
	Blank bool `json:"blank,omitempty"`
}

// call is a Post whose outcome has yet to come.
type call struct {
	// Made is in Unix nanoseconds, and tells it from any other.
	Made int64 `json:"made"`
	// Index is its place among the messages, and Leaves what will be there if it works.
	Index  int     `json:"index"`
	Leaves message `json:"leaves"`
	Remove bool    `json:"remove,omitempty"`
	// Abandoned is set if it was for an earlier preview.
	Abandoned bool `json:"abandoned,omitempty"`
}

// ticket leads from an outcome back to its call.
type ticket struct {
	Campaign    event.CampaignID `json:"campaign"`
	Publication int64            `json:"publication"`
	Call        int64            `json:"call"`
}

// lostAfter is how long an outcome is waited for, before a new order goes on without it.
const lostAfter = time.Hour

// worker does a publication's job, within one update.
type worker struct {
	Publication
	c     command.Conversation
	scope side.Scope
}

func (w *worker) words() locale.Printer { return locale.For(w.Job.Language) }

func (j *job) outlines() []outline {
	if j.AsOrdinary {
		return j.Ordinary
	}
	return j.Rich
}

// Continue takes the outcome of a Post, and makes the next call.
func Continue(c command.Conversation, values *side.Batch, outcome *chat.Posted) error {
	var t ticket
	if err := json.Unmarshal(outcome.Ticket, &t); err != nil {
		return err
	}
	for _, scope := range []side.Scope{values.Of(t.Campaign), values.Shared()} {
		if p, _ := publications.Get(scope, t.Publication); p.Job != nil && p.Job.Call != nil && p.Job.Call.Made == t.Call {
			(&worker{p, c, scope}).take(outcome)
			break
		}
	}
	return nil
}

func (w *worker) take(outcome *chat.Posted) {
	j, made := w.Job, *w.Job.Call
	j.Call = nil
	switch refused := outcome.Failure == chat.Refused && !made.Remove; {
	case made.Abandoned:
	case outcome.Failure == "" && made.Remove, outcome.Failure == chat.Gone:
		// The messages after it move up, so the story stays in order.
		w.Messages, j.Changed = slices.Delete(w.Messages, made.Index, made.Index+1), true
		if !made.Remove {
			j.Lost++
		} else if outcome.Message != 0 {
			j.Stubs++
		}
	case outcome.Failure == "" && outcome.Message == 0:
		w.finish(chat.Unanswered)
		return
	case outcome.Failure == "" && made.Index == len(w.Messages):
		made.Leaves.ID = outcome.Message
		w.Messages, j.Changed = append(w.Messages, made.Leaves), true
	case outcome.Failure == "":
		j.Changed = j.Changed || w.Messages[made.Index].Sum != made.Leaves.Sum
		w.Messages[made.Index] = made.Leaves
	case refused && made.Leaves.Form == chat.AsRich && !j.AsOrdinary:
		j.AsOrdinary = true
	case refused && made.Leaves.Form == chat.AsPhoto && made.Index < len(j.Ordinary) && !j.Ordinary[made.Index].Blank:
		j.Ordinary[made.Index].Blank = true
	default:
		w.finish(outcome.Failure)
		return
	}
	w.advance()
}

// advance makes the next call, unless one is under way or none is needed. The words come first, and
// then the links, which need the id of each next message.
func (w *worker) advance() {
	if made := w.Job.Call; made != nil && time.Since(time.Unix(0, made.Made)) < lostAfter {
		publications.Put(w.scope, w.ID, w.Publication)
		return
	}
	want := w.Job.outlines()
	if w.isPreview() {
		want = want[:min(len(want), maxPreview)]
	}
	for i := range max(len(want), len(w.Messages)) {
		switch {
		case i == len(w.Messages):
			w.write(i, 0)
		case i >= len(want), w.Messages[i].Form == chat.AsPhoto && want[i].Form != chat.AsPhoto:
			w.remove(i)
		case w.Messages[i].Sum != want[i].Sum:
			w.write(i, w.Messages[i].ID)
		case !w.Messages[i].Seen:
			w.send(call{Index: i, Leaves: w.Messages[i]}, chat.Post{Message: w.Messages[i].ID})
		default:
			continue
		}
		return
	}
	for i, m := range w.Messages {
		if m.Next != w.next(i, m) {
			w.write(i, m.ID)
			return
		}
	}
	w.finish("")
}

// next returns the message that the one at an index should link to, or 0. Ordinary messages are
// many, so they have a link only where something has come between them.
func (w *worker) next(i int, m message) chat.MessageID {
	if i+1 >= min(len(w.Messages), len(w.Job.outlines())) {
		return 0
	}
	id := w.Messages[i+1].ID
	if w.Place.Link(id) == "" || m.Form == chat.AsPhoto || m.Form == chat.AsText && id == m.ID+1 {
		return 0
	}
	return id
}

// write puts the wanted message at an index in a message, or in a new one.
func (w *worker) write(i int, id chat.MessageID) {
	want := w.Job.outlines()[i]
	content, _ := wanted.Get(w.scope, wantedKey{w.ID, w.Job.AsOrdinary, int32(i)})
	leaves := message{ID: id, Form: want.Form, Sum: want.Sum}
	if leaves.Next = w.next(i, leaves); leaves.Next != 0 {
		content = chapter.Linked(content, w.words(), w.Place.Link(leaves.Next))
	}
	if want.Blank {
		content.Blocks[0].Picture.Blob = ""
	}
	w.send(call{Index: i, Leaves: leaves}, chat.Post{Message: id, Content: content, Quiet: i > 0 || w.isPreview()})
}

func (w *worker) remove(i int) {
	m := w.Messages[i]
	w.send(call{Index: i, Remove: true}, chat.Post{Message: m.ID, Remove: true, Content: chapter.Stub(m.Form, w.words())})
}

func (w *worker) send(made call, post chat.Post) {
	made.Made, made.Leaves.Seen = time.Now().UnixNano(), true
	w.Job.Call = &made
	post.Chat, post.Topic, post.Campaign = w.Place.Chat, w.Place.Topic, w.Job.Campaign
	post.Ticket, _ = json.Marshal(ticket{w.Job.Campaign, w.ID, made.Made}) // a string and two numbers
	w.c.Queue(chat.Task{Post: &post})
	publications.Put(w.scope, w.ID, w.Publication)
}

// finish ends the job, and says how it went. What was posted before a failure stays on record.
func (w *worker) finish(failure chat.Failure) {
	if s := w.report(failure); s != nil {
		w.c.Queue(chat.Task{Send: s})
	}
	if w.dropWanted(); len(w.Messages) == 0 || w.isPreview() || w.Job.Erased {
		publications.Delete(w.scope, w.ID)
		return
	}
	w.Job = nil
	publications.Put(w.scope, w.ID, w.Publication)
}
