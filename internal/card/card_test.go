package card_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"cronista/internal/card"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/names"
	"cronista/internal/paste"
	"cronista/internal/rules"
	_ "cronista/internal/seeded"
)

// awkward holds words that mean something to the sheet reader.
var awkward = strings.Fields(`Sigilo Físico F9 D5 PV 28 3 x2 ×3 (4/5) (I) (PNJ) * ** « » »» · | - — / 2d6 y de Equipo Historia
	Ficha Tío duro Alemán Inglés nada no Katana katanas Pistola Lee cuerda rota mapa Runas Stealth Gear mo años
	🐺 🪪 ★ ✓2 1. > _ " ; 李 Ñu O'Hara Total daño cuatro Per Dist Pilotar moto`)

func freeText(forbidden string, limit int) *rapid.Generator[string] {
	words := rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(awkward), rapid.SampledFrom(awkward), rapid.StringN(1, 4, -1),
		rapid.SampledFrom([]string{"Equipo:", "a,b", "#1"})), 1, 4)
	return rapid.Map(words, func(words []string) string { return names.Tidy(strings.Join(words, " ")) }).Filter(func(s string) bool {
		return s != "" && len([]rune(s)) <= limit && !strings.ContainsAny(s, forbidden) && s == names.Tidy(s)
	})
}

func drawRuleset(t *rapid.T) *rules.Ruleset {
	r := rules.Bundled()[rapid.IntRange(0, len(rules.Bundled())-1).Draw(t, "ruleset")]
	if _, amended, err := r.Amend("carisma", "sí"); err == nil && rapid.Bool().Draw(t, "charisma") {
		return amended
	}
	return r
}

func drawSheet(t *rapid.T, r *rules.Ruleset, npc bool) event.Sheet {
	sometimes := func(label string) bool { return rapid.Bool().Draw(t, label) }
	s := r.RandomSheet(nil, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)))
	s.Name = freeText(":#§,", paste.MaxName).Draw(t, "name")
	s.Tough = r.Options.ToughFactor > 0 && (!npc || sometimes("tough"))
	s.Journey = len(r.Formulas.Journey) > 0 && sometimes("journey")
	s.XP, s.Purse = rapid.IntRange(0, 99).Draw(t, "xp"), rapid.IntRange(0, 99999).Draw(t, "purse")
	if sometimes("occupation") {
		s.Occupation = freeText("", paste.MaxOccupation).Draw(t, "occupation")
	}
	if sometimes("story") {
		s.Story = freeText("", 100).Draw(t, "story")
	}
	if hp := rapid.IntRange(0, 60).Draw(t, "hp"); hp != r.FormulaHP(s) {
		s.HP = hp
	}
	if !r.Options.Beauty.IsZero() {
		s.Beauty = rapid.IntRange(0, 100).Draw(t, "beauty")
	}
	if r.Formulas.Sanity != "" {
		s.Dementia = rapid.IntRange(0, 3).Draw(t, "dementia")
		s.Attributes[r.Formulas.Sanity] -= s.Dementia
	}
	s.Languages = rapid.SliceOfNDistinct(freeText("", paste.MaxName), 0, 3, rapid.ID).Draw(t, "languages")
	drawSkills(t, r, &s)
	drawGear(t, r, &s)
	return s
}

func drawSkills(t *rapid.T, r *rules.Ruleset, s *event.Sheet) {
	var all []string
	for _, skill := range r.Skills {
		all = append(all, skill.Name)
	}
	s.Custom = map[string]string{}
	for _, name := range rapid.SliceOfNDistinct(freeText("", paste.MaxName), 0, 3, names.Key).Draw(t, "custom") {
		if _, taken := r.Traits().Exact(name); !taken {
			s.Custom[name] = rapid.SampledFrom(r.Attributes).Draw(t, "attribute").Name
			s.Skills[name] = rapid.IntRange(1, 10).Draw(t, "level")
			all = append(all, name)
		}
	}
	if r.Options.Specialities {
		s.Speciality = rapid.SampledFrom(append(all, "")).Draw(t, "speciality")
	}
	if r.Options.CriticalMarks {
		s.Marks = rapid.MapOfN(rapid.SampledFrom(all), rapid.IntRange(1, 9), 0, 3).Draw(t, "marks")
	}
}

func drawGear(t *rapid.T, r *rules.Ruleset, s *event.Sheet) {
	var listed []string
	for _, w := range r.Weapons {
		listed = append(listed, w.Name)
	}
	for _, a := range r.Armours {
		listed = append(listed, a.Name)
	}
	for _, shield := range r.Shields {
		listed = append(listed, shield.Name)
	}
	for _, g := range r.Goods {
		listed = append(listed, g.Name)
	}
	item := rapid.OneOf(rapid.SampledFrom(listed), freeText("", paste.MaxItemName))
	for _, name := range rapid.SliceOfNDistinct(item, 0, 5, rapid.ID).Draw(t, "gear") {
		figures := rapid.SampledFrom([]string{"", "", "", "7d6+3", "1d8-1 -2 10m cargador 8 fuego", "absorción 17 estorbo 1", "defensa 9/2"})
		own, _, _ := r.ReadFigures(name, figures.Draw(t, "figures"))
		if !own.IsZero() {
			name = names.Capitalised(name) // the one change that reading makes
		}
		s.Gear = append(s.Gear, event.Item{Name: name, Count: rapid.SampledFrom([]int{1, 1, 2, 20}).Draw(t, "count"), Own: own})
	}
}

