package bot_test

import (
	"errors"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"cronista/internal/bot"
	"cronista/internal/bot/bottest"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/posts"

	"cronista/internal/chat"
	"cronista/internal/console/consoletest"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal/verify"
)

func seated(t *testing.T, config bot.Config) *rig {
	t.Helper()
	t.Parallel()
	return tableOf(t, "1942", config)
}

func tableOf(t *testing.T, ruleset string, config bot.Config) *rig {
	t.Helper()
	r, closeRig := newRig(t, config)
	t.Cleanup(closeRig)
	r.seat(ruleset)
	return r
}

func expect(t *testing.T, said, want string) {
	t.Helper()
	if !strings.Contains(said, want) {
		t.Errorf("the bot said %q, which lacks %q", said, want)
	}
}

// trapdoor is a source of chance that can be made to panic.
type trapdoor struct {
	io.Reader
	open bool
}

func (d *trapdoor) Read(p []byte) (int, error) {
	if d.open {
		panic("no chance")
	}
	return d.Reader.Read(p)
}

func TestAPanicRefusesOneCommandAndLeavesNothing(t *testing.T) {
	chance := &trapdoor{Reader: rand.NewChaCha8([32]byte{})}
	r := seated(t, bot.Config{Chance: chance})
	r.say(gm, group, "/sesion")
	var tasks []chat.Task
	err := r.db.Update(func(tx *eventlog.Tx) error {
		for _, line := range []string{"/pv Marta: -1", "/fin", "/pv Marta: -2"} {
			chance.open = line == "/fin"
			more, err := r.bot.Handle(tx, chat.Update{Message: r.message(gm, group, line)})
			if tasks = append(tasks, more...); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil || !r.state().Open || r.state().Active(ana.ID).Condition.HP != 21 {
		t.Errorf("after the batch: %v, session open %v, %+v", err, r.state().Open, r.state().Active(ana.ID).Condition)
	}
	expect(t, texts(tasks), "Algo ha fallado")
	expect(t, r.errors.String(), "panic")
	bottest.CheckReplay(t, r.bot, r.db, r.campaign())
}

func TestABatchThatIsNotCommittedRollsTheSameDiceAgain(t *testing.T) {
	r := seated(t, bot.Config{})
	roll := chat.Update{Message: r.message(ana, group, "/t 10d100")}
	var lost []chat.Task
	err := r.db.Update(func(tx *eventlog.Tx) error {
		lost, _ = r.bot.Handle(tx, roll)
		return errRolledBack
	})
	if !errors.Is(err, errRolledBack) {
		t.Fatal(err)
	}
	if again := texts(r.handle(roll)); again != texts(lost) || r.state().Rolls != 1 {
		t.Errorf("first %q, then %q, with %d rolls", texts(lost), again, r.state().Rolls)
	}
}

func TestTheFirstRollAfterARestartRenewsTheSeal(t *testing.T) {
	r := seated(t, bot.Config{})
	first := r.state().Seal
	r.say(ana, group, "/t sigilo")
	r.restart()
	r.say(ana, group, "/t xyzzy")
	if r.state().Seal != first {
		t.Error("the seal changed with no roll after a restart")
	}
	expect(t, texts(r.say(ana, group, "/t sigilo")), "Sello")
	if said := texts(r.say(ana, group, "/t sigilo")); strings.Contains(said, "Sello") || r.state().Seal == first {
		t.Errorf("the seal was not renewed exactly once: %s", said)
	}
	bottest.CheckVerifies(t, r.db, r.campaign())
}

func TestTheRateLimitGoesByTheMessagesOwnTimes(t *testing.T) {
	r := seated(t, bot.Config{RateLimit: 3})
	r.clock = r.clock.Add(time.Minute)
	var said []string
	for range 5 {
		said = append(said, texts(r.say(ana, group, "/t 1d6")))
	}
	expect(t, said[3], "hasta 3 órdenes")
	if said[4] != "" || r.state().Rolls != 3 {
		t.Errorf("a flood made %d rolls and was answered with %q", r.state().Rolls, said[4])
	}
	expect(t, texts(r.say(luis, group, "/t 1d6")), "nº 4")
	r.clock = r.clock.Add(time.Minute)
	expect(t, texts(r.say(ana, group, "/t 1d6")), "nº 5")
}

func TestLimitsAreRefusedByName(t *testing.T) {
	r := seated(t, bot.Config{Allow: []event.UserID{gm.ID}})
	r.say(gm, group, "/sesion")
	for _, c := range []struct {
		who        chat.Person
		in         chat.Chat
		line, want string
	}{
		{pepe, chat.Chat{ID: -200}, "/partida 1942 Otra", "Este bot es privado"},
		{gm, group, "/escena " + strings.Repeat("a", parse.MaxTitle+1), "120 caracteres"},
		{gm, group, "/pnj Recluta x51", "de 1 a 50 copias"},
		{gm, group, "/horda Recluta 10001", "de 1 a 10000"},
		{ana, group, "/equipo +Cuerda x10000", "9999"},
		{ana, group, "/poner nombre " + strings.Repeat("a", 49), "48 caracteres"},
		{ana, group, "/pv -1000001", "millón"},
	} {
		before := r.state().Seq
		expect(t, texts(r.say(c.who, c.in, c.line)), c.want)
		if r.state().Seq != before {
			t.Errorf("%.40s changed the game", c.line)
		}
	}
	expect(t, texts(r.say(ana, group, strings.Repeat("[[1d6]] ", posts.MaxInlineRolls+1))), "caben 20 tiradas")
	if r.state().Rolls != 0 {
		t.Errorf("a post over the limit made %d rolls", r.state().Rolls)
	}
}

func TestADraftSurvivesARestart(t *testing.T) {
	t.Parallel()
	table := consoletest.New(t, bottest.SeededGame(0))
	table.Play("gm: /partida apoptosis Prueba\nana (button): Crear\nana (private, button): 1\nana (private, button): 1")
	table.Restart()
	expect(t, table.Play("ana (private): Gorrión"), "Gorrión entra en la historia")
}

func TestALinkNeedsItsInvitation(t *testing.T) {
	r := seated(t, bot.Config{})
	expect(t, texts(r.say(pepe, privateWith(pepe), "/start "+string(r.campaign())+"_guess_crear_0")), "Ese enlace")
	expect(t, texts(r.press(pepe, privateWith(pepe), string(r.campaign())+"||/ficha Marta")), "ya no se juega aquí")
}

func TestEverySealPostedIsTheHashOfItsRecord(t *testing.T) {
	r := seated(t, bot.Config{})
	said := texts(r.say(gm, group, "/sesion")) + texts(r.say(gm, group, "/fin")) + texts(r.say(ana, group, "/auditar"))
	r.restart()
	said += texts(r.say(ana, privateWith(ana), "/n Corro [[sigilo]]."))
	seals := verify.Kept(regexp.MustCompile(`(?m)^[0-9a-f]{64}\b`).FindAllString(said, -1))
	if len(seals) != 3 {
		t.Fatalf("%d seals in: %s", len(seals), said)
	}
	log := bottest.OpenLog(t, r.db, r.campaign())
	if report, err := verify.Log(log, event.Viewer{}, seals); err != nil || !report.Intact() {
		t.Errorf("%v %s", err, report.Text(log.Printer()))
	}
}
