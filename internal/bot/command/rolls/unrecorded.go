package rolls

import (
	"cmp"
	"io"
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// rollUnrecorded rolls plain dice where there is no campaign.
func rollUnrecorded(c *command.Context, chance io.Reader, asDamage bool) error {
	typed, tail, err := parse.SplitTail(parse.Rolling(c.ArgText))
	if err != nil {
		return err
	}
	var noRules rules.Ruleset
	times, args, err := (&parse.Scope{Rules: &noRules, State: &campaign.State{}}).Args(typed).Times()
	if err != nil {
		return err
	}
	roll, err := args.Roll()
	switch {
	case len(c.ArgText) == 0:
		return parse.ErrIncomplete
	case tail.Faces != nil || err == nil && (len(roll.Rivals) > 0 || roll.Secret) || !args.HasDice():
		return msg.Refuse("roll.only_plain_dice")
	case err != nil:
		return err
	}
	check, err := noRules.FreeCheck(rules.Figure{}, roll.Dice, roll.Choices)
	if err = cmp.Or(err, roll.Repeatable(times)); err != nil {
		return err
	}
	if asDamage {
		roll.Dice.Flat += roll.Modifier
		check = rules.Damage{Dice: roll.Dice}.Check()
	}
	seed, err := dice.NewSeed(chance)
	if err != nil {
		return err
	}
	events := make([]event.Event, times)
	var hint event.Text
	for i := range events {
		thrown, err := noRules.Throw(check, dice.Sealed(seed, i+1))
		if err != nil {
			return err
		}
		thrown.Result, thrown.Motive = noRules.Judge(check, rules.Read(thrown)), strings.TrimSpace(roll.Motive+" "+tail.Motive)
		if thrown.Repeat = i + 1; view.SumOfThree(thrown) {
			hint = c.Text("roll.sum_of_three")
		}
		events[i] = event.Event{Header: event.Header{By: c.From.User}, Data: thrown}
	}
	c.Reply(view.Paragraphs(view.Action(c.P(), events, event.Settings{}), hint), nil)
	return nil
}
