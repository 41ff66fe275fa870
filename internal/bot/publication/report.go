package publication

import (
	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
)

// report returns the message that says how a job went, if there is anyone to read it.
func (w *worker) report(failure chat.Failure) *chat.Send {
	j := w.Job
	say := func(id string, args ...any) event.Text {
		return event.Plain(w.words().Text(id, append(args, "What", w.What(w.words()), "Place", w.Place.Name(w.words()))...))
	}
	if j.Question != nil {
		switch {
		case failure == chat.Forbidden: // they asked in the group, and have a link there
			return nil
		case failure != "":
			j.Question.Text = view.Paragraphs(say("publish.no_preview"), j.Question.Text)
		case len(j.outlines()) > maxPreview:
			j.Question.Text = view.Paragraphs(say("publish.preview_cut"), j.Question.Text)
		}
		return j.Question
	}
	s := &chat.Send{Chat: j.Tell.Chat, Topic: j.Tell.Topic}
	link := event.Text{}.Add(w.Link(), event.Style{URL: w.Link()})
	switch removing := len(j.Rich) == 0; {
	case failure != "" && removing:
		s.Text, s.Buttons = view.Lines(say("publish.not_removed"), say(w.cause(failure)), say("publish.by_hand", "N", len(w.Messages)), link), j.Retry
	case failure != "" && len(w.Messages) > 0 && (j.Fresh || j.Changed):
		s.Text, s.Buttons = view.Lines(say("publish.half_done"), say(w.cause(failure)), link), j.Retry
	case failure != "":
		s.Text, s.Buttons = view.Lines(say("publish.not_done"), say(w.cause(failure))), j.Retry
	case removing:
		s.Text = say("publish.removed")
	case j.Fresh:
		s.Text = view.Lines(say("publish.done"), link)
	case j.Changed:
		s.Text = view.Lines(say("publish.updated"), link)
	default:
		s.Text = view.Lines(say("publish.unchanged"), link)
	}
	if j.Lost > 0 && failure == "" {
		s.Text = view.Lines(s.Text, say("publish.lost", "N", j.Lost))
	}
	if j.Stubs > 0 {
		s.Text = view.Lines(s.Text, say("publish.stubs", "N", j.Stubs))
	}
	s.Text = view.Lines(s.Text, j.Signature)
	if len(link) == 0 && len(w.Messages) > 0 && s.Chat == w.Place.Chat {
		s.ReplyTo = w.Messages[0].ID
	}
	return s
}

// cause returns the id of the words for a failure.
func (w *worker) cause(failure chat.Failure) string {
	switch {
	case failure == chat.Forbidden && w.Place.Channel:
		return "publish.cause.channel"
	case failure == chat.Forbidden:
		return "publish.cause.group"
	case failure == chat.Refused:
		return "publish.cause.refused"
	default:
		return "publish.cause.unanswered"
	}
}
