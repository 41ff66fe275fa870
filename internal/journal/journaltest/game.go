// Package journaltest plays real campaign actions into a temporary database, for tests and
// benchmarks of whatever reads a log. Its sealed dice are the same on every run.
package journaltest

import (
	"cmp"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/rules"
)

// The people at the table.
var (
	GM    = event.User{ID: 1, Name: "Gema"}
	Ana   = event.User{ID: 2, Name: "Ana"}
	Luis  = event.User{ID: 3, Name: "Luis"}
	Marta = event.User{ID: 4, Name: "Marta"}
)

// Config describes a campaign. Every field has a default.
type Config struct {
	// DB defaults to a new database, which is closed when the test ends.
	DB    *eventlog.DB
	ID    event.CampaignID
	Title string
	// Ruleset is the id of a bundled one, by default 1942.
	Ruleset  string
	Settings event.Settings
}

// Game is a campaign being played. Its methods fail the test if anything goes wrong.
type Game struct {
	// DB has the events so far only after Flush or Log.
	DB    *eventlog.DB
	ID    event.CampaignID
	State campaign.State
	// Seeds are those that are still sealed. Set them to nil to lose them, as an import does.
	Seeds *campaign.Seeds
	// Now is the time of the next action, and moves on after each. Topic is its forum topic.
	Now   time.Time
	Topic int

	tb      testing.TB
	chance  *rand.ChaCha8
	accept  func([]event.Event) bool
	key     event.Key
	head    eventlog.Record
	pending [][]byte
}

// New starts a 1942 campaign in Spanish, in a database of its own.
func New(tb testing.TB) *Game { return Start(tb, Config{}) }

// Start founds a campaign, whose first two records are its Campaign and its Seal.
func Start(tb testing.TB, c Config) *Game {
	tb.Helper()
	if c.DB == nil {
		c.DB = NewDB(tb)
	}
	c.Settings.Language, c.Settings.Zone = cmp.Or(c.Settings.Language, event.Spanish), cmp.Or(c.Settings.Zone, "Europe/Madrid")
	bundled := rules.Bundled()
	at := slices.IndexFunc(bundled, func(r *rules.Ruleset) bool { return r.ID == cmp.Or(c.Ruleset, "1942") })
	if at < 0 {
		tb.Fatalf("no bundled ruleset is called %q", c.Ruleset)
	}
	g := &Game{DB: c.DB, ID: cmp.Or(c.ID, "c0ffee01"), Now: time.Date(2026, time.May, 3, 18, 0, 0, 0, time.UTC), tb: tb}
	g.chance = rand.NewChaCha8(eventlog.Sum([]byte(g.ID)))
	g.Do(GM, func(a *Action) error {
		return a.Found(g.ID, cmp.Or(c.Title, "Operación Niebla"), bundled[at], c.Settings)
	})
	return g
}

// NewDB returns an empty database, which is closed when the test ends.
func NewDB(tb testing.TB) *eventlog.DB {
	tb.Helper()
	db, err := eventlog.Open(filepath.Join(tb.TempDir(), "cronista.db"))
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = db.Close() })
	return db
}

// Do plays one action and stores it. It returns the action's post or, with none, its first event.
func (g *Game) Do(by event.User, steps ...Step) event.Event {
	g.tb.Helper()
	const mostTries = 100_000
	outcome := g.try(by, steps, true)
	for tries := 1; g.accept != nil && !g.accept(outcome.Events); tries++ {
		if tries == mostTries {
			g.tb.Fatal("no dice give the outcome asked for")
		}
		outcome = g.try(by, steps, false)
	}
	g.accept, g.Seeds, g.Now = nil, cmp.Or(outcome.Seeds, g.Seeds), g.Now.Add(20*time.Second)
	for _, e := range outcome.Events {
		g.must(g.State.Apply(e))
		g.store(e)
	}
	post := slices.IndexFunc(outcome.Events, func(e event.Event) bool { return e.Data.Type() == event.TypePost })
	return outcome.Events[max(post, 0)]
}

// Allows reports whether Do would play an action, and not fail the test with its refusal.
func (g *Game) Allows(by event.User, steps ...Step) bool {
	a := g.State.Begin(campaign.Context{By: by, Time: g.Now, Topic: g.Topic, Seeds: g.Seeds, Trusted: true, Chance: g.chance})
	if slices.ContainsFunc(steps, func(step Step) bool { return step(a) != nil }) {
		return false
	}
	outcome, err := a.Finish()
	return err == nil && len(outcome.Events) > 0
}

func (g *Game) try(by event.User, steps []Step, trusted bool) campaign.Outcome {
	g.tb.Helper()
	a := g.State.Begin(campaign.Context{By: by, Time: g.Now, Topic: g.Topic, Seeds: g.Seeds, Trusted: trusted, Chance: g.chance})
	for _, step := range steps {
		g.must(step(a))
	}
	outcome, err := a.Finish()
	g.must(err)
	return outcome
}

// Until makes the next action come out as wanted. If the seal in force gives other dice, the action
// renews it, as after a restart, with the first seeds that do. The log still verifies.
func (g *Game) Until(accept func([]event.Event) bool) *Game {
	g.accept = accept
	return g
}

// Rig is Until for the verdict of the next action's first roll.
func (g *Game) Rig(want event.Result) *Game {
	return g.Until(func(events []event.Event) bool { return Rolls(events)[0].Result == want })
}

// Rolls returns the rolls among some events.
func Rolls(events []event.Event) []*event.Roll {
	return slices.Collect(event.Payloads[*event.Roll](events))
}

// Forge appends an open event that no action produces. The state does not see it.
func (g *Game) Forge(data event.Payload) {
	header := event.Header{Action: event.ActionID(g.head.Seq + 1), Time: g.Now, Audience: event.ToTable(), By: GM}
	g.store(event.Event{Header: header, Data: data})
}

func (g *Game) store(e event.Event) {
	body, err := g.key.Encode(e)
	g.must(err)
	if e.Seq == 1 {
		g.key = event.KeyOf(body)
	}
	g.Append(body)
}

// Append adds any bytes as the next record.
func (g *Game) Append(body []byte) {
	const mostPending = 10_000
	g.head = eventlog.Next(g.head, body)
	g.State.Seq = g.head.Seq
	if g.pending = append(g.pending, body); len(g.pending) >= mostPending {
		g.Flush()
	}
}

// Head returns the last record appended.
func (g *Game) Head() eventlog.Record { return g.head }

// Flush commits what has been appended.
func (g *Game) Flush() {
	g.tb.Helper()
	if len(g.pending) == 0 {
		return
	}
	g.must(g.DB.Update(func(tx *eventlog.Tx) error {
		for _, body := range g.pending {
			if _, err := tx.Append(eventlog.ID(g.ID), body); err != nil {
				return err
			}
		}
		return nil
	}))
	g.pending = nil
}

// Log commits what has been appended, and opens the campaign as it stands.
func (g *Game) Log() *journal.Log {
	g.tb.Helper()
	g.Flush()
	l, err := journal.Open(g.DB, g.ID)
	g.must(err)
	return l
}

func (g *Game) must(err error) {
	if err != nil {
		g.tb.Helper()
		g.tb.Fatal(err)
	}
}
