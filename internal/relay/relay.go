// Package relay runs a game against a network so that nothing is lost and nothing happens twice.
//
// One transaction per batch of updates stores what the game wrote, the ids of the updates and the
// tasks that the game returned. The batch is confirmed, and its tasks started, only after the commit.
// A task is deleted once it is done, so after a crash a reply may be sent again, but it is the same reply.
//
// No table waits for another. An update that needs something slow, or whose chat has had its turn in
// the transaction, is stored in its table's lane instead, and handled from there.
package relay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
)

// Game decides what updates mean. Handle, Lane and submitted work never run concurrently.
type Game interface {
	// Handle runs inside a transaction, which every table waits for, so it must be quick. For anything
	// slow it returns a Need, and writes nothing. The transaction may be rolled back, and the update
	// handled again. After an error, or a task that is not valid, it comes back SetAside.
	Handle(tx *eventlog.Tx, u chat.Update) ([]chat.Task, error)
	// Lane returns the table that an update is for. With "", it never waits for another, and has no Needs.
	Lane(tx *eventlog.Tx, u chat.Update) chat.Lane
	// Trim returns an update that has to wait, without what should not be stored meanwhile.
	Trim(u chat.Update) chat.Update
	// Report does slow work, concurrently with Handle, and returns Send, Edit and React tasks. It
	// runs again if the process stops before they are delivered. After an error it comes back SetAside.
	Report(ctx context.Context, r chat.Report) ([]chat.Task, error)
	// Picture returns a stored photo as it is to be sent, or nil if it cannot be shown. It is slow, and
	// is called outside any transaction.
	Picture(id event.CampaignID, blob string) []byte
}

// Store is the database, which *eventlog.DB implements.
type Store interface {
	Update(func(*eventlog.Tx) error) error
	View(func(*eventlog.Tx) error) error
}

// Config is what a relay joins together.
type Config struct {
	Store   Store
	Game    Game
	Network Network
	// SendLimit is the sends and edits that a chat gets in a minute. 0 turns all pacing off.
	SendLimit int
	// Log may be nil.
	Log *slog.Logger
}

// stopGrace is how long replies under way may take to finish once the relay is told to stop.
const stopGrace = 2 * time.Second

// Relay is driven either by one call of Run or by calls of Step. Any goroutine may call Submit, at any time.
type Relay struct {
	store   Store
	game    Game
	network Network
	log     *slog.Logger

	// spawn starts background work. Its context ends when the relay is told to stop.
	spawn   func(func(context.Context))
	offline atomic.Bool
	// online is when Run began or the network last came back, in Unix nanoseconds, or 0 once a poll has caught up.
	online atomic.Int64

	// committing orders transactions, and with them the replies in each chat's queue.
	committing semaphore
	// running is whether Run is starting tasks as they are committed. If not, they wait in
	// unstarted for Step. Both are guarded by committing.
	running   bool
	unstarted []storedTask

	// commits counts the transactions that have stored the deferred entries.
	commits  atomic.Uint64
	deferred deferred
	outbox   outbox
	// checkTimers wakes the goroutine that waits for the earliest timer.
	checkTimers signal

	pacer *pacer
	owed  owedReports
	// deaths counts, for each piece of work, the earlier runs that ended during it.
	deaths map[string]uint64

	// A table has one download and one report under way at a time, and a chat one menu.
	downloading, reporting, settingMenus queues
	// These bound the work of all tables, which get their slots in the order that they ask.
	downloads, reports, workers, replays, suspects semaphore
}

// New returns a relay that has not started.
func New(c Config) *Relay {
	return &Relay{
		store: c.Store, game: c.Game, network: c.Network,
		log:        cmp.Or(c.Log, slog.New(slog.DiscardHandler)),
		deferred:   deferred{arrived: newSignal()},
		committing: make(semaphore, 1), checkTimers: newSignal(),
		outbox: outbox{boxes: map[chat.ID]*box{}},
		pacer:  newPacer(c.SendLimit), owed: owedReports{byChat: map[chat.ID][]string{}},
		downloads: make(semaphore, 3), reports: make(semaphore, 2), workers: make(semaphore, 2),
		replays: make(semaphore, 4), suspects: make(semaphore, 1),
	}
}

