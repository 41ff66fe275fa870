package verify_test

import (
	"slices"
	"strings"
	"testing"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/verify"
)

// pasting is something that a person might give as a seal, and what they must be told.
type pasting struct {
	name, text string
	verdict    verify.Verdict
	says       []string
}

func pastings(t *testing.T, g played) []pasting {
	digits, newer := g.seals[1].String(), eventlog.Sum([]byte("next week's")).String()
	var groups []string
	for group := range slices.Chunk([]byte(digits), 8) {
		groups = append(groups, string(group))
	}
	proof, err := verify.Proof(g.Log(), table, []int{laterRoll})
	must(t, err)
	other := map[bool]string{true: "1", false: "0"}[digits[40] == '0']

	advice := "empieza por " + digits[:8] + " (sesión 2, 10 de mayo de 2026, 20:"
	proved := []string{"✅ Probado hasta la tirada nº 9 de 10 (sesión 2, 10 de mayo de 2026)", "no prueba: 1.", "Hace falta un sello posterior"}
	older := []string{"✅ Probado hasta la tirada nº 8 de 10 (sesión 1, 3 de mayo de 2026)", "no prueba: 2.", advice}
	mistyped := []string{"Sin probar: el sello está mal copiado", advice}
	return []pasting{
		{"bare", digits, verify.Proved, proved},
		{"in capitals", "  " + strings.ToUpper(digits) + "\n", verify.Proved, proved},
		{"on two lines", digits[:30] + "\r\n" + digits[30:], verify.Proved, proved},
		{"in its message", "Cronista, [3/5/26 20:14]\n🔏 Sello de la sesión 12\n`" + digits + "`\nGuárdalo.", verify.Proved, proved},
		{"in groups", "el sello de " + strings.Join(groups, "\u00a0") + " de cada día", verify.Proved, proved},
		{"in groups after a time", "[3/5/26 20:14] " + strings.Join(groups, " "), verify.Proved, proved},
		{"joined to a time", "10.05.2026 20:14" + digits + "20:15", verify.Proved, proved},
		{"two together", g.seals[0].String() + "\n" + digits, verify.Proved, proved},
		{"an older one", g.seals[0].String(), verify.Proved, older},
		{"a roll's proof", proof.String(), verify.Proved, older},

		{"none", "", verify.Unproved, []string{"Sin probar: todo cuadra, pero falta un sello", advice}},
		{"the first", g.first.String(), verify.Unproved, []string{"anterior a todas las tiradas", advice}},
		{"a newer one", newer, verify.Unproved, []string{"no está en este registro", "más reciente", advice, "se ha reescrito"}},
		{"one known and one not", g.seals[0].String() + " " + newer, verify.Unproved, []string{"no está", "Aun así, hasta la tirada nº 8"}},
		{"a wrong digit", digits[:40] + other + digits[41:], verify.Unproved, mistyped},
		{"a letter for a digit", digits[:31] + "O" + digits[32:], verify.Unproved, mistyped},
		{"cut short", digits[:60], verify.Unproved, mistyped},
	}
}

func parse(t *testing.T, text string) verify.Kept {
	kept, err := verify.ParseSeals(text)
	if text != "" {
		must(t, err)
	}
	return kept
}

func TestWhatEachSealProves(t *testing.T) {
	g := play(t)
	for _, c := range pastings(t, g) {
		t.Run(c.name, func(t *testing.T) {
			report, err := verify.Log(g.Log(), table, parse(t, c.text))
			must(t, err)
			text := report.Text(spanish).String()
			if report.Verdict() != c.verdict || strings.Contains(text, "❌") || strings.Contains(text, g.seals[1].String()) {
				t.Errorf("the verdict is %s:\n%s", report.Verdict(), text)
			}
			expectText(t, text, c.says...)
			expectWorded(t, report)
		})
	}
}

func TestWhatIsNoSeal(t *testing.T) {
	for _, text := range []string{"", "hola", "1234", "Cronista, [25/12/2026 20:14]: acabada la cabeceada de 1942"} {
		if got, err := verify.ParseSeals(text); err == nil {
			t.Errorf("%q gives %v", text, got)
		}
	}
}

func TestTheHashOfAnotherRecordProvesNothing(t *testing.T) {
	g := play(t)
	f := newForger(t, g.Log())
	for _, seq := range []uint64{f.roll(openRoll), f.roll(secretRoll)} {
		if report, err := verify.Log(g.Log(), table, keep(f.records[seq-1].Hash)); err != nil || report.Doubt != verify.UnknownSeal {
			t.Errorf("record %d gives %s, %v", seq, report.Text(english), err)
		}
	}
}

// moved has so many rolls whose seed was lost, and two whose seed was not.
func moved(t *testing.T, lost int) (*jt.Game, eventlog.Hash) {
	g := jt.New(t)
	for n := range lost + 2 {
		if n == lost {
			g.Seeds = nil
		}
		g.Do(jt.Ana, jt.Dice("1d6"))
	}
	g.Do(jt.GM, (*jt.Action).Renew)
	return g, g.Head().Hash
}

func TestLostSeedsLimitAProof(t *testing.T) {
	for lost, says := range map[int]string{
		1: "✅ Probado hasta la tirada nº 3 de 3 (antes de la primera sesión, 3 de mayo de 2026)",
		2: "⚪ Sin probar: no se pueden comprobar los dados",
	} {
		g, seal := moved(t, lost)
		report, err := verify.Log(g.Log(), event.Viewer{}, keep(seal))
		if must(t, err); !report.Intact() {
			t.Errorf("with %d lost, it is not intact", lost)
		}
		expectText(t, report.Text(spanish).String(), says, "⚠️")
	}
}
