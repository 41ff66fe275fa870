package rules_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/rules"
	_ "cronista/internal/seeded"
)

func total(levels map[string]int) int {
	sum := 0
	for _, level := range levels {
		sum += level
	}
	return sum
}

// checkLegal requires a sheet with no warnings that spends all the points it has room for.
func checkLegal(t fataler, r *rules.Ruleset, s event.Sheet) {
	t.Helper()
	if warnings := r.CreationWarnings(s); len(warnings) > 0 {
		t.Fatalf("%s %v: %+v has warnings %v", r.ID, r.House(), s, warnings)
	}
	attributes, _ := r.Budget()
	attributes = min(attributes, len(r.Attributes)*r.Options.AttributeMax)
	if total(s.Attributes) != attributes || len(s.Attributes) != len(r.Attributes) {
		t.Fatalf("%s %v: %+v does not spend %d", r.ID, r.House(), s, attributes)
	}
	for _, name := range s.Advantages {
		if !r.InEffect(s, name) {
			t.Fatalf("%s %v: %+v has no use for %s", r.ID, r.House(), s, name)
		}
	}
	// A limit on the sum can leave a high level unspent, and a setting can leave out any skill.
	for _, skill := range r.Skills {
		everywhere := !slices.ContainsFunc(r.Worlds, func(w rules.World) bool { return slices.Contains(w.Skills, skill.Name) })
		capped := r.Options.StartSumMax > 0 && r.Options.AttributeMax+max(r.Options.SkillStartMax, 6) > r.Options.StartSumMax
		full := slices.ContainsFunc(r.Options.Pyramids.Free(s.Skills), func(free []int) bool { return len(free) == 0 || s.Skills[skill.Name] >= free[0] })
		if everywhere && !capped && !full && !skill.Restricted && !skill.IsSpell() && r.HighestStart(s, skill.Name) > s.Skills[skill.Name] {
			t.Fatalf("%s %v: %+v could have more %s", r.ID, r.House(), s, skill.Name)
		}
	}
}

// checkPlayable holds for any ruleset that loads: it makes legal characters who can attack each
// other, and its export is the same game.
func checkPlayable(t fataler, r *rules.Ruleset) {
	t.Helper()
	for i := range r.Archetypes {
		checkLegal(t, r, r.FromTemplate(&r.Archetypes[i], false))
	}
	sheet := r.RandomSheet(nil, rand.New(rand.NewPCG(1, uint64(len(r.Source())))))
	checkLegal(t, r, sheet)
	f := rules.Figure{Sheet: sheet}
	f.Condition = r.Settled(f)
	strike, err := r.Strike(f, f, nil, rules.OnlyWeapon, rules.Tactics{})
	if err != nil {
		t.Fatalf("a blow: %v", err)
	}
	for _, c := range []rules.Check{strike.Check, r.InitiativeCheck(f), r.StrikeDamage(strike, event.Critical, 30).Check()} {
		if _, err := r.Throw(c, dice.Sealed(dice.Seed{}, 1)); err != nil {
			t.Fatalf("%+v: %v", c, err)
		}
	}
	for i := range r.Weapons {
		for _, metres := range []float64{0, 30, 1e6} {
			if s, err := r.Strike(f, f, &r.Weapons[i], rules.OnlyWeapon, rules.Tactics{Distance: &event.Distance{Metres: metres}}); err == nil {
				r.StrikeDamage(s, event.Success, 0)
			}
		}
	}
	r.Money(17, event.Spanish)
	for _, rule := range r.HouseRules() {
		if rule.Example.ID == "" {
			t.Fatalf("%s has no example", rule.Key)
		}
	}
	reread := rules.Load
	if _, err := rules.Load(r.Source(), r.House()); err != nil {
		reread = rules.Restore // the export keeps the faults of a stored ruleset
	}
	again, err := reread(r.Export(), nil)
	if err != nil {
		t.Fatalf("the export of %v does not load: %v", r.House(), err)
	}
	if diff := cmp.Diff(r, again, sameGame); diff != "" {
		t.Fatalf("the export of %v differs: %s", r.House(), diff)
	}
}

