package campaign

import (
	"slices"
	"time"

	"cronista/internal/event"
	"cronista/internal/msg"
)

// MaxAbsenceDays is the longest absence that can be given an end.
const MaxAbsenceDays = 365

// Absent reports whether a character is away at some time. A companion is away with its player's character.
func (s *State) Absent(c *Character, now time.Time) bool {
	if c.Absence.At(now) {
		return true
	}
	if !c.Companion {
		return false
	}
	leader := s.Active(c.Owner.ID)
	return leader != nil && leader.Absence.At(now)
}

// Present returns the living player characters who are not away, with their companions.
func (s *State) Present(now time.Time) []*Character {
	return slices.DeleteFunc(s.Party(), func(c *Character) bool { return c.Condition.Status == event.Dead || s.Absent(c, now) })
}

// Sharers returns those present who get a share of what the party earns.
func (s *State) Sharers(now time.Time) []*Character {
	return slices.DeleteFunc(s.Present(now), func(c *Character) bool { return c.Companion })
}

// IDs returns the ids of some characters.
func IDs(cast []*Character) []event.CharacterID {
	ids := make([]event.CharacterID, len(cast))
	for i, c := range cast {
		ids[i] = c.ID
	}
	return ids
}

// SetAbsent marks a character as away, for so many days at most or, with 0, until they play again.
// It takes them out of any fight, and their player's companions too.
func (a *Action) SetAbsent(id event.CharacterID, days int) error {
	c, err := a.controlled(id)
	switch {
	case err != nil:
		return err
	case c.NPC:
		return msg.Refuse("party.npc_absent", "Name", c.Name())
	case days < 0 || days > MaxAbsenceDays:
		return msg.Refuse("party.days", "Max", MaxAbsenceDays)
	}
	if c.Absence = (event.Absence{Since: a.ID()}); days > 0 {
		c.Absence.Until = a.ctx.Time.AddDate(0, 0, days).Unix()
	}
	a.tell(c, event.Effect{Kind: event.WentAway, Amount: days})
	leads := a.state.Active(c.Owner.ID) == a.state.Character(id)
	var leaving []*Character
	for _, fighter := range a.fight.Order {
		if other := a.Character(fighter.Character); other == c || leads && other.Companion && other.Owner.ID == c.Owner.ID {
			leaving = append(leaving, other)
		}
	}
	// Whoever has the turn goes last, so that it does not pass to another of them.
	if at := slices.Index(leaving, a.Character(a.fight.Current())); at >= 0 {
		leaving[at], leaving[len(leaving)-1] = leaving[len(leaving)-1], leaving[at]
	}
	return Each(leaving, func(other *Character) error {
		a.tell(other, event.Effect{Kind: event.Left})
		return a.removeFighter(other)
	})
}

// SetPresent ends a character's absence.
func (a *Action) SetPresent(id event.CharacterID) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	if !c.Absence.At(a.ctx.Time) {
		return msg.Refuse("party.not_absent", "Name", c.Name())
	}
	a.comeBack(c)
	return nil
}

// Excuse says that the table goes on without waiting for a character. It changes nothing of theirs.
func (a *Action) Excuse(id event.CharacterID) error {
	c, err := a.commanded(id)
	if err == nil {
		a.tell(c, event.Effect{Kind: event.Excused})
	}
	return err
}

func (a *Action) comeBack(c *Character) {
	if c.Absence.At(a.ctx.Time) {
		a.tell(c, event.Effect{Kind: event.CameBack})
	}
	c.Absence = event.Absence{}
}

// welcomeBack ends the absence of a character whom their own player has just played in the open, and
// of any others of theirs who left with them.
func (a *Action) welcomeBack() {
	for _, e := range a.events {
		var id event.CharacterID
		switch data := e.Data.(type) {
		case *event.Post:
			id = data.Character
		case *event.Roll:
			id = data.Character
		case *event.Effect:
			if data.Kind == event.Passed {
				id = data.Character
			}
		}
		played := a.state.Character(id)
		if played == nil || !e.Open() || played.Owner.ID != e.By.ID {
			continue
		}
		if played.Companion && played.Absence.Since == 0 {
			played = a.state.Active(played.Owner.ID)
		}
		if played == nil || played.Absence.Since == 0 {
			continue
		}
		for _, c := range a.state.Party() {
			if c.Owner.ID == played.Owner.ID && c.Absence.Since == played.Absence.Since && a.Character(c.ID).Absence == c.Absence {
				a.comeBack(a.Character(c.ID))
			}
		}
	}
}

// AssignCompanion hands a character to a player as a companion.
func (a *Action) AssignCompanion(id event.CharacterID, to event.User) error {
	c, err := a.assignable(id)
	if err != nil {
		return err
	}
	if to.ID == 0 {
		return msg.Refuse("party.whose_companion", "Name", c.Name())
	}
	a.keepBack(c)
	c.NPC, c.CopyOf, c.Owner, c.Picked, c.Companion = false, "", to, 0, true
	a.tell(c, event.Effect{Kind: event.Accompanies, Value: to.Name})
	return nil
}
