package campaign

import (
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// orParty returns the characters named or, with none, those of the party who get a share. Only a GM may ask.
func (a *Action) orParty(ids []event.CharacterID) ([]*Character, error) {
	if err := a.requireGM(); err != nil {
		return nil, err
	}
	if len(ids) == 0 {
		ids = IDs(a.state.Sharers(a.ctx.Time))
	}
	if len(ids) == 0 {
		return nil, msg.Refuse("growth.no_party")
	}
	return a.allInPlay(ids)
}

func (a *Action) allInPlay(ids []event.CharacterID) ([]*Character, error) {
	cast := make([]*Character, len(ids))
	for i, id := range ids {
		var err error
		if cast[i], err = a.inPlay(id); err != nil {
			return nil, err
		}
	}
	return cast, nil
}

// Award gives experience to some characters or, with none, to the party.
func (a *Action) Award(ids []event.CharacterID, xp int) error {
	cast, err := a.orParty(ids)
	if err != nil {
		return err
	}
	if most := a.rules().Options.MaxXP; xp < 1 || xp > most {
		return msg.Refuse("growth.xp_range", "Max", most)
	}
	for _, c := range cast {
		award := event.Effect{Kind: event.Experience}
		if extra := a.rules().Modifiers(c.Figure(), rules.ToExperience).Terms; len(extra) > 0 && !c.Condition.Rewarded {
			award.From, award.Subject, c.Condition.Rewarded = max(event.Sum(extra), -xp), extra[0].Name, true
		}
		c.Sheet.XP += xp + award.From
		award.Amount, award.To = xp+award.From, c.Sheet.XP
		a.tell(c, award)
	}
	return nil
}

// RaiseCost returns the experience that a character needs to raise a skill.
func (c *Character) RaiseCost(skill string) int {
	return rules.RaiseCost(c.Sheet.Skills[skill], c.Sheet.Marks[skill]+c.SecretMarks[skill])
}

// Raise spends experience on one level of a skill.
func (a *Action) Raise(id event.CharacterID, skill string) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	cost := c.RaiseCost(skill)
	switch {
	case a.rules().Attribute(skill) != nil:
		return msg.Refuse("growth.attributes_fixed", "Attribute", msg.Name(skill))
	case c.NPC:
		return msg.Refuse("growth.npc", "Name", c.Name())
	case c.Sheet.Skills[skill] >= a.rules().Options.SkillMax:
		return msg.Refuse("growth.at_maximum", "Skill", msg.Name(skill), "Max", a.rules().Options.SkillMax)
	case cost > c.Sheet.XP:
		// The price quoted ignores secret marks, so as not to give them away.
		quoted := rules.RaiseCost(c.Sheet.Skills[skill], c.Sheet.Marks[skill])
		return msg.Refuse("growth.too_dear", "Skill", msg.Name(skill), "To", c.Sheet.Skills[skill]+1,
			"Cost", quoted, "Name", c.Name(), "XP", c.Sheet.XP)
	}
	a.raise(c, skill, cost)
	return nil
}

func (a *Action) raise(c *Character, skill string, cost int) {
	level := c.Sheet.Skills[skill]
	put(&c.Sheet.Skills, skill, level+1)
	c.Sheet.XP -= cost
	delete(c.Sheet.Marks, skill)
	delete(c.SecretMarks, skill)
	a.tell(c, event.Effect{Kind: event.Raised, Subject: skill, From: level, To: level + 1, Amount: cost})
}

// markCritical marks a player character's skill for a critical, and raises it when the marks reach its cost.
func (a *Action) markCritical(c *Character, roll *event.Roll) {
	if c == nil || c.NPC || !a.rules().EarnsMark(c.Sheet, roll) {
		return
	}
	skill, marks := roll.Label, &c.Sheet.Marks
	if roll.Secret {
		marks = &c.SecretMarks
	}
	put(marks, skill, (*marks)[skill]+1)
	if c.RaiseCost(skill) == 0 {
		a.raise(c, skill, 0)
		return
	}
	mark := event.Effect{Kind: event.Marked, Subject: skill, To: c.Sheet.Marks[skill], Max: c.Sheet.Skills[skill] + 1}
	if roll.Secret {
		mark.To += c.SecretMarks[skill]
	}
	a.aside(c, mark)
}

// ReturnToken gives a spent token back, which lowers the character's next target die.
func (a *Action) ReturnToken(id event.CharacterID) error {
	c, err := a.commanded(id)
	switch {
	case err != nil:
		return err
	case !a.rules().Options.Tokens:
		return msg.Refuse("check.no_tokens")
	case c.Condition.Token != event.TokenSpent:
		return msg.Refuse("growth.token_not_spent", "Name", c.Name())
	}
	c.Condition.Token = event.TokenReturned
	a.tell(c, event.Effect{Kind: event.TokenGiven})
	return nil
}

// Journey applies el Viaje to those of some characters, or of the party, who have not made it.
func (a *Action) Journey(ids []event.CharacterID) error {
	cast, err := a.orParty(ids)
	if err != nil {
		return err
	}
	if len(a.rules().Formulas.Journey) == 0 {
		return msg.Refuse("growth.no_journey")
	}
	var veterans []string
	for _, c := range cast {
		if c.Sheet.Journey {
			veterans = append(veterans, c.Name())
			continue
		}
		before := c.Sheet
		c.Sheet = a.rules().AfterJourney(before)
		a.tell(c, event.Effect{Kind: event.JourneyMade})
		for _, skill := range a.rules().Formulas.Journey {
			if from, to := before.Skills[skill], c.Sheet.Skills[skill]; from != to {
				a.tell(c, event.Effect{Kind: event.ValueSet, Subject: skill, From: from, To: to})
			}
		}
	}
	if len(veterans) == len(cast) {
		return msg.Refuse("growth.journey_made", "N", len(veterans), "Names", veterans)
	}
	return nil
}
