//go:build unix

package e2e

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"cronista/internal/journal/browsertest"
)

// proofread returns a running bot with its web on, and a session that needs mending.
func proofread(t *testing.T) *table {
	t.Helper()
	tb := playing(t, "CRONISTA_LISTEN="+freeAddress(t))
	tb.ask(tb.gm, "/escena El andén", "El andén")
	tb.gm.Say(tb.group, "El bagón se detiene.")
	for _, line := range []string{"Subo al bagón [[sigilo 15]].", "Miro a los lados.", "jajaja perdón, tengo que ir a cenar, ahora vuelvo"} {
		tb.ana.Say(tb.group, line)
	}
	for _, line := range []string{"Billetes, por favor.", "Sobra esto.", "Sobra aquello.", "Llueve."} {
		tb.gm.Say(tb.group, line)
	}
	tb.album("El plano.", 40)
	tb.ask(tb.gm, "/escena De más", "De más")
	tb.confide(tb.gm, "/nota El pozo está seco.", "Nota")
	tb.confide(tb.gm, "/nota El revisor miente.", "Nota")
	tb.gm.Say(tb.group, "Amanece.")
	return tb
}

// desk is a GM's browser, signed in.
type desk struct {
	*browsertest.Tab
	address string
}

func (tb *table) desk(width int64) desk {
	tb.t.Helper()
	entrance, address := tb.deskLink()
	d := desk{browsertest.NewTab(tb.t, width), address}
	d.enter(entrance)
	return d
}

func (d desk) enter(entrance string) {
	d.Open(entrance)
	d.Tap("button", "Entrar")
	d.Sees("El molino")
}

// pen opens a piece's slip.
func (d desk) pen(words string) {
	d.Tap(".pen", words)
	d.Await(`document.querySelector(".open > .pen")?.ariaLabel.includes(%s)`, words)
}

// save taps a button, and waits for the page to say that it has been done.
func (d desk) save(button, done string) {
	d.Await(`(document.querySelector(".toast")?.classList.add("earlier"), true)`)
	d.Tap("button", button)
	d.Await(`document.querySelector(".toast:not(.earlier)")?.innerText.includes(%s)`, done)
}

func (d desk) reword(piece, text string) {
	d.pen(piece)
	d.Type(".wording [name=text]", text)
	d.save("Guardar", "Guardado.")
}

// mendPosts does each thing that can be done to a post.
func (d desk) mendPosts() {
	d.Tap(".post p", "El bagón se detiene")
	d.Type("textarea", "El bagón frena")
	d.Await(`(document.querySelector("textarea").setSelectionRange(9, 14), true)`)
	d.Tap(".styles button", "negrita")
	d.save("Guardar", "Guardado.")

	d.pen("Billetes")
	d.Await(`document.querySelector(".slip select").value = ":"`) // a headless browser draws no list to pick from
	d.Type("[name=name]", "Revisor")
	d.save("Guardar", "Guardado.")
	d.pen("Miro a")
	d.save("Unir", "unidos")
	d.Await(`!document.querySelector(".cut")`)
	d.pen("Llueve")
	d.Tap("a", "Mover")
	d.save("Ponerlo aquí", "movido")
	d.pen("Amanece")
	d.Tap("summary", "Añadir narración")
	d.Type("details textarea", "Canta un gallo.")
	d.save("Poner debajo", "añadida")

	d.Tap("summary", "parece charla")
	d.save("Quitar los marcados", "quitado")
	for _, post := range []string{"Sobra esto", "Sobra aquello", "Amanece"} {
		d.Tap(".tick input", post)
	}
	d.Tap("#many button", "Quitar")
	d.Sees("3 mensajes quitados")
	d.Tap(".tick input", "Amanece")
	d.Tap("#many button", "Devolver")
	d.Sees("Mensaje devuelto")
	d.pen("Canta")
	d.save("Quitar", "quitado")
	d.save("Deshacer", "Deshecho")
}

// mendFrame does what can be done around the posts.
func (d desk) mendFrame() {
	d.reword("El andén", "La vía")
	d.pen("De más")
	d.save("Quitar el título", "Escena quitada")
	d.pen("Amanece")
	d.Tap("summary", "Empezar una escena")
	d.Type("details .line", "El alba")
	d.Keys(kb.Enter)
	d.Sees("Escena añadida")
	d.reword("Título de la sesión", "El tren")
	d.reword("Resumen de la sesión", "Llegan de noche.")
	d.pen("Canta")
	d.save("Destacar", "Guardado.")
	d.pen("El plano")
	d.save("Usar de portada", "portada")
	d.pen("El pozo")
	d.Tap("summary", "Revelar")
	d.save("Revelar ahora", "Revelado")
}

