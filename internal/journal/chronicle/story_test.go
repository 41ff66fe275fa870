package chronicle_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cronista/internal/event"
	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/names"
	_ "cronista/internal/seeded"
)

func TestPlayersEdition(t *testing.T) {
	t.Parallel()
	files := build(t, newSample(t).Log(), t.TempDir(), chronicle.Options{})
	files.checkLinks(t)
	files.lacks(t, append(secrets, "⟦", "solo máster")...)
	inOrder(t, text(files["session-001.html"]),
		"El oasis de Siwa · Sesión 1", "La muralla", "3 de mayo de 2026, 20:", "Dirige Gema Con Ana (Winston), Luis (Barry), Marta (Nadia)",
		"La patrulla cruza", "Escenas Al pie del muro El patio", "Lo aprendió de ▒▒▒.", "Barry muere.", "Winston: PX 0 → 7",
		"Amanece sobre el fuerte.", "Winston —Cubridme —dice, y ¡salta! sin mirar abajo.", "Winston · Escalar: éxito saltar el muro", "contra 15", "nº 2",
		"se morirá del susto. Le sigue de mala gana", "Sigilo: pifia", "Centinela ¿Quién anda ahí?", "Tirada secreta nº 4",
		"★ Nadia Imita el balido de una cabra 🎲 crítico con tanto oficio", "Nadia · Sigilo: crítico",
		"Las dunas", "Foto oculta", "Nota de voz", "Buscar: fallo tirada deshecha ✋", "dados de mesa",
		"Combate Winston y Barry frente a Centinela", "Iniciativa", "Asalto 1 Winston alcanza a Centinela.", "La bala arranca",
		"Asalto 2 🌟 Centinela asesta un crítico a Barry.", "💀 Barry muere.", "¡Barry, levanta!", "Asalto 3", "Centinela muere.",
		"El combate termina tras 3 asaltos. Fuera de combate: Barry y Centinela. En pie: Winston.",
		"Después de la sesión", "Winston gana 7 PX", "← Prólogo", "Sesión 2: Lo que guarda el pozo →")
	inOrder(t, text(files["prologue.html"]), "Winston entra en la historia.", "probando los dados")
	inOrder(t, text(files["index.html"]), "Sesión 1: La muralla", "La patrulla cruza", "en curso", "Reparto", "† sin vida", "También aparece Centinela.")
	inOrder(t, text(files["character-2.html"]), "Barry", "Ficha", "Evolución", "sin vida", "Peores momentos", "Barry muere.", "la cantimplora")
	inOrder(t, files["luck.html"], "<h2>Luis", `<svg class="luck-chart"`, "<table>")
	inOrder(t, files["audit.html"], "script-src", `id="audit-check"`)
	if n := strings.Count(files["session-001.html"], `<div class="figure">`); n != 2 {
		t.Errorf("an album and a photo made %d figures", n)
	}
}

func TestGMsEditionMarksWhatIsHidden(t *testing.T) {
	t.Parallel()
	files := build(t, newSample(t).Log(), t.TempDir(), gm)
	files.checkLinks(t)
	files.lacks(t, "⟦", "Tirada secreta", "Reuter entra")
	inOrder(t, text(files["session-001.html"]), "Edición del máster",
		"🔒 solo máster emboscada del pozo", "Nota del máster 🔒 solo máster El teniente vendió", "Susurro para Nadia 🔒 solo máster Huele",
		"Winston · Mensaje borrado 🔒 solo máster Mi número", "Centinela pierde 3 PV", "🔒 solo máster")
	inOrder(t, text(files["index.html"]), "Coronel Reuter. 🔒 solo máster")
}

func TestEnglish(t *testing.T) {
	t.Parallel()
	s := newSample(t)
	s.Act(jt.GM, jt.Open(&event.Rules{Settings: event.Settings{Language: event.English, Zone: "America/New_York"}}))
	files := build(t, s.Log(), t.TempDir(), gm)
	files.lacks(t, "⟦")
	inOrder(t, files["session-001.html"], `<html lang="en">`, "Session 1: La muralla", "14:", "Round 2")
}

