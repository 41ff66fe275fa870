package campaign_test

import (
	"os"
	"testing"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/rules"
)

func (g *game) cast(who id, spell string, targets ...id) func(*action) error {
	return func(a *action) error {
		return a.Cast(campaign.Casting{Who: who, Spell: g.Rules.Spell(spell), Targets: targets})
	}
}

func (g *game) choose(who id, advantage string) func(*action) error {
	return func(a *action) error {
		return a.ChooseAdvantage(who, g.Rules.Advantage(advantage), a.Character(who).NPC)
	}
}

// reroll repeats the first roll that can be, of a character's latest action.
func (g *game) reroll(by event.User, who id) func(*action) error {
	var events []event.Event
	for _, e := range g.log {
		if e.Action == g.LastRolled(who, by.ID) {
			events = append(events, e)
		}
	}
	return func(a *action) error {
		return a.Reroll(who, event.Unveil(events, &event.Visibility{}, event.Viewer{GM: true}), 0)
	}
}

func (g *game) mana(who id) int { return g.Rules.Mana(g.Character(who).Figure()) }

func TestCastingPaysForEachTargetUnlessItCoversAnArea(t *testing.T) {
	g := newGame(t, "ryf3")
	ada := g.create(ana, "Ada", "Toque helado 4, Bola de fuego 6")
	hans, otto := g.create(gm, "Hans", "Cota de mallas"), g.create(gm, "Otto", "")

	g.do(ana, "1 1 9", g.cast(ada, "Toque helado", hans, otto))
	equal(t, "mana after a miss at two", g.mana(ada), 22)
	// A margin of 10 adds a die, a 6 explodes, and armour counts.
	g.do(ana, "10 10 10 1 2 3  6 1 2", g.cast(ada, "Toque helado", hans))
	equal(t, "hit points", g.condition(hans).HP, 32-(6+1+2+2-3))
	g.do(ana, "5 6 7  7 9 9  1 1 1 2  1 2 3  1 1 1 2", g.cast(ada, "Bola de fuego", otto, hans))
	equal(t, "after a dodge", g.condition(otto).HP, 32-3)
	equal(t, "mana", g.mana(ada), 24-2-1-4)

	g.do(gm, "", undo)
	equal(t, "mana after undo", g.mana(ada), 21)
	equal(t, "hit points after undo", g.condition(otto).HP, 32)
	g.do(gm, "", newDay)
	equal(t, "mana after a night", g.mana(ada), 24)
}

func TestACastingIsRefusedBeforeItRolls(t *testing.T) {
	g := newGame(t, "ryf3")
	ada, bo := g.create(ana, "Ada", "Égida 4, Curar heridas 2"), g.create(beto, "Bo", "")
	horde := g.create(gm, "Trasgo", "")
	g.do(gm, "", func(a *action) error { return a.FormHorde(horde, 5) })
	for _, name := range []string{"a", "b", "c", "d", "e", "f", "g", "h"} {
		g.do(gm, "", func(a *action) error { return a.SetState(bo, event.State{Name: name}) })
	}
	prepare := func(spell string, mana *int, targets ...id) func(*action) error {
		return func(a *action) error {
			return errOf(a.PrepareCasting(campaign.Casting{Who: ada, Spell: g.Rules.Spell(spell), Targets: targets, Mana: mana}))
		}
	}
	g.refuse(ana, "magic.not_learnt", prepare("Sopor", nil))
	g.refuse(ana, "magic.short", prepare("Égida", new(25)))
	g.refuse(ana, "magic.under_cost", prepare("Égida", new(2)))
	g.refuse(ana, "state.too_many", prepare("Égida", nil, bo))
	g.refuse(ana, "healing.horde", prepare("Curar heridas", nil, horde))
}

