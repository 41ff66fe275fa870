package verify

import (
	"cmp"
	"errors"
	"iter"
	"time"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
)

// checker takes a log's records in order. This file follows the chain; rolls.go and seals.go judge
// what the records say, and verdict.go what the kept seals then prove.
type checker struct {
	report Report
	// visible says which bodies to read, of those that are there.
	visible func(event.Event) bool
	// opens gives the session that starts at a record, for one that was retitled or taken back.
	opens func(*journal.Stored) (session int, known bool)

	// session and now are those of the latest record. here is its roll, if it holds one, and last is
	// the latest roll that was taken.
	session int
	now     time.Time
	here    Place
	last    *Place

	// bodiless are the records that came with no body, by hash. A kept seal must not be among them.
	bodiless map[eventlog.Hash]position
	// withheldRun is how many withheld records came in a row just before this one.
	withheldRun   uint64
	firstWithheld position
	// trail is the latest record of the trail that was shown.
	trail uint64
	// photos gives the record that names each photo's digest.
	photos map[string]position

	seals []*Seal
	seal  sealInForce
	// announced is a secret roll whose Roll must come next. veiled is an NPC's, whose terms may.
	announced, veiled placedRoll
	// unseen are the secret rolls whose bodies are withheld, in order.
	unseen []placedRoll
}

// position is a record's number, and the roll before it.
type position struct {
	seq   uint64
	after *Place
}

// placedRoll is a roll and its record. The zero value is no roll.
type placedRoll struct {
	Place
	seq  uint64
	data *event.Roll
}

func newChecker() *checker {
	return &checker{
		visible: func(event.Event) bool { return true }, last: &Place{},
		bodiless: map[eventlog.Hash]position{}, photos: map[string]position{},
	}
}

// note keeps a fault, unless an earlier record already has one.
func (c *checker) note(seq uint64, f *Fault) {
	if known := c.report.Fault; known == nil || seq != 0 && seq < known.Record {
		f.Record, c.report.Fault = seq, f
	}
}

func (c *checker) failRoll(roll placedRoll, kind Kind, args ...any) {
	c.note(roll.seq, newFault(kind, roll.Place, args...))
}

func (c *checker) failAfter(seq uint64, roll Place, kind Kind) {
	f := newFault(kind, roll)
	f.After = true
	c.note(seq, f)
}

// fail notes a fault in the latest record.
func (c *checker) fail(kind Kind) {
	if c.here.Roll != 0 {
		c.failRoll(placedRoll{Place: c.here, seq: c.report.Records}, kind)
	} else {
		c.failAfter(c.report.Records, *c.last, kind)
	}
}

// settled reports that the first fault is known. Dice are checked only when their seed comes, so until
// then an earlier one may still turn up.
func (c *checker) settled() bool { return c.report.Fault != nil && !c.seal.waiting() }

// run takes records until the first fault is known. The error is that of records, or event.ErrNewer.
func (c *checker) run(records iter.Seq2[journal.Stored, error]) error {
	for s, err := range records {
		if err == nil {
			err = c.take(&s)
		}
		if err != nil || c.settled() {
			return err
		}
	}
	return nil
}

func (c *checker) take(s *journal.Stored) error {
	shown := s.Body != nil && s.Err == nil && c.visible(s.Event)
	if c.report.Fault == nil {
		c.locate(s, shown)
		c.link(s)
	}
	switch {
	case c.report.Fault != nil && shown:
		c.seedAfterFault(s.Event)
	case c.report.Fault != nil:
	case errors.Is(s.Err, event.ErrNewer):
		return s.Err
	case s.Err != nil:
		c.fail(NotAnEvent)
	case !shown:
		c.withhold()
	default:
		c.event(s.Event)
		c.withheldRun = 0
	}
	if c.opens != nil {
		if session, known := c.opens(s); known {
			c.session = session
		}
	}
	return nil
}

// pass takes a record that a site leaves out because it has nothing to do with dice.
func (c *checker) pass(s *journal.Stored) {
	if c.report.Fault == nil {
		c.locate(s, false)
		c.link(s)
		c.completesPrevious(event.Event{})
		c.withheldRun = 0
	}
}

// locate works out which roll a record is, before it is known to be sound.
func (c *checker) locate(s *journal.Stored, shown bool) {
	if shown {
		c.now = s.Event.Time
	}
	c.here = Place{}
	if kind := event.TypeOf(s.Body); kind == event.TypeRoll || kind == event.TypeSecretRoll {
		c.here = Place{cmp.Or(c.announced.Roll, c.report.Rolls+1), c.session, c.now}
	}
}

func (c *checker) link(r *journal.Stored) {
	c.report.Records++
	switch {
	case r.Seq != c.report.Records:
		c.failAfter(c.report.Records, *c.last, OutOfPlace)
	case r.Body != nil && r.Sum != r.Digest:
		c.fail(Altered)
	case eventlog.Link(c.report.Head, r.Digest) != r.Hash:
		c.fail(BrokenChain)
	}
	if c.report.Head = r.Hash; r.Body == nil {
		c.bodiless[r.Hash] = position{r.Seq, c.last}
	}
}

// withhold takes a record whose body is not to be seen. It may hold a secret roll or an NPC's terms.
func (c *checker) withhold() {
	seq := c.report.Records
	if seq == 1 {
		c.fail(NoCampaign)
	}
	if c.announced.Roll != 0 {
		c.unseen = append(c.unseen, placedRoll{Place: c.announced.Place, seq: seq})
		c.report.Secret++
	}
	if c.veiled.Roll != 0 {
		c.report.Veiled++
	}
	c.announced, c.veiled = placedRoll{}, placedRoll{}
	c.firstWithheld = cmp.Or(c.firstWithheld, position{seq, c.last})
	c.report.Withheld++
	c.withheldRun++
}

func (c *checker) event(e event.Event) {
	if _, isCampaign := e.Data.(*event.Campaign); isCampaign != (e.Seq == 1) {
		c.fail(NoCampaign)
	}
	if c.completesPrevious(e) {
		return
	}
	switch data := e.Data.(type) {
	case *event.Campaign:
		c.report.Zone = data.Settings.Zone
	case *event.Rules:
		c.report.Zone = data.Settings.Zone
	case *event.Session:
		c.session = data.N
	case *event.Seal:
		c.newSeal(e, data)
	case *event.Unseal:
		c.unseal(e, data)
	case *event.SecretRoll:
		c.number(e, data.N, data.Seal)
		c.announced = placedRoll{Place: c.here, seq: e.Seq}
	case *event.Roll:
		if data.Secret {
			c.fail(Unannounced)
		}
		c.number(e, data.N, data.Seal)
		c.roll(placedRoll{c.here, e.Seq, data})
	case *event.RollTerms:
		c.fail(OutOfPlace)
	case *event.Reveal:
		c.reveal(data)
	}
	if photo := event.PhotoOf(e.Data); photo != nil {
		c.photos[photo.SHA256] = position{e.Seq, c.last}
	}
	c.followTrail(e)
}

// followTrail checks that the record which e names as the one before it on the trail was shown.
func (c *checker) followTrail(e event.Event) {
	if e.Prior != 0 && e.Prior != c.trail && c.report.Fault == nil {
		c.failAfter(min(e.Prior, e.Seq), *c.last, Hidden)
	}
	if e.ExtendsTrail() {
		c.trail = e.Seq
	}
}

// finish checks what the last records left open.
func (c *checker) finish() {
	if c.report.Fault == nil {
		c.completesPrevious(event.Event{})
		c.report.Sealed += c.endSeal()
	}
}
