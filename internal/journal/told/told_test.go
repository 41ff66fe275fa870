package told_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"cronista/internal/event"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/told"
)

var gm = event.Viewer{GM: true}

func tell(t *testing.T, g *jt.Game, v event.Viewer, n int) *told.Session {
	t.Helper()
	s, err := told.One(g.Log(), v, n)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// outline gives a line for each block of a session.
func outline(s *told.Session) []string {
	var all []string
	for _, page := range s.Pages {
		for _, scene := range page.Scenes {
			all = append(all, describe(scene.Blocks)...)
		}
	}
	return all
}

func describe(blocks []told.Block) (all []string) {
	for _, next := range blocks {
		switch b := next.(type) {
		case *told.Post:
			if b.Answers != nil {
				all = append(all, b.Answers.Text)
			}
			all = append(all, b.Parts[0].Text.String())
		case *told.Dice:
			all = append(all, "dice")
		case *told.Moment:
			all = append(all, b.Text)
		case *told.Exchange:
			all = append(all, strings.TrimSpace(b.Round+" "+b.Summary))
		case *told.Fight:
			if all = append(all, describe(b.Blocks)...); b.End != nil {
				all = append(all, b.End.Toll...)
			}
		}
	}
	return all
}

func equal(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("\n got %q\nwant %q", got, want)
	}
}

func TestAFightRunsInTheOrderPlayed(t *testing.T) {
	g := jt.New(t)
	hero, foe := g.Player(jt.Ana, "Vera"), g.NPC("Bruto")
	g.Session("")
	g.Until(func(events []event.Event) bool {
		return slices.Collect(event.Payloads[*event.Fight](events))[0].Current() == hero.ID
	}).Do(jt.GM, jt.Fight(foe))
	g.Say(jt.Ana, "Una patada.")
	g.Rig(event.Failure).Do(jt.Ana, jt.Attack(hero, foe))
	g.Narrate("Se ríe.")
	g.Do(jt.GM, jt.SetHP(hero, 0))
	g.Say(jt.Ana, "Todo negro.")
	g.Do(jt.GM, (*jt.Action).EndFight)
	got := outline(tell(t, g, event.Viewer{}, 1))
	got = slices.DeleteFunc(got, func(line string) bool { return strings.HasPrefix(line, "Iniciativa") || strings.Contains(line, " PV ") })
	equal(t, got, "Una patada.", "Asalto 1 Vera falla.", "Se ríe.", "Vera cae inconsciente.", "Todo negro.", "Inconsciente: Vera.", "En pie: Bruto.")
}

func TestAHordesLossesAreCounted(t *testing.T) {
	g := jt.New(t)
	hero, foe := g.Player(jt.Ana, "Vera"), g.NPC("Ratas")
	g.Session("")
	g.Do(jt.GM, func(a *jt.Action) error { return a.FormHorde(foe.ID, 30) }, jt.Fight(foe))
	for range 3 {
		g.Rig(event.Success).Do(jt.Ana, jt.Attack(hero, foe))
	}
	g.Rig(event.Success).Do(jt.Ana, jt.Attack(hero, foe))
	g.Do(jt.GM, jt.Undo)
	g.Do(jt.GM, (*jt.Action).EndFight)
	left := *g.State.Character(foe.ID).Condition.Horde
	want := fmt.Sprintf("Han caído %d de la horda Ratas; en pie: %d.", 30-left, left)
	for _, v := range []event.Viewer{{}, gm} {
		s := tell(t, g, v, 1)
		got := outline(s)
		equal(t, got[len(got)-2:], want, "En pie: Vera.")
		if sum := fmt.Sprintf("Caen %d de la horda", 30-left); !strings.Contains(strings.Join(got, "\n"), sum) {
			t.Errorf("the blows are not added up in %q", got)
		}
		if moments := s.Recap.KeyMoments; !strings.HasSuffix(moments[len(moments)-1].Text, want) {
			t.Errorf("the key moments are %v", moments)
		}
	}
}

func TestADeathComesFirst(t *testing.T) {
	g := jt.New(t)
	g.Session("")
	for i := range 9 {
		g.Do(jt.GM, jt.SetHP(g.Player(jt.Ana, fmt.Sprint("Recluta ", i)), 0))
	}
	g.Do(jt.GM, jt.SetHP(g.NPC("Coronel"), -999))
	g.Do(jt.GM, jt.SetHP(g.Player(jt.Luis, "Olmo"), -999))
	var got []string
	for _, m := range tell(t, g, gm, 1).Recap.KeyMoments[:3] {
		got = append(got, m.Text)
	}
	equal(t, got, "Olmo muere.", "Coronel muere.", "Recluta 0 cae inconsciente.")
}

