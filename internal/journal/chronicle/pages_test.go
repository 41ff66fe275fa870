package chronicle_test

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"cronista/internal/event"
	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/verify"
)

// byPost is a session that is never closed, with a scene and a roll a week.
func byPost(t testing.TB) *jt.Game {
	g := jt.New(t)
	hero := g.Player(jt.Ana, "Winston")
	g.Session("Por correo")
	var first event.Event
	for week := 1; week <= 3; week++ {
		g.Scene(fmt.Sprint("Semana ", week))
		post := g.Post(jt.GM, event.Post{Text: event.Plain(strings.Repeat(fmt.Sprint("tramo", week, " "), 700)), Answers: first.Action})
		if g.Rig(event.Critical).Do(jt.Ana, jt.Check(hero, "Sigilo", 1)); week == 1 {
			first = post
		}
		g.Now = g.Now.Add(8 * 24 * time.Hour)
	}
	return g
}

func TestALongSessionIsCutAtItsScenes(t *testing.T) {
	t.Parallel()
	l, dir := byPost(t).Log(), t.TempDir()
	files := build(t, l, dir, chronicle.Options{})
	files.checkLinks(t)
	inOrder(t, text(files["session-001-2.html"]), "Parte 2 de 3", "Semana 2", "tramo2", "nº 2", "← Sesión 1: Por correo · Parte 1 de 3", "Parte 3 de 3 →")
	inOrder(t, files["session-001-3.md"], "En respuesta a la narración", "](session-001.md#e", "audit.html#proof-3", "En resumen", "](session-001-2.md#roll-2)")
	inOrder(t, files["rolls-001.md"], "session-001.md#roll-1", "session-001-2.md#roll-2", "session-001-3.md#roll-3")
	inOrder(t, text(files["index.html"]), "1. Semana 1 · 2. Semana 2 · 3. Semana 3")
	if report, err := verify.Site(os.DirFS(dir), nil); err != nil || report.Fault != nil || report.Told != 3 {
		t.Errorf("the audit gives %+v, %v", report, err)
	}

	single := build(t, l, t.TempDir(), chronicle.Options{Single: true})
	single.checkLinks(t)
	single.lacks(t, "Parte ")
}

func TestAnEmptySessionMakesNoChapter(t *testing.T) {
	t.Parallel()
	g := jt.New(t)
	hero := g.Player(jt.Ana, "Winston")
	for _, story := range []string{"Antes.", "", "Después.", ""} {
		if g.Session(""); story != "" {
			g.Narrate(story)
		}
		g.Do(jt.GM, func(a *jt.Action) error { return a.Award([]event.CharacterID{hero.ID}, 1) })
		g.End("")
	}
	files := build(t, g.Log(), t.TempDir(), chronicle.Options{})
	files.checkLinks(t)
	files.lacks(t, "session-002", "session-004")
	inOrder(t, text(files["session-001.html"]), "Sesión 3 →")
	inOrder(t, text(files["character-1.html"]), "Sesión 2 — PX 1 → 2")
	inOrder(t, text(build(t, g.Log(), t.TempDir(), chronicle.Options{Session: 2})["session-002.html"]), "no se ha contado nada")
}

func TestSpoilersInTitlesAndMotivesAreCovered(t *testing.T) {
	t.Parallel()
	g := jt.New(t)
	hero := g.Player(jt.Ana, "Winston")
	g.Session("Muere ||el cocinero||")
	g.Scene("||el cocinero|| huye")
	g.Narrate("Pasos.")
	g.Rig(event.Critical).Do(jt.Ana, jt.Because("seguir a ||el cocinero||"), jt.Check(hero, "Sigilo", 1))
	dir := t.TempDir()
	for name, content := range build(t, g.Log(), dir, chronicle.Options{}) {
		covered := strings.Count(content, "><span>el cocinero</span></label>") + strings.Count(content, "</summary>el cocinero</details>")
		if all := strings.Count(content, "el cocinero"); all != covered || strings.HasPrefix(name, "session") && covered != 3 {
			t.Errorf("%s has the spoiler %d times, %d of them covered", name, all, covered)
		}
	}
	if report, err := verify.Site(os.DirFS(dir), nil); err != nil || report.Fault != nil || report.Told != 1 {
		t.Errorf("the audit gives %+v, %v", report, err)
	}
}

