package bot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"cronista/internal/bot"
	"cronista/internal/chat"
	"cronista/internal/eventlog"
)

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
