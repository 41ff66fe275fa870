package mend

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"cronista/internal/event"
)

// styled reads a text in which * turns bold on and off, | a spoiler, and a span in {} is a roll.
func styled(marked string) (text event.Text) {
	var span event.Span
	for _, r := range marked + "}" {
		if !strings.ContainsRune("*|{}", r) {
			span.Text += string(r)
			continue
		}
		if span.Text != "" {
			text = append(text, span)
		}
		span.Text, span.Roll = "", strings.Count(string(r), "{")
		span.Bold, span.Spoiler = span.Bold != (r == '*'), span.Spoiler != (r == '|')
	}
	return text
}

func TestSwap(t *testing.T) {
	for _, c := range []struct{ text, typed, want string }{
		{"Subo al *bagón* de cola", "bagón > vagón", "Subo al *vagón* de cola"},
		{"Subo al *bagón* de cola", "al bagon de>al vagón de", "Subo al *vagón* de cola"},
		{"Subo al bagón", "bagón —> *vagón*", "Subo al *vagón*"},
		{"Bagón tras bagón", "bagón => vagón", "Vagón tras vagón"},
		{"Subo al bagón", "Bagón → vagón", "Subo al vagón"},
		{"Subo al bago\u0301n.", "bagón > vagón", "Subo al vagón."},
		{"elsa y Elsa", "elsa > Elsa", "Elsa y Elsa"},
		{"Él vio el río", "él > ella", "Ella vio el río"},
		{"el elfo del papel", "el > un", "un elfo del papel"},
		{"Uno,\n dos y tres", "uno, dos > Cero", "Cero y tres"},
		{"Es muy muy alto, sí.", "muy muy >", "Es alto, sí."},
		{"Es alto, sí.", ", sí >", "Es alto."},
		{"Bueno voy", "«bueno» >", "voy"},
		{"-No -dijo.", "- > —", "—No —dijo."},
		{"Dijo “no”…", `dijo "no"... > calló`, "Calló"},
		{"Fue el |mayordomo| anoche", "el mayordomo > un criado", "Fue |un criado| anoche"},
		{"Fue el |mayordomo|", "mayordomo > *ama*", "Fue el |*ama*|"},
		{"Con sigilo {[[sigilo 15]]}", "sigilo > calma", "Con calma {[[sigilo 15]]}"},
		{"Subo al vagón", "vagon > vagón", "Subo al vagón"},
	} {
		s, ok := readSwap(styled(c.typed))
		got, want := s.Best(styled(c.text)), styled(c.want)
		if !ok || !slices.Equal(got.Text, want) || (got.Count == 0) != (c.text == c.want) {
			t.Errorf("%q in %q gives %+v, want %+v", c.typed, c.text, got, want)
		}
	}
}

func TestNoSwapBreaksATextOrItsRolls(t *testing.T) {
	pieces := func(from ...string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(from), 0, 8), func(all []string) string { return strings.Join(all, "") })
	}
	letters := []string{"a", "á", "Á", "a\u0301", "İ", "ß", "…", ".", " ", "\n", "\u200d", "🎲", "[", "*", "|", "-"}
	rapid.Check(t, func(t *rapid.T) {
		text := styled(pieces(letters...).Draw(t, "before") + "{[[a]]}" + pieces(letters...).Draw(t, "after"))
		s, ok := readSwap(styled(pieces(letters...).Draw(t, "old") + ">" + pieces(letters...).Draw(t, "new")))
		if !ok {
			return
		}
		got := s.Best(text).Text
		rolls := slices.DeleteFunc(slices.Clone(got), func(span event.Span) bool { return span.Roll == 0 })
		if len(rolls) != 1 || rolls[0].Text != "[[a]]" || slices.ContainsFunc(got, func(span event.Span) bool { return !utf8.ValidString(span.Text) }) {
			t.Fatalf("%+v became %+v", text, got)
		}
	})
}
