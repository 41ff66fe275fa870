package campaign

import (
	"slices"
	"time"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// MaxFighters is how many can be in one fight. A horde counts as one.
const MaxFighters = 60

// Fight starts a fight with the characters named and then the party that is present, or adds characters to
// the one that is running. Each rolls initiative, in that order.
func (a *Action) Fight(ids []event.CharacterID) error {
	if err := a.requireGM(); err != nil {
		return err
	}
	starting := !a.fight.Running()
	if starting {
		a.fight = event.Fight{Round: 1, Phase: 1, Turn: -1}
		a.announce(event.Effect{Kind: event.FightStarted})
		ids = slices.Concat(ids, IDs(a.state.Present(a.ctx.Time)))
	}
	cast, err := a.allInPlay(ids)
	if err != nil {
		return err
	}
	before := len(a.fight.Order)
	for _, c := range cast {
		if a.fight.Place(c.ID) < 0 {
			if err := a.join(c, starting); err != nil {
				return err
			}
		}
	}
	switch {
	case len(a.fight.Order) > before && starting:
		a.announce(event.Effect{Kind: event.RoundStarted, To: 1})
		return Each(a.fight.Order, func(f event.Fighter) error { return a.tick(a.Character(f.Character)) })
	case starting:
		return msg.Refuse("fight.nobody")
	case len(a.fight.Order) == before:
		return msg.Refuse("fight.already_in")
	}
	return nil
}

// join has a character roll for a place in the order. Someone placed before the current turn waits for
// the next pass.
func (a *Action) join(c *Character, starting bool) error {
	if err := a.admit(c, starting); err != nil {
		return err
	}
	roll, err := a.throw(c, a.rules().InitiativeCheck(c.Figure()))
	if err == nil {
		a.seat(c, roll.Total)
	}
	return err
}

// admit readies a character for a place in the order. Their states count their rounds from here.
func (a *Action) admit(c *Character, starting bool) error {
	if c.Condition.Status == event.Dead {
		return msg.Refuse("action.dead", "Name", c.Name())
	}
	if len(a.fight.Order) >= MaxFighters {
		return msg.Refuse("fight.full", "N", MaxFighters)
	}
	a.shown[c.ID] = true
	a.expire(c, rules.FightStart)
	if starting {
		return nil
	}
	a.tell(c, event.Effect{Kind: event.Joined})
	for i, state := range c.Condition.States {
		if state.Lasts == event.LastsRounds {
			c.Condition.States[i].Place = a.fight.Here()
		}
	}
	return nil
}

// Leave takes a character out of the fight, which goes on even if nobody is left.
func (a *Action) Leave(id event.CharacterID) error {
	if err := a.requireFight(); err != nil {
		return err
	}
	c, err := a.commanded(id)
	if err != nil {
		return err
	}
	if a.fight.Place(id) < 0 {
		return msg.Refuse("fight.not_in", "Name", c.Name())
	}
	a.tell(c, event.Effect{Kind: event.Left})
	return a.removeFighter(c)
}

func (a *Action) removeFighter(c *Character) error {
	at := a.fight.Place(c.ID)
	if at < 0 {
		return nil
	}
	a.expire(c, rules.FightEnd)
	hadTurn := at == a.fight.Turn
	a.unseat(at)
	if hadTurn {
		return a.nextTurn()
	}
	return nil
}

// EndFight ends the fight.
func (a *Action) EndFight() error {
	if err := a.requireGM(); err != nil {
		return err
	}
	if err := a.requireFight(); err != nil {
		return err
	}
	for _, fighter := range a.fight.Order {
		a.expire(a.Character(fighter.Character), rules.FightEnd)
	}
	a.announce(event.Effect{Kind: event.FightEnded, To: a.fight.Round})
	a.fight = event.Fight{}
	return nil
}

func (a *Action) requireFight() error {
	if !a.fight.Running() {
		return msg.Refuse("fight.none")
	}
	return nil
}

// Enemies returns those of the other side who are still standing: in the fight, if there is one.
func (s *State) Enemies(of *Character) []*Character {
	return slices.DeleteFunc(slices.Clone(s.Characters), func(ch *Character) bool {
		return ch.NPC == of.NPC || ch.Retired || ch.Condition.Status.Down() || !s.Known(ch) ||
			s.Fight.Running() && s.Fight.Place(ch.ID) < 0
	})
}

// Allies returns the living on a character's side, themselves included, whom the table knows to be there.
func (s *State) Allies(of *Character, now time.Time) []*Character {
	return slices.DeleteFunc(slices.Clone(s.Characters), func(ch *Character) bool {
		return ch.NPC != of.NPC || ch.Retired || ch.Condition.Status == event.Dead || !s.Known(ch) ||
			s.Absent(ch, now) || s.Fight.Running() && s.Fight.Place(ch.ID) < 0
	})
}
