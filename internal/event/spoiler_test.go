package event_test

import (
	"slices"
	"testing"

	"cronista/internal/event"
)

func TestSpoilersInStoredStrings(t *testing.T) {
	spoiler := event.Style{Spoiler: true}
	typed := event.Plain("Muere ").Add("el ", spoiler).Add("rey", event.Style{Spoiler: true, Bold: true})
	if got := typed.Marked(); got != "Muere ||el rey||" {
		t.Errorf("stored as %q", got)
	}
	if got, want := event.Unmarked(typed.Marked(), event.Style{}), event.Plain("Muere ").Add("el rey", spoiler); !slices.Equal(got, want) {
		t.Errorf("read back as %v", got)
	}
	for stored, want := range map[string]string{
		"nada": "nada", "a || b": "a || b", "||a|| y ||b|| o ||c": "▒▒▒ y ▒▒▒ o ||c", "a||||b": "ab", "": "",
	} {
		if got := event.Masked(stored); got != want {
			t.Errorf("%q is masked as %q, want %q", stored, got, want)
		}
	}
}
