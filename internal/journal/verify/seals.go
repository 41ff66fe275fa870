package verify

import (
	"cronista/internal/dice"
	"cronista/internal/event"
)

// sealInForce is the latest seal. The zero value comes before the first.
type sealInForce struct {
	seq          uint64
	open, secret sealedSeed
}

type sealedSeed struct {
	commitment string
	revealed   bool
	pending    pending
}

func (s *sealInForce) seed(secret bool) *sealedSeed {
	if secret {
		return &s.secret
	}
	return &s.open
}

func (s *sealInForce) waiting() bool { return s.open.pending.rolls+s.secret.pending.rolls > 0 }

// checkSeal checks that a roll names the seal in force, and that nobody knew its seeds yet.
func (c *checker) checkSeal(seal uint64) {
	if seal == 0 || seal != c.seal.seq || c.seal.open.revealed || c.seal.secret.revealed {
		c.fail(WrongSeal)
	}
}

func (c *checker) newSeal(e event.Event, data *event.Seal) {
	// A renewal writes the open seed, the secret seed and the seal; after an import, the seal alone.
	// Where there is no trail, that is the only sign of a hidden seed.
	const seeds = 2
	switch {
	case !e.Open():
		c.fail(Hidden)
	case data.Rolls > c.report.Rolls:
		c.failRoll(placedRoll{Place: Place{c.report.Rolls + 1, c.session, c.now}, seq: e.Seq}, RollMissing)
	case data.Rolls < c.report.Rolls:
		c.failRoll(placedRoll{Place: *c.last, seq: e.Seq}, RollRepeated)
	case e.Prior == 0 && c.seal.seq != 0 && !c.seal.open.revealed && c.withheldRun >= seeds && uint64(e.Action)+seeds <= e.Seq:
		c.failAfter(e.Seq-seeds, *c.last, Hidden)
	}
	c.report.Lost += c.endSeal()
	c.seal = sealInForce{seq: e.Seq, open: sealedSeed{commitment: data.Open}, secret: sealedSeed{commitment: data.Secret}}
	c.seals = append(c.seals, &Seal{
		Hash: c.report.Head, Session: c.session, Time: c.now, Last: *c.last,
		Checked: c.report.Checked, Lost: c.report.Lost, values: []string{data.Open, data.Secret},
	})
}

// endSeal returns how many rolls are left without their seed. In a copy that withholds secrets,
// those that wait for the secret seed count as Secret instead.
func (c *checker) endSeal() int {
	if c.report.Withheld == 0 {
		return c.seal.open.pending.rolls + c.seal.secret.pending.rolls
	}
	c.report.Secret += c.seal.secret.pending.rolls
	return c.seal.open.pending.rolls
}

func (c *checker) unseal(e event.Event, data *event.Unseal) {
	switch {
	case !data.Secret && !e.Open():
		c.fail(Hidden)
	case data.Seal == 0 || data.Seal != c.seal.seq:
		c.fail(WrongSeal)
	case !c.checkDice(data):
		c.fail(WrongSeed)
	default:
		latest := c.seals[len(c.seals)-1]
		latest.values = append(latest.values, data.Seed)
	}
}

// seedAfterFault looks, after a fault, for the seeds that could show an earlier one.
func (c *checker) seedAfterFault(e event.Event) {
	switch data := e.Data.(type) {
	case *event.Unseal:
		c.checkDice(data)
	case *event.Seal:
		c.seal = sealInForce{}
	}
}

// checkDice recomputes the rolls that waited for a seed, if it is the one committed to.
func (c *checker) checkDice(data *event.Unseal) bool {
	sealed := c.seal.seed(data.Secret)
	seed, err := dice.ParseSeed(data.Seed)
	if err != nil || seed.Commitment() != sealed.commitment {
		return false
	}
	for roll, thrown := range sealed.pending.all() {
		if at, want := firstWrong(seed, roll.Roll, thrown); at >= 0 {
			c.failRoll(roll, WrongDie, "Die", at+1, "Found", thrown[at].Value, "Want", want)
			break
		}
		c.report.Checked++
	}
	sealed.revealed, sealed.pending = true, pending{}
	return true
}

// firstWrong returns the place of the first die of roll n that its seed does not give, and the face
// that it does give. The place is -1 if all are right.
func firstWrong(seed dice.Seed, n int, thrown []event.Die) (at, want int) {
	source := dice.Sealed(seed, n)
	for i, die := range thrown {
		if want, err := source.Draw(die.Sides); err != nil || want != die.Value {
			return i, want
		}
	}
	return -1, 0
}
