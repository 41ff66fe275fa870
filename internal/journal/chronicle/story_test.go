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
		"Amanece sobre el fuerte.", "Winston —Cubridme —dice, y ¡salta! sin mirar abajo.", "Winston · Escalar: éxito saltar el muro", "contra 15", "nº 2",
		"se morirá del susto. Le sigue de mala gana", "Sigilo: pifia", "Centinela ¿Quién anda ahí?", "Tirada secreta nº 4",
		"★ Nadia Imita el balido de una cabra 🎲 crítico con tanto oficio", "Nadia · Sigilo: crítico",
		"Las dunas", "Foto oculta", "Nota de voz", "Buscar: fallo tirada deshecha ✋", "dados de mesa",
		"Combate Winston, Barry y Nadia frente a Centinela", "Iniciativa", "Asalto 1 Winston alcanza a Centinela. Centinela falla.", "La bala arranca",
		"Asalto 2 🌟 Centinela asesta un crítico a Barry.", "💀 Barry muere.", "¡Barry, levanta!", "Asalto 3", "Centinela muere.",
		"El combate termina tras 4 asaltos. Sin vida: Barry y Centinela. En pie: Winston.",
		"En resumen La patrulla cruza", "Escenas Al pie del muro El patio", "Aparecen Centinela", "Lo aprendió de ▒▒▒.",
		"Momentos clave 💀 Barry muere.", "Winston: PX 0 → 7", "Apuntes", "Winston gana 7 PX", "← Prólogo", "Sesión 2: Lo que guarda el pozo →")
	if before, _, _ := strings.Cut(files["session-001.html"], "Hay un solo hombre"); strings.Contains(before, "La patrulla") {
		t.Error("the summary comes before the story")
	}
	inOrder(t, text(files["prologue.html"]), "probando los dados", "Apuntes", "Winston entra en la historia.")
	inOrder(t, text(files["index.html"]), "Sesión 1: La muralla", "Amanece sobre", "(desvela el final) La patrulla cruza", "en curso", "Reparto", "† sin vida", "También aparece Centinela.")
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
	inOrder(t, text(files["session-001.html"]), "Versión del máster",
		"🔒 solo máster emboscada del pozo", "Nota del máster 🔒 solo máster El teniente vendió", "Susurro para Nadia 🔒 solo máster Huele",
		"Winston · Mensaje borrado 🔒 solo máster Mi número", "Centinela pierde 3 PV", "🔒 solo máster")
	inOrder(t, text(files["index.html"]), "Coronel Reuter. 🔒 solo máster")
}

func TestEnglish(t *testing.T) {
	t.Parallel()
	s := newSample(t)
	s.Do(jt.GM, jt.Configure("idioma", "en"), jt.Configure("zona", "America/New_York"))
	files := build(t, s.Log(), t.TempDir(), gm)
	files.lacks(t, "⟦")
	inOrder(t, files["session-001.html"], `<html lang="en">`, "Session 1: La muralla", "14:", "Round 2")
}

func TestRevealing(t *testing.T) {
	t.Parallel()
	g := jt.New(t)
	g.Do(jt.GM, jt.Secret, jt.Because("la trampa"), jt.Dice("1d6"))
	g.Do(jt.GM, jt.Undo)
	note := g.Do(jt.GM, jt.Note("Era el mayordomo"))
	dir := t.TempDir()
	files := build(t, g.Log(), dir, chronicle.Options{})
	files.lacks(t, "la trampa", "mayordomo", "deshecha")
	inOrder(t, text(files["prologue.html"]), "Tirada secreta nº 1")

	g.Do(jt.GM, func(a *jt.Action) error { return a.Reveal(event.Reveal{Rolls: []int{1}, Post: note.Action}) })
	files = build(t, g.Log(), dir, chronicle.Options{})
	files.checkLinks(t)
	files.lacks(t, "🔒")
	inOrder(t, text(files["prologue.html"]), "la trampa", "ya revelada", "Nota del máster Era el mayordomo")
}

func TestEmptyCampaign(t *testing.T) {
	t.Parallel()
	files := build(t, jt.New(t).Log(), t.TempDir(), chronicle.Options{})
	files.checkLinks(t)
	want := []string{".cronista.json", "audit.html", "audit.md", "index.html", "index.md", "luck.html", "luck.md", "search.html", "search/index.js"}
	if got := slices.Sorted(maps.Keys(files)); !slices.Equal(got, want) {
		t.Errorf("built %v", got)
	}
	inOrder(t, text(files["index.html"]), "/sesion")
}

