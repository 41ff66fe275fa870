package web_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
)

// reads checks that the players' Markdown has some phrases, in order.
func (v *visitor) reads(phrases ...string) {
	v.t.Helper()
	whole := v.get("players/session-001.md").is(http.StatusOK).body
	rest := whole
	for _, phrase := range phrases {
		var found bool
		if _, rest, found = strings.Cut(rest, phrase); !found {
			v.t.Fatalf("%q is missing, or out of order:\n%s", phrase, whole)
		}
	}
}

func TestACorrectionKeepsFormattingAndRolls(t *testing.T) {
	t.Parallel()
	gm := newSite(t, "").signIn("gm")
	for words, want := range map[string]string{
		"se detiene": "El **bagón** se detiene. El traidor es ||el revisor||.", "Subo al": "Subo al bagón [[sigilo 15]] y __callo__.",
	} {
		slip := gm.pen(words)
		if _, fields := slip.form("Guardar"); fields.Get("text") != want {
			t.Errorf("the form has %q", fields.Get("text"))
		}
		gm.press(slip, "Guardar").says("Ya estaba así.")
		gm.press(slip, "Guardar", "text", strings.Replace(want, "bagón", "vagón", 1)).says("Guardado.")
	}
	gm.reads("El **vagón** se detiene", `class="spoiler"`, "Subo al vagón", "#roll-1", "_callo_")
	gm.press(gm.pen("Subo al"), "Guardar", "text", "Subo [[sigilo 5]].").is(http.StatusUnprocessableEntity).says("no se cambian", "Subo [[sigilo 5]].")
	gm.press(gm.pen("Amanece"), "Guardar", "text", " ").is(http.StatusUnprocessableEntity).says("Quitar")
}

func TestAPostThatHasChangedIsNotOverwritten(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	gm := s.signIn("gm")
	slip := gm.pen("Miro a")
	s.Play("ana: /corregir los lados > la vía")
	both := gm.press(slip, "Guardar", "text", "Miro a ambos lados.").is(http.StatusConflict).says("Miro a la vía.", "Miro a ambos lados.")
	gm.reads("Miro a la vía.")
	gm.press(both, "Guardar").says("Guardado.")
	gm.reads("Miro a ambos lados.")

	found, note := gm.get("find?old=bagón&new=vagón"), gm.pen("El pozo")
	s.Play("ana: /corregir Subo > Salto\ngm (private): /corregir seco > lleno de oro")
	gm.press(found, "Reemplazar").is(http.StatusUnprocessableEntity).says("ha cambiado")
	gm.press(note, "Revelar ahora").is(http.StatusUnprocessableEntity).says("ha cambiado")
	gm.get("players/session-001.html").says("!vagón", "!pozo")
}

func TestAFormSentTwiceDoesOneThing(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	gm := s.signIn("gm")
	for _, c := range []struct{ piece, button, text string }{
		{"Amanece", "Poner debajo", "Canta un gallo."}, {"Amanece", "Guardar", "Ya amanece."}, {"Miro a", "Subir", ""},
		{"Subo al", "Unir", ""}, {"El pozo", "Revelar ahora", ""}, {"amanece", "Destacar", ""}, {"El plano", "Añadir", "La estación"},
	} {
		slip, before := gm.pen(c.piece), s.records()
		first := gm.press(slip, c.button, "text", c.text).is(http.StatusOK)
		once := s.records()
		if second := gm.press(slip, c.button, "text", c.text).is(http.StatusOK); once == before || s.records() != once || *second.url != *first.url {
			t.Errorf("%s: %d records, then %d and %d; it led to %s, then %s", c.button, before, once, s.records(), first.url, second.url)
		}
	}
}

