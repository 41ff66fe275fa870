package rules

import (
	"slices"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/names"
)

// NamedState is a state that a ruleset offers by name.
type NamedState struct {
	Named
	// Effects is its effects and its duration, as they would be typed after its name.
	Effects string `toml:"efectos,omitempty"`
}

// NamedState returns the state that the ruleset knows by a name, whatever its case and accents, or nil.
func (r *Ruleset) NamedState(name string) *NamedState {
	state, _ := r.index.states.Exact(name)
	return state
}

// StateKey is the same for two names of one state, such as "cegado" and "Cegada".
func (r *Ruleset) StateKey(name string) string {
	if known := r.NamedState(name); known != nil {
		return known.key()
	}
	return names.Key(name)
}

// Idle returns the name of a state that has a character's turns skipped, if they are under one.
func Idle(c event.Condition) (string, bool) {
	for _, state := range c.States {
		if slices.ContainsFunc(state.Modifiers, func(m event.Modifier) bool { return m.On == event.OnTurns }) {
			return state.Name, true
		}
	}
	return "", false
}

// Tick is what one state does to hit points as a round starts. Its dice never explode.
type Tick struct {
	State  string
	Heals  bool
	Amount dice.Expr
}

// Check returns the roll for a tick that has dice.
func (t Tick) Check() Check {
	c := PlainCheck(event.KindDamage, t.Amount)
	if c.Label = t.State; t.Heals {
		c.Kind = event.KindHeal
	}
	return c
}

// Ticks returns those of some states, in their order.
func Ticks(states ...event.State) []Tick {
	var ticks []Tick
	for _, state := range states {
		for _, m := range state.Modifiers {
			if m.On == event.OnLoss || m.On == event.OnRecovery {
				ticks = append(ticks, Tick{state.Name, m.On == event.OnRecovery, diceOf(m).Plus(dice.Expr{Flat: m.Value})})
			}
		}
	}
	return ticks
}

// diceOf returns a modifier's dice. Only a forged log has any that cannot be read, and they add nothing.
func diceOf(m event.Modifier) dice.Expr {
	if m.Dice == "" {
		return dice.Expr{}
	}
	e, _ := dice.Parse(m.Dice)
	return e
}

// states checks only a file: a house rule may take away a skill that one of them names.
func (v *validator) states() {
	if v.doc == nil {
		return
	}
	traits := v.r.exactTraits()
	for i, state := range v.r.States {
		at := v.root.At("estados").Item(i)
		v.expect(validStateName(state.Name) && (state.English == "" || validStateName(state.English)), at.At("nombre"), "state.bad_name", "N", MaxStateName)
		if _, refusal := readEffects(splitEffects(state.Effects), traits); refusal != nil {
			v.expect(false, at.At("efectos"), refusal.ID, refusal.Args...)
		}
	}
}