func TestArchetypesAreLegalAsWritten(t *testing.T) {
	for _, r := range append(rules.Bundled(),
		game(t, "1942", "carisma sí"), game(t, "apoptosis", "carisma sí")) {
		for _, archetype := range r.Archetypes {
			s := r.FromTemplate(&archetype, false)
			checkLegal(t, r, s)
			got := maps.Clone(s.Attributes)
			maps.Copy(got, s.Skills)
			for name, level := range got {
				if want := archetype.Attributes[name] + archetype.Skills[name]; level != want {
					t.Errorf("%s %s: %s is %d, want %d", r.ID, archetype.Name, name, level, want)
				}
			}
			if s.Name != "" || s.Occupation != archetype.Name || s.Gear != nil || s.Tough != (r.ID == "moderno") {
				t.Errorf("%s: %+v", r.ID, s)
			}
		}
	}
}

func TestCharactersAreLegalUnderAnyBudget(t *testing.T) {
	changes := rapid.StringMatching(`(puntos_atributo|puntos_habilidad) [1-9][0-9]{0,2}|` +
		`(atributo_minimo|atributo_maximo|habilidad_maxima_inicial) 1?[0-9]|carisma sí|modo realista|ventajas [0-3]|suma_maxima_inicial 1[0-9]|atributo Suerte|quitar_habilidad Sigilo`)
	rapid.Check(t, func(t *rapid.T) {
		r := rapid.SampledFrom(rules.Bundled()).Draw(t, "ruleset")
		for _, change := range rapid.SliceOfN(changes, 0, 4).Draw(t, "house") {
			key, value, _ := strings.Cut(change, " ")
			if _, amended, err := r.Amend(key, value); err == nil {
				r = amended
			}
		}
		for i := range r.Archetypes {
			checkLegal(t, r, r.FromTemplate(&r.Archetypes[i], false))
		}
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 20 {
			checkLegal(t, r, r.RandomSheet(nil, rng))
		}
	})
}

func TestRandomCharactersArePlausible(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, r := range rules.Bundled() {
		for range 100 {
			s := r.RandomSheet(nil, rng)
			best := slices.Max(slices.Collect(maps.Values(s.Skills)))
			attack := max(s.Skills[r.Formulas.Melee], s.Skills[r.Formulas.Ranged])
			if best != r.Options.SkillStartMax || attack < 3 || len(s.Skills) < 8 || len(s.Skills) > 21 {
				t.Fatalf("%s: %v", r.ID, s.Skills)
			}
		}
	}
}

func TestStockNPC(t *testing.T) {
	r := game(t, "apoptosis", "carisma sí")
	hulk, _ := r.StockIndex().Exact("mole")
	want := event.Sheet{
		Name: "Mole", HP: 60, Gear: []event.Item{{Name: "Cadenas", Count: 1}},
		Attributes: map[string]int{"Fuerza": 10, "Resistencia": 10, "Destreza": 3, "Inteligencia": 2, "Percepción": 3, "Carisma": 5},
		Skills:     map[string]int{"Pelea": 6, "Armas cuerpo a cuerpo": 6},
	}
	if diff := cmp.Diff(want, r.FromTemplate(hulk, true)); diff != "" {
		t.Error(diff)
	}
}

func TestCreationWarnings(t *testing.T) {
	s := event.Sheet{
		Attributes: map[string]int{"Físico": 11, "Destreza": 10, "Inteligencia": 10, "Percepción": 2},
		Skills:     map[string]int{"Pelea": 8, "Ingeniería": 1, "Runas": 32},
		HP:         28,
	}
	var said []string
	for _, warning := range game(t, "1942").CreationWarnings(s) {
		said = append(said, locale.For(event.Spanish).Say(warning))
	}
	want := []string{
		"Los atributos suman 33 puntos, y al crear un personaje se reparten 32.",
		"Los atributos van de 2 a 10: revisa Físico.",
		"Las habilidades suman 41 puntos, y al crear un personaje se reparten 40.",
		"Una habilidad empieza en 5 como mucho: revisa Pelea y Runas.",
		"Para empezar con Ingeniería hace falta permiso del máster.",
		"La ficha trae 28 PV y la fórmula da 33. Valen los de la ficha.",
	}
	if diff := cmp.Diff(want, said); diff != "" {
		t.Error(diff)
	}
}
