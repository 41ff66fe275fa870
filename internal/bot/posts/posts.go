// Package posts records chat messages as posts, with their [[rolls]], photos and albums. The story's
// commands and the secret ones share it.
package posts

import (
	"errors"
	"slices"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/play"
)

// Fill returns a post with its text and with what its message, which may be nil, carried.
func Fill(c *command.Context, post event.Post, m *chat.Message, text event.Text) (event.Post, error) {
	post.Text = text
	if m != nil {
		post.Origin, post.Album = event.Origin{Chat: int64(c.Chat.ID), Message: int(m.ID)}, m.Album
		if m.Media != nil {
			post.Media, post.Covered = m.Media.Kind, m.Media.Covered
		}
	}
	if len(text) == 0 && post.Media == "" {
		return post, parse.ErrIncomplete
	}
	if m == nil || !isStory(post) {
		return post, nil
	}
	var err error
	post.Answers, err = answered(c, m)
	return post, err
}

func isStory(post event.Post) bool { return post.Kind == event.Narration || post.Kind == event.Speech }

// answered returns the post that a message replies to, if the table can see it, or 0.
func answered(c *command.Context, m *chat.Message) (event.ActionID, error) {
	earlier, err := c.Recall(m.ReplyTo)
	if earlier == nil || !event.Has[*event.Post](earlier.SeenBy(event.Viewer{})) {
		return 0, err
	}
	return earlier.Action, nil
}

// Record makes a post's [[rolls]] and stores it with keep. If a roll is refused, none is made, but
// the story is kept all the same.
func Record(c *command.Context, post event.Post, actor *campaign.Character, commanded bool, keep func(*campaign.Action, event.Post) error) error {
	begin := func() *campaign.Action {
		a := c.Game.Begin()
		if isStory(post) {
			a.EnsureSession()
		}
		return a
	}
	a := begin()
	rolled, refusal := RollInline(c, a, post.Text, actor)
	if refusal == nil {
		post.Text = rolled
	} else {
		a = begin()
	}
	return announce.FinishWith(c, a, keep(a, post), func(result play.Result) announce.Extra {
		extra := Recorded(c, result, c.Message, commanded && refusal == nil)
		if refusal != nil {
			ExplainUnrolled(c, "story.not_rolled", refusal)
		}
		return extra
	})
}

// ExplainUnrolled says why a message's [[rolls]] were not made, under a message of the catalogue.
func ExplainUnrolled(c *command.Context, id string, refusal error) {
	if errors.Is(refusal, command.ErrQuiet) {
		return
	}
	why, _ := c.Explain(refusal)
	if errors.Is(refusal, parse.ErrIncomplete) || errors.Is(refusal, parse.ErrNoActor) {
		why = c.Text("story.inline_form")
	}
	if len(why) == 0 {
		why = c.Text("bot.internal")
	}
	c.Reply(view.Lines(c.Text(id), why), nil)
}

// Recorded fetches a recorded post's photo, acknowledges the post if asked to, and returns what to say of it.
func Recorded(c *command.Context, result play.Result, m *chat.Message, acknowledge bool) announce.Extra {
	fetchPhoto(c, m)
	if acknowledge && !c.Chat.Private {
		c.Acknowledge("✍", c.Text("story.recorded"))
	}
	extra := IfOpened(c, result)
	extra.Quiet, extra.After = true, view.Paragraphs(announce.NoCasting(c, result), extra.After)
	switch post := slices.Collect(event.Payloads[*event.Post](result.Events))[0]; {
	case post.Kind == event.Note:
		extra.Receipt = c.Text("secret.noted")
	case post.Kind == event.Whisper && len(post.To) > 0:
		extra.Receipt = c.Text("secret.whispered_to", "Names", post.To)
	case post.Kind == event.Whisper:
		extra.Receipt = c.Text("secret.whispered")
		if who, _, addressed := parse.Addressed(post.Text); addressed && c.Scope().Args(who).WholeName() != nil {
			extra.Receipt = c.Text("secret.whispered_only_gm")
		}
	default:
		extra.Receipt = c.Text("story.sent_to_group")
	}
	return extra
}

// RecordingNotes says what keeps a session from being recorded in full.
func RecordingNotes(c *command.Context) event.Text {
	if c.Chat.Forum {
		return view.Paragraphs(c.Text("story.forum"), c.TakePrivacyWarning())
	}
	return c.TakePrivacyWarning()
}

// IfOpened adds the RecordingNotes to an action that opened a session on the way.
func IfOpened(c *command.Context, result play.Result) announce.Extra {
	if event.Has[*event.Session](result.Events) {
		return announce.Extra{After: RecordingNotes(c)}
	}
	return announce.Extra{}
}

// Reword is the Spec.Reword of a command whose arguments are all the text of its post.
func Reword(c *command.Context, of event.Event) (*event.Edit, error) {
	if of.Data.Type() != event.TypePost {
		return nil, nil
	}
	return &event.Edit{Text: c.ArgText}, nil
}
