package relay

import (
	"context"
	"fmt"
	"time"

	"cronista/internal/chat"
	"cronista/internal/eventlog"
)

// turn is how long a chat's updates may take in one transaction. The rest wait in its lane.
const turn = 2 * time.Millisecond

// pass is one try at a batch. It changes the entries only once it has been committed.
type pass struct {
	*Relay
	batch batch

	tx       *eventlog.Tx
	stored   buckets
	spent    map[chat.ID]time.Duration
	tasks    []storedTask
	outcomes []outcome
}

func (p *pass) apply(tx *eventlog.Tx) ([]storedTask, error) {
	p.tx, p.stored, p.spent = tx, openBuckets(tx), map[chat.ID]time.Duration{}
	for _, e := range p.batch.entries {
		result, err := p.take(e)
		if err != nil {
			return nil, err
		}
		p.outcomes = append(p.outcomes, result)
	}
	if p.batch.heartbeat.IsZero() {
		return p.tasks, nil
	}
	return p.tasks, p.stored.putHeartbeat(p.batch.heartbeat)
}

// finish follows the commit.
func (p *pass) finish() {
	for i, e := range p.batch.entries {
		if e.outcome = p.outcomes[i]; e.rest != nil {
			e.update, e.needs = e.rest, 0
		}
		if e.opened != nil && p.running {
			p.spawn(func(ctx context.Context) { p.serveLane(ctx, e.opened, false) })
		}
	}
}

func (p *pass) take(e *entry) (outcome, error) {
	switch {
	case e.polled || e.timerSlot != nil:
		return p.takeNew(e)
	case e.laneSlot != nil && (!p.stored.lanes.isFirst(e.laneSlot) || p.hasHadTurn(e.update)):
		return outcome{}, nil
	}
	switch left, need, err := p.handle(e.update); {
	case err != nil, need != nil && left == e.update:
		return outcome{need: need}, err
	case left != nil:
		return outcome{need: need, rest: left}, p.stored.replace(e, p.game.Trim(*left))
	}
	emptied, err := p.stored.finish(e)
	return outcome{settled: true, emptied: emptied}, err
}

// takeNew handles an update that has just come, or else leaves it waiting in its lane.
func (p *pass) takeNew(e *entry) (outcome, error) {
	if fresh, err := p.stored.admit(e, time.Now()); !fresh || err != nil {
		return outcome{settled: true}, err
	}
	var lane chat.Lane
	late := p.hasHadTurn(e.update)
	if e.update.SetAside == "" && (late || p.stored.lanes.inUse()) {
		if lane = p.stored.lanes.holding(e.update.Chat()); lane == "" {
			lane = p.game.Lane(p.tx, *e.update)
		}
	}
	if lane != "" && (late || p.stored.lanes.first(lane) != nil) {
		return p.hold(lane, e.update, nil)
	}
	left, need, err := p.handle(e.update)
	if left == nil || err != nil {
		return outcome{settled: true}, err
	}
	return p.hold(p.game.Lane(p.tx, *left), left, need)
}

func (p *pass) hasHadTurn(u *chat.Update) bool { return u != nil && p.spent[u.Chat()] > turn }

// hold puts an update at the end of a lane.
func (p *pass) hold(lane chat.Lane, u *chat.Update, need *chat.Need) (outcome, error) {
	slot, err := p.stored.lanes.push(lane, p.game.Trim(*u))
	if err != nil || !p.stored.lanes.isFirst(slot) {
		return outcome{settled: true}, err
	}
	return outcome{settled: true, opened: &entry{update: u, laneSlot: slot, outcome: outcome{need: need}}}, nil
}

// handle gives the game an update, which may be nil, and then whatever it leaves for next, while its
// chat's turn lasts. It returns what is left to handle, and what that needs.
func (p *pass) handle(u *chat.Update) (left *chat.Update, need *chat.Need, err error) {
	for u != nil && u.SetAside != dropped {
		next, need, err := p.handleOne(*u)
		if need != nil || err != nil {
			return u, need, err
		}
		if u = next; p.hasHadTurn(u) {
			return u, nil, nil
		}
	}
	return nil, nil, nil
}

// handleOne stores an update's tasks, or returns its need.
func (p *pass) handleOne(u chat.Update) (next *chat.Update, need *chat.Need, err error) {
	began := time.Now()
	var tasks []chat.Task
	err = p.catchPanic(func() (err error) { tasks, err = p.game.Handle(p.tx, u); return err })
	if err == nil && len(tasks) == 1 && tasks[0].Need != nil && u.SetAside == "" {
		return nil, tasks[0].Need, nil
	}
	if last := len(tasks) - 1; last >= 0 && tasks[last].Next != nil {
		next, tasks = tasks[last].Next, tasks[:last]
	}
	var stored []storedTask
	if err == nil {
		stored, err = p.stored.addTasks(tasks)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%w: %w", errHandling, err)
	}
	p.tasks = append(p.tasks, stored...)
	p.spent[u.Chat()] += time.Since(began)
	return next, nil, nil
}
