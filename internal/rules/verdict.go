package rules

import (
	"slices"

	"cronista/internal/dice"
	"cronista/internal/event"
)

// Reading is all that a verdict depends on: the total, and the first throw of the target die.
type Reading struct {
	Total int
	// Kept is the kept die, or 0 if the roll is not a single target die and so has no criticals.
	Kept int
	// NextUp is the die above it, or Kept again if there is none.
	NextUp int
	// Triple is set if the kept die and its neighbours are equal.
	Triple bool
}

// ReadThrow reads the first throw of a target die, of which the one at place keep counts.
func ReadThrow(faces []int, keep, total int) Reading {
	sorted := faces
	if !slices.IsSorted(faces) {
		sorted = slices.Sorted(slices.Values(faces))
	}
	last := len(sorted) - 1
	t := Reading{Total: total, Kept: sorted[keep], NextUp: sorted[min(keep+1, last)]}
	if last >= 2 {
		centre := min(max(keep, 1), last-1)
		t.Triple = sorted[centre-1] == sorted[centre+1]
	}
	return t
}

// IsTargetDie reports whether the faces of a pool, thrown alone, count towards a verdict.
func IsTargetDie(p dice.Pool) bool { return isTarget(p) && p.Sides == targetSides && !p.Negative }

// Read returns what the verdict of a roll depends on.
func Read(roll *event.Roll) Reading {
	if pools := roll.Pools; len(pools) == 1 && IsTargetDie(DicePool(pools[0])) {
		return ReadThrow(pools[0].Faces[:pools[0].Count], pools[0].Keep, roll.Total)
	}
	return Reading{Total: roll.Total}
}

// Judge gives the verdict of an unopposed check. With no difficulty there is none, unless the dice
// alone decide.
func (r *Ruleset) Judge(c Check, t Reading) event.Result {
	difficulty := event.Sum(c.Against)
	switch {
	case c.Unjudged:
		return event.NoResult
	case r.failsOutright(c, t), len(c.Against) > 0 && t.Total < difficulty:
		return r.failure(t)
	case len(c.Against) > 0:
		return r.success(t, t.Total-difficulty)
	case r.reachesCriticalTotal(t):
		return r.success(t, 0)
	default:
		return event.NoResult
	}
}

// OpenTriple reports a triple that would be a critical or a fumble, if its check had a difficulty.
func (r *Ruleset) OpenTriple(c Check, t Reading) bool {
	return t.Triple && !c.Unjudged && r.Judge(c, t) == event.NoResult && (r.Options.CriticalTriple || r.Options.Fumble == FailedTriple)
}

// Oppose gives the verdicts of two checks rolled against each other. Equal totals tie.
func (r *Ruleset) Oppose(a Check, ta Reading, b Check, tb Reading) (event.Result, event.Result) {
	if ta.Total == tb.Total && !r.failsOutright(a, ta) && !r.failsOutright(b, tb) {
		return event.Tie, event.Tie
	}
	return r.Contest(a, ta, b, tb)
}

// Contest gives the verdicts of an attack and its rolled defence. Equal totals hit.
func (r *Ruleset) Contest(attack Check, ta Reading, defence Check, td Reading) (event.Result, event.Result) {
	attackFails, defenceFails := r.failsOutright(attack, ta), r.failsOutright(defence, td)
	switch {
	case attackFails && defenceFails:
		return r.failure(ta), r.failure(td)
	case defenceFails, !attackFails && ta.Total >= td.Total:
		return r.success(ta, ta.Total-td.Total), r.failure(td)
	default:
		return r.failure(ta), r.success(td, td.Total-ta.Total)
	}
}

// failsOutright reports a throw that fails whatever its total.
func (r *Ruleset) failsOutright(c Check, t Reading) bool {
	if c.OfAttribute && r.Options.TenFailsAttribute {
		return t.Kept == targetSides
	}
	return t.Kept == 1 && (r.Options.OneFails || r.Options.Fumble != FailedTriple && r.fumbles(t))
}

func (r *Ruleset) failure(t Reading) event.Result {
	if r.fumbles(t) {
		return event.Fumble
	}
	return event.Failure
}

// fumbles reports whether a failure with this throw is a fumble.
func (r *Ruleset) fumbles(t Reading) bool {
	switch r.Options.Fumble {
	case FailedTriple:
		return t.Triple
	case TripleOnes:
		return t.Triple && t.Kept == 1
	case OneAndLow:
		return t.Kept == 1 && t.NextUp <= r.Options.FumbleNextDie
	default:
		return false
	}
}

// success grades a roll that succeeded by margin. A triple and a high roll together are a double critical.
func (r *Ruleset) success(t Reading, margin int) event.Result {
	triple := r.Options.CriticalTriple && t.Triple
	wide := t.Kept > 0 && r.Options.CriticalMargin > 0 && margin >= r.Options.CriticalMargin
	high := wide || r.reachesCriticalTotal(t)
	switch {
	case triple && high:
		return event.DoubleCritical
	case triple || high:
		return event.Critical
	default:
		return event.Success
	}
}

func (r *Ruleset) reachesCriticalTotal(t Reading) bool {
	return t.Kept > 0 && r.Options.CriticalTotal > 0 && t.Total >= r.Options.CriticalTotal
}
