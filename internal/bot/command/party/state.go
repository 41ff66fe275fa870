package party

import (
	"slices"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/play"
)

// state is /estado.
func state(c *command.Context) error {
	a, args, err := c.BeginRolling()
	if err != nil {
		return err
	}
	cast, rest, err := whose(c, args)
	switch {
	case err != nil:
		return err
	case args.Empty():
		return offerStates(c)
	case rest.Empty() && len(cast) == 1:
		return showStates(c, cast[0])
	case rest.Empty():
		return parse.ErrIncomplete
	case len(cast) == 0:
		return parse.ErrNoActor
	}
	if ended, ending := cutEnding(c, cast, rest); ending {
		return announce.Finish(c, a, endStates(c, a, cast, ended))
	}
	if name, linked := rest.Cut("esta", "estan", "queda", "quedan", "is", "are"); linked && !name.Empty() {
		rest = name
	}
	return setState(c, a, cast, rest.Rest())
}

func setState(c *command.Context, a *campaign.Action, cast []*campaign.Character, typed string) error {
	var note event.Text
	err := campaign.Each(cast, func(ch *campaign.Character) error {
		if err := a.MayActFor(ch); err != nil {
			return err
		}
		s, err := c.Rules().ReadState(typed, ch.Sheet)
		switch {
		case err != nil:
			return err
		case isFire(s):
			return a.SetAlight(ch.ID, s.Rounds)
		case len(s.Modifiers) == 0 && !ch.NPC: // whether an NPC's does anything is the GM's secret
			note = c.Text("state.no_effects")
		}
		return a.SetState(ch.ID, s)
	})
	return announce.FinishWith(c, a, err, func(play.Result) announce.Extra { return announce.Extra{After: note} })
}

var fireWords = []string{"fuego", "llamas", "en llamas", "ardiendo", "fire", "on fire", "burning"}

// isFire reports a state that asks for the ruleset's own fire: by its name, with no effects of its own.
func isFire(s event.State) bool {
	return slices.Contains(fireWords, names.Key(s.Name)) && len(s.Modifiers) == 0 && (s.Lasts == "" || s.Lasts == event.LastsRounds)
}

// groupWords go on with a list of characters, which needs a colon to say where it ends.
var groupWords = []string{",", "y", "e", "los", "las", "menos", "excepto", "salvo", "enemigos", "and", "the", "but", "except", "enemies"}

// whose takes "Quién:", or a whole name, off the front. With neither it is the sender's actor, if there is
// one. A GM who taps a state is always asked, since the button did not say.
func whose(c *command.Context, args parse.Args) ([]*campaign.Character, parse.Args, error) {
	who, rest, colon := args.AtColon()
	if colon && !who.Empty() {
		role := parse.Actor
		if c.IsGM() {
			role = parse.Target
		}
		cast, err := who.Group(role, c.State().Present(c.Time))
		return cast, rest, err
	}
	_, afterName := rest.LeadingCharacter()
	after, all := afterName.Cut("todos", "todas", "everyone")
	if _, goesOn := after.Cut(groupWords...); goesOn && (after.Len() < rest.Len() || c.IsGM()) {
		return nil, rest, msg.Refuse("state.needs_colon")
	}
	if all && afterName.Len() == rest.Len() {
		cast, err := rest.Slice(0, 1).Group(parse.Anyone, c.State().Present(c.Time))
		return cast, after, err
	}
	ch, rest := rest.LeadingCharacter()
	if ch == nil && (c.Press == nil || !c.IsGM()) {
		ch = c.Actor()
	}
	if ch == nil {
		return nil, rest, nil
	}
	return []*campaign.Character{ch}, rest, nil
}
