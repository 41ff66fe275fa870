package locale_test

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"
	"testing"

	"cronista/internal/event"
)

type effect = event.Effect

// Every effect here happens to Marta.
var effects = []struct {
	effect
	es, en string
}{
	{effect{Kind: event.Created}, "Marta entra en la historia.", "Marta enters the story."},
	{effect{Kind: event.ManaSpent, Amount: 2, To: 25, Max: 27}, "Marta gasta 2 de maná (25/27).", "Marta spends 2 mana (25/27)."},
	{effect{Kind: event.ManaSet, To: 12, Max: 27}, "Marta · Maná: 12/27.", "Marta · Mana: 12/27."},
	{effect{Kind: event.Rerolled, Subject: "Suerte"}, "Marta repite la tirada (Suerte).", "Marta rerolls (Suerte)."},
	{effect{Kind: event.DetailSet, Subject: "advantages"}, "Marta · Ventajas: ninguna.", "Marta · Advantages: none."},
	{
		effect{Kind: event.BreatherCapped, Amount: 3},
		"Coger aire cura como mucho lo que costó el combate: 3 PV.", "A breather heals at most what the fight cost: 3 HP.",
	},
	{effect{Kind: event.Rewritten}, "Marta tiene ficha nueva.", "Marta has a new sheet."},
	{effect{Kind: event.ValueSet, Subject: "Sigilo", From: 2, To: 4}, "Marta: Sigilo pasa de 2 a 4.", "Marta: Stealth goes from 2 to 4."},
	{effect{Kind: event.DetailSet, Subject: "speciality", Value: "Sigilo"}, "Marta · Especialidad: Sigilo.", "Marta · Speciality: Stealth."},
	{effect{Kind: event.Assigned, Value: "Ana"}, "Ana lleva ahora a Marta.", "Ana now plays Marta."},
	{effect{Kind: event.Assigned}, "Marta busca jugador.", "Marta is looking for a player."},
	{effect{Kind: event.Picked}, "Marta pasa a ser el personaje activo.", "Marta is now the active character."},
	{effect{Kind: event.Portrayed}, "Marta estrena retrato.", "Marta has a new portrait."},
	{effect{Kind: event.Unportrayed}, "Marta se queda sin retrato.", "Marta no longer has a portrait."},
	{effect{Kind: event.Retired}, "Marta deja la partida.", "Marta leaves the game."},
	{effect{Kind: event.BecameNPC}, "Marta pasa a manos del máster.", "Marta passes into the GM's hands."},
	{effect{Kind: event.GearGained, Subject: "Flecha", Amount: 20}, "Marta añade a su equipo: Flecha ×20.", "Marta now carries: Arrow ×20."},
	{
		effect{Kind: event.GearDefined, Subject: "Cota", Value: "absorción 3, estorbo 1"},
		"Marta lleva Cota (absorción 3, estorbo 1).", "Marta carries Cota (absorption 3, hindrance 1).",
	},
	{effect{Kind: event.GearLost, Subject: "Flecha", Amount: 1}, "Marta ya no lleva: Flecha.", "Marta no longer carries: Arrow."},
	{effect{Kind: event.GearLost, Subject: "Flecha", Amount: 2, To: 18}, "Marta tiene 2 menos: Flecha (20 → 18).", "Marta has 2 fewer: Arrow (20 → 18)."},
	{effect{Kind: event.GearLost, Subject: "latas", Amount: 1, To: 2}, "Marta tiene una menos: latas (3 → 2).", "Marta has one fewer: latas (3 → 2)."},
	{effect{Kind: event.PurseChanged, From: 5, To: 15}, "La bolsa de Marta pasa de 5 mp a 15 mp.", "Marta's purse goes from 5 sp to 15 sp."},
	{effect{Kind: event.Bought, Subject: "Flecha", Amount: 3, From: 9, To: 6}, "Marta compra Flecha ×3 por 3 mp. En la bolsa: 6 mp.", "Marta buys Arrow ×3 for 3 sp. In the purse: 6 sp."},
	{effect{Kind: event.Experience, Amount: 7, To: 9}, "Marta gana 7 PX (tiene 9).", "Marta gains 7 XP (now 9)."},
	{effect{Kind: event.Raised, Subject: "Sigilo", To: 5, Amount: 4}, "Marta sube Sigilo a 5 por 4 PX.", "Marta raises Stealth to 5 for 4 XP."},
	{effect{Kind: event.Raised, Subject: "Sigilo", To: 5}, "Marta sube Sigilo a 5 gracias a sus críticos.", "Marta raises Stealth to 5 on criticals alone."},
	{effect{Kind: event.Marked, Subject: "Sigilo", To: 1, Max: 5}, "Marta gana una marca en Sigilo (1 de 5).", "Marta earns a mark in Stealth (1 of 5)."},
	{effect{Kind: event.TokenGiven}, "Marta recupera su token: su próximo dado objetivo baja.", "Marta gets the token back: their next target die drops."},
	{effect{Kind: event.JourneyMade}, "Marta ha hecho el Viaje.", "Marta has made the Journey."},
	{effect{Kind: event.SanityLoss, Amount: 5, To: 7, Max: 12}, "Marta pierde 5 de Cordura (7/12).", "Marta loses 5 Sanity (7/12)."},
	{
		effect{Kind: event.DementiaGrown, Amount: 1, Subject: "Personalidad", To: 5, Max: 10},
		"La mente de Marta se quiebra: Demencia 1, Personalidad 5, Cordura 10.", "Marta's mind cracks: Dementia 1, Personality 5, Sanity 10.",
	},
	{effect{Kind: event.ShortcutSaved, Value: "ojo"}, "Marta guarda el atajo «ojo».", "Marta saves the shortcut “ojo”."},
	{effect{Kind: event.ShortcutReplaced, Value: "ojo"}, "Marta cambia el atajo «ojo».", "Marta changes the shortcut “ojo”."},
	{effect{Kind: event.ShortcutRemoved, Value: "ojo"}, "Marta ya no tiene el atajo «ojo».", "Marta no longer has the shortcut “ojo”."},
	{effect{Kind: event.Maddened}, "La locura se apodera de Marta para siempre.", "Madness takes Marta for good."},

	{effect{Kind: event.Hurt, From: 21, To: 16, Max: 21}, "Marta pierde 5 PV (16/21).", "Marta loses 5 HP (16/21)."},
	{effect{Kind: event.Hurt, From: 21, To: 18, Max: 21, Amount: 2}, "Marta pierde 3 PV (18/21); la armadura absorbe 2.", "Marta loses 3 HP (18/21); armour stops 2."},
	{effect{Kind: event.Hurt, From: 21, To: 21, Max: 21}, "Marta no pierde PV (21/21).", "Marta loses no HP (21/21)."},
	{effect{Kind: event.Hurt, From: 21, To: 21, Max: 21, Amount: 2}, "La armadura de Marta absorbe todo el daño (21/21).", "Marta's armour stops all the damage (21/21)."},
	{
		effect{Kind: event.Hurt, From: 4, To: -3, Max: 21, Was: event.Wounded, Status: event.Unconscious},
		"Marta pierde 7 PV (−3/21). Marta cae inconsciente.", "Marta loses 7 HP (−3/21). Marta falls unconscious.",
	},
	{effect{Kind: event.Hurt, Veiled: true, Was: event.Healthy, Status: event.Healthy}, "Marta sigue en pie.", "Marta is still standing."},
	{effect{Kind: event.Hurt, Veiled: true, Was: event.Wounded, Status: event.Dead}, "Marta muere.", "Marta dies."},
	{
		effect{Kind: event.Healed, From: -1, To: 2, Max: 21, Was: event.Unconscious, Status: event.Wounded},
		"Marta recupera 3 PV (2/21). Marta vuelve en sí.", "Marta recovers 3 HP (2/21). Marta comes round.",
	},
	{effect{Kind: event.Healed, From: 21, To: 21, Max: 21}, "Marta se queda como estaba (21/21).", "Marta is no better and no worse (21/21)."},
	{effect{Kind: event.Healed, Veiled: true, Was: event.Wounded, Status: event.Wounded}, "Marta mejora, aún con heridas graves.", "Marta improves, still badly wounded."},
	{effect{Kind: event.HordeFormed, To: 12}, "Marta es una horda de 12.", "Marta is a horde of 12."},
	{effect{Kind: event.Felled, Amount: 1, To: 11}, "Cae 1 de la horda Marta; en pie: 11.", "1 of the Marta horde falls; 11 standing."},
	{effect{Kind: event.Felled, Amount: 3, To: 9}, "Caen 3 de la horda Marta; en pie: 9.", "3 of the Marta horde fall; 9 standing."},
	{effect{Kind: event.Felled, Amount: 2}, "Cae lo que quedaba de la horda Marta.", "The last of the Marta horde falls."},
	{effect{Kind: event.FightStarted}, "¡Empieza el combate!", "The fight begins!"},
	{effect{Kind: event.RoundStarted, To: 2}, "Asalto 2", "Round 2"},
	{effect{Kind: event.FightEnded, To: 1}, "El combate termina en el primer asalto.", "The fight ends in the first round."},
	{effect{Kind: event.FightEnded, To: 3}, "El combate termina tras 3 asaltos.", "The fight ends after 3 rounds."},
	{effect{Kind: event.Joined}, "Marta se une al combate.", "Marta joins the fight."},
	{effect{Kind: event.Left}, "Marta sale del combate.", "Marta leaves the fight."},
	{effect{Kind: event.Passed}, "Marta pasa el turno.", "Marta passes the turn."},
	{effect{Kind: event.OutOfTurn}, "Marta actúa fuera de turno.", "Marta acts out of turn."},
	{effect{Kind: event.NotCarried, Subject: "Flecha"}, "Marta no lo llevaba en su equipo: Flecha.", "Marta did not have it in their gear: Arrow."},
	{effect{Kind: event.RangeAssumed, Subject: "corta"}, "Sin distancia indicada: cuenta como corta.", "No distance given: it counts as short."},
	{effect{Kind: event.RangeAssumed, Subject: "40 m", Amount: 1}, "Sin distancia indicada: vale la anterior, 40 m.", "No distance given: the last one stands, 40 m."},
	{effect{Kind: event.Aimed, Amount: 10}, "Marta apunta: +10 a su próximo disparo.", "Marta takes aim: +10 on the next shot."},
	{effect{Kind: event.Aimed, Subject: "Ballesta", To: 1, Max: 3}, "Marta apunta con Ballesta (1 de 3).", "Marta aims the Crossbow (1 of 3)."},
	{effect{Kind: event.Reloaded, Subject: "Ballesta"}, "Marta recarga Ballesta.", "Marta reloads the Crossbow."},
	{effect{Kind: event.AmmoSpent, Subject: "Sten", To: 16, Max: 32}, "Sten: munición 16/32.", "Sten: ammunition 16/32."},
	{effect{Kind: event.Suppressing, Subject: "Sten", Value: "Bruno"}, "Marta abre fuego de supresión con Sten sobre Bruno.", "Marta lays suppressive fire on Bruno with the Sten."},
	{effect{Kind: event.CaughtFire, Amount: 1}, "Marta arde durante 1 asalto.", "Marta burns for 1 round."},
	{effect{Kind: event.CaughtFire, Amount: 4}, "Marta arde durante 4 asaltos.", "Marta burns for 4 rounds."},
	{effect{Kind: event.WeaponBroke, Subject: "Ballesta"}, "A Marta se le rompe el arma: Ballesta.", "Marta's weapon breaks: Crossbow."},
	{
		effect{Kind: event.Scattered, Amount: 4, To: 3},
		"La granada se desvía: cae 4 m a la derecha. El máster decide a quién alcanza.", "The grenade goes wide: it lands 4 m to the right. The GM decides whom it reaches.",
	},

	{
		effect{Kind: event.StateSet, State: &event.State{Name: "veneno", Lasts: event.LastsRounds, Rounds: 3, Modifiers: []event.Modifier{
			{On: event.OnLoss, Dice: "1d6", Value: 1}, {On: event.OnAttack, Steps: -1},
		}}},
		"Estado de Marta: veneno (−(1d6+1) PV por asalto, dado bajo en ataque, 3 asaltos).", "State on Marta: veneno (−(1d6+1) HP a round, low die on attack, 3 rounds).",
	},
	{effect{Kind: event.StateSet, Subject: "derribado", Veiled: true}, "Estado de Marta: derribado.", "State on Marta: prone."},
	{effect{Kind: event.StateEnded, Subject: "derribado"}, "Termina el estado de Marta: derribado.", "State over for Marta: prone."},
	{effect{Kind: event.Skipped, Subject: "aturdido"}, "Sin turno para Marta: aturdido.", "No turn for Marta: stunned."},
	{effect{Kind: event.FireOut}, "Marta deja de arder.", "Marta stops burning."},
	{effect{Kind: event.InitiativeSet, To: 18}, "Marta pasa a tener iniciativa 18.", "Marta now has initiative 18."},
	{effect{Kind: event.Counted, Subject: "Sed", From: 1, To: 2, Max: 3}, "Marta · Sed: ●●○ 2/3 (+1).", "Marta · Sed: ●●○ 2/3 (+1)."},
	{effect{Kind: event.CounterRemoved, Subject: "Sed"}, "Marta ya no lleva la cuenta de Sed.", "Marta no longer keeps count of Sed."},
	{effect{Kind: event.GearGiven, Subject: "Ballesta", Amount: 2, Value: "Bruno"}, "Marta da a Bruno: Ballesta ×2.", "Marta gives Bruno: Crossbow ×2."},
	{effect{Kind: event.MoneyGiven, Amount: 10, Value: "Bruno"}, "Marta da 10 mp a Bruno.", "Marta gives 10 sp to Bruno."},
	{effect{Kind: event.SharedOut, Amount: 21, To: 10, From: 1}, "Reparto de 21 mp: tocan a 10 mp. Queda sin repartir: 1 mp.", "21 sp shared out: 10 sp each. Left over: 1 sp."},
	{effect{Kind: event.WentAway, Amount: 5}, "Marta se ausenta 5 días.", "Marta is away for 5 days."},
	{effect{Kind: event.Excused}, "Seguimos adelante sin Marta.", "We go on without waiting for Marta."},
	{effect{Kind: event.CameBack}, "Marta está de vuelta.", "Marta is back."},
	{effect{Kind: event.Accompanies, Value: "Ana"}, "Marta acompaña ahora al personaje de Ana.", "Marta is now a companion of Ana's character."},

	{effect{Kind: event.NewDay}, "Amanece un nuevo día.", "A new day dawns."},
	{effect{Kind: event.RuleSet, Subject: "zona", Value: "UTC"}, "Regla zona: UTC.", "Rule zona: UTC."},
	{effect{Kind: event.RulesetLoaded, Value: "RyF 1942"}, "La mesa juega ahora con el reglamento «RyF 1942».", "The table now plays by the ruleset “RyF 1942”."},
}

