package recap_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"cronista/internal/event"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/recap"
)

func chat(t *testing.T, g *jt.Game, v event.Viewer, session int) string {
	t.Helper()
	text, err := recap.Chat(g.Log(), v, session)
	if refusal, ok := g.Log().Printer().Refusal(err); ok {
		return refusal
	}
	if err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestChat(t *testing.T) {
	g := jt.Start(t, jt.Config{Settings: event.Settings{Language: event.Spanish, Zone: "Europe/Madrid"}})
	hero := g.Player(jt.Ana, "Winston")
	gear := func(name string, count int) event.Item { return event.Item{Name: name, Count: count} }
	g.Do(jt.GM, func(a *jt.Action) error {
		return errors.Join(a.SetValue(hero.ID, "Sigilo", "", 3), a.AddGear(hero.ID, gear("Cuerda", 3)))
	})
	g.Now = time.Date(2026, 5, 3, 23, 30, 0, 0, time.UTC)
	g.Session("La muralla")
	g.Scene("Al pie del muro")
	highlight := func(post event.Event) event.Event { g.Do(jt.GM, jt.Highlight(post)); return post }
	told := event.Plain("Fue ").Add("el cocinero", event.Style{Spoiler: true})
	highlight(g.Post(jt.Ana, event.Post{Text: told}, jt.Dice("1d6")))
	highlight(g.Do(jt.GM, jt.Note("Miente")))
	g.Do(jt.Ana, jt.Retract(highlight(g.Say(jt.Ana, "Mejor no"))))
	g.Rig(event.Fumble).Do(jt.Ana, jt.Because("la cantimplora"), jt.Check(hero, "Sigilo", 15))
	g.Do(jt.GM, jt.SetHP(hero, -999))
	g.Do(jt.GM, jt.Undo)
	g.End("Cruzan el muro.")
	g.Do(jt.GM, func(a *jt.Action) error {
		return errors.Join(a.SetValue(hero.ID, "Sigilo", "", 4), a.RemoveGear(hero.ID, gear("Cuerda", 2)), a.AddGear(hero.ID, gear("Mapa", 1)))
	})
	g.Session("")

	const want = `📜 Sesión 1: La muralla
4 de mayo de 2026
Dirige Gema
Con Ana (Winston)

Cruzan el muro.

Escenas
• Al pie del muro
Winston: «Fue ▒▒▒»

Momentos destacados
• Winston: «Fue ▒▒▒»

Momentos clave
💥 Winston · Sigilo: pifia — la cantimplora

Qué ha cambiado
• Winston: Sigilo 3 → 4; Cuerda 3 → 1; consigue Mapa`
	if got := chat(t, g, event.Viewer{}, 0); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	for got, part := range map[string]string{
		chat(t, g, event.Viewer{GM: true}, 1): "• «Miente» 🔒",
		chat(t, g, event.Viewer{}, 2):         "no hay nada que resumir",
		chat(t, g, event.Viewer{}, 3):         "van de la 1 a la 2",
		chat(t, jt.New(t), event.Viewer{}, 0): "/sesion",
	} {
		if !strings.Contains(got, part) {
			t.Errorf("%q is not in:\n%s", part, got)
		}
	}
}

func TestALongSessionKeepsItsWeightiestTurns(t *testing.T) {
	g := jt.New(t)
	hero := g.Player(jt.Ana, "Winston")
	g.Session("")
	for range 30 {
		g.Scene("Otra")
		g.Rig(event.Critical).Do(jt.Ana, jt.Check(hero, "Sigilo", 15))
	}
	g.Do(jt.GM, jt.SetHP(hero, -999))
	got := chat(t, g, event.Viewer{}, 0)
	if strings.Count(got, "🌟") != 7 || !strings.Contains(got, "Momentos clave\n💀 Winston muere.") || !strings.Contains(got, "tras otras 21") {
		t.Errorf("got:\n%s", got)
	}
	if g.End(""); !strings.Contains(chat(t, g, event.Viewer{}, 0), "y 20 más") {
		t.Error("a closed session does not list its first scenes")
	}
}

func TestASessionThatTheGMDidNotMark(t *testing.T) {
	g := jt.New(t)
	g.Player(jt.Ana, "Winston")
	g.Session("")
	g.Do(jt.GM, jt.Note("Una nota larga que nadie debe ver en el resumen."))
	g.Narrate("Vale.")
	g.Narrate("El camino sube entre hayas sin hojas.")
	for i := range 10 {
		if g.Say(jt.Ana, "Sigo."); i == 3 {
			g.Narrate("En el alto hay una ermita con la puerta clavada.")
			g.Post(jt.GM, event.Post{Kind: event.Speech, Speaker: "Una voz", Text: event.Plain("Abrid.")})
		}
	}
	g.Narrate("Uno de los clavos está en el suelo.")
	g.Say(jt.Ana, "Corro.")
	g.End("")
	const want = `Dirige Gema
Con Ana (Winston)

Así fue
• «El camino sube entre hayas sin hojas.»
• «En el alto hay una ermita con la puerta clavada.»

Así quedó
«Uno de los clavos está en el suelo.»

Aparecen
Una voz`
	for _, v := range []event.Viewer{{}, {GM: true}} {
		if got := chat(t, g, v, 0); !strings.HasSuffix(got, want) {
			t.Errorf("got:\n%s", got)
		}
	}
}
