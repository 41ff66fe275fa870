package bot

import (
	"slices"
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/lobby"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/posts"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/names"
)

// A message with several commands, or with a post and commands, is handled as that many messages. Each
// has its own work, refusal and place in the rate limit, and hands the rest to the relay as a
// chat.Task's Next. So one that has to wait takes none of the earlier ones with it.

// divide returns an update whose message is its own first part, with the others in Later.
func (b *Bot) divide(u chat.Update) chat.Update {
	if u.Message == nil || u.Message.Length > 0 || u.Message.Edited || u.Message.Forwarded || u.Download != nil {
		return u
	}
	whole := *u.Message
	whole.Length, whole.ReplyTo = posts.Length(whole.Text), b.withoutCommands(whole.ReplyTo)
	texts, surplus := b.split(whole.Text)
	if u.Message = &whole; len(texts) == 1 {
		return u
	}
	// An attachment goes with the first part that could have a use for it.
	carrier := max(slices.IndexFunc(texts, func(text event.Text) bool {
		line, isCommand := parse.Command(text)
		spec := b.lookup(line)
		return !isCommand || spec != nil && !spec.OneLine
	}), 0)
	parts := make([]chat.Message, len(texts))
	for i, text := range texts {
		parts[i] = whole
		if parts[i].Part, parts[i].Text = i+1, text; i != carrier {
			parts[i].Media, parts[i].Album = nil, ""
		}
	}
	u.Message, u.Later, u.Surplus = &parts[0], parts[1:], firstLine(surplus)
	return u
}

// withoutCommands returns a person's message, which may be nil, with only the story among its parts, if
// it has several. That is what a reply to it can add to the chronicle.
func (b *Bot) withoutCommands(m *chat.Message) *chat.Message {
	if m == nil || m.From.Bot || m.Forwarded {
		return m
	}
	texts, _ := b.split(m.Text)
	plain := joinPlain(texts)
	if len(texts) == 1 || len(plain) == 0 {
		return m
	}
	told := *m
	told.Text = plain
	return &told
}

// joinPlain returns the parts that are no commands, a line apart.
func joinPlain(texts []event.Text) event.Text {
	var plain event.Text
	for _, text := range texts {
		if _, isCommand := parse.Command(text); !isCommand {
			plain = append(plain.Add("\n", event.Style{}), text...)
		}
	}
	return plain.TrimSpace()
}

// split is parse.Parts for the bot's commands. A slip for one counts as a command, so that it gets an
// answer, but looking for slips is slow and is done only so often.
func (b *Bot) split(text event.Text) (parts []event.Text, surplus string) {
	guesses := 4 * parse.MaxCommands
	return parse.Parts(text, func(line parse.Line) parse.Reach {
		switch spec := b.lookup(line); {
		case spec != nil && !spec.OneLine:
			return parse.UntilCommand
		case spec != nil, line.Bot != "":
			return parse.UntilProse
		}
		if guesses--; guesses >= 0 && len(line.Name) <= longestCommand && len(b.suggestions(line.Name, false)) > 0 {
			return parse.UntilProse
		}
		return parse.Unknown
	})
}

func (b *Bot) lookup(line parse.Line) *command.Spec {
	return b.commands.Lookup(b.commands.Unglued(line).Name)
}

// describe returns what is remembered of a part, but for its action.
func (b *Bot) describe(text event.Text) lobby.Part {
	line, isCommand := parse.Command(text)
	switch spec := b.lookup(line); {
	case !isCommand:
		return lobby.Part{Aside: parse.IsAside(text)}
	case spec == nil:
		return lobby.Part{Command: "?", Sum: lobby.Sum(text)}
	case spec.Tells:
		return lobby.Part{}
	default:
		return lobby.Part{Command: spec.Name.Spanish, Sum: lobby.Sum(text)}
	}
}

// endPart follows a new message or part, refused or not. It leaves the next part to the relay, and
// after the last it notes how the message ended.
func (c *conversation) endPart() {
	u, m := c.update, c.update.Message
	if m == nil || m.Edited || m.Length == 0 && u.Download != nil || u.SetAside != "" {
		return
	}
	if m.Part > 0 && c.Game != nil {
		part := c.bot.describe(m.Text)
		c.Lobby.ChangePart(c.Game.ID, m, func(p *lobby.Part) { p.Command, p.Aside, p.Sum = part.Command, part.Aside, part.Sum })
	}
	if len(u.Later) > 0 {
		c.Queue(chat.Task{Next: &chat.Update{ID: u.ID, Message: &u.Later[0], Later: u.Later[1:], Surplus: u.Surplus}})
		return
	}
	if u.Surplus != "" && c.Charge() == nil {
		c.Reply(c.Text("record.too_many_commands", "N", parse.MaxCommands, "Line", u.Surplus), nil)
	}
	if u.Download == nil {
		posts.NoteEnding(c.Lobby, m)
	}
}

// firstLine returns enough of a part to tell it from the others.
func firstLine(text string) string {
	const longest = 60
	line, _, _ := strings.Cut(text, "\n")
	return names.Clip(line, longest)
}
