package locale_test

import (
	"testing"

	"cronista/internal/event"
	"cronista/internal/locale"
)

type (
	roll  = event.Roll
	terms = []event.Term
	pools = []event.Pool
)

func target(faces ...int) pools {
	return pools{{Count: 3, Sides: 10, Mode: event.ModeTarget, Keep: 1, Explode: true, Faces: faces}}
}

type rollCase struct {
	roll
	es, en string
}

func checkRolls(t *testing.T, word func(locale.Printer, *event.Roll) string, cases []rollCase) {
	t.Helper()
	for _, tc := range cases {
		if es, en := word(spanish, &tc.roll), word(english, &tc.roll); es != tc.es || en != tc.en {
			t.Errorf("got %q and %q, want %q and %q", es, en, tc.es, tc.en)
		}
	}
}

func TestWhat(t *testing.T) {
	checkRolls(t, locale.Printer.What, []rollCase{
		{roll{Kind: event.KindSkill, Label: "Sigilo"}, "Sigilo", "Stealth"},
		{roll{Kind: event.KindAttribute, Label: "Destreza", Target: "Bruno"}, "Destreza contra Bruno", "Dexterity vs Bruno"},
		{roll{Kind: event.KindFree, Label: "2d6+1"}, "2d6+1", "2d6+1"},
		{roll{Kind: event.KindInitiative, Label: "1o3d10"}, "Iniciativa", "Initiative"},
		{roll{Kind: event.KindAttack, Target: "Bruno", Weapon: "Ballesta"}, "Ataque a Bruno con Ballesta", "Attack on Bruno with Crossbow"},
		{roll{Kind: event.KindAttack, Purpose: event.ForGrenade, Target: "Bruno"}, "Granada a Bruno", "Grenade on Bruno"},
		{roll{Kind: event.KindDamage, Label: "2d6"}, "Daño 2d6", "Damage 2d6"},
		{roll{Kind: event.KindDamage, Label: "2d6", Target: "Bruno", Weapon: "Ballesta"}, "Daño a Bruno", "Damage on Bruno"},
		{roll{Kind: event.KindHeal, Purpose: event.ForFirstAid}, "Primeros auxilios", "First aid"},
	})
}

func TestOutcome(t *testing.T) {
	checkRolls(t, locale.Printer.Outcome, []rollCase{
		{roll{Total: -1, Result: event.NoResult}, "−1", "−1"},
		{roll{Total: 15, Result: event.Success}, "éxito", "success"},
		{roll{Total: 31, Result: event.DoubleCritical}, "doble crítico", "double critical"},
		{roll{Total: 9, Result: event.Fumble}, "pifia", "fumble"},
	})
}

func TestScore(t *testing.T) {
	fifteen := terms{{Source: event.FromNumber, Value: 15}}
	shot := terms{{Source: event.FromRange, Name: "corta", Value: 10}, {Source: event.FromCover, Value: 4}}
	checkRolls(t, locale.Printer.Score, []rollCase{
		{roll{Total: 12}, "12", "12"},
		{roll{Total: 12, Against: fifteen}, "12 contra 15", "12 vs 15"},
		{roll{Total: 12, Against: terms{{Source: event.FromLevel, Name: "difícil", Value: 20}}}, "12 contra 20 (difícil)", "12 vs 20 (hard)"},
		{roll{Total: 12, Against: shot}, "12 contra 14 (corta 10 + cobertura 4)", "12 vs 14 (short 10 + cover 4)"},
		{roll{Total: 12, Rival: new(9)}, "12 contra 9", "12 vs 9"},
		{roll{Pools: target(1, 7, 1), Total: 12, Against: fifteen, Result: event.Failure}, "12 contra 15", "12 vs 15"},
		{
			roll{Pools: target(1, 7, 1), Total: 16, Against: fifteen, Result: event.Failure},
			"16 contra 15 · un 1 natural falla siempre", "16 vs 15 · a natural 1 always fails",
		},
	})
}

func TestSum(t *testing.T) {
	sheet := terms{
		{Source: event.FromAttribute, Name: "Destreza", Value: 8}, {Source: event.FromSkill, Name: "Sigilo"},
		{Source: event.FromHindrance, Value: -1},
	}
	d6 := pools{{Count: 2, Sides: 6, Mode: event.ModeSum, Explode: true, Faces: []int{6, 2, 3}}}
	burst := terms{{Source: event.FromBurst, Value: 2}}
	checkRolls(t, locale.Printer.Sum, []rollCase{
		{roll{Pools: target(8, 3, 7), Terms: sheet}, "3 [7] 8 + Destreza 8 + Sigilo 0 − estorbo 1", "3 [7] 8 + Dexterity 8 + Stealth 0 − hindrance 1"},
		{roll{Pools: target(8, 3, 7), Terms: terms{sheet[0], sheet[0], sheet[2]}}, "3 [7] 8 + Destreza 8 × 2 − estorbo 1", "3 [7] 8 + Dexterity 8 × 2 − hindrance 1"},
		{roll{Pools: d6, Factors: burst}, "[6! 2 3] × 2 (ráfaga)", "[6! 2 3] × 2 (burst)"},
		{
			roll{Pools: d6, Terms: terms{{Source: event.FromNumber, Value: 10}}, Factors: burst, Halved: true},
			"([6! 2 3] + 10) × 2 (ráfaga) ÷ 2", "([6! 2 3] + 10) × 2 (burst) ÷ 2",
		},
	})
}

func TestSumMarksTheDiceThatCount(t *testing.T) {
	for want, r := range map[string]roll{
		"4 [10] 10 ↻ 1 [5] 9": {Pools: target(10, 4, 10, 9, 1, 5)},
		"3 [7] 8 + …":         {Pools: target(8, 3, 7), Veiled: true, Total: 19},
		"1 [3] [4] [6]":       {Pools: pools{{Count: 4, Sides: 6, Mode: event.ModeHighest, Keep: 3, Faces: []int{6, 1, 4, 3}}}},
		"[2] 17":              {Pools: pools{{Count: 2, Sides: 20, Mode: event.ModeLowest, Keep: 1, Faces: []int{17, 2}}}},
		"−[4]":                {Pools: pools{{Count: 1, Sides: 4, Mode: event.ModeSum, Negative: true, Faces: []int{4}}}},
	} {
		if got := spanish.Sum(&r); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRemarks(t *testing.T) {
	steps := terms{{Source: event.FromWounds, Value: -1}, {Source: event.FromToken, Value: 1}}
	checkRolls(t, locale.Printer.Remarks, []rollCase{
		{roll{}, "", ""},
		{roll{Manual: true}, "✋ dados de mesa", "✋ table dice"},
		{roll{Steps: steps, Manual: true}, "↓ heridas, ↑ token · ✋ dados de mesa", "↓ wounds, ↑ token · ✋ table dice"},
	})
}
