package rules_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cronista/internal/event"
	"cronista/internal/rules"
)

func TestEveryCharacterIsLegalInEachModeAndSetting(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	for _, house := range [][]string{nil, {"modo realista"}, {"carisma sí"}, {"modo realista", "carisma sí"}} {
		r := game(t, "ryf3", house...)
		for i := range r.Worlds {
			world := &r.Worlds[i]
			var sheets []event.Sheet
			for _, archetype := range r.ArchetypesIn(world) {
				sheets = append(sheets, r.FromTemplate(&archetype, false))
			}
			for range 200 {
				sheets = append(sheets, r.RandomSheet(world, rng))
			}
			offered := r.SkillsIn(world)
			for _, s := range sheets {
				checkLegal(t, r, s)
				for name := range s.Skills {
					if !slices.ContainsFunc(offered, func(skill rules.Skill) bool { return skill.Name == name }) || s.Race != "" && !world.Fantasy {
						t.Fatalf("%s does not offer all of %+v", world.Name, s)
					}
				}
			}
		}
	}
}

func TestASheetWithinEitherPyramidIsLegal(t *testing.T) {
	for _, c := range []struct {
		mode, levels string
		legal        bool
	}{
		{"heroico", "6555444333222111", true}, {"heroico", "655444333322222111111", true}, {"heroico", "5555", true},
		{"heroico", "66", false}, {"heroico", "65555", false}, {"heroico", "65554443332221111", false},
		{"realista", "5544332211", true}, {"realista", "544333222211111", true}, {"realista", "6", false}, {"realista", "555", false},
	} {
		r := game(t, "ryf3", "modo "+c.mode)
		s := event.Sheet{Attributes: map[string]int{"Físico": 7, "Destreza": 5, "Inteligencia": 5, "Percepción": 5}, Skills: map[string]int{}}
		for i, level := range c.levels {
			s.Skills[r.Skills[i].Name] = int(level - '0')
		}
		if warnings := r.CreationWarnings(s); (len(warnings) == 0) != c.legal {
			t.Errorf("%s %s: %v", c.mode, c.levels, warnings)
		}
	}
}

func TestTheModeIsTheOneWhoseRulesHold(t *testing.T) {
	for want, house := range map[string][]string{
		"heroico": {"pv_por 5", "modo realista", "modo heroico"}, "realista": {"modo realista", "token no"}, "propio": {"modo realista", "pv_por 5"},
	} {
		exported, err := rules.Load(game(t, "ryf3", house...).Export(), nil)
		if err != nil {
			t.Fatal(err)
		}
		if rule, _ := exported.HouseRule("modo"); rule.Value != want {
			t.Errorf("%v is %s", house, rule.Value)
		}
	}
}

func TestEachAdvantageChangesItsFigureAlone(t *testing.T) {
	r := game(t, "ryf3")
	figures := func(advantage string, attribute int) map[string]int {
		s := event.Sheet{
			Attributes: map[string]int{"Físico": attribute, "Destreza": attribute, "Inteligencia": attribute, "Percepción": attribute},
			Gear:       []event.Item{{Name: "Cuero tachonado", Count: 1}, {Name: "Escudo mediano", Count: 1}}, Advantages: []string{advantage},
		}
		f := rules.Figure{Sheet: s}
		total := func(c rules.Check, _ error) int { return event.Sum(c.Terms) }
		blow, _ := r.Strike(f, f, r.Weapon("Daga"), rules.OnlyWeapon, rules.Tactics{})
		shot, _ := r.Strike(f, f, r.Weapon("Honda"), rules.OnlyWeapon, rules.Tactics{Distance: &event.Distance{Metres: 5}})
		_, stopped := r.Absorb(f, rules.Damage{}, 10)
		return map[string]int{
			"blow": total(blow.Check, nil), "shot": total(shot.Check, nil), "defence": r.Defence(s), "initiative": r.InitiativeBase(s),
			"blow damage": event.Sum(r.Dealt(r.StrikeDamage(blow, event.Success, 0), f).Terms),
			"shot damage": event.Sum(r.Dealt(r.StrikeDamage(shot, event.Success, 0), f).Terms),
			"stealth":     total(r.TraitCheck(f, "Sigilo", rules.Choices{})), "athletics": total(r.TraitCheck(f, "Atletismo", rules.Choices{})),
			"casting": total(r.CastCheck(f, r.Spell("Lumbre"), 0, rules.Choices{})),
			"hp":      r.MaxHP(s), "mana": r.Mana(f), "absorption": stopped, "rest": r.Rest(f, false),
		}
	}
	plain := figures("", 8)
	for figure, want := range map[string]int{"blow": 8, "shot": 8, "defence": 15, "initiative": 6, "stealth": 6, "athletics": 8, "casting": 6} {
		if plain[figure] != want {
			t.Errorf("with a hindrance of 2, %s is %d, want %d", figure, plain[figure], want)
		}
	}
	changes := map[string]map[string]int{
		"Berserker": {"blow": 2}, "Golpe duro": {"blow damage": 1}, "Mula de carga": {"initiative": 1, "stealth": 1, "casting": 1},
		"Muro": {"hp": 8}, "Piel de piedra": {"absorption": 1}, "Recuperación": {"rest": 2}, "Defensor": {"defence": 1},
		"Puntería": {"shot": 2}, "Arcano": {"casting": 1}, "Maná abundante": {"mana": 8}, "Certero": {"shot damage": 1},
		"Rápido": {"initiative": 2}, "Suerte": {}, "Despiadado": {},
	}
	for _, a := range r.Advantages {
		for figure, got := range figures(a.Name, 8) {
			if change, known := changes[a.Name]; !known || got != plain[figure]+change[figure] {
				t.Errorf("%s takes %s from %d to %d", a.Name, figure, plain[figure], got)
			}
			if figures(a.Name, 7)[figure] != figures("", 7)[figure] {
				t.Errorf("%s changes %s without its attribute", a.Name, figure)
			}
		}
	}
}

func TestAFileWithBadMagicOrGiftsIsRefusedAtItsLine(t *testing.T) {
	source := game(t, "ryf3").Source()
	for _, change := range [][2]string{
		{`efectos = "PV x5"`, `efectos = "PV x5, escena"`}, {`ventajas = ["Muro"]`, `ventajas = ["Murp"]`},
		{`estado = "asustado"`, `estado = "lento -2 prisa"`}, {`dano = "6d6"`, `dano = "60d6"`}, {`"pv_por 3"`, `"pv_pro 3"`},
		{`ambientacion = "no"`, `ambientacion = "Oeste"`}, {`piramides = "1/3/3/3/3/3, 1/2/3/4/5/6"`, `piramides = "seis"`},
		{`pnj = ["Lobo", "Oso"`, `pnj = ["Lobo", "Yeti"`},
	} {
		if !strings.Contains(source, change[0]) {
			t.Fatalf("the file lacks %s", change[0])
		}
		if _, err := rules.Load(strings.Replace(source, change[0], change[1], 1), nil); err == nil || !strings.Contains(err.Error(), "at_line") {
			t.Errorf("%s: %v", change[1], err)
		}
	}
}
