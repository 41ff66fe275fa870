package rules

import (
	"slices"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// Dice returns the dice that a check throws, without its terms. Steps are added up and then
// clamped once, so that a token cancels a wound.
func (r *Ruleset) Dice(c Check) dice.Expr {
	pools := slices.Clone(c.Pools)
	if len(pools) == 0 {
		count := r.Options.TargetDice
		explode := !c.OfAttribute || c.Opposed || r.Options.AttributeExplodes
		pools = []dice.Pool{{Count: count, Sides: targetSides, Mode: dice.Target, Keep: count / 2, Explode: explode}}
	}
	if at := slices.IndexFunc(pools, isTarget); at >= 0 {
		pools[at].Keep = min(max(pools[at].Keep+event.Sum(c.Steps), 0), pools[at].Count-1)
	}
	return dice.Expr{Pools: pools}
}

// Throw makes a check's roll, with no verdict yet.
func (r *Ruleset) Throw(c Check, src dice.Source) (*event.Roll, error) {
	if len(c.Named) > 0 { // For has had no character to read them from
		return nil, msg.Refuse("action.needs_character")
	}
	thrown, err := r.Dice(c).Throw(src)
	if err != nil {
		return nil, err
	}
	roll := &event.Roll{
		Kind: c.Kind, Label: c.Label, Steps: c.Steps, Terms: c.Terms, Against: c.Against, Result: event.NoResult,
		Factors: addTerm(nil, event.FromNumber, c.Scale.Times), Halved: c.Scale.Halved,
	}
	for _, pool := range thrown {
		roll.Pools = append(roll.Pools, StoredPool(pool))
	}
	roll.Total = roll.Reckon()
	return roll, nil
}

// CheckOf returns a check that throws as a stored roll did, but for its factors.
func CheckOf(roll *event.Roll) Check {
	c := Check{
		Kind: roll.Kind, Label: roll.Label, Terms: roll.Terms, Steps: roll.Steps, Against: roll.Against,
		OfAttribute: roll.Kind == event.KindAttribute, Opposed: roll.Rival != nil, Unjudged: roll.Kind == event.KindDamage,
	}
	if c.Unjudged {
		for _, pool := range roll.Pools {
			c.Pools = append(c.Pools, DicePool(pool))
		}
	}
	return c
}

var storedModes = map[dice.Mode]event.Mode{
	dice.Sum: event.ModeSum, dice.Highest: event.ModeHighest, dice.Lowest: event.ModeLowest, dice.Target: event.ModeTarget,
}

// StoredPool returns the form in which thrown dice are stored.
func StoredPool(t dice.Thrown) event.Pool {
	return event.Pool{
		Count: t.Count, Sides: t.Sides, Mode: storedModes[t.Mode], Keep: t.Keep,
		Explode: t.Explode, Negative: t.Negative, Faces: t.Faces, Value: t.Value,
	}
}

// DicePool returns the dice that a stored pool says were thrown.
func DicePool(p event.Pool) dice.Pool {
	pool := dice.Pool{Count: p.Count, Sides: p.Sides, Keep: p.Keep, Explode: p.Explode, Negative: p.Negative}
	for mode, stored := range storedModes {
		if stored == p.Mode {
			pool.Mode = mode
		}
	}
	return pool
}
