package luck

import (
	"cmp"
	"slices"
)

// rank returns a player's dice in the order of Player.Dice, and how many of them drive the verdict.
func rank(dice []Die, v Verdict, bar float64) (ranked []Die, driving int) {
	ranked = drivers(dice, v, bar)
	others := slices.DeleteFunc(slices.Clone(dice), func(die Die) bool {
		return slices.ContainsFunc(ranked, func(driver Die) bool { return driver.Sides() == die.Sides() })
	})
	slices.SortStableFunc(others, func(a, b Die) int { return cmp.Compare(b.Count, a.Count) })
	return slices.Concat(ranked, others), len(ranked)
}

// drivers returns the dice behind a verdict, the strongest first. It takes them until they reach the
// bar by themselves, and those left do not, either together or one by one.
func drivers(dice []Die, v Verdict, bar float64) []Die {
	if !v.unusual() {
		return nil
	}
	var found []Die
	var high, low, uneven evidence // of those found
	left := weighAll(dice, v)
	for _, next := range supporters(dice, v) {
		if logMean(high.ratio(), low.ratio(), uneven.ratio()) >= bar && left.ratio() < bar && next.ratio() < bar {
			break
		}
		found, left = append(found, next.die), left.minus(next.evidence)
		high, low, uneven = high.plus(weigh(next.die, High)), low.plus(weigh(next.die, Low)), uneven.plus(weigh(next.die, Uneven))
	}
	return found
}

type supporter struct {
	die Die
	evidence
}

// supporters returns the dice that favour some loading of a verdict, the strongest first.
func supporters(dice []Die, v Verdict) []supporter {
	var all []supporter
	for _, die := range dice {
		if e := weigh(die, v); slices.Max(e[:]) > 0 {
			all = append(all, supporter{die, e})
		}
	}
	slices.SortStableFunc(all, func(a, b supporter) int { return cmp.Compare(b.ratio(), a.ratio()) })
	return all
}

// Notable returns how many of Dice, from the first, are worth a chart: those that drive the verdict
// and those thrown often enough to say something. It is at least 1.
func (pl Player) Notable() int {
	n := max(pl.Drivers, 1)
	for n < len(pl.Dice) && pl.Dice[n].Count >= enough {
		n++
	}
	return n
}
