package relay_test

import (
	"errors"
	"fmt"
	"runtime"
	"testing"
	"time"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
)

func timer(campaign event.CampaignID, name string, after time.Duration) chat.Task {
	return chat.Task{Timer: &chat.Timer{Key: chat.TimerKey{Campaign: campaign, Name: name}, Due: time.Now().Add(after)}}
}

func cancel(campaign event.CampaignID, name string) chat.Task {
	return chat.Task{Cancel: &chat.TimerKey{Campaign: campaign, Name: name}}
}

func (r *rig) expectTimers(want int) {
	r.t.Helper()
	if slots, index := r.count("relay.timers"), r.count("relay.timers.index"); slots != want || index != want {
		r.t.Errorf("%d timers are stored and %d indexed, want %d", slots, index, want)
	}
}

func TestATimerFiresOnceWhenDue(t *testing.T) {
	play(t, func(_ *testing.T, r *rig) {
		soon := timer("c", "soon", time.Minute)
		soon.Timer.Data = []byte(`{"n":1}`)
		r.respond = always(soon)
		r.onTimer = func(*eventlog.Tx, chat.Timer) ([]chat.Task, error) { return []chat.Task{say(1, "your turn")}, nil }
		r.start()
		r.submit(timer("c", "late", 24*time.Hour))
		r.give(r.message(1, "a"))
		pass(time.Minute - time.Nanosecond)
		r.expect()
		pass(time.Nanosecond)
		r.expect("send 1: your turn")
		r.stop()
		r.start()
		pass(time.Hour)
		r.expectStored("a", `timer c/soon{"n":1}`)
		r.expectTimers(1)
	})
}

func TestOverdueTimersFireInOrderAfterARestart(t *testing.T) {
	play(t, func(_ *testing.T, r *rig) {
		ancient := timer("z", "ancient", 0)
		ancient.Timer.Due = time.Time{}
		r.submit(timer("a", "3", 3*time.Hour), timer("b", "1", time.Hour), timer("a", "2", time.Hour), timer("a", "4", 9*time.Hour), ancient)
		r.renew()
		pass(5 * time.Hour)
		r.start()
		r.give(r.message(1, "written meanwhile"))
		r.expectStored("written meanwhile", "timer z/ancient", "timer b/1", "timer a/2", "timer a/3")
	})
}

func TestAnOverdueTimerFiresEvenIfNobodyHasWritten(t *testing.T) {
	play(t, func(_ *testing.T, r *rig) {
		r.submit(timer("a", "1", time.Hour))
		r.renew()
		pass(5 * time.Hour)
		r.start()
		pass(2 * time.Second)
		r.expectStored("timer a/1")
	})
}

func TestReplacingAndCancellingTimers(t *testing.T) {
	play(t, func(_ *testing.T, r *rig) {
		r.start()
		r.submit(timer("a", "turn", time.Minute), timer("a", "turn2", 2*time.Minute), timer("a", "moved", time.Minute),
			timer("b", "x", time.Minute), timer("b", "y/z", time.Minute), timer("b2", "x", 3*time.Minute))
		r.submit(cancel("a", "turn"), cancel("a", "tu"), timer("a", "moved", 4*time.Minute), cancel("b", ""), timer("b", "new", 5*time.Minute))
		r.expectTimers(4)
		pass(time.Hour)
		r.expectStored("timer a/turn2", "timer b2/x", "timer a/moved", "timer b/new")
		r.expectTimers(0)
	})
}

func TestATimerCanSetItselfAgainAndCancelAnother(t *testing.T) {
	play(t, func(_ *testing.T, r *rig) {
		r.onTimer = func(*eventlog.Tx, chat.Timer) ([]chat.Task, error) {
			return []chat.Task{timer("c", "again", time.Hour), cancel("c", "other")}, nil
		}
		r.start()
		r.submit(timer("c", "again", time.Hour), timer("c", "other", time.Hour))
		pass(2 * time.Hour)
		r.expectStored("timer c/again", "timer c/again")
		r.expectTimers(1)
	})
}

func TestATimerReplacedJustAsItFallsDueDoesNotFire(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		r.start()
		r.submit(timer("c", "x", time.Second))
		r.with(func() {
			r.afterRead = func() {
				err := r.relay.Submit(t.Context(), func(*eventlog.Tx, chat.Found) ([]chat.Task, error) {
					return []chat.Task{timer("c", "x", time.Hour)}, nil
				})
				if err != nil {
					t.Error(err)
				}
			}
		})
		pass(time.Minute)
		r.expectStored()
		r.expectTimers(1)
	})
}

func TestATimerOutlivesAFullDisk(t *testing.T) {
	play(t, func(_ *testing.T, r *rig) {
		r.start()
		r.submit(timer("c", "x", time.Minute))
		r.with(func() { r.full = true })
		pass(time.Hour)
		r.expectTimers(1)
		r.mend()
		pass(time.Minute)
		r.expectStored("timer c/x")
	})
}

func TestABadTimerBlocksNoOther(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		r.onTimer = func(_ *eventlog.Tx, timer chat.Timer) ([]chat.Task, error) {
			switch timer.Key.Name {
			case "panics":
				panic("no")
			case "fails":
				return nil, errors.New("no")
			}
			return nil, nil
		}
		r.storeRaw("relay.timers", "{")
		r.start()
		r.submit(timer("c", "later", time.Hour))
		if n := r.errorsLogged(); n != 1 {
			t.Errorf("an unreadable timer was logged %d times", n)
		}
		r.submit(timer("c", "panics", 0), timer("c", "fails", 0))
		pass(time.Hour)
		r.expectStored("timer c/later")
		if left := r.count("relay.timers"); left != 1 {
			t.Errorf("%d timers are left, and the unreadable one should be", left)
		}
	})
}

func TestErasingACampaignLeavesNoTraceOfItsTimers(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		r.start()
		for i := range 100 {
			r.submit(timer("secreto", fmt.Sprint(i), time.Hour+time.Duration(i)*time.Second), timer("kept", fmt.Sprint(i), 48*time.Hour))
		}
		r.submitWork(func(tx *eventlog.Tx, _ chat.Found) ([]chat.Task, error) {
			return []chat.Task{timer("secreto", "last", 0)}, tx.Erase("secreto")
		})
		if r.fileHas("secreto") {
			t.Error("a timer is still in the file")
		}
		pass(2 * time.Hour)
		r.expectStored()
		r.expectTimers(100)
	})
}

func TestStepFiresNoTimer(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		r.respond = always(timer("c", "x", -time.Hour))
		if err := r.relay.Step(t.Context(), r.message(1, "a")); err != nil {
			t.Fatal(err)
		}
		r.expectStored("a")
		r.expectTimers(1)
	})
}

func TestIdleTimersAreNotRead(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		var tasks []chat.Task
		for i := range 10_000 {
			tasks = append(tasks, timer("c", fmt.Sprint(i), 24*time.Hour))
		}
		r.submit(tasks...)
		r.renew()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		r.start()
		runtime.ReadMemStats(&after)
		if allocations := after.Mallocs - before.Mallocs; allocations > 2000 {
			t.Errorf("starting took %d allocations", allocations)
		}
		pass(time.Minute) // the first heartbeat
		reads, commits := r.reads, r.commits
		pass(10 * time.Minute)
		if r.reads != reads || r.commits != commits {
			t.Errorf("ten idle minutes took %d reads and %d commits", r.reads-reads, r.commits-commits)
		}
	})
}
