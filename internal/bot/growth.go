package bot

import (
	"cmp"
	"slices"

	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// forAll is the news of a command that may have been sent bare, and so have changed everyone.
func (c *call) forAll(named []event.CharacterID) func(deed) news {
	if len(named) > 0 {
		return nil
	}
	return c.undoable
}

// experience is /px.
func (c *call) experience() error {
	args, _ := c.words().Pluck("px", "xp")
	xp := c.rules().Options.DefaultXP
	if rest, n, numbered := args.CutLast(); numbered && args.Spelt() == nil {
		args, xp = rest, n
	} else if first, rest := args.First(); args.Spelt() == nil {
		if n, numbered := first.Figure(); numbered {
			args, xp = rest, n
		}
	}
	ids, err := args.Players()
	if err != nil {
		return err
	}
	a := c.begin()
	return c.finishWith(a, a.Award(ids, xp), c.forAll(ids))
}

// raise is /subir.
func (c *call) raise() error {
	ch, rest, err := c.words().Who()
	switch {
	case err != nil:
		return err
	case ch == nil:
		return parse.ErrNoActor
	case rest.Empty() && !ch.NPC:
		return c.raiseWhich(ch)
	}
	skill, err := rest.Trait(ch)
	if err != nil {
		return err
	}
	a := c.begin()
	return c.finish(a, a.Raise(ch.ID, skill.Name))
}

// raiseWhich offers the trained skills that a character can afford to raise.
func (c *call) raiseWhich(ch *campaign.Character) error {
	var choices []choice
	for skill, level := range ch.Sheet.Skills {
		if cost := rules.RaiseCost(level, ch.Sheet.Marks[skill]); cost <= ch.Sheet.XP && level < c.rules().Options.SkillMax {
			label := c.p.Text("button.raise", "Skill", msg.Name(skill), "To", level+1, "Cost", cost)
			choices = append(choices, choice{label, "/subir " + parse.Ref(ch.ID) + ": " + skill})
		}
	}
	slices.SortFunc(choices, func(a, b choice) int { return cmp.Compare(a.label, b.label) })
	return &question{message: msg.New("growth.raise_which", "Name", ch.Name(), "XP", ch.Sheet.XP), choices: choices}
}

// token is /token.
func (c *call) token() error {
	if !c.rules().Options.Tokens {
		return msg.Refuse("check.no_tokens")
	}
	if len(c.args) == 0 {
		return c.choose("growth.token_whose", func(ch *campaign.Character) bool { return !ch.NPC && ch.Condition.Token == event.TokenSpent })
	}
	ids, err := c.words().Players()
	if err == nil && len(ids) == 0 {
		err = errIncomplete
	}
	a := c.begin()
	for _, id := range ids {
		if err == nil {
			err = a.ReturnToken(id)
		}
	}
	return c.finish(a, err)
}

// journey is /viaje.
func (c *call) journey() error {
	ids, err := c.words().Players()
	if err != nil {
		return err
	}
	a := c.begin()
	return c.finishWith(a, a.Journey(ids), c.forAll(ids))
}

// newDay is /dia.
func (c *call) newDay() error {
	args := c.words()
	comfortable := args.Is("comodo", "comoda", "comodos", "comfortable", "comfort")
	if !args.Empty() && !comfortable {
		return errIncomplete
	}
	a := c.begin()
	return c.finishWith(a, a.NewDay(comfortable), c.undoable)
}
