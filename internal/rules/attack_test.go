package rules_test

import (
	"fmt"
	"testing"

	"cronista/internal/event"
	"cronista/internal/rules"
)

func from(r *rules.Ruleset, metres float64, covers ...string) rules.Tactics {
	t := rules.Tactics{Distance: &event.Distance{Metres: metres}}
	for _, name := range covers {
		cover, _ := r.CoverIndex().Exact(name)
		t.Cover = append(t.Cover, event.Term{Source: event.FromCover, Name: cover.Name, Value: cover.Value})
	}
	return t
}

// blow is an attack with its dice: the attack's, the defence's if it is rolled, and the damage's.
type blow struct {
	r                *rules.Ruleset
	attacker, target rules.Figure
	weapon           string
	hand             rules.Hand
	tactics          rules.Tactics
	dice             [3]string
}

// resolve words the outcome as "18 vs 14 success, 24 damage, 24 lost".
func (b blow) resolve(t *testing.T) string {
	t.Helper()
	r := b.r
	s, err := r.Strike(b.attacker, b.target, r.Weapon(b.weapon), b.hand, b.tactics)
	if err != nil {
		t.Fatal(err)
	}
	attack := throw(t, r, s.Check, b.dice[0])
	difficulty, _ := attack.Difficulty()
	if s.Defence != nil {
		defence := throw(t, r, *s.Defence, b.dice[1])
		attack.Result, _ = r.Contest(s.Check, rules.Read(attack), *s.Defence, rules.Read(defence))
		difficulty = defence.Total
	}
	outcome := fmt.Sprintf("%d vs %d %s", attack.Total, difficulty, attack.Result)
	if !attack.Result.Succeeded() {
		return outcome
	}
	damage := r.StrikeDamage(s, attack.Result, attack.Total-difficulty)
	total := damageOf(t, r, damage, b.dice[2])
	lost, _ := r.Absorb(b.target, damage, total)
	return fmt.Sprintf("%s, %d damage, %d lost", outcome, total, lost)
}

func damageOf(t *testing.T, r *rules.Ruleset, d rules.Damage, faces string) int {
	t.Helper()
	roll := throw(t, r, d.Check(), faces)
	roll.Factors, roll.Halved = d.Factors, d.Halved
	return roll.Reckon()
}

func checkBlows(t *testing.T, blows map[string]blow) {
	t.Helper()
	for want, b := range blows {
		if got := b.resolve(t); got != want {
			t.Errorf("%q on %v: %s, want %s", b.weapon, b.dice, got, want)
		}
	}
}

func TestAttacksOf1942(t *testing.T) {
	r := game(t, "1942")
	w, b, g := figure(r, winston), figure(r, barry), figure(r, german)
	aiming := w
	aiming.Condition.Aim.Turns = 1
	burst, flank := from(r, 5, "puerta"), from(r, 50, "camión")
	burst.Burst, flank.Positions = true, 2
	checkBlows(t, map[string]blow{
		"18 vs 14 success, 24 damage, 24 lost": {r, w, g, "Lee Enfield", 0, from(r, 15, "ventana"), [3]string{"8 2 7", "", "5 9"}},
		// The book misprints this total as 11.
		"14 vs 8 success, 38 damage, 38 lost":   {r, b, g, "Sten", 0, burst, [3]string{"10 5 8", "", "9"}},
		"17 vs 15 success, 3 damage, 3 lost":    {r: r, attacker: g, target: w, dice: [3]string{"4 8 5", "7 1 2", "5"}},
		"24 vs 12 success, 15 damage, 15 lost":  {r: r, attacker: w, target: g, dice: [3]string{"2 7 9", "7 1 2", "6 6 5"}},
		"17 vs 17 success, 0 damage, 0 lost":    {r: r, attacker: g, target: w, dice: [3]string{"4 8 5", "7 1 4", "1"}},
		"30 vs 14 critical, 44 damage, 44 lost": {r, aiming, g, "Kar98K de francotirador", 0, from(r, 400, "nido"), [3]string{"8 10 9", "", "5 7"}},
		"15 vs 14 success, 21 damage, 21 lost":  {r, w, g, "Lee Enfield", 0, flank, [3]string{"8 2 3", "", "4 7"}},
		"19 vs 0 success, 2 damage, 2 lost":     {r: r, attacker: w, target: at(r, g, 0), dice: [3]string{"2 2 3", "", "4"}},
	})
	if got := damageOf(t, r, r.SuppressionDamage(r.Weapon("Sten")), "3"); got != 13 {
		t.Errorf("suppression does %d", got)
	}
	for weapon, want := range map[string]int{"Sten": 16, "MG42": 25} {
		if s, err := r.Strike(b, g, r.Weapon(weapon), rules.OnlyWeapon, burst); err != nil || s.Rounds != want {
			t.Errorf("a burst of %s spends %d, %v", weapon, s.Rounds, err)
		}
	}
}

