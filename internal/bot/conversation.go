package bot

import (
	"runtime/debug"
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/lobby"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/msg"
	"cronista/internal/play"
)

// conversation is the handling of one update. Handlers get its Context, and so reach it only as a
// command.Conversation.
type conversation struct {
	command.Context
	bot    *Bot
	tx     *eventlog.Tx
	update chat.Update
	// moment is the fight's, if the pressed button depended on it. So does a question that it leads to.
	moment event.ActionID
	// opened is the fight's moment when the Game was opened.
	opened event.ActionID

	work   *play.Work
	tasks  []chat.Task
	answer chat.Answer
}

func (b *Bot) converse(tx *eventlog.Tx, u chat.Update) *conversation {
	in := command.Input{Message: u.Message, Press: u.Press, Found: u.Found, Bot: b.Identity.Username}
	switch {
	case u.Message != nil:
		in.Chat, in.Topic, in.From, in.Time = u.Message.Chat, u.Message.Topic, u.Message.From, u.Message.Time
	case u.Press != nil:
		in.Chat, in.Topic, in.From, in.Time = u.Press.Chat, u.Press.Topic, u.Press.From, u.Press.Time
	case u.Membership != nil:
		in.Chat, in.From, in.Time = u.Membership.Chat, u.Membership.By, u.Membership.Time
	case u.Timer != nil:
		in.Time = u.Timer.Fired
	default:
		in.Chat.ID = u.Chat()
	}
	in.Language = languageOf(in.From)
	c := &conversation{bot: b, tx: tx, update: u}
	c.Input, c.Conversation = in, c
	c.restart()
	return c
}

func languageOf(p chat.Person) event.Language {
	if strings.HasPrefix(p.Language, string(event.English)) {
		return event.English
	}
	return event.Spanish
}

// restart drops all that the conversation was going to do.
func (c *conversation) restart() {
	c.work, c.tasks, c.answer = c.bot.Campaigns.Work(c.tx), nil, chat.Answer{}
	c.Lobby, c.Committed = lobby.New(c.work, c.bot.Identity), nil
}

// guarded turns a panic into the refusal of this one update.
func (c *conversation) guarded(run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			c.bot.Log.Error("panic while handling an update", "command", c.commandName(), "cause", chat.DescribePanic(cause), "stack", string(debug.Stack()))
			err = msg.Refuse("bot.internal")
		}
	}()
	if err := run(); err != nil {
		return err
	}
	return c.work.Side.Err()
}

func (c *conversation) commandName() string {
	if c.Command == nil {
		return ""
	}
	return c.Command.Name.Spanish
}

func (c *conversation) Queue(task chat.Task) {
	if timer := task.Timer; timer != nil && timer.Key.Campaign != "" {
		timer.Chat = c.Lobby.Home(timer.Key.Campaign).Chat
	}
	c.tasks = append(c.tasks, task)
}

func (c *conversation) Answer(text string, alert bool) {
	c.answer = chat.Answer{Text: text, Alert: alert}
}

func (c *conversation) Download(file *chat.Media, limit int64) ([]byte, error) {
	switch got := c.update.Download; {
	case file.Size > limit || got != nil && got.TooLarge:
		return nil, msg.Refuse("bot.file_too_large", "N", int(limit>>10))
	case got == nil:
		return nil, &command.Pending{Task: chat.Task{Fetch: &chat.Fetch{FileID: file.FileID, Limit: limit, Then: c.update, Lane: c.Lane()}}}
	case got.Failed:
		return nil, msg.Refuse("bot.download_failed")
	default:
		return got.Data, nil
	}
}
