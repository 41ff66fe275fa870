package campaign_test

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"cronista/internal/campaign"
	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
	_ "cronista/internal/seeded"
)

// randomAction draws an action that may well be refused.
func randomAction(t *rapid.T, g *game) func(*action) error {
	character := rapid.Map(rapid.SampledFrom(g.Characters), func(c *campaign.Character) id { return c.ID })
	who, other := character.Draw(t, "who"), character.Draw(t, "other")
	n := rapid.IntRange(1, 12).Draw(t, "n")
	skill := rapid.SampledFrom(g.Rules.Skills).Draw(t, "skill").Name
	weapon := &g.Rules.Weapons[rapid.IntRange(0, len(g.Rules.Weapons)-1).Draw(t, "weapon")]
	attempt := campaign.Attempt{Who: who, Trait: skill, Choices: rules.Choices{Token: n%3 == 0}}
	advantage, _ := ruleset("ryf3").AdvantageIndex().Exact([]string{"Suerte", "Despiadado", "Muro"}[n%3])
	actions := map[string]func(*action) error{
		"aid":       func(a *action) error { return a.FirstAid(who, other, rules.Choices{}) },
		"aim":       func(a *action) error { return a.Aim(who, weapon) },
		"amend":     func(a *action) error { return a.Amend("pv_por", strconv.Itoa(n)) },
		"assign":    func(a *action) error { return a.Assign(who, beto) },
		"attack":    attack(who, other, rules.Tactics{}, weapon),
		"award":     award(n),
		"advantage": func(a *action) error { return a.ChooseAdvantage(who, advantage, n%2 == 0) },
		"breathe":   func(a *action) error { return a.Breathe(who) },
		"cast": func(a *action) error {
			if len(g.Rules.Spells) == 0 {
				return rules.ErrNoMagic
			}
			spell := &g.Rules.Spells[(n+int(other))%len(g.Rules.Spells)]
			if err := a.SetValue(who, spell.Name, "", 9); err != nil {
				return err
			}
			return a.Cast(campaign.Casting{Who: who, Spell: spell, Targets: ids{other}})
		},
		"reroll":   g.reroll(gm, who),
		"check":    check(who, skill, n),
		"copy":     func(a *action) error { _, err := a.Copy(g.Character(who).Sheet, 1); return err },
		"day":      newDay,
		"end":      (*action).EndFight,
		"fight":    fight(who),
		"gear":     func(a *action) error { return a.RemoveGear(who, event.Item{Name: weapon.Name}) },
		"grenade":  grenade(campaign.Lob{Who: who, Dodging: ids{other}}),
		"horde":    func(a *action) error { return a.FormHorde(who, n) },
		"hp":       func(a *action) error { return a.ChangeHP(who, campaign.Change(n%3), dice.Expr{Flat: 3 * n}) },
		"journey":  func(a *action) error { return a.Journey(ids{who}) },
		"leave":    func(a *action) error { return a.Leave(who) },
		"oppose":   func(a *action) error { return a.Oppose(attempt, campaign.Attempt{Who: other, Trait: skill}) },
		"pass":     (*action).Pass,
		"raise":    raise(who, skill),
		"reload":   func(a *action) error { return a.Reload(who, nil) },
		"retire":   retire(who),
		"rewrite":  func(a *action) error { return a.Rewrite(who, g.sheet(g.Character(who).Name(), "Sigilo 2")) },
		"ruleset":  func(a *action) error { return a.ReplaceRuleset(rules.Bundled()[n%len(rules.Bundled())]) },
		"sanity":   sanity(who, nil),
		"session":  openSession,
		"shoot":    attack(who, other, metres(float64(n)), weapon),
		"suppress": func(a *action) error { return a.Suppress(who, ids{other}, weapon) },
		"takeover": func(a *action) error { return a.TakeOver(who) },
		"token":    func(a *action) error { return a.ReturnToken(who) },
		"value":    setValue(who, skill, "", n-1),
	}
	// SampledFrom would favour the first few names.
	names := slices.Sorted(maps.Keys(actions))
	do := actions[rapid.Map(rapid.Uint32(), func(n uint32) string { return names[n%uint32(len(names))] }).Draw(t, "action")]
	if rapid.IntRange(0, 5).Draw(t, "secret") == 5 {
		return secretly(do)
	}
	return do
}

// The fixture compares the live state with the stored one after each action. This adds undo, the
// players' view and a whole replay, history included.
func TestRandomGamesReplayAndUndo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := newGame(t, rapid.SampledFrom([]string{"1942", "apoptosis", "moderno", "ryf3"}).Draw(t, "ruleset"))
		g.create(ana, "Ada", "Armas a distancia 9, Sigilo 1")
		g.create(gm, "Hans", "Armas a distancia 9")
		g.create(gm, "Otto", "")
		g.do(gm, "", openSession)
		g.do(gm, "", func(a *action) error { return a.CloseSession(nil) })
		before := map[event.ActionID]string{}
		for range 50 {
			if undoable := g.Undoable(); len(undoable) > 0 && rapid.IntRange(0, 3).Draw(t, "undo") == 3 {
				want := before[undoable[len(undoable)-1].Action]
				g.wantNoNPCFigures(g.do(gm, "", undo))
				equal(t, "state after undo", snapshot(g.State), want)
				continue
			}
			before[event.ActionID(g.Seq+1)] = snapshot(g.State)
			r, err := g.try(rapid.SampledFrom([]event.User{gm, gm, gm, ana}).Draw(t, "by"), "", randomAction(t, g))
			if _, refused := errors.AsType[*msg.Refusal](err); !refused {
				g.must(err)
			}
			g.wantNoNPCFigures(r)
		}

		everyField := cmp.Exporter(func(reflect.Type) bool { return true })
		if diff := cmp.Diff(&g.stored, g.State, everyField, cmpopts.EquateEmpty(), cmpopts.IgnoreTypes(g.Rules)); diff != "" {
			t.Fatalf("the replay differs: %s", diff)
		}
		players := g.playersState()
		equal(t, "the players' fight", players.Fight, g.stored.Fight)
		for _, c := range g.stored.Characters {
			switch seen := players.Character(c.ID); {
			case !c.NPC:
				equal(t, "a player character, to the players", seen.Figure(), c.Figure())
			case seen != nil:
				equal(t, "an NPC's sheet, to the players", seen.Sheet, event.Sheet{Name: c.Name()})
				equal(t, "an NPC's status, to the players", seen.Condition.Status, c.Condition.Status)
			}
		}
	})
}
