package rolls

import (
	"io"
	"slices"
	"strings"

	"cronista/internal/event"
	"cronista/internal/play"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/dice"
	"cronista/internal/msg"
	"cronista/internal/rules"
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
	roll, err := args.Roll()
	if err != nil {
		return err
	}
	roll.Secret = roll.Secret || secret
	return finishRoll(c, a, roll)
}

// finishRoll makes a roll and tells of it.
func finishRoll(c *command.Context, a *campaign.Action, roll campaign.Roll) error {
	return announce.FinishWith(c, a, a.Perform(roll), func(result play.Result) announce.Extra {
		if !roll.Secret && slices.ContainsFunc(slices.Collect(event.Payloads[*event.Roll](result.Events)), view.SumOfThree) {
			return announce.Extra{After: c.Text("roll.sum_of_three")}
		}
		return announce.Extra{}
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
	return finishRoll(c, a, roll)
}

// damage is /dano.
func damage(c *command.Context) error {
	a, args, err := c.BeginRolling()
	if err != nil {
		return err
	}
	roll, err := args.PlainDice()
	if err != nil {
		return err
	}
	return announce.Finish(c, a, a.RollDamage(roll.Who, roll.Dice))
}

// rollUnrecorded rolls plain dice where there is no campaign.
func rollUnrecorded(c *command.Context, chance io.Reader, asDamage bool) error {
	typed, tail, err := parse.SplitTail(parse.Rolling(c.ArgText))
	if err != nil {
		return err
	}
	var noRules rules.Ruleset
	roll, err := (&parse.Scope{Rules: &noRules, State: &campaign.State{}}).Args(typed).Roll()
	switch {
	case len(c.ArgText) == 0:
		return parse.ErrIncomplete
	case tail.Faces != nil || err == nil && (roll.Rival != nil || roll.Secret) || !slices.ContainsFunc(strings.Fields(typed), dice.Looks):
		return msg.Refuse("roll.only_plain_dice")
	case err != nil:
		return err
	}
	check, err := noRules.FreeCheck(rules.Figure{}, roll.Dice, roll.Choices)
	if err != nil {
		return err
	}
	if asDamage {
		check = rules.Damage{Dice: roll.Dice}.Check()
	}
	seed, err := dice.NewSeed(chance)
	if err != nil {
		return err
	}
	thrown, err := noRules.Throw(check, dice.Sealed(seed, 1))
	if err != nil {
		return err
	}
	thrown.Result, thrown.Motive = noRules.Judge(check, rules.Read(thrown)), tail.Motive
	text := view.Roll(c.P(), thrown, c.From.User)
	if view.SumOfThree(thrown) {
		text = view.Paragraphs(text, c.Text("roll.sum_of_three"))
	}
	c.Reply(text, nil)
	return nil
}
