package story

import (
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/posts"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/play"
)

// Edited amends what an edited message had recorded. It never rolls or re-rolls anything.
func Edited(c *command.Context, action *play.Past, isCommand bool) error {
	stored, post := action.Post()
	switch {
	case post != nil && !action.Retracted():
		// Telegram lets only its writer edit a message, but does not say who an anonymous admin is.
		c.Game.Caller.Author = c.From.Anonymous
		original := slices.Collect(event.Payloads[*event.Post](action.Events))[0]
		edit := &event.Edit{}
		text, isSource, err := posts.Rejoin(c, stored, func() (_ event.Text, err error) {
			if edit, err = rewordPost(c, stored, original, isCommand); err != nil {
				return nil, err
			}
			return parse.SameRolls(parse.Story(edit.Text), original.Text), nil
		})
		if err != nil || !isSource {
			return err
		}
		// Telegram also reports edits that change nothing, and one must not take back a correction.
		if _, written := action.AsWritten().Post(); !edit.Revoices() || edit.Speaker == written.Speaker {
			if edit = (&event.Edit{}); slices.Equal(text, written.Text) {
				return nil
			}
		}
		if len(text) > 0 && !c.IsGM() && !c.From.Anonymous && action.CorrectedByOther(c.From.ID) {
			return msg.Refuse("mend.corrected_since")
		}
		edit.Text = text
		return amend(c, stored, edit)
	case post == nil && c.IsGM() && c.Command != nil && c.Command.Reword != nil:
		for _, e := range action.AsWritten().SeenBy(event.Viewer{GM: true}) {
			if edit, err := c.Command.Reword(c, e); err != nil {
				return err
			} else if edit != nil {
				return amend(c, e, edit)
			}
		}
	}
	return nil
}

// rewordPost returns what a post's message now says. One that is no longer story says nothing.
func rewordPost(c *command.Context, stored event.Event, original *event.Post, isCommand bool) (*event.Edit, error) {
	if !isCommand {
		return rewordPlain(c, stored, original), nil
	}
	if c.Command != nil && c.Command.Reword != nil {
		if edit, err := c.Command.Reword(c, stored); edit != nil || err != nil {
			return edit, err
		}
	}
	return nil, msg.Refuse("story.edited_into_command")
}

// rewordPlain reads a plain message again, with the "Puri:" that it may have gained or lost.
func rewordPlain(c *command.Context, stored event.Event, original *event.Post) *event.Edit {
	post, _ := stored.Data.(*event.Post)
	text := parse.Story(c.Message.Text)
	if stored.Open() && c.IsGM() && (post.Kind == event.Speech || post.Kind == event.Narration) {
		speech, said, quoted := npcSpeech(c, c.From.ID, text)
		who, rest, _ := parse.Addressed(text)
		switch ch := c.State().Character(original.Character); {
		case quoted:
			return &event.Edit{Text: said, Kind: speech.Kind, Speaker: speech.Speaker, Character: speech.Character}
		case original.Kind != event.Speech || ch != nil && !ch.NPC:
		case who != "" && names.Key(who) == names.Key(post.Speaker):
			return &event.Edit{Text: rest}
		default:
			return &event.Edit{Text: text, Kind: event.Narration}
		}
	}
	if c.State().Settings.MarkedOnly && parse.IsMarkedStory(post.Text) && !parse.IsMarkedStory(text) {
		text = nil
	}
	return &event.Edit{Text: text}
}

func amend(c *command.Context, stored event.Event, edit *event.Edit) error {
	a := c.Game.Begin()
	if err := a.Edit(stored, *edit); err != nil {
		return err
	}
	_, err := c.Commit(a)
	return err
}
