package rules

import (
	"slices"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// ScatterDie gives the direction in which a grenade that misses goes.
var ScatterDie = dice.Expr{Pools: []dice.Pool{{Count: 1, Sides: 8}}}

// HasGrenades reports whether the ruleset has grenade rules.
func (r *Ruleset) HasGrenades() bool { return len(r.Grenade.Throws) > 0 }

// GrenadeCheck prepares a throw over so many metres and past any obstacles.
func (r *Ruleset) GrenadeCheck(f Figure, metres float64, obstacles []event.Term, ch Choices) (Check, error) {
	throws := r.Grenade.Throws
	at := slices.IndexFunc(throws, func(t Throw) bool { return metres <= t.UpTo })
	if at < 0 {
		return Check{}, msg.Refuse("grenade.too_far", "Max", throws[len(throws)-1].UpTo)
	}
	c, err := r.attributeCheck(f, r.Grenade.ThrowAttribute, ch, ToAttacks)
	c.Kind = event.KindAttack
	if !ch.HasDifficulty() {
		c.Against = []event.Term{{Source: event.FromRange, Value: throws[at].Difficulty}}
	}
	c.Against = append(c.Against, obstacles...)
	return c, err
}

// DodgeCheck prepares the roll to get clear of a grenade.
func (r *Ruleset) DodgeCheck(f Figure) (Check, error) {
	return r.dodge(f, r.Grenade.DodgeAttribute, r.Grenade.DodgeDifficulty)
}

// GrenadeDamage returns what a victim takes from a throw, after a dodge that may be NoResult. A
// dodge that succeeds halves it, and a critical one leaves nothing to roll.
func (r *Ruleset) GrenadeDamage(throw event.Result, atCentre bool, dodge event.Result) (Damage, bool) {
	d := Damage{Dice: r.Grenade.Blast, Factors: r.criticalFactor(throw), Halved: dodge.Succeeded()}
	if atCentre {
		d.Dice = r.Grenade.Centre
	}
	return d, !dodge.IsCritical()
}
