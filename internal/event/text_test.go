package event_test

import (
	"slices"
	"testing"

	"cronista/internal/event"
)

func TestText(t *testing.T) {
	bold := event.Style{Bold: true}
	text := event.Plain(" ¿Qué ").Add("", bold).Add("ves? ", bold)
	inline := event.Text{{Text: "[[1d6]]", Roll: 4}}
	for _, tc := range []struct {
		name      string
		got, want event.Text
	}{
		{"nothing makes no span", event.Plain(""), nil},
		{"whole", text, event.Text{{Text: " ¿Qué "}, {Text: "ves? ", Style: bold}}},
		{"a slice across styles", text.Slice(3, 10), event.Text{{Text: "Qué "}, {Text: "ve", Style: bold}}},
		{"a slice at a boundary", text.Slice(8, 11), event.Text{{Text: "ves", Style: bold}}},
		{"a slice past both ends", text.Slice(-5, 99), text},
		{"a backward slice", text.Slice(5, 3), nil},
		{"a slice keeps its roll", inline.Slice(2, 5), event.Text{{Text: "1d6", Roll: 4}}},
		{"trimmed", text.TrimSpace(), event.Text{{Text: "¿Qué "}, {Text: "ves?", Style: bold}}},
		{"only space", event.Plain(" \n").Add("\u00a0", bold).TrimSpace(), nil},
	} {
		if !slices.Equal(tc.got, tc.want) {
			t.Errorf("%s: got %#v, want %#v", tc.name, tc.got, tc.want)
		}
	}
	if got := text.Add("nada", event.Style{Spoiler: true}).String(); got != " ¿Qué ves? nada" {
		t.Errorf("String() = %q", got)
	}
}
