package status_test

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cronista/internal/campaign"
	"cronista/internal/event"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/status"
	"cronista/internal/rules"
)

type object = map[string]any

type document struct {
	Ruleset    string
	Characters []object
	Fight      object
}

func written(t *testing.T, g *jt.Game, gm bool, write func(io.Writer, *campaign.State) error) string {
	t.Helper()
	state, err := g.Log().State(event.Viewer{GM: gm})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := write(&out, state); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func read(t *testing.T, g *jt.Game, gm bool) (doc document) {
	t.Helper()
	if err := json.Unmarshal([]byte(written(t, g, gm, status.WriteJSON)), &doc); err != nil {
		t.Fatal(err)
	}
	return doc
}

func wantFields(t *testing.T, got, want object) {
	t.Helper()
	for name, value := range want {
		if diff := cmp.Diff(value, got[name]); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func skirmish(t *testing.T) *jt.Game {
	g := jt.New(t)
	hero, foe := g.Player(jt.Ana, "Winston"), g.NPC("Centinela")
	g.Do(jt.GM, func(a *jt.Action) error {
		_, err := a.Create(event.Sheet{Name: "El traidor"}, true)
		return errors.Join(err,
			a.Amend("marcas", "sí"), a.Amend("turnos_multiples", "sí"),
			a.SetValue(hero.ID, "Sigilo", "", 5), a.Award(nil, 7),
			a.AddGear(hero.ID, event.Item{Name: "Sten", Count: 1}), a.AddGear(hero.ID, event.Item{Name: "Una brújula", Count: 1}))
	})
	sneak := jt.Check(hero, "Sigilo", 15)
	g.Rig(event.Critical).Do(jt.Ana, sneak)
	for range 2 {
		g.Rig(event.Critical).Do(jt.Ana, jt.Secret, sneak)
		g.Rig(event.Failure).Do(jt.Ana, func(a *jt.Action) error {
			return a.Attack(campaign.Assault{Who: hero.ID, Target: foe.ID, Weapons: []*rules.Weapon{g.State.Rules.Weapon("Sten")}})
		})
	}
	g.Until(func(events []event.Event) bool {
		initiative := jt.Rolls(events)
		return initiative[0].Total == 25 && initiative[1].Total == 20
	}).Do(jt.GM, jt.Fight(foe))
	for g.State.Fight.Round < 2 || g.State.Fight.Current() != hero.ID {
		g.Do(jt.GM, (*jt.Action).Pass)
	}
	return g
}

func TestJSONOfANewCampaign(t *testing.T) {
	if doc := read(t, jt.New(t), false); doc.Ruleset != "1942" || doc.Characters == nil || doc.Fight != nil {
		t.Errorf("got %+v", doc)
	}
}

func TestJSONForEachViewer(t *testing.T) {
	g := skirmish(t)
	players, gm := read(t, g, false), read(t, g, true)
	if len(players.Characters) != 2 || len(gm.Characters) != 3 {
		t.Fatalf("players see %d characters and the GM %d", len(players.Characters), len(gm.Characters))
	}
	wantFields(t, players.Characters[0], object{
		"name": "Winston", "npc": false, "retired": false, "status": "ok", "token": "held", "xp": 7.0, "purse": 0.0,
		"marks": object{"Sigilo": 1.0}, "ammo": object{"Sten": 30.0}, "sanity": nil, "horde": nil,
	})
	wantFields(t, gm.Characters[0], object{"marks": object{"Sigilo": 3.0}})
	wantFields(t, gm.Characters[2], object{"attributes": object{}, "skills": object{}, "marks": object{}, "ammo": object{}})
	if keys := slices.Sorted(maps.Keys(players.Characters[1])); !slices.Equal(keys, []string{"absent", "companion", "counters", "name", "npc", "retired", "states", "status"}) {
		t.Errorf("players know an NPC's %v", keys)
	}
	wantFields(t, players.Fight, object{"round": 2.0, "turn": "Winston", "order": []any{
		object{"name": "Centinela", "initiative": 25.0, "actions": 2.0}, object{"name": "Winston", "initiative": 20.0, "actions": 1.0},
	}})
}

func TestJSONHasSanityWhereItApplies(t *testing.T) {
	g := jt.Start(t, jt.Config{Ruleset: "moderno"})
	hero := g.Player(jt.Ana, "Marta")
	most, _ := g.State.Rules.MaxSanity(hero.Sheet)
	g.Do(jt.GM, func(a *jt.Action) error { return a.SetNumber(hero.ID, event.DetailSanity, most-3) })
	wantFields(t, read(t, g, false).Characters[0], object{"sanity": float64(most - 3), "dementia": 0.0, "mad": false})
}

func TestTable(t *testing.T) {
	got := written(t, skirmish(t), false, status.WriteTable)
	for _, want := range []string{"Operación Niebla", "Winston", "Sten (30/32)", "Centinela · PNJ", "Combate, asalto 2", ">  Winston"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
	if strings.Contains(got, "traidor") || strings.Contains(got, "⟦") {
		t.Errorf("a secret or a missing message in\n%s", got)
	}
}

func TestNamesCannotDriveATerminal(t *testing.T) {
	g := jt.New(t)
	const name = "Wins\x1b[2J\u009b\u202eton"
	g.Player(jt.Ana, name)
	if out := written(t, g, true, status.WriteTable) + written(t, g, true, status.WriteJSON); strings.ContainsAny(out, "\x1b\u009b\u202e") {
		t.Errorf("raw controls in %q", out)
	}
	wantFields(t, read(t, g, true).Characters[0], object{"name": name})
}
