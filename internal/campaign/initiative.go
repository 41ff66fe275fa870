package campaign

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/msg"
)

// MaxInitiative bounds one that a GM sets.
const MaxInitiative = 999

// seat puts a fighter in the order, and returns where. Ties go to the higher base, then to whoever was
// there first. The turn stays with whoever has it.
func (a *Action) seat(c *Character, initiative int) int {
	base := a.rules().InitiativeBase(c.Sheet)
	at := slices.IndexFunc(a.fight.Order, func(other event.Fighter) bool {
		return initiative > other.Initiative ||
			initiative == other.Initiative && base > a.rules().InitiativeBase(a.Character(other.Character).Sheet)
	})
	if at < 0 {
		at = len(a.fight.Order)
	}
	fighter := event.Fighter{Character: c.ID, Initiative: initiative, Actions: a.rules().Actions(initiative)}
	a.fight.Order, a.fight.Moment = slices.Insert(a.fight.Order, at, fighter), a.ID()
	if at <= a.fight.Turn {
		a.fight.Turn++
	}
	return at
}

// unseat takes the fighter at a place out of the order. If it was their turn, Turn is left just before
// whoever comes next.
func (a *Action) unseat(at int) {
	a.fight.Order, a.fight.Moment = slices.Delete(a.fight.Order, at, at+1), a.ID()
	if at <= a.fight.Turn {
		a.fight.Turn--
	}
}

// SetInitiative gives a character a place in the fight, which they join if need be. With no value,
// they roll for it. Whoever has the turn keeps it, unless they are the one moved to later in the round.
func (a *Action) SetInitiative(id event.CharacterID, value *int) error {
	c, err := a.commanded(id)
	if err != nil {
		return err
	}
	if err := a.requireFight(); err != nil {
		return err
	}
	from := a.fight.Place(id)
	if from < 0 {
		if err := a.admit(c, false); err != nil {
			return err
		}
	}
	switch {
	case value == nil:
		roll, err := a.throw(c, a.rules().InitiativeCheck(c.Figure()))
		if err != nil {
			return err
		}
		value = &roll.Total
	case max(*value, -*value) > MaxInitiative:
		return msg.Refuse("initiative.range", "Max", MaxInitiative)
	default:
		a.tell(c, event.Effect{Kind: event.InitiativeSet, To: *value})
	}
	if from < 0 {
		a.seat(c, *value)
		return nil
	}
	hadTurn, acted := from == a.fight.Turn, a.fight.Order[from].Acted
	a.unseat(from)
	to := a.seat(c, *value)
	a.fight.Order[to].Acted = acted
	switch {
	case !hadTurn:
	case to > from:
		return a.nextTurn()
	default:
		a.fight.Turn = to
	}
	return nil
}

// RerollInitiative has all the living fighters roll for their places again, in their present order.
// Play goes on from the top: in a new round, unless this one has only just begun.
func (a *Action) RerollInitiative() error {
	if err := a.requireGM(); err != nil {
		return err
	}
	if err := a.requireFight(); err != nil {
		return err
	}
	old := a.fight.Order
	hadTheirTurn := func(f event.Fighter) bool { return !a.condition(f.Character).Status.Down() }
	begun := a.fight.Phase > 1 || slices.ContainsFunc(old[:max(a.fight.Turn, 0)], hadTheirTurn)
	a.fight.Order, a.fight.Turn = nil, -1
	for _, fighter := range old {
		c := a.Character(fighter.Character)
		if c.Condition.Status != event.Dead {
			roll, err := a.throw(c, a.rules().InitiativeCheck(c.Figure()))
			if err != nil {
				return err
			}
			fighter.Initiative = roll.Total
		}
		a.seat(c, fighter.Initiative)
	}
	if begun {
		return a.newRound()
	}
	return nil
}
