package relay

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
)

// Keys of the state bucket.
var (
	heartbeatKey = []byte("beat")
	// erasedKey holds a taskKey above all that were stored when a campaign was last erased.
	erasedKey = []byte("erased")
)

// taskKey numbers stored tasks from 1, in the order of their commits. A task that is not stored has 0.
type taskKey uint64

type storedTask struct {
	key taskKey
	chat.Task
}

// buckets are the relay's side buckets within a transaction. Numbers are 8 bytes, big-endian, and
// times are Unix seconds.
type buckets struct {
	tasks  eventlog.Side // key to a chat.Task in JSON
	seen   seenIDs
	timers timers
	lanes  lanes
	tries  eventlog.Side // the name of some work to its try's count
	state  eventlog.Side // the heartbeat and the last erasure
}

func openBuckets(tx *eventlog.Tx) buckets {
	return buckets{
		tasks: tx.Side("relay.tasks"), seen: seenIDs{tx.Side("relay.seen")}, state: tx.Side("relay.state"),
		lanes: lanes{tx.Side("relay.lanes"), tx.Side("relay.lanes.latest")}, tries: tx.Side("relay.tries"),
		timers: timers{slots: tx.Side("relay.timers"), index: tx.Side("relay.timers.index")},
	}
}

// admit notes that a polled update or a timer has come, and reports whether that is the first time.
func (b buckets) admit(e *entry, now time.Time) (bool, error) {
	if e.polled {
		return b.seen.add(e.update.ID, now)
	}
	return b.timers.take(e.timerSlot, e.update.Timer.Key)
}

// finish stores the end of any other entry, and reports whether that empties a lane.
func (b buckets) finish(e *entry) (emptied bool, err error) {
	switch {
	case e.laneSlot != nil:
		return b.lanes.remove(e.laneSlot, e.update)
	case e.done != 0:
		return false, b.tasks.Delete(encode(e.done))
	case e.try == nil:
		return false, nil
	case e.try.count == 0:
		return false, b.tries.Delete([]byte(e.try.name))
	default:
		return false, b.tries.Put([]byte(e.try.name), encode(e.try.count))
	}
}

// replace stores what is left of an entry's update where the whole was stored, if it was.
func (b buckets) replace(e *entry, rest chat.Update) error {
	switch {
	case e.laneSlot != nil:
		body, err := json.Marshal(rest)
		return errors.Join(err, b.lanes.slots.Put(e.laneSlot, body))
	case e.done != 0:
		body, err := json.Marshal(chat.Task{Next: &rest})
		return errors.Join(err, b.tasks.Put(encode(e.done), body))
	default:
		return nil
	}
}

func (b buckets) addTasks(tasks []chat.Task) (stored []storedTask, err error) {
	stored = make([]storedTask, len(tasks))
	for i, task := range tasks {
		stored[i].Task = task
		if stored[i].key, err = b.addTask(task); err != nil {
			return nil, err
		}
	}
	return stored, nil
}

func (b buckets) addTask(task chat.Task) (taskKey, error) {
	switch err := task.Check(); {
	case err != nil:
		return 0, err
	case task.Need != nil:
		return 0, errors.New("a need is not the only task of an update")
	case task.Next != nil:
		return 0, errors.New("the rest of an update is not its last task")
	case task.Answer != nil:
		return 0, nil
	case task.Timer != nil:
		return 0, b.timers.set(*task.Timer)
	case task.Cancel != nil:
		return 0, b.timers.cancel(*task.Cancel)
	}
	body, err := json.Marshal(task)
	if err != nil {
		return 0, err
	}
	n, err := b.tasks.Next()
	if err != nil {
		return 0, err
	}
	return taskKey(n), b.tasks.Put(encode(n), body)
}

// followErasure ends every transaction. It cancels the timers of erased campaigns, and has the file
// scrubbed again whenever a task older than the last erasure is deleted, since it may quote one.
func (b buckets) followErasure(tx *eventlog.Tx, entries []*entry) error {
	for _, id := range tx.Erased() {
		if err := b.timers.cancel(chat.TimerKey{Campaign: event.CampaignID(id)}); err != nil {
			return err
		}
	}
	if tx.WillScrub() {
		n, err := b.tasks.Next()
		if err != nil {
			return err
		}
		return b.state.Put(erasedKey, encode(n))
	}
	erased := taskKey(decode(b.state.Get(erasedKey)))
	if slices.ContainsFunc(entries, func(e *entry) bool { return e.done != 0 && e.done < erased }) {
		return tx.Scrub()
	}
	return nil
}

// putHeartbeat stores the heartbeat and forgets old ids.
func (b buckets) putHeartbeat(now time.Time) error {
	if err := b.seen.prune(now); err != nil {
		return err
	}
	return b.state.Put(heartbeatKey, encode(now.Unix()))
}

// leftovers is what an earlier run has stored for this one.
type leftovers struct {
	tasks []storedTask
	// lanes has the first update of each.
	lanes  []*entry
	deaths map[string]uint64
	beat   heartbeat
}

// load logs a task that this program cannot do, and leaves it in the database for one that can.
func (r *Relay) load() (left leftovers, err error) {
	err = r.store.View(func(tx *eventlog.Tx) error {
		stored := openBuckets(tx)
		last := decodeTime(stored.state.Get(heartbeatKey))
		left = leftovers{lanes: stored.lanes.heads(r.log), deaths: map[string]uint64{}, beat: heartbeat{lastPoll: last, stored: last}}
		for name, count := range stored.tries.All() {
			left.deaths[string(name)] = decode(count)
		}
		for key, body := range stored.tasks.All() {
			if task, ok := decodeTask(body); ok {
				left.tasks = append(left.tasks, storedTask{taskKey(decode(key)), task})
			} else {
				r.log.Error("a stored task cannot be read or is of an unknown kind; it is kept, but not done", "task", decode(key))
			}
		}
		return nil
	})
	return left, err
}

// decodeTask accepts only what addTask stores. With an unknown field, part of the task would be lost.
func decodeTask(body []byte) (task chat.Task, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	ok = decoder.Decode(&task) == nil && task.Check() == nil && task.Answer == nil && task.Timer == nil && task.Cancel == nil
	return task, ok
}

func encode[N ~int64 | ~uint64](n N) []byte { return binary.BigEndian.AppendUint64(nil, uint64(n)) }

func decode(stored []byte) uint64 {
	if len(stored) != 8 {
		return 0
	}
	return binary.BigEndian.Uint64(stored)
}

func decodeTime(stored []byte) time.Time {
	if seconds := decode(stored); seconds != 0 {
		return time.Unix(int64(seconds), 0)
	}
	return time.Time{}
}
