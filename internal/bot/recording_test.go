package bot_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"cronista/internal/bot"
	"cronista/internal/chat"
	"cronista/internal/event"
)

// story returns each post as it now stands, with its speaker.
func (r *rig) story() []string {
	var all []string
	for _, post := range r.posts() {
		all = append(all, post.Speaker+"> "+post.Text.String())
	}
	return all
}

func (r *rig) expectStory(want ...string) {
	r.t.Helper()
	if got := r.story(); !slices.Equal(got, want) {
		r.t.Fatalf("the story is %q, want %q", abridged(got), abridged(want))
	}
}

func abridged(posts []string) string { return strings.ReplaceAll(strings.Join(posts, "|"), filler, "") }

const filler = "El río bajaba turbio. "

// long returns a text that a client could have cut at its end.
func long(start, end string) string { return start + strings.Repeat(filler, 180) + end }

func (r *rig) send(from chat.Person, in chat.Chat, text string) *chat.Message {
	m := r.message(from, in, text)
	r.handle(chat.Update{Message: m})
	return m
}

func (r *rig) editTo(m *chat.Message, text string) {
	edited := *m
	edited.Text, edited.Edited, edited.Time = event.Plain(text), true, r.clock
	r.handle(chat.Update{Message: &edited})
}

func (r *rig) answer(from chat.Person, to *chat.Message, text string) string {
	m := r.message(from, to.Chat, text)
	m.ReplyTo = to
	return texts(r.handle(chat.Update{Message: m}))
}

func inSession(t *testing.T, config bot.Config) *rig {
	r := seated(t, config)
	r.say(gm, group, "/sesion")
	return r
}

func TestEachCommandOfAMessageCountsButNoPostIsLost(t *testing.T) {
	r := inSession(t, bot.Config{RateLimit: 4})
	r.clock = r.clock.Add(time.Hour)
	said := texts(r.say(ana, group, strings.Repeat("/t 1d6\n", 8)+"/n Sigo aquí."))
	if rolls := r.state().Rolls; rolls != 4 || strings.Count(said, "muy deprisa") != 1 {
		t.Errorf("%d rolls, and the answer %q", rolls, said)
	}
	r.expectStory("Marta> Sigo aquí.")
}

func TestEditsFindTheirPartOfAMessage(t *testing.T) {
	r := inSession(t, bot.Config{})
	m := r.send(gm, group, "Llueve.\n/t 1d6\n/como Puri: Hola.\n/como Paco: Adiós.")
	r.editTo(m, "Nieva.\n/t 1d8\n/como Puri: Hola. ((je))\n/como Paca: Adiós.")
	one := r.send(ana, group, "Corro.\n/t 1d6")
	r.editTo(one, "Salto.\n/t 1d6\n// qué nervios")
	r.expectStory("> Nieva.", "Puri> Hola.", "Paca> Adiós.", "Marta> Salto.")
	if rolls := r.state().Rolls; rolls != 2 {
		t.Errorf("there are %d rolls", rolls)
	}
}

func TestAGMsNameAndColon(t *testing.T) {
	r := inSession(t, bot.Config{})
	r.say(gm, group, "/como Doña Puri: Hola.")
	m := r.send(gm, group, "doña puri: ¿Un vino?")
	typo := r.send(gm, group, "Doña Pury: ¿Otro?")
	r.say(gm, group, "Doña Puri: Adiós.\n\nLa puerta se cierra.")
	r.say(gm, group, "Marta: ves una sombra.")
	r.say(ana, group, "Doña Puri: un vino.")
	want := []string{
		"Doña Puri> Hola.", "Doña Puri> ¿Un vino?", "> Doña Pury: ¿Otro?", "> Doña Puri: Adiós.\n\nLa puerta se cierra.",
		"> Marta: ves una sombra.", "Marta> Doña Puri: un vino.",
	}
	r.expectStory(want...)
	r.editTo(m, "Os ofrece un vino.")
	r.editTo(typo, "Doña Puri: ¿Otro?")
	want[1], want[2] = "> Os ofrece un vino.", "Doña Puri> ¿Otro?"
	r.expectStory(want...)
}

func TestAReplySaysWhichOpenPostItAnswers(t *testing.T) {
	r := inSession(t, bot.Config{})
	asked, aside, gone := r.send(ana, group, "¿Vienes?"), r.send(ana, group, "// hola"), r.send(ana, group, "Nada.")
	r.answer(ana, gone, "/borrar")
	note := r.send(gm, privateWith(gm), "/nota El mayordomo.")
	r.answer(luis, asked, "Voy.")
	r.answer(luis, aside, "Uno.")
	r.answer(luis, gone, "Dos.")
	r.answer(gm, note, "/n Tres.")
	for _, post := range r.posts() {
		if (post.Answers != 0) != (post.Text.String() == "Voy.") {
			t.Errorf("%q answers %d", post.Text.String(), post.Answers)
		}
	}
}

func TestAsidesAreNotStoredWhileAMessageWaits(t *testing.T) {
	r := inSession(t, bot.Config{})
	stored, _ := json.Marshal(r.bot.Trim(chat.Update{Message: r.message(ana, group, "// pizza\n/t 1d6\ny birra")}))
	if strings.Contains(string(stored), "pizza") || strings.Contains(string(stored), "birra") {
		t.Errorf("it is stored as %s", stored)
	}
	var u chat.Update
	if err := json.Unmarshal(stored, &u); err != nil {
		t.Fatal(err)
	}
	expect(t, texts(r.handle(u)), "nº 1")
	r.expectStory()
}

func TestAnAsideCoversTheAlbumOfFilesThatItCaptions(t *testing.T) {
	r := inSession(t, bot.Config{})
	album := func(id string) {
		for range 2 {
			m := r.message(ana, group, "")
			m.Album, m.Media = id, &chat.Media{Kind: event.MediaPhoto, Name: "gato.png"}
			r.handle(chat.Update{Message: m})
		}
	}
	r.say(ana, group, "// mi gato")
	album("a")
	r.expectStory()
	album("b")
	r.expectStory("Marta> ", "Marta> ")
}
