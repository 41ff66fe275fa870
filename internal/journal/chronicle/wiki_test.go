package chronicle_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/browsertest"
	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/search"
)

// remembered plays a game with a wiki. Its secrets, all in the same places, have some names.
func remembered(t *testing.T, secret, alias string) *journal.Log {
	g := jt.New(t)
	vera, spy := g.Player(jt.Ana, "Vera Paz"), g.NPC("Espía")
	g.Session("")
	g.Scene("El puerto")
	photo, _ := g.Photo("Un faro.")
	picture := g.Log().Photos(photo.Action)[0]
	g.Do(jt.Ana, func(a *jt.Action) error { return a.SetPortrait(vera.ID, picture) })
	g.Do(jt.GM, jt.Write(campaign.Subject{Name: "Orán"}, campaign.Writing{Kind: event.Place, Text: event.Plain("De allí es Anatole."), Picture: picture}))
	hidden := campaign.Subject{Name: secret, Secret: true}
	g.Do(jt.GM, jt.Write(hidden, campaign.Writing{Text: event.Plain("Vera va a Orán con " + alias)}))
	g.Do(jt.GM, func(a *jt.Action) error { return a.SetAliases(hidden, []string{alias}) })
	g.Do(jt.GM, jt.Note("Orán, "+secret))
	g.Do(jt.GM, jt.Check(spy, "Sigilo", 15))
	g.Post(jt.GM, event.Post{Text: event.Unmarked("La carta de ||Orán||, de oran y de Orán. Llega la bruma.", event.Style{})})
	g.Post(jt.GM, event.Post{Kind: event.Speech, Speaker: "Anatole", Text: event.Plain("—Soy Anatole, Vera.")})
	g.Say(jt.Ana, "Hola.")
	g.Narrate("Calla.")
	g.Say(jt.Ana, "Adiós.")
	g.Scene("El mar")
	g.Narrate("Orán queda atrás.")
	g.End("")
	g.Session("")
	for i := range 5 {
		g.Narrate(fmt.Sprint("Vuelta a Orán, día ", i))
	}
	return g.Log()
}

func TestANameLinksOnceInEachScene(t *testing.T) {
	t.Parallel()
	l := remembered(t, "Cripta", "sótano")
	files := build(t, l, t.TempDir(), chronicle.Options{})
	files.checkLinks(t)
	story := files["session-001.md"]
	inOrder(t, story, "Orán</details></span>, de [oran](wiki-oran.md) y de Orán.", "[Anatole](wiki-anatole.md)</b>", "Soy Anatole, [Vera](character-1.md).",
		"-face.png) Vera Paz</b>", "[Orán](wiki-oran.md) queda")
	inOrder(t, text(files["wiki-oran.html"]), "lugar", "De allí es Anatole.", "Sesión 1", "La carta de ▒▒▒, de oran", "Orán queda atrás.", "Sesión 2", "día 2", "Y 2 veces más.")
	inOrder(t, text(files["wiki.html"]), "Personas", "Anatole", "Espía", "Vera Paz", "Lugares", "Orán")
	inOrder(t, text(files["character-1.html"]), "Dónde sale", "Soy Anatole, Vera.")
	if strings.Contains(files["wiki-espia.html"], `class="sheet"`) {
		t.Error("the players have an NPC's sheet")
	}

	gms := build(t, l, t.TempDir(), chronicle.Options{Viewer: event.Viewer{GM: true}})
	gms.checkLinks(t)
	inOrder(t, gms["wiki-espia.html"], `class="sheet"`)
	inOrder(t, text(gms["wiki-cripta.html"]), "también sótano", "Secreto del máster", "Vera va a Orán", "Nota del máster: Orán, Cripta")

	single := build(t, l, t.TempDir(), chronicle.Options{Single: true})
	single.checkLinks(t)
	whole := single[chronicle.FileName(l, chronicle.Options{}, chronicle.HTML)]
	if strings.Count(whole, `<svg class="face"`) < 3 || strings.Count(whole, "<symbol") != 1 {
		t.Error("a portrait must be shown many times, and held once")
	}
	_, book := buildBook(t, l, chronicle.Options{})
	inOrder(t, strings.Join(slices.Sorted(maps.Values(book)), ""), `href="wiki-1.xhtml#wiki-oran"`)
	inOrder(t, book["wiki-1.xhtml"], "Lugares", `id="wiki-oran"`, "<img", "De allí es", "Sale en las sesiones")
}

// Two games differ only in what is secret: in one, the story names it.
func TestNothingThatPlayersGetDependsOnASecret(t *testing.T) {
	t.Parallel()
	for _, o := range []chronicle.Options{{}, {Only: chronicle.EPUB}} {
		named, unnamed := build(t, remembered(t, "La carta", "bruma"), t.TempDir(), o), build(t, remembered(t, "Cripta", "sótano"), t.TempDir(), o)
		for _, files := range []site{named, unnamed} {
			delete(files, "audit.html") // which has every record's digest
			delete(files, ".cronista.json")
		}
		same(t, named, unnamed)
	}
}

func TestTheSiteFindsWhatTheChatDoes(t *testing.T) {
	t.Parallel()
	g := jt.GenerateWiki(t, 2500, 12, 20)
	early := g.Log().Sessions()[0]
	g.Do(jt.GM, jt.Insert("El salvoconducto está bajo las <luces> del andén.", early.Opened, true))
	dir, l := t.TempDir(), g.Log()
	build(t, l, dir, chronicle.Options{})
	build(t, l, dir, chronicle.Options{Single: true})
	view, err := new(search.Memory).View(g.DB, g.ID, event.Viewer{})
	must(t, err)
	phone := browsertest.NewTab(t, 390)
	ask := func(typed string) {
		phone.Await(`(document.getElementById("search-status").textContent = "…")`)
		phone.Type("#search input", typed+kb.Enter)
		phone.Await(`!document.getElementById("search-status").textContent.endsWith("…")`)
	}
	for _, page := range []string{"index.html", chronicle.FileName(l, chronicle.Options{}, chronicle.HTML)} {
		phone.Open("file://" + filepath.ToSlash(filepath.Join(dir, page)))
		phone.Tap("header a", "Buscar")
		for _, typed := range []string{
			"MOLINOS", "sotan llave", jt.EntryName(3), jt.EntryName(9), jt.Word(400), "que es el puente sesion:3", "de:irene balas", "winston pifia",
			`"el tren pasa" sesion:2`, `"pasa el tren"`, "nada parecido",
		} {
			q, err := search.Parse(typed)
			must(t, err)
			want, err := view.Search(q, 0)
			must(t, err)
			if ask(typed); strings.Contains(typed, `"`) {
				phone.Await(`document.getElementById("search-more").hidden ? !document.getElementById("search-status").textContent.includes(".") || !document.querySelector("#found li") : document.getElementById("search-more").click()`)
			}
			switch want.Count {
			case 0:
				phone.Sees("No encuentro nada")
			case 1:
				phone.Sees("Un resultado")
			default:
				phone.Await(`document.getElementById("search-status").textContent === %s`, fmt.Sprint(want.Count, " resultados"))
			}
		}
		ask("salvoconductos luz")
		phone.Tap("#found a", "<luces>")
		phone.Await(`[document.querySelector(":target")?.parentElement].some((p) => p?.innerText.includes("El salvoconducto") && p.getBoundingClientRect().top < innerHeight)`)
	}
}
