package bot

import (
	"errors"
	"time"

	"cronista/internal/bot/command"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/msg"
)

// ErrNotGM is a visitor who does not run the campaign, or is no longer in its group.
var ErrNotGM = errors.New("the visitor is not a GM of the campaign")

// Visit returns work for the relay's Submit that runs a handler for a GM who is not writing in a chat.
// It is as if they had asked in private: the same checks let them in, and that is where any reply goes.
// A refusal is not answered there, but returned.
func (b *Bot) Visit(id event.CampaignID, gm chat.Person, handle func(*command.Context) error) func(*eventlog.Tx, chat.Found) ([]chat.Task, error) {
	return func(tx *eventlog.Tx, found chat.Found) ([]chat.Task, error) {
		c := b.converse(tx, chat.Update{Found: found})
		c.Chat, c.From, c.Time = chat.Chat{ID: chat.ID(gm.ID), Private: true}, gm, time.Now().Truncate(time.Second)
		err := c.guarded(func() error { return c.visit(id, handle) })
		if wait, ok := errors.AsType[*command.Pending](err); ok {
			return []chat.Task{wait.Task}, nil
		}
		if u, ok := errors.AsType[*unreadable](err); ok {
			return nil, msg.Refuse(u.why)
		}
		if err != nil {
			return nil, err
		}
		return c.tasks, c.work.Save()
	}
}

func (c *conversation) visit(id event.CampaignID, handle func(*command.Context) error) error {
	if err := c.load(id); err != nil {
		return err
	}
	if !c.IsGM() {
		return ErrNotGM
	}
	if err := c.checkPresence(); command.IsPending(err) {
		return err
	} else if err != nil {
		return ErrNotGM
	}
	if err := handle(&c.Context); err != nil {
		return err
	}
	return c.followUp()
}
