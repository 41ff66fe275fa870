package parse_test

import (
	"slices"
	"strings"
	"testing"

	"cronista/internal/bot/parse"
	"cronista/internal/event"
)

func TestAMarkLeavesOutItsLineAndThoseAfter(t *testing.T) {
	for _, mark := range []string{
		"//", "/// ", "off:", "Off : ", "ooc:", "offtopic: ", "off topic:", "off-topic: ", "off rol: ", "Offrol:", "fdr:", "[off] ", "[ooc]",
		"[Off-topic]: ", "(off) ", "(OOC) ", "<ooc> ", "ooc ", "OOC - ", "off - ", "#off ", "*off:* ", "fuera de rol: ", "Fuera del juego:",
		"out of character: ", "\u200e  off: ", "Notas de juego\n\n", "Nota de juego: ", "--- Notas de juego ---\n", "**Notas de juego:**\n",
		"🎲 Notas de juego\n", "[Game notes]\n", "---\nNotas de juego\n", "(( ", "(ooc: ",
	} {
		for _, aside := range []string{mark + "pizza\ny birra", strings.ToUpper(mark) + "pizza"} {
			if got := parse.Story(event.Plain("Corro.\n" + aside)).String(); got != "Corro." {
				t.Errorf("under a post, %q leaves %q", aside, got)
			}
			if !parse.IsAside(event.Plain(aside)) && !strings.HasPrefix(mark, "---\n") {
				t.Errorf("%q is no aside", aside)
			}
		}
	}
}

func TestStory(t *testing.T) {
	for typed, want := range map[string]string{
		"Corre ((hoy (martes) no)) y salta.":    "Corre y salta.",
		"(Duda) y ((uno)) sigue ((dos))":        "(Duda) y sigue",
		"Una\n\nlínea ((en\ndos))":              "Una\n\nlínea",
		"((pizza)) Corre.":                      "Corre.",
		"((pizza) Corre.":                       "Corre.",
		"Uno.\n((pizza))\nDos.":                 "Uno.\nDos.",
		"((a\n// b)) Corre.":                    "Corre.",
		"((a)) // b":                            "",
		"Corre (OOC: ¿tiro (ya)?) y salta.":     "Corre y salta.",
		"(ooc perdón) Corre [Off: [[1d6]]].":    "Corre.",
		"Corre [off]pizza[/off] y salta.":       "Corre y salta.",
		"[off]\npizza\n[/off]\nCorre.":          "Corre.",
		"off: pizza\ny birra\non: Corre.\n// y": "Corre.",
	} {
		if got := parse.Story(event.Plain(typed)).String(); got != want {
			t.Errorf("%q: %q, want %q", typed, got, want)
		}
	}
}

func TestStoryThatIsOnlyLikeAnAside(t *testing.T) {
	for _, typed := range []string{
		"Oficial: alto", "Abre (( sin cerrar", "Voz en off: nadie volvió.", "Off the coast, a light.", "Office: empty.", "FDR habla por la radio.",
		"Lee https://example.org y calla.", "Verso uno // verso dos", "Dice (off the record) que sí.", "Fuera de juego, grita el árbitro.",
		"Notas de juego y partituras cubren la mesa.", "On: así pone el interruptor.", "Off-white walls.", "Ooch, that hurt.", "Uno.\n---\nDos.",
	} {
		if got := parse.Story(event.Plain(typed)).String(); got != typed {
			t.Errorf("%q became %q", typed, got)
		}
	}
}

func TestStoryKeepsItsFormatting(t *testing.T) {
	bold := event.Style{Bold: true}
	typed := event.Plain("((ya)) ").Add("Corro", bold).Add(".\n", event.Style{}).Add("Notas de juego", bold).Add("\npizza", event.Style{})
	if got, want := parse.Story(typed), (event.Text{{Text: "Corro", Style: bold}, {Text: "."}}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestUnmarked(t *testing.T) {
	for typed, want := range map[string]string{
		"// Corro.":             "Corro.",
		"// Corro.\n// Salto.":  "Corro.\nSalto.",
		"[off] Corro.":          "Corro.",
		"((Corro (mucho).))":    "Corro (mucho).",
		"((Corro.":              "Corro.",
		"(OOC: Corro.)":         "Corro.",
		"[off]Corro.[/off]":     "Corro.",
		"((perdón)) Corro.":     "((perdón)) Corro.",
		"Corro.\noff: a cenar.": "Corro.\noff: a cenar.",
	} {
		if got := parse.Unmarked(event.Plain(typed)).String(); got != want {
			t.Errorf("%q: %q, want %q", typed, got, want)
		}
	}
}
