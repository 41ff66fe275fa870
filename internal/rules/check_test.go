package rules_test

import (
	"strconv"
	"strings"
	"testing"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/rules"
)

// figure makes an unhurt character from "Físico 9, Pelea 8, Katana": a part with no number is gear.
func figure(r *rules.Ruleset, parts string) rules.Figure {
	s := event.Sheet{Name: "Alguien", Attributes: map[string]int{}, Skills: map[string]int{}}
	for part := range strings.SplitSeq(parts, ", ") {
		name := part[:max(strings.LastIndex(part, " "), 0)]
		switch level, err := strconv.Atoi(strings.TrimPrefix(part, name+" ")); {
		case err != nil:
			s.Gear = append(s.Gear, event.Item{Name: part, Count: 1})
		case name == "PV":
			s.HP = level
		case r.Attribute(name) != nil:
			s.Attributes[name] = level
		default:
			s.Skills[name] = level
		}
	}
	f := rules.Figure{Sheet: s}
	f.Condition = r.Settled(f)
	return f
}

func at(r *rules.Ruleset, f rules.Figure, hp int) rules.Figure {
	f.Condition.HP = hp
	f.Condition = r.Settled(f)
	return f
}

// throw rolls a check on faces such as "3 8 7", all of which it must use.
func throw(t *testing.T, r *rules.Ruleset, c rules.Check, faces string) *event.Roll {
	t.Helper()
	var numbers []int
	for word := range strings.FieldsSeq(faces) {
		n, _ := strconv.Atoi(word)
		numbers = append(numbers, n)
	}
	table := dice.NewTable(numbers)
	roll, err := r.Throw(c, table)
	if err != nil || table.Left() > 0 {
		t.Fatalf("%s on %s: %d dice left, %v", c.Label, faces, table.Left(), err)
	}
	roll.Result = r.Judge(c, rules.Read(roll))
	return roll
}

