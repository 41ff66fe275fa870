package web

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal/live"
)

const (
	// mostTables is how many campaigns are kept in memory, and idleAfter for how long with no request.
	mostTables = 16
	idleAfter  = 10 * time.Minute
	// mostUnderWay is how many requests a campaign's readers can have at once, and how many its GMs.
	mostUnderWay = 64
	// A campaign's desk takes changesAtOnce, and then changesPerSecond: each is a commit that tables wait for.
	changesAtOnce, changesPerSecond = 60, 2
)

// table is what the server holds for one campaign. Its limits are its own, so a flood at one refuses no other.
type table struct {
	players, gm  *live.Chronicle
	readers, gms queue
	changes      *rate.Limiter
	heavy        slots
	used         time.Time
}

// tables are those that have been asked for lately, by someone who was let in.
type tables struct {
	store eventlog.Reader
	mu    sync.Mutex
	byID  map[event.CampaignID]*table
}

func (all *tables) of(id event.CampaignID) *table {
	all.mu.Lock()
	defer all.mu.Unlock()
	t := all.byID[id]
	if t == nil {
		t = &table{
			players: live.New(all.store, id, event.Viewer{}), gm: live.New(all.store, id, event.Viewer{GM: true}),
			readers: newQueue(), gms: newQueue(),
			changes: rate.NewLimiter(changesPerSecond, changesAtOnce), heavy: make(slots, 1),
		}
		if len(all.byID) == mostTables {
			byUse := func(a, b event.CampaignID) int { return all.byID[a].used.Compare(all.byID[b].used) }
			delete(all.byID, slices.MinFunc(slices.Collect(maps.Keys(all.byID)), byUse))
		}
		all.byID[id] = t
	}
	t.used = time.Now()
	return t
}

// sweep forgets idle tables, until ctx ends.
func (all *tables) sweep(ctx context.Context) {
	for ticks := time.Tick(time.Minute); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			all.mu.Lock()
			maps.DeleteFunc(all.byID, func(_ event.CampaignID, t *table) bool { return time.Since(t.used) > idleAfter })
			all.mu.Unlock()
		}
	}
}
