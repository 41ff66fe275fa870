package party

import (
	"slices"
	"time"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/awaited"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
	"cronista/internal/side"
)

// nudged is when the table last nudged those that it waits for. It may again after nudgeGap.
const (
	nudged   = side.Value[time.Time]("nudged")
	nudgeGap = time.Hour
)

// pending is /pendientes.
func pending(c *command.Context) error {
	debts, err := awaited.Debts(c)
	if err != nil {
		return err
	}
	args := c.Args()
	if who, passes := args.Cut(awaited.PassWord.Key(), "saltar", "pass", "skip"); passes {
		return passFor(c, who, debts)
	}
	switch {
	case args.Is(awaited.NudgeWord.Key(), "aviso", "recordar", "nudge", "remind"):
		return nudge(c, debts)
	case !args.Empty():
		return parse.ErrIncomplete
	}
	text, buttons := c.Text("awaited.nobody"), chat.Keyboard(nil)
	if len(debts) > 0 {
		list, err := awaited.List(c, debts, false)
		if err != nil {
			return err
		}
		text, buttons = view.Lines(view.Bold(c.P().Text("awaited.heading")), list), c.Buttons(c.Choice("awaited.button.nudge", c.Again(awaited.NudgeWord)))
	}
	c.Reply(view.Paragraphs(text, latestPosts(c), reminders(c)), buttons)
	return nil
}

// latestPosts says how long ago the GMs and each player last posted.
func latestPosts(c *command.Context) event.Text {
	const most = 20
	s := c.State()
	var lines []event.Text
	add := func(user event.UserID, name string, absent bool) {
		when := c.P().Text("awaited.never")
		if post := c.Game.LatestPost(user); post.Action != 0 {
			when = c.P().Ago(c.Time.Sub(post.Time))
		}
		if absent {
			when += " · " + c.P().Text("awaited.absent")
		}
		if !c.IsOut(user) && len(lines) < most {
			lines = append(lines, event.Plain("• "+name+": "+when))
		}
	}
	for _, gm := range s.GMs {
		add(gm.ID, c.P().Text("awaited.gm", "Name", gm.Name), false)
	}
	for _, ch := range s.Party() {
		if player := ch.Owner; player.ID != 0 && s.Active(player.ID) == ch && !s.IsGM(player.ID) {
			name := ch.Name()
			if player.Name != name {
				name += " (" + player.Name + ")"
			}
			add(player.ID, name, s.Absent(ch, c.Time))
		}
	}
	return view.Lines(append([]event.Text{view.Bold(c.P().Text("awaited.latest"))}, lines...)...)
}

// reminders says how they are set or, to a GM, how to set them.
func reminders(c *command.Context) event.Text {
	switch minutes := c.State().Settings.RemindMinutes; {
	case minutes > 0:
		return c.Text("awaited.reminding", "Period", rules.WritePeriod(minutes))
	case c.IsGM():
		return c.Text("awaited.not_reminding")
	default:
		return nil
	}
}

func nudge(c *command.Context, debts []awaited.Debt) error {
	last, _ := nudged.Get(c.Game.Side)
	others := slices.DeleteFunc(slices.Clone(debts), func(d awaited.Debt) bool { return d.Debtor(c).ID == c.From.ID })
	switch _, plays := c.State().Voice(c.From.ID); {
	case !plays:
		return msg.Refuse("awaited.only_players")
	case len(debts) == 0:
		return msg.Refuse("awaited.nobody")
	case len(others) == 0:
		return msg.Refuse("awaited.only_you")
	case c.Time.Sub(last) < nudgeGap:
		return msg.Refuse("awaited.just_nudged", "Ago", c.P().Ago(c.Time.Sub(last)))
	}
	text, buttons, err := awaited.Call(c, c.Text("awaited.nudge", "Name", c.From.Name), others)
	if err != nil {
		return err
	}
	nudged.Put(c.Game.Side, c.Time)
	if c.Send(c.ForGroup(text, buttons)); c.Chat.Private {
		return c.Say("awaited.nudged")
	}
	return nil
}

// passFor has the table go on without some characters, who may go by their players' names.
func passFor(c *command.Context, who parse.Args, debts []awaited.Debt) error {
	who, _ = who.Cut("por", "a", "for")
	switch {
	case !c.IsGM():
		return msg.Refuse("action.gm_only")
	case len(debts) == 0:
		return msg.Refuse("awaited.nobody")
	case who.Empty():
		c.Reply(c.Text("awaited.pass_who"), awaited.PassButtons(c, debts))
		return nil
	}
	ids, err := who.Players()
	if err != nil {
		return err
	}
	if len(ids) == 0 { // "todos"
		ids = awaited.Characters(debts)
	}
	a := c.Game.Begin()
	return announce.Finish(c, a, awaited.Excuse(c, a, ids, debts))
}
