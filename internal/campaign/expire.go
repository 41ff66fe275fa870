package campaign

import (
	"reflect"
	"slices"

	"cronista/internal/event"
	"cronista/internal/rules"
)

// expire ends what lasts until a boundary, on a draft.
func (a *Action) expire(c *Character, at rules.Boundary) { a.outlast(c, rules.Expire(c.Condition, at)) }

// outlast gives a draft a condition in which some things have ended, and tells of those that show.
func (a *Action) outlast(c *Character, now event.Condition) {
	was := c.Condition
	if c.Condition = now; c.Retired || now.Status == event.Dead {
		return
	}
	for _, state := range was.States {
		if !slices.ContainsFunc(now.States, func(s event.State) bool { return s.Name == state.Name }) {
			a.tell(c, event.Effect{Kind: event.StateEnded, Subject: state.Name})
		}
	}
	if was.Burning > 0 && now.Burning == 0 {
		a.tell(c, event.Effect{Kind: event.FireOut})
	}
}

// expires reports whether a character has anything that ends at a boundary.
func (c *Character) expires(at rules.Boundary) bool {
	return !reflect.DeepEqual(new(rules.Expire(c.Condition, at)), &c.Condition)
}

// expireAll takes every character past a boundary. It drafts only those who have something to end.
func (a *Action) expireAll(at rules.Boundary) {
	for _, c := range a.cast() {
		if c.expires(at) {
			a.expire(a.Character(c.ID), at)
		}
	}
}

// expiring returns the drafts of the fighters with a state that ends at some place of this round.
func (a *Action) expiring() []*Character {
	var due []*Character
	for _, fighter := range a.fight.Order {
		if slices.ContainsFunc(a.condition(fighter.Character).States, rules.InLastRound) {
			due = append(due, a.Character(fighter.Character))
		}
	}
	return due
}
