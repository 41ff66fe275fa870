package command

import (
	"cmp"
	"slices"
	"strings"

	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/play"
)

// Recall returns the action that a message of this chat caused or told of, or nil. m may be nil.
func (c *Context) Recall(m *chat.Message) (*play.Past, error) {
	var id event.ActionID
	switch {
	case m == nil:
	case m.Part == 0:
		id = c.Lobby.ActionOf(c.Game.ID, c.Chat.ID, m.ID)
	default:
		id = c.Lobby.Parts(c.Game.ID, c.Chat.ID, m.ID).At(m.Part).Action
	}
	if id == 0 {
		return nil, nil
	}
	return c.Game.Recall(id)
}

// RecallReply is Recall for the message that the command answers. If that tells of several actions,
// it takes the one that the command can use, or else asks which.
func (c *Context) RecallReply(usable func(*play.Past) bool) (*play.Past, error) {
	first, err := c.Recall(c.ReplyTo())
	if first == nil || err != nil {
		return nil, err
	}
	if c.Meant != 0 {
		return c.Game.Recall(c.Meant)
	}
	actions, merged := c.Lobby.Merged(c.Chat.ID, c.ReplyTo().ID)
	if !merged {
		actions = c.Lobby.Parts(c.Game.ID, c.Chat.ID, c.ReplyTo().ID).Actions()
	}
	q := &Question{Message: msg.New("bot.which_part")}
	meant := first
	for _, id := range actions {
		action, err := c.Game.Recall(id)
		if err != nil {
			return nil, err
		}
		if usable(action) {
			meant = action
			q.Choices = append(q.Choices, Choice{Label: c.headline(action), Call: c.Again(Words(c.ArgText.String())), Meant: id})
		}
	}
	if len(q.Choices) > 1 {
		return nil, q
	}
	return meant, nil
}

// headline words an action for a button, with no more than the reply may show.
func (c *Context) headline(action *play.Past) string {
	seen := action.SeenBy(c.Game.Viewer())
	for post := range event.Payloads[*event.Post](seen) {
		uncovered := slices.DeleteFunc(slices.Clone(post.Text), func(s event.Span) bool { return s.Spoiler })
		if words := names.Tidy(uncovered.String()); words != "" && len(action.Rolls()) == 0 {
			return words
		}
	}
	line, _, _ := strings.Cut(view.Action(c.P(), seen, c.State().Settings).String(), "\n")
	if rolls := action.Rolls(); len(rolls) > 0 && !strings.HasSuffix(line, c.P().RollNumber(rolls[0])) {
		return c.P().RollNumber(rolls[0]) + " " + line
	}
	return cmp.Or(line, c.P().Text("bot.undone_hidden"))
}

// PressedOnMerged reports a press on a merged message, and returns the actions that it tells of. Where
// its parts had buttons alike, only the last part's are left, so they have to serve for all.
func (c *Context) PressedOnMerged() ([]event.ActionID, bool) {
	if c.Press == nil {
		return nil, false
	}
	return c.Lobby.Merged(c.Chat.ID, c.Press.Message)
}