func TestRevealing(t *testing.T) {
	t.Parallel()
	g := jt.New(t)
	g.Act(jt.GM, jt.Hidden(&event.Undo{Action: g.Act(jt.GM, g.Throw("1d6", &event.Roll{Secret: true, Motive: "la trampa"}))}))
	note := g.Act(jt.GM, jt.Hidden(&event.Post{Kind: event.Note, Text: event.Plain("Era el mayordomo")}))
	dir := t.TempDir()
	files := build(t, g.Log(), dir, chronicle.Options{})
	files.lacks(t, "la trampa", "mayordomo", "deshecha")
	inOrder(t, text(files["prologue.html"]), "Tirada secreta nº 1")

	g.Act(jt.GM, jt.Open(&event.Reveal{Rolls: []int{1}, Post: note}))
	files = build(t, g.Log(), dir, chronicle.Options{})
	files.checkLinks(t)
	files.lacks(t, "🔒")
	inOrder(t, text(files["prologue.html"]), "la trampa", "ya revelada", "Nota del máster Era el mayordomo")
}

func TestEmptyCampaign(t *testing.T) {
	t.Parallel()
	files := build(t, jt.New(t).Log(), t.TempDir(), chronicle.Options{})
	files.checkLinks(t)
	want := []string{".cronista.json", "audit.html", "audit.md", "index.html", "index.md", "luck.html", "luck.md"}
	if got := slices.Sorted(maps.Keys(files)); !slices.Equal(got, want) {
		t.Errorf("built %v", got)
	}
	inOrder(t, text(files["index.html"]), "/sesion")
}

func TestInlineRollsOutliveTheirPost(t *testing.T) {
	t.Parallel()
	g := jt.New(t)
	g.Session("")
	post := func(words string) event.ActionID {
		roll := &event.Roll{Motive: "dado de " + words}
		thrown := g.Throw("1d6", roll)
		return g.Act(jt.GM, thrown, jt.Open(&event.Post{Kind: event.Narration, Text: event.Text{{Text: "frase de " + words}, {Text: "[[1d6]]", Roll: roll.N}}}))
	}
	g.Act(jt.GM, jt.Open(&event.Edit{Post: post("una"), Text: event.Text{{Text: "nueva "}, {Text: "[[1d6+5]]", Roll: 77}}}))
	g.Act(jt.GM, jt.Open(&event.Retract{Post: post("otra")}))
	files := build(t, g.Log(), t.TempDir(), chronicle.Options{})
	files.checkLinks(t)
	files.lacks(t, "frase de")
	inOrder(t, text(files["session-001.html"]), "nueva [[1d6+5]]", "dado de una", "dado de otra")
}

func TestScenesStayTogetherAcrossTopics(t *testing.T) {
	t.Parallel()
	g := jt.New(t)
	in := func(topic int) *jt.Game { g.Topic = topic; return g }
	in(5).Session("")
	in(5).Scene("Arriba")
	in(8).Scene("Abajo")
	in(5).Narrate("arriba uno")
	in(8).Narrate("abajo uno")
	in(0).Act(jt.GM, jt.Hidden(&event.Post{Kind: event.Note, Text: event.Plain("nota sobre abajo")}))
	in(5).Narrate("arriba dos")
	in(5).Scene("")
	in(5).Narrate("sin escena")
	in(8).Narrate("abajo dos")
	inOrder(t, build(t, g.Log(), t.TempDir(), gm)["session-001.md"],
		"</a>Arriba", "arriba uno", "arriba dos", "</a>Abajo", "abajo uno", "nota sobre abajo", "abajo dos", "* * *", "sin escena")
}

func TestFightOutlastsASessionAndAnUndoneEnd(t *testing.T) {
	t.Parallel()
	s := &sample{Game: jt.New(t), t: t}
	hero, foe := s.Player(jt.Ana, "Winston"), s.NPC("Bruto")
	s.Session("")
	running := &event.Fight{Round: 1, Order: []event.Fighter{{Character: hero.ID}, {Character: foe.ID}}}
	s.startFight(hero, foe)
	alive := hero.Condition
	blow := s.attack(foe, hero, event.Success, 999)
	s.Act(jt.GM, jt.Open(&event.Undo{Action: blow}, &alive))
	ended := s.Act(jt.GM, jt.Open(&event.Effect{Kind: event.FightEnded, To: 1}, &event.Fight{}))
	s.Act(jt.GM, jt.Open(&event.Undo{Action: ended}, running))
	s.End("")
	s.Session("")
	s.attack(hero, foe, event.Failure, 0)
	s.Act(jt.GM, jt.Open(&event.Effect{Kind: event.FightEnded, To: 1}, &event.Fight{}))

	files := build(t, s.Log(), t.TempDir(), chronicle.Options{})
	files.checkLinks(t)
	files.lacks(t, "muere", "sin vida")
	inOrder(t, text(files["session-001.html"]), "Combate", "Asalto 1", "tirada deshecha")
	site{"first": files["session-001.md"]}.lacks(t, "termina")
	inOrder(t, text(files["session-002.html"]), "Sigue el combate", "Asalto 1 Nadie acierta.", "Nadie cae.")
}