func TestInlineRollsOutliveTheirPost(t *testing.T) {
	t.Parallel()
	g := jt.New(t)
	g.Session("")
	post := func(words string) event.Event {
		text := event.Text{{Text: "frase de " + words}, {Text: "[[1d6]]", Roll: g.State.Rolls + 1}}
		return g.Post(jt.GM, event.Post{Text: text}, jt.Because("dado de "+words), jt.Dice("1d6"))
	}
	g.Do(jt.GM, jt.Edit(post("una"), event.Text{{Text: "nueva "}, {Text: "[[1d6+5]]", Roll: 77}}))
	g.Do(jt.GM, jt.Retract(post("otra")))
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
	in(0).Do(jt.GM, jt.Note("nota sobre abajo"))
	in(5).Narrate("arriba dos")
	in(5).Scene("")
	in(5).Narrate("sin escena")
	in(8).Narrate("abajo dos")
	inOrder(t, build(t, g.Log(), t.TempDir(), gm)["session-001.md"],
		"</a>Arriba", "arriba uno", "arriba dos", "</a>Abajo", "abajo uno", "nota sobre abajo", "abajo dos", "* * *", "sin escena")
}

func TestFightOutlastsASessionAndAnUndoneEnd(t *testing.T) {
	t.Parallel()
	s := jt.New(t)
	hero, foe := s.Player(jt.Ana, "Winston"), s.NPC("Bruto")
	s.Do(jt.GM, jt.SetHP(hero, 1))
	s.Session("")
	s.Do(jt.GM, jt.Fight(foe))
	s.Until(blow(event.Critical, kills)).Do(jt.GM, jt.Attack(foe, hero))
	s.Do(jt.GM, jt.Undo)
	s.Do(jt.GM, (*jt.Action).EndFight)
	s.Do(jt.GM, jt.Undo)
	s.End("")
	s.Session("")
	s.Rig(event.Failure).Do(jt.Ana, jt.Attack(hero, foe))
	s.Do(jt.GM, (*jt.Action).EndFight)

	files := build(t, s.Log(), t.TempDir(), chronicle.Options{})
	files.checkLinks(t)
	files.lacks(t, "muere", "sin vida")
	inOrder(t, text(files["session-001.html"]), "Combate", "Asalto 1", "tirada deshecha")
	site{"first": files["session-001.md"]}.lacks(t, "termina")
	inOrder(t, text(files["session-002.html"]), "Sigue el combate", "Asalto 1 Winston falla.", "Nadie cae.")
}

func TestSpoilersStayOutOfRecapsAndPreviews(t *testing.T) {
	t.Parallel()
	g := jt.New(t)
	told := event.Plain("El culpable es ").Add("el cocinero", event.Style{Spoiler: true})
	g.Session("")
	g.Do(jt.GM, jt.Highlight(g.Post(jt.GM, event.Post{Text: told})))
	g.Do(jt.GM, func(a *jt.Action) error { return a.CloseSession(told) })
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
		g.Do(jt.GM, jt.Highlight(g.Say(hero.Owner, w[5])))
		g.Rig(event.Critical).Do(hero.Owner, jt.Because(w[6]), jt.Check(hero, "Sigilo", 1))
		g.Photo(w[7])
		g.End(w[8])
		files := build(t, g.Log(), t.TempDir(), chronicle.Options{URL: address})
		files.checkLinks(t)
		inOrder(t, text(files["session-001.html"]), w[3]+" · "+w[0], w[0]+" · Sesión 1 "+w[3], w[1]+" ("+w[2]+")",
			w[4]+" ★ "+w[2]+" "+w[5]+" "+w[2]+" · Sigilo", w[6], w[7], w[8], "Escenas "+w[4], w[2]+": «"+w[5]+"»")
		inOrder(t, text(files["index.html"]), w[0], "Sesión 1: "+w[3], w[8], "Reparto "+w[2], "Personaje de "+w[1])
		inOrder(t, text(files["character-1.html"]), w[2], "Mejores momentos", w[6], w[3])
		inOrder(t, text(files["luck.html"]), w[1])
		if f := files.feed(t); f.Title != w[0] || f.Entries[0].Title != "Sesión 1: "+w[3] || f.Entries[0].Summary != w[7] {
			t.Errorf("the feed of %q is %+v", w, f)
		}

		_, book := buildBook(t, g.Log(), chronicle.Options{})
		inOrder(t, spaced(book["session-001-1.xhtml"]), "Sesión 1 "+w[3], w[4]+" "+w[2]+" "+w[5]+"1 "+w[7], w[8])
		inOrder(t, spaced(book["session-001-1-rolls.xhtml"]), w[2]+" · Sigilo", w[6])
		inOrder(t, spaced(book["contents.xhtml"]), "Sesión 1: "+w[3], w[4])
		inOrder(t, spaced(book["cast.xhtml"]), w[2], "Personaje de "+w[1])
		inOrder(t, text(book["package.opf"]), w[0], w[1])
	}
}

func TestTheFrontPageOpensWithTheFirstPictureThatAllMaySee(t *testing.T) {
	t.Parallel()
	g := jt.New(t)
	g.Session("")
	retracted, _ := g.Photo("la primera")
	g.Do(jt.GM, jt.Retract(retracted))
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