func drawCondition(t *rapid.T, r *rules.Ruleset, s event.Sheet, npc bool) event.Condition {
	c := event.Condition{
		HP:         rapid.IntRange(-40, r.MaxHP(s)).Draw(t, "hp left"),
		Token:      rapid.SampledFrom([]event.Token{event.TokenHeld, event.TokenSpent, event.TokenReturned}).Draw(t, "token"),
		SanityLost: rapid.IntRange(0, 1).Draw(t, "sanity lost"),
	}
	c.Status = r.Status(s, c.HP)
	if npc {
		c.Horde = rapid.Ptr(rapid.IntRange(0, 50), true).Draw(t, "horde")
	}
	return c
}

func TestChatReadsBackUnchanged(t *testing.T) {
	for _, lang := range []event.Language{event.Spanish, event.English} {
		t.Run(string(lang), rapid.MakeCheck(func(t *rapid.T) {
			r, npc := drawRuleset(t), rapid.Bool().Draw(t, "npc")
			sheet := drawSheet(t, r, npc)
			p := locale.For(lang).With(r)
			text := card.Chat(p, r, rules.Figure{Sheet: sheet, Condition: drawCondition(t, r, sheet, npc)}, npc).String()
			reading, err := paste.Read(r, text, npc)
			if err != nil {
				t.Fatalf("%s\n%v", text, err)
			}
			if diff := cmp.Diff(sheet, reading.Sheet, cmpopts.EquateEmpty()); diff != "" {
				t.Fatalf("%s\n(-printed +read)\n%s", text, diff)
			}
			for _, warning := range reading.Warnings {
				t.Errorf("%s\nwarning: %s", text, p.Say(warning))
			}
		}))
	}
}

func figureOf(t *testing.T, id, text string) (*rules.Ruleset, rules.Figure) {
	t.Helper()
	r := rules.Bundled()[slices.IndexFunc(rules.Bundled(), func(r *rules.Ruleset) bool { return r.ID == id })]
	reading, err := paste.Read(r, text, false)
	if err != nil {
		t.Fatal(err)
	}
	return r, rules.Figure{Sheet: reading.Sheet, Condition: event.Condition{HP: r.MaxHP(reading.Sheet), Token: event.TokenHeld}}
}

func TestChat(t *testing.T) {
	r, f := figureOf(t, "1942", `Ada Vidal, enlace
		F7 D9 I8 P8 Sigilo 5* Idiomas 2 (francés) Armas a distancia 4 Nadar 2 (I) Cifrado 3
		Equipo: Sten, 2 granadas, mapa de 1938`)
	f.Condition.HP, f.Condition.Status, f.Condition.Fired = 9, event.Wounded, map[string]int{"Sten": 16}
	const want = `🪪 Ada Vidal, enlace
❤️ PV 9/21 · heridas graves

Físico 7 · Destreza 9
Inteligencia 8 · Percepción 8

🎯 Habilidades
Armas a distancia 4 · Cifrado (I) 3
Idiomas 2 · Nadar 2 · Sigilo 5★

⚔️ Iniciativa 17 · Defensa 9 + dado
💬 Lenguas: francés
🎒 Equipo: Sten (16/32) · granadas ×2 · «mapa de 1938»
⭐ Experiencia 0`
	if diff := cmp.Diff(want, card.Chat(locale.For(event.Spanish), r, f, false).String()); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestALongStoryIsOnlyInSections(t *testing.T) {
	story := strings.Repeat("Walked on. ", 30) + "The end."
	r, f := figureOf(t, "moderno", "Ada\nF7 D8 I7 P7 Pers 8\nHistoria: "+story)
	p := locale.For(event.English)
	text := card.Chat(p, r, f, false).String()
	if strings.Contains(text, "Walked") {
		t.Errorf("the card holds a long story:\n%s", text)
	}
	reading, err := paste.Read(r, text, false)
	if err != nil {
		t.Fatal(err)
	}
	if updated, _ := reading.Update(f.Sheet, false); updated.Story != story {
		t.Error("pasting the card back loses the story")
	}
	var titles []string
	sections := card.Sections(p, r, f, false)
	for _, s := range sections {
		titles = append(titles, s.Title)
	}
	if want := []string{"State", "Attributes", "Combat", "Mind", "Feats", "Resources", "Background"}; !slices.Equal(titles, want) {
		t.Errorf("sections %v, want %v", titles, want)
	}
	if got := sections[len(sections)-1].Rows[0].Label; got != story {
		t.Errorf("story %q", got)
	}
}

func TestAMonstersCardReadsBackUnchanged(t *testing.T) {
	for _, r := range rules.Bundled() {
		for _, text := range []string{
			"Lobo Ini 11 Ata 12 Dist 9 Def 13 Abs 1 PV 9 Daño 1d6+1\nArma: Aliento 3d6 5/10m",
			"Capataz F9 D8 PV 22 Ini 30 Def 21 Ata 25",
		} {
			for _, lang := range []event.Language{event.Spanish, event.English} {
				first, err := paste.Read(r, text, true)
				if err != nil {
					t.Fatal(err)
				}
				printed := card.Chat(locale.For(lang), r, rules.Figure{Sheet: first.Sheet}, true).String()
				again, err := paste.ReadNPCs(r, printed)
				if err != nil || len(again) != 1 || len(again[0].Warnings) > 0 || !cmp.Equal(first.Sheet, again[0].Sheet, cmpopts.EquateEmpty()) {
					t.Errorf("%s: %v, %+v from\n%s", r.ID, err, again, printed)
				}
			}
		}
	}
}
