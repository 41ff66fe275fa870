package fights

import (
	"cmp"
	"slices"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// aim is /apuntar. A target's name is passed over, since aiming needs none: "/apuntar Zombi 3".
func aim(c *command.Context) error {
	a, ch, rest, err := beginFor(c)
	if err != nil {
		return err
	}
	if !c.State().Controls(c.From.ID, ch) && c.Actor() != nil {
		ch = c.Actor()
	}
	var weapon *rules.Weapon
	if !rest.Empty() && rest.MatchCharacters(parse.Target).Quality <= rest.MatchWeapons(ch).Quality {
		if weapon, err = rest.Weapon(ch); err != nil {
			return err
		}
	}
	return announce.FinishWith(c, a, a.Aim(ch.ID, weapon), borrowed(c))
}

// reload is /recargar.
func reload(c *command.Context) error {
	a, ch, rest, err := beginFor(c)
	var weapon *rules.Weapon
	if err == nil && !rest.Empty() {
		weapon, err = rest.Weapon(ch)
	}
	if err != nil {
		return err
	}
	return announce.FinishWith(c, a, a.Reload(ch.ID, weapon), borrowed(c))
}

// beginFor begins a command of the form "[Quién:] rest".
func beginFor(c *command.Context) (a *campaign.Action, ch *campaign.Character, rest parse.Args, err error) {
	if a, rest, err = c.BeginRolling(); err == nil {
		ch, rest, err = rest.Who()
	}
	if err == nil && ch == nil {
		err = parse.ErrNoActor
	}
	return a, ch, rest, err
}

// suppress is /suprimir.
func suppress(c *command.Context) error {
	if !c.Rules().Options.Suppression {
		return msg.Refuse("attack.no_suppression")
	}
	a, args, err := c.BeginRolling()
	if err != nil {
		return err
	}
	if args.Empty() && c.Actor() != nil {
		return attackWhom(c, c.Actor(), args)
	}
	volley, err := readVolley(args)
	if err != nil {
		return err
	}
	return announce.FinishWith(c, a, withRemedy(c, a.Suppress(volley.Who, volley.Targets, volley.Weapon), volley.Who), borrowed(c))
}

// expose is /expuesto.
func expose(c *command.Context) error {
	a, args, err := c.BeginRolling()
	if err != nil {
		return err
	}
	if args.Empty() {
		return c.Choose("fight.expose_who", func(ch *campaign.Character) bool {
			return slices.ContainsFunc(campaign.Suppressors(c.State().Characters, ch.ID), c.State().Known)
		})
	}
	ids, err := args.Characters(parse.Target)
	return announce.Finish(c, a, cmp.Or(err, campaign.Each(ids, a.Expose)))
}

// volley is suppressive fire as typed.
type volley struct {
	Who     event.CharacterID
	Targets []event.CharacterID
	// Weapon is nil if none was named.
	Weapon *rules.Weapon
}

// readVolley reads "[Quién:] A, B [con arma]".
func readVolley(a parse.Args) (volley, error) {
	o, err := a.Order()
	if err != nil {
		return volley{}, err
	}
	actor, err := o.Who()
	if err != nil {
		return volley{}, err
	}
	v := volley{Who: actor.ID}
	if v.Targets, err = characterIDs(o.Targets); err != nil {
		return v, err
	}
	if len(v.Targets) == 0 || len(o.Weapons) > 1 || len(o.Dodging) > 0 || o.Choices != (rules.Choices{}) {
		return v, parse.ErrIncomplete
	}
	if len(o.Weapons) == 1 {
		v.Weapon, err = o.Weapons[0].Weapon(actor)
	}
	return v, err
}
