package bot_test

import (
	"cmp"
	"errors"
	"testing"

	"cronista/internal/bot"
	"cronista/internal/bot/bottest"
	"cronista/internal/bot/command"
	"cronista/internal/chat"
	"cronista/internal/eventlog"
)

// A visitor shares the bot's campaigns, and neither way in misses what the other does.
func TestAVisitMeetsTheChat(t *testing.T) {
	r := seated(t, bot.Config{})
	id := r.campaign()
	openSession := func(who chat.Person) error {
		visit := r.bot.Visit(id, who, func(c *command.Context) error {
			a := c.Game.Begin()
			err := a.OpenSession("El pozo")
			_, uncommitted := c.Commit(a)
			return cmp.Or(err, uncommitted)
		})
		return r.db.Update(func(tx *eventlog.Tx) error {
			_, err := visit(tx, chat.Found{Standings: map[chat.Seat]chat.Standing{{Chat: group.ID, User: who.ID}: chat.Member}})
			return err
		})
	}
	if err := openSession(ana); !errors.Is(err, bot.ErrNotGM) {
		t.Errorf("a player's visit gave %v", err)
	}
	must(t, openSession(gm))
	r.say(ana, group, "Me asomo.")
	expect(t, r.posts()[0].Text.String(), "Me asomo.")
	bottest.CheckReplay(t, r.bot, r.db, id)

	r.handle(chat.Update{Departure: &chat.Departure{Chat: group.ID, User: gm.ID}})
	if err := openSession(gm); !errors.Is(err, bot.ErrNotGM) {
		t.Errorf("the visit of a GM who has left gave %v", err)
	}
}

func TestATimerThatNothingSetsIsLogged(t *testing.T) {
	r := seated(t, bot.Config{})
	must(t, r.db.Update(func(tx *eventlog.Tx) error {
		_, err := r.bot.Handle(tx, chat.Update{Timer: &chat.Timer{Key: chat.TimerKey{Campaign: r.campaign(), Name: "nudge"}}})
		return err
	}))
	expect(t, r.errors.String(), "nudge")
}