func TestAttacksOfApoptosis(t *testing.T) {
	r := game(t, "apoptosis")
	hero := figure(r, "Fuerza 10, Resistencia 8, Destreza 8, Armas cuerpo a cuerpo 8, Armas a distancia 4")
	brute := figure(r, "Fuerza 8, Resistencia 10, Destreza 10, Pelea 9")
	clad := figure(r, "Fuerza 8, Resistencia 8, Destreza 8, Armas cuerpo a cuerpo 8, Armas a distancia 4, Katana, Malla, Escudo mediano")
	melee := rules.Tactics{}
	checkBlows(t, map[string]blow{
		"26 vs 24 critical, 12 damage, 12 lost":        {r, hero, brute, "Katana", 0, melee, [3]string{"7 7 7", "", "6"}},
		"35 vs 24 double-critical, 24 damage, 24 lost": {r, hero, brute, "Katana", 0, melee, [3]string{"10 10 10 6 6 8", "", "6"}},
		"24 vs 24 success, 13 damage, 13 lost":         {r, hero, brute, "Espadón", 0, melee, [3]string{"2 6 9", "", "3 6 4"}},
		"24 vs 24 success, 6 damage, 6 lost":           {r, hero, brute, "Motosierra", rules.MainHand, melee, [3]string{"2 9 10", "", "1 2 3"}},
		"23 vs 24 failure":                             {r, hero, brute, "Machete", rules.OffHand, melee, [3]string{"2 9 10"}},
		"17 vs 20 failure":                             {r, hero, brute, "Machete", 0, from(r, 6), [3]string{"2 5 10"}},
		"22 vs 22 success, 3 damage, 1 lost":           {r, brute, clad, "", 0, melee, [3]string{"3 5 7", "", "5"}},
		"23 vs 22 success, 5 damage, 5 lost":           {r, hero, clad, "Palo gordo con muchos pinchos", 0, melee, [3]string{"3 5 7", "", "3"}},
		"17 vs 19 failure":                             {r, hero, clad, "Ballesta", 0, from(r, 25), [3]string{"3 5 7"}},
		"14 vs 20 failure":                             {r, clad, brute, "Pistola automática", 0, from(r, 40, "corriendo"), [3]string{"3 5 7"}},
	})
}

func TestAttacksOfModernoAndRyF3(t *testing.T) {
	const fighter, thug = "Físico 7, Destreza 8, Cuerpo a cuerpo 2, Armas a distancia 5", "Físico 6, Destreza 6, Esquivar 1, Chaleco antibalas"
	r, third := game(t, "moderno"), game(t, "ryf3")
	a, b := figure(r, fighter), figure(r, thug)
	checkBlows(t, map[string]blow{
		"22 vs 12 success, 9 damage, 6 lost":  {r, a, b, "Katana", 0, rules.Tactics{}, [3]string{"10 10 1 2 3 4", "", "2 3 4"}},
		"24 vs 24 success, 3 damage, 0 lost":  {r, a, b, "Escopeta", 0, from(r, 20, "cobertura media"), [3]string{"10 10 2 1 1 5", "", "1 2"}},
		"20 vs 10 success, 6 damage, 3 lost":  {r, a, b, "Escopeta", 0, from(r, 2), [3]string{"6 7 8", "", "1 2 3"}},
		"20 vs 10 critical, 7 damage, 4 lost": {third, a, b, "Pistola", 0, from(third, 2), [3]string{"6 7 8", "", "1 2 4"}},
	})
	if got := [3]int{r.Felled(9), r.Felled(10), third.Felled(10)}; got != [3]int{1, 2, 3} {
		t.Errorf("hordes lose %v", got)
	}
}

func TestRangeBands(t *testing.T) {
	for _, c := range []struct {
		id, weapon string
		bands      map[float64]string
	}{
		{"1942", "Kar98K", map[float64]string{
			9.9: "bocajarro", 10: "corta", 300: "corta", 400: "efectiva", 600: "efectiva", 1100: "larga", 1600: "extrema", 1601: "",
		}},
		{"1942", "Kar98K de francotirador", map[float64]string{800: "corta", 1600: "efectiva", 1601: ""}},
		{"apoptosis", "Ballesta", map[float64]string{1: "corta", 25: "corta", 45: "media", 90: "larga", 91: ""}},
		{"moderno", "Pistola", map[float64]string{2: "bocajarro", 3: "corta", 25: "media", 50: "larga", 51: ""}},
		{"moderno", "Luger", map[float64]string{25: "corta", 50: "media", 51: ""}},
	} {
		r := game(t, c.id, "arma Luger 2d6 25/50m")
		for metres, want := range c.bands {
			got := ""
			if band, err := r.BandAt(r.Weapon(c.weapon), event.Distance{Metres: metres}); err == nil {
				got = band.Name
			}
			if got != want {
				t.Errorf("%s at %g m: %q, want %q", c.weapon, metres, got, want)
			}
		}
	}
}

