package rules_test

import (
	"slices"
	"strings"
	"testing"

	"cronista/internal/card"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/rules"
)

var languages = []event.Language{event.Spanish, event.English}

// offered returns the values that a rule's explanation invites a GM to type.
func offered(p locale.Printer, rule rules.Rule) []string {
	return append(card.RuleChoices(p, rule), p.Say(rule.Example))
}

// roundTrip sets a rule, and checks that the change as each language shows it stores the same when typed back.
func roundTrip(t *testing.T, r *rules.Ruleset, key, typed string) {
	t.Helper()
	stored, amended, err := r.Amend(key, typed)
	if err != nil {
		t.Errorf("%s: %s %s: %v", r.ID, key, typed, err)
		return
	}
	for _, lang := range languages {
		name, value := amended.RuleName(key, lang), amended.RuleValue(key, stored.Value, lang)
		found, _ := rules.RuleIndex().Exact(name)
		if again, _, err := r.Amend(found, value); again != stored {
			t.Errorf("%s: %v is shown as %s %s, which stores %v, %v", r.ID, stored, name, value, again, err)
		}
		if lang == event.Spanish && (name != key || value != stored.Value) {
			t.Errorf("%s: %v is shown in Spanish as %s %s", r.ID, stored, name, value)
		}
	}
}

func TestEveryValueShownCanBeTypedBack(t *testing.T) {
	for _, r := range rules.Bundled() {
		for _, rule := range r.HouseRules() {
			if rule.Key == "quitar_atributo" { // every bundled attribute has skills that need it
				continue
			}
			for _, lang := range languages {
				p := locale.For(lang).With(r)
				values := offered(p, rule)
				if rule.Value != "" && !strings.Contains(rule.Value, "Carisma") { // out of play, so it cannot be named
					values = append(values, p.Say(rule.Shown))
				}
				for _, value := range values {
					roundTrip(t, r, rule.Key, value)
				}
			}
		}
	}
}

func TestEveryNameInAValueCanBeTypedBack(t *testing.T) {
	for _, r := range rules.Bundled() {
		check := func(key string, n rules.Named, rest string) {
			roundTrip(t, r, key, n.Name+rest)
			if got := r.RuleValue(key, n.Name+rest, event.English); !strings.HasPrefix(got, n.In(event.English)) {
				t.Errorf("%s: %s %s is %q in English", r.ID, key, n.Name, got)
			}
		}
		for _, a := range r.Attributes {
			check("atributo", a.Named, " ("+a.Letter+")")
		}
		for _, s := range slices.DeleteFunc(slices.Clone(r.Skills), rules.Skill.IsSpell) {
			check("habilidad", s.Named, " ("+s.Attribute+")")
			check("iniciativa", s.Named, "")
		}
		for _, s := range r.Spells {
			check("hechizo", s.Named, " dif 15 maná 2 daño 1d6 área esquivable estado lento -2 Sigilo, 2 asaltos")
			check("quitar_hechizo", s.Named, "")
		}
		for _, a := range r.Advantages {
			check("ventaja", a.Named, ": "+a.Effects+", requiere Destreza 6")
			check("quitar_ventaja", a.Named, "")
		}
		for _, race := range r.Races {
			check("raza", race.Named, ": Muro o Suerte, alto Sigilo, máximo Físico 6")
			check("quitar_raza", race.Named, "")
		}
		for _, d := range r.Difficulties {
			check("dificultad", d.Named, " 9/9")
			check("quitar_dificultad", d.Named, "")
		}
		for _, w := range r.Weapons {
			check("arma", w.Named, " 2d6")
			check("quitar_arma", w.Named, "")
		}
		for _, b := range r.Bands {
			check("alcance", b.Named, " 9")
		}
		for _, c := range r.Covers {
			check("cobertura", c.Named, " 9")
		}
		for _, a := range r.Armours {
			check("armadura", a.Named, " 9/1")
		}
		for _, s := range r.Shields {
			check("escudo", s.Named, " 9/1/1")
		}
		for _, g := range r.Goods {
			check("precio", g.Named, " 9")
		}
	}
}

func TestEverySettingShownCanBeTypedBack(t *testing.T) {
	r := game(t, "moderno")
	for _, rule := range r.TableRules(event.Settings{}) {
		if !rules.IsSetting(rule.Key) {
			continue
		}
		for _, lang := range languages {
			if found, _ := rules.RuleIndex().Exact(r.RuleName(rule.Key, lang)); found != rule.Key {
				t.Errorf("%s in %s finds %q", rule.Key, lang, found)
			}
			for _, value := range offered(locale.For(lang).With(r), rule) {
				stored, settings, err := rules.Configure(event.Settings{}, rule.Key, value)
				kept := slices.ContainsFunc(r.TableRules(settings), func(now rules.Rule) bool {
					return now.Key == stored.Name && now.Value == stored.Value
				})
				if shown := r.RuleValue(rule.Key, stored.Value, lang); err != nil || shown != value || !kept {
					t.Errorf("%s %s is stored as %v and shown as %q: %v", rule.Key, value, stored, shown, err)
				}
			}
		}
	}
}

