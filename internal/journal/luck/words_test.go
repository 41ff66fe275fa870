package luck_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"cronista/internal/event"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/luck"
	"cronista/internal/locale"
)

func measure(t *testing.T, g *jt.Game, v event.Viewer) luck.Report {
	t.Helper()
	report, err := luck.Measure(g.Log(), v)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// worded returns a report as /suerte and `journal stats` give it.
func worded(t *testing.T, r luck.Report, p locale.Printer) (chat, table string) {
	t.Helper()
	var out strings.Builder
	if err := r.Table(&out, p); err != nil {
		t.Fatal(err)
	}
	return r.Chat(p).String(), out.String()
}

// says fails unless both the chat and the terminal have every part.
func says(t *testing.T, r luck.Report, p locale.Printer, parts ...string) {
	t.Helper()
	chat, table := worded(t, r, p)
	for _, part := range parts {
		if !strings.Contains(chat, part) || !strings.Contains(table, part) {
			t.Errorf("%q is missing from one of:\n%s\n\n%s", part, chat, table)
		}
	}
}

// cycle shows the faces given, in turn.
func cycle(faces ...int) die {
	drawn := -1
	return func(int) int { drawn++; return faces[drawn%len(faces)] }
}

// level shows every face in turn.
func level() die {
	drawn := -1
	return func(sides int) int { drawn++; return 1 + drawn%sides }
}

func highest(sides int) int { return sides }

func TestItSaysWhatIsLeftOut(t *testing.T) {
	g := jt.Start(t, jt.Config{Settings: event.Settings{TableDice: true}})
	g.Do(jt.Luis, jt.Secret, jt.Dice("1d6"))
	says(t, measure(t, g, event.Viewer{}), spanish, "Aún no hay dados", "Queda fuera 1 tirada secreta.")

	g.Do(jt.Luis, jt.Secret, jt.Dice("1d6"))
	g.Do(jt.GM, jt.Reveal(g.State.Rolls))
	g.Do(jt.Luis, jt.Secret, jt.ByHand(3), jt.Dice("1d6"))
	g.Do(jt.Ana, jt.ByHand(3), jt.Dice("1d6"))
	g.Do(jt.Ana, jt.Dice("1d6"))
	table, gm := measure(t, g, event.Viewer{}), measure(t, g, event.Viewer{GM: true})
	says(t, table, spanish, "No cuentan las tiradas secretas, aunque se hayan revelado",
		"Quedan fuera 3 tiradas secretas y 1 tirada con dados de mesa.")
	says(t, table, english, "3 secret rolls and 1 roll with table dice are left out.")
	says(t, gm, spanish, "incluso en tiradas secretas", "Quedan fuera 2 tiradas con dados de mesa.", "Aquí entran 2 tiradas secretas")
	says(t, gm, english, "2 rolls with table dice are left out.", "This includes 2 secret rolls")

	if len(table.Players) != 1 || table.Players[0].User != jt.Ana || table.Players[0].Rolls != 1 {
		t.Errorf("the table sees %+v, want only Ana's open d6", table.Players)
	}
	if diff := cmp.Diff(table, measure(t, g, event.Viewer{User: jt.Luis.ID})); diff != "" {
		t.Errorf("whoever rolled in secret sees other figures: %s", diff)
	}
}

func TestAVerdictNamesAndShowsItsDice(t *testing.T) {
	type throws map[string]die
	for _, c := range []struct {
		name    string
		loaded  throws
		verdict string
		lines   []string
	}{
		{"a rare die", throws{"25d6": highest}, "no parece casualidad que sus d6 salgan tan altos",
			[]string{"d6: media de 6,0 en 25 dados (lo esperado, 3,5); pesa en el veredicto"}},
		{"two that are enough alone", throws{"40d6": cycle(1), "20d4": cycle(1)}, "que sus d6 y d4 salgan tan bajos",
			[]string{"d6: media de 1,0", "d4: media de 1,0"}},
		{"faces that the average hides", throws{"90d6": cycle(3, 4, 3)}, "que en sus d6 unas caras salgan mucho más que otras",
			[]string{"el 3 salió 60 veces (lo esperado, 15,0)"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			tally := luck.NewTally(event.Viewer{})
			for _, fair := range []string{"40d10", "40d8", "36d12"} {
				throw(t, tally, jt.Ana, fair, level())
			}
			for notation, d := range c.loaded {
				throw(t, tally, jt.Ana, notation, d)
			}
			report := tally.Report(nil)
			says(t, report, spanish, c.verdict)
			for _, line := range c.lines {
				if chat := report.Chat(spanish).String(); !strings.Contains(chat, line) {
					t.Errorf("%q is missing from:\n%s", line, chat)
				}
			}
		})
	}
}

func TestDiceThatAreEnoughOnlyTogetherAreAllNamed(t *testing.T) {
	tally := luck.NewTally(event.Viewer{})
	throw(t, tally, jt.Ana, "2d10", cycle(5, 6))
	throw(t, tally, jt.Ana, "3d4", highest)
	throw(t, tally, jt.Ana, "4d6", highest)
	says(t, tally.Report(nil), spanish, "que sus d6 y d4 salgan tan altos", "pesa en el veredicto")
}

func TestFairDiceDoNotHideWhichWayADriverLeans(t *testing.T) {
	tally := luck.NewTally(event.Viewer{})
	for range 10 {
		throw(t, tally, jt.Ana, "100d10", level())
	}
	throw(t, tally, jt.Ana, "40d6", cycle(5, 6))
	says(t, tally.Report(nil), spanish, "que sus d6 salgan tan altos")
}

func TestTheLinesLeaveNoDieOut(t *testing.T) {
	player := luck.Player{Verdict: luck.High, Drivers: 5}
	for _, sides := range []int{20, 8, 5, 3, 4, 10, 100} {
		d := luck.Die{Faces: make([]int, sides), Count: 1}
		d.Faces[sides-1] = 1
		player.Dice = append(player.Dice, d)
	}
	want := []string{
		"d8: average 8.0 over 1 die (expected 4.5); drives the verdict",
		"d3–d5: average 4.0 over 3 dice (expected 2.5); drives the verdict",
		"d10 and d100: average 55.0 over 2 dice (expected 28.0)",
	}
	if diff := cmp.Diff(want, player.Lines(english, 1, 1)); diff != "" {
		t.Error(diff)
	}
}

func TestTheChatReplyIsOneMessage(t *testing.T) {
	tally := luck.NewTally(event.Viewer{})
	for id := range event.UserID(60) {
		throw(t, tally, event.User{ID: id + 10, Name: strings.Repeat("x", 64)}, "40d10", level())
	}
	for sides := 2; sides <= 400; sides++ {
		throw(t, tally, jt.Ana, fmt.Sprint("9d", sides), highest)
	}
	report := tally.Report(nil)
	report.Scope = luck.Scope{GM: true, SecretCounted: 99999, Secret: 99999, Manual: 99999}
	for p, parts := range map[*locale.Printer][]string{
		&spanish: {"Ana: no parece casualidad", "y otros 393 tipos de dado salgan tan altos", "personas más"},
		&english: {"Ana: it does not look like chance", "and 393 other kinds of die", "more people"},
	} {
		chat := report.Chat(*p).String()
		if length := len(utf16.Encode([]rune(chat))); length > 4096 {
			t.Errorf("the reply has %d characters", length)
		}
		for _, part := range parts {
			if !strings.Contains(chat, part) {
				t.Errorf("%q is missing from:\n%s", part, chat)
			}
		}
	}
}

func TestCriticalsAndFumblesOnlyWhereTheGameHasThem(t *testing.T) {
	g := jt.Start(t, jt.Config{Ruleset: "moderno"})
	hero := g.Player(jt.Ana, "Winston")
	expect := func(when string, criticals, fumbles bool) {
		t.Helper()
		chat, table := worded(t, measure(t, g, event.Viewer{}), spanish)
		for _, text := range []string{chat, strings.ToLower(table)} {
			if strings.Contains(text, "crítico") != criticals || strings.Contains(text, "pifia") != fumbles {
				t.Errorf("%s:\n%s", when, text)
			}
		}
	}
	rule := func(key, value string) { g.Do(jt.GM, func(a *jt.Action) error { return a.Amend(key, value) }) }

	g.Do(jt.Ana, jt.Dice("1d6"))
	expect("with neither", false, false)
	rule("pifia", "unos")
	expect("with fumbles as a house rule", false, true)
	rule("pifia", "no")
	rule("critico_margen", "5")
	expect("with criticals as a house rule", true, false)
	g.Rig(event.Critical).Do(jt.Ana, jt.Check(hero, "Sigilo", 1))
	rule("critico_margen", "0")
	expect("with a critical from before the rule went", true, false)
}
