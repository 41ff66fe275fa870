// Package announce tells each audience what it may know of an action: the table in the group, and
// the holders of a secret in private. It adds what follows any action, such as whose turn it is.
package announce

import (
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/play"
)

// Extra is what a command adds to the wording of its events.
type Extra struct {
	// Before and After frame the events, for the table and for the sender alike.
	Before, After event.Text
	Buttons       chat.Keyboard
	// Receipt is what the sender of a private command reads when it has nothing else to show them.
	Receipt event.Text
	// Brief leaves the effects unworded, where the frame says the same in less.
	Brief bool
	// Quiet sends nothing when there is nothing to tell, as for a post.
	Quiet bool
}

// ExtraFunc works out an Extra, once the action has been applied to the state.
type ExtraFunc func(play.Result) Extra

// Finish commits an action, unless err refused it, and tells of it.
func Finish(c *command.Context, a *campaign.Action, err error) error {
	return FinishWith(c, a, err, nil)
}

// FinishWith is Finish with more to say. more may be nil.
func FinishWith(c *command.Context, a *campaign.Action, err error, more ExtraFunc) error {
	if err != nil {
		return err
	}
	result, err := c.Commit(a)
	if err != nil {
		return err
	}
	var extra Extra
	if more != nil {
		extra = more(result)
	}
	extra.Buttons = append(extra.Buttons, rerollButtons(c, result)...)
	publish(c, result, extra)
	for _, id := range result.Crises {
		offerReality(c, id)
	}
	return nil
}

// UndoButton goes under a bare command that changed everyone, since a stray tap sends one.
func UndoButton(c *command.Context, result play.Result) chat.Keyboard {
	keyboard := c.Buttons(c.Choice("button.undo", command.Undo.With(command.Action, command.Number(result.Action))))
	keyboard[0][0].Adjacent = true
	return keyboard
}

// Undoable adds the UndoButton.
func Undoable(c *command.Context) ExtraFunc {
	return func(result play.Result) Extra { return Extra{Buttons: UndoButton(c, result)} }
}

// NoCasting says, under a plain roll of a spell in the group, that it has cast nothing.
func NoCasting(c *command.Context, result play.Result) event.Text {
	for _, e := range result.Events {
		if roll, ok := e.Data.(*event.Roll); ok && e.Open() && !c.Chat.Private && c.Rules().Spell(roll.Label) != nil {
			return c.Text("magic.only_a_roll", "Spell", msg.Name(roll.Label))
		}
	}
	return nil
}

// fresh returns a result as an action that nothing has amended yet.
func fresh(result play.Result) *play.Past {
	return &play.Past{Action: result.Action, Events: result.Events}
}

func publish(c *command.Context, result play.Result, extra Extra) {
	tag := c.Tag(result)
	open := fresh(result).SeenBy(event.Viewer{})
	turn, turnButtons := Turn(c, result)
	frame := func(events []event.Event) event.Text {
		if extra.Brief {
			events = view.Without(events, event.TypeEffect)
		}
		return view.Paragraphs(extra.Before, view.Action(c.P(), events, c.State().Settings), extra.After)
	}
	seal := view.Seal(c.P(), result.Seal)

	if c.Chat.Private {
		own := frame(view.Without(fresh(result).SeenBy(c.Game.Viewer()), event.TypePost))
		if own = view.Paragraphs(own, extra.Receipt); len(own) == 0 {
			own = c.Text("bot.done")
		}
		c.Reply(c.Signed(c.From.ID, own), extra.Buttons).Tag = tag
		// A roll made in private is not announced, but whatever it changed for the table is.
		var told event.Text
		if open = view.Without(open, event.TypeSecretRoll); len(view.Action(c.P(), open, c.State().Settings)) > 0 || showsItself(result) {
			told = frame(open)
		}
		if told = view.Paragraphs(told, seal, turn); len(told) > 0 {
			c.Send(c.ForGroup(told, turnButtons)).Tag = tag
		}
	} else {
		tellGroup(c, result, extra, view.Paragraphs(frame(view.Without(open, event.TypePost)), seal, turn), turnButtons)
	}
	for _, user := range confidants(c, result) {
		s := c.WriteTo(user.ID, Secrets(c, fresh(result), user.ID), nil)
		s.Tag = tag
		if c.Chat.Private || !event.Has[*event.SecretRoll](result.Events) {
			// The group has no button for it yet.
			s.Fallback = c.ForGroup(view.Inline(view.Mention(user), c.Text("secret.waiting")), PeekButtons(c, result.Action))
		}
	}
}

// showsItself reports an undo or a revelation, which the table must hear of although its events have no wording.
func showsItself(result play.Result) bool {
	return slices.ContainsFunc(result.Events, func(e event.Event) bool {
		return e.Open() && (e.Data.Type() == event.TypeUndo || e.Data.Type() == event.TypeReveal)
	})
}

func tellGroup(c *command.Context, result play.Result, extra Extra, text event.Text, turnButtons chat.Keyboard) {
	buttons := slices.Concat(turnButtons, extra.Buttons)
	switch {
	case event.Has[*event.SecretRoll](result.Events):
		buttons = slices.Concat(PeekButtons(c, result.Action), buttons)
	case len(text) > 0:
	case extra.Quiet:
		return
	default:
		// The table may see nothing of what it did.
		text, buttons = c.Text("secret.done"), slices.Concat(PeekButtons(c, result.Action), buttons)
		if hidden := Secrets(c, fresh(result), c.From.ID); len(hidden) > 0 {
			defer c.WriteTo(c.From.ID, hidden, nil)
		}
	}
	// A result names who acted, so quoting the command would only push it down the screen.
	c.Send(c.ForGroup(text, buttons)).Tag = c.Tag(result)
}
