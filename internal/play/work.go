package play

import (
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/side"
)

// Work is a unit of play inside a transaction. Nothing is written until Save, so work that is
// refused halfway is simply dropped.
type Work struct {
	// Side is for the caller's own values, which are saved or dropped with the rest.
	Side      *side.Batch
	Campaigns *Campaigns

	tx     *eventlog.Tx
	open   map[event.CampaignID]*loaded
	writes []func() error
	// unsaved are the events that Save has yet to append, so that they can be recalled meanwhile.
	unsaved []unsavedEvent
}

type unsavedEvent struct {
	event.Event
	of event.CampaignID
}

// Work starts a unit of play. Save or drop it before starting the next.
func (cs *Campaigns) Work(tx *eventlog.Tx) *Work {
	cs.dropIdle()
	return &Work{Side: side.Open(tx), Campaigns: cs, tx: tx, open: map[event.CampaignID]*loaded{}}
}

// Unloaded starts work that opens no campaign, and so shares nothing with other work.
func Unloaded(tx *eventlog.Tx) *Work { return New(Config{}).Work(tx) }

// Save writes the work to its transaction. After an error, the transaction must be rolled back.
func (w *Work) Save() error {
	// The side buckets go first, so that an erasure takes them too.
	if err := w.Side.Flush(); err != nil {
		return err
	}
	for _, write := range w.writes {
		if err := write(); err != nil {
			return err
		}
	}
	w.writes, w.unsaved = nil, nil
	return nil
}

// ErrNotLoaded is a campaign that is not in memory. A replay would hold up the transaction, so the
// caller must leave it, call Replay, and Keep the result in the next.
var ErrNotLoaded = errors.New("the campaign is not loaded")

// Open returns a campaign for a caller to act on.
func (w *Work) Open(id event.CampaignID, caller Caller) (*Game, error) {
	l := w.open[id]
	if l != nil {
		return w.game(id, l, caller), nil
	}
	if l = w.Campaigns.current(w.tx, id); l == nil {
		return nil, ErrNotLoaded
	}
	g := w.game(id, l, caller)
	if l.status == nil {
		if stored := g.status(); stored.OpenSeed != "" { // so it was stored with a record, and cannot be rolled back alone
			l.status = &stored
		}
	}
	w.open[id] = l
	return g, nil
}

// Create returns a new, empty campaign, whose first action must be Found.
func (w *Work) Create(caller Caller) *Game {
	id, l := event.CampaignID(strings.ToLower(rand.Text()[:10])), &loaded{state: &campaign.State{}, used: time.Now()}
	w.open[id], w.Campaigns.loaded[id] = l, l
	return w.game(id, l, caller)
}

func (w *Work) game(id event.CampaignID, l *loaded, caller Caller) *Game {
	return &Game{ID: id, Caller: caller, State: l.state, Side: w.Side.Of(id), work: w, loaded: l}
}