func TestRerollsKeepTheFirstRollAndPayNothingTwice(t *testing.T) {
	g := newGame(t, "ryf3")
	ada, hans := g.create(ana, "Ada", "Cuerpo a cuerpo 4, Maza"), g.create(gm, "Hans", "Armadura de placas")
	blow := attack(ada, hans, rules.Tactics{})
	g.do(ana, "1 1 9", blow)
	g.refuse(ana, "reroll.cannot", g.reroll(ana, ada))
	g.do(ana, "", g.choose(ada, "Suerte"))
	g.refuse(ana, "reroll.late", g.reroll(ana, ada))

	first := g.do(ana, "1 1 9", blow).rolls()[0]
	again := g.do(ana, "4 5 6  3", g.reroll(ana, ada)).rolls()[0]
	equal(t, "the roll replaced", again.Replaces, first.N)
	equal(t, "hit points, past armour", g.condition(hans).HP, 27)
	g.do(ana, "1 1 9", blow)
	g.refuse(ana, "reroll.used", g.reroll(ana, ada))
	g.do(gm, "", func(a *action) error { return a.SetScene("Otra") })
	g.do(ana, "4 5 6  1", blow)
	g.refuse(ana, "reroll.succeeded", g.reroll(ana, ada))

	g.do(ana, "", g.choose(ada, "Despiadado"))
	g.do(ana, "4 5 6  5", blow)
	g.do(ana, "2", g.reroll(ana, ada))
	equal(t, "hit points after a worse roll", g.condition(hans).HP, 27-3-4)
	equal(t, "token", g.condition(ada).Token, event.TokenSpent)
	g.refuse(ana, "reroll.needs_token", g.reroll(ana, ada))
}

func TestARerollAgainstARivalKeepsTheRivalsDice(t *testing.T) {
	g := newGame(t, "ryf3")
	ada, bo := g.create(ana, "Ada", "Sigilo 2"), g.create(beto, "Bo", "Buscar 2")
	g.do(beto, "", g.choose(bo, "Suerte"))
	g.do(ana, "5 6 7  2 3 4", func(a *action) error {
		return a.Oppose(campaign.Attempt{Who: ada, Trait: "Sigilo"}, campaign.Attempt{Who: bo, Trait: "Buscar"})
	})
	again := g.do(beto, "6 6 7", g.reroll(beto, bo)).rolls()
	equal(t, "rolls", len(again), 1)
	equal(t, "result", again[0].Result, event.Tie)
}

func TestAPlayerCannotTellOfASecretRollByRerolling(t *testing.T) {
	g := newGame(t, "ryf3")
	ada := g.create(ana, "Ada", "Sigilo 2")
	g.do(ana, "", g.choose(ada, "Suerte"))
	open := g.do(ana, "1 2 3", check(ada, "Sigilo", 20)).rolls()[0]
	g.do(gm, "1 2 3", secretly(check(ada, "Buscar", 20)))
	again := g.do(ana, "4 5 6", g.reroll(ana, ada)).rolls()[0]
	equal(t, "the roll replaced", again.Replaces, open.N)
}

// The file is the one that the first release stored in each of its campaigns.
func TestAReleasedRyF3CampaignChangesOnlyWhenAsked(t *testing.T) {
	source, err := os.ReadFile("testdata/ryf3-format1.toml")
	if err != nil {
		t.Fatal(err)
	}
	released, err := rules.Restore(string(source), nil)
	g := newGame(t, "moderno")
	g.must(err)
	g.do(gm, "", func(a *action) error { return a.ReplaceRuleset(released) })
	g.amend("armadura Coraza 3/2")
	g.amend("puntos_habilidad 60")
	ada := g.create(ana, "Ada", "Historia 3, Intimidar 2, Esquivar 4, Coraza, Escopeta, espada larga")
	g.do(ana, "", setValue(ada, "Criptografia", "Inteligencia", 4))
	g.do(ana, "", setValue(ada, "Cazar", "Percepción", 2))
	g.setHP(ada, 20)
	equal(t, "defence, hindered", g.Rules.Defence(g.Character(ada).Sheet), 15)
	g.refuse(ana, "healing.no_first_aid", func(a *action) error { return a.FirstAid(ada, ada, rules.Choices{}) })
	g.refuse(ana, "magic.none", func(a *action) error { return a.SetMana(ada, campaign.Gain, 1, 0) })

	want := g.Character(ada).Figure()
	next, dropped := ruleset("ryf3").Inherit(g.House)
	g.do(gm, "", func(a *action) error { return a.ReplaceRuleset(next) })
	equal(t, "house rules dropped", len(dropped), 0)
	equal(t, "the table's own budget", g.Rules.Options.Pyramids, "")
	want.Sheet = want.Sheet.Clone()
	want.Sheet.Gear[2].Name, want.Sheet.Skills["Criptografía"] = "Espada larga", 4
	delete(want.Sheet.Skills, "Criptografia")
	delete(want.Sheet.Custom, "Criptografia")
	equal(t, "the character", g.Character(ada).Figure(), want)
	equal(t, "defence", g.Rules.Defence(want.Sheet), 17)
}
