package relay

import (
	"context"
	"errors"

	"cronista/internal/chat"
	"cronista/internal/eventlog"
)

// Work is what can be submitted. Like Game.Handle, it must be quick, and may return a Need as its only
// task, to be run again with the answer in Found.
type Work func(*eventlog.Tx, chat.Found) ([]chat.Task, error)

var errNeeds = errors.New("the work needs something")

// Submit runs work in a transaction of its own, between batches of updates, and stores the tasks that
// it returns. A nil error means that all was committed. Otherwise nothing was.
// A panic in work is returned as an error. Its needs are met in the caller's goroutine, and no table waits for them.
//
// The tasks start after the commit if Run is under way, and otherwise in the next Run or Step. ctx
// cancels only the waits. Calling Submit from work or from Game.Handle deadlocks.
func (r *Relay) Submit(ctx context.Context, work Work) (err error) {
	e := &entry{update: &chat.Update{}, submitted: true}
	write := func(tx *eventlog.Tx) ([]storedTask, error) {
		var tasks []chat.Task
		if err := r.catchPanic(func() (err error) { tasks, err = work(tx, e.update.Found); return err }); err != nil {
			return nil, err
		}
		if len(tasks) == 1 && tasks[0].Need != nil {
			e.need = tasks[0].Need
			return nil, errNeeds
		}
		return openBuckets(tx).addTasks(tasks)
	}
	for ; e.update.SetAside == ""; r.meet(ctx, e) {
		if !r.committing.run(ctx, func() { err = r.transact(nil, write) }) {
			return ctx.Err()
		}
		if !errors.Is(err, errNeeds) {
			return err
		}
	}
	return errors.New("the needs of submitted work cannot be met")
}

// locked runs work while no transaction of the relay's is open.
func (r *Relay) locked(work func()) { r.committing.run(context.Background(), work) }

// transact runs write, which handles entries, in a transaction. After the commit it starts the new
// tasks. The caller holds r.committing.
func (r *Relay) transact(entries []*entry, write func(*eventlog.Tx) ([]storedTask, error)) error {
	var tasks []storedTask
	err := r.store.Update(func(tx *eventlog.Tx) (err error) {
		if tasks, err = write(tx); err != nil {
			return err
		}
		return openBuckets(tx).followErasure(tx, entries)
	})
	if err != nil {
		return err
	}
	if r.running {
		r.dispatch(tasks)
	} else {
		r.unstarted = append(r.unstarted, tasks...)
	}
	return nil
}
