package relay_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"cronista/internal/chat"
	"cronista/internal/eventlog"
	"cronista/internal/relay"
)

// appending returns work that logs a text and says it in chat 1.
func appending(text string) relay.Work {
	return func(tx *eventlog.Tx, _ chat.Found) ([]chat.Task, error) {
		_, err := tx.Append(logID, []byte(text))
		return []chat.Task{say(1, text)}, err
	}
}

func TestSubmittedWorkTakesItsTurnAmongUpdates(t *testing.T) {
	play(t, func(_ *testing.T, r *rig) {
		r.start()
		r.give(r.message(1, "a"))
		r.submitWork(appending("b"))
		r.give(r.message(1, "c"))
		r.expect("send 1: a", "send 1: b", "send 1: c")
		r.expectStored("a", "b", "c")
		r.stop()
		r.start()
		r.expect()
	})
}

func TestSubmittedWorkThatFailsLeavesNothing(t *testing.T) {
	errNo := errors.New("no")
	both := say(1, "x")
	both.React = &chat.React{Chat: 1}
	for name, fail := range map[string]func(*rig) (chat.Task, error){
		"error":                      func(*rig) (chat.Task, error) { return say(1, "x"), errNo },
		"panic":                      func(*rig) (chat.Task, error) { panic("no") },
		"empty task":                 func(*rig) (chat.Task, error) { return chat.Task{}, nil },
		"two in one":                 func(*rig) (chat.Task, error) { return both, nil },
		"timer with no name":         func(*rig) (chat.Task, error) { return timer("c", "", 0), nil },
		"timer of no valid campaign": func(*rig) (chat.Task, error) { return timer("a/b", "x", 0), nil },
		"cancel with no campaign":    func(*rig) (chat.Task, error) { return cancel("", ""), nil },
		"full disk": func(r *rig) (chat.Task, error) {
			r.with(func() { r.full = true })
			return say(1, "x"), nil
		},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, func(t *testing.T, r *rig) {
				r.start()
				err := r.relay.Submit(t.Context(), func(tx *eventlog.Tx, _ chat.Found) ([]chat.Task, error) {
					tasks, _ := appending("lost")(tx, chat.Found{})
					task, err := fail(r)
					return append(tasks, timer("c", "lost", 0), task), err
				})
				if err == nil || errors.Is(err, errNo) != (name == "error") {
					t.Errorf("the error is %v", err)
				}
				r.mend()
				r.submitWork(appending("next"))
				r.expect("send 1: next")
				r.expectStored("next")
			})
		})
	}
}

func TestSubmitStopsWaitingWhenItsContextEnds(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		release := make(chan struct{})
		go r.relay.Submit(t.Context(), func(*eventlog.Tx, chat.Found) ([]chat.Task, error) { <-release; return nil, nil }) //nolint:errcheck // it only holds the turn
		synctest.Wait()
		ctx, stop := context.WithTimeout(t.Context(), time.Second)
		defer stop()
		waiting := r.relay.Submit(ctx, appending("late"))
		close(release)
		synctest.Wait()
		if ended := r.relay.Submit(ctx, appending("later")); !errors.Is(waiting, ctx.Err()) || !errors.Is(ended, ctx.Err()) {
			t.Errorf("Submit returned %v and %v", waiting, ended)
		}
		r.expectStored()
	})
}

func TestTasksSubmittedOutsideRunWaitForIt(t *testing.T) {
	play(t, func(_ *testing.T, r *rig) {
		r.submitWork(appending("before"))
		r.expect()
		r.start()
		r.expect("send 1: before")
		ended := r.relay
		r.stop()
		r.relay = ended
		r.submitWork(appending("after"))
		r.expect()
		r.renew()
		r.start()
		r.expect("send 1: after")
	})
}

func TestStepDoesSubmittedTasksOnce(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		r.submitWork(appending("a"))
		r.expect()
		if err := errors.Join(r.relay.Step(t.Context(), r.message(1, "b")), r.relay.Step(t.Context())); err != nil {
			t.Fatal(err)
		}
		r.expect("send 1: a", "send 1: b")
		r.renew()
		r.start()
		r.expect()
	})
}

func TestConcurrentWorkIsSentOnceInTheOrderOfItsCommits(t *testing.T) {
	for name, drive := range map[string]func(*rig){
		"Run": func(r *rig) {
			ctx, stop := context.WithCancel(r.t.Context())
			time.AfterFunc(time.Second, stop)
			r.batches <- []chat.Update{r.message(1, "update")}
			if err := r.relay.Run(ctx, r); err != nil {
				r.t.Error(err)
			}
		},
		"Step": func(r *rig) {
			if err := r.relay.Step(r.t.Context(), r.message(1, "update")); err != nil {
				r.t.Error(err)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, func(t *testing.T, r *rig) {
				var all sync.WaitGroup
				for i := range 30 {
					if i == 15 {
						all.Go(func() { drive(r) })
					}
					all.Go(func() {
						if err := r.relay.Submit(t.Context(), appending(fmt.Sprint(i))); err != nil {
							t.Error(err)
						}
					})
				}
				all.Wait()
				r.renew()
				r.start()
				var sent []string
				for _, call := range r.calls {
					sent = append(sent, call[len("send 1: "):])
				}
				if r.expectStored(sent...); len(sent) != 31 || !slices.Contains(sent, "update") {
					t.Errorf("sent: %q", sent)
				}
			})
		})
	}
}

func TestASubmittedErasureScrubsRepliesThatOutliveIt(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		r.start()
		r.failing("send 1", -1, errDown)
		r.give(r.message(1, "el secreto"))
		r.submitWork(func(tx *eventlog.Tx, _ chat.Found) ([]chat.Task, error) { return nil, tx.Erase(logID) })
		r.mend()
		pass(time.Minute)
		r.expect("send 1: el secreto")
		if r.fileHas("el secreto") {
			t.Error("the reply is still in the file")
		}
	})
}

func TestSubmitsDoNotPutOffDeletingFinishedTasks(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		r.start()
		r.give(r.message(1, "a"))
		for range 10 {
			r.submit()
			pass(100 * time.Millisecond)
		}
		if left := r.count("relay.tasks"); left != 0 {
			t.Errorf("%d tasks are left", left)
		}
	})
}

func TestSubmittedWorkHasItsNeedsMetWhileChatsGoOn(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		r.start()
		release, done := make(chan struct{}), make(chan error)
		go func() {
			done <- r.relay.Submit(t.Context(), func(tx *eventlog.Tx, found chat.Found) ([]chat.Task, error) {
				if len(found.Results) > 0 {
					return appending(found.Results[0].(string))(tx, found)
				}
				slow := func(context.Context) (chat.Result, error) { <-release; return "slow", nil }
				_, err := appending("dropped")(tx, found)
				return []chat.Task{{Need: &chat.Need{Work: slow}}}, err
			})
		}()
		r.give(r.message(1, "quick"))
		close(release)
		if err := <-done; err != nil {
			t.Fatal(err)
		}
		r.expectStored("quick", "slow")

		for name, work := range map[string]func(context.Context) (chat.Result, error){
			"never end": func(context.Context) (chat.Result, error) { return "more", nil },
			"panic":     func(context.Context) (chat.Result, error) { panic("no") },
		} {
			needy := func(*eventlog.Tx, chat.Found) ([]chat.Task, error) {
				return []chat.Task{{Need: &chat.Need{Work: work}}}, nil
			}
			if r.relay.Submit(t.Context(), needy) == nil {
				t.Errorf("needs that %s were met", name)
			}
		}
	})
}
