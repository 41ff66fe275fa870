package bot_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"cronista/internal/bot"
	"cronista/internal/bot/lobby"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/locale"
	"cronista/internal/rules"
)

func listed(menu *chat.Menu) string {
	var names []string
	for _, item := range menu.Items {
		names = append(names, item.Command)
	}
	return strings.Join(names, " ")
}

// menusOf returns the menus that some tasks set, by "CHAT" or "CHAT/USER". One taken away is "".
func menusOf(tasks []chat.Task) map[string]string {
	menus := map[string]string{}
	for _, task := range tasks {
		if m := task.Menu; m != nil {
			menus[strings.TrimSuffix(fmt.Sprint(m.Chat, "/", m.User), "/0")] += listed(m)
		}
	}
	return menus
}

// sets fails unless some tasks set just these menus, each given as "CHAT: a command in it" or "CHAT: none".
func (r *rig) sets(tasks []chat.Task, want ...string) {
	r.t.Helper()
	got := menusOf(tasks)
	for _, w := range want {
		where, command, _ := strings.Cut(w, ": ")
		if menu, set := got[where]; !set || !slices.Contains(strings.Fields(either(menu == "", "none", menu)), command) {
			r.failf("set the menus %q, want %q", got, want)
		}
	}
	if len(got) != len(want) {
		r.failf("set the menus %q, want %q", got, want)
	}
}

func (r *rig) replyTo(from, to chat.Person, text string) []chat.Task {
	r.t.Helper()
	m := r.message(from, group, text)
	m.ReplyTo = &chat.Message{Chat: group, ID: 1, From: to}
	return r.handle(chat.Update{Message: m})
}

func emptyRig(t *testing.T) *rig {
	t.Helper()
	r, closeRig := newRig(t, bot.Config{})
	t.Cleanup(closeRig)
	return r
}

// withPrivateChats returns a table at which the GM and Ana have written in private, and Luis has not.
func withPrivateChats(t *testing.T) *rig {
	t.Helper()
	r := seated(t, bot.Config{})
	r.sets(r.say(gm, privateWith(gm), "/start"), "1: nota")
	r.sets(r.say(ana, privateWith(ana), "/start"), "2: crear")
	return r
}

func TestTheMenusOfOneRuleset(t *testing.T) {
	r := emptyRig(t)
	got := menusOf(slices.Concat(
		r.say(gm, group, "/partida 1942 Prueba"), r.say(ana, group, "/t 1d6"),
		r.say(gm, privateWith(gm), "/start"), r.say(ana, privateWith(ana), "/start"),
	))
	for where, want := range map[string]string{
		"-100":   "t ficha atacar turno crear ayuda pv equipo auxilios deshacer resumen wiki",
		"-100/1": "sesion escena pedir t como combate atacar turno pnj ficha grupo pv estado deshacer fin px ayuda ts dia resumen wiki buscar cronica equipo revelar",
		"2":      "t ficha susurro crear ayuda pv equipo deshacer resumen wiki grupo mesa",
		"1":      "nota susurro t pnj ficha grupo pv estado deshacer revisar publicar px ayuda mesa resumen wiki buscar cronica equipo revelar reglas contador regla arma poner",
	} {
		if got[where] != want {
			t.Errorf("the menu of %s is\n%s, want\n%s", where, got[where], want)
		}
	}
}

func TestMenusFitTheirRoleAndRuleset(t *testing.T) {
	for _, ruleset := range rules.Bundled() {
		r := emptyRig(t)
		for where, menu := range menusOf(slices.Concat(
			r.say(gm, group, "/campaign "+ruleset.ID), r.say(ana, group, "/t 1d6"),
			r.say(gm, privateWith(gm), "/start"), r.say(ana, privateWith(ana), "/start"),
		)) {
			isGM, names := where == "1" || where == "-100/1", strings.Fields(menu)
			if len(names) > either(isGM, 25, 12) || !slices.Contains(names, "help") {
				t.Errorf("%s, %s: the menu is too long or lacks the help: %s", ruleset.ID, where, menu)
			}
			for _, name := range names {
				if spec := commands.Lookup(name); name != spec.Name.English || spec.GM && !isGM || !spec.UsefulIn(ruleset) {
					t.Errorf("%s, %s: /%s does not belong", ruleset.ID, where, name)
				}
			}
		}
	}
}

