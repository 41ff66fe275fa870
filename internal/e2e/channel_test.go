//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"cronista/internal/telegram/telegramtest"
)

// publisher is a table whose GM runs a channel, and has told scenes that each fill a rich message.
type publisher struct {
	*table
	channel int64
	scenes  int
}

const publish = "/publicar confirmar 1 en @cronicas"

func publishing(t *testing.T, scenes int) *publisher {
	t.Helper()
	tb := playing(t, "CRONISTA_RATE_LIMIT=0")
	p := &publisher{tb, tb.Channel("cronicas", tb.gm), scenes}
	for i := range scenes {
		tb.ask(tb.gm, fmt.Sprint("/escena Tramo ", i), "Tramo")
		for j := range 6 {
			tb.gm.Say(tb.group, fmt.Sprintf("Hito %d-%d. ", i, j)+strings.Repeat("La niebla lo cubre todo. ", 120))
		}
	}
	return p
}

func (p *publisher) posted() string {
	var all strings.Builder
	for _, m := range p.Messages(p.channel) {
		all.WriteString(m.Text + m.Caption + "\n")
	}
	return all.String()
}

// checkWhole fails unless the channel has all the story once, in order, and each rich message links to the next.
func (p *publisher) checkWhole() {
	p.t.Helper()
	posted, last := p.posted(), 0
	for i := range p.scenes * 6 {
		mark := fmt.Sprintf("Hito %d-%d.", i/6, i%6)
		if at := strings.Index(posted, mark); at < last || strings.Count(posted, mark) != 1 {
			p.t.Fatalf("%s is out of order, or is there %d times", mark, strings.Count(posted, mark))
		}
		last = strings.Index(posted, mark)
	}
	messages := p.Messages(p.channel)
	for i, m := range messages {
		var want []telegramtest.Entity
		if m.IsRich && i+1 < len(messages) {
			want = append(want, telegramtest.Entity{Type: "text_link", URL: fmt.Sprint("https://t.me/cronicas/", messages[i+1].ID)})
		}
		same(p.t, "a message's links", want, m.Entities)
	}
}

func (p *publisher) ids() (ids []int) {
	for _, m := range p.Messages(p.channel) {
		ids = append(ids, m.ID)
	}
	return ids
}

func (p *publisher) photos() (n int) {
	for _, m := range p.Messages(p.channel) {
		n += len(m.Photo)
	}
	return n
}

func TestAPublicationGoesOnAfterKills(t *testing.T) {
	t.Parallel()
	p := publishing(t, 4)
	p.album("El mapa", 40, 50)
	// The second part never gets through to the first process, nor any link to the second.
	second := p.Inject(telegramtest.Fault{Method: "sendRichMessage", After: 1, Hang: true})
	links := p.Inject(telegramtest.Fault{Method: "editMessageText", Chat: p.channel, Hang: true})
	p.gm.Say(p.group, publish)
	for i, fault := range []telegramtest.Injected{second, links} {
		fault.Wait(1)
		p.bot.signal(syscall.SIGKILL)
		same(t, "the messages at the kill", []int{1, 4}[i], len(p.ids()))
		if fault.Lift(); i == 0 {
			p.start()
		}
	}
	p.expect(p.group, "He publicado la sesión 1 en @cronicas.\nhttps://t.me/cronicas/1", p.start)
	p.checkWhole()
	same(t, "the messages", []int{1, 2, 3, 4}, p.ids())
	same(t, "the photos", 2, p.photos())
}

func TestADeletedPostIsPutBackInOrder(t *testing.T) {
	t.Parallel()
	p := publishing(t, 3)
	p.ask(p.gm, publish, "He publicado")
	p.Delete(p.channel, 1)
	mentions(t, p.ask(p.gm, "/publicar confirmar", "Alguien había borrado uno").Text, "https://t.me/cronicas/2")
	p.checkWhole()
	same(t, "the messages", []int{2, 3, 4}, p.ids())
}

func TestWithoutRichMessagesItIsTextsAndPhotos(t *testing.T) {
	t.Parallel()
	p := publishing(t, 1)
	p.Inject(telegramtest.Fault{Method: "sendRichMessage", Code: http.StatusNotFound})
	p.album("El mapa robado", 40)
	last := p.gm.Say(p.group, "Amanece en el bagón.")
	p.ask(p.gm, publish, "He publicado")
	p.checkWhole()
	same(t, "the photos", 1, p.photos())
	ids := p.ids()

	offer := p.expect(p.group, "no ha llegado a lo publicado", func() { p.gm.Edit(last, "Amanece en el vagón.") })
	p.press(p.gm, offer, "He actualizado")
	mentions(t, p.posted(), "vagón")
	same(t, "the messages after a correction", ids, p.ids())

	// Two days on, a retracted photo cannot be deleted, so it is blanked.
	p.Age(p.channel, 49*time.Hour)
	group := p.Messages(p.group)
	photo := group[slices.IndexFunc(group, func(m message) bool { return m.Photo != nil })]
	offer = p.expect(p.group, "no ha llegado", func() { p.gm.Post(p.group, message{Text: "/borrar", ReplyTo: &photo}) })
	p.press(p.gm, offer, "he vaciado")
	p.checkWhole()
	mentions(t, p.posted(), "vagón", "Publicación retirada.")
	omits(t, p.posted(), "robado")
	if slices.ContainsFunc(p.Messages(p.channel), func(m message) bool { return m.Photo != nil && m.Photo[0].Width == 40 }) {
		t.Error("the retracted photo is still there")
	}
}

