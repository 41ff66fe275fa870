package paste_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"cronista/internal/event"
	"cronista/internal/names"
	"cronista/internal/paste"
	"cronista/internal/rules"
	_ "cronista/internal/seeded"
)

// The arguments of a layout are a trait's name, its value and its attribute's letter.
var layouts = []string{
	"%[1]s %[2]d ", "%[1]s: %[2]d, ", "%[1]s=%[2]d; ", "%[1]s (%[2]d) ", "%[1]s +%[2]d ", "(%[3]s) %[1]s: %[2]d ", "%[1]s %[2]d. ",
	"%[1]s (%[3]s) %[2]d / ", "- %[1]s: %[2]d\n", "%[1]s......%[2]d\n", "| %[1]s | %[2]d |\n", "%[1]s\t%[2]d\t", "%[2]d %[1]s\n",
	"%[1]s\n%[2]d\n", "7. **%[1]s** %[2]d\n", "%[2]d %[1]s, ",
}

// wrap breaks lines at spaces, as a page does.
func wrap(text string, width int) string {
	var out strings.Builder
	column := 0
	for word := range strings.SplitAfterSeq(text, " ") {
		if column+len(word) > width {
			out.WriteString("\n")
			column = 0
		}
		out.WriteString(word)
		column += len(word)
	}
	return out.String()
}

func TestAnyLayoutGivesTheSameSheet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rules.Bundled()[rapid.IntRange(0, len(rules.Bundled())-1).Draw(t, "ruleset")]
		want := r.RandomSheet(nil, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)))
		want.Name = "Ada Vidal"
		layout := rapid.SampledFrom(layouts).Draw(t, "layout")
		lang := rapid.SampledFrom([]event.Language{event.Spanish, event.English}).Draw(t, "language")
		spell := []func(string) string{strings.Clone, strings.ToUpper, names.Fold}[rapid.IntRange(0, 2).Draw(t, "spelling")]
		var body string
		for _, a := range r.Attributes {
			body += fmt.Sprintf(layout, spell(a.In(lang)), want.Attributes[a.Name], a.Letter)
		}
		for _, s := range r.Skills {
			if level := want.Skills[s.Name]; level > 0 {
				body += fmt.Sprintf(layout, spell(s.In(lang)), level, r.Attribute(s.Attribute).Letter)
			}
		}
		if want.Race != "" {
			body += "Raza: " + spell(r.Translate(want.Race, lang)) + ". "
		}
		for _, name := range want.Advantages {
			body += "Ventaja: " + spell(r.Translate(name, lang)) + ". "
		}
		text := want.Name + "\n" + body
		if !strings.ContainsAny(layout, "\n\t") {
			text = wrap(want.Name+" "+body, rapid.IntRange(30, 600).Draw(t, "width"))
		}
		reading, err := paste.Read(r, text, false)
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		if diff := cmp.Diff(want, reading.Sheet, cmpopts.EquateEmpty()); diff != "" || len(reading.Warnings) > 0 {
			t.Fatalf("%s\n%v\n(-written +read)\n%s", text, reading.Warnings, diff)
		}
	})
}
