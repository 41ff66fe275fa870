package bot

import (
	"strings"

	"cronista/internal/bot/awaited"
	"cronista/internal/bot/command"
	"cronista/internal/bot/command/publish"
	"cronista/internal/bot/command/table"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/posts"
	"cronista/internal/bot/publication"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
)

func (c *conversation) route() error {
	switch u := c.update; {
	case u.SetAside != "":
		return c.onSetAside(u.SetAside)
	case u.Message != nil:
		return c.onMessage(u.Message)
	case u.Press != nil:
		return c.onPress(u.Press)
	case u.Membership != nil:
		return c.onMembership(u.Membership)
	case u.Departure != nil:
		c.Lobby.Leave(chat.Seat{Chat: u.Departure.Chat, User: u.Departure.User}, u.Departure.Willing)
	case u.Arrival != nil:
		for _, user := range u.Arrival.Users {
			c.Lobby.Return(chat.Seat{Chat: u.Arrival.Chat, User: user})
		}
	case u.Migration != nil:
		c.Lobby.Migrate(u.Migration.From, u.Migration.To)
	case u.Outage != nil:
		return c.onOutage(u.Outage)
	case u.Timer != nil:
		return c.onTimer(u.Timer)
	case u.Receipt != nil:
		c.Lobby.NoteReceipt(u.Receipt)
	case u.Posted != nil:
		return publication.Continue(c, c.work.Side, u.Posted)
	}
	return nil
}

// followUp does what any action may call for, so that no handler has to remember it.
func (c *conversation) followUp() error {
	publication.OfferUpdates(&c.Context)
	return awaited.Watch(&c.Context)
}

func (c *conversation) onMessage(m *chat.Message) error {
	line, isCommand := parse.Command(m.Text)
	if m.From.Bot && !m.From.Anonymous || !m.Edited && c.isForAnotherBot(line) {
		return nil
	}
	c.noteWriter()
	switch {
	case c.update.Download != nil && posts.IsFetched(m):
		if err := c.enterHere(); err != nil || c.Game == nil {
			return err
		}
		return posts.KeepPhoto(&c.Context, c.update.Download)
	case m.Pick != nil:
		line, _ = parse.Command(event.Plain(publish.Picked(m.Pick).String()))
		return c.onCommand(line)
	case m.Forwarded:
		return c.onForward(isCommand)
	case m.Edited:
		return c.onEdit(m)
	case isCommand:
		return c.onCommand(line)
	case c.Chat.Private:
		return c.onPrivateText()
	default:
		return c.onGroupText(m)
	}
}

func (c *conversation) onCommand(line parse.Line) error {
	spec := c.bot.commands.Lookup(line.Name)
	if spec == nil || !spec.Tells || c.From.Anonymous {
		if err := c.Charge(); err != nil {
			return err
		}
	}
	if spec != nil && spec.Drastic && c.Message.Part > 0 { // it may only be quoted, among instructions
		return msg.Refuse("record.alone")
	}
	if c.Chat.Private && spec != nil && spec.Name == command.Start {
		if link, ok := command.ParseLink(line.Args.String()); ok {
			return c.follow(link)
		}
	}
	err := c.enterHere()
	if isUnreadable(err) && spec != nil && spec.Name == command.Campaign {
		err = table.MayAbandon(&c.Context, line.Args, err)
	}
	if err != nil {
		return err
	}
	if c.From.Anonymous {
		return &command.Question{Message: msg.New("bot.anonymous"), Choices: []command.Choice{c.Choice("button.do_it", command.Typed(line))}}
	}
	posts.SkipAlbum(&c.Context) // unless the command starts it
	return c.run(line)
}

func (c *conversation) isForAnotherBot(line parse.Line) bool {
	return line.Bot != "" && !strings.EqualFold(line.Bot, c.Bot)
}

func (c *conversation) Run(call command.Call) error {
	line, _ := parse.Command(event.Plain(call.String()))
	return c.run(line)
}

// run checks who may use a command, and where, and hands it to its handler.
func (c *conversation) run(line parse.Line) error {
	line = c.bot.commands.Unglued(line)
	spec := c.bot.commands.Lookup(line.Name)
	c.Command, c.ArgText = spec, line.Args
	if c.Game != nil && c.State().IsBarred(c.From.ID) && (spec == nil || !spec.ForAdmins) {
		return msg.Refuse("action.barred", "Title", c.State().Title)
	}
	if spec == nil {
		return c.unknownCommand(line)
	}
	c.TypedIn = spec.Language(line.Name)
	switch {
	case c.Game == nil && !spec.Anywhere:
		return table.NoCampaign(&c.Context)
	case spec.GM && !c.IsGM():
		return msg.Refuse("bot.gm_only", "Command", c.CommandName(), "GM", c.State().GMs[0].Name)
	case c.Game != nil && !c.Chat.Private:
		c.Enrol(c.From.ID)
	}
	return spec.Run(&c.Context)
}
