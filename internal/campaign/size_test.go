package campaign_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"cronista/internal/campaign"
	"cronista/internal/costtest"
	"cronista/internal/event"
	"cronista/internal/rules"
)

// fold takes an action of the GM's and keeps no copy of its events. They are decoded, as in a replay.
func (g *game) fold(do func(*action) error) error {
	a := g.Begin(campaign.Context{By: gm})
	if err := do(a); err != nil {
		return err
	}
	outcome, err := a.Finish()
	g.must(err)
	for _, e := range outcome.Events {
		body, err := key.Encode(e)
		g.must(err)
		e, err = key.Decode(e.Seq, body)
		g.must(err)
		g.must(g.Apply(e))
	}
	return nil
}

// retiredCopies makes copies of a sheet, and retires them.
func retiredCopies(sheet event.Sheet) func(*action) error {
	return func(a *action) error {
		ids, err := a.Copy(sheet, campaign.MaxCopies)
		if err != nil {
			return err
		}
		return campaign.Each(ids, a.Retire)
	}
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestStateStaysWithinItsSize(t *testing.T) {
	g := newGame(t, "1942")
	sheet := g.sheet("Sabio", "")
	sheet.Story = strings.Repeat("🎲", 8000)
	for i := range 340 {
		sheet.Skills[costtest.Similar("hab", i)] = 1
	}
	before := liveBytes()
	wantAtMost := func(what string, most int) {
		t.Helper()
		if kept := liveBytes() - before; kept > most {
			t.Errorf("%s: %d MB kept, want at most %d", what, kept>>20, most>>20)
		}
	}
	var err error
	for err == nil {
		err = g.fold(retiredCopies(sheet))
	}
	wantRefusal(t, err, "cast.no_room")
	wantAtMost("a full cast", campaign.MaxCastBytes)

	for range campaign.MaxUndo {
		g.must(g.fold(func(a *action) error { sheet.XP++; return a.Rewrite(1, sheet) }))
	}
	wantAtMost("old sheets", campaign.MaxCastBytes+campaign.MaxUndoBytes)

	for i := range 8 {
		largest, err := rules.Load(fmt.Sprintln(costtest.LargestRuleset(), "#", i), nil)
		g.must(err)
		g.must(g.fold(func(a *action) error { return a.ReplaceRuleset(largest) }))
	}
	for i := range 30 {
		g.must(g.fold(func(a *action) error { return a.Amend("descanso", fmt.Sprint(i+1)) }))
	}
	wantAtMost("old rules", campaign.MaxCastBytes+campaign.MaxUndoBytes+g.Rules.Size())
	for range 31 {
		g.must(g.fold(undo))
	}
	equal(t, "the ruleset before the last", strings.HasSuffix(g.Source, "# 6\n"), true)
}

func TestOrdinarySessionCanBeUndoneWhole(t *testing.T) {
	g := newGame(t, "apoptosis")
	ada := g.create(ana, "Ada", "Sigilo 3, Katana")
	for i := range campaign.MaxUndo {
		g.must(g.fold(func(a *action) error {
			if i%10 == 0 {
				return a.Amend("arma", costtest.Word(i)+" 1d6")
			}
			return a.Award([]id{ada}, 1)
		}))
	}
	equal(t, "actions", len(g.Undoable()), campaign.MaxUndo)
}

func TestRetiredCharactersAreLimited(t *testing.T) {
	g := newGame(t, "1942")
	for range campaign.MaxCast / campaign.MaxCopies {
		g.must(g.fold(retiredCopies(g.sheet("Zombi", ""))))
	}
	wantRefusal(t, g.fold(retiredCopies(g.sheet("Zombi", ""))), "cast.too_many_ever")

	var err error
	for next := id(1); err == nil; next++ {
		err = g.fold(func(a *action) error { return a.Assign(next, ana) })
	}
	wantRefusal(t, err, "cast.full")
	equal(t, "back in play", len(g.Party()), campaign.MaxCharacters)
}
