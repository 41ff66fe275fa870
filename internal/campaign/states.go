package campaign

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// MaxStates is how many a character can be under at once.
const MaxStates = 8

// SetState puts a character under a state, in place of any of that name.
func (a *Action) SetState(id event.CharacterID, state event.State) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	if c.Condition.Horde != nil && len(rules.Ticks(state)) > 0 {
		return msg.Refuse("state.horde", "Name", c.Name())
	}
	if err := a.requireRoomFor(c, state); err != nil {
		return err
	}
	a.putUnder(c, state)
	return nil
}

func (a *Action) requireRoomFor(c *Character, state event.State) error {
	if len(c.Condition.States) >= MaxStates && a.stateAt(c, state.Name) < 0 {
		return msg.Refuse("state.too_many", "Name", c.Name(), "N", MaxStates)
	}
	return nil
}

func (a *Action) putUnder(c *Character, state event.State) {
	a.use(c)
	a.tell(c, event.Effect{Kind: event.StateSet, Subject: state.Name, State: new(state)})
	if state.Lasts == event.LastsRounds && a.fight.Place(c.ID) >= 0 {
		state.Place = a.fight.Here()
	}
	if at := a.stateAt(c, state.Name); at >= 0 {
		c.Condition.States[at] = state
	} else {
		c.Condition.States = append(c.Condition.States, state)
	}
}

func (a *Action) stateAt(c *Character, name string) int {
	key := a.rules().StateKey(name)
	return slices.IndexFunc(c.Condition.States, func(s event.State) bool { return a.rules().StateKey(s.Name) == key })
}

// EndState ends a character's state.
func (a *Action) EndState(id event.CharacterID, name string) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	at := a.stateAt(c, name)
	if at < 0 {
		return msg.Refuse("state.not_under", "Name", c.Name(), "State", msg.Name(name))
	}
	a.tell(c, event.Effect{Kind: event.StateEnded, Subject: c.Condition.States[at].Name})
	c.Condition.States = slices.Delete(c.Condition.States, at, at+1)
	return nil
}

// tick applies what a fighter's gifts and states do to their hit points as a round starts.
func (a *Action) tick(c *Character) error {
	for _, tick := range rules.Ticks(append(a.rules().Gifts(c.Sheet), c.Condition.States...)...) {
		now := &c.Condition
		if now.Horde != nil || now.Status == event.Dead || tick.Heals && now.HP >= now.MaxHP {
			continue
		}
		if c.NPC && a.stateAt(c, tick.State) < 0 {
			tick.State = "" // the table knows an NPC's states by name, but not its gifts
		}
		amount := tick.Amount.Flat
		if len(tick.Amount.Pools) > 0 {
			roll, err := a.throw(c, tick.Check())
			if err != nil {
				return err
			}
			if amount = max(roll.Total, 0); tick.State != "" {
				roll.Purpose = event.ForState
			}
		}
		if tick.Heals {
			a.setHP(c, now.HP+amount, event.Effect{Kind: event.Healed, Subject: tick.State})
		} else {
			a.setHP(c, now.HP-amount, event.Effect{Kind: event.Hurt, Subject: tick.State})
		}
	}
	return nil
}

// stateNames is all that the table knows of an NPC's states.
func stateNames(states []event.State) []string {
	var all []string
	for _, state := range states {
		all = append(all, state.Name)
	}
	return all
}

func namedOnly(all []string) []event.State {
	var states []event.State
	for _, name := range all {
		states = append(states, event.State{Name: name})
	}
	return states
}

// veilDifficulty takes the names off what an NPC's shield, gifts and states add to the difficulty of an attack on it.
func veilDifficulty(against []event.Term) []event.Term {
	if len(against) > 0 && against[0].Source == event.FromDefence {
		return []event.Term{{Source: event.FromDefence, Value: event.Sum(against)}}
	}
	return unnamed(against)
}

// unnamed makes bare numbers of the terms that would give away an NPC's sheet in someone else's roll.
func unnamed(terms []event.Term) []event.Term {
	for i, term := range terms {
		if term.Source == event.FromShield || rules.IsNamed(term) {
			terms[i] = event.Term{Source: event.FromNumber, Value: term.Value}
		}
	}
	return terms
}
