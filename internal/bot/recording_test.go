package bot_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"cronista/internal/bot"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/play"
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

func (r *rig) editTo(m *chat.Message, text string) string {
	edited := *m
	edited.Text, edited.Edited, edited.Time = event.Plain(text), true, r.clock
	return texts(r.handle(chat.Update{Message: &edited}))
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

// cut divides a text as a client does: at the last separator that fits, or else at the limit.
func cut(text string, lookBack int, separators ...string) (messages []string) {
	for runes := []rune(text); ; {
		if len(runes) <= chat.MaxText {
			return append(messages, string(runes))
		}
		at, window := chat.MaxText, string(runes[chat.MaxText-lookBack:chat.MaxText])
		for _, separator := range separators {
			if i := strings.LastIndex(window, separator); i >= 0 {
				at = chat.MaxText - lookBack + len([]rune(window[:i+len(strings.TrimSpace(separator))]))
				break
			}
		}
		messages = append(messages, strings.TrimSpace(string(runes[:at])))
		runes = []rune(strings.TrimSpace(string(runes[at:])))
	}
}

func TestACutMessageIsRecordedAsTheWholeWouldBe(t *testing.T) {
	r := inSession(t, bot.Config{})
	sentences := []string{filler, "Nadie habló en la barca. ", "Llovía.\n", "Y así pasó la noche.\n\n", "—No —dijo.\n", "((qué tostón, " + strings.Repeat("bla ", 60) + "perdón)) "}
	rapid.Check(t, func(t *rapid.T) {
		r.t, r.played, r.clock = t, nil, r.clock.Add(time.Minute)
		text := rapid.SampledFrom([]string{"", "/n ", "/como Barquero: "}).Draw(t, "command") + "Érase. "
		units := rapid.SliceOfN(rapid.SampledFrom(sentences), 1, 6).Draw(t, "sentences")
		for length := rapid.IntRange(4200, 13000).Draw(t, "length"); len(text) < length; {
			text += strings.Join(units, "")
		}
		text += "Fin." + rapid.SampledFrom([]string{"", "\noff: " + strings.Repeat("pizza ", 900)}).Draw(t, "ending")
		client := rapid.SampledFrom([]func(string) []string{
			func(s string) []string { return cut(s, 300, "\n\n", "\n", ". ", " ") },
			func(s string) []string { return cut(s, 2048, "\n\n", "\n", ". ", " ") },
			func(s string) []string { return cut(s, 300, " ") },
		}).Draw(t, "client")

		pieces := client(text)
		for _, piece := range pieces {
			r.say(gm, group, piece)
		}
		r.clock = r.clock.Add(time.Minute)
		whole := r.send(gm, group, text)
		first := &chat.Message{ID: whole.ID - chat.MessageID(len(pieces))}
		got, want := r.postOf(first), r.postOf(whole)
		if got.Speaker != want.Speaker || !slices.Equal(strings.Fields(got.Text.String()), strings.Fields(want.Text.String())) {
			t.Fatalf("in %d pieces it is %.60q…, of %d bytes and not %d", len(pieces), got.Text.String(), len(got.Text.String()), len(want.Text.String()))
		}
	})
}

func TestOnlyWhatFollowsAtOnceIsJoined(t *testing.T) {
	r := inSession(t, bot.Config{})
	r.say(ana, group, long("", "Y la barca"))
	r.say(luis, group, "Remo.")
	r.restart()
	r.say(ana, group, "se soltó.")
	r.say(ana, group, "Grito.")
	r.say(luis, group, long("", "Fin."))
	r.clock = r.clock.Add(time.Minute)
	r.say(luis, group, "Callo.")
	r.say(gm, group, strings.Repeat(filler, 100))
	r.say(gm, group, "Amanece.")
	r.say(ana, group, strings.Repeat("a", chat.MaxText))
	r.say(ana, group, "ah")
	r.expectStory("Marta> "+long("", "Y la barca se soltó."), "Bruno> Remo.", "Marta> Grito.", "Bruno> "+long("", "Fin."), "Bruno> Callo.",
		"> "+strings.TrimSpace(strings.Repeat(filler, 100)), "> Amanece.", "Marta> "+strings.Repeat("a", chat.MaxText)+"ah")
}

func TestEitherPieceOfAPostCanBeEditedOrAnswered(t *testing.T) {
	r := inSession(t, bot.Config{})
	first := r.send(gm, group, long("/como Barquero: ", "Y la barca"))
	second := r.send(gm, group, "se soltó [[1d6]].\n/t 1d6")
	if rolls := r.state().Rolls; rolls != 2 {
		t.Errorf("the second piece made %d rolls", rolls)
	}
	r.editTo(second, "se hundió.\n/t 1d6")
	r.editTo(first, long("/como Caronte: ", "Y la balsa"))
	r.expectStory("Caronte> " + long("", "Y la balsa se hundió."))
	expect(t, r.answer(gm, second, "/borrar"), "Fuera de la crónica")
	expect(t, r.answer(gm, first, "/borrar"), "ya estaba fuera")
}

func TestTheRestOfAWhisperReachesOnlyItsReaders(t *testing.T) {
	r := inSession(t, bot.Config{})
	r.say(gm, privateWith(gm), long("/susurro Marta: ", "El traidor"))
	var readers []chat.ID
	for _, task := range r.say(gm, privateWith(gm), "es Bruno.") {
		if task.Send != nil && strings.Contains(task.Send.Text.String(), "es Bruno") {
			readers = append(readers, task.Send.Chat)
		}
	}
	if !slices.Equal(readers, []chat.ID{chat.ID(ana.ID)}) {
		t.Errorf("it went to %v", readers)
	}
	r.expectStory("> " + long("", "El traidor es Bruno."))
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

// holds reports whether the campaign has some words among its held messages.
func (r *rig) holds(words string) (found bool) {
	id := eventlog.ID(r.campaign())
	if err := r.db.View(func(tx *eventlog.Tx) error {
		for _, value := range tx.SideOf(id, "held-messages").All() {
			found = found || strings.Contains(string(value), words)
		}
		return nil
	}); err != nil {
		r.failf("%v", err)
	}
	return found
}

func TestHeldStoryIsForgottenAndChatterNeverHeld(t *testing.T) {
	r := inSession(t, bot.Config{})
	r.say(gm, group, "/fin")
	tasks := r.say(gm, group, "La casa arde ((qué sueño)) hasta el alba.")
	r.say(ana, group, "jajaja qué bueno")
	if !r.holds("La casa") || r.holds("sueño") || r.holds("jaja") {
		t.Fatal("what is held is not the story alone")
	}
	at := slices.IndexFunc(tasks, func(task chat.Task) bool { return task.Timer != nil })
	if at < 0 || tasks[at].Timer.Due.Sub(r.clock) > 24*time.Hour {
		t.Fatalf("no timer within a day: %v", tasks)
	}
	r.restart()
	if r.handle(chat.Update{Timer: tasks[at].Timer}); r.holds("La casa") {
		t.Error("it is still held")
	}
}

func TestKeptStoryHasItsVoicesOnce(t *testing.T) {
	r := inSession(t, bot.Config{})
	r.say(gm, group, "/fin")
	offer := buttonsOf(r.say(gm, group, long("", "Y la barca")), group.ID)
	r.say(gm, group, "se soltó.")
	r.editTo(r.send(ana, group, "—Adiós —digo."), "—Hasta nunca —digo.")
	r.editTo(r.send(luis, group, "Me quedo en la orilla."), "// nada")
	r.press(gm, group, offer[0])
	r.press(gm, group, offer[0])
	r.expectStory("> "+long("", "Y la barca se soltó."), "Marta> —Hasta nunca —digo.")
	if r.state().Open || r.holds("barca") {
		t.Error("keeping opened a session, or left a copy")
	}
}

func TestAGMsStoryGetsItsOwnOfferAndTakesTheirShortLines(t *testing.T) {
	r := inSession(t, bot.Config{})
	r.say(gm, group, "/fin")
	r.say(ana, group, "Mi hermana se ha mudado a Soria.")
	offer := buttonsOf(r.say(gm, group, "La casa arde hasta el alba."), group.ID)
	for _, line := range []string{"Silencio", "jajaja"} {
		r.say(gm, group, line)
	}
	r.say(luis, group, "tremendo incendio")
	r.press(gm, group, offer[0])
	r.expectStory("> La casa arde hasta el alba.", "> Silencio")
}

func TestAChattyWeekGetsFewOffers(t *testing.T) {
	r := inSession(t, bot.Config{})
	r.say(gm, group, "/fin")
	offers := 0
	for i := range 7 * 24 {
		r.clock = r.clock.Add(time.Hour)
		if texts(r.say(ana, group, fmt.Sprintf("Mi hermana se ha mudado al número %d de la calle.", i))) != "" {
			offers++
		}
	}
	if offers != 2 {
		t.Errorf("it got %d", offers)
	}
	expect(t, texts(r.say(ana, group, "—Abrid —digo.")), "/conservar")
	expect(t, texts(r.say(gm, group, "La puerta cede.")), "/conservar")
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

// postOf returns the post that was taken from a message of the group, as it now stands.
func (r *rig) postOf(m *chat.Message) (post *event.Post) {
	id := r.campaign()
	if err := r.db.View(func(tx *eventlog.Tx) error {
		work := r.bot.Campaigns.Work(tx)
		g, err := work.Open(id, play.Caller{})
		if err != nil {
			return err
		}
		action, err := g.Recall(work.PostFrom(id, event.Origin{Chat: int64(group.ID), Message: int(m.ID)}))
		_, post = action.Post()
		return err
	}); err != nil || post == nil {
		r.failf("message %d has no post: %v", m.ID, err)
	}
	return post
}
