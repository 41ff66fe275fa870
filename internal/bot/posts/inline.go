package posts

import (
	"cmp"

	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/request"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// MaxInlineRolls is how many [[rolls]] a post can have.
const MaxInlineRolls = 20

// RollInline makes a post's [[rolls]], for an actor who may be nil, and returns the text that refers to them.
func RollInline(c *command.Context, a *campaign.Action, text event.Text, actor *campaign.Character) (event.Text, error) {
	switch n := parse.CountRolls(text); {
	case n > MaxInlineRolls:
		return nil, cmp.Or(c.Charge(), msg.Refuse("story.too_many_rolls", "N", MaxInlineRolls))
	case n > 0:
		if err := cmp.Or(c.Charge(), c.Game.MayGrow()); err != nil {
			return nil, err
		}
	}
	scope := c.Scope()
	return parse.WithRolls(text, func(typed string) (int, error) {
		scope.Actor, scope.ActorChosen = actor, false
		switch use, err := c.FindShortcut(scope, typed); {
		case err != nil:
			return 0, err
		case use == nil:
		case !command.IsRoll(use.Shortcut) || c.NeedsReading(use):
			return 0, msg.Refuse("shortcut.no_roll", "Shortcut", use.Shortcut.Name)
		case use.Shortcut.Command == command.SecretRoll.Spanish:
			return 0, msg.Refuse("story.inline_secret")
		default:
			typed, scope.Actor, scope.ActorChosen = use.Args, use.Who, true
		}
		args, err := parse.ApplyTail(a, typed)
		if err != nil {
			return 0, err
		}
		roll, err := scope.Args(args).Roll()
		if err == nil && roll.Secret {
			err = msg.Refuse("story.inline_secret")
		}
		if err == nil {
			roll, _, err = request.Typed(c.Game, a, roll, false)
		}
		if err != nil {
			return 0, err
		}
		n := a.NextRoll()
		if err := a.Perform(roll); err != nil {
			return 0, err
		}
		return n, a.UsedAllDice()
	})
}