func TestEveryChangeCanBeTakenBack(t *testing.T) {
	t.Parallel()
	gm := newSite(t, "").signIn("gm")
	players := func() string { return gm.get("players/session-001.md").body + gm.get("players/index.md").body }
	was := players()
	for _, c := range []struct {
		page, piece, button string
		typed               []string
	}{
		{piece: "Amanece", button: "Guardar", typed: []string{"text", "Anochece."}},
		{piece: "Amanece", button: "Guardar", typed: []string{"speaker", ":", "name", "Elsa"}},
		{piece: "Miro a", button: "Guardar", typed: []string{"speaker", ""}},
		{piece: "Amanece", button: "Quitar"},
		{piece: "Amanece", button: "Destacar"},
		{piece: "Amanece", button: "Poner encima", typed: []string{"text", "Pasa la noche."}},
		{piece: "Amanece", button: "Añadir", typed: []string{"text", "El alba"}},
		{piece: "Miro a", button: "Unir"},
		{piece: "Miro a", button: "Subir"},
		{piece: "Miro a", button: "Bajar"},
		{piece: "Tiradas 1", button: "Destacar"},
		{piece: "El andén", button: "Quitar el título"},
		{piece: "El andén", button: "Guardar", typed: []string{"text", "La vía"}},
		{piece: "Título de la sesión", button: "Guardar", typed: []string{"text", "El tren"}},
		{piece: "Título de la sesión", button: "Añadir", typed: []string{"text", "Es 1942."}},
		{piece: "Resumen de la sesión", button: "Guardar", typed: []string{"text", "Llegan."}},
		{page: "edit?part=title", button: "Guardar", typed: []string{"text", "La atalaya"}},
		{page: "find?old=bagón&new=vagón", button: "Reemplazar"},
		{page: "session-001.html", button: "Quitar los marcados"},
	} {
		page := gm.get(c.page)
		if c.piece != "" {
			page = gm.pen(c.piece)
		}
		saved := gm.press(page, c.button, c.typed...).is(http.StatusOK).says()
		if players() == was {
			t.Errorf("%v changed nothing for the players", c)
		}
		if gm.press(saved, "Deshacer").is(http.StatusOK).says("Deshecho."); players() != was {
			t.Fatalf("%v was not taken back:\n%s", c, players())
		}
	}
	gm.get("changes").says("Gm corrigió 2 textos", "Gm cambió quién habla", "Gm unió dos mensajes", "lo deshizo Gm")
}

func TestTheChatAndTheDeskTakeBackEachOthersEdits(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	gm := s.signIn("gm")
	gm.press(gm.pen("Amanece"), "Guardar", "text", "Anochece.")
	s.Play("gm (private): /deshacer\nana: /corregir los lados > la vía")
	gm.press(gm.get("changes"), "Deshacer: Ana corrigió").is(http.StatusOK)
	gm.reads("Miro a los lados.", "Amanece.")
}

func TestRevealingTellsTheTableAndNothingElseDoes(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	gm := s.signIn("gm")
	s.Play("")
	gm.press(gm.pen("El pozo"), "Guardar", "text", "El pozo arcano tiene agua.")
	gm.press(gm.pen("El pozo"), "Poner debajo", "text", "Gotea.")
	gm.follow(gm.get("session-001.html"), "Sin secretos").says("Gotea.", "!arcano")
	if s.Heard() != "" {
		t.Errorf("the bot said: %s", s.Heard())
	}
	gm.press(gm.pen("El pozo"), "Revelar ahora").says("Revelado")
	gm.press(gm.pen("Tiradas 2"), "Revelar ahora").says("Revelado")
	gm.reads("El pozo arcano tiene agua.", "motivo arcano")
	if heard := s.Heard(); !strings.Contains(heard, "tiene agua") || !strings.Contains(heard, "motivo arcano") || strings.Contains(heard, "seco") {
		t.Errorf("the bot said: %s", heard)
	}
}

func TestTheDeskPublishesOnlyWhereItsGMMay(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.Play("eva: // hola\ngm (to eva): /master")
	gm, eva := s.signIn("gm"), s.signIn("eva")
	s.Play("")
	eva.press(eva.get("publishing"), "Publicar", "place", "", "channel", "cronicas").is(http.StatusUnprocessableEntity).says("@cronicas")
	listed := gm.press(gm.get("publishing"), "Publicar", "place", "", "channel", "cronicas").is(http.StatusOK).says("Publicado", "@cronicas")
	if heard := s.Heard(); strings.Count(heard, "Amanece.") != 1 || strings.Contains(heard, "arcano") {
		t.Errorf("the bot said: %s", heard)
	}
	gm.press(listed, "Borrar sus mensajes").is(http.StatusOK).says("!Actualizar")
}

