package marks_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cronista/internal/event"
	"cronista/internal/marks"
	_ "cronista/internal/seeded"
)

func TestWhatIsTypedReadsAndIsWrittenTheSame(t *testing.T) {
	type style = event.Style
	for typed, want := range map[string]event.Text{
		"Subo al **vagón**.":              event.Plain("Subo al ").Add("vagón", style{Bold: true}).Add(".", style{}),
		"||Fue __ella__||":                event.Text{}.Add("Fue ", style{Spoiler: true}).Add("ella", style{Spoiler: true, Italic: true}),
		"*sonríe* y 2**3 [[sigilo 15]]":   event.Plain("*sonríe* y 2**3 [[sigilo 15]]"),
		`\*\*no\*\*`:                      event.Plain("**no**"),
		`[a] [mapa](https://x.es/a\(b\))`: event.Plain("[a] ").Add("mapa", style{URL: "https://x.es/a(b)"}),
		"Dice:\n> uno\n> dos\nFin > 3":    event.Plain("Dice:\n").Add("uno\ndos", style{Quote: true}).Add("\nFin > 3", style{}),
		`C:\ruta`:                         event.Plain(`C:\ruta`),
	} {
		if got := marks.Read(typed); !slices.Equal(got, want) {
			t.Errorf("%q reads as %+v", typed, got)
		}
		if got := marks.Write(want); got != typed {
			t.Errorf("%q is written as %q", typed, got)
		}
	}
}

// letters returns a text as its characters, each with its style. A line break has none to see.
func letters(text event.Text) (all event.Text) {
	for _, span := range text {
		for _, r := range span.Text {
			if all = all.Add(string(r), span.Style); r == '\n' {
				all[len(all)-1].Style = event.Style{}
			}
		}
	}
	return all
}

func TestEveryTextComesBackAsItWas(t *testing.T) {
	piece := rapid.SampledFrom(strings.Split("a,ñ, ,\n,*,**,_,__,|,||,~~,++,`,[,],(,),](,\\,> ,[[a]]", ","))
	words := rapid.Map(rapid.SliceOfN(piece, 1, 5), func(all []string) string { return strings.Join(all, "") })
	rapid.Check(t, func(t *rapid.T) {
		var text event.Text
		quoted := rapid.Bool().Draw(t, "quoted")
		for range rapid.IntRange(0, 5).Draw(t, "spans") {
			on := rapid.SliceOfN(rapid.Bool(), 7, 7).Draw(t, "styles")
			style := event.Style{Bold: on[0], Italic: on[1], Underline: on[2], Strike: on[3], Spoiler: on[4], Code: on[5], Quote: quoted}
			if on[6] {
				style.URL = words.Draw(t, "url")
			}
			text = text.Add(words.Draw(t, "text"), style)
		}
		if got := marks.Read(marks.Write(text)); !slices.Equal(letters(got), letters(text)) {
			t.Fatalf("%+v, written as %q, came back as %+v", text, marks.Write(text), got)
		}
	})
}
