package campaign_test

import (
	"testing"

	"cronista/internal/event"
	"cronista/internal/rules"
)

func (g *game) order() ids {
	var order ids
	for _, fighter := range g.Fight.Order {
		order = append(order, fighter.Character)
	}
	return order
}

func TestInitiativeOrdersTheFight(t *testing.T) {
	g := newGame(t, "1942")
	g.refuse(gm, "fight.nobody", fight())
	g.refuse(gm, "fight.none", (*action).Pass)
	ada, bo, hans := g.create(ana, "Ada", ""), g.create(beto, "Bo", "Destreza 9"), g.create(gm, "Hans", "")
	g.do(gm, "2 5 9  2 5 9  2 4 9", fight(hans)).want("fight-started", "Hans 1o3d10 21", "Ada 1o3d10 21", "Bo 1o3d10 21", "round →1")
	equal(t, "ties go to the base, then to who joined first", g.order(), ids{bo, hans, ada})
	g.refuse(gm, "fight.already_in", fight(hans))

	otto := g.create(gm, "Otto", "")
	g.do(gm, "2 9 9", fight(otto)).want("joined Otto", "Otto 1o3d10 25")
	equal(t, "order", g.order(), ids{otto, bo, hans, ada})
	equal(t, "turn after someone joins ahead", g.Fight.Current(), bo)
	g.do(gm, "", func(a *action) error { return a.Leave(bo) }).want("left Bo")
	equal(t, "turn after its holder leaves", g.Fight.Current(), hans)
	g.refuse(gm, "fight.not_in", func(a *action) error { return a.Leave(bo) })
	g.do(gm, "", (*action).EndFight).want("fight-ended →1")
	equal(t, "fight", g.Fight, event.Fight{})
}

func TestTurnPassesOverTheFallen(t *testing.T) {
	g := newGame(t, "1942")
	ada, bo, hans := g.create(ana, "Ada", ""), g.create(beto, "Bo", ""), g.create(gm, "Hans", "")
	g.do(gm, "2 2 9  2 9 9  2 5 9", fight(hans))
	g.refuse(beto, "fight.not_your_turn", (*action).Pass)
	g.do(beto, "", func(a *action) error { return a.Aim(bo, nil) }).want("out-of-turn Bo", "aimed Bo 10")
	equal(t, "turn after someone acts out of it", g.Fight.Current(), ada)
	g.setHP(bo, 0)
	g.do(ana, "", (*action).Pass).want("passed Ada")
	equal(t, "turn", g.Fight.Current(), hans)
	g.setHP(hans, 0).want("hurt Hans 24→0 unconscious", "round →2")
	g.setHP(ada, 0).want("hurt Ada 24→0 unconscious", "round →3")
	equal(t, "turn when nobody can act", g.Fight.Current(), 0)
	g.do(gm, "", (*action).Pass).want("round →4")
	g.setHP(bo, 5)
	equal(t, "turn once someone is up", g.Fight.Current(), bo)
}

func TestExtraActionsComeAfterEveryonesFirst(t *testing.T) {
	g := newGame(t, "ryf3")
	ada, bo, rats := g.create(ana, "Ada", "Reflejos 6"), g.create(beto, "Bo", ""), g.create(gm, "Ratas", "")
	g.do(gm, "", func(a *action) error { return a.FormHorde(rats, 5) })
	g.do(gm, "2 2 9  2 6 9  2 5 9", fight(rats))
	var turns ids
	for g.Fight.Round == 1 {
		turns = append(turns, g.Fight.Current())
		if g.Fight.Current() == rats {
			g.do(gm, "2 2 9", attack(rats, bo, rules.Tactics{}))
			equal(t, "a horde keeps the turn", g.Fight.Current(), rats)
		}
		g.do(gm, "", (*action).Pass)
	}
	equal(t, "turns", turns, ids{ada, bo, rats, ada})
}

func TestRoundBurnsAndThenRegenerates(t *testing.T) {
	g := newGame(t, "apoptosis")
	ada, bo := g.create(ana, "Ada", "Armas a distancia 5, Lanzallamas"), g.create(beto, "Bo", "Kevlar")
	g.do(gm, "", func(a *action) error { return a.Journey(ids{bo}) })
	g.do(gm, "2 9 9 2 2 9", fight())
	g.do(ana, "2 5 9  1 1 1 1 1  2", attack(ada, bo, metres(1))).want(
		"Ada Armas a distancia 17 vs 15 success", "Ada 5d6 5", "hurt Bo 2 32→29", "Ada 1d6 2", "fire Bo 2")
	g.do(beto, "4", (*action).Pass).want("passed Bo", "round →2", "Bo 1d6 4", "hurt Bo 29→25", "healed Bo 25→26")
	g.do(ana, "", (*action).Pass)
	g.do(beto, "1", (*action).Pass).want("passed Bo", "round →3", "Bo 1d6 1", "hurt Bo 26→25", "fire-out Bo", "healed Bo 25→26")
	g.do(ana, "", (*action).Pass)
	g.do(beto, "", (*action).Pass).want("passed Bo", "round →4", "healed Bo 26→27")

	g.do(ana, "2 5 9  1 1 1 1 1  6", attack(ada, bo, metres(1)))
	g.do(gm, "", func(a *action) error { return a.Leave(bo) })
	equal(t, "fire after leaving the fight", g.condition(bo).Burning, 0)
}