// Run resumes the stored tasks, then handles updates and timers until ctx ends, when it returns nil,
// or until the source says ErrUnauthorized. Every other failure is retried.
func (r *Relay) Run(ctx context.Context, source Source) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	calls, cancelCalls := context.WithCancel(context.WithoutCancel(ctx))
	defer cancelCalls()
	var workers sync.WaitGroup
	r.outbox.calls = calls
	r.spawn = func(work func(context.Context)) { workers.Go(func() { work(ctx) }) }

	beat, err := r.resume()
	if err != nil {
		return fmt.Errorf("reading the work owed: %w", err)
	}
	r.online.Store(time.Now().UnixNano())
	r.spawn(r.flushWhenIdle)
	r.spawn(r.fireTimers)
	err = r.poll(ctx, source, beat)

	stop()
	r.locked(func() { r.running = false })
	grace := time.AfterFunc(stopGrace, cancelCalls)
	defer grace.Stop()
	go func() { workers.Wait(); cancelCalls() }()
	<-calls.Done()
	r.flushAtExit()
	return err
}

// resume starts the stored tasks, which include any that were submitted before Run, and the lanes.
func (r *Relay) resume() (beat heartbeat, err error) {
	r.locked(func() {
		var left leftovers
		if left, err = r.load(); err != nil {
			return
		}
		r.running, r.unstarted, r.deaths, beat = true, nil, left.deaths, left.beat
		r.dispatch(left.tasks)
		for _, first := range left.lanes {
			r.spawn(func(ctx context.Context) { r.serveLane(ctx, first, true) })
		}
	})
	return beat, err
}

func (r *Relay) poll(ctx context.Context, source Source, beat heartbeat) error {
	var backoff Backoff
	for first := true; ctx.Err() == nil; {
		updates, err := source.Poll(ctx)
		switch {
		case ctx.Err() != nil:
		case errors.Is(err, ErrUnauthorized):
			return err
		case err != nil:
			r.offline.Store(true)
			if backoff.ErrorChanged(err) {
				r.log.Warn("cannot get updates; will keep trying", "error", err)
			}
			backoff.Wait(ctx, err)
		default:
			if r.offline.Load() {
				r.online.Store(time.Now().UnixNano())
				r.offline.Store(false)
				r.checkTimers.notify()
				r.log.Info("getting updates again")
			}
			backoff = Backoff{}
			b := beat.batch(updates, time.Now())
			if first { // an update that ended the last run was never confirmed, so it is among these
				for _, e := range b.entries {
					r.commitSuspect(ctx, e)
				}
				first = false
			}
			if !b.empty() {
				r.commitWithRetry(ctx, b)
				runtime.Gosched() // so that the replies start before the next poll does
				if !b.heartbeat.IsZero() {
					r.checkTimers.notify() // Go's timers stop while the machine is suspended
				}
			}
			if len(updates) < fullPoll && r.online.Swap(0) != 0 {
				r.checkTimers.notify()
			}
		}
	}
	return nil
}

// Step handles updates, and does their tasks and those submitted since the last Step, in the caller's
// goroutine and in a repeatable order. It is for a network that answers at once. It does not remember
// update ids, resume stored tasks or fire timers, so it is safe on the database of a real bot.
func (r *Relay) Step(ctx context.Context, updates ...chat.Update) error {
	var jobs []func(context.Context)
	r.outbox.calls = ctx
	r.spawn = func(work func(context.Context)) { jobs = append(jobs, work) }

	for _, u := range updates {
		for e := (&entry{update: &u}); !e.settled; r.meet(ctx, e) {
			if err := cmp.Or(ctx.Err(), r.commit(batch{entries: []*entry{e}})); err != nil {
				return err
			}
		}
	}
	for {
		if err := r.commit(batch{}); err != nil { // it stores what the jobs deferred
			return err
		}
		var tasks []storedTask
		r.locked(func() { tasks, r.unstarted = r.unstarted, nil })
		if len(tasks) == 0 {
			return ctx.Err()
		}
		r.dispatch(tasks)
		for ; len(jobs) > 0; jobs = jobs[1:] {
			jobs[0](ctx)
		}
	}
}
