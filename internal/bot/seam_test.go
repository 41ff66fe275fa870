package bot_test

import (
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
	r.answer(gm, second, "/corregir balsa se > canoa se")
	for text, want := range map[string]string{"se hundió.\n/t 1d6": "", "volcó.\n/t 1d6": "/corregir"} {
		edited := *second
		edited.Text, edited.Edited = event.Plain(text), true
		if said := texts(r.handle(chat.Update{Message: &edited})); !strings.Contains(said, want) || want == "" && said != "" {
			t.Errorf("after a correction, an edit to %q is answered %q", text, said)
		}
	}
	r.expectStory("Caronte> " + long("", "Y la canoa se hundió."))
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
