//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"cronista/internal/journal/browsertest"
)

func TestAHandoutArrivesAsAPictureOrElseAsWords(t *testing.T) {
	t.Parallel()
	tb := playing(t)
	tb.confide(tb.ana, "/start", "La niebla")
	tb.confide(tb.gm, "/start", "La niebla")
	photos := tb.Watch("sendPhoto")
	tb.photoIn(tb.gm.ID, message{Caption: "/susurro Winston: Encuentras este plano."}, 32)
	if sent := photos.Next(); sent.Chat != tb.ana.ID || !strings.Contains(sent.Text, "Susurro") {
		t.Errorf("the picture went to %d, as %q", sent.Chat, sent.Text)
	}

	tb.expect(tb.gm.ID, "ya está en la wiki", func() { tb.photoIn(tb.gm.ID, message{Caption: "/wiki El mapa: Roto."}, 33) })
	tb.ask(tb.gm, "/revelar El mapa", "Roto.")
	same(t, "the handout's chat", tb.group, photos.Next().Chat)
	tb.Inject(fault{Method: "sendPhoto", Code: http.StatusBadRequest, Description: "Bad Request: not enough rights to send photos to the chat"})
	tb.ask(tb.ana, "/wiki mapa", "Roto.")
}

func TestAResultLinksToItsMessage(t *testing.T) {
	t.Parallel()
	tb := playing(t)
	said := tb.ana.Say(tb.group, "Escondo el salvoconducto.")
	reply := tb.ask(tb.gm, "/buscar salvoconducto", "Sesión 1 · Winston")
	mentions(t, reply.Params["text"], fmt.Sprintf("https://t.me/c/%d/%d", -tb.group-1_000_000_000_000, said.ID))
}

func TestALiveSiteFindsALineOfAnEarlySession(t *testing.T) {
	t.Parallel()
	tb := playing(t, "CRONISTA_LISTEN="+freeAddress(t))
	tb.ana.Say(tb.group, "Escondo el salvoconducto.")
	for n := 2; n < 5; n++ {
		tb.ask(tb.gm, "/fin", "Fin de la sesión")
		tb.ask(tb.gm, "/sesion", fmt.Sprint("Sesión ", n))
		tb.gm.Say(tb.group, "Llueve.")
	}
	phone := browsertest.NewTab(t, 390)
	phone.Open(tb.liveLink())
	phone.Tap("header a", "Buscar")
	phone.Type("#search input", "salvoconductos"+kb.Enter)
	phone.Tap("#found a", "Escondo")
	phone.Await(`location.pathname.endsWith("session-001.html") && !!document.querySelector(":target")`)
	tb.ask(tb.gm, "/corregir salvoconducto > pasaporte", "pasaporte")
	phone.Await(`(history.back(), true)`)
	phone.Type("#search input", "pasaporte"+kb.Enter)
	phone.Sees("Escondo el pasaporte.")
}
