package bot

import (
	"slices"

	"cronista/internal/bot/parse"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// onEdit amends the post that an edited message is. It never rolls or re-rolls anything.
func (c *call) onEdit(line parse.Line, isCommand bool) error {
	if err := c.seatHere(); err != nil {
		return err
	}
	var action *past
	if c.table != nil {
		var err error
		if action, err = c.recallMessage(c.message); err != nil {
			return err
		}
	}
	stored, post := action.post()
	if post == nil {
		if isCommand && action == nil {
			c.offerMended()
		}
		return nil
	}
	text := c.message.Text
	switch cmd := c.bot.commands.byName[line.Name]; {
	case !isCommand && parse.IsAside(text):
		text = nil
	case !isCommand:
	case cmd != nil && (cmd.name == "como" || cmd.name == "susurro" && len(post.To) > 0):
		_, text, _ = parse.Addressed(line.Args)
	default:
		text = line.Args
	}
	text = sameRolls(parse.Story(text), payloads[*event.Post](action.events)[0].Text)
	if slices.Equal(text, post.Text) || action.visibility.Retracted(action.id) {
		return nil
	}
	a := c.begin()
	a.Edit(stored, text)
	_, err := c.commit(a)
	return err
}

// sameRolls ties each [[roll]] that an edit left as it was to the roll that it made.
func sameRolls(edited, original event.Text) event.Text {
	made := slices.DeleteFunc(slices.Clone(original), func(span event.Span) bool { return span.Roll == 0 })
	text, _ := parse.WithRolls(edited, func(typed string) (int, error) { // the callback never fails
		at := slices.IndexFunc(made, func(span event.Span) bool { return span.Text == "[["+typed+"]]" })
		if at < 0 {
			return 0, nil
		}
		n := made[at].Roll
		made = slices.Delete(made, at, at+1)
		return n, nil
	})
	return text
}

// retract is /borrar.
func (c *call) retract() error {
	if c.replyTo() == nil {
		return errIncomplete
	}
	action, err := c.recallMessage(c.replyTo())
	stored, post := action.post()
	switch {
	case err != nil:
		return err
	case post == nil:
		return msg.Refuse("story.not_a_post")
	case action.visibility.Retracted(action.id):
		return msg.Refuse("story.already_retracted")
	}
	a := c.begin()
	if err := a.Retract(stored); err != nil {
		return err
	}
	if _, err := c.commit(a); err != nil {
		return err
	}
	return c.say("story.retracted")
}

// highlight is /destacar.
func (c *call) highlight() error {
	if c.replyTo() == nil {
		return errIncomplete
	}
	action, err := c.recallMessage(c.replyTo())
	if err != nil {
		return err
	}
	if action == nil {
		return msg.Refuse("story.nothing_to_highlight")
	}
	seen := action.seenBy(c.viewer())
	at := slices.IndexFunc(seen, func(e event.Event) bool { return e.Data.Type() == event.TypePost || e.Data.Type() == event.TypeRoll })
	if at < 0 {
		return msg.Refuse("story.nothing_to_highlight")
	}
	on := !c.words().Is("no", "quitar", "off")
	a := c.begin()
	if err := a.Highlight(seen[at], on); err != nil {
		return err
	}
	if on != action.visibility.Highlighted(action.id) {
		if _, err := c.commit(a); err != nil {
			return err
		}
	}
	if !on {
		return c.say("story.unhighlighted")
	}
	c.acknowledge("🏆", c.text("story.highlighted"))
	return nil
}
