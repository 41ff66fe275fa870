package sheets

import (
	"cmp"
	"strings"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/play"
)

// assign is /asignar.
func assign(c *command.Context) error {
	if len(c.ArgText) == 0 {
		return c.Choose("npc.assign_which", func(ch *campaign.Character) bool { return ch.Condition.Horde == nil })
	}
	ch, to, companion, err := readAssignment(c)
	if err != nil {
		return err
	}
	if to.ID != 0 {
		c.Enrol(to.ID)
	}
	a := c.Game.Begin()
	if companion {
		return announce.FinishWith(c, a, a.AssignCompanion(ch.ID, cmp.Or(to, ch.Owner)), func(play.Result) announce.Extra {
			return announce.Extra{After: c.Text("party.companion_hint", "Name", ch.Name())}
		})
	}
	if err := a.Assign(ch.ID, to); err != nil || to.ID != 0 {
		return announce.FinishWith(c, a, err, func(play.Result) announce.Extra {
			if active := c.State().Active(to.ID); active.ID != ch.ID {
				return announce.Extra{After: c.Text("party.stays", "Player", to.Name, "Active", active.Name(), "Name", ch.Name())}
			}
			return announce.Extra{}
		})
	}
	result, err := c.Commit(a)
	if err != nil {
		return err
	}
	claim := c.Offer(command.Terms{Once: true}, pickName.With(command.Character(ch.ID)).Labelled(c.P().Text("button.claim", "Name", ch.Name())))
	c.Send(c.ForGroup(c.Text("npc.on_offer", "Name", ch.Name()), claim)).Tag = c.Tag(result)
	if c.Chat.Private {
		return c.Say("npc.offered", "Name", ch.Name())
	}
	return nil
}

// readAssignment reads "Tobi [a Javi] [compañero]". With nobody named, it is for whoever the command answers, if anyone.
func readAssignment(c *command.Context) (ch *campaign.Character, to event.User, companion bool, err error) {
	args, leads := c.Args(), []string{"a", "para", "to", ":"}
	if args.WholeName() == nil {
		if args, companion = args.Pluck("companero", "companera", "companion", "mascota"); companion {
			args, _ = args.Pluck("como", "as")
			leads = append(leads, "de", "of")
		}
	}
	name, player, named := args.AtWord(leads...)
	if ch, err = name.Character(parse.Ever); err != nil {
		return nil, to, false, err
	}
	if m := c.ReplyTo(); m != nil && !c.Chat.Private && !m.From.Bot && !m.From.Anonymous {
		to = m.From.User
	}
	if first, _, _ := strings.Cut(to.Name, " "); named && (to.ID == 0 || names.Key(first) != names.Key(player.String())) {
		var known bool
		if to, known = player.Person(); !known {
			err = msg.Refuse("party.unknown_player", "Typed", player.Quoted(), "Name", name.Quoted())
		}
	}
	return ch, to, companion, err
}

// pick is /pj.
func pick(c *command.Context) error {
	if len(c.ArgText) == 0 {
		return c.Choose("npc.pick_which", func(ch *campaign.Character) bool {
			return !ch.NPC && !ch.Companion && (ch.Owner.ID == c.From.ID || ch.Owner.ID == 0)
		})
	}
	ch, err := c.Args().Character(parse.Ever)
	if err != nil {
		return err
	}
	a := c.Game.Begin()
	return announce.Finish(c, a, a.Pick(ch.ID))
}

// retire is /retirar. For a GM, the name of some copies takes them all, the dead too.
func retire(c *command.Context) error {
	if len(c.ArgText) == 0 {
		return c.Choose("npc.retire_which", func(ch *campaign.Character) bool { return c.State().Controls(c.From.ID, ch) })
	}
	a, args, err := c.BeginRolling()
	if err != nil {
		return err
	}
	ids, err := args.Families()
	return announce.Finish(c, a, cmp.Or(err, campaign.Each(ids, a.Retire)))
}
