package campaign_test

import (
	"testing"

	"cronista/internal/campaign"
	"cronista/internal/rules"
)

func TestChecks(t *testing.T) {
	g := newGame(t, "apoptosis")
	ada := g.create(ana, "Ada", "Sigilo 3, Malla")
	first := g.do(ana, "3 5 8", func(a *action) error {
		a.Because("cruzar el patio")
		return check(ada, "Sigilo", 15)(a)
	}).want("Ada Sigilo 15 vs 15 success").rolls()[0]
	equal(t, "terms", sources(first.Terms), "attribute+8 skill+3 hindrance-1")
	equal(t, "motive", first.Motive, "cruzar el patio")
	equal(t, "player", first.Player, ana)

	g.do(ana, "3 4 8", check(ada, "Sigilo", 15)).want("Ada Sigilo 14 vs 15 failure")
	g.do(ana, "3 9 9", check(ada, "Buscar", 15)).want("Ada Buscar 11 vs 15 failure") // untrained: the lowest die
	g.do(ana, "1 1 9", check(ada, "Sigilo", 5)).want("Ada Sigilo 11 vs 5 failure")
	g.do(ana, "2 2 2", check(ada, "Sigilo", 15)).want("Ada Sigilo 12 vs 15 fumble")
	g.do(ana, "1 10 10 2 4 6", check(ada, "Sigilo", 15)).want("Ada Sigilo 24 vs 15 success")
	g.do(ana, "1 10 10", check(ada, "Percepción", 15)).want("Ada Percepción 26 vs 15 success")
	equal(t, "rolls so far", g.Rolls, 7)
}

func TestRollsWithNoVerdict(t *testing.T) {
	g := newGame(t, "1942")
	ada := g.create(ana, "Ada", "")
	g.do(beto, "6 3", roll(campaign.Attempt{Dice: notation("2d6+1")})).want("2d6+1 10")
	g.do(ana, "6 3", func(a *action) error { return a.RollDamage(ada, notation("1d6")) }).want("Ada 1d6 9")
	g.do(ana, "2 5 9", func(a *action) error {
		return a.Perform(campaign.Roll{Attempt: campaign.Attempt{Who: ada}, Special: campaign.InitiativeRoll})
	}).want("Ada 1o3d10 21")
	equal(t, "a fight is running", g.Fight.Running(), false)
	g.refuse(beto, "action.needs_character", roll(campaign.Attempt{Dice: notation("1o3d10"), Choices: rules.Choices{Token: true}}))
}

func TestSpecialityIsOnceADay(t *testing.T) {
	g := newGame(t, "1942")
	ada := g.create(ana, "Ada", "Sigilo 3")
	g.do(ana, "", func(a *action) error { return a.SetSpeciality(ada, "Sigilo") })
	special := roll(campaign.Attempt{Who: ada, Trait: "Sigilo", Choices: rules.Choices{Speciality: true}})
	g.do(ana, "2 3 9", special).want("Ada Sigilo 20")
	g.refuse(ana, "check.speciality_used", special)
	g.do(gm, "", newDay)
	g.do(ana, "2 3 9", special).want("Ada Sigilo 20")
}

func TestWillIsTheDifficultyOfSwaying(t *testing.T) {
	g := newGame(t, "apoptosis")
	ada, guard := g.create(ana, "Ada", "Comercio 4"), g.create(gm, "Guardia", "Inteligencia 4")
	sway := roll(campaign.Attempt{Who: ada, Trait: "Comercio", Sways: guard})
	g.refuse(ana, "action.no_will", sway)
	g.amend("voluntad Inteligencia + Percepción")
	equal(t, "target", g.do(ana, "2 5 9", sway).want("Ada Comercio 17 vs 17 success").rolls()[0].Target, "Guardia")
}

func TestOpposedRolls(t *testing.T) {
	g := newGame(t, "apoptosis")
	ada, guard := g.create(ana, "Ada", "Sigilo 3"), g.create(gm, "Guardia", "Buscar 2")
	hide, seek := campaign.Attempt{Who: ada, Trait: "Sigilo"}, campaign.Attempt{Who: guard, Trait: "Buscar"}
	oppose := func(mine, theirs campaign.Attempt) func(*action) error {
		return func(a *action) error {
			return a.Perform(campaign.Roll{Attempt: mine, Rivals: []campaign.Attempt{theirs}})
		}
	}
	rolls := g.do(ana, "2 5 9 2 5 9", oppose(hide, seek)).want("Ada Sigilo 16 success", "Guardia Buscar 15 failure").rolls()
	equal(t, "rivals' totals", []int{*rolls[0].Rival, *rolls[1].Rival}, []int{15, 16})
	g.do(ana, "2 5 9 2 6 9", oppose(hide, seek)).want("Ada Sigilo 16 tie", "Guardia Buscar 16 tie")
	g.do(ana, "2 5 9 2 7 9", oppose(hide, seek)).want("Ada Sigilo 16 failure", "Guardia Buscar 17 success")

	g.refuse(ana, "action.opposed_to_self", oppose(hide, hide))
	seek.Choices = rules.Choices{Modifier: -5}
	g.refuse(ana, "action.npcs_modifiers", oppose(hide, seek))
	seek.Choices = rules.Choices{Number: new(15)}
	g.refuse(ana, "action.opposed_with_difficulty", oppose(hide, seek))
}