func TestEachJobOfTheDeskIsInTheLogAfterACrash(t *testing.T) {
	t.Parallel()
	for _, width := range []int64{390, 1280} {
		t.Run(fmt.Sprint(width), func(t *testing.T) {
			t.Parallel()
			tb := proofread(t)
			channel, d := tb.Channel("cronicas", tb.gm), tb.desk(width)
			d.mendPosts()
			d.mendFrame()

			d.Sees("El revisor miente.")
			d.Tap("nav a", "Sin secretos")
			d.Await(`location.pathname.endsWith("players/session-001.html") && document.body?.innerText.includes("El pozo") && !document.body.innerText.includes("miente")`)
			d.Open(d.address)
			d.reword("Título de la partida", "La bruma")
			d.Tap("nav a", "Buscar")
			d.Type("[name=old]", "bagón")
			d.Type("[name=new]", "vagón"+kb.Enter)
			d.Sees("En 2 textos")
			d.save("Reemplazar", "Reemplazado en 2")
			d.Tap("nav a", "Cambios")
			d.save("Deshacer: Marta cambió el título de la partida", "Deshecho")
			d.Sees("lo deshizo Marta")
			d.Tap("nav a", "Publicar")
			d.Tap("label", "En otro canal")
			d.Type("[name=channel]", "@cronicas")
			tb.expect(tb.gm.ID, "t.me/cronicas", func() { d.save("Publicar", "Publicando") })
			d.Await(`fetch([...document.links].find((a) => a.text.includes("EPUB"))).then((r) => r.headers.get("Content-Type") === "application/epub+zip")`)
			mentions(t, tb.Messages(channel)[len(tb.Messages(channel))-1].Text, "Canta un gallo.")
			mentions(t, strings.Join(tb.written(), "\n"), "El pozo está seco.")

			tb.bot.signal(syscall.SIGKILL)
			tb.start()
			story := tb.chronicle()["session-001.md"]
			omits(t, story, "bagón", "jajaja", "Sobra", "De más", "miente", "andén")
			inOrder(t, story, "# El tren", "La vía", "Llueve.", "El vagón **frena**", "Subo al vagón [🎲", "Miro a los lados.", "Revisor", "Billetes",
				"El plano.", "El pozo está seco.", "El alba", "Amanece.", "destacado", "Canta un gallo.", "Llegan de noche.")
			mentions(t, tb.journal("export", "--no-photos"), `\"cover\"`)
			tb.verify(tb.seals()...)
			d.Open(d.address + "session-001.html")
			d.Sees("Es la portada.")
		})
	}
}

func inOrder(t *testing.T, text string, phrases ...string) {
	t.Helper()
	rest := text
	for _, phrase := range phrases {
		var found bool
		if _, rest, found = strings.Cut(rest, phrase); !found {
			t.Fatalf("%q is missing, or out of order, in:\n%s", phrase, text)
		}
	}
}

func TestTheDeskLosesNoTypedText(t *testing.T) {
	t.Parallel()
	tb := proofread(t)
	d := tb.desk(390)
	holds := func(text string) { d.Await(`document.querySelector(".wording textarea")?.value === %s`, text) }

	d.pen("Llueve")
	d.Type("textarea", "Llueve a mares.")
	tb.stop()
	d.Tap("button", "Guardar")
	d.Sees("No hay respuesta del servidor")
	holds("Llueve a mares.")
	tb.start()

	d.Await(`fetch("leave", {method: "POST"}).then((r) => r.ok)`)
	d.Tap("button", "Guardar")
	d.Sees("/revisar")
	holds("Llueve a mares.")
	entrance, _ := tb.deskLink()
	tb.ask(tb.gm, "/corregir Llueve > Nieva", "Nieva")
	d.enter(entrance)
	holds("Llueve a mares.")

	d.Tap("button", "Guardar")
	d.Sees("ha cambiado mientras escribías")
	d.Sees("Nieva.")
	holds("Llueve a mares.")
	mentions(t, tb.story(), "Nieva.")
	d.Await(`[1, 2].every(() => (document.querySelector(".wording .actions button").click(), true))`)
	d.Sees("Guardado.")
	same(t, "the edits stored", 1, strings.Count(tb.journal("export", "--no-photos"), "Llueve a mares."))
	d.Await(`localStorage.length === 0`)
}

