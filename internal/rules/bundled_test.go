package rules_test

import (
	"slices"
	"testing"

	"cronista/internal/event"
	"cronista/internal/names"
	"cronista/internal/rules"
)

func TestBundledRulesetsAreComplete(t *testing.T) {
	// Attributes, skills, weapons, armours, shields and prices, as the rulebooks count them.
	want := map[string][]int{
		"1942": {4, 29, 8, 0, 0, 0}, "apoptosis": {5, 26, 20, 4, 3, 26}, "moderno": {5, 25, 6, 1, 0, 0}, "ryf3": {4, 57, 29, 7, 4, 56},
	}
	if len(rules.Bundled()) != len(want) {
		t.Fatalf("%d rulesets", len(rules.Bundled()))
	}
	for _, r := range rules.Bundled() {
		got := []int{len(r.Attributes), len(r.Skills), len(r.Weapons), len(r.Armours), len(r.Shields), len(r.Goods)}
		if !slices.Equal(got, want[r.ID]) || len(r.Archetypes) < 4 || len(r.StockNPCs) < 4 {
			t.Errorf("%s has %v, want %v", r.ID, got, want[r.ID])
		}
		for _, template := range slices.Concat(r.Archetypes, r.StockNPCs) {
			for _, item := range template.Gear {
				if _, known := r.GearIndex().Exact(item); !known {
					t.Errorf("%s: %s carries the unknown %s", r.ID, template.Name, item)
				}
			}
		}
		for _, npc := range r.StockNPCs {
			if carried := r.Carried(r.FromTemplate(&npc, true)); len(carried) > 1 {
				t.Errorf("%s: %s could not attack in one tap", r.ID, npc.Name)
			}
		}
		checkPlayable(t, r)
	}
}

func TestEveryTraitHasEnglishHelpAndNamesOfItsOwn(t *testing.T) {
	for _, r := range []*rules.Ruleset{
		game(t, "1942", "carisma sí"), game(t, "apoptosis", "carisma sí"), game(t, "moderno"), game(t, "ryf3", "carisma sí"),
	} {
		var traits []rules.Named
		for _, a := range r.Attributes {
			traits = append(traits, a.Named)
		}
		for _, s := range r.Skills {
			traits = append(traits, s.Named)
		}
		for _, n := range traits {
			if n.HelpIn(event.Spanish) == n.HelpIn(event.English) {
				t.Errorf("%s: %s lacks help in a language", r.ID, n.Name)
			}
			for _, name := range n.All() {
				if found, ok := r.Traits().Find(name).One(); !ok || found.Name != n.Name {
					t.Errorf("%s: %q does not mean %s alone", r.ID, name, n.Name)
				}
			}
		}
	}
}

func TestNamesAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct{ id, typed, want string }{
		{"1942", "Armas CC", "Armas cuerpo a cuerpo"}, {"1942", "armas c.c.", "Armas cuerpo a cuerpo"},
		{"1942", "Armas Distancia", "Armas a distancia"}, {"1942", "notar", "Advertir/Notar"}, {"1942", "fuerza", "Físico"},
		{"1942", "pilotar coche", "Pilotar automóvil/camión"}, {"1942", "stealth", "Sigilo"}, {"apoptosis", "nadar", "Atletismo"},
		{"moderno", "Armas cuerpo a cuerpo", "Cuerpo a cuerpo"}, {"ryf3", "hierbas", "Sanación/Hierbas"},
	} {
		if got, _ := game(t, c.id).Traits().Exact(c.typed); got.Name != c.want {
			t.Errorf("%s: %q is %q, want %q", c.id, c.typed, got.Name, c.want)
		}
	}
	if doubt := game(t, "1942").Traits().Find("pilotar"); len(doubt.Values) != 5 {
		t.Errorf("pilotar is %v", doubt.Values)
	}
	for _, r := range rules.Bundled() {
		media, _ := r.DifficultyIndex().Exact("media")
		normal, _ := r.DifficultyIndex().Exact("normal")
		band, _ := r.BandIndex().Exact("media")
		if media == nil || media != normal || media.Skill != 15 || band == nil {
			t.Errorf("%s: media is %v and %v, normal is %v", r.ID, media, band, normal)
		}
	}
}

// Options of an attack come in any order, so a cover's word may mean nothing else.
func TestCoversCollideWithNothing(t *testing.T) {
	for _, r := range rules.Bundled() {
		for _, cover := range r.Covers {
			for _, name := range cover.All() {
				if max(r.BandIndex().Find(name).Quality, r.DifficultyIndex().Find(name).Quality,
					r.Traits().Find(name).Quality, r.WeaponIndex().Find(name).Quality) == names.Exact {
					t.Errorf("%s: %q is more than a cover", r.ID, name)
				}
			}
		}
	}
}

func TestCharismaBringsItsSkillsAndWill(t *testing.T) {
	sheet := event.Sheet{Attributes: map[string]int{"Carisma": 6, "Inteligencia": 8}}
	without, with := game(t, "apoptosis"), game(t, "apoptosis", "carisma sí")
	if _, has := without.Will(sheet); has || without.Skill("Labia") != nil || without.AttributeByLetter("c") != nil {
		t.Error("Carisma is in play without its rule")
	}
	will, _ := with.Will(sheet)
	attributes, skills := with.Budget()
	if will != 19 || len(with.Skills) != len(without.Skills)+6 || attributes != 45 || skills != 45 {
		t.Errorf("Voluntad %d, %d skills, budgets %d and %d", will, len(with.Skills), attributes, skills)
	}
}

func TestGlossary(t *testing.T) {
	r := game(t, "apoptosis")
	for _, c := range []struct{ got, want string }{
		{r.Translate("Sigilo", event.English), "Stealth"}, {r.Translate("Sigilo", event.Spanish), "Sigilo"},
		{r.Translate("Motosierra", event.English), "Chainsaw"}, {r.Translate("Runas", event.English), "Runas"},
		{r.Money(15, event.Spanish), "1 mo 5 mp"}, {r.Money(40, event.English), "4 gp"}, {r.Money(0, event.Spanish), "0 mp"},
		{r.Money(-3, event.Spanish), "−3 mp"}, {game(t, "1942").Money(15, event.Spanish), "15"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
