package journal_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cronista/internal/event"
	"cronista/internal/journal"
	jt "cronista/internal/journal/journaltest"
)

func TestInsertedNarrationIsToldInItsPlace(t *testing.T) {
	g := jt.New(t)
	g.Session("El molino")
	opened := g.Log().Sessions()[0].Opened
	one, two := g.Narrate("uno"), g.Narrate("dos")
	g.End("")
	g.Session("Vacía")
	g.End("")
	three := g.Narrate("tres")
	between := g.Do(jt.GM, jt.Insert("entre", one.Action, true))
	g.Do(jt.GM, jt.Insert("antes de entre", between.Action, false))
	g.Do(jt.GM, jt.Insert("primero", opened, false))
	g.Do(jt.GM, jt.Insert("en la vacía", g.Log().Sessions()[1].Opened, false))
	g.Do(jt.GM, jt.Retract(g.Do(jt.GM, jt.Insert("quitado", three.Action, false))))
	g.Do(jt.GM, jt.Move(two, between, false))
	g.Do(jt.GM, jt.Edit(between, event.Plain("en medio")))

	l := g.Log()
	var got []string
	for e, err := range l.Entries(event.Viewer{}) {
		if err != nil {
			t.Fatal(err)
		}
		if post, ok := e.Data.(*event.Post); ok {
			got = append(got, fmt.Sprint(e.Session, " ", post.Text.String()))
			if l.SessionOf(e.Action) != e.Session || !e.InSession || e.Time.After(three.Time) {
				t.Errorf("%q is said to be of session %d, at %v", post.Text, l.SessionOf(e.Action), e.Time)
			}
		}
	}
	want := []string{"1 primero", "1 uno", "1 antes de entre", "1 dos", "1 en medio", "2 en la vacía", fmt.Sprint(l.SessionOf(three.Action), " tres")}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	var history []journal.Change
	for e, err := range l.SessionEntries(event.Viewer{GM: true}, 1) {
		if err != nil {
			t.Fatal(err)
		}
		if e.Action == between.Action {
			history = e.History
		}
	}
	if len(history) != 2 || history[0].Kind != journal.Added || !history[0].Time.Equal(between.Time) {
		t.Errorf("its history is %+v", history)
	}
}

func TestTheCoverIsTheLastChoiceThatStands(t *testing.T) {
	g := jt.New(t)
	first, _ := g.Photo("uno")
	second, _ := g.Photo("dos")
	expect := func(want event.ActionID) {
		if t.Helper(); g.Log().Cover() != want {
			t.Errorf("the cover is %d, want %d", g.Log().Cover(), want)
		}
	}
	expect(0)
	choice := g.Do(jt.GM, jt.Cover(first))
	g.Do(jt.GM, jt.Cover(second))
	expect(second.Action)
	g.Do(jt.GM, jt.Retract(second))
	expect(first.Action)
	g.Do(jt.GM, jt.Revert(choice))
	expect(0)
}