func TestADoubleTapDoesNotPressWhatItsFirstHalfBrought(t *testing.T) {
	t.Parallel()
	d := proofread(t).desk(390)
	// An event is stamped when it is made, so these two are a double tap however long the page takes.
	d.Await(`(window.taps = [1, 2].map((detail) => new MouseEvent("click", {bubbles: true, cancelable: true, detail}))).length`)
	d.Await(`document.querySelector(".chatter .note button").dispatchEvent(taps[0])`)
	d.Sees("Fuera de la crónica")
	same(t, "whether Devolver was pressed", "false", d.Await(`String(document.querySelector(".cut .note button").dispatchEvent(taps[1]))`))
}

func TestTheDeskWorksByKeyboard(t *testing.T) {
	t.Parallel()
	tb := proofread(t)
	d := tb.desk(1280)
	tabTo := func(label string) {
		const focused = `[document.activeElement].map((e) => "·" + (e.matches("button") ? e.textContent : e.ariaLabel))`
		for pressed := 0; !strings.Contains(d.Await(focused), label); pressed++ {
			if d.Keys(kb.Tab); pressed > 80 {
				t.Fatalf("Tab does not reach %q", label)
			}
		}
	}
	tabTo("Corregir: Narración: Llueve")
	d.Keys(kb.Enter)
	d.Await(`document.activeElement.matches("textarea")`)
	d.Keys(kb.End + " Mucho.")
	d.Keys(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl))
	d.Await(`document.activeElement.ariaLabel?.includes("Llueve. Mucho.")`)
	d.Keys(kb.Enter)
	d.Await(`document.activeElement.matches("textarea")`)
	d.Keys(kb.Escape)
	d.Await(`document.activeElement.matches(".pen") && !document.querySelector(".slip")`)
	tabTo("Marcar: Narración: Amanece")
	d.Keys(" ")
	tabTo("Quitar")
	d.Keys(kb.Enter)
	d.Sees("Mensaje quitado")
	mentions(t, tb.story(), "Llueve. Mucho.")
	omits(t, tb.story(), "Amanece.")
}

func TestACorrectionInFirefox(t *testing.T) {
	t.Parallel()
	tb, f := proofread(t), browsertest.NewFirefox(t)
	entrance, address := tb.deskLink()
	has := func(selector string) func() bool {
		return func() bool { return f.Text(fmt.Sprintf("!!document.querySelector(%q)", selector)) == "true" }
	}
	f.Resize(390, 800)
	f.Open(entrance)
	f.Click("button")
	eventually(t, "the ticket to be spent", func() bool { return !strings.Contains(newClient(t, nil).fetch(entrance, nil).body, "<button") })
	f.Open(address + "session-001.html")
	f.Click(`.pen[aria-label*="Llueve"]`)
	eventually(t, "the slip", has(".wording textarea"))
	f.Text(`document.querySelector("textarea").select()`)
	f.Type(".wording textarea", "Llueve a cántaros.")
	f.Click(".wording .actions button")
	eventually(t, "the page to say that it is saved", has(".toast button"))
	tb.bot.signal(syscall.SIGKILL)
	tb.start()
	mentions(t, tb.story(), "Llueve a cántaros.")
}

func TestAxeFindsNothingSerious(t *testing.T) {
	t.Parallel()
	axe := browsertest.Axe(t)
	for scheme, width := range map[string]int64{"light": 390, "dark": 1280} {
		t.Run(scheme, func(t *testing.T) {
			t.Parallel()
			tb := proofread(t)
			d := tb.desk(width)
			d.Prefer(scheme)
			d.pen("Sobra esto")
			d.save("Quitar", "quitado")
			d.Audit(axe, "a proof")
			d.pen("El pozo")
			d.Await(`(document.querySelectorAll("details").forEach((fold) => fold.open = true), true)`)
			d.Type("textarea", "El pozo rebosa.")
			d.Tap(".tick input", "Amanece")
			d.Audit(axe, "a slip")
			tb.confide(tb.gm, "/corregir seco > lleno", "lleno")
			d.Tap("button", "Guardar")
			d.Sees("ha cambiado")
			d.Audit(axe, "a conflict")
			d.pen("Llueve")
			d.Tap("a", "Mover")
			d.Sees("Ponerlo aquí")
			d.Audit(axe, "a move")
			entrance, _ := tb.deskLink()
			link := tb.liveLink()
			for _, address := range []string{
				d.address, d.address + "find?old=bagón&new=vagón", d.address + "changes", d.address + "publishing", d.address + "edit?part=title",
				entrance, link, link + "session-001.html", link + "character-1.html", link + "audit.html", link + "wiki.html", link + "search.html", d.address + "entries", d.address + "entry?name=Winston",
				d.address + "edit?entry=Winston", link + "nothing",
			} {
				d.Open(address)
				d.Audit(axe, address)
			}
		})
	}
}
