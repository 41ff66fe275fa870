package verify

import (
	"slices"
)

// judge completes the report, once the whole log has been taken, with what the kept seals make of it.
func (c *checker) judge(kept Kept) Report {
	unknown := kept
	for _, seal := range c.seals {
		if kept.holds(seal.Hash.String()) {
			c.report.Kept, unknown = seal, unknown.without(seal.Hash.String()).without(seal.values...)
		}
	}
	for hash := range unknown.hashes() {
		if hidden, found := c.bodiless[hash]; found && c.report.Fault == nil {
			c.failAfter(hidden.seq, *hidden.after, HiddenSeal)
		}
	}
	r := c.report
	if r.Fault != nil || r.Doubt != "" {
		return r
	}
	if n := len(c.seals); n > 0 && c.seals[n-1].Last.Roll > r.proved() {
		r.Advised = c.seals[n-1]
	}
	switch like := slices.IndexFunc(c.seals, unknown.resembles); {
	case like >= 0:
		r.Doubt, r.Advised = MistypedSeal, c.seals[like]
	case len(unknown) > 0:
		r.Doubt = UnknownSeal
	case r.Rolls == 0:
		r.Doubt = NoRolls
	case r.Kept == nil:
		r.Doubt = NoSeal
	case r.proved() == 0:
		r.Doubt = EarlySeal
	case r.Kept.Lost > 0 && r.Kept.Lost >= r.Kept.Checked:
		r.Doubt = NoSeeds
	}
	return r
}

// proved is how many rolls come before the kept seal.
func (r Report) proved() int {
	if r.Kept == nil {
		return 0
	}
	return r.Kept.Last.Roll
}
