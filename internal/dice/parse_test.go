package dice_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/locale"
	_ "cronista/internal/seeded"
)

func parse(t testing.TB, text string) dice.Expr {
	t.Helper()
	e, err := dice.Parse(text)
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return e
}

func TestParse(t *testing.T) {
	for typed, want := range map[string]string{
		"2d6+1": "2d6+1", " 2 D 6 + 1 ": "2d6+1", "d20": "1d20", "d%": "1d100", "7": "7", "-3": "-3",
		"1d20 -5": "1d20-5", "1d6 + -1": "1d6-1", "1d6−2": "1d6-2", "1d6 – 2": "1d6-2", "1d6—2": "1d6-2",
		"4d8+16-2d4": "4d8-2d4+16", "-1d4": "-1d4", "d10!": "1d10!", "100d1000": "100d1000",
		"4d6kh3": "4d6kh3", "4d6k3": "4d6kh3", "2d20KL": "2d20kl1", "1d6+1000000": "1d6+1000000",
		"1o3d10": "1o3d10", "3o10 + 2": "1o3d10+2", "1o5d10": "1o5d10", "1o3d10!": "1o3d10",
		"1mín3d10": "1min3d10", "1MÁX3d10": "1max3d10", "1o3D10+": "1max3d10", "5+1o3d10-": "1min3d10+5",
		"1o5d10+": "1o5d10↑", "1o7d10↓↓+1": "1o7d10↓↓+1", "１ｄ６": "1d6",
		"1d12-(1d4-(3+1d2))": "1d12-1d4+1d2+3", "4d6dl1": "4d6kh3", "4d6 dh": "4d6kl3", "1d6+2*3": "1d6+6", "(1o3d10+)+1": "1max3d10+1",
	} {
		if got := parse(t, typed).String(); got != want {
			t.Errorf("Parse(%q) = %s, want %s", typed, got, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for typed, want := range map[string]string{
		"": "No entiendo", "sigilo": "«sigilo»", "1d6 2": "No entiendo", "1d6+": "No entiendo", "2d": "No entiendo",
		"2o3d10": "No entiendo", "4d6kh3!": "explosión", "1d6*2": "multiplica o divide", "1d6+destreza": "No entiendo",
		"4d6dl4": "dejar al menos uno", "(1d6": "paréntesis", strings.Repeat("(", 5000): "uno dentro de otro", "1d6+9999*9999": "millón",
		"9999999d999999999": "1 a 100 dados", "0d6": "1 a 100 dados", "60d6+41d6": "1 a 100 dados",
		"1d1!": "2 a 1000 caras", "1d1001": "2 a 1000 caras", "103d10": "letra o",
		"1d6+99999999999999999999": "millón", "1000000+1": "millón", "2d6kh3": "quedarte con", "2d6kl0": "quedarte con",
		"1o4d10": "central", "1o99d10": "11 dados", "1max9d2": "casi siempre",
	} {
		_, err := dice.Parse(typed)
		if got, _ := locale.For(event.Spanish).Refusal(err); !strings.Contains(got, want) {
			t.Errorf("Parse(%q) says %q, want it to mention %q", typed, got, want)
		}
	}
}

func TestLooks(t *testing.T) {
	for _, word := range []string{"2d6", "D20", "d%", "-1d4", "3o10", "1mín3d10", "1d1!", "9999999d999999999", "5+2d6", "2d"} {
		if !dice.Looks(word) {
			t.Errorf("%q should look like dice", word)
		}
	}
	for _, word := range []string{"", "15", "+2", "15m", "destreza", "d", "dados", "R2D2", "MG42", "x8", "2do"} {
		if dice.Looks(word) {
			t.Errorf("%q should not look like dice", word)
		}
	}
}

func TestTextForm(t *testing.T) {
	for typed, want := range map[string]string{"": "no", "No": "no", "0": "no", "1D6 - 2": "1d6-2"} {
		e := parse(t, "9d9")
		if err := e.UnmarshalText([]byte(typed)); err != nil {
			t.Fatal(err)
		}
		if got, _ := e.MarshalText(); string(got) != want {
			t.Errorf("%q is written %q, want %q", typed, got, want)
		}
	}
}

func TestExplodingAndPlusCopy(t *testing.T) {
	e := parse(t, "2d6+2d8kh1+1")
	got := e.Exploding().Plus(parse(t, "1d4+2"))
	if got.String() != "2d6!+2d8kh1+1d4+3" || e.String() != "2d6+2d8kh1+1" {
		t.Errorf("got %v from %v", got, e)
	}
}

// checkNotation holds for any text: it is refused in both languages, or it round-trips and can be thrown.
func checkNotation(t rapid.TB, text string) {
	if scanned, size, err := dice.Scan(text, nil); err == nil {
		if again, _, err := dice.Scan(scanned.String(), nil); err != nil || size > len(text) || again.String() != scanned.String() {
			t.Fatalf("%d bytes of %q are written %q, which reads as %v, %v", size, text, scanned, again, err)
		}
	}
	e, err := dice.Parse(text)
	if err != nil {
		for _, lang := range []event.Language{event.Spanish, event.English} {
			if said, ok := locale.For(lang).Refusal(err); !ok || strings.HasPrefix(said, "⟦") {
				t.Fatalf("Parse(%q): %v is worded %q", text, err, said)
			}
		}
		return
	}
	if again, err := dice.Parse(e.String()); err != nil || !cmp.Equal(e, again) {
		t.Fatalf("%q is written %q, which reads as %v, %v", text, e, again, err)
	}
	thrown, err := e.Throw(dice.Sealed(dice.Seed{}, len(text)))
	if err != nil {
		t.Fatalf("throwing %v: %v", e, err)
	}
	for _, pool := range thrown {
		if value, err := replay(pool.Pool, pool.Faces); err != nil || value != pool.Value {
			t.Fatalf("%v threw %v = %d, recomputed as %d, %v", pool.Pool, pool.Faces, pool.Value, value, err)
		}
	}
}

func TestAnyTextIsRefusedOrRoundTrips(t *testing.T) {
	const term = `(1(o|min|max)[0-9]d[1-9]0?[↑↓]?|[0-9]{0,2}d[1-9][0-9]?(!|k[hl][0-9])?|[0-9]{1,7})`
	texts := rapid.OneOf(rapid.String(), rapid.StringMatching(`[0-9dDoklh!%+\-*/() ]{0,12}`),
		rapid.StringMatching(`-?`+term+`( ?[+\-−] ?`+term+`){0,3}[+\-]?`))
	rapid.Check(t, func(t *rapid.T) {
		for _, text := range rapid.SliceOfN(texts, 20, 20).Draw(t, "texts") {
			checkNotation(t, text)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"2d6+1", "1o3d10+", "4d6kh3-d%", "1mín3d10", "3o10 + -2", "1o7d10↓", "d2!", "(4d6dl1-(2+d4))*3/2"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { checkNotation(t, text) })
}
