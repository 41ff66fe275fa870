//go:build unix

package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"cronista/internal/event"
)

// The files in testdata/format2 must never be regenerated once that format is released. Their game began
// as a Telegram Desktop export, has every type of event, and has published a session. Its bot was stopped
// in a fight, with a reminder set, a request open and a reply owed.
const format2 = "format2"

func TestFormat2OpensWhole(t *testing.T) {
	t.Parallel()
	stored, chat := thaw(t, format2, "La venta del Cuervo")
	imported := newHost(t).seat(0, stored.title)
	imported.journal("import", frozen(t, format2, "gm.jsonl"))
	for _, tb := range []*table{stored, imported} {
		tb.checkOpensWhole(format2, chat)
		mentions(t, tb.journal("verify", "site", "--seal", strings.Join(chat.Seals, " ")), "Proved up to roll")
	}

	same(t, "the chronicle", stored.chronicle("--gm"), imported.chronicle("--gm"))
	secrets := []string{"La ventera miente.", "Me guardo la llave.", "Esto no debía decirlo.", "firmada por el alcalde"}
	mentions(t, stored.story("--gm"), secrets...)
	story := stored.story()
	mentions(t, story, "Importada", "Enciendo la vela.", "bajo el vagón", "Huele a humedad.", "El rellano", "Cierro la marcha.", "\x89PNG", "La ventera.")
	omits(t, story, append(secrets, "Por error")...)
}

func TestFormat2PlaysOn(t *testing.T) {
	t.Parallel()
	tb, chat := thaw(t, format2, "La venta del Cuervo")
	luis := tb.Person("Luis")
	tb.Channel("cronicas", tb.gm)
	tb.skipFrozenIDs()
	tb.expect(tb.group, "paso-1.", tb.start)

	mentions(t, tb.ask(tb.gm, "/pendientes", "Último mensaje").Text, "Bruno (Luis)", "tirar Sigilo", "24h")
	tb.expect(tb.group, "Bruno · Sigilo", func() { luis.Press(chat.Menu, chat.Menu.Markup.Rows[0][0].Data) })
	tb.ask(tb.ana, "/grupo", "Égida")
	tb.ask(tb.ana, "/contador", "Alarma")
	tb.ask(tb.Person("Pepe"), "/t 1d6", "La venta del Cuervo")
	tb.expect(tb.group, "que ya está publicado", func() { tb.ana.Edit(chat.Post, "Bajo a gatas. [[sigilo 15]]") })
	tb.ask(tb.gm, "/fin sesión", "Fin de la sesión")

	mentions(t, tb.story(), "a gatas")
	tb.verify(append(chat.Seals, tb.seals()...)...)
}

// A release that adds a type freezes files of its own, and names them here.
func TestTheLatestFrozenExportHasEveryTypeOfEvent(t *testing.T) {
	t.Parallel()
	has := map[event.Type]bool{}
	for line := range strings.Lines(content(t, frozen(t, format2, "gm.jsonl"))) {
		var record struct{ Body string }
		must(t, json.Unmarshal([]byte(line), &record))
		has[event.TypeOf([]byte(record.Body))] = true
	}
	for name := range event.Versions() {
		if !has[name] {
			t.Errorf("no frozen event is a %s", name)
		}
	}
}