func trait(t *testing.T, r *rules.Ruleset, f rules.Figure, name string, ch rules.Choices) rules.Check {
	t.Helper()
	c, err := r.TraitCheck(f, name, ch)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func versus(difficulty int) rules.Choices { return rules.Choices{Number: &difficulty} }

func level(r *rules.Ruleset, name string) rules.Choices {
	found, _ := r.DifficultyIndex().Exact(name)
	return rules.Choices{Level: found}
}

// The three sheets of the 1942 tutorial.
const (
	winston = "Físico 9, Destreza 5, Inteligencia 6, Percepción 9, Advertir/Notar 6, Armas a distancia 6, " +
		"Armas cuerpo a cuerpo 5, Pelea 8, Escalar 3, Sigilo 7, Buscar 7, PV 28"
	barry  = "Físico 4, Destreza 8, Inteligencia 6, Percepción 6, Armas a distancia 3, Pelea 4, Buscar 4, PV 36"
	german = "Físico 6, Destreza 4, Inteligencia 4, Percepción 8, Armas cuerpo a cuerpo 4, Pelea 6, Sigilo 8, PV 32"
)

func TestChecks(t *testing.T) {
	war, zombies, modern, third := game(t, "1942"), game(t, "apoptosis"), game(t, "moderno"), game(t, "ryf3")
	survivor := figure(zombies, "Fuerza 8, Resistencia 8, Destreza 8, Inteligencia 6, Percepción 10, Advertir/Notar 5, Sigilo 4")
	returned := survivor
	returned.Condition.Token = event.TokenReturned
	marta := figure(modern, "Físico 7, Destreza 8, Sigilo 4")
	brunda := figure(third, "Físico 8, Destreza 7, Escalar 3")
	expert := figure(war, winston)
	expert.Sheet.Speciality = "Sigilo"
	none := rules.Choices{}
	for name, c := range map[string]struct {
		r      *rules.Ruleset
		f      rules.Figure
		trait  string
		ch     rules.Choices
		faces  string
		total  int
		result event.Result
	}{
		"1942 climbing the wall":    {war, figure(war, winston), "Escalar", level(war, "media"), "3 8 7", 15, event.Success},
		"1942 untrained":            {war, figure(war, barry), "Escalar", level(war, "difícil"), "5 7 4", 12, event.Failure},
		"1942 throwing the ladder":  {war, figure(war, winston), "Físico", level(war, "media"), "6 3 7", 15, event.Success},
		"1942 the dud grenade":      {war, figure(war, german), "Físico", versus(5), "1 1 1", 7, event.Fumble},
		"1942 natural one":          {war, figure(war, barry), "Buscar", versus(10), "1 1 8", 11, event.Failure},
		"1942 the charge":           {war, figure(war, "Físico 6, Destreza 6, Explosivos 8"), "Explosivos", versus(15), "7 3 1", 17, event.Success},
		"1942 speciality":           {war, expert, "Sigilo", rules.Choices{Speciality: true}, "2 5 9", 21, event.NoResult},
		"1942 no critical triple":   {war, expert, "Sigilo", versus(15), "7 7 7", 19, event.Success},
		"1942 failed 30":            {war, expert, "Buscar", versus(35), "10 10 1 4 5 6", 31, event.Failure},
		"apoptosis middle die":      {zombies, survivor, "Sigilo", none, "3 6 7", 18, event.NoResult},
		"apoptosis explosion":       {zombies, survivor, "Sigilo", none, "3 10 10 3 4 7", 26, event.NoResult},
		"apoptosis handcuffs":       {zombies, survivor, "Fuerza", level(zombies, "chungo"), "2 9 10", 25, event.Success},
		"apoptosis attribute ten":   {zombies, survivor, "Fuerza", versus(25), "3 10 10", 26, event.Success},
		"apoptosis literal ten":     {amend(t, zombies, "diez_falla_atributo sí"), survivor, "Fuerza", versus(25), "3 10 10", 26, event.Failure},
		"apoptosis critical by 30":  {zombies, survivor, "Advertir/Notar", versus(20), "3 10 10 5 7 8", 32, event.Critical},
		"apoptosis critical triple": {zombies, survivor, "Sigilo", versus(15), "7 7 7", 19, event.Critical},
		"apoptosis fumble":          {zombies, survivor, "Sigilo", versus(25), "7 7 7", 19, event.Fumble},
		"apoptosis later triple":    {zombies, survivor, "Sigilo", versus(15), "3 10 10 2 2 2", 24, event.Success},
		"apoptosis other attribute": {zombies, survivor, "Sigilo", rules.Choices{With: "Inteligencia"}, "2 4 9", 14, event.NoResult},
		"apoptosis token":           {zombies, survivor, "Sigilo", rules.Choices{Token: true}, "3 4 8", 20, event.NoResult},
		"apoptosis returned token":  {zombies, returned, "Sigilo", none, "4 10 10", 16, event.NoResult},
		"apoptosis wounded":         {zombies, at(zombies, survivor, 7), "Sigilo", none, "3 5 6", 15, event.NoResult},
		"apoptosis wounded, token":  {zombies, at(zombies, survivor, 7), "Sigilo", rules.Choices{Token: true}, "3 5 6", 17, event.NoResult},
		"apoptosis five dice":       {amend(t, zombies, "dados_objetivo 5"), survivor, "Sigilo", versus(15), "1 6 6 6 9", 18, event.Critical},
		"apoptosis step of five":    {amend(t, zombies, "dados_objetivo 5"), survivor, "Sigilo", rules.Choices{Token: true}, "1 2 3 4 9", 16, event.NoResult},
		"moderno ones are nothing":  {modern, marta, "Sigilo", level(modern, "fácil"), "1 1 1", 13, event.Success},
		"moderno attribute":         {modern, marta, "Físico", level(modern, "casi imposible"), "10 10 2 4 5 6", 22, event.Success},
		"moderno two at once":       {modern, marta, "Sigilo", rules.Choices{TwoAtOnce: true}, "3 8 9", 15, event.NoResult},
		"moderno same rank again":   {modern, at(modern, marta, 7), "Sigilo", none, "10 10 10 2 9 9", 24, event.NoResult},
		"ryf3 moderate":             {third, brunda, "Escalar", level(third, "moderada"), "2 8 9", 18, event.Success},
		"ryf3 fumble":               {third, brunda, "Escalar", versus(10), "1 1 5", 11, event.Fumble},
		"ryf3 plain one":            {third, brunda, "Escalar", versus(10), "1 1 6", 11, event.Failure},
		"ryf3 margin":               {third, brunda, "Escalar", versus(9), "2 9 9", 19, event.Critical},
	} {
		if roll := throw(t, c.r, trait(t, c.r, c.f, c.trait, c.ch), c.faces); roll.Total != c.total || roll.Result != c.result {
			t.Errorf("%s: %d, %s; want %d, %s", name, roll.Total, roll.Result, c.total, c.result)
		}
	}
}

func TestOpposedRolls(t *testing.T) {
	r := game(t, "1942")
	for _, c := range []struct {
		own, ownFaces, rival, rivalFaces string
		ownTotal, rivalTotal             int
		ownResult, rivalResult           event.Result
	}{
		{"Buscar", "10 10 5 4 3 3", "Camuflar", "3 2 7", 29, 6, event.Success, event.Failure},
		{"Advertir/Notar", "8 5 10", "Sigilo", "3 2 4", 23, 15, event.Success, event.Failure}, // the book misprints 25
		{"Buscar", "1 1 8", "Camuflar", "3 2 7", 17, 6, event.Failure, event.Success},
		{"Sigilo", "4 4 5", "Sigilo", "3 4 9", 16, 16, event.Tie, event.Tie},
		{"Buscar", "10 10 1 4 4 5", "Sigilo", "10 10 1 9 9 8", 30, 31, event.Failure, event.Critical},
	} {
		a, b := trait(t, r, figure(r, winston), c.own, rules.Choices{}), trait(t, r, figure(r, german), c.rival, rules.Choices{})
		own, rival := throw(t, r, a, c.ownFaces), throw(t, r, b, c.rivalFaces)
		ownResult, rivalResult := r.Oppose(a, rules.Read(own), b, rules.Read(rival))
		if own.Total != c.ownTotal || rival.Total != c.rivalTotal || ownResult != c.ownResult || rivalResult != c.rivalResult {
			t.Errorf("%+v: got %d %s against %d %s", c, own.Total, ownResult, rival.Total, rivalResult)
		}
	}
}

func TestChoicesThatAreRefused(t *testing.T) {
	r := game(t, "moderno")
	hurt := at(r, figure(r, "Físico 7, Destreza 8"), 7)
	for _, ch := range []rules.Choices{{TwoAtOnce: true}, {Token: true}, {Speciality: true}} {
		_, err := r.TraitCheck(hurt, "Conducir", ch)
		refusal(t, err)
	}
}

func TestSanity(t *testing.T) {
	r := game(t, "moderno")
	f := r.LoseSanity(figure(r, "Físico 7, Personalidad 8, Persuadir 3"), 15)
	if f.Sheet.Dementia != 0 {
		t.Fatal("Demencia with Cordura left")
	}
	f = r.LoseSanity(f, 5)
	if full, _ := r.MaxSanity(f.Sheet); f.Sheet.Dementia != 1 || full != 14 || f.Condition.SanityLost != 0 {
		t.Fatalf("after a crisis: %+v", f)
	}
	sanity, _ := r.SanityCheck(f, rules.Choices{})
	reality, _ := r.RealityCheck(at(r, f, 1), rules.Choices{})
	for _, c := range []struct {
		check  rules.Check
		total  int
		result event.Result
	}{
		{sanity, 11, event.Failure}, {reality, 5, event.Failure}, {trait(t, r, f, "Persuadir", versus(15)), 15, event.Success},
	} {
		if roll := throw(t, r, c.check, "2 4 6"); roll.Total != c.total || roll.Result != c.result {
			t.Errorf("%s: %d, %s", c.check.Kind, roll.Total, roll.Result)
		}
	}
	for dementia := 2; dementia <= 4; dementia++ {
		if f = r.LoseSanity(f, 99); r.Mad(f.Sheet) != (dementia == 4) {
			t.Errorf("with Demencia %d, mad is %v", dementia, r.Mad(f.Sheet))
		}
	}
}

func TestGrowth(t *testing.T) {
	if plain, marked := rules.RaiseCost(7, 0), rules.RaiseCost(7, 1); plain != 8 || marked != 7 {
		t.Errorf("from 7 to 8 costs %d, and %d with a mark", plain, marked)
	}
	r := game(t, "apoptosis")
	f := figure(r, "Resistencia 8, Pelea 2, Armas a distancia 8")
	f.Sheet = r.AfterJourney(f.Sheet)
	if s := f.Sheet.Skills; s["Pelea"] != 5 || s["Armas cuerpo a cuerpo"] != 3 || s["Armas a distancia"] != 10 {
		t.Errorf("after el Viaje: %v", s)
	}
	for hp, want := range map[int]int{32: 0, 5: 1, -19: 1, -20: 0} {
		if got := r.Regeneration(at(r, f, hp)); got != want {
			t.Errorf("at %d regenerates %d, want %d", hp, got, want)
		}
	}
}
