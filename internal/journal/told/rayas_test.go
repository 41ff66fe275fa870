package told_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cronista/internal/event"
	"cronista/internal/journal/told"
	_ "cronista/internal/seeded"
)

func TestRayas(t *testing.T) {
	for typed, want := range map[string]string{
		"-Hola -dijo-. ¿Vienes?":                "—Hola —dijo—. ¿Vienes?",
		"- Hola - dijo - y se fue.":             "—Hola —dijo— y se fue.",
		"--No --susurro--, ahora no.":           "—No —susurro—, ahora no.",
		"–Sí –dice.":                            "—Sí —dice.",
		"—Ya voy -grito-.":                      "—Ya voy —grito—.",
		"-¿Qué?-pregunto.":                      "—¿Qué? —pregunto.",
		"-Hola- dijo ella.":                     "—Hola —dijo ella.",
		"-Vete. -Le doy la espalda-. Ya.":       "—Vete. —Le doy la espalda—. Ya.",
		"-...no sé":                             "—...no sé",
		"Me giro. -¿Quién va? -pregunto-. ¡Eh!": "Me giro. —¿Quién va? —pregunto—. ¡Eh!",
		"Su hermano -el cojo- no vino.":         "Su hermano —el cojo— no vino.",
		"- ¿Vienes?\n- No.":                     "—¿Vienes?\n—No.",
		"-Es franco-alemán, de 1939-1945.":      "—Es franco-alemán, de 1939-1945.",
		"-Hace -5 grados -dice-, o 3 - 2.":      "—Hace -5 grados —dice—, o 3 - 2.",
		"-La pre- y la posguerra.":              "—La pre- y la posguerra.",
		"-P-p-por favor.":                       "—P-p-por favor.",

		"Llevo:\n- cuerda\n- Farol": "", "-3 PV": "", "---": "", "Madrid - Lisboa": "", "-_-": "", "—Ya está —dijo—.": "", "-": "",
	} {
		if want == "" {
			want = typed
		}
		if got := told.Rayas(event.Plain(typed)).String(); got != want {
			t.Errorf("%q is set as %q, want %q", typed, got, want)
		}
	}
}

func TestRayasKeepStylesAndLeaveCode(t *testing.T) {
	bold, code := event.Style{Bold: true}, event.Style{Code: true}
	got := told.Rayas(event.Plain("-").Add("Corre", bold).Add(" -dice- ", event.Style{}).Add("ls -l", code))
	if want := event.Plain("—").Add("Corre", bold).Add(" —dice— ", event.Style{}).Add("ls -l", code); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestRayasChangeOnlyDashesAndSpaces(t *testing.T) {
	rest := strings.NewReplacer("-", "", "–", "", "—", "", " ", "")
	rapid.Check(t, func(t *rapid.T) {
		typed := rapid.StringOf(rapid.SampledFrom([]rune("--–— \n.¿?aY3"))).Draw(t, "typed")
		if got := told.Rayas(event.Plain(typed)).String(); rest.Replace(got) != rest.Replace(typed) {
			t.Fatalf("%q became %q", typed, got)
		}
	})
}
