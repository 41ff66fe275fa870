package odds

import (
	"math"
	"sync"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/rules"
)

// throw groups the first throws that have the same reading, with the totals that they can lead to.
type throw struct {
	reading rules.Reading
	chance  float64
	// totals are the sums, before the scale.
	totals dice.Distribution
	scale  dice.Scale
	// below[i] is the probability of the totals before totals.P[i].
	below []float64
}

func newThrow(reading rules.Reading, chance float64, totals dice.Distribution, scale dice.Scale) throw {
	below := make([]float64, len(totals.P)+1)
	for i, p := range totals.P {
		below[i+1] = below[i] + p
	}
	return throw{reading: reading, chance: chance, totals: totals, scale: scale, below: below}
}

func (t *throw) at(total int) rules.Reading {
	reading := t.reading
	reading.Total = t.scale.Of(total)
	return reading
}

// addVerdicts adds the chance of each verdict, times weight. Each verdict covers one unbroken range
// of totals, so a range whose two ends agree is counted whole.
func (t *throw) addVerdicts(into *Chances, weight float64, verdict func(rules.Reading) event.Result) {
	if weight > 0 {
		t.bisect(into, weight*t.chance, verdict, 0, len(t.totals.P)-1)
	}
}

func (t *throw) bisect(into *Chances, weight float64, verdict func(rules.Reading) event.Result, from, to int) {
	result := verdict(t.at(t.totals.Min + from))
	if from == to || result == verdict(t.at(t.totals.Min+to)) {
		into.add(result, weight*(t.below[to+1]-t.below[from]))
		return
	}
	middle := (from + to) / 2
	t.bisect(into, weight, verdict, from, middle)
	t.bisect(into, weight, verdict, middle+1, to)
}

// diceOf returns all that a check adds up.
func diceOf(r *rules.Ruleset, c rules.Check) dice.Expr {
	expr := r.Dice(c)
	expr.Flat, expr.Scale = event.Sum(c.Terms), c.Scale
	return expr
}

// hasReadings reports dice whose first throw counts towards the verdict.
func hasReadings(e dice.Expr) bool { return len(e.Pools) == 1 && rules.IsTargetDie(e.Pools[0]) }

func throwsOf(expr dice.Expr) ([]throw, error) {
	totals, err := expr.Distribution()
	if err != nil {
		return nil, err
	}
	if !hasReadings(expr) {
		return []throw{newThrow(rules.Reading{}, 1, totals, expr.Scale)}, nil
	}
	pool := expr.Pools[0]
	var throws []throw
	for _, first := range firstThrows(pool) {
		after := dice.Certain(expr.Flat + first.reading.Kept)
		if pool.Explode && first.reading.Kept == pool.Sides {
			after = totals.Shifted(first.reading.Kept)
		}
		throws = append(throws, newThrow(first.reading, first.chance, after, expr.Scale))
	}
	return throws, nil
}

type firstThrow struct {
	reading rules.Reading
	chance  float64
}

// knownFirstThrows keeps the answers of firstThrows. There are only a few dozen target dice.
var knownFirstThrows sync.Map

// firstThrows returns each reading that a target die can have, with its chance.
func firstThrows(pool dice.Pool) []firstThrow {
	if known, ok := knownFirstThrows.Load(pool); ok {
		return known.([]firstThrow)
	}
	var all []firstThrow
	places := map[rules.Reading]int{}
	eachFirstThrow(pool, func(faces []int, p float64) {
		reading := rules.ReadThrow(faces, pool.Keep, 0)
		at, seen := places[reading]
		if !seen {
			at, places[reading], all = len(all), len(all), append(all, firstThrow{reading: reading})
		}
		all[at].chance += p
	})
	knownFirstThrows.Store(pool, all)
	return all
}

// eachFirstThrow visits every throw in rising order of faces, with the chance of all its orderings.
func eachFirstThrow(pool dice.Pool, visit func(faces []int, p float64)) {
	faces := make([]int, pool.Count)
	var deal func(die, lowest, run int, p float64)
	deal = func(die, lowest, run int, p float64) {
		if die == len(faces) {
			visit(faces, p)
			return
		}
		// run counts the dice that show the last face. A new die multiplies the orderings by (die+1)/(run+1).
		for face := lowest; face <= pool.Sides; face, run = face+1, 0 {
			faces[die] = face
			deal(die+1, face, run+1, p*float64(die+1)/float64(run+1))
		}
	}
	deal(0, 1, 0, math.Pow(float64(pool.Sides), -float64(pool.Count)))
}
