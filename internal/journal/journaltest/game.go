// Package journaltest writes valid campaigns to a temporary database, for tests and benchmarks of
// whatever reads a log. Its dice are real sealed dice, from seeds that are the same on every run.
package journaltest

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"cronista/internal/dice"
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

// flushEvery is how many bodies wait in memory before they are committed.
const flushEvery = 10_000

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

// Game is a campaign being written. Its methods fail the test if anything goes wrong.
type Game struct {
	// DB has the events so far only after Flush or Log.
	DB    *eventlog.DB
	ID    event.CampaignID
	Rules *rules.Ruleset
	// Now is the time of the next action, and moves on after each. Topic is its forum topic.
	Now   time.Time
	Topic int

	tb      testing.TB
	chance  *rand.ChaCha8
	head    eventlog.Record
	pending [][]byte

	rolls, session int
	characters     event.CharacterID
	seal           uint64
	open, secret   dice.Seed
}

// New starts a 1942 campaign in Spanish, with its first seal, in a database of its own.
func New(tb testing.TB) *Game { return Start(tb, Config{}) }

// Start begins a campaign, with its first seal.
func Start(tb testing.TB, c Config) *Game {
	tb.Helper()
	c = c.withDefaults(tb)
	bundled := rules.Bundled()
	at := slices.IndexFunc(bundled, func(r *rules.Ruleset) bool { return r.ID == c.Ruleset })
	if at < 0 {
		tb.Fatalf("no bundled ruleset is called %q", c.Ruleset)
	}
	g := &Game{
		DB: c.DB, ID: c.ID, Rules: bundled[at], Now: time.Date(2026, time.May, 3, 18, 0, 0, 0, time.UTC),
		tb: tb, chance: rand.NewChaCha8(eventlog.Sum([]byte(c.ID))),
	}
	start := &event.Campaign{Format: event.Format, ID: c.ID, Title: c.Title, Ruleset: g.Rules.Source(), Settings: c.Settings}
	g.Act(GM, Open(start), g.newSeal(2))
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

func (c Config) withDefaults(tb testing.TB) Config {
	if c.DB == nil {
		c.DB = NewDB(tb)
	}
	fill(&c.ID, "c0ffee01")
	fill(&c.Title, "Operación Niebla")
	fill(&c.Ruleset, "1942")
	fill(&c.Settings.Language, event.Spanish)
	fill(&c.Settings.Zone, "Europe/Madrid")
	return c
}

func fill[T ~string](field *T, fallback T) {
	if *field == "" {
		*field = fallback
	}
}

// Part is some events of an action. Only their audience and data count.
type Part []event.Event

// Open returns events for the table.
func Open(data ...event.Payload) Part { return To(event.ToTable(), data...) }

// Hidden returns events for the GMs.
func Hidden(data ...event.Payload) Part { return To(event.ToGMs(), data...) }

// To returns events for an audience.
func To(audience event.Audience, data ...event.Payload) Part {
	part := make(Part, len(data))
	for i, payload := range data {
		part[i] = event.Event{Header: event.Header{Audience: audience}, Data: payload}
	}
	return part
}

// Act appends one action, and returns its id.
func (g *Game) Act(by event.User, parts ...Part) event.ActionID {
	g.tb.Helper()
	action := event.ActionID(g.head.Seq + 1)
	for _, e := range slices.Concat(parts...) {
		e.Action, e.Time, e.By, e.Topic = action, g.Now, by, g.Topic
		if _, anonymous := e.Data.(*event.SecretRoll); anonymous {
			e.By = event.User{}
		}
		body, err := event.Encode(e)
		g.must(err)
		g.Append(body)
	}
	g.Now = g.Now.Add(20 * time.Second)
	return action
}

// Append adds any bytes as the next record.
func (g *Game) Append(body []byte) {
	g.head = eventlog.Next(g.head, body)
	if g.pending = append(g.pending, body); len(g.pending) >= flushEvery {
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
