package bot_test

import (
	"strings"
	"testing"
	"time"

	"cronista/internal/bot"
	"cronista/internal/bot/awaited"
	"cronista/internal/bot/bottest"
	"cronista/internal/chat"
	"cronista/internal/console/consoletest"
	"cronista/internal/locale"
)

// slowTable is a game with reminders, and the timer that the relay would hold for it.
type slowTable struct {
	*rig
	timer *chat.Timer
}

// waitingForLuis starts at 21:00 in Madrid.
func waitingForLuis(t *testing.T) *slowTable {
	r, closeRig := newRig(t, bot.Config{})
	t.Cleanup(closeRig)
	r.seat("1942")
	s := &slowTable{rig: r}
	s.hear(gm, "/regla recordar 24h", "/sesion", "Cae la noche.")
	s.hear(ana, "Enciendo la vela.")
	if s.timer == nil {
		t.Fatal("no timer was set")
	}
	return s
}

func (s *slowTable) note(tasks []chat.Task) (sent []*chat.Send) {
	for _, task := range tasks {
		switch {
		case task.Timer != nil && task.Timer.Key.Name == awaited.Timer:
			s.timer = task.Timer
		case task.Cancel != nil:
			s.timer = nil
		case task.Send != nil:
			sent = append(sent, task.Send)
		}
	}
	return sent
}

func (s *slowTable) hear(from chat.Person, lines ...string) {
	for _, line := range lines {
		s.note(s.say(from, group, line))
	}
}

// fire gives the bot its timer, some time after it is due.
func (s *slowTable) fire(late time.Duration) []*chat.Send {
	timer := *s.timer
	s.clock, s.timer = timer.Due.Add(late), nil
	timer.Fired = s.clock
	return s.note(s.settle(chat.Update{Timer: &timer}))
}

func TestWhatEndsAWaitCancelsItsTimer(t *testing.T) {
	for name, end := range map[string]func(*slowTable){
		"a post":           func(s *slowTable) { s.hear(luis, "Cierro la puerta.") },
		"a roll":           func(s *slowTable) { s.hear(luis, "/t 1d6", "/t sigilo") },
		"an absence":       func(s *slowTable) { s.hear(luis, "/ausente") },
		"the end":          func(s *slowTable) { s.hear(gm, "/fin") },
		"the end, at arms": func(s *slowTable) { s.hear(gm, "/combate Recluta", "/fin sesión") },
		"the rule's end":   func(s *slowTable) { s.hear(gm, "/regla recordar no") },
		"an undo":          func(s *slowTable) { s.hear(luis, "Voy."); s.hear(gm, "/combate Recluta", "/deshacer") },
		"an erasure":       func(s *slowTable) { s.timer = nil; s.hear(gm, "/eliminar confirmar") }, // the relay cancels it
	} {
		t.Run(name, func(t *testing.T) {
			s := waitingForLuis(t)
			if end(s); s.timer != nil {
				t.Errorf("a timer is still due at %v", s.timer.Due)
			}
		})
	}
}

func TestAWaitOutlastsMorePostsAndWhatIsTakenBack(t *testing.T) {
	s := waitingForLuis(t)
	due := s.timer.Due
	s.clock = s.clock.Add(20 * time.Hour)
	mistake := s.message(gm, group, "Amanece.")
	s.note(s.handle(chat.Update{Message: mistake}))
	retraction := s.message(gm, group, "/borrar")
	retraction.ReplyTo = mistake
	s.note(s.handle(chat.Update{Message: retraction}))
	if s.timer == nil || !s.timer.Due.Equal(due) {
		t.Fatalf("the timer was due at %v, and is now %+v", due, s.timer)
	}
	if s.hear(gm, "/pendientes pasar luis"); s.timer != nil {
		t.Fatal("the table still waits for a player who was passed")
	}
	if s.hear(gm, "/deshacer"); s.timer == nil {
		t.Error("undoing a pass does not bring back the wait")
	}
}

func TestSecretsNeitherAnswerNorMoveAReminder(t *testing.T) {
	s := waitingForLuis(t)
	before := texts(s.say(pepe, group, "/pendientes"))
	s.note(s.say(luis, privateWith(luis), "/susurro Le robo la vela."))
	s.note(s.say(luis, privateWith(luis), "/t sigilo"))
	s.note(s.say(gm, privateWith(gm), "/nota Luis miente."))
	if after := texts(s.say(pepe, group, "/pendientes")); after != before || s.timer == nil {
		t.Errorf("the table read\n%s\nand now reads\n%s", before, after)
	}
}

func TestAnOutageLeavesOneReminderAndNoneAtNight(t *testing.T) {
	s := waitingForLuis(t)
	s.restart()
	if sent := s.fire(10*24*time.Hour + 5*time.Hour); len(sent) != 0 {
		t.Fatalf("at %v the table is told %q", s.clock, sent[0].Text)
	}
	if due := s.timer.Due.In(locale.Zone("Europe/Madrid")); due.Hour() != 9 || due.Sub(s.clock) > 10*time.Hour {
		t.Fatalf("it is put off until %v", due)
	}
	if sent := s.fire(0); len(sent) != 1 || s.timer.Due.Sub(s.clock) != 24*time.Hour {
		t.Errorf("%d reminders are sent, and the next is in %v", len(sent), s.timer.Due.Sub(s.clock))
	}
}

func TestAReminderFollowsTheGroupAndItsPeople(t *testing.T) {
	const upgraded = chat.ID(-1001)
	s := waitingForLuis(t)
	s.handle(chat.Update{Migration: &chat.Migration{From: group.ID, To: upgraded}})
	if sent := s.fire(0); len(sent) != 1 || sent[0].Chat != upgraded {
		t.Fatalf("after the upgrade, it sends %+v", sent)
	}
	s.handle(chat.Update{Departure: &chat.Departure{Chat: upgraded, User: luis.ID}})
	if sent := s.fire(0); len(sent) != 0 || s.timer != nil {
		t.Errorf("after Luis has left, it sends %+v and sets %+v", sent, s.timer)
	}
}

func TestOnlyAGMPassesForSomeoneAndOnlyOnce(t *testing.T) {
	s := waitingForLuis(t)
	s.hear(gm, "/combate")
	s.fire(0)
	s.fire(0)
	pass, first := s.fire(0)[0].Buttons[0][0].Data, s.state().Fight.Current()
	if s.press(ana, group, pass); s.state().Fight.Current() != first {
		t.Fatal("a player has passed with the GM's button")
	}
	s.press(gm, group, pass)
	second := s.state().Fight.Current()
	if s.press(gm, group, pass); second == first || s.state().Fight.Current() != second {
		t.Errorf("the turn went from %d to %d, and then to %d", first, second, s.state().Fight.Current())
	}
}

func TestALaterConsoleFiresTheRemindersOfAnEarlierOne(t *testing.T) {
	table := consoletest.New(t, bottest.SeededGame(1))
	table.Play("gm: /partida 1942 Lenta\nana: /ficha Winston\n| F9 D8 I6 P9\ngm: /regla recordar 24h\ngm: /pedir sigilo 15\n")
	table.Restart()
	if heard := table.Play("(after 25h)\n"); strings.Count(heard, "tirar Sigilo") != 1 {
		t.Errorf("after a restart and a day, the table hears %q", heard)
	}
}
