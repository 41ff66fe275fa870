package bot

import (
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/bot/command/story"
	"cronista/internal/bot/lobby"
	"cronista/internal/bot/parse"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/play"
)

// onEdit amends what an edited message recorded. An edit never acts by itself, so a command that it
// mends or adds gets a button.
func (c *conversation) onEdit(m *chat.Message) error {
	texts, _ := c.bot.split(m.Text)
	texts = slices.DeleteFunc(texts, func(text event.Text) bool { line, _ := parse.Command(text); return c.isForAnotherBot(line) })
	if len(texts) == 0 {
		return nil
	}
	if err := c.enterHere(); err != nil {
		return err
	}
	if c.Game == nil {
		return c.offerRefused(texts)
	}
	if c.IsOut(c.From.ID) {
		return nil
	}
	if was := c.Lobby.Parts(c.Game.ID, c.Chat.ID, m.ID); was != nil {
		return c.editParts(was, texts)
	}
	action, err := c.Recall(m)
	switch _, post := action.Post(); {
	case err != nil:
		return err
	case action == nil:
		if plain := joinPlain(texts); !c.Chat.Private {
			c.focus(plain, 0)
			story.EditedUnrecorded(&c.Context)
			c.Message = m
		}
		return c.offerRefused(texts)
	case len(texts) == 1:
		return c.reword(action, texts[0])
	case post != nil:
		return c.editParts(lobby.Parts{{Action: action.Action}}, texts)
	default:
		first := c.bot.describe(texts[0])
		first.Action, first.Sum = action.Action, 0
		return c.editParts(lobby.Parts{first}, texts)
	}
}

// focus makes one part of the edited message the context's input.
func (c *conversation) focus(text event.Text, n int) (line parse.Line, isCommand bool) {
	part := *c.update.Message
	part.Text, part.Part = text, n
	line, isCommand = parse.Command(text)
	c.Message, c.Command, c.ArgText = &part, c.bot.commands.Lookup(line.Name), line.Args
	return line, isCommand
}

func (c *conversation) reword(action *play.Past, text event.Text) error {
	_, isCommand := c.focus(text, 0)
	if _, post := action.Post(); post == nil && c.Command != nil && c.Command.Repeatable {
		return c.offerEdited(text, 0)
	}
	return story.Edited(&c.Context, action, isCommand)
}

// offerRefused offers the commands of a message that was refused whole, if the edit has changed it.
func (c *conversation) offerRefused(texts []event.Text) error {
	if _, isCommand := parse.Command(texts[0]); !isCommand || !c.Lobby.NoteEdit(c.Message) {
		return nil
	}
	for i, text := range texts {
		if err := c.offerEdited(text, min(i+1, len(texts)-1)); err != nil {
			return err
		}
	}
	return nil
}

// offerEdited gives part n a button, if it is a command.
func (c *conversation) offerEdited(text event.Text, n int) error {
	line, isCommand := c.focus(text, n)
	if !isCommand {
		return nil
	}
	c.Reply(c.Text("bot.edited"), c.ask(command.Typed(line).Labelled(text.String())))
	return c.Charge()
}

// editParts pairs each part of an edited message with the one of its kind, and in its place among
// those, that the message had.
func (c *conversation) editParts(was lobby.Parts, texts []event.Text) error {
	const mostRemembered = 4 * parse.MaxCommands
	var told []event.Text
	known, seen := slices.Clone(was), map[string]int{}
	for _, text := range texts {
		now := c.bot.describe(text)
		if now.Command == "" {
			told = append(told, text)
			continue
		}
		seen[now.Command]++
		before := ofKind(was, now.Command).At(seen[now.Command])
		isNew := !slices.ContainsFunc(known, func(p lobby.Part) bool { return p.Sum == now.Sum })
		var err error
		switch {
		case before.Action != 0:
			err = c.rewordPart(before, text)
		case isNew && len(known) < mostRemembered:
			known = append(known, now)
			err = c.offerEdited(text, len(known))
		}
		if err != nil {
			return err
		}
	}
	c.Lobby.SetParts(c.Game.ID, c.update.Message, known)
	return c.editPosts(ofKind(was, ""), told)
}

func ofKind(parts lobby.Parts, name string) lobby.Parts {
	return slices.DeleteFunc(slices.Clone(parts), func(p lobby.Part) bool { return p.Command != name })
}

// editPosts rewords the posts of a message. If their number has changed, it cannot tell which is which.
func (c *conversation) editPosts(was lobby.Parts, texts []event.Text) error {
	if len(was) != len(texts) {
		was = slices.DeleteFunc(was, func(p lobby.Part) bool { return p.Aside })
		texts = slices.DeleteFunc(texts, parse.IsAside)
	}
	hasCommand := slices.ContainsFunc(texts, func(text event.Text) bool { _, is := parse.Command(text); return is })
	switch {
	case len(was.Actions()) == 0:
		c.focus(joinPlain(texts), 0)
		story.EditedUnrecorded(&c.Context)
		return nil
	case len(was) == 1 && len(texts) != 1 && !hasCommand:
		texts = []event.Text{joinPlain(texts)}
	case len(was) != len(texts):
		return msg.Refuse("record.parts_changed")
	}
	for i, part := range was {
		if err := c.rewordPart(part, texts[i]); err != nil {
			return err
		}
	}
	return nil
}

func (c *conversation) rewordPart(part lobby.Part, text event.Text) error {
	action, err := c.Game.Recall(part.Action)
	if err != nil {
		return err
	}
	return c.reword(action, text)
}
