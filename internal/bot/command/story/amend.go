package story

import (
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/parse"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/play"
)

// retract is /borrar. It takes out a post, a scene's title or a summary, or takes back a session.
func retract(c *command.Context) error {
	_, _, named := edits.CutRef(c.ArgText)
	if c.ReplyTo() == nil && !named {
		return parse.ErrIncomplete
	}
	t, _, err := edits.Aim(c)
	switch {
	case err != nil:
		return err
	case t == nil:
		return msg.Refuse("story.not_a_post")
	case t.Of == event.TypeSession:
		return edits.Withdraw(c, t.Session, false)
	case t.Post == nil:
		return edits.Reword(c, t.Part, nil, 0)
	}
	a := c.Game.Begin()
	if err := c.Game.Retract(a, t.Past); err != nil {
		return err
	}
	return edits.Finish(c, a, c.Text("story.retracted"))
}

// highlight is /destacar.
func highlight(c *command.Context) error {
	if c.ReplyTo() == nil {
		return parse.ErrIncomplete
	}
	action, err := c.RecallReply(func(p *play.Past) bool { return slices.ContainsFunc(p.SeenBy(c.Game.Viewer()), play.IsPostOrRoll) })
	if err != nil {
		return err
	}
	if action == nil {
		return msg.Refuse("story.nothing_to_highlight")
	}
	on := !c.Args().Is("no", "quitar", "off")
	a := c.Game.Begin()
	if err := c.Game.Highlight(a, action, on); err != nil {
		return err
	}
	if on != action.Visibility.Highlighted(action.Action) {
		if _, err := c.Commit(a); err != nil {
			return err
		}
	}
	if !on {
		return c.Say("story.unhighlighted")
	}
	c.Acknowledge("🏆", c.Text("story.highlighted"))
	return nil
}
