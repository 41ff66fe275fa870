package verify

import (
	"cmp"
	"errors"
	"slices"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/rules"
)

// completesPrevious reports whether e is the second half of the record before: the Roll of a
// SecretRoll, or the terms of an NPC's roll. Either way, it finishes checking that record.
func (c *checker) completesPrevious(e event.Event) bool {
	announced, veiled := c.announced, c.veiled
	c.announced, c.veiled = placedRoll{}, placedRoll{}
	roll, isRoll := e.Data.(*event.Roll)
	terms, isTerms := e.Data.(*event.RollTerms)
	switch {
	case announced.Roll != 0 && isRoll && roll.N == announced.Roll && roll.Secret:
		c.checkSeal(roll.Seal)
		c.roll(placedRoll{announced.Place, e.Seq, roll})
		return true
	case announced.Roll != 0:
		c.failRoll(announced, SecretMissing)
	case veiled.Roll != 0 && isTerms && terms.N == veiled.Roll:
		veiled.data = veiled.data.Unveiled(terms)
		c.total(veiled)
		return true
	case veiled.Roll != 0:
		c.total(veiled)
	}
	return false
}

// number checks the audience, the number and the seal of the event that tells the table of roll n.
func (c *checker) number(e event.Event, n int, seal uint64) {
	switch next := c.report.Rolls + 1; {
	case !e.Open():
		c.fail(Hidden)
	case n > next:
		c.fail(RollMissing)
	case n < next:
		c.fail(RollRepeated)
	}
	c.checkSeal(seal)
	c.report.Rolls++
	c.last = new(c.here)
}

func (c *checker) roll(roll placedRoll) {
	if !throwable(roll.data) {
		c.failRoll(roll, WrongPool)
		return
	}
	if roll.data.Veiled {
		c.veiled = roll
	} else {
		c.total(roll)
	}
	if roll.data.Manual {
		c.report.Manual++
	} else {
		c.seal.seed(roll.data.Secret).pending.add(roll)
	}
}

func (c *checker) total(roll placedRoll) {
	if want := roll.data.Reckon(); roll.data.Total != want {
		c.failRoll(roll, WrongTotal, "Found", roll.data.Total, "Want", want)
	}
}

func (c *checker) reveal(data *event.Reveal) {
	for _, n := range data.Rolls {
		if at, found := slices.BinarySearchFunc(c.unseen, n, func(r placedRoll, n int) int { return cmp.Compare(r.Roll, n) }); found {
			c.failRoll(c.unseen[at], RevealedHidden)
		}
	}
}

// throwable reports whether throwing a roll's pools, with its own dice, gives those very pools:
// possible faces, no explosion missing or spare, and each value right.
func throwable(roll *event.Roll) bool {
	var expr dice.Expr
	for _, pool := range roll.Pools {
		expr.Pools = append(expr.Pools, rules.DicePool(pool))
	}
	source := recorded(roll.Dice())
	thrown, err := expr.Throw(&source)
	return err == nil && slices.EqualFunc(thrown, roll.Pools, func(t dice.Thrown, pool event.Pool) bool {
		return t.Value == pool.Value && slices.Equal(t.Faces, pool.Faces) && rules.StoredPool(t).Mode == pool.Mode
	})
}

// recorded is a dice.Source that deals a roll's own dice again.
type recorded []event.Die

var errNotRecorded = errors.New("the roll has no such die")

func (r *recorded) Draw(sides int) (int, error) {
	if len(*r) == 0 {
		return 0, errNotRecorded
	}
	die := (*r)[0]
	*r = (*r)[1:]
	if die.Sides != sides || die.Value < 1 || die.Value > sides {
		return 0, errNotRecorded
	}
	return die.Value, nil
}
