package play

import (
	"cmp"
	"context"
	"iter"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/eventlog"
)

// Load replays a campaign, and returns its state.
func Load(log eventlog.Reader, id event.CampaignID) (*campaign.State, error) {
	l, err := load(context.Background(), log, id)
	if err != nil {
		return nil, err
	}
	return l.state, nil
}

// Load is for an upgrade, which has a transaction that nobody waits for.
func (w *Work) Load(id event.CampaignID) (*campaign.State, error) { return Load(w.tx, id) }

// load decodes only what the state depends on, since the table waits for it.
func load(ctx context.Context, log eventlog.Reader, id event.CampaignID) (*loaded, error) {
	recent, err := recentFrom(log, id)
	if err != nil {
		return nil, err
	}
	l := &loaded{state: &campaign.State{}}
	for record, err := range log.Records(eventlog.ID(id), 1, 0) {
		if err != nil {
			return nil, err
		}
		l.state.Seq, l.head = record.Seq, eventlog.Record{Seq: record.Seq, Digest: record.Digest, Hash: record.Hash}
		l.recordBytes += storedSize(record.Body)
		if record.Seq == 1 {
			l.key = event.KeyOf(record.Body)
		}
		if event.Skippable(record.Body, record.Seq >= recent) {
			continue
		}
		e, err := l.key.Decode(record.Seq, record.Body)
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = l.state.Apply(e)
		}
		if err != nil {
			return nil, err
		}
	}
	if l.state.Rules == nil {
		return nil, eventlog.ErrNotFound
	}
	return l, nil
}

// recentFrom returns the earlier of the latest session's opening and the latest seal. Rolls and
// effects before it can no longer be undone, and the seal has counted them.
func recentFrom(log eventlog.Reader, id event.CampaignID) (uint64, error) {
	var opened, sealed uint64
	session := 0
	for record, err := range log.Records(eventlog.ID(id), 1, 0) {
		if err != nil {
			return 0, err
		}
		switch event.TypeOf(record.Body) {
		case event.TypeSeal:
			sealed = record.Seq
		case event.TypeSession:
			e, err := event.Key{}.Decode(record.Seq, record.Body)
			if err != nil {
				return 0, err
			}
			if data, ok := e.Data.(*event.Session); ok && data.N != session {
				session, opened = data.N, record.Seq
			}
		}
	}
	return min(opened, sealed), nil
}

// eventsOf yields, without a replay, a campaign's events of the types that are wanted.
func eventsOf(log eventlog.Reader, id event.CampaignID, wanted func(event.Type) bool) iter.Seq2[event.Event, error] {
	return func(yield func(event.Event, error) bool) {
		var key event.Key
		for record, err := range log.Records(eventlog.ID(id), 1, 0) {
			if err != nil {
				yield(event.Event{}, err)
				return
			}
			if record.Seq == 1 {
				key = event.KeyOf(record.Body)
			}
			if wanted(event.TypeOf(record.Body)) && !yield(key.Decode(record.Seq, record.Body)) {
				return
			}
		}
	}
}
