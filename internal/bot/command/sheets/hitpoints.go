package sheets

import (
	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// hitPoints is /pv.
func hitPoints(c *command.Context) error {
	a, args, err := c.BeginRolling()
	if err != nil {
		return err
	}
	args, accepted := c.Accepted(args)
	cast, rest, err := subjects(c, args, c.State().Present(c.Time), func(ch *campaign.Character) event.Text {
		return event.Plain(ch.Name() + ": " + view.Health(c.P(), ch, event.Viewer{}))
	})
	if len(cast) == 0 {
		return err
	}
	change, amount, err := readHitPoints(a, rest)
	if err != nil {
		return err
	}
	if !accepted {
		typed := map[campaign.Change]string{campaign.Lose: "−", campaign.Gain: "+", campaign.Become: "="}[change] + amount.String()
		cast, err = c.Propose(cast, func(ch *campaign.Character) command.Proposal {
			return command.Proposal{
				What: msg.New("consent.hit_points", "Change", typed, "Name", ch.Name()),
				Args: []command.Arg{command.Words(parse.Ref(ch.ID) + ":"), command.Words(rest.String()), c.Tail(args)},
			}
		})
	}
	if len(cast) == 0 {
		return err
	}
	return announce.Finish(c, a, campaign.Each(cast, func(ch *campaign.Character) error { return a.ChangeHP(ch.ID, change, amount) }))
}

// readHitPoints reads "-5", "+3", "=12" or "-2d6 caída", and gives the action the motive.
func readHitPoints(action *campaign.Action, a parse.Args) (campaign.Change, dice.Expr, error) {
	a, _ = a.Pluck("pv", "hp")
	if w := a.At(0); !w.Signed() && w.String() != "=" && !w.Numeric() && !a.HasDice() {
		return 0, dice.Expr{}, parse.ErrIncomplete
	}
	change, rest, err := readChange(a)
	if err != nil {
		return change, dice.Expr{}, err
	}
	if rest.Empty() {
		return change, dice.Expr{}, parse.ErrIncomplete
	}
	amount, motive, err := rest.Amount()
	action.Also(motive)
	if err == nil && change == campaign.Become && len(amount.Pools) > 0 {
		err = parse.ErrIncomplete
	}
	return change, amount, err
}
