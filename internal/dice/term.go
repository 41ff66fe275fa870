package dice

import (
	"regexp"
	"strconv"
	"strings"

	"cronista/internal/msg"
)

// Arrows move a target die one place each. They are how String writes a place that has no name.
const stepUp, stepDown = "↑", "↓"

// A target die's explosions throw all its dice again, so these two limits keep it far from MaxDrawn.
const (
	maxTargetDice    = 11
	maxExplosionOdds = 0.6
)

var (
	targetTerm = regexp.MustCompile(`^(?:1 ?)?(o|min|max) ?(\d+) ?d ?(\d+)`)
	shortTerm  = regexp.MustCompile(`^(\d+) ?o ?(\d+)`)
	poolTerm   = regexp.MustCompile(`^(\d*) ?d ?(\d+|%)`)
	keepSuffix = regexp.MustCompile(`^( ?(kh|kl|k|dh|dl))( ?\d+)?`)
)

// pool takes a handful of dice off the front, if one is there.
func (p *parser) pool() (pool Pool, found bool, err error) {
	if m := p.take(targetTerm); m != nil {
		p.takeBang()
		arrows := p.takeRun(stepUp + stepDown)
		pool, err = p.target(m[1], number(m[2]), number(m[3]), strings.Count(arrows, stepUp)-strings.Count(arrows, stepDown))
		return pool, true, err
	}
	if m := p.take(shortTerm); m != nil {
		if p.takeBang(); number(m[1]) < 3 || strings.HasPrefix(p.rest, "d") {
			return pool, true, p.unreadable()
		}
		pool, err = p.target("o", number(m[1]), number(m[2]), 0)
		return pool, true, err
	}
	if m := p.take(poolTerm); m != nil {
		pool, err = p.plainPool(m[1], m[2])
		return pool, true, err
	}
	return pool, false, nil
}

// take takes dice off the front. Numbers, of which a sum can have any amount, never reach the pattern.
func (p *parser) take(re *regexp.Regexp) []string {
	term := p.rest
	if end := strings.IndexAny(term, "+-*/"); end >= 0 {
		term = term[:end]
	}
	if !strings.ContainsAny(term, "do") {
		return nil
	}
	found := re.FindStringSubmatch(term)
	if found != nil {
		p.rest = p.rest[len(found[0]):]
	}
	return found
}

// takeBang takes the mark of an explosion. One that stands apart before some words is left, since
// that is how other bots start a comment. So is one that goes on, as in "!!".
func (p *parser) takeBang() bool {
	after, found := strings.CutPrefix(strings.TrimPrefix(p.rest, " "), "!")
	if !found || strings.IndexAny(after, "!pi<>=0123456789") == 0 || p.rest[0] == ' ' && startsWithLetter(strings.TrimPrefix(after, " ")) {
		return false
	}
	p.rest = after
	return true
}

func (p *parser) plainPool(count, sides string) (Pool, error) {
	pool := Pool{Count: numberOr(count, 1), Sides: 100, Explode: p.takeBang()}
	if sides != "%" {
		pool.Sides = number(sides)
	}
	if pool.Count == 103 && pool.Sides == 10 {
		return pool, msg.Refuse("dice.zero_for_o")
	}
	if err := p.count(pool); err != nil || pool.Explode {
		return pool, err
	}
	return p.keeping(pool)
}

// keeping reads which of a pool's dice count. To drop the lowest is to keep the highest of the rest.
func (p *parser) keeping(pool Pool) (Pool, error) {
	m := keepSuffix.FindStringSubmatch(p.rest)
	if m == nil || startsWithLetter(p.rest[len(m[1]):]) {
		return pool, nil
	}
	n := numberOr(strings.TrimSpace(m[3]), 1)
	if p.embedded && strings.HasPrefix(m[3], " ") && n > pool.Count { // "2d20kh 15" has a difficulty
		m[0], n = m[1], 1
	}
	p.rest = p.rest[len(m[0]):]
	pool.Mode, pool.Keep = Highest, n
	if m[2] == "kl" || m[2] == "dh" {
		pool.Mode = Lowest
	}
	switch drops := m[2][0] == 'd'; {
	case drops && (n < 1 || n >= pool.Count):
		return pool, msg.Refuse("dice.bad_drop", "Text", excerpt(m[0]))
	case drops:
		pool.Keep = pool.Count - n
	case n < 1 || n > pool.Count:
		return pool, msg.Refuse("dice.bad_keep", "Count", pool.Count)
	}
	return pool, nil
}

func (p *parser) target(kind string, count, sides, steps int) (Pool, error) {
	place := count / 2
	switch kind {
	case "min":
		place = 0
	case "max":
		place = count - 1
	}
	pool := Pool{Count: count, Sides: sides, Mode: Target, Keep: max(0, min(place+steps, count-1)), Explode: true}
	if err := p.count(pool); err != nil {
		return pool, err
	}
	if count > maxTargetDice {
		return pool, msg.Refuse("dice.target_too_many", "Max", maxTargetDice)
	}
	if count%2 == 0 && (kind == "o" || steps != 0) {
		return pool, msg.Refuse("dice.no_middle", "Count", count)
	}
	if err := checkExplosions(pool); err != nil || kind != "o" {
		return pool, err
	}
	pool.Keep = max(0, min(pool.Keep+p.finalStep(), count-1))
	return pool, checkExplosions(pool)
}

// finalStep takes the sign that ends "1o3d10+" or "1o3d10-". Among other words, it may have a space
// after it and none before, as in "1o3d10+ 15", unless an attribute follows.
func (p *parser) finalStep() int {
	signed := strings.TrimPrefix(p.rest, " ")
	if signed == "" || signed[0] != '+' && signed[0] != '-' {
		return 0
	}
	after := strings.TrimPrefix(signed[1:], " ")
	if after != "" && after[0] != ')' {
		if name, _ := p.attributeAt(after); !p.embedded || signed != p.rest || signed[1] != ' ' || name != "" {
			return 0
		}
	}
	if p.rest = signed[1:]; signed[0] == '-' {
		return -1
	}
	return 1
}

func checkExplosions(target Pool) error {
	if target.explosionOdds() > maxExplosionOdds {
		return msg.Refuse("dice.endless", "Dice", target.String())
	}
	return nil
}

// count checks a pool's size, and adds its dice to those of the roll.
func (p *parser) count(pool Pool) error {
	p.dice += pool.Count
	switch {
	case pool.Count < 1 || p.dice > MaxDice:
		return msg.Refuse("dice.bad_count", "Max", MaxDice)
	case pool.Sides < MinSides || pool.Sides > MaxSides:
		return msg.Refuse("dice.bad_sides", "Min", MinSides, "Max", MaxSides)
	}
	return nil
}

// number reads digits, stopping just past MaxNumber so that nothing later overflows.
func number(digits string) int {
	n, err := strconv.Atoi(digits)
	if err != nil || n > MaxNumber {
		return MaxNumber + 1
	}
	return n
}

func numberOr(digits string, fallback int) int {
	if digits == "" {
		return fallback
	}
	return number(digits)
}
