package bot_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"cronista/internal/bot"
	"cronista/internal/bot/lobby"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/play"
)

func TestAFloodOfPostsKeepsItsTextAndLosesItsRolls(t *testing.T) {
	r := seated(t, bot.Config{RateLimit: 3})
	r.say(gm, group, "/sesion")
	r.clock = r.clock.Add(time.Minute)
	var said []string
	for i := range 8 {
		said = append(said, texts(r.say(ana, group, either(i%2 == 0, "", "/n ")+"Corro [[1d6]] [[1d6]].")))
	}
	expect(t, said[3], "El texto queda anotado")
	if rest := strings.Join(said[4:], ""); rest != "" || r.state().Rolls != 6 || len(r.posts()) != 8 {
		t.Errorf("a flood made %d rolls and %d posts, and was answered with %q", r.state().Rolls, len(r.posts()), rest)
	}
}

func TestAnUpdateThatWaitsCountsOnce(t *testing.T) {
	r := seated(t, bot.Config{RateLimit: 2})
	r.clock = r.clock.Add(time.Hour)
	r.restart()
	expect(t, texts(r.say(ana, privateWith(ana), "/prob sigilo 15")), "%")
	expect(t, texts(r.say(ana, group, "/t sigilo")), "nº 1")
}

// photo posts a picture of some size, and downloads it if the bot asks.
func (r *rig) photo(size int) string {
	m := r.message(gm, group, "El plano")
	m.Media = &chat.Media{Kind: event.MediaPhoto}
	tasks := r.handle(chat.Update{Message: m})
	for _, task := range tasks {
		if task.Fetch != nil {
			data := append(fmt.Appendf(nil, "GIF89a%d", m.ID), make([]byte, size)...)
			task.Fetch.Then.Download = &chat.Download{Data: data}
			return texts(r.handle(task.Fetch.Then))
		}
	}
	return texts(tasks)
}

func TestTheQuotaStopsPhotosAndThenRollsButNeverText(t *testing.T) {
	r := seated(t, bot.Config{Quota: 1 << 20})
	r.say(gm, group, "/sesion")
	if said := r.photo(800 << 10); said != "" {
		t.Errorf("a photo that fits was answered with %q", said)
	}
	r.restart()
	expect(t, r.photo(200<<10), "pero no su imagen")
	expect(t, texts(r.say(ana, group, "/t sigilo")), "nº 1")
	for range 60 {
		r.say(ana, group, strings.Repeat("La arena. ", 400))
		r.clock = r.clock.Add(time.Minute) // or they would be pieces of one post
	}
	for _, line := range []string{"/t sigilo", "Corro [[sigilo]].", "/pv -1"} {
		expect(t, texts(r.say(ana, group, line)), "ha agotado sus 1 MB")
	}
	expect(t, texts(r.say(gm, group, "/fin")), "Fin de la sesión")
	if stored, _ := r.db.BlobBytes(eventlog.ID(r.campaign())); len(r.posts()) != 63 || r.state().Rolls != 1 || stored>>10 != 800 {
		t.Errorf("there are %d posts, %d rolls and %d KB of photos", len(r.posts()), r.state().Rolls, stored>>10)
	}
}

func TestAPostCanBeChangedOnlySoOften(t *testing.T) {
	r := seated(t, bot.Config{})
	post := r.message(ana, group, "/n Corro.")
	r.handle(chat.Update{Message: post})
	var said string
	for i := range play.MaxAmendments + 1 {
		edited := r.message(ana, group, fmt.Sprint("/n Corro ", i))
		edited.ID, edited.Edited = post.ID, true
		said += texts(r.handle(chat.Update{Message: edited}))
	}
	if strings.Count(said, "100 veces") != 1 {
		t.Errorf("the edits were answered with %q", said)
	}
	if r.reply(ana, post, "/borrar"); len(r.posts()) > 1 {
		t.Errorf("the posts are %v", r.posts())
	}
}

func TestOnePersonStartsOnlySoManyCampaignsADay(t *testing.T) {
	r := seated(t, bot.Config{RateLimit: 100})
	for range lobby.MaxFoundings - 1 {
		expect(t, texts(r.say(gm, group, "/partida confirmar 1942 Otra")), "📖 Otra")
	}
	expect(t, texts(r.say(gm, group, "/partida confirmar 1942 Otra")), "20 partidas en un día")
	r.clock = r.clock.Add(24 * time.Hour)
	expect(t, texts(r.say(gm, group, "/partida confirmar 1942 Otra")), "📖 Otra")
}

