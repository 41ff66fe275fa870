package chronicle_test

import (
	"log/slog"
	"math/rand/v2"
	"strings"
	"testing"

	"cronista/internal/bot"
	"cronista/internal/console"
	"cronista/internal/console/consoletest"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/journal/chronicle"
	"cronista/internal/journal/recap"
	"cronista/internal/relay"
)

const party = `gema: /partida apoptosis Los restos
gema: /regla dados_de_mesa sí
ana: /ficha Marta, policía
| Fuerza 6, Resistencia 6, Destreza 8, Inteligencia 6, Percepción 8, Armas cuerpo a cuerpo 5
luis: /ficha Bruno, cocinero
| Fuerza 6, Resistencia 6, Destreza 8, Inteligencia 6, Percepción 8, Armas cuerpo a cuerpo 5
gema (after 1h): /sesion
`

func newTable(t *testing.T) *consoletest.Table {
	t.Helper()
	return consoletest.New(t, func(db *eventlog.DB, log *slog.Logger) relay.Game {
		return bot.New(bot.Config{Store: db, Identity: console.Identity, Chance: rand.NewChaCha8([32]byte{}), Log: log})
	})
}

// played returns the log of a script played through the bot, after party.
func played(t *testing.T, script string) *journal.Log {
	t.Helper()
	table := newTable(t)
	table.Play(party + script)
	return logOf(t, table)
}

func logOf(t *testing.T, table *consoletest.Table) *journal.Log {
	t.Helper()
	id, err := journal.Choose(table.DB, "")
	must(t, err)
	l, err := journal.Open(table.DB, id)
	must(t, err)
	return l
}

func TestAPlayedFightIsToldBriefly(t *testing.T) {
	t.Parallel()
	l := played(t, `gema: /combate Zombi x3
ana: /atacar Zombi 1 con Machete dados 4,5,6,1
luis: /atacar Zombi 1 con Machete dados 4,5,6,1
ana: /atacar Zombi 1 con Machete dados 4,6,6,1
gema: /turno
gema: /turno
gema: /pv Zombi 1: -99
gema: /pv Zombi 2: -99
gema: /pv Bruno: =0
gema: /pv Bruno: -99
gema: /combate fin
`)
	files := build(t, l, t.TempDir(), chronicle.Options{})
	files.checkLinks(t)
	files.lacks(t, " pasa.")
	inOrder(t, files["session-001.md"], "frente a Zombi\u00a0×3", "Marta y Bruno alcanzan a Zombi 1.",
		"Bruno cae inconsciente.", "Bruno muere.", "Sin vida: Bruno y Zombi\u00a0×2.\\\nEn pie: Marta y Zombi 3.")
	if n := strings.Count(files["character-1.md"], "Ataque a Zombi 1"); n != 1 {
		t.Errorf("the same attack is among the best moments %d times", n)
	}
	summary, err := recap.Chat(l, event.Viewer{}, 1)
	must(t, err)
	inOrder(t, summary.String(), "Momentos clave\n💀 Bruno muere.\n⚔️ El combate termina", "Sin vida: Zombi ×2.", "• Bruno: sin vida")
}

func TestHouseRulesAreGivenInWords(t *testing.T) {
	t.Parallel()
	files := build(t, played(t, `gema: /regla puntos_atributo 45
gema: /arma Luger 2d6
gema: /arma Sable 1d8
`), t.TempDir(), chronicle.Options{})
	site{"index.md": files["index.md"]}.lacks(t, "puntos_atributo")
	inOrder(t, text(files["index.html"]), "Reglas de la casa", "entre los atributos: 45", "Armas propias: Luger 2d6; Sable 1d8")
}

func TestPlayedPosts(t *testing.T) {
	t.Parallel()
	files := build(t, played(t, `ana: Caigo [[1d2+100]] metros y me escondo. [[sigilo 99]]
luis: Me arrepentiré.
luis (edit): ((nada))
gema: /como Una voz: —¿Hola?
gema: /como Un secreto: —Adiós.
gema (to gema): /borrar
`), t.TempDir(), chronicle.Options{})
	files.checkLinks(t)
	files.lacks(t, "Me arrepentiré", "Un secreto", `voice-2">Bruno`)
	inOrder(t, files["session-001.md"], "Caigo 10", " metros y me escondo. [🎲 ", "](#roll-2)", "Marta · 1d2+100")
	inOrder(t, text(files["index.html"]), "También aparece Una voz.")
}

func TestSpoilersTypedInCommandsStayCovered(t *testing.T) {
	t.Parallel()
	l := played(t, `gema: /sesion Muere ||el cura||
gema: /escena Huye ||el cura||
ana: /t sigilo 15 # tras ||el cura||
ana: Salto [[sigilo 15 # sobre ||el cura||]].
gema: /pedir Bruno: sigilo 15 # con ||el cura||
luis (button): Tirar
`)
	page := build(t, l, t.TempDir(), chronicle.Options{})["session-001.html"]
	if all, covered := strings.Count(page, "el cura"), strings.Count(page, "><span>el cura</span></label>"); all != 5 || covered != all {
		t.Errorf("the spoiler is there %d times, %d of them covered", all, covered)
	}
	summary, err := recap.Chat(l, event.Viewer{}, 1)
	must(t, err)
	for _, span := range summary {
		if !span.Spoiler && strings.Contains(span.Text, "el cura") {
			t.Errorf("the recap uncovers %q", span.Text)
		}
	}
}
