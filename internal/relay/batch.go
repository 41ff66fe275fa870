package relay

import (
	"context"
	"errors"
	"slices"
	"time"

	"cronista/internal/chat"
	"cronista/internal/eventlog"
)

// batch is the work of one transaction.
type batch struct {
	entries []*entry
	// heartbeat, if set, is stored as the time of the last successful poll.
	heartbeat time.Time
}

func (b batch) empty() bool { return len(b.entries) == 0 && b.heartbeat.IsZero() }

// entry is an update to handle, something stored to delete or change, or both at once.
type entry struct {
	update *chat.Update
	// polled updates can come twice, so their ids are remembered.
	polled bool
	// submitted work is not owed after a restart, so its tries need no counting.
	submitted bool
	// timerSlot is where the update's timer was stored, and laneSlot where the update waits.
	timerSlot, laneSlot []byte
	done                taskKey
	try                 *try

	// needs counts those that have been met, and backoff spaces the tries at one.
	needs   int
	backoff Backoff
	// unstored is set if a commit has failed since the last was met.
	unstored bool
	// outcome is as of the last commit.
	outcome
}

// outcome is what became of an entry in a transaction. If it is zero, it was not the entry's turn.
type outcome struct {
	// settled is set once nothing is left to do with the entry.
	settled bool
	need    *chat.Need
	// rest takes the place of an update that was handled in part. The need, if any, is its own.
	rest *chat.Update
	// emptied is set if its lane has no more updates, and opened is the first of a lane that had none.
	emptied bool
	opened  *entry
}

// errHandling marks an error of the game's, which would only come again.
var errHandling = errors.New("an update cannot be handled")

// commitWithRetry tries a batch until it is stored or ctx ends.
func (r *Relay) commitWithRetry(ctx context.Context, b batch) {
	var backoff Backoff
	for failed := false; ctx.Err() == nil; failed = true {
		err := r.commit(b)
		if err == nil {
			if failed {
				r.log.Info("writing to the database again")
			}
			return
		}
		if backoff.ErrorChanged(err) {
			r.log.Error("cannot write to the database, so the game waits; is the disk full?", "error", err)
		}
		backoff.Wait(ctx, err)
	}
}

// commit stores the deferred entries and a batch. After an error it can be called again, and skips
// whatever was stored.
func (r *Relay) commit(b batch) (err error) {
	r.locked(func() {
		carried := r.deferred.take()
		b.entries = slices.DeleteFunc(slices.Concat(carried, b.entries), func(e *entry) bool { return e.settled })
		if b.empty() {
			return
		}
		if err = r.commitAroundFailures(b); err != nil {
			r.deferred.putBack(carried)
			for _, e := range b.entries {
				e.unstored = true
			}
			return
		}
		r.commits.Add(1)
	})
	return err
}

// commitAroundFailures stores a batch in one transaction if it can. If an update fails, it halves the
// batch until that one is alone, and sets it aside. So no update stops another, or makes it wait.
func (r *Relay) commitAroundFailures(b batch) error {
	p := &pass{Relay: r, batch: b}
	switch err := r.transact(b.entries, p.apply); {
	case err == nil:
		p.finish()
		return nil
	case !errors.Is(err, errHandling) && !errors.Is(err, eventlog.ErrDamaged):
		return err
	case len(b.entries) > 1:
		half := len(b.entries) / 2
		if err := r.commitAroundFailures(batch{entries: b.entries[:half]}); err != nil {
			return err
		}
		return r.commitAroundFailures(batch{b.entries[half:], b.heartbeat})
	case len(b.entries) == 1 && r.setAside(b.entries[0], err):
		return r.commitAroundFailures(b)
	default:
		return err
	}
}

// setAside has the game explain an update that failed or, if that has failed too, drops it. It
// returns false if the entry had nothing left to fail on.
func (r *Relay) setAside(e *entry, err error) bool {
	switch {
	case e.update == nil || e.update.SetAside == dropped:
		return false
	case e.update.SetAside != "":
		e.update.SetAside = dropped
	case errors.Is(err, eventlog.ErrDamaged):
		e.update.SetAside = chat.Damaged
	default:
		e.update.SetAside = chat.Failed
	}
	r.log.Error("setting aside an update that cannot be handled", "update", e.update.ID, "chat", e.update.Chat(), "error", err)
	return true
}

// dropped is the cause of an update that the game cannot even explain, and is not given.
const dropped chat.Cause = "dropped"
