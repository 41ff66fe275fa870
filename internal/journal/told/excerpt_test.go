package told_test

import (
	"testing"

	"cronista/internal/event"
	"cronista/internal/journal/told"
)

func TestExcerpt(t *testing.T) {
	spoiler := event.Style{Spoiler: true}
	for want, text := range map[string]event.Text{
		"uno dos":         event.Plain(" uno\n\ndos "),
		"una frase…":      event.Plain("una frase, demasiado larga"),
		"a ▒▒▒ 🎲":         {{Text: "a "}, {Text: "b", Style: spoiler}, {Text: "[[d6]]", Style: spoiler, Roll: 1}, {Text: " "}, {Text: "[[d6]]", Roll: 2}},
		"aaaaaaaaaaa👩‍🚀…": event.Plain("aaaaaaaaaaa👩‍🚀👩‍🚀"),
	} {
		if got := told.Excerpt(text, 12); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