func TestBookkeepingIsNoStory(t *testing.T) {
	g := jt.New(t)
	hero := g.Player(jt.Ana, "Vera")
	g.Session("")
	g.Scene("Nada")
	g.Do(jt.Ana, func(a *jt.Action) error { return a.AddGear(hero.ID, event.Item{Name: "Farol", Count: 1}) })
	g.Do(jt.GM, jt.Configure("registro", "marcado"), func(a *jt.Action) error { return a.Amend("critico_total", "0") })
	s := tell(t, g, event.Viewer{}, 1)
	equal(t, outline(s))
	equal(t, []string{s.Ledger[0].Text, s.Ledger[len(s.Ledger)-1].Text},
		"Vera añade a su equipo: Farol.", "Regla de la casa. Total que convierte un éxito en crítico: ninguno.")
	if last := s.Recap.Present[len(s.Recap.Present)-1]; !s.Empty || len(s.Ledger) != 2 || last.Name != "Ana" || last.Characters[0].Name() != "Vera" {
		t.Errorf("empty: %v, with %d entries and %v present", s.Empty, len(s.Ledger), s.Recap.Present)
	}
	if g.End("Jugamos de viva voz."); tell(t, g, event.Viewer{}, 1).Empty {
		t.Error("a session with a summary is empty")
	}
}

func TestACharacterHandedToTheGMKeepsHerSession(t *testing.T) {
	g := jt.New(t)
	hero := g.Player(jt.Ana, "Vera")
	g.Session("")
	g.Say(jt.Ana, "Adiós.")
	g.Do(jt.GM, func(a *jt.Action) error { return a.Award([]event.CharacterID{hero.ID}, 3) })
	g.Do(jt.GM, func(a *jt.Action) error { return a.TakeOver(hero.ID) })
	g.Do(jt.GM, func(a *jt.Action) error { return a.AddGear(hero.ID, event.Item{Name: "Veneno", Count: 1}) })
	g.Post(jt.GM, event.Post{Kind: event.Speech, Speaker: "Vera", Character: hero.ID, Text: event.Plain("Ja.")})
	for _, v := range []event.Viewer{{}, gm} {
		teller := told.New(g.Log(), told.Options{Viewer: v})
		var errs error
		for _, err := range teller.Sessions() {
			errs = errors.Join(errs, err)
		}
		cast := teller.Cast()
		if errs != nil || len(cast.Members) != 1 || len(cast.Others) != 0 || cast.Members[0].Fate != told.WithTheGM || cast.Members[0].Sheet.XP != 3 {
			t.Fatalf("the cast is %+v (%v)", cast, errs)
		}
		equal(t, cast.Members[0].Growth[1].Notes, "PX 0 → 3", "pasa a manos del máster")
	}
}

func TestAReplyNamesOnlyWhatTheTableCanRead(t *testing.T) {
	g := jt.New(t)
	g.Player(jt.Ana, "Vera")
	reply := func(to event.Event, text string) event.Event {
		return g.Post(jt.Ana, event.Post{Text: event.Plain(text), Answers: to.Action})
	}
	g.Session("")
	old := g.Narrate("antiguo")
	g.Do(jt.GM, jt.Edit(old, event.Plain("antigua")))
	g.End("")
	g.Session("")
	first := g.Post(jt.GM, event.Post{Text: event.Plain("fue ").Add("él", event.Style{Spoiler: true})})
	cut := reply(first, "uno")
	reply(first, "dos")
	reply(cut, "tres")
	reply(old, "cuatro")
	g.Do(jt.GM, jt.Retract(cut))
	g.Do(jt.GM, jt.Note("nota"))
	reply(first, "cinco")
	past, far := "En respuesta a la narración, en la sesión 1: «antigua»", "En respuesta a la narración: «fue ▒▒▒»"
	equal(t, outline(tell(t, g, event.Viewer{}, 2)), "fue él", "dos", "tres", past, "cuatro", far, "cinco")
	equal(t, outline(tell(t, g, gm, 2)), "fue él", "uno", "dos", "tres", past, "cuatro", "nota", far, "cinco")
}

func TestPagesStayPutAsASessionGrows(t *testing.T) {
	g := jt.New(t)
	g.Session("")
	starts := func() (all []string) {
		for _, page := range tell(t, g, event.Viewer{}, 1).Pages {
			all = append(all, fmt.Sprint(page.Scenes[0].Title, map[bool]string{true: "+"}[page.Scenes[0].Continued]))
		}
		return all
	}
	play := func(scene string, posts int) {
		g.Scene(scene)
		for range posts {
			g.Narrate(strings.Repeat("palabra ", 125))
		}
	}
	play("A", 30)
	play("B", 30)
	equal(t, starts(), "A")
	play("C", 5)
	equal(t, starts(), "A", "C")
	g.Now = g.Now.Add(8 * 24 * time.Hour)
	play("D", 120)
	equal(t, starts(), "A", "C", "D", "D+")
	if got := len(outline(tell(t, g, event.Viewer{}, 1))); got != 185 {
		t.Errorf("the pages have %d posts", got)
	}
}
