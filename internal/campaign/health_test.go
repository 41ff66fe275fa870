package campaign_test

import (
	"testing"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/rules"
)

func TestHitPointsAndStatus(t *testing.T) {
	g := newGame(t, "apoptosis")
	ada := g.create(ana, "Ada", "Sigilo 3, Kevlar")
	change := func(how campaign.Change, by string) func(*action) error {
		return func(a *action) error { return a.ChangeHP(ada, how, notation(by)) }
	}
	g.do(ana, "6 5", change(campaign.Lose, "1d6+10")).want("Ada 1d6!+10 21", "hurt Ada 32→11")
	g.do(ana, "", change(campaign.Lose, "1")).want("hurt Ada 11→10 wounded")
	g.do(ana, "2 5 9", check(ada, "Sigilo", 15)).want("Ada Sigilo 13 vs 15 failure")
	g.do(ana, "", change(campaign.Gain, "99")).want("healed Ada 10→32 ok")
	g.do(ana, "", change(campaign.Lose, "51")).want("hurt Ada 32→-19 unconscious")
	g.do(ana, "", change(campaign.Lose, "1")).want("hurt Ada -19→-20 dead")
	g.refuse(ana, "action.dead", check(ada, "Sigilo", 15))
	g.refuse(gm, "healing.dead", change(campaign.Gain, "30"))
	g.refuse(ana, "healing.dead", change(campaign.Become, "5"))
	g.setHP(ada, 5).want("healed Ada -20→5 wounded")
}

func TestHealingIsOncePerFightOrDay(t *testing.T) {
	g := newGame(t, "1942")
	ada, bo := g.create(ana, "Ada", ""), g.create(beto, "Bo", "")
	aid, breathe := func(a *action) error { return a.FirstAid(bo, ada, rules.Choices{}) }, func(a *action) error { return a.Breathe(ada) }
	for _, renew := range []func(*action) error{newDay, fight()} {
		g.setHP(ada, 8)
		g.do(beto, "3", aid).want("Bo 1d4 3", "healed Ada 8→11 ok")
		g.do(ana, "1", breathe).want("Ada 1d4-2 -1", "hurt Ada 11→10 wounded")
		g.refuse(beto, "healing.already_aided", aid)
		g.refuse(ana, "healing.already_breathed", breathe)
		g.do(gm, "", renew)
	}
	g.do(gm, "2", func(a *action) error { return a.FirstAid(0, ada, rules.Choices{}) }).want("1d4 2", "healed Ada 10→12 ok")

	g = newGame(t, "apoptosis")
	g.refuse(beto, "healing.no_first_aid", aid)
	g.refuse(ana, "healing.no_breather", breathe)
}

func TestNightsRestHealsTheLiving(t *testing.T) {
	g := newGame(t, "1942")
	ada, bo, hans := g.create(ana, "Ada", ""), g.create(beto, "Bo", ""), g.create(gm, "Hans", "")
	g.setHP(ada, 9)
	g.setHP(bo, -20)
	g.setHP(hans, 22)
	g.do(gm, "", newDay).want("day", "healed Ada 9→10")
	g.do(gm, "", func(a *action) error { return a.NewDay(true) }).want("day", "healed Ada 10→12 ok")
	equal(t, "the dead and the NPC", []int{g.condition(bo).HP, g.condition(hans).HP}, []int{-20, 24})
}

func TestTokenGoesRound(t *testing.T) {
	g := newGame(t, "apoptosis")
	ada := g.create(ana, "Ada", "Sigilo 3")
	plain := roll(campaign.Attempt{Who: ada, Trait: "Sigilo"})
	spend := roll(campaign.Attempt{Who: ada, Trait: "Sigilo", Choices: rules.Choices{Token: true}})
	giveBack := func(a *action) error { return a.ReturnToken(ada) }

	g.refuse(gm, "growth.token_not_spent", giveBack)
	g.do(ana, "2 5 9", spend).want("Ada Sigilo 20")
	g.refuse(ana, "check.token_spent", spend)
	g.do(gm, "", giveBack).want("token-returned Ada")
	g.refuse(ana, "check.token_returned", spend)
	g.do(ana, "2 5 9", plain).want("Ada Sigilo 13")
	g.do(ana, "2 5 9", plain).want("Ada Sigilo 16")

	g.do(ana, "", spend)
	g.do(gm, "", openSession)
	equal(t, "token in a new session", g.condition(ada).Token, event.TokenHeld)
}