func TestOnlyTheGMsEditionHasNPCSheetsAndHistories(t *testing.T) {
	t.Parallel()
	l := played(t, `gema (private): /pnj Puri, tendera
| Fuerza 4, Resistencia 4, Destreza 5, Inteligencia 7, Percepción 7
gema: /combate Zombi x2
gema: /pv Zombi 2: -3
ana: Subo al bagón.
gema (to ana): /corregir bagón > vagón
luis: Me hecho al suelo.
luis (edit): Me echo al suelo.
`)
	files := build(t, l, t.TempDir(), gm)
	files.checkLinks(t)
	inOrder(t, text(files["npcs.html"]), "Puri 🔒 solo máster tendera", "Inteligencia 7", "Zombi ×2 🔒", "Zombi 1 · PV 20/20", "Zombi 2 · PV 17/20")
	inOrder(t, text(files["session-001.html"]), "vagón. ✎ editado", "Un cambio de Gema 🔒", "Gema cambió el texto. Antes decía: Subo al bagón.", "Un cambio de Luis")

	files = build(t, l, t.TempDir(), chronicle.Options{})
	files.lacks(t, "npcs.md", "tendera", "bagón", "Me hecho", "Un cambio")
	if page := text(files["session-001.html"]); strings.Count(page, "✎") != 1 || !strings.Contains(page, "vagón. ✎ editado por el máster") {
		t.Errorf("the marks are wrong in: %s", page)
	}
}

func TestPlainMarkdown(t *testing.T) {
	t.Parallel()
	s, dir := newSample(t), t.TempDir()
	s.Post(jt.Ana, event.Post{Text: event.Plain("<b> {{< x >}} {% y %} sub").Add("¡rayado!", event.Style{Underline: true, Bold: true}).Add("fin", event.Style{})})
	s.End("Dijo: \"vale\" <i>.")
	files := build(t, s.Log(), dir, chronicle.Options{Only: chronicle.Plain})
	files.checkLinks(t)
	files.lacks(t, append(secrets, "desertor", "{{<", "{% y", "nº ", "🎲 ")...)
	const first, second = "2026-05-03-cronica-el-oasis-de-siwa-sesion-1.md", "2026-05-10-cronica-el-oasis-de-siwa-sesion-2.md"
	inOrder(t, files[first], "---\ntitle: \"Sesión 1: La muralla\"\ndate: 2026-05-03T20:", "\n---\n\n## Al pie del muro\n\nAmanece",
		"> **Winston**  \n> —Cubridme —dice, y **¡salta!** sin", "una cabra con tanto", "![Imagen", "\n[Foto oculta", "_Barry muere._")
	inOrder(t, files[second], `description: "Dijo: \"vale\" \u003ci>."`, "sub¡rayado!fin")
	if tag := regexp.MustCompile(`<[a-z/]`).FindString(files[first] + files[second]); tag != "" || len(files) != 9 {
		t.Errorf("built %v, with the tag %q", slices.Sorted(maps.Keys(files)), tag)
	}
	if both := build(t, s.Log(), dir, chronicle.Options{}); both[first] == "" {
		t.Error("a site removed the plain files")
	}
	marked := build(t, s.Log(), dir, chronicle.Options{Only: chronicle.Plain, Viewer: gm.Viewer})
	inOrder(t, marked["_"+strings.Replace(first, ".md", "-master.md", 1)], "draft: true", "**Nota del máster · 🔒 solo máster**")
}
