package dice

import (
	"slices"

	"cronista/internal/msg"
)

// Each operation gives an expression that always comes to what arithmetic says, or refuses. An Expr
// is scaled only as a whole, so nothing can be added to one that has been. They may reuse their first operand.

func added(a, b Expr) (Expr, error) {
	switch {
	case a.IsZero():
		return b, nil
	case b.IsZero():
		return a, nil
	case !a.Scale.IsZero() || !b.Scale.IsZero():
		return a, partlyScaled()
	}
	a.Pools, a.Named, a.Flat = append(a.Pools, b.Pools...), append(a.Named, b.Named...), a.Flat+b.Flat
	return a, checkNamed(len(a.Named))
}

func negated(e Expr) (Expr, error) {
	if e.Scale.Halved { // it would round the other way
		return e, partlyScaled()
	}
	e.Flat = -e.Flat
	for i := range e.Pools {
		e.Pools[i].Negative = !e.Pools[i].Negative
	}
	for i := range e.Named {
		e.Named[i].Negative = !e.Named[i].Negative
	}
	return e, nil
}

func multiplied(e, by Expr) (Expr, error) {
	if e.isNumber() {
		e, by = by, e
	}
	switch n := by.Flat; {
	case !by.isNumber():
		return e, msg.Refuse("dice.product")
	case e.isNumber():
		return Expr{Flat: e.Flat * n}, checkNumber(e.Flat * n)
	case n < 1 || n*max(e.Scale.Times, 1) > MaxTimes:
		return e, msg.Refuse("dice.bad_times", "Max", MaxTimes)
	case n == 1:
		return e, nil
	case e.Scale.Halved:
		return e, partlyScaled()
	case len(e.Pools) > 0:
		e.Scale.Times = n * max(e.Scale.Times, 1)
		return e, nil
	case n*len(e.Named) > MaxNamed:
		return e, checkNamed(n * len(e.Named))
	default: // an attribute counts several times, as in the game's own rolls
		return Expr{Flat: e.Flat * n, Named: slices.Repeat(e.Named, n)}, checkNumber(e.Flat * n)
	}
}

func divided(e, by Expr) (Expr, error) {
	switch {
	case !by.isNumber() || by.Flat != 2 || e.Scale.Halved:
		return e, msg.Refuse("dice.only_halves")
	case e.isNumber():
		return Expr{Flat: Scale{Halved: true}.Of(e.Flat)}, nil
	case len(e.Pools) == 0:
		return e, partlyScaled()
	default:
		e.Scale.Halved = true
		return e, nil
	}
}

func partlyScaled() error { return msg.Refuse("dice.partly_scaled") }

func checkNumber(n int) error {
	if max(n, -n) > MaxNumber {
		return msg.Refuse("dice.number_too_big")
	}
	return nil
}

func checkNamed(n int) error {
	if n > MaxNamed {
		return msg.Refuse("dice.many_attributes", "Max", MaxNamed)
	}
	return nil
}
