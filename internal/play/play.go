// Package play is the one way to act on a campaign. It loads the state, supplies the seeds, commits
// actions and keeps the indexes, for a caller who is stated outright. It knows nothing of chats.
//
//	work := campaigns.Work(tx)
//	game, err := work.Open(id, play.Caller{User: user, Time: now}) // or ErrNotLoaded: see Replay
//	a := game.Begin()
//	err = a.OpenSession("The well")
//	result, err := game.Commit(a)
//	err = work.Save()
package play

import (
	"context"
	"fmt"
	"io"
	"maps"
	"reflect"
	"time"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/eventlog"
)

// idleAfter is how long an unused campaign stays in memory.
const idleAfter = 30 * time.Minute

// Config is what Campaigns works with.
type Config struct {
	// DB is for the work that is done outside a transaction.
	DB *eventlog.DB
	// Chance is where seeds come from.
	Chance io.Reader
	// Quota is the bytes that one campaign may store, or 0 for no limit.
	Quota int64
}

// Campaigns keeps in memory the campaigns that are in use, so that neither start-up nor memory grows
// with the database. Use it only inside write transactions, which run one at a time. The methods
// that take a context are the exception: they are slow, and are for any goroutine outside one.
type Campaigns struct {
	Config
	loaded map[event.CampaignID]*loaded
	swept  time.Time
	// sealed has, for each campaign, the open commitment of the last seal that this process made.
	// The seeds of any other seal may have been seen in a backup.
	sealed map[event.CampaignID]string
}

// loaded is a campaign's state as of a record. It is valid only while head is the log's last
// record, so work that is abandoned or rolled back needs no cleaning up.
type loaded struct {
	state *campaign.State
	// status is a copy of the stored one, or nil if that has to be read.
	status *status
	head   eventlog.Record
	key    event.Key
	used   time.Time
	// kept is whatever Kept has been asked for, by its type.
	kept map[reflect.Type]any
	// These count towards the quota.
	recordBytes, blobBytes int64
}

// New returns Campaigns with nothing loaded.
func New(config Config) *Campaigns {
	return &Campaigns{Config: config, loaded: map[event.CampaignID]*loaded{}, sealed: map[event.CampaignID]string{}}
}

// current returns a campaign as its log now stands, or nil if that is not in memory.
func (cs *Campaigns) current(log eventlog.Reader, id event.CampaignID) *loaded {
	l := cs.loaded[id]
	if l == nil {
		return nil
	}
	if head, err := log.Head(eventlog.ID(id)); err != nil || head.Hash != l.head.Hash {
		return nil
	}
	l.used = time.Now()
	return l
}

// Replay is a campaign that has been read outside a transaction.
type Replay struct {
	id     event.CampaignID
	loaded *loaded
}

// Replay reads a campaign, and indexes it if it was imported.
func (cs *Campaigns) Replay(ctx context.Context, id event.CampaignID) (Replay, error) {
	l, err := load(ctx, cs.DB, id)
	if err == nil {
		l.blobBytes, err = cs.DB.BlobBytes(eventlog.ID(id))
	}
	if err == nil {
		err = cs.indexImported(ctx, id)
	}
	if err != nil {
		return Replay{}, fmt.Errorf("load campaign %s: %w", id, err)
	}
	return Replay{id, l}, nil
}

// Keep makes a replayed campaign ready to open, for as long as its log has not changed since.
func (cs *Campaigns) Keep(r Replay) {
	r.loaded.used = time.Now()
	cs.loaded[r.id] = r.loaded
}

func (cs *Campaigns) dropIdle() {
	if time.Since(cs.swept) >= time.Minute {
		cs.swept = time.Now()
		maps.DeleteFunc(cs.loaded, func(_ event.CampaignID, l *loaded) bool { return time.Since(l.used) > idleAfter })
	}
}
