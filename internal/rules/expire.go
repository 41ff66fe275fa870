package rules

import (
	"slices"

	"cronista/internal/event"
)

// Boundary is a moment at which something may stop.
type Boundary uint8

// The boundaries. Those up to FightEnd are one character's, and the rest are everyone's.
const (
	ActionStart Boundary = iota
	ActionEnd
	TurnStart
	RoundStart
	// Fall is becoming unconscious or dead.
	Fall
	// FightStart and FightEnd include joining and leaving a fight that goes on.
	FightStart
	FightEnd
	SceneEnd
	SessionEnd
	NewDay
	NewSession
)

// Expire returns a condition without what lasts only until a boundary. It changes nothing that c shares.
func Expire(c event.Condition, reached Boundary) event.Condition {
	at := func(limits ...Boundary) bool { return slices.Contains(limits, reached) }
	if at(ActionEnd, Fall, FightEnd, NewDay) {
		c.Aim = event.Aim{}
	}
	if at(ActionStart, TurnStart, Fall, FightEnd, NewDay) {
		c.Suppression = event.Suppression{}
	}
	if at(RoundStart) {
		c.Burning = max(c.Burning-1, 0)
	}
	if at(FightEnd, NewDay) || at(RoundStart) && c.Status == event.Dead {
		c.Burning = 0
	}
	if at(FightEnd, NewDay) {
		c.Distances = nil
	}
	if at(FightStart, NewDay) {
		c.Aided, c.Breathed, c.FightCost = false, false, 0
	}
	if at(NewDay) {
		c.SpecialityUsed, c.Treated, c.ManaSpent = false, false, 0
	}
	if at(SceneEnd, SessionEnd, NewDay) {
		c.Rerolled = false
	}
	if at(NewSession) {
		c.Token, c.Rewarded = event.TokenHeld, false
	}
	c.States = surviving(c.States, func(s *event.State) bool { return endsAt(s, reached) })
	return c
}

// endsAt reports whether a state ends at a boundary, and counts its rounds down.
func endsAt(s *event.State, reached Boundary) bool {
	switch s.Lasts {
	case event.LastsRounds:
		if reached != RoundStart {
			return reached == FightEnd
		}
		s.Rounds--
		return s.Rounds < 0 || s.Rounds == 0 && s.Place == event.Point{}
	case event.LastsFight:
		return reached == FightEnd
	case event.LastsScene:
		return reached == SceneEnd || reached == SessionEnd
	case event.LastsDay:
		return reached == NewDay
	case event.LastsSession:
		return reached == SessionEnd
	default:
		return false
	}
}

// InLastRound reports a state that ends when the order next comes to its place.
func InLastRound(s event.State) bool { return s.Lasts == event.LastsRounds && s.Rounds == 0 }

// ExpireAtTurn is Expire for the moment at which a fight's order comes to an index, in a phase.
func ExpireAtTurn(c event.Condition, f event.Fight, phase, turn int) event.Condition {
	c.States = surviving(c.States, func(s *event.State) bool { return InLastRound(*s) && f.Reaches(phase, turn, s.Place) })
	return c
}

// surviving returns a new list of the states that do not end, as ends leaves them.
func surviving(states []event.State, ends func(*event.State) bool) []event.State {
	var left []event.State
	for _, s := range states {
		if !ends(&s) {
			left = append(left, s)
		}
	}
	return left
}
