package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/event"
)

// aspectNames spells each aspect as readEffects reads it.
var aspectNames = map[event.Aspect]Named{
	event.OnRolls:        {Name: "tiradas", English: "rolls"},
	event.OnAttack:       {Name: "ataque", English: "attack"},
	event.OnMeleeAttack:  {Name: "ataque cuerpo a cuerpo", English: "melee attack"},
	event.OnRangedAttack: {Name: "ataque a distancia", English: "ranged attack"},
	event.OnDamage:       {Name: "daño", English: "damage"},
	event.OnMeleeDamage:  {Name: "daño cuerpo a cuerpo", English: "melee damage"},
	event.OnRangedDamage: {Name: "daño a distancia", English: "ranged damage"},
	event.OnDefence:      {Name: "defensa", English: "defence"},
	event.OnCover:        {Name: "cobertura", English: "cover"},
	event.OnInitiative:   {Name: "iniciativa", English: "initiative"},
	event.OnAbsorption:   {Name: "absorción", English: "absorption"},
	event.OnLoss:         {Name: "PV", English: "HP"},
	event.OnRecovery:     {Name: "PV", English: "HP"},
	event.OnCasting:      {Name: "conjurar", English: "casting"},
	event.OnHindrance:    {Name: "estorbo", English: "hindrance"},
	event.OnHealing:      {Name: "curación recibida", English: "healing received"},
	event.OnExperience:   {Name: "PX", English: "XP"},
	event.OnHPFactor:     {Name: "PV", English: "HP"},
	event.OnManaFactor:   {Name: "maná", English: "mana"},
	event.OnTurns:        {Name: "sin acción", English: "no action"},
	event.OnReroll:       {Name: "repetir tirada", English: "reroll"},
	event.OnDamageReroll: {Name: "repetir daño", English: "reroll damage"},
}

var durationNames = map[event.Duration]Named{
	event.LastsRounds: {Name: "asaltos", English: "rounds"}, event.LastsFight: {Name: "combate", English: "fight"},
	event.LastsScene: {Name: "escena", English: "scene"}, event.LastsDay: {Name: "día", English: "day"},
	event.LastsSession: {Name: "sesión", English: "session"},
}

// writeEffects writes a state's effects and duration, a clause each, as readEffects reads them.
func (r *Ruleset) writeEffects(s event.State, lang event.Language) []string {
	var clauses []string
	for _, m := range s.Modifiers {
		on := aspectNames[m.On].In(lang)
		if m.On == event.OnTrait {
			on = nameIn(slices.Concat(r.traitsOf(anyTrait), namesOf(r.Spells)), m.Trait, lang)
		}
		clauses = append(clauses, writeModifier(m, on, lang))
	}
	switch lasts := durationNames[s.Lasts].In(lang); {
	case s.Rounds == 1:
		return append(clauses, "1 "+strings.TrimSuffix(lasts, "s"))
	case s.Lasts == event.LastsRounds:
		return append(clauses, strconv.Itoa(s.Rounds)+" "+lasts)
	case s.Lasts != "":
		return append(clauses, lasts)
	default:
		return clauses
	}
}

func writeModifier(m event.Modifier, on string, lang event.Language) string {
	amount := fmt.Sprintf("%+d", m.Value)
	switch {
	case isFactor(m):
		return on + " x" + strconv.Itoa(m.Value)
	case m.Steps > 0:
		amount = keyword("alto", lang)
	case m.Steps < 0:
		amount = keyword("bajo", lang)
	case m.Dice != "" && m.Value != 0:
		amount = "+" + m.Dice + amount
	case m.Dice != "":
		amount = "+" + m.Dice
	case m.Value == 0:
		return on
	}
	if m.On == event.OnLoss {
		amount = "-" + amount[1:]
	}
	return amount + " " + on
}
