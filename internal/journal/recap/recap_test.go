package recap_test

import (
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
	hero.Condition.HP, hero.Sheet.Skills, hero.Sheet.Gear = 28, map[string]int{"Sigilo": 3}, []event.Item{{Name: "Cuerda", Count: 3}}
	g.Act(jt.GM, jt.Open(new(hero.Character), new(hero.Condition)))
	g.Now = time.Date(2026, 5, 3, 23, 30, 0, 0, time.UTC)
	g.Session("La muralla")
	g.Scene("Al pie del muro")
	highlight := func(id event.ActionID) event.ActionID { g.Act(jt.GM, jt.Open(&event.Highlight{Action: id})); return id }
	told := event.Plain("Fue ").Add("el cocinero", event.Style{Spoiler: true})
	highlight(g.Act(jt.Ana, g.Throw("1d6", &event.Roll{}), jt.Open(&event.Post{Kind: event.Speech, Speaker: "Winston", Text: told})))
	highlight(g.Act(jt.GM, jt.Hidden(&event.Post{Kind: event.Note, Text: event.Plain("Miente")})))
	g.Act(jt.Ana, jt.Open(&event.Retract{Post: highlight(g.Say(hero, "Mejor no"))}))
	roll := g.SkillRoll(hero, "Sigilo", 15)
	roll.Result, roll.Motive = event.Fumble, "la cantimplora"
	g.Act(jt.Ana, g.Throw("1o3d10", roll))

	unhurt := hero.Condition
	blow, values := g.Hurt(hero, 999)
	g.Act(jt.GM, jt.Open(&event.Undo{Action: g.Act(jt.GM, blow, values)}, &unhurt))
	g.End("Cruzan el muro.")
	hero.Sheet.Skills, hero.Sheet.Gear = map[string]int{"Sigilo": 4}, []event.Item{{Name: "Cuerda", Count: 1}, {Name: "Mapa", Count: 1}}
	g.Act(jt.Ana, jt.Open(&hero.Character))
	g.Session("")

	const want = `📜 Sesión 1: La muralla
4 de mayo de 2026

Cruzan el muro.

Escenas
• Al pie del muro

Momentos destacados
• Winston: «Fue ▒▒▒»

Puntos de giro
💥 Winston · Sigilo: pifia — la cantimplora

Qué ha cambiado
• Winston: Sigilo 3 → 4; consigue Mapa; ya no lleva Cuerda ×2`
	if got := chat(t, g, event.Viewer{}, 0); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	for got, part := range map[string]string{
		chat(t, g, event.Viewer{GM: true}, 1): "• «Miente» 🔒",
		chat(t, g, event.Viewer{}, 2):         "en curso\n\nNo hay nada que resumir",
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
		g.Check(hero, "Sigilo", -20)
	}
	blow, values := g.Hurt(hero, 999)
	g.Act(jt.GM, blow, values)
	got := chat(t, g, event.Viewer{}, 0)
	if strings.Count(got, "🌟") != 7 || !strings.Contains(got, "crítico\n💀 Winston muere.") || !strings.Contains(got, "y 20 más") {
		t.Errorf("got:\n%s", got)
	}
}

func TestExcerpt(t *testing.T) {
	spoiler := event.Style{Spoiler: true}
	for want, text := range map[string]event.Text{
		"uno dos":         event.Plain(" uno\n\ndos "),
		"una frase…":      event.Plain("una frase, demasiado larga"),
		"a ▒▒▒ 🎲":         {{Text: "a "}, {Text: "b", Style: spoiler}, {Text: "[[d6]]", Style: spoiler, Roll: 1}, {Text: " "}, {Text: "[[d6]]", Roll: 2}},
		"aaaaaaaaaaa👩‍🚀…": event.Plain("aaaaaaaaaaa👩‍🚀👩‍🚀"),
	} {
		if got := recap.Excerpt(text, 12); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
