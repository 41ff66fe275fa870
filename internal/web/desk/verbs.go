package desk

import (
	"cronista/internal/bot/announce"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/parse"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/play"
)

// post returns the post that a field names, and shows it afterwards.
func (c *change) post(field string) (*edits.Target, error) {
	c.At = c.form.action(field)
	return edits.Find(c.Context, edits.PostRef(c.At))
}

func (c *change) cut() error { return c.setCut(true) }

func (c *change) restore() error { return c.setCut(false) }

// setCut cuts or restores those of the chosen posts that are not so already.
func (c *change) setCut(cut bool) error {
	chosen, err := ticked(c.form.actions("post"))
	if err != nil {
		return err
	}
	if len(chosen) == 1 {
		c.At = chosen[0]
	}
	a, changed, apply := c.Game.Begin(), 0, c.Game.Restore
	if cut {
		apply = c.Game.Retract
	}
	for _, id := range chosen {
		t, err := edits.Find(c.Context, edits.PostRef(id))
		if err == nil && t.Retracted != cut {
			changed, err = changed+1, apply(a, t.Past)
		}
		if err != nil {
			return err
		}
	}
	return c.commit(a, changed)
}

func (c *change) move() error {
	to, err := c.post("to")
	if err != nil {
		return err
	}
	t, err := c.post("post")
	if err != nil {
		return err
	}
	if err := c.sameSession(t.Action, to.Action); err != nil {
		return err
	}
	a := c.Game.Begin()
	if err := c.Game.Move(a, t.Past, to.Action, c.form.Has("after")); err != nil {
		return err
	}
	return c.commit(a, 1)
}

// sameSession refuses two posts that are not told in one session. It may return a Pending.
func (c *change) sameSession(one, other event.ActionID) error {
	l, err := logOf(c.Context, c.story)
	switch {
	case err != nil:
		return err
	case one == other:
		return msg.Refuse("mend.beside_itself")
	case l.SessionOf(one) != l.SessionOf(other):
		return msg.Refuse("mend.other_session")
	}
	return nil
}

func (c *change) join() error {
	second, err := c.post("post")
	if err != nil {
		return err
	}
	first, err := c.post("to")
	if err != nil {
		return err
	}
	if err := c.sameSession(first.Action, second.Action); err != nil {
		return err
	}
	a := c.Game.Begin()
	if err := c.Game.Join(a, first.Past, second.Past); err != nil {
		return err
	}
	return c.commit(a, 1)
}

// narrate adds narration beside a post or, given a session's title, at the start of that session.
func (c *change) narrate() error {
	beside, err := current(c.Context, c.story, c.form.Get("beside"))
	if err != nil {
		return err
	}
	text, err := readText(c.form.typed("text"), nil)
	switch {
	case err != nil:
		return err
	case beside.Of != event.TypePost && beside.Of != event.TypeSession:
		return msg.Refuse("mend.not_there")
	case len(text) == 0:
		return msg.Refuse("desk.refusal.no_narration")
	}
	a := c.Game.Begin()
	if err := a.Insert(text, beside.target.Action, c.form.Has("after")); err != nil {
		return err
	}
	c.At = a.ID()
	return c.commit(a, 1)
}

func (c *change) scene() error {
	t, err := c.post("post")
	if err != nil {
		return err
	}
	title, err := parse.Title(c.form.typed("text"))
	if err != nil {
		return err
	}
	if title == "" {
		return msg.Refuse("desk.refusal.no_title")
	}
	a := c.Game.Begin()
	if err := a.SceneBefore(t.Action, title); err != nil {
		return err
	}
	c.At = a.ID()
	return c.commit(a, 1)
}

func (c *change) unscene() error {
	t, err := edits.Find(c.Context, edits.Ref{Action: c.form.action("scene"), Of: event.TypeScene})
	if err != nil || len(t.Text) == 0 {
		return err
	}
	a := c.Game.Begin()
	if err := edits.Write(c.Context, a, t.Part, nil); err != nil {
		return err
	}
	return c.commit(a, 1)
}

// highlight marks an action's post or rolls, or with "off" unmarks them.
func (c *change) highlight() error {
	c.At = c.form.action("action")
	past, err := c.Game.Recall(c.At)
	if err != nil {
		return err
	}
	a, on := c.Game.Begin(), !c.form.Has("off")
	if err := c.Game.Highlight(a, past, on); err != nil || on == past.Visibility.Highlighted(past.Action) {
		return err
	}
	result, err := c.Commit(a) // the chat's /deshacer does not count it as an edit
	c.N, c.Undo = 1, result.Action
	return err
}

func (c *change) cover() error {
	t, err := c.post("picture")
	if err != nil {
		return err
	}
	stored, _ := t.Past.Post()
	a := c.Game.Begin()
	if err := a.Cover(stored, &t.Past.Visibility); err != nil {
		return err
	}
	return c.commit(a, 1)
}

// reveal shows the table a roll, or a post if it is still as the GM read it.
func (c *change) reveal() error {
	c.N = 1
	a := c.Game.Begin()
	if c.form.Has("roll") {
		shown, err := c.Game.RevealRoll(a, c.form.number("roll"))
		return announce.Revealed(c.Context, a, shown, err)
	}
	t, err := c.post("post")
	if err != nil {
		return err
	}
	if wordingOf(t.Part).Version() != c.form.Get("version") {
		return msg.Refuse("desk.refusal.secret_changed")
	}
	shown, err := c.Game.Reveal(a, t.Past)
	return announce.Revealed(c.Context, a, shown, err)
}

func (c *change) undo() error {
	past, err := c.Game.Recall(c.form.action("action"))
	if err != nil {
		return err
	}
	if !isEdit(past) {
		return msg.Refuse("mend.not_there")
	}
	_, err = edits.TakeBack(c.Context, past)
	c.N = 1
	return err
}

func isEdit(p *play.Past) bool { return p.Revises() || event.Has[*event.Highlight](p.Events) }
