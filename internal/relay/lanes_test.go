package relay_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"cronista/internal/chat"
	"cronista/internal/eventlog"
)

// slowly is work that takes a while, unless the relay stops.
func slowly(d time.Duration) *chat.Need {
	return &chat.Need{Work: func(ctx context.Context) (chat.Result, error) {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
		return "result", nil
	}}
}

func TestSlowWorkHoldsUpItsOwnTableOnly(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		r.needs = map[string]*chat.Need{"slow": slowly(time.Minute)}
		r.start()
		r.give()
		r.give(r.message(1, "slow"), r.message(1, "a"), r.message(2, "b"))
		r.give(r.message(1, "slow"), r.message(1, "c"))
		r.expect("send 2: b")
		pass(time.Minute)
		r.expect("send 1: slow with [result]", "send 1: a")
		pass(time.Minute)
		r.give(r.message(1, "d"))
		r.expect("send 1: slow with [result]", "send 1: c", "send 1: d")
		if left := r.count("relay.lanes"); left != 0 {
			t.Errorf("%d updates still wait", left)
		}
	})
}

func TestALaneOutlivesAStopAndAFullDisk(t *testing.T) {
	play(t, func(_ *testing.T, r *rig) {
		r.needs = map[string]*chat.Need{"slow": slowly(time.Minute)}
		r.start()
		r.give(r.message(1, "slow"), r.message(1, "a"))
		for range 6 { // being stopped is not dying
			r.stop()
			r.start()
		}
		r.give(r.message(1, "b"))
		r.with(func() { r.full = true })
		pass(time.Hour)
		r.expect()
		r.mend()
		pass(time.Minute)
		r.expectStored("slow with [result]", "a", "b")
	})
}

func TestABusyChatGivesWayWithinABatch(t *testing.T) {
	play(t, func(_ *testing.T, r *rig) {
		r.respond = func(u chat.Update) []chat.Task {
			if u.Chat() == 1 {
				time.Sleep(10 * time.Millisecond)
			}
			return nil
		}
		r.start()
		r.give()
		r.give(r.message(1, "a"), r.message(1, "b"), r.message(1, "c"), r.message(1, "d"), r.message(2, "early"))
		pass(15 * time.Millisecond)
		r.give(r.message(2, "late"))
		pass(time.Second)
		r.expectStored("a", "early", "b", "late", "c", "d")
	})
}

func TestAStandingIsAskedForBriefly(t *testing.T) {
	for want, err := range map[string]error{"admin": nil, "unknown": errDown} {
		play(t, func(_ *testing.T, r *rig) {
			r.needs = map[string]*chat.Need{"a": {Standing: &seat}}
			r.start()
			r.failing("standing", -1, err)
			r.give(r.message(1, "a"))
			pass(3 * time.Second)
			r.expectStored("a by " + want)
		})
	}
}

func TestWorkThatPanicsOrNeverEndsIsSetAside(t *testing.T) {
	play(t, func(_ *testing.T, r *rig) {
		r.needs = map[string]*chat.Need{"a": {Work: func(context.Context) (chat.Result, error) { panic("no") }}, "b": {Identity: true}}
		r.start()
		r.give(r.message(1, "a"), r.message(1, "b"), r.message(1, "c"))
		r.expectStored("failed: a", "failed: b", "c")
	})
}

func TestWorkThatCannotBeStoredIsTriedAgain(t *testing.T) {
	play(t, func(_ *testing.T, r *rig) {
		began := time.Now()
		r.needs = map[string]*chat.Need{"a": {Work: func(context.Context) (chat.Result, error) {
			if time.Since(began) < time.Hour {
				return nil, eventlog.ErrUnwritable
			}
			return "result", nil
		}}}
		r.start()
		r.give(r.message(1, "a"))
		pass(2 * time.Hour)
		r.expectStored("a with [result]")
	})
}

// A failed commit costs the game its state, so it needs a replay each time that it tries again.
func TestAnUpdateThatDoesNotFitOnDiskIsNeverGivenUp(t *testing.T) {
	play(t, func(_ *testing.T, r *rig) {
		began := time.Now()
		var loaded atomic.Bool
		replay := &chat.Need{Replay: true, Work: func(context.Context) (chat.Result, error) { loaded.Store(true); return nil, nil }}
		r.handle = func(tx *eventlog.Tx, _ chat.Found) ([]chat.Task, error) {
			ready := loaded.Swap(false)
			if r.with(func() { r.full = ready && time.Since(began) < time.Hour }); !ready {
				return []chat.Task{{Need: replay}}, nil
			}
			return appending("kept")(tx, chat.Found{})
		}
		r.start()
		r.give(r.message(1, "a"))
		pass(2 * time.Hour)
		r.expectStored("kept")
	})
}

func TestAChatKeepsItsOrderWhenItsLaneChanges(t *testing.T) {
	play(t, func(_ *testing.T, r *rig) {
		r.needs = map[string]*chat.Need{"slow": slowly(time.Minute)}
		r.start()
		r.give(r.message(1, "slow"), r.message(1, "a"))
		r.lane = "founded"
		r.give(r.message(1, "b"))
		pass(time.Minute)
		r.give(r.message(1, "c"))
		r.expectStored("slow with [result]", "a", "b", "c")
	})
}
