package rolls

import (
	"slices"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/request"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/play"
)

// roll is /t.
func roll(c *command.Context) error { return rollWith(c, false) }

// secretRoll is /ts.
func secretRoll(c *command.Context) error { return rollWith(c, true) }

// rollWith makes the roll that the arguments ask for. With none, it offers the skills
// of whoever would roll.
func rollWith(c *command.Context, secret bool) error {
	a, args, err := c.BeginRolling()
	if err != nil {
		return err
	}
	if actor := c.Actor(); len(c.ArgText) == 0 && actor != nil && (!actor.NPC || c.Chat.Private) {
		c.Reply(c.Text("roll.which", "Name", actor.Name(), "Command", c.CommandName()), c.SkillButtons(actor, c.Command.Name))
		return nil
	}
	times, args, err := args.Times()
	if err != nil {
		return err
	}
	roll, err := args.Roll()
	if err != nil {
		return err
	}
	if roll.Secret = roll.Secret || secret; times != 1 {
		return announce.Finish(c, a, a.Repeat(times, roll))
	}
	return typedRoll(c, a, roll)
}

// typedRoll is finishRoll for one that may be what a GM has asked for.
func typedRoll(c *command.Context, a *campaign.Action, roll campaign.Roll) error {
	roll, answers, err := request.Typed(c.Game, a, roll, true)
	switch {
	case err != nil:
		return err
	case answers:
		return finishRoll(c, a, roll, c.Text("request.typed"))
	default:
		return finishRoll(c, a, roll, nil)
	}
}

// finishRoll makes a roll and tells of it, with a note after it.
func finishRoll(c *command.Context, a *campaign.Action, roll campaign.Roll, note event.Text) error {
	return announce.FinishWith(c, a, a.Perform(roll), func(result play.Result) announce.Extra {
		if !roll.Secret && slices.ContainsFunc(slices.Collect(event.Payloads[*event.Roll](result.Events)), view.SumOfThree) {
			note = view.Lines(note, c.Text("roll.sum_of_three"))
		}
		return announce.Extra{After: view.Lines(note, announce.NoCasting(c, result))}
	})
}

// sanity is /cordura.
func sanity(c *command.Context) error {
	if !c.Rules().HasSanity() {
		return msg.Refuse("sanity.not_in_ruleset")
	}
	a, args, err := c.BeginRolling()
	if err != nil {
		return err
	}
	roll, err := args.Sanity()
	if err != nil {
		return err
	}
	return typedRoll(c, a, roll)
}