func TestDefaultMenusLeadToACampaign(t *testing.T) {
	var got []string
	for _, menu := range bot.Menus() {
		got = append(got, fmt.Sprintf("%q %v %s", menu.Language, menu.Private, listed(&menu)))
	}
	want := []string{
		`"" false partida t ayuda`, `"" true start partida t ayuda`,
		`"es" false partida t ayuda`, `"es" true start partida t ayuda`,
		`"en" false campaign roll help`, `"en" true start campaign roll help`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("the default menus are %q, want %q", got, want)
	}
}

// The limits are those of BotCommand in the Bot API.
func TestEveryCommandCanBeInAMenu(t *testing.T) {
	telegramName := regexp.MustCompile(`^[a-z0-9_]{1,32}$`)
	for _, spec := range commands.All {
		for _, lang := range []event.Language{event.Spanish, event.English} {
			if brief := locale.For(lang).Say(spec.Brief()); !telegramName.MatchString(spec.Name.In(lang)) || utf8.RuneCountInString(brief) > 256 {
				t.Errorf("Telegram would refuse /%s · %s", spec.Name.In(lang), brief)
			}
		}
		if spec.GM && spec.Menu.Player != 0 || !spec.Anywhere && spec.Menu.NoCampaign != 0 {
			t.Errorf("/%s is ranked for people who cannot use it", spec.Name.Spanish)
		}
	}
}

func TestAMenuIsSentOnlyWhenItChanges(t *testing.T) {
	r := withPrivateChats(t)
	r.restart()
	r.sets(r.say(ana, group, "/t sigilo 15"))
	r.sets(r.say(ana, privateWith(ana), "/t sigilo 15"))
	r.sets(r.say(gm, group, "/regla puntos_atributo 25"))
	r.sets(r.say(gm, group, "/regla supresion no"))
	r.sets(r.say(gm, group, "/regla auxilios no"), "-100: grupo")
	r.sets(r.say(gm, group, "/deshacer"), "-100: auxilios")
	r.sets(r.say(gm, group, "/regla token sí"), "-100/1: token")
	r.sets(r.say(gm, privateWith(gm), "/regla idioma en"), "-100: sheet", "-100/1: session", "1: note", "2: create")
}

func TestAGMsMenusComeAndGoWithTheRole(t *testing.T) {
	r := withPrivateChats(t)
	r.sets(r.replyTo(gm, ana, "/master"), "-100/2: sesion", "2: nota")
	r.sets(r.replyTo(gm, luis, "/master"), "-100/3: sesion")
	r.restart()
	r.sets(r.replyTo(gm, ana, "/master quitar"), "-100/2: none", "2: crear")
}

func TestMenusGoWithTheirCampaign(t *testing.T) {
	r := withPrivateChats(t)
	r.sets(r.say(gm, group, "/partida confirmar moderno Otra"), "-100: cordura", "-100/1: cordura", "1: rotura")
	r.sets(r.say(gm, group, "/partida confirmar retomar Prueba"), "-100: auxilios", "-100/1: revelar", "1: nota")
	r.sets(r.say(gm, privateWith(gm), "/eliminar confirmar"), "-100: none", "-100/1: none", "1: none", "2: none")
	r.sets(r.say(gm, group, "/t 1d6"))
}

