package fights

import (
	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// firstAid is /auxilios, as "[Quién:] paciente".
func firstAid(c *command.Context) error {
	if c.Rules().Options.FirstAid.IsZero() {
		return msg.Refuse("healing.no_first_aid")
	}
	a, args, err := c.BeginRolling()
	if err != nil {
		return err
	}
	if args.Empty() {
		return c.Choose("fight.aid_whom", func(ch *campaign.Character) bool {
			return !ch.NPC && ch.Condition.HP < ch.Condition.MaxHP && ch.Condition.Status != event.Dead && !ch.Condition.Aided && !ch.Condition.Treated
		})
	}
	healer := c.Actor()
	who, rest, named := args.AtColon()
	if named = named && !rest.Empty(); named {
		if healer, err = who.Character(parse.Actor); err != nil {
			return err
		}
		args = rest
	}
	var choices rules.Choices
	if c.Rules().RollsFirstAid() {
		if choices, args, err = args.CutChoices(); err != nil {
			return err
		}
	}
	if args.Empty() {
		return parse.ErrIncomplete
	}
	patient, err := args.Character(parse.Target)
	switch {
	case err != nil:
		return err
	case healer != nil && (named || !healer.NPC || patient.NPC): // an enemy whose turn it is does not tend the party
		return announce.Finish(c, a, a.FirstAid(healer.ID, patient.ID, choices))
	case c.IsGM():
		return announce.Finish(c, a, a.FirstAid(0, patient.ID, choices))
	default:
		return parse.ErrNoActor
	}
}

// breathe is /aire.
func breathe(c *command.Context) error {
	a, args, err := c.BeginRolling()
	if err != nil {
		return err
	}
	ch := c.Actor()
	if !args.Empty() {
		if ch, err = args.Character(parse.Actor); err != nil {
			return err
		}
	}
	if ch == nil {
		return parse.ErrNoActor
	}
	return announce.Finish(c, a, a.Breathe(ch.ID))
}

// newDay is /dia.
func newDay(c *command.Context) error {
	args := c.Args()
	comfortable := args.Is("comodo", "comoda", "comodos", "comfortable", "comfort")
	if !args.Empty() && !comfortable {
		return parse.ErrIncomplete
	}
	a := c.Game.Begin()
	return announce.FinishWith(c, a, a.NewDay(comfortable), announce.Undoable(c))
}
