package bot

import (
	"cmp"
	"errors"
	"time"

	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
)

// refuse tells the sender why nothing happened.
func (c *conversation) refuse(err error) error {
	if c.update.SetAside == "" {
		c.reopen()
		c.noteWriter()
	}
	c.noteAbsences()
	if c.update.Message != nil && !isUnreadable(err) {
		err = cmp.Or(c.Charge(), err) // whatever is answered counts
	}
	text, choices := c.word(err)
	if len(text) == 0 || c.update.Message == nil && c.Press == nil {
		return nil
	}
	var buttons chat.Keyboard
	switch q, asked := errors.AsType[*command.Question](err); {
	case errors.Is(err, parse.ErrNoActor) && c.Game != nil && !c.IsGM():
		buttons = c.CreateButton()
	case asked && q.Open:
		buttons = c.Buttons(choices...)
	default:
		buttons = c.ask(choices...)
	}
	if c.Press != nil && len(buttons) == 0 && command.FitsAlert(text.String()) {
		c.Answer(text.String(), true)
		return nil
	}
	if m := c.update.Message; m != nil {
		if _, isCommand := parse.Command(m.Text); isCommand && m.Part > 0 {
			text = view.Lines(view.Code(firstLine(m.Text.String())), text)
		} else if isCommand && !m.Forwarded {
			c.Lobby.NoteRefusal(m)
		}
	}
	c.Reply(text, buttons)
	return nil
}

// reopen finds the campaign again after the work was dropped, so that a refusal speaks its language.
// It may no longer be in memory, or exist.
func (c *conversation) reopen() {
	id := cmp.Or(c.campaign(), c.destination())
	if c.Game = nil; id != "" && c.bot.unreadable[id] == nil {
		_ = c.open(id) // without it, the refusal is in the sender's language
	}
}

// word returns what the sender is told of an error, which may be nothing. It logs one that is the program's own.
func (c *conversation) word(err error) (event.Text, []command.Choice) {
	if u, is := errors.AsType[*unreadable](err); is {
		if c.isPlainTalk() && time.Since(u.told) < remindAfter {
			return nil, nil
		}
		u.told = time.Now()
		return c.Text(u.why), nil
	}
	if text, choices := c.Explain(err); len(text) > 0 || errors.Is(err, command.ErrQuiet) {
		return text, choices
	}
	c.bot.Log.Error("cannot handle an update", "command", c.commandName(), "error", err)
	return c.Text("bot.internal"), nil
}

// isPlainTalk reports a group's message that asks nothing of the bot.
func (c *conversation) isPlainTalk() bool {
	if c.update.Message == nil || c.Chat.Private {
		return false
	}
	_, isCommand := parse.Command(c.update.Message.Text)
	return !isCommand
}