func TestAPrivateMenuFollowsItsCampaign(t *testing.T) {
	r := withPrivateChats(t)
	other := chat.Chat{ID: -200}
	r.sets(r.say(ana, other, "/campaign ryf3 Second"), "-200: sheet", "-200/2: session", "2: note")
	r.sets(r.say(ana, privateWith(ana), "/mesa Prueba"), "2: crear")
	r.sets(r.handle(chat.Update{Departure: &chat.Departure{Chat: group.ID, User: ana.ID}}), "2: note")
	r.sets(r.say(ana, group, "/t 1d6"), "2: crear")
	r.sets(r.say(gm, group, "/eliminar confirmar"), "-100: none", "-100/1: none", "1: none", "2: note")
}

func TestMenusFollowAGroupToItsNewID(t *testing.T) {
	r := withPrivateChats(t)
	moved := chat.Update{Migration: &chat.Migration{From: group.ID, To: -300}}
	r.sets(r.handle(moved), "-300: ficha", "-300/1: sesion")
	r.sets(r.handle(moved))
	r.sets(r.say(ana, chat.Chat{ID: -300}, "/t 1d6"))
}

func TestMenusAreSentAgainWhenTheBotOrAGMComesBack(t *testing.T) {
	r := seated(t, bot.Config{})
	standing := func(was, now chat.Standing) []chat.Task {
		return r.handle(chat.Update{Membership: &chat.Membership{Chat: group, By: gm, Time: r.clock, Was: was, Now: now}})
	}
	r.sets(standing(chat.Member, chat.Absent))
	r.sets(standing(chat.Absent, chat.Member), "-100: ficha", "-100/1: sesion")
	r.sets(standing(chat.Member, chat.Admin))
	r.handle(chat.Update{Arrival: &chat.Arrival{Chat: group.ID, Users: []event.UserID{pepe.ID}}})
	r.sets(r.say(ana, group, "/t 1d6"))
	r.handle(chat.Update{Arrival: &chat.Arrival{Chat: group.ID, Users: []event.UserID{gm.ID}}})
	r.sets(r.say(ana, group, "/t 1d6"), "-100: ficha", "-100/1: sesion")
}

func TestACampaignWithNoMenusGetsThemOnItsFirstUse(t *testing.T) {
	r := seated(t, bot.Config{})
	must(t, r.db.Update(func(tx *eventlog.Tx) error {
		work := r.bot.Campaigns.Work(tx)
		lobby.New(work, r.bot.Identity).ForgetMenus(group.ID)
		return work.Save()
	}))
	r.sets(r.say(ana, group, "/t sigilo"), "-100: ficha", "-100/1: sesion")
	r.sets(r.say(ana, group, "/t sigilo"))
}

func TestMenusThatWereRolledBackAreSentAgain(t *testing.T) {
	r := seated(t, bot.Config{})
	u, full := chat.Update{Message: r.message(gm, group, "/regla idioma en")}, errors.New("the disk is full")
	if err := r.db.Update(func(tx *eventlog.Tx) error {
		_, err := r.bot.Handle(tx, u)
		return errors.Join(err, full)
	}); !errors.Is(err, full) {
		t.Fatal(err)
	}
	r.sets(r.handle(u), "-100: sheet", "-100/1: session")
}

func TestNobodyCanKeepMenusChanging(t *testing.T) {
	r := seated(t, bot.Config{})
	r.sets(r.say(pepe, privateWith(pepe), "/start"))
	r.sets(r.say(pepe, chat.Chat{ID: -200}, "/t 1d6"))
	calls := 0
	for i := range 61 {
		calls += len(menusOf(r.say(gm, group, "/regla idioma "+either(i%2 == 0, "en", "es"))))
	}
	if calls > 40 {
		t.Errorf("61 changes of language set %d menus", calls)
	}
	r.say(gm, group, "/regla idioma es")
	r.clock = r.clock.Add(time.Hour)
	r.sets(r.say(ana, group, "/t 1d6"), "-100: ficha", "-100/1: sesion")
}
