package relay_test

import (
	"strings"
	"testing"
	"time"

	"cronista/internal/chat"
	"cronista/internal/event"
)

// inParts returns an update whose message has some parts.
func (r *rig) inParts(in chat.ID, texts ...string) chat.Update {
	u := r.message(in, texts[0])
	for _, text := range texts[1:] {
		u.Later = append(u.Later, chat.Message{Chat: u.Message.Chat, Text: event.Plain(text)})
	}
	return u
}

func next(u chat.Update) []chat.Task {
	if len(u.Later) == 0 {
		return nil
	}
	return []chat.Task{{Next: &chat.Update{Message: &u.Later[0], Later: u.Later[1:]}}}
}

func TestEachPartIsHandledOnceThroughWaitsStopsAndAFullDisk(t *testing.T) {
	play(t, func(_ *testing.T, r *rig) {
		r.needs, r.respond = map[string]*chat.Need{"slow": slowly(time.Minute)}, next
		r.start()
		r.give(r.inParts(1, "a", "slow", "b", "slow", "c"), r.message(1, "later"), r.message(2, "other"))
		r.expectStored("a", "other")
		r.stop()
		r.start()
		pass(time.Minute + time.Second)
		r.expectStored("a", "other", "slow with [result]", "b")
		r.stop()
		r.start()
		r.with(func() { r.full = true })
		pass(time.Hour)
		r.mend()
		pass(3 * time.Minute)
		r.expectStored("a", "other", "slow with [result]", "b", "slow with [result]", "c", "later")
	})
}

func TestPartsGiveWayToOtherTables(t *testing.T) {
	play(t, func(_ *testing.T, r *rig) {
		r.respond = func(u chat.Update) []chat.Task {
			if u.Chat() == 1 {
				time.Sleep(10 * time.Millisecond)
			}
			return next(u)
		}
		r.start()
		r.give()
		r.give(r.inParts(1, "a", "b", "c"), r.message(1, "later"), r.message(2, "other"))
		pass(time.Second)
		r.expectStored("a", "other", "b", "c", "later")
	})
}

func TestThePartsAfterADownloadOutliveAStop(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		r.needs = map[string]*chat.Need{"slow": slowly(time.Hour)}
		r.respond = func(u chat.Update) []chat.Task {
			if strings.HasPrefix(u.Message.Text.String(), "file") {
				return fetch(u)
			}
			return next(u)
		}
		r.start()
		r.give(r.inParts(1, "file", "slow", "b"))
		r.stop()
		r.start()
		pass(2 * time.Hour)
		r.expectStored("file", `download "content" large=false failed=false`, "slow with [result]", "b")
		if left := r.count("relay.tasks"); left != 0 {
			t.Errorf("%d tasks are still stored", left)
		}
	})
}
