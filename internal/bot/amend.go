package bot

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/msg"
)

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
	case post == nil && action != nil && (action.has(event.TypeScene) || action.has(event.TypeSession) || action.has(event.TypeSessionEnd)):
		return msg.Refuse("story.heading_stays")
	case post == nil:
		return msg.Refuse("story.not_a_post")
	case action.visibility.Retracted(action.id):
		return msg.Refuse("story.already_retracted")
	}
	a := c.begin()
	posts, err := c.withAlbum(stored, post)
	for _, each := range posts {
		if err == nil {
			err = a.Retract(each)
		}
	}
	if err != nil {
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
