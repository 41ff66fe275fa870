//go:build unix

package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"syscall"
	"testing"
	"time"

	"cronista/internal/telegram/telegramtest"
)

// load has the tables roll and talk, with short random pauses, for up to a few dozen messages.
func load(chance *rand.Rand, tables []*table) {
	for range 1 + chance.IntN(30) {
		tb := tables[chance.IntN(len(tables))]
		if motive := tb.step(); chance.IntN(3) == 0 {
			tb.gm.Say(tb.group, "La niebla sigue tras el "+motive)
		}
		time.Sleep(time.Duration(chance.IntN(3000)) * time.Microsecond)
	}
}

// lives follows a table's rolls from one process to the next.
type lives struct {
	*table
	stored      []roll
	commitments map[string]bool
}

// check expects what a dead bot left to hold all that it announced, and its rolls to be under a
// seal of their own.
func (l *lives) check() {
	l.t.Helper()
	rolls := l.rolls()
	l.checkAnnounced(rolls)
	if fresh := rolls[len(l.stored):]; len(fresh) > 0 {
		sealed := fresh[0].Commitment
		if l.commitments[sealed] || fresh[len(fresh)-1].Commitment != sealed {
			l.t.Errorf("the seal was not renewed exactly once for rolls %d to %d of %s", fresh[0].N, len(rolls), l.title)
		}
		l.commitments[sealed] = true
	}
	l.stored = rolls
}

// busyGM corrects a post, publishes it and has a reminder fall due, over and over.
type busyGM struct {
	*table
	channel int64
	post    message
	edits   int
}

func newBusyGM(h *host) *busyGM {
	tb := h.table("La cripta")
	g := &busyGM{table: tb, channel: tb.Channel("cronicas", tb.gm), post: tb.gm.Say(tb.group, "Hito 0.")}
	tb.ask(tb.gm, fmt.Sprintf("/regla zona Etc/GMT%+d", time.Now().UTC().Hour()-12), "zona") // where it is noon
	tb.ask(tb.gm, "/regla recordar 1min", "recordar")
	tb.ask(tb.gm, publish, "He publicado")
	return g
}

func (g *busyGM) work() {
	if g.edits++; g.edits%10 == 0 { // a post takes only so many edits
		g.post = g.gm.Say(g.group, "Sigue.")
	}
	g.gm.Edit(g.post, fmt.Sprintf("Hito %d.", g.edits))
	g.gm.Say(g.group, publish)
	// Setting the rule afresh forgets the last reminder, and the request is old enough for another.
	old := time.Now().Add(-90 * time.Second).Unix()
	for _, text := range []string{"/regla recordar no", "/regla recordar 1min", "/pedir sigilo"} {
		g.gm.Post(g.group, message{Text: text, Date: old})
	}
}

func (g *busyGM) reminders() int { return strings.Count(strings.Join(g.written(), "\n"), "⏰") }

// check expects every edit to be stored once, the channel to have the last, and reminders to go on.
func (g *busyGM) check() {
	g.t.Helper()
	g.WaitConfirmed()
	before := g.reminders()
	g.work()
	eventually(g.t, "one more reminder", func() bool { return g.reminders() > before })
	last := fmt.Sprintf("Hito %d.", g.edits)
	eventually(g.t, "the channel to have "+last, func() bool {
		g.gm.Say(g.group, publish) // it is refused while an earlier one is under way
		time.Sleep(100 * time.Millisecond)
		posted := g.Messages(g.channel)
		return len(posted) == 1 && strings.Contains(posted[0].Text, last)
	})
	same(g.t, "the edits stored", g.edits, strings.Count(g.journal("export", "--gm", "--campaign", g.title), `\"type\":\"edit\"`))
	g.verify(g.seals()...)
}

func TestKillsLoseNothingAndRollNothingTwice(t *testing.T) {
	t.Parallel()
	kills := 12
	if long() {
		kills = 1000
	}
	h := newHost(t, "CRONISTA_RATE_LIMIT=0")
	h.start()
	tables := []*table{h.table("La niebla"), h.table("El puente"), h.table("Las dunas")}
	var watched []*lives
	for _, tb := range tables {
		tb.roll()
		watched = append(watched, &lives{table: tb, commitments: map[string]bool{}})
	}

	gm := newBusyGM(h)

	chance := rand.New(rand.NewPCG(1, 2))
	for life := range kills {
		// Most die in full swing, however slow the machine; every sixth, at some point of starting.
		if life%6 != 5 {
			load(chance, tables)
			tables[chance.IntN(len(tables))].roll()
		}
		gm.work()
		load(chance, tables)
		h.bot.signal(syscall.SIGKILL)
		for _, l := range watched {
			l.check()
		}
		h.bot = h.launch("telegram")
	}

	rolled, told, sealed := 0, 0, 0
	for _, l := range watched {
		l.audit()
		l.check()
		same(t, "seals posted", len(l.commitments), len(l.seals()))
		l.ask(l.gm, "/fin", "Fin de la sesión")
		mentions(t, l.verify(l.seals()...), fmt.Sprint("Checked die by die: ", len(l.steps)))
		rolled, sealed = rolled+len(l.steps), sealed+len(l.commitments)
		for _, times := range l.announced() {
			told += len(times)
		}
	}
	gm.check()
	t.Logf("%d kills, %d rolls under %d seals, %d announcements, %d edits, %d reminders", kills, rolled, sealed, told, gm.edits, gm.reminders())
}

func TestStoppingRepeatsNoReply(t *testing.T) {
	t.Parallel()
	tb, chance := playing(t, "CRONISTA_RATE_LIMIT=0"), rand.New(rand.NewPCG(3, 4))
	for range 3 {
		load(chance, []*table{tb})
		tb.stop()
		same(t, "the files", []string{"cronista.db"}, listing(t, tb.dir))
		tb.start()
	}
	tb.audit()
	for motive, told := range tb.announced() {
		same(t, "replies to "+motive, 1, len(told))
	}
}

func TestStoppingDoesNotWaitForAStuckReply(t *testing.T) {
	t.Parallel()
	tb := playing(t)
	stuck := tb.Inject(telegramtest.Fault{Method: "sendMessage", Hang: true})
	tb.step()
	stuck.Wait(1)
	tb.stop()
	stuck.Lift()
	tb.start()
	tb.audit()
}
