//go:build unix

package e2e

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"
)

// Every test also checks that the bot's log has neither the token nor the story: see neverLogged.

func TestFilesArePrivate(t *testing.T) {
	t.Parallel()
	tb := playing(t)
	tb.stop()
	must(t, os.Chmod(tb.db(), 0o644)) // as a restored copy may be
	tb.start()
	tb.journal("backup", "copia.db")
	tb.journal("export", "--gm", "--out", "mudanza.jsonl")
	for name, want := range map[string]fs.FileMode{
		"cronista.db": 0o600, "cronista.db.run": fs.ModeDir | 0o700, "cronista.db.run/socket": fs.ModeSocket | 0o600,
		"copia.db": 0o600, "mudanza.jsonl": 0o600,
	} {
		info, err := os.Stat(tb.path(name))
		must(t, err)
		same(t, name, want.String(), info.Mode().String())
	}
	omits(t, content(t, tb.db()), neverLogged[0])
}

func TestARefusalThatQuotesTheStoryIsNotLogged(t *testing.T) {
	t.Parallel()
	tb := playing(t)
	tb.Inject(fault{Method: "sendMessage", Times: 1, Code: http.StatusBadRequest, Description: `Bad Request: can't parse entities: Unsupported start tag "Winston"`})
	tb.roll()
	tb.bot.logs("simpler message")
	omits(t, tb.bot.output(), "Winston")
}

func TestOnlyThoseAllowedStartCampaigns(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	h.env = []string{fmt.Sprint("CRONISTA_ALLOW=1111, ", h.Person("Marta").ID)}
	h.start()
	stranger := h.Person("Bruno")
	elsewhere := h.seat(h.Group(stranger), "")
	elsewhere.ask(stranger, "/partida 1942 Ajena", fmt.Sprint(stranger.ID))
	elsewhere.ask(stranger, "/partida retomar", fmt.Sprint(stranger.ID))
	greeting := h.expect(elsewhere.group, "reglamento", func() { stranger.SetBot(elsewhere.group, "left", "member") })
	answers := h.Watch("answerCallbackQuery")
	stranger.Press(greeting.Message, greeting.Message.Markup.Rows[0][0].Data)
	answers.Next()
	mentions(t, h.journal("list"), "no campaigns")

	tb := h.table("La niebla")
	tb.roll()
	tb.audit()
}

func TestTheRateLimitGoesByTheMessagesOwnTimes(t *testing.T) {
	t.Parallel()
	tb := playing(t, "CRONISTA_RATE_LIMIT=5")
	flooder, start := tb.Person("Bruno"), time.Now().Add(-time.Hour).Unix()
	send := func(second int64) { flooder.Post(tb.group, message{Text: "/t 1d6", Date: start + second}) }
	for range 20 {
		send(0)
	}
	tb.roll()
	same(t, "rolls after a flood", 5+1, len(tb.rolls()))
	same(t, "refusals", 1, tb.count("muy deprisa"))

	for n := range int64(20) { // a backlog, written at an ordinary pace
		send(60 + 15*n)
	}
	tb.roll()
	same(t, "rolls after a backlog", 5+1+20+1, len(tb.rolls()))
}

func TestErasingLeavesNothingInTheFile(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	h.start()
	kept := h.seat(h.Group(), "El puente")
	kept.gm, kept.ana = h.Person("Otro"), h.Person("Otra")
	kept.ask(kept.gm, "/partida 1942 El puente", "El puente")
	kept.ask(kept.gm, "/n Lo que se queda.", "Sesión 1")

	tb := h.table("La niebla")
	tb.gm.Say(tb.group, strings.Repeat("Suena una zanfona. ", 200))
	tb.ana.Edit(tb.ana.Say(tb.group, "Un borrador."), "Un zurcido.")
	tb.ask(tb.ana, "/t zarandaja", "zarandaja")
	tb.confide(tb.gm, "/nota El molinero miente.", "Nota")
	tb.confide(tb.ana, "/susurro Robo el candil.", "Susurrado")
	tb.confide(tb.ana, "Escondo la ganzúa.", "no va a la historia")
	picture := tb.album("El plano", 100)[0]
	tb.roll()
	words := []string{"niebla", "El molino", "Winston", "zanfona", "borrador", "zurcido", "molinero", "candil", "ganzúa", "El plano", "paso-1.", picture[500:532]}
	mentions(t, content(t, h.db()), words...)

	// A reply that is still owed when the campaign goes must not outlast it either.
	delay := h.Inject(fault{Chat: tb.group, Code: http.StatusInternalServerError})
	tb.step()
	tb.gm.Say(tb.group, "/eliminar confirmar")
	h.WaitConfirmed()
	h.expect(tb.group, "eliminado", delay.Lift)
	h.stop()

	omits(t, content(t, h.db()), append(words, "zarandaja", "paso-2.")...)
	omits(t, h.journal("list"), "niebla")
	mentions(t, kept.story(), "Lo que se queda")
	kept.verify(kept.seals()...)
}
