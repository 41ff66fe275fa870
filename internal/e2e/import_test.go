//go:build unix

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnImportedChatGoesThroughAConsoleToItsGroup(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	tb := h.seat(h.Group(), "La venta")
	told := tb.ana.Say(tb.group, "Enciendo la bela.")
	message := func(id int, from person, text string) string {
		return fmt.Sprintf(`{"id":%d,"type":"message","date_unixtime":"%d","from":%q,"from_id":"user%d","text":%q}`, id, 1_700_000_000+id, from.FirstName, from.ID, text)
	}
	export := fmt.Sprintf(`{"name":"La venta","type":"private_supergroup","id":%d,"messages":[%s,%s,%s]}`,
		-tb.group-1_000_000_000_000, message(told.ID, tb.ana, told.Text), message(900, tb.gm, "Cae la noche."), message(901, tb.ana, "jajaja"))
	must(t, os.WriteFile(h.path("result.json"), []byte(export), 0o600))
	h.journal("import", "result.json", "--master", "Marta", "--as", "Ana=Winston")

	console := exec.Command(filepath.Join(binaries, "telegram"), "console", "--db", h.db())
	console.Stdin = strings.NewReader("ana: /partida retomar La venta\ngm: /partida retomar La venta\ngm: /titulo 1: La llegada\ngm (private): /revisar\n")
	typed, err := console.CombinedOutput()
	must(t, err)
	mentions(t, string(typed), "No diriges ninguna", "continúa en este grupo", "La llegada", "Un mensaje parece charla")
	omits(t, tb.chronicle()["index.md"], "Gm")

	h.start()
	tb.ask(tb.ana, "/partida retomar La venta", "No diriges ninguna")
	tb.ask(tb.gm, "/partida retomar La venta", "Gm deja de ser máster")
	tb.ask(tb.ana, "/ficha "+winston, "Winston")
	tb.ana.Edit(told, "Enciendo la vela.")
	tb.ask(tb.gm, "/sesion", "Sesión 2")
	tb.ana.Say(tb.group, "Subo la escalera.")
	tb.roll()
	tb.ask(tb.gm, "/fin", "Fin de la sesión")

	mentions(t, tb.verify(tb.seals()...), "Checked die by die: 1")
	site := tb.chronicle()
	mentions(t, site["session-001.md"], "La llegada", "Importada", `voice-1">Winston`, "la vela")
	mentions(t, site["session-002.md"], `voice-1">Winston`)
	omits(t, site["session-002.md"], "Importada")
	same(t, "the times that the cast names Winston", 1, strings.Count(site["index.md"], "Winston"))
}
