package campaign

import (
	"cronista/internal/event"
	"cronista/internal/msg"
)

// SetAlight has a character burn for so many rounds or, with 0, for as many as the ruleset's dice say.
func (a *Action) SetAlight(id event.CharacterID, rounds int) error {
	c, err := a.controlled(id)
	switch {
	case err != nil:
		return err
	case c.Condition.Horde != nil:
		return msg.Refuse("state.horde", "Name", c.Name())
	case c.Condition.Status == event.Dead:
		return msg.Refuse("action.dead", "Name", c.Name())
	}
	a.use(c)
	c.Condition.Burning = 0
	return a.ignite(c, c, rounds)
}

// ignite is SetAlight for fire that a source rolls for. It never shortens one that is burning.
func (a *Action) ignite(source, c *Character, rounds int) (err error) {
	if rounds == 0 {
		rounds, err = a.rollAmount(source, event.KindOther, event.ForFireRounds, a.rules().Options.FireRounds)
	}
	if err == nil && rounds > 0 && c.Condition.Status != event.Dead {
		c.Condition.Burning = max(c.Condition.Burning, rounds)
		a.tell(c, event.Effect{Kind: event.CaughtFire, Amount: c.Condition.Burning})
	}
	return err
}

// PutOut puts out a character's fire.
func (a *Action) PutOut(id event.CharacterID) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	if c.Condition.Burning == 0 {
		return msg.Refuse("state.not_burning", "Name", c.Name())
	}
	c.Condition.Burning = 0
	a.tell(c, event.Effect{Kind: event.FireOut})
	return nil
}