func TestStoredButtonsTakeBoundedRoom(t *testing.T) {
	r := seated(t, bot.Config{})
	ask := func() string {
		return buttonsOf(r.say(gm, privateWith(gm), strings.Repeat("¡Qué larga es esta noche! ", 1100)), chat.ID(gm.ID))[0]
	}
	first, last := ask(), ""
	for range 140 {
		last = ask()
	}
	expect(t, texts(r.press(gm, privateWith(gm), first)), "ya")
	expect(t, texts(r.press(gm, privateWith(gm), last)), "Nota guardada")
}

func TestSlowWorkIsAskedForAndNotDoneInTheLoop(t *testing.T) {
	r := seated(t, bot.Config{})
	ruleset := chat.Update{Message: r.message(gm, group, "/reglas"), Download: &chat.Download{Data: []byte("a = 1")}}
	ruleset.Message.Media = &chat.Media{Kind: event.MediaFile, Name: "r.toml"}
	updates := []chat.Update{ruleset}
	for _, line := range []string{"/prob Marta: sigilo 15", "/pnj Otto\n" + r.attributes(5), "/partida retomar", "/t 1d6"} {
		updates = append(updates, chat.Update{Message: r.message(gm, group, line)})
	}
	for i, u := range updates {
		if i == len(updates)-1 {
			r.restart() // so that it needs a replay
		}
		if tasks := r.handleOnce(u); len(tasks) != 1 || tasks[0].Need == nil || tasks[0].Need.Work == nil {
			t.Errorf("%s was answered with: %s", u.Message.Text, texts(tasks))
		}
	}
}

func TestTalkOutOfCharacterNeverWaitsInTheDatabase(t *testing.T) {
	r := seated(t, bot.Config{})
	r.restart()
	r.clock = r.clock.Add(time.Hour) // so that it is not the rest of a sheet
	for _, line := range []string{"// pizza", "¿Pedimos pizza?"} {
		if tasks := r.handleOnce(chat.Update{Message: r.message(ana, group, line)}); len(tasks) > 0 {
			t.Errorf("%q had to wait", line)
		}
	}
	aside, answer := r.message(ana, group, "// pizza"), r.message(luis, group, "Avanzo.")
	answer.ReplyTo = aside
	for _, m := range []*chat.Message{aside, answer} {
		if stored, _ := json.Marshal(r.bot.Trim(chat.Update{Message: m})); bytes.Contains(stored, []byte("pizza")) {
			t.Errorf("%q would be stored as %s", m.Text, stored)
		}
	}
}

func TestAnUnreadableCampaignIsExplainedAndCanBeLeftBehind(t *testing.T) {
	r := seated(t, bot.Config{})
	r.say(gm, group, "/sesion")
	must(t, r.db.Update(func(tx *eventlog.Tx) error {
		_, err := tx.Append(eventlog.ID(r.campaign()), []byte("{"))
		return err
	}))
	say := func(who chat.Person, line string) string {
		return texts(r.settle(chat.Update{Message: r.message(who, group, line)}))
	}
	expect(t, say(ana, "Avanzo."), "No puedo leer esta partida")
	if said := say(ana, "Sigo."); said != "" || strings.Count(r.errors.String(), "\n") != 1 {
		t.Errorf("a second post was answered with %q, and the log is %s", said, &r.errors)
	}
	expect(t, say(ana, "/t sigilo"), "No puedo leer")
	expect(t, say(ana, "/partida confirmar 1942 Mía"), "No puedo leer")
	expect(t, say(gm, "/partida 1942 Otra"), "No puedo leer")
	expect(t, say(gm, "/partida confirmar 1942 Otra"), "📖 Otra")
}

func TestWhatIsSetAsideIsExplained(t *testing.T) {
	r := seated(t, bot.Config{})
	for _, c := range []struct {
		cause       chat.Cause
		want, after string
	}{
		{chat.Failed, "Algo ha fallado", "nº 1"},
		{chat.Fatal, "me ha hecho fallar", "nº 2"},
		{chat.FatalReplay, "No puedo leer", "No puedo leer"},
	} {
		expect(t, texts(r.settle(chat.Update{Message: r.message(ana, group, "/t sigilo"), SetAside: c.cause})), c.want)
		expect(t, texts(r.settle(chat.Update{Message: r.message(ana, group, "/t sigilo")})), c.after)
	}
}

func TestReportsOfTheSameLogAreTheSame(t *testing.T) {
	r := seated(t, bot.Config{})
	r.say(gm, group, "/sesion")
	same := func(who chat.Person, line string) string {
		return r.settle(chat.Update{Message: r.message(who, group, line)})[0].Report.Same
	}
	first := same(ana, "/cronica")
	if same(luis, "/cronica") != first || same(ana, "/cronica md") == first {
		t.Error("reports are told apart by who asks, or not by what they ask")
	}
	if r.say(ana, group, "Avanzo."); same(ana, "/cronica") == first {
		t.Error("a chronicle of a longer log is the same")
	}
}

