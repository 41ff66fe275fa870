package bot_test

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"cronista/internal/bot"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/locale"
)

// FuzzCommand sends any command, with any arguments, in the middle of a fight. The bot must answer it
// without failing, in words that its catalogue has and with buttons that Telegram would take.
func FuzzCommand(f *testing.F) {
	for i, cmd := range commands.All {
		for _, lang := range languages() {
			for example := range strings.Lines(lang.Say(cmd.Usage())) {
				_, args, _ := strings.Cut(strings.TrimSpace(example), " ")
				f.Add(uint8(i), uint8(len(example)), args)
			}
		}
		for j, args := range oddArguments {
			f.Add(uint8(i), uint8(j), args)
		}
	}
	rigs := make([]*rig, len(rulesetIDs))
	for i, id := range rulesetIDs {
		r, closeRig := newRig(f, bot.Config{})
		f.Cleanup(closeRig)
		r.seat(id)
		for _, line := range []string{"/regla dados_de_mesa sí", "/regla recordar 24h", "/sesion", "/pnj Zombi\n" + r.attributes(6), "/combate Zombi x3", "/ts Marta: sigilo", "/pedir buscar"} {
			r.say(gm, group, line)
		}
		rigs[i] = r
	}
	f.Fuzz(func(t *testing.T, command, setting uint8, args string) {
		if !utf8.ValidString(args) || utf8.RuneCountInString(args) > 4096 || strings.Contains(args, "⟦") {
			t.Skip("Telegram sends no such text")
		}
		r, who := rigs[int(setting)%len(rigs)], either(setting&4 == 0, gm, ana)
		m := r.message(who, either(setting&8 == 0, group, privateWith(who)), "/"+commands.All[int(command)%len(commands.All)].Name.Spanish+" "+args)
		r.played = nil
		// Each input meets the same game, so that a failure can be played again alone.
		var tasks []chat.Task
		err := r.db.Update(func(tx *eventlog.Tx) (err error) {
			if tasks, err = r.bot.Handle(tx, chat.Update{Message: m}); err == nil {
				err = errRolledBack
			}
			return err
		})
		defer r.errors.Reset()
		if said := texts(tasks); !errors.Is(err, errRolledBack) || r.errors.Len() > 0 || len(tasks) == 0 || strings.Contains(said, "⟦") {
			t.Fatalf("%s\ngave %v, logged %q and said %q", m.Text, err, &r.errors, said)
		}
		for _, data := range buttonsOf(tasks, m.Chat.ID) {
			if len(data) > chat.MaxData {
				t.Fatalf("%s gave a button with the data %q", m.Text, data)
			}
		}
	})
}

var errRolledBack = errors.New("rolled back")

var oddArguments = []string{"", ":", ",", "+", "-", "=", "#", "§", "§99:", "contra", "con", "x", "0", "y y", "Marta:", "Zombi 1", "(", "dados 1", "[[ ]]", "\u00a0−"}

func languages() []locale.Printer {
	return []locale.Printer{locale.For(event.Spanish), locale.For(event.English)}
}
