package luck

import (
	"math"
	"slices"
)

// Verdict says how a player's dice compare with fair ones.
type Verdict int

// The verdicts. High, Low and Uneven do not look like chance; Uneven is about which faces come up,
// where the average gives nothing away.
const (
	TooFew Verdict = iota
	Chance
	High
	Low
	Uneven
)

func (v Verdict) unusual() bool { return v > Chance }

const (
	// odds is the inverse of the chance that a table of fair dice ever has anyone accused.
	odds = 20
	// enough is the number of dice below which finding nothing means nothing.
	enough = 30
)

// tilts are the loadings that the test looks for, in standard deviations per die, either way.
var tilts = [...]float64{0.05, 0.1, 0.2, 0.4, 0.8, 1.6}

// threshold is the log likelihood ratio from which dice do not look like chance, at a table of so many.
func threshold(players int) float64 { return math.Log(float64(odds * players)) }

// judge weighs the dice as a likelihood ratio: how much better a mixture of loaded dice explains
// them than fair ones do. With fair dice the ratio is a martingale of mean 1, so by Ville's
// inequality it ever reaches k with a chance of at most 1/k. That holds for any number of dice,
// when one die decides whether another is thrown, and however often people ask.
func judge(dice []Die, bar float64) Verdict {
	high, low, uneven := weighAll(dice, High).ratio(), weighAll(dice, Low).ratio(), weighAll(dice, Uneven).ratio()
	thrown := 0
	for _, die := range dice {
		thrown += die.Count
	}
	switch {
	case logMean(high, low, uneven) < bar && thrown < enough:
		return TooFew
	case logMean(high, low, uneven) < bar:
		return Chance
	case high >= min(bar, uneven) && high > low:
		return High
	case low >= min(bar, uneven):
		return Low
	default:
		return Uneven
	}
}

// evidence has a log likelihood ratio for each loading that a verdict stands for. That of several
// dice is the sum of theirs.
type evidence [len(tilts)]float64

// ratio is the log likelihood ratio of the loadings' mixture.
func (e evidence) ratio() float64 { return logMean(e[:]...) }

func (e evidence) plus(other evidence) evidence {
	for i := range e {
		e[i] += other[i]
	}
	return e
}

func (e evidence) minus(other evidence) evidence {
	for i := range e {
		e[i] -= other[i]
	}
	return e
}

// weigh returns a die's evidence for High, Low or Uneven. The last has one loading, which it repeats.
func weigh(die Die, v Verdict) evidence {
	switch v {
	case High:
		return tilted(die, 1)
	case Low:
		return tilted(die, -1)
	default:
		return evidence(slices.Repeat([]float64{lopsided(die)}, len(tilts)))
	}
}

func weighAll(dice []Die, v Verdict) evidence {
	var sum evidence
	for _, die := range dice {
		sum = sum.plus(weigh(die, v))
	}
	return sum
}

// tilted is the evidence of a die that leans high (sign 1) or low (sign -1): each face's chance is
// in proportion to exp(tilt × z), z being the face in standard deviations from the mean.
func tilted(die Die, sign float64) evidence {
	var ratios evidence
	sides, lean := float64(die.Sides()), die.Mean()-die.Expected()
	for i, tilt := range tilts {
		step := sign * tilt / math.Sqrt((sides*sides-1)/12)
		norm := math.Sinh(sides*step/2) / (sides * math.Sinh(step/2)) // the mean of exp(tilt × z)
		ratios[i] = float64(die.Count) * (step*lean - math.Log(norm))
	}
	return ratios
}

// lopsided is the log likelihood ratio of a die whose faces have any chances at all, under a
// symmetric Dirichlet prior.
func lopsided(die Die) float64 {
	const weight = 4 // of each face in the prior: the higher, the subtler the loading looked for
	sides, count := float64(die.Sides()), float64(die.Count)
	ratio := count*math.Log(sides) + logGamma(sides*weight) - logGamma(sides*weight+count)
	for _, times := range die.Faces {
		ratio += logGamma(weight+float64(times)) - logGamma(weight)
	}
	return ratio
}

func logGamma(x float64) float64 {
	value, _ := math.Lgamma(x)
	return value
}

// logMean is the log of the mean of the numbers whose logs it is given.
func logMean(logs ...float64) float64 {
	largest, sum := slices.Max(logs), 0.0
	for _, x := range logs {
		sum += math.Exp(x - largest)
	}
	return largest + math.Log(sum/float64(len(logs)))
}

// usual returns the range in which the successes of n trials fall at least 19 times in 20, from
// the exact binomial distribution.
func usual(n int, chance float64) (low, high int) {
	const tail = 1.0 / odds / 2
	trials, below := float64(n), 0.0
	for high = range n + 1 {
		k := float64(high)
		if below <= tail {
			low = high
		}
		below += math.Exp(logGamma(trials+1) - logGamma(k+1) - logGamma(trials-k+1) +
			k*math.Log(chance) + (trials-k)*math.Log1p(-chance))
		if below >= 1-tail {
			break
		}
	}
	return low, high
}
