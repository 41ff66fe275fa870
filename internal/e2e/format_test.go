//go:build unix

package e2e

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The files in testdata/format1 were written by the first release, and must never be regenerated.
// Their game has every type of event. Its bot was stopped in a fight, with a character half made
// and a reply owed.
const format1 = "format1"

func frozen(t testing.TB, format, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("testdata", format, name))
	must(t, err)
	return path
}

// frozenChat is what the frozen game left in Telegram.
type frozenChat struct {
	Seals      []string
	Post, Menu message
}

// hostWith returns a host whose database is a gzipped file.
func hostWith(t *testing.T, path string) *host {
	t.Helper()
	packed, err := gzip.NewReader(strings.NewReader(content(t, path)))
	must(t, err)
	db, err := io.ReadAll(packed)
	must(t, err)
	h := newHost(t)
	must(t, os.WriteFile(h.db(), db, 0o600))
	return h
}

// skipFrozenIDs uses up the ids of the updates and messages that a frozen game had.
func (tb *table) skipFrozenIDs() {
	tb.RestartIDs(1_000_000)
	tb.SetPrivacy(true) // so that the bot does not see these messages
	for range 200 {
		tb.Delete(tb.group, tb.gm.Say(tb.group, "…").ID)
	}
	tb.SetPrivacy(false)
}

// thaw returns the frozen game's table, on a host that has its database.
func thaw(t *testing.T, format, title string) (*table, frozenChat) {
	t.Helper()
	h := hostWith(t, frozen(t, format, "cronista.db.gz"))
	var chat frozenChat
	must(t, json.Unmarshal([]byte(content(t, frozen(t, format, "chat.json"))), &chat))
	tb := h.seat(h.Group(), title)
	same(t, "the ids of the group and the player", [2]int64{chat.Post.Chat.ID, chat.Post.From.ID}, [2]int64{tb.group, tb.ana.ID})
	return tb, chat
}

// keepsAll fails unless some JSON has all that a frozen file has. It may have more fields.
func keepsAll(t testing.TB, format, name, output string) {
	t.Helper()
	var want, got any
	must(t, json.Unmarshal([]byte(content(t, frozen(t, format, name))), &want))
	must(t, json.Unmarshal([]byte(output), &got))
	dropNewFields(want, got)
	same(t, name, want, got)
}

func dropNewFields(old, current any) {
	switch current := current.(type) {
	case map[string]any:
		old, _ := old.(map[string]any)
		for key, value := range current {
			if was, had := old[key]; had {
				dropNewFields(was, value)
			} else {
				delete(current, key)
			}
		}
	case []any:
		old, _ := old.([]any)
		for i := range min(len(old), len(current)) {
			dropNewFields(old[i], current[i])
		}
	}
}

// checkOpensWhole expects a frozen game's rolls, state and exports, and builds its site.
func (tb *table) checkOpensWhole(format string, chat frozenChat) {
	t := tb.t
	t.Helper()
	tb.verify(chat.Seals...)
	tb.journal("build", "--out", "site")
	keepsAll(t, format, "rolls.json", tb.journal("rolls", "--gm", "--format", "json"))
	keepsAll(t, format, "state.json", tb.journal("state", "--gm", "--format", "json"))
	tb.journal("export", "--gm", "--out", "gm.jsonl")
	tb.journal("export", "--out", "players.jsonl")
	for _, export := range []string{"gm.jsonl", "players.jsonl"} {
		same(t, export, content(t, frozen(t, format, export)), content(t, tb.path(export)))
		tb.journal("verify", frozen(t, format, export), "--seal", chat.Seals[0])
	}
}

func TestFormat1OpensWhole(t *testing.T) {
	t.Parallel()
	stored, chat := thaw(t, format1, "La niebla")
	imported := newHost(t).seat(0, stored.title)
	imported.journal("import", frozen(t, format1, "gm.jsonl"))

	for _, tb := range []*table{stored, imported} {
		tb.checkOpensWhole(format1, chat)
		mentions(t, tb.journal("verify", "site", "--seal", strings.Join(chat.Seals, " ")), "Proved up to roll", "is not checked): 12")
	}

	same(t, "the chronicle", stored.chronicle("--gm"), imported.chronicle("--gm"))
	secrets := []string{"El molinero miente.", "Me guardo la llave.", "Esto no debía decirlo."}
	mentions(t, stored.story("--gm"), secrets...)
	story := stored.story()
	mentions(t, story, "La niebla sube del río, espesa.", "El mapa", "\x89PNG", "¿Quién anda ahí?", "Llegaron al molino.")
	omits(t, story, secrets...)
}

func TestFormat1PlaysOn(t *testing.T) {
	t.Parallel()
	tb, chat := thaw(t, format1, "La niebla")
	tb.skipFrozenIDs()
	tb.expect(tb.group, "paso-1.", tb.start)

	tb.ask(tb.gm, "/deshacer", "Deshecho") // the roll that was owed
	tb.ask(tb.ana, "/deshacer", "PV 15/15")
	mentions(t, tb.ask(tb.ana, "/combate", "Centinela 2").Text, "Winston")
	tb.ask(tb.ana, "/t sigilo", "Sigilo 5")
	tb.ask(tb.gm, "/revelar 4", "Sigilo")
	tb.confide(tb.ana, "/ficha", "Luger")
	tb.expect(tb.ana.ID, "especialidad", func() { tb.ana.Press(chat.Menu, chat.Menu.Markup.Rows[0][0].Data) })
	tb.ana.Edit(chat.Post, "Cruzo el puente a gatas. [[sigilo 15]]")
	tb.ask(tb.gm, "/fin sesión", "Fin de la sesión")

	mentions(t, tb.story(), "a gatas")
	tb.verify(append(chat.Seals, tb.seals()...)...)
}
