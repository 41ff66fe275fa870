package bottest

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"cronista/internal/bot"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/play"
	"cronista/internal/rules"
)

// State returns a campaign's state as the bot holds it, loading it if the bot has not.
func State(t Fataler, b *bot.Bot, db *eventlog.DB, id event.CampaignID) *campaign.State {
	t.Helper()
	var g *play.Game
	open := func(tx *eventlog.Tx) (err error) {
		g, err = b.Campaigns.Work(tx).Open(id, play.Caller{})
		return err
	}
	err := db.View(open)
	if errors.Is(err, play.ErrNotLoaded) {
		var replay play.Replay
		if replay, err = b.Campaigns.Replay(context.Background(), id); err == nil {
			b.Campaigns.Keep(replay)
			err = db.View(open)
		}
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	return g.State
}

var sameState = cmp.Options{
	cmpopts.EquateEmpty(),
	cmp.Exporter(func(reflect.Type) bool { return true }),
	cmp.Comparer(func(a, b *rules.Ruleset) bool { return a == b || a.Export() == b.Export() }),
}

// CheckReplay fails unless the state that the bot holds is the one that it would load after a
// restart, and the one that the journal folds, and unless the players' own events tell them the
// same of all that they may know.
func CheckReplay(t Fataler, b *bot.Bot, db *eventlog.DB, id event.CampaignID) {
	t.Helper()
	held := State(t, b, db, id)
	reloaded, err := play.Load(db, id)
	if err != nil {
		t.Fatalf("%v", err)
	}
	if diff := cmp.Diff(held, reloaded, sameState, cmpopts.IgnoreFields(campaign.State{}, "history.exempt")); diff != "" {
		t.Fatalf("a restart would change the state (-held +loaded):\n%s", diff)
	}

	log := OpenLog(t, db, id)
	folded, err := log.State(event.Viewer{GM: true})
	if err != nil {
		t.Fatalf("%v", err)
	}
	shared := cmpopts.IgnoreFields(campaign.State{}, "Seq", "history", "lastCharacter")
	if diff := cmp.Diff(held, folded, sameState, shared); diff != "" {
		t.Fatalf("the journal's state differs (-held +folded):\n%s", diff)
	}

	players, err := log.State(event.Viewer{})
	if err != nil {
		t.Fatalf("%v", err)
	}
	byID := cmpopts.SortSlices(func(a, b *campaign.Character) bool { return a.ID < b.ID })
	if diff := cmp.Diff(forPlayers(held), players, sameState, shared, byID); diff != "" {
		t.Fatalf("the players' state differs (-want +folded):\n%s", diff)
	}
}

// forPlayers returns what the table should know of a state.
func forPlayers(s *campaign.State) *campaign.State {
	seen := *s
	seen.Characters, seen.Entries = nil, slices.DeleteFunc(slices.Clone(s.Entries), func(e *campaign.Entry) bool { return e.Secret })
	seen.Counters.Secret = nil
	for _, whole := range s.Characters {
		c := *whole
		c.SecretMarks = nil
		if c.NPC {
			c = campaign.Character{
				Character: event.Character{ID: c.ID, NPC: true, CopyOf: c.CopyOf, Retired: c.Retired, Portrait: c.Portrait, Sheet: event.Sheet{Name: c.Name()}},
				Condition: event.Condition{Character: c.ID, Status: c.Condition.Status, Horde: c.Condition.Horde},
				Veiled:    true,
			}
			for _, state := range whole.Condition.States {
				c.Condition.States = append(c.Condition.States, event.State{Name: state.Name})
			}
		}
		if s.Known(whole) {
			seen.Characters = append(seen.Characters, &c)
		}
	}
	return &seen
}