func TestMissingRightsAreExplained(t *testing.T) {
	t.Parallel()
	p := publishing(t, 2)
	p.ask(p.gm, "/publicar confirmar en @ninguno", "No encuentro @ninguno")
	p.Channel("ajeno", p.ana)
	p.ask(p.gm, "/publicar confirmar en @ajeno", "solo puede publicar quien lo administra")
	other := p.Group(p.gm)
	p.SetUsername(other, "otrogrupo")
	p.ask(p.gm, "/publicar confirmar en @otrogrupo", "es otra cosa")
	for user, phrase := range map[int64]string{p.gm.ID: "quien lo administra", telegramtest.Bot.ID: "No puedo publicar en @cronicas"} {
		p.AllowPosts(p.channel, user, false)
		p.ask(p.gm, publish, phrase)
		p.AllowPosts(p.channel, user, true)
	}
	same(t, "the messages", nil, p.ids())

	kicked := p.Inject(telegramtest.Fault{Method: "sendRichMessage", After: 1, Code: http.StatusForbidden})
	failed := p.ask(p.gm, publish, "Me han sacado del canal")
	mentions(t, failed.Text, "a medias")
	kicked.Lift()
	p.press(p.gm, failed, "https://t.me/cronicas/1")
	p.checkWhole()

	p.gm.SetBot(p.channel, "administrator", "kicked")
	p.ask(p.gm, "/publicar confirmar", "No encuentro @cronicas, o ya no estoy allí")
	mentions(t, p.ask(p.gm, "/publicar quitar 1", "No he podido quitar").Text, "los 2 mensajes", "https://t.me/cronicas/1")
}

func TestAPrivateChannelIsPickedAndClearedWithTheCampaign(t *testing.T) {
	t.Parallel()
	p := publishing(t, 2)
	p.channel = p.Channel("", p.gm)
	picker := p.expect(p.gm.ID, "elige un canal", func() { p.gm.Say(p.gm.ID, "/publicar canal") })
	foreign := p.Channel("", p.ana)
	omits(t, p.expect(p.gm.ID, "quien lo administra", func() { p.gm.Pick(picker.Message, foreign) }).Text, "Crónicas")
	question := p.expect(p.gm.ID, "¿Publico la sesión 1 en «Crónicas»?", func() { p.gm.Pick(picker.Message, p.channel) })
	same(t, "the messages before it is confirmed", nil, p.ids())
	p.press(p.gm, question, fmt.Sprintf("https://t.me/c/%d/1", -p.channel-1_000_000_000_000))

	p.Age(p.channel, 49*time.Hour)
	stubs := p.Inject(telegramtest.Fault{Method: "editMessageText", Chat: p.channel, Hang: true})
	p.press(p.gm, p.ask(p.gm, "/eliminar", "Hay sesiones publicadas"), "se ha eliminado")
	stubs.Wait(1)
	p.bot.signal(syscall.SIGKILL)
	stubs.Lift()
	p.expect(p.group, "he vaciado 2", p.start)
	same(t, "the channel", "Publicación retirada.\nPublicación retirada.\n", p.posted())
}

func TestAnOrderInMidPublicationTakesItOver(t *testing.T) {
	t.Parallel()
	p := publishing(t, 3)
	throttled := p.Inject(telegramtest.Fault{Method: "sendRichMessage", After: 1, Code: http.StatusTooManyRequests, RetryAfter: 1})
	p.gm.Say(p.group, publish)
	throttled.Wait(1)
	p.gm.Say(p.group, publish)
	p.roll() // the table does not wait
	p.expect(p.group, "He publicado", throttled.Lift)
	p.checkWhole()
	same(t, "the messages", []int{1, 2, 3}, p.ids())
}

func TestAGMCannotPileUpWork(t *testing.T) {
	t.Parallel()
	p := publishing(t, 1)
	p.confide(p.gm, "/start", "privado")
	slow := p.Inject(telegramtest.Fault{Method: "sendRichMessage", Code: http.StatusTooManyRequests, RetryAfter: 1})
	for i := range 5 {
		p.Channel(fmt.Sprint("canal", i), p.gm)
		p.gm.Say(p.group, fmt.Sprint("/publicar confirmar en @canal", i))
		p.ask(p.gm, "/publicar", "¿")
	}
	p.ask(p.gm, publish, "5 publicaciones en marcha")
	p.expect(p.gm.ID, "Sin botón", slow.Lift)
	previews := slices.DeleteFunc(p.Messages(p.gm.ID), func(m message) bool { return !m.IsRich })
	same(t, "the previews, of which only the first and the last are sent", 2, len(previews))
}
