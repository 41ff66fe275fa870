package paste_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"cronista/internal/card"
	"cronista/internal/costtest"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/names"
	"cronista/internal/paste"
	"cronista/internal/rules"
)

// FuzzRead checks that any text is either refused in words or read as a sound sheet, whose card
// reads back the same, within the bounds on memory. The text is a unit repeated between a prefix and
// a suffix: see costtest.Repeat.
func FuzzRead(f *testing.F) {
	for _, archive := range archives(f) {
		for i, file := range archive.Files {
			text, _, _ := strings.Cut(string(file.Data), arrow)
			f.Add(text, "", uint8(0), "", uint8(i))
		}
	}
	for _, unit := range []string{"@ 3\n", "Sigilo $, ", "(D) @ ", "Equipo: @ x$\n", "Fuerza\tDestreza\n"} {
		f.Add(head, unit, uint8(2), "Nadar 2", uint8(0))
	}
	f.Fuzz(func(t *testing.T, prefix, unit string, doublings uint8, suffix string, which uint8) {
		checkAnyText(t, costtest.Repeat(prefix, unit, costtest.Times(doublings), suffix, paste.MaxBytes), which)
	})
}

// TestAJumbleOfASheetsPieces reaches further into the reader than random bytes soon would.
func TestAJumbleOfASheetsPieces(t *testing.T) {
	piece := rapid.SampledFrom(append(strings.Fields(`Nombre Historia Equipo Idiomas Lenguas Ficha Edad Habilidades Total Nivel PV
		Defensa Dist Ata Abs Daño Arma Armadura absorción 10/20m Bolsa Especialidad Sigilo Pilotar moto Físico Per F D Runas Katana Alemán gratuito y de x no sí mo € años
		0 3 12 -2 1,5 2d6 1o3d10 x3 : = + / * ✓ , . - | ( ) () (I) (4) [x] (*) (gratuito) « » «a» «» 🪪 ● 1.`), "\n", "\n", "\n", "\t"))
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom([]string{"", "Ada\nD8\n", "Ada\nD8\nEquipo: "}).Draw(t, "head")
		text += strings.Join(rapid.SliceOfN(piece, 1, 16).Draw(t, "pieces"), rapid.SampledFrom([]string{" ", " ", ""}).Draw(t, "glue"))
		checkAnyText(t, text, rapid.Uint8().Draw(t, "which"))
	})
}

func checkAnyText(t rapid.TB, text string, which uint8) {
	all := rules.Bundled()
	r := all[int(which)%len(all)]
	p := locale.For([]event.Language{event.Spanish, event.English}[which/4%2]).With(r)
	paste.LooksLikeSheet(r, text)
	paste.Continues(r, "Ada F8 D8", text)
	if monsters, err := paste.ReadNPCs(r, text); err == nil && (len(monsters) == 0 || len(monsters) > paste.MaxNPCs) {
		t.Fatalf("%d monsters", len(monsters))
	}
	reading, err := checkCost(t, r, text)
	if err != nil {
		if refusal, ok := p.Refusal(err); !ok || strings.Contains(refusal, "⟦paste") {
			t.Fatalf("not a worded refusal: %v", err)
		}
		return
	}
	for _, warning := range reading.Warnings {
		if said := p.Say(warning); strings.Contains(said, "⟦paste") {
			t.Fatalf("unworded warning %s", said)
		}
	}
	s := reading.Sheet
	checkSound(t, r, s)
	printed := card.Chat(p, r, rules.Figure{Sheet: s}, false).String()
	again, err := paste.Read(r, printed, false)
	if err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	if diff := cmp.Diff(s, again.Sheet, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(s, "Story", "Tough")); diff != "" {
		t.Fatalf("%s\n(-first +again)\n%s", printed, diff)
	}
}

func checkSound(t rapid.TB, r *rules.Ruleset, s event.Sheet) {
	t.Helper()
	if s.Name == "" || s.Name != names.Tidy(s.Name) || strings.ContainsAny(s.Name, ":#§,") || utf8.RuneCountInString(s.Name) > paste.MaxName {
		t.Fatalf("bad name %q", s.Name)
	}
	if len(s.Attributes) != len(r.Attributes) {
		t.Fatalf("attributes %v", s.Attributes)
	}
	for name, level := range s.Skills {
		if level < 1 || level > paste.MaxLevel || r.Attribute(r.AttributeOf(s, name)) == nil {
			t.Fatalf("bad skill %q %d", name, level)
		}
	}
}