func TestTypedTextStaysText(t *testing.T) {
	t.Parallel()
	gm := newSite(t, "").signIn("gm")
	const typed = `</textarea>"><i onclick=x>{{.}}`
	gm.press(gm.pen("Amanece"), "Guardar", "text", typed, "speaker", ":", "name", `<i onclick=x>"`).is(http.StatusOK)
	for _, piece := range []string{"El andén", "Título de la sesión", "Resumen de la sesión"} {
		gm.press(gm.pen(piece), "Guardar", "text", typed).is(http.StatusOK)
	}
	gm.press(gm.get("edit?part=title"), "Guardar", "text", typed).is(http.StatusOK).says(typed)
	pages := gm.crawl()
	pages["find"] = gm.get("find?old=onclick&new=%22%3E%3Ci+onclick%3Dx%3E")
	for name, page := range pages {
		for n := range page.root().Descendants() {
			if _, has := attribute(n, "onclick"); has && strings.HasPrefix(page.header.Get("Content-Type"), "text/html") {
				t.Errorf("%s has it as markup", name)
			}
		}
	}
}

func TestTheDeskSpeaksTheTablesLanguage(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.Play("gm: /regla idioma en")
	gm := s.signIn("gm")
	gm.press(gm.pen("Amanece"), "Save", "text", "Dawn.").says("Saved.")
	spanish := regexp.MustCompile(`Guardar|Sesión|Quitar|Buscar y|Deshacer`)
	for name, page := range gm.crawl() {
		if word := spanish.FindString(page.text()); word != "" {
			t.Errorf("%s says %q", name, word)
		}
	}
}

func TestTheDeskEditsTheWiki(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	gm := s.signIn("gm")
	open := func(name, pen string) answer { return gm.follow(gm.follow(gm.get("entries"), name), pen) }
	players := func(page string) answer { return gm.get("players/" + page + ".html") }

	gm.press(gm.get("entries"), "Añadir", "name", "La vía & el \"tren\"", "kind", "thing", "text", "Oxidada.").says("Entrada añadida")
	gm.press(gm.get("entries"), "Añadir", "name", "estacion", "text", "Otra.").is(http.StatusUnprocessableEntity).says("Ya hay", "Otra.")
	players("wiki").says("Estación", "!La vía")
	gm.press(gm.follow(gm.get("entries"), "La vía"), "Revelar ahora").says("Revelado")
	players("wiki-la-via-el-tren").says("Oxidada.")

	slip := open("Estación", "Texto de la entrada")
	s.Play("gm: /wiki Estación: De piedra.")
	gm.press(gm.press(slip, "Guardar", "text", "De **adobe**.").is(http.StatusConflict).says("De piedra."), "Guardar").says("Guardado.")
	gm.press(open("Estación", "Secreto del máster"), "Guardar", "text", "Tiene un túnel.").says("Tiene un túnel.")
	gm.press(open("Estación", "Nombre, alias"), "Renombrar", "text", "Apeadero").says("renombrada", "Tiene un túnel.")
	gm.press(open("Apeadero", "Nombre, alias"), "Guardar", "text", "Estación, la parada").says("Guardado.")
	gm.press(open("Apeadero", "Nombre, alias"), "Cambiar", "kind", "clue").says("Guardado.")
	gm.press(open("La vía", "Nombre, alias"), "Unir", "into", "Apeadero").says("unidas")
	players("wiki-apeadero").says("pista", "la parada", "De adobe.", "Oxidada.", "!túnel")

	gm.press(open("Sótano", "Nombre, alias"), "Quitar la imagen").says("Imagen quitada")
	gm.press(open("Apeadero", "Secreto del máster"), "Guardar", "text", "").says("!túnel")
	removed := gm.press(open("Apeadero", "Nombre, alias"), "Quitar de la wiki").says("Entrada quitada", "!Apeadero")
	players("wiki-apeadero").is(http.StatusNotFound)
	gm.press(removed, "Deshacer")
	players("wiki-apeadero").says("De adobe.")
	gm.get("changes").says("Gm cambió la wiki")
}
