package rolls

import (
	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// victimWords lead to whoever takes some damage.
var victimWords = []string{"a", "al", "contra", "to", "on", "against"}

// harm is "/dano [Quién:] 1d6 a Bruno", and any other /dano.
func harm(c *command.Context) error {
	a, typed, err := c.BeginRolling()
	if err != nil {
		return err
	}
	args, accepted := c.Accepted(typed)
	blow, named, aimed := args.AtWord(victimWords...)
	if !aimed {
		return damage(c, a, typed)
	}
	if blow.Empty() { // "a Bruno 1d6"
		if named, blow, aimed = named.AtColon(); !aimed {
			_, rest := blow.LeadingCharacter()
			named, blow = blow.Slice(0, blow.Len()-rest.Len()), rest
		}
	}
	victims, err := named.Group(parse.Target, c.State().Present(c.Time))
	if err != nil {
		return err
	}
	from, amount, err := readBlow(blow)
	if err != nil {
		return err
	}
	if !accepted {
		victims, err = c.Propose(victims, func(ch *campaign.Character) command.Proposal {
			var dealer command.Arg
			if from != 0 {
				dealer = command.Words(parse.Ref(from) + ":")
			}
			return command.Proposal{
				What: msg.New("consent.damage", "Dice", amount.String(), "Name", ch.Name()),
				Args: []command.Arg{dealer, command.Words(amount.String()), command.Words("a"), command.Character(ch.ID), c.Tail(args)},
			}
		})
	}
	if len(victims) == 0 {
		return err
	}
	if _, _, dealt := blow.AtColon(); accepted && !dealt {
		from = 0 // and not whoever accepts it
	}
	return announce.Finish(c, a, campaign.Each(victims, func(ch *campaign.Character) error { return a.Harm(from, ch.ID, amount) }))
}

// damage is a /dano that hurts nobody.
func damage(c *command.Context, a *campaign.Action, args parse.Args) error {
	times, args, err := args.Times()
	if err != nil {
		return err
	}
	roll, err := args.PlainDice()
	if err != nil {
		return err
	}
	return announce.Finish(c, a, a.RepeatDamage(times, roll))
}

// readBlow reads "[Quién:] 2d6+1", or a plain number, which nobody rolls.
func readBlow(blow parse.Args) (event.CharacterID, dice.Expr, error) {
	blow, _ = blow.Pluck("pv", "hp")
	if n, plain := blow.Figure(); plain {
		return 0, dice.Expr{Flat: n}, nil
	}
	roll, err := blow.PlainDice()
	return roll.Who, roll.Dice, err
}
