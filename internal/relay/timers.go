package relay

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"cronista/internal/chat"
	"cronista/internal/eventlog"
)

// timers are the stored timers within a transaction.
type timers struct {
	// slots holds each chat.Timer in JSON. A slot is the due time in Unix microseconds and then a
	// serial number, so the first is the earliest and none is ever reused.
	slots eventlog.Side
	// index maps "campaign/name" to a slot. A campaign's id has no slash.
	index eventlog.Side
}

func indexKey(key chat.TimerKey) []byte { return []byte(string(key.Campaign) + "/" + key.Name) }

func (t timers) set(timer chat.Timer) error {
	if timer.Key.Name == "" {
		return errors.New("a timer has no name")
	}
	body, err := json.Marshal(timer)
	if err != nil {
		return err
	}
	serial, err := t.slots.Next()
	if err != nil {
		return err
	}
	slot := slices.Concat(encode(max(timer.Due.UnixMicro(), 0)), encode(serial))
	return errors.Join(t.cancel(timer.Key), t.slots.Put(slot, body), t.index.Put(indexKey(timer.Key), slot))
}

func (t timers) cancel(key chat.TimerKey) error {
	if err := eventlog.ID(key.Campaign).Check(); err != nil && (key.Campaign != "" || key.Name == "") {
		return err
	}
	prefix := indexKey(key)
	for {
		found, slot := t.index.Seek(prefix)
		if !bytes.HasPrefix(found, prefix) || key.Name != "" && len(found) != len(prefix) {
			return nil
		}
		if err := errors.Join(t.slots.Delete(slot), t.index.Delete(found)); err != nil {
			return err
		}
	}
}

// take deletes a timer that has fallen due. It returns false if it was cancelled or replaced meanwhile.
func (t timers) take(slot []byte, key chat.TimerKey) (bool, error) {
	if t.slots.Get(slot) == nil {
		return false, nil
	}
	return true, errors.Join(t.slots.Delete(slot), t.index.Delete(indexKey(key)))
}

// fireTimers gives the game each timer as it falls due. Each has its own transaction, so that a
// backlog of them takes turns with updates. None fires while the relay is behind the network, since
// an update that it has yet to hear may cancel it.
func (r *Relay) fireTimers(ctx context.Context) {
	unreadable := map[string]bool{}
	for ctx.Err() == nil {
		var due <-chan time.Time
		switch slot, timer, err := r.earliestTimer(unreadable, func(chat.Timer) bool { return true }); {
		case err != nil:
			r.log.Error("cannot read the timers; will try again", "error", err)
		case timer == nil:
		case time.Until(timer.Due) > 0:
			due = time.After(time.Until(timer.Due))
		case r.offline.Load():
		case time.Now().Before(r.behindUntil()):
			due = time.After(time.Until(r.behindUntil()))
		default:
			timer.Fired = time.Now()
			r.commitWithRetry(ctx, batch{entries: []*entry{{update: &chat.Update{Timer: timer}, timerSlot: slot}}})
			continue
		}
		select {
		case <-due:
		case <-r.checkTimers:
		case <-ctx.Done():
		}
	}
}

// At the start and after an outage, overdue timers wait for what was written meanwhile: until a poll
// brings fewer than fullPoll updates, or for catchUp, since one that brings none takes long.
const (
	fullPoll = 100
	catchUp  = 2 * time.Second
)

func (r *Relay) behindUntil() time.Time { return time.Unix(0, r.online.Load()).Add(catchUp) }

// TakeTimer deletes and returns the earliest timer that is wanted, or nil. It is for a caller of Step,
// which has a clock of its own.
func (r *Relay) TakeTimer(wanted func(chat.Timer) bool) (*chat.Timer, error) {
	slot, timer, err := r.earliestTimer(map[string]bool{}, wanted)
	if err != nil || timer == nil {
		return nil, err
	}
	return timer, r.store.Update(func(tx *eventlog.Tx) error {
		_, err := openBuckets(tx).timers.take(slot, timer.Key)
		return err
	})
}

// earliestTimer returns nil if no timer is wanted. One that cannot be read is kept, and is logged
// when it is first added to unreadable.
func (r *Relay) earliestTimer(unreadable map[string]bool, wanted func(chat.Timer) bool) (slot []byte, timer *chat.Timer, err error) {
	err = r.store.View(func(tx *eventlog.Tx) error {
		for key, body := range openBuckets(tx).timers.slots.All() {
			var t chat.Timer
			switch readable := json.Unmarshal(body, &t) == nil && t.Key.Name != ""; {
			case readable && wanted(t):
				slot, timer = key, &t
				return nil
			case !readable && !unreadable[string(key)]:
				unreadable[string(key)] = true
				r.log.Error("a stored timer cannot be read; it is kept, but will not fire")
			}
		}
		return nil
	})
	return slot, timer, err
}
