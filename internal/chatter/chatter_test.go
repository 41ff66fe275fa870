package chatter

import (
	"slices"
	"strings"
	"testing"
)

func TestLikely(t *testing.T) {
	for want, posts := range map[bool][]string{
		true: {"jajajaja", "JAJSJAJS", "Ok.", "valeee", "👍🏽", "@marta_r", "/tirra sigilo", "7t sigilo", "¿Qué tiro?",
			"el jueves no puedo, tengo examen", "lol\n\nbrb", "whose turn is it",
			"*vagón", `\roll notice`, "2d6", "vale gracias", "el jueves no puedo", "me toca"},
		false: {"", " \n", "—No.", "- Vale", "No.", "«Ja, ja, ja»", "...", "* * *", "abro la puerta", "Tiro la puerta abajo.",
			"Puri: hola", "*asiente*", "me toca una mano helada", "Tiro la puerta abajo",
			"jajaja\nAbro la puerta.", "Salto la valla (¿qué tiro?)", strings.Repeat("jaja ", 100)},
	} {
		for _, post := range posts {
			if got := Likely(post); got != want {
				t.Errorf("Likely(%q) = %v", post, got)
			}
		}
	}
}

func TestSpeechIsNeverChatter(t *testing.T) {
	for _, p := range readPosts(t, "tuning") {
		for _, speech := range []string{"—" + p.text, "«" + p.text + "»", p.text + "\n—No."} {
			if Likely(speech) {
				t.Errorf("%q is taken for chatter", speech)
			}
		}
	}
}

func TestEveryPhraseOfTheListsCanMatch(t *testing.T) {
	standIns := []string{laughter, mention, link, dice, clock, number, emoji, start, end}
	for heading, phrase := range entries(anyLanguage + spanish + english) {
		words := strings.Fields(phrase)
		if _, ok := weights[heading]; !ok || len(words) == 0 || len(words) > maxPhrase {
			t.Errorf("%s %q: want a known list, and 1 to %d words", heading, phrase, maxPhrase)
		}
		for _, word := range words {
			if !slices.Contains(standIns, word) && !slices.Equal(split(word), []string{word}) {
				t.Errorf("%s %q: no post has the word %q", heading, phrase, word)
			}
		}
	}
}

func BenchmarkLikely(b *testing.B) {
	for name, post := range map[string]string{
		"usual": "Me acerco a la barra y pido una cerveza.",
		"worst": strings.Repeat("b ", maxBytes/2),
		"long":  strings.Repeat("La arena lo cubre todo. ", 170),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Likely(post)
			}
		})
	}
}
