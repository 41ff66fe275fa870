package chatter

import (
	"strings"
	"testing"
)

func TestLikely(t *testing.T) {
	for want, posts := range map[bool][]string{
		true: {"jajajaja", "JAJSJAJS", "Ok.", "valeee", "👍🏽", "@marta_r", "/tirra sigilo", "7t sigilo", "¿Qué tiro?",
			"el jueves no puedo, tengo examen", "lol\n\nbrb", "whose turn is it"},
		false: {"", " \n", "—No.", "- Vale", "No.", "«Ja, ja, ja»", "...", "* * *", "abro la puerta", "Tiro la puerta abajo.",
			"jajaja\nAbro la puerta.", "Salto la valla (¿qué tiro?)", strings.Repeat("jaja ", 100)},
	} {
		for _, post := range posts {
			if got := Likely(post); got != want {
				t.Errorf("Likely(%q) = %v", post, got)
			}
		}
	}
}