func TestEffect(t *testing.T) {
	for _, tc := range effects {
		tc.Name = "Marta"
		if got := spanish.Effect(&tc.effect); got != tc.es {
			t.Errorf("%s is %q, want %q", tc.Kind, got, tc.es)
		}
		if got := english.Effect(&tc.effect); got != tc.en {
			t.Errorf("%s is %q, want %q", tc.Kind, got, tc.en)
		}
	}
}

// constants returns the values that package event declares for one of its string types.
func constants(t *testing.T, typeName string) []string {
	t.Helper()
	var values []string
	for _, file := range moduleSource(t).files[filepath.FromSlash("../../internal/event")] {
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == 1 && types.ExprString(spec.Type) == typeName {
				value, _ := literal(spec.Values[0])
				values = append(values, value)
			}
		}
	}
	if len(values) == 0 {
		t.Fatalf("package event has no constants of %s", typeName)
	}
	return values
}

func TestEveryEffectKindIsTested(t *testing.T) {
	tested := map[string]bool{}
	for _, tc := range effects {
		tested[string(tc.Kind)] = true
	}
	for _, kind := range constants(t, "EffectKind") {
		if !tested[kind] {
			t.Errorf("%s has no case in TestEffect", kind)
		}
	}
}

func TestEveryStoredWordHasAMessage(t *testing.T) {
	messages := readCatalogue(t, event.Spanish)
	// These always come with a name or a purpose to show instead, or as a bare number.
	unworded := []string{"kind.other", "source.attribute", "source.skill", "source.level", "source.gift", "source.number"}
	for _, group := range []struct{ typeName, prefix string }{
		{"RollKind", "kind."}, {"Purpose", "purpose."}, {"Result", "result."}, {"Source", "source."}, {"Detail", "detail."},
		{"Status", "status."}, {"Status", "becomes."}, {"Status", "effect.hurt_veiled_"}, {"Status", "effect.healed_veiled_"},
	} {
		for _, value := range constants(t, group.typeName) {
			if id := group.prefix + value; messages[id] == nil && !slices.Contains(unworded, id) {
				t.Errorf("%s is not in the catalogue", id)
			}
		}
	}
}