func TestStoredChangesReadInEitherLanguage(t *testing.T) {
	const spanishGun = "Pistola 2d6 +1 25/50m cargador 8 automática mira fuego arrojadiza perforante sacra apuntar 1d6 rotura 1d10 habilidad Sigilo"
	const englishGun = "Pistol 2d6 +1 25/50m magazine 8 automatic scope fire thrown piercing sacred aim 1d6 breaks 1d10 skill Stealth"
	r := game(t, "moderno", "quitar_habilidad Bailar")
	roundTrip(t, r, "arma", englishGun)
	for _, c := range []struct {
		kind                   event.EffectKind
		subject, value, es, en string
	}{
		{event.RuleSet, "pifia", "uno_y_bajo", "pifia: uno_y_bajo.", "fumble: one_and_low."},
		{event.RuleSet, "registro", "marcado", "registro: marcado.", "recording: marked."},
		{event.RuleSet, "arma", spanishGun, spanishGun, englishGun},
		{event.RuleSet, "arma", "Fuego mira 1d6", "Fuego mira 1d6", "Fuego mira 1d6"},
		{event.RuleSet, "iniciativa", "Percepción + Reflejos", "iniciativa: Percepción + Reflejos.", "initiative: Perception + Reflexes."},
		{event.RuleSet, "quitar_habilidad", "Bailar", "quitar_habilidad: Bailar.", "remove_skill: Dance."},
		{event.RuleSet, "habilidad", "Mus (Percepción)", "habilidad: Mus (Percepción).", "skill: Mus (Perception)."},
		{event.RulesetLoaded, "", "RyF Moderno", "«RyF Moderno»", "“RyF Modern”"},
		{event.DetailSet, "tough", "sí", ": sí.", ": yes."},
		// English tables used to store the English key, and the value as it was typed.
		{event.RuleSet, "fumble", "one and low", "pifia: uno_y_bajo.", "fumble: one_and_low."},
		{event.RuleSet, "table_dice", "yes", "dados_de_mesa: sí.", "table_dice: yes."},
		{event.RuleSet, "weapon", "Luger 2d6 9m magazine 8", "Luger 2d6 9m cargador 8.", "Luger 2d6 9m magazine 8."},
		{event.RuleSet, "skill", "Juggling with D", "habilidad: Juggling with D.", "skill: Juggling with D."},
		{event.DetailSet, "tough", "yes", ": sí.", ": yes."},
	} {
		for lang, want := range map[event.Language]string{event.Spanish: c.es, event.English: c.en} {
			got := locale.For(lang).With(r).Effect(&event.Effect{Kind: c.kind, Subject: c.subject, Value: c.value})
			if !strings.Contains(got, want) {
				t.Errorf("%s %s reads %q, want %q in it", c.subject, c.value, got, want)
			}
		}
	}
}

func TestRefusalsNameRulesInEnglish(t *testing.T) {
	r := game(t, "moderno")
	for rule, want := range map[string]string{
		"token maybe": "/rule tokens yes", "pv_por 0": "“hp_times” goes", "dados_objetivo 4": "“target_dice” is",
		"pifia often": "ones, one_and_low", "atributo_maximo 3": "above “attribute_max”", "carisma yes": "“charisma” brings",
		"puntos_atributo 19": "“attribute_points” or lower “attribute_min”", "margen_dano no": "without “margin_damage”",
		"cordura yes": "/rule sanity Personality", "quitar_habilidad Dodge": "needed by defence_skill",
		"quitar_atributo Personality": "Persuade", "armadura Plate 0": "“absorption” goes", "dificultad hard": "heroic 35",
		"arma Pistol 2d6 magazine 8": "“Pistol” is fired", "arma Luger": "25/50m magazine 8", "atributo Physique (D)": "of Dexterity",
	} {
		key, typed, _ := strings.Cut(rule, " ")
		_, _, err := r.Amend(key, typed)
		if got, _ := locale.For(event.English).With(r).Refusal(err); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q in it", rule, got, want)
		}
	}
}

func TestAFilesFaultKeepsTheFilesKeys(t *testing.T) {
	r := game(t, "1942")
	_, err := rules.Load(strings.Replace(r.Source(), "puntos_atributo = 32", "puntos_atributo = 1", 1), nil)
	if got, _ := locale.For(event.English).With(r).Refusal(err); !strings.Contains(got, "“puntos_atributo”") {
		t.Errorf("got %q", got)
	}
}