// merged delivers some replies as one message, and returns it.
func (r *rig) merged(replies ...[]chat.Task) *chat.Message {
	m := r.message(chat.Person{Bot: true}, group, "…")
	receipt := &chat.Receipt{Chat: group.ID, Message: m.ID, Merged: true}
	for _, task := range slices.Concat(replies...) {
		if s := task.Send; s != nil && s.Chat == group.ID && s.Tag.Action != 0 {
			receipt.Tags = append(receipt.Tags, s.Tag)
		}
	}
	r.handle(chat.Update{Receipt: receipt})
	return m
}

func TestAReplyToAMergedMessageFindsItsActionOrAsks(t *testing.T) {
	r := seated(t, bot.Config{})
	m := r.merged(r.say(ana, group, "/t sigilo"), r.say(gm, group, "/ts Marta: buscar"), r.say(luis, group, "/t buscar"))
	asked := r.reply(ana, m, "/auditar")
	expect(t, texts(asked), "¿A cuál te refieres?")
	if strings.Contains(texts(asked), "Marta · Buscar") {
		t.Errorf("the question gives the secret roll away: %s", texts(asked))
	}
	expect(t, texts(r.press(ana, group, r.button("nº 3 🎲 Bruno", asked))), "Bruno · Buscar")
	expect(t, texts(r.reply(gm, m, "/revelar")), "Marta · Buscar")
}

func TestAMergedMessageIsNeverRewritten(t *testing.T) {
	r := seated(t, bot.Config{})
	request := r.say(gm, group, "/pedir buscar")
	m := r.merged(r.say(ana, group, "/t sigilo"), request)
	tasks := r.handle(chat.Update{Press: &chat.Press{ID: "1", Chat: group, Message: m.ID, From: ana, Time: r.clock, Data: r.button("Tirar", request)}})
	if expect(t, texts(tasks), "Marta · Buscar"); slices.ContainsFunc(tasks, func(task chat.Task) bool { return task.Edit != nil }) {
		t.Error("the message was edited")
	}
}

func TestTheLastButtonsOfAMergedMessageServeForAll(t *testing.T) {
	r := seated(t, bot.Config{})
	first := slices.Concat(r.say(gm, group, "/pedir Marta sigilo"), r.say(ana, group, "/ts buscar"))
	last := slices.Concat(r.say(gm, group, "/pedir Bruno buscar"), r.say(luis, group, "/ts sigilo"))
	m := r.merged(first, last)
	press := func(label string) string {
		return texts(r.handle(chat.Update{Press: &chat.Press{ID: label, Chat: group, Message: m.ID, From: ana, Time: r.clock, Data: r.button(label, last)}}))
	}
	expect(t, press("Tirar"), "Marta · Sigilo")
	if seen := press("Ver"); !strings.Contains(seen, "Marta · Buscar") || strings.Contains(seen, "Bruno") {
		t.Errorf("she sees %q", seen)
	}
}

func TestAPostOverTheLimitDoesNotUseUpItsWarning(t *testing.T) {
	r := seated(t, bot.Config{RateLimit: 1})
	r.say(ana, group, "/n Corro.")
	expect(t, texts(r.say(ana, group, "/t sigilo")), "Vas muy deprisa")
}

func TestEachTurnOutdatesTheLastOnesButtons(t *testing.T) {
	r := seated(t, bot.Config{})
	for line, outdates := range map[string]bool{"/combate Marta, Bruno": true, "/ficha Marta": false} {
		s := r.say(gm, group, line)[0].Send
		if s.Outdates != outdates || s.Buttons[0][0].Fleeting != outdates {
			t.Errorf("the reply to %s is %+v", line, s)
		}
	}
}

func TestAnUpgradeIsNoArrivalInEitherOrder(t *testing.T) {
	super := chat.Chat{ID: -1000, Super: true}
	joined := chat.Update{Membership: &chat.Membership{Chat: super, By: gm, Was: chat.Absent, Now: chat.Member}}
	moved := chat.Update{Migration: &chat.Migration{From: group.ID, To: super.ID}}
	for _, updates := range [][]chat.Update{{joined, moved}, {moved, joined}, {joined}} {
		r := tableOf(t, "1942", bot.Config{})
		var tasks []chat.Task
		for _, u := range updates {
			tasks = append(tasks, r.settle(u)...)
		}
		for _, task := range tasks {
			if task.Timer != nil {
				tasks = append(tasks, r.handle(chat.Update{Timer: task.Timer})...)
			}
		}
		if said := texts(tasks); (said != "") != (len(updates) == 1) {
			t.Errorf("after %d updates, the bot said %q", len(updates), said)
		}
	}
}