func TestTheTutorialsGrenade(t *testing.T) {
	r := game(t, "1942")
	lob, _ := r.GrenadeCheck(figure(r, winston), 10, nil, rules.Choices{})
	if roll := throw(t, r, lob, "7 7 2"); roll.Total != 16 || event.Sum(roll.Against) != 5 || roll.Result != event.Success {
		t.Errorf("the throw: %+v", roll)
	}
	dodge, _ := r.DodgeCheck(figure(r, german))
	leap := throw(t, r, dodge, "5 10 10 4 10 10 7 8 9")
	if _, hurt := r.GrenadeDamage(event.Success, false, leap.Result); hurt || leap.Total != 32 {
		t.Errorf("the critical dodge: %+v", leap)
	}
	for _, victim := range []struct {
		centre bool
		dodge  event.Result
		faces  string
		want   int
	}{
		{true, event.NoResult, "3 6 5 6 5 5 2 3", 35}, {false, event.NoResult, "5 4 5 1", 15}, {false, event.Failure, "3 3 5 3", 14},
		{false, throw(t, r, dodge, "2 10 10 2 2 3").Result, "4 2 5 2", 7},
	} {
		damage, _ := r.GrenadeDamage(event.Success, victim.centre, victim.dodge)
		if got := damageOf(t, r, damage, victim.faces); got != victim.want {
			t.Errorf("%+v takes %d", victim, got)
		}
	}
	_, err := r.GrenadeCheck(figure(r, winston), 46, nil, rules.Choices{})
	refusal(t, err)
}

func TestInitiative(t *testing.T) {
	r := game(t, "1942")
	for sheet, faces := range map[string]string{winston: "3 7 2", german: "9 10 5"} {
		want := map[string]int{winston: 17, german: 21}[sheet]
		if roll := throw(t, r, r.InitiativeCheck(figure(r, sheet)), faces); roll.Total != want || roll.Result != event.NoResult {
			t.Errorf("initiative %d, %s; want %d", roll.Total, roll.Result, want)
		}
	}
	for r, actions := range map[*rules.Ruleset]map[int]int{
		r: {53: 1}, game(t, "apoptosis"): {53: 1}, game(t, "moderno"): {19: 1, 20: 2, 30: 3, 40: 4},
		game(t, "apoptosis", "turnos_multiples sí"): {24: 1, 25: 2, 53: 4},
	} {
		for initiative, want := range actions {
			if got := r.Actions(initiative); got != want {
				t.Errorf("%s: %d gives %d actions, want %d", r.ID, initiative, got, want)
			}
		}
	}
}

func TestHealth(t *testing.T) {
	const body = "Físico 6, Resistencia 8"
	for _, c := range []struct {
		r                 *rules.Ruleset
		full, hurt, death int
	}{
		{game(t, "1942"), 18, 10, -20}, {game(t, "1942", "muerte_por_fisico sí"), 18, 10, -12},
		{game(t, "apoptosis"), 32, 10, -20}, {game(t, "moderno"), 18, 6, -18}, {game(t, "ryf3"), 24, 6, -12},
	} {
		s := figure(c.r, body).Sheet
		for hp, want := range map[int]event.Status{
			c.hurt + 1: event.Healthy, c.hurt: event.Wounded, 0: event.Unconscious, c.death + 1: event.Unconscious, c.death: event.Dead,
		} {
			if got := c.r.Status(s, hp); got != want || c.r.MaxHP(s) != c.full {
				t.Errorf("%s at %d of %d: %s, want %s", c.r.ID, hp, c.r.MaxHP(s), got, want)
			}
		}
	}
	r := game(t, "1942")
	aid := throw(t, r, rules.PlainCheck(event.KindHeal, r.Options.FirstAid), "4")
	breather := throw(t, r, rules.PlainCheck(event.KindHeal, r.Options.Breather), "3")
	if got := [4]int{aid.Total, breather.Total, r.Rest(rules.Figure{}, false), r.Rest(rules.Figure{}, true)}; got != [4]int{4, 1, 1, 2} {
		t.Errorf("first aid, a breather and two nights heal %v", got)
	}
}
