package view

import (
	"testing"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/locale"
)

func TestOutcomeTellsTheUnconsciousFromTheDead(t *testing.T) {
	fighter := func(name string, status event.Status, horde *int) *campaign.Character {
		c := &campaign.Character{}
		c.Sheet.Name, c.Condition.Status, c.Condition.Horde = name, status, horde
		return c
	}
	got := Outcome(locale.For(event.Spanish), []*campaign.Character{
		fighter("Zombi", event.Dead, new(0)), fighter("Chema", event.Unconscious, nil), fighter("Ratas", event.Healthy, new(4)),
		fighter("Olmo", event.Dead, nil), fighter("Vera", event.Wounded, nil), fighter("Inés", event.Unconscious, nil),
	})
	want := "En pie: Ratas (horda de 4) y Vera.\nChema e Inés están inconscientes.\nOlmo ha muerto.\nNo queda nadie de la horda Zombi."
	if got.String() != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