func TestSpoilersStayOutOfRecapsAndPreviews(t *testing.T) {
	t.Parallel()
	g := jt.New(t)
	told := event.Plain("El culpable es ").Add("el cocinero", event.Style{Spoiler: true})
	g.Session("")
	g.Act(jt.GM, jt.Open(&event.Highlight{Action: g.Act(jt.GM, jt.Open(&event.Post{Kind: event.Narration, Text: told}))}))
	g.Act(jt.GM, jt.Open(&event.SessionEnd{N: 1, Summary: told}))
	for name, content := range build(t, g.Log(), t.TempDir(), chronicle.Options{}) {
		covered := strings.Count(content, "><span>el cocinero</span></label>") + strings.Count(content, "</summary>el cocinero</details>")
		if all := strings.Count(content, "el cocinero"); all != covered || strings.HasPrefix(name, "session") && covered != 2 {
			t.Errorf("%s has the spoiler %d times, %d of them covered", name, all, covered)
		}
	}
}

func TestTypedTextSurvivesEverywhere(t *testing.T) {
	t.Parallel()
	pieces := strings.Fields("* ** _ ` \\ [ ] ]( ![ < > & &lt; # - 1. | ~~ \" ' </summary> </details> </title> <!-- <script> {.Name} {{.}} a ñ 🎲")
	word := rapid.Custom(func(t *rapid.T) string {
		return names.Tidy(strings.Join(rapid.SliceOfN(rapid.SampledFrom(append(pieces, " ")), 1, 5).Draw(t, "pieces"), "") + "z" +
			rapid.SampledFrom(pieces).Draw(t, "last"))
	})
	db := jt.NewDB(t)
	for i := range 25 {
		var w [9]string
		for j := range w {
			w[j] = word.Example(i*len(w) + j)
		}
		g := jt.Start(t, jt.Config{DB: db, ID: event.CampaignID(fmt.Sprint("c", i)), Title: w[0]})
		hero := g.Player(event.User{ID: 7, Name: w[1]}, w[2])
		g.Session(w[3])
		g.Scene(w[4])
		g.Act(jt.GM, jt.Open(&event.Highlight{Action: g.Say(hero, w[5])}))
		roll := g.SkillRoll(hero, "Sigilo", 1)
		roll.Motive = w[6]
		g.Act(hero.Owner, g.Throw("1o3d10", roll))
		g.Photo(w[7])
		g.End(w[8])
		files := build(t, g.Log(), t.TempDir(), chronicle.Options{})
		files.checkLinks(t)
		inOrder(t, text(files["session-001.html"]), w[3]+" · "+w[0], w[0]+" · Sesión 1 "+w[3], w[1]+" ("+w[2]+")", w[8], "Escenas "+w[4],
			w[2]+": «"+w[5]+"»", w[4]+" ★ "+w[2]+" "+w[5]+" "+w[2]+" · Sigilo", w[6], w[7])
		inOrder(t, text(files["index.html"]), w[0], "Sesión 1: "+w[3], w[8], "Reparto "+w[2], "Personaje de "+w[1])
		inOrder(t, text(files["character-1.html"]), w[2], "Mejores momentos", w[6], w[3])
		inOrder(t, text(files["luck.html"]), w[1])
	}
}

func TestTheFrontPageOpensWithTheFirstPictureThatAllMaySee(t *testing.T) {
	t.Parallel()
	g := jt.New(t)
	g.Session("")
	retracted, _ := g.Photo("la primera")
	g.Act(jt.GM, jt.Open(&event.Retract{Post: retracted}))
	_, photo := g.Photo("la segunda")
	g.Photo("la tercera")
	for _, o := range []chronicle.Options{{}, gm} {
		files := build(t, g.Log(), t.TempDir(), o)
		_, rest, _ := strings.Cut(files["index.html"], ` src="`)
		if name, _, _ := strings.Cut(rest, `"`); files[name] != string(photo) {
			t.Errorf("the front page shows %q", name)
		}
	}
}
