package sheets

import (
	"slices"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/card"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/play"
	"cronista/internal/rules"
)

const (
	raceWord      command.Words = "raza"
	advantageWord command.Words = "ventaja"
)

var noneWords = []string{"no", "ninguna", "ninguno", "quitar", "none"}

// setGift is /poner for a race, an advantage or mana. It reports whether the arguments were about one of those.
func setGift(c *command.Context, a *campaign.Action, args parse.Args) (bool, error) {
	r := c.Rules()
	for _, what := range []struct {
		words []string
		// Where it does not exist, the words may name a skill of the character's own.
		exists bool
		set    func(*command.Context, *campaign.Action, *campaign.Character, parse.Args) error
	}{
		{[]string{string(raceWord), "race"}, len(r.Races) > 0, setRace},
		{[]string{string(advantageWord), "ventajas", "advantage", "advantages"}, len(r.Advantages) > 0, setAdvantage},
		{parse.ManaWords, r.HasMagic(), setMana},
	} {
		ch, rest, err := c.Actor(), args, error(nil)
		if _, first := args.Cut(what.words...); !first {
			ch, rest, err = args.Who()
		}
		typed, found := rest.Cut(what.words...)
		trait, _, hasLevel := rest.CutLast()
		if !found || err != nil || hasLevel && (!what.exists || trait.MatchTraits(ch).Quality == names.Exact) {
			continue
		}
		if ch == nil {
			return true, parse.ErrNoActor
		}
		if err := a.MayActFor(ch); err != nil {
			return true, err
		}
		typed, _ = typed.Cut(":", "=")
		return true, what.set(c, a, ch, typed)
	}
	return false, nil
}

// offer answers a bare /poner raza or /poner ventaja with what there is, and a button for each that fits.
func offer(c *command.Context, ch *campaign.Character, list event.Text, word command.Words, fitting []string) {
	var choices []command.Choice
	if !ch.NPC || c.Chat.Private {
		for _, name := range fitting[:min(len(fitting), 24)] {
			choices = append(choices, c.Command.Name.As(ch.ID, word, command.Words(name)).Labelled(c.P().Name(name)))
		}
	}
	c.Reply(list, c.Buttons(choices...))
}

func setRace(c *command.Context, a *campaign.Action, ch *campaign.Character, typed parse.Args) error {
	r := c.Rules()
	switch {
	case typed.Is(noneWords...):
		return announce.Finish(c, a, a.SetRace(ch.ID, nil, ""))
	case len(r.Races) == 0:
		return msg.Refuse("gift.no_races")
	case typed.Empty():
		var fitting []string
		for _, race := range r.OpenRaces(ch.Sheet, nil) {
			fitting = append(fitting, race.Name)
		}
		offer(c, ch, card.Races(c.P(), r, nil), raceWord, fitting)
		return nil
	}
	race, rest, exact := parse.Leading(typed, r.RaceIndex())
	var err error
	if !exact {
		race, err = parse.Pick(typed, r.RaceIndex(), func(race *rules.Race) string { return race.Name }, "gift.unknown_race")
	}
	if err != nil {
		return err
	}
	var given string
	if rest, _ = rest.Cut("con", "with"); exact && !rest.Empty() {
		advantage, _ := parse.Find(rest, r.AdvantageIndex()).One()
		if advantage == nil || !slices.Contains(race.Advantages, advantage.Name) {
			return msg.Refuse("gift.not_of_race", "Race", msg.Name(race.Name), "Typed", rest.Quoted())
		}
		given = advantage.Name
	}
	return announce.FinishWith(c, a, a.SetRace(ch.ID, race, given), func(play.Result) announce.Extra {
		var others []command.Choice
		for _, name := range race.Advantages {
			if given == "" && !ch.NPC && !slices.Contains(c.State().Character(ch.ID).Sheet.Advantages, name) {
				call := c.Command.Name.As(ch.ID, raceWord, command.Words(race.Name), command.Words(name))
				others = append(others, call.Labelled(c.P().Text("gift.button.rather", "Advantage", msg.Name(name))))
			}
		}
		return announce.Extra{Buttons: c.Buttons(others...)}
	})
}

// setAdvantage reads "Muro", "+Muro", "-Muro" or "ninguna".
func setAdvantage(c *command.Context, a *campaign.Action, ch *campaign.Character, typed parse.Args) error {
	r := c.Rules()
	switch {
	case typed.Is(noneWords...):
		return announce.Finish(c, a, a.DropAdvantage(ch.ID, ""))
	case len(r.Advantages) == 0:
		return msg.Refuse("gift.no_advantages")
	case typed.Empty():
		var fitting []string
		for _, advantage := range r.OpenAdvantages(ch.Sheet, nil) {
			fitting = append(fitting, advantage.Name)
		}
		offer(c, ch, card.Advantages(c.P(), r, nil), advantageWord, fitting)
		return nil
	}
	sign := typed.At(0).String()[0]
	if typed.At(0).Operator() {
		_, typed = typed.First()
	} else if typed.At(0).Signed() {
		typed = typed.Unsigned()
	}
	advantage, err := parse.Pick(typed, r.AdvantageIndex(), func(a *rules.Advantage) string { return a.Name }, "gift.unknown_advantage")
	switch {
	case err != nil:
		return err
	case sign == '-':
		return announce.Finish(c, a, a.DropAdvantage(ch.ID, advantage.Name))
	}
	return announce.FinishWith(c, a, a.ChooseAdvantage(ch.ID, advantage, sign == '+'), func(play.Result) announce.Extra {
		if ch.NPC {
			return announce.Extra{}
		}
		return announce.Extra{After: view.Italic(c.P().Name(advantage.Name) + ": " + card.GiftFacts(c.P(), advantage.Gift))}
	})
}
