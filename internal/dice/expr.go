// Package dice reads dice notation, throws it from a source of faces, and computes its exact odds.
// The three are separate stages, and none of them holds a random generator of its own.
package dice

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The limits of one roll.
const (
	MaxDice   = 100
	MinSides  = 2
	MaxSides  = 1000
	MaxNumber = 1_000_000
	// MaxTimes is the most that a roll is multiplied by, and MaxNamed how many attributes it adds up.
	MaxTimes = 1000
	MaxNamed = 10
	// MaxDrawn counts explosions too. No expression that Parse accepts is likely to come near it.
	MaxDrawn = 1000
)

// Mode is how a pool's faces become its value.
type Mode uint8

// The modes.
const (
	// Sum adds every die. If it explodes, each highest face draws one more.
	Sum Mode = iota
	// Highest and Lowest add the best or the worst Keep dice, and never explode.
	Highest
	Lowest
	// Target keeps one die. If it explodes, all are thrown again while that one shows the highest
	// face, and the kept dice are added.
	Target
)

// Pool is a handful of like dice.
type Pool struct {
	Count, Sides int
	Mode         Mode
	// Keep is how many dice count for Highest and Lowest. For Target it is the kept die's place,
	// from 0, among the dice in rising order.
	Keep              int
	Explode, Negative bool
}

// Named is a term whose value is on the sheet of whoever rolls.
type Named struct {
	Attribute string `json:"attribute"`
	Negative  bool   `json:"negative,omitempty"`
}

// Scale is what is done to a whole roll once it is added up. The zero value leaves it as it is.
type Scale struct {
	// Times is 0, or from 2 to MaxTimes. Halving comes after it, and rounds up.
	Times  int  `json:"times,omitempty"`
	Halved bool `json:"halved,omitempty"`
}

// Of returns the total that a sum comes to. A greater sum never has a smaller total.
func (s Scale) Of(sum int) int {
	sum *= max(s.Times, 1)
	if s.Halved {
		return (sum + 1) >> 1
	}
	return sum
}

// IsZero reports a scale that changes nothing.
func (s Scale) IsZero() bool { return s == Scale{} }

// Around writes the scale after a sum, which is put in parentheses if it has signs.
func (s Scale) Around(sum string) string {
	if !s.IsZero() && strings.ContainsAny(sum, "+-−") {
		sum = "(" + sum + ")"
	}
	if s.Times > 0 {
		sum += "×" + strconv.Itoa(s.Times)
	}
	if s.Halved {
		sum += "/2"
	}
	return sum
}

// Expr is a sum of pools and a number. The zero value is no dice at all.
type Expr struct {
	Pools []Pool
	Flat  int
	// Named and Scale come only from Scan, and only with pools. Throw, Distribution and Cost leave them
	// to the caller.
	Named []Named
	Scale Scale
}

// IsZero reports an expression with no dice and no number.
func (e Expr) IsZero() bool { return e.isNumber() && e.Flat == 0 }

func (e Expr) isNumber() bool { return len(e.Pools) == 0 && len(e.Named) == 0 }

// Exploding returns a copy in which every Sum pool explodes, as damage does.
func (e Expr) Exploding() Expr {
	e.Pools = slices.Clone(e.Pools)
	for i := range e.Pools {
		if e.Pools[i].Mode == Sum {
			e.Pools[i].Explode = true
		}
	}
	return e
}

// Plus returns e with the dice and numbers of another sum added, inside any scale that e has.
func (e Expr) Plus(other Expr) Expr {
	e.Pools, e.Named, e.Flat = slices.Concat(e.Pools, other.Pools), slices.Concat(e.Named, other.Named), e.Flat+other.Flat
	return e
}

// String returns the canonical notation, which Scan reads back, and Parse too if it is a plain sum.
func (e Expr) String() string {
	var b strings.Builder
	for _, pool := range e.Pools {
		if !pool.Negative && b.Len() > 0 {
			b.WriteByte('+')
		}
		b.WriteString(pool.String())
	}
	for _, term := range e.Named {
		if term.Negative {
			b.WriteString("-" + term.Attribute)
		} else {
			b.WriteString("+" + term.Attribute)
		}
	}
	switch {
	case b.Len() == 0:
		return strconv.Itoa(e.Flat)
	case e.Flat != 0:
		fmt.Fprintf(&b, "%+d", e.Flat)
	}
	return e.Scale.Around(b.String())
}

// String returns the pool's notation, with a minus sign if it is negative.
func (p Pool) String() string {
	text := fmt.Sprintf("%dd%d", p.Count, p.Sides)
	switch {
	case p.Mode == Highest:
		text += "kh" + strconv.Itoa(p.Keep)
	case p.Mode == Lowest:
		text += "kl" + strconv.Itoa(p.Keep)
	case p.Mode == Target:
		text = p.asTarget(text)
	case p.Explode:
		text += "!"
	}
	if p.Negative {
		return "-" + text
	}
	return text
}

func (p Pool) asTarget(dice string) string {
	switch steps := p.Keep - p.Count/2; {
	case p.Count > 1 && p.Keep == 0:
		return "1min" + dice
	case p.Count > 1 && p.Keep == p.Count-1:
		return "1max" + dice
	case steps < 0:
		return "1o" + dice + strings.Repeat(stepDown, -steps)
	default:
		return "1o" + dice + strings.Repeat(stepUp, steps)
	}
}
