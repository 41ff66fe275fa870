package bot_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cronista/internal/bot"

	"cronista/internal/chat"
)

// button returns the data of the group's first button whose label has a phrase.
func (r *rig) button(label string, tasks []chat.Task) string {
	r.t.Helper()
	for _, task := range tasks {
		if task.Send == nil {
			continue
		}
		for _, button := range slices.Concat(task.Send.Buttons...) {
			if strings.Contains(button.Label, label) {
				return button.Data + button.URL
			}
		}
	}
	r.failf("no button %q in: %s", label, texts(tasks))
	return ""
}

func TestARefusedPostSaysTheSameWhateverItsDice(t *testing.T) {
	rolls := []string{"belleza", "sigilo 15 token", "cordura 90 1d100/1d100", "iniciativa", "1d100", "zzz"}
	for _, ruleset := range []string{"apoptosis", "moderno"} {
		var refusals [2][]string
		for seed := range refusals {
			r := tableOf(t, ruleset, bot.Config{Chance: rand.NewChaCha8([32]byte{byte(seed)})})
			for _, first := range rolls {
				for _, second := range rolls {
					refusals[seed] = append(refusals[seed], texts(r.say(ana, group, "[["+first+"]] [["+second+"]] [[zzz]]")))
				}
			}
			if r.state().Rolls != 0 {
				t.Fatalf("%s: a refused post rolled", ruleset)
			}
		}
		for i, refusal := range refusals[0] {
			words := func(said string) string { text, _, _ := strings.Cut(said, "[[{"); return text }
			if words(refusal) != words(refusals[1][i]) {
				t.Errorf("%s: one seed gives %q and another %q", ruleset, refusal, refusals[1][i])
			}
		}
	}
}

func TestLongArgumentsAreRefused(t *testing.T) {
	r := tableOf(t, "1942", bot.Config{})
	expect(t, texts(r.say(ana, group, "/t "+strings.Repeat("zq ", 1300)+"15")), "demasiadas palabras")
	expect(t, texts(r.say(ana, group, "/atacar "+strings.Repeat("zq 1 ", 800))), "demasiadas palabras")
	expect(t, texts(r.say(ana, group, "/equipo "+strings.Repeat("+zq,", 1000))), "demasiados objetos")
}

func TestAStrayPressRewritesNothing(t *testing.T) {
	r := tableOf(t, "1942", bot.Config{})
	r.say(ana, group, "/t sigilo")
	asked := r.button("Tirar", r.say(gm, group, "/pedir buscar"))
	for _, data := range []string{string(r.campaign()) + "||/tiradas antes 9", asked} {
		tasks := r.handle(chat.Update{Press: &chat.Press{ID: "1", Chat: group, Message: 1, From: ana, Time: r.clock, Data: data, Stray: true}})
		expect(t, texts(tasks), "Marta")
		if slices.ContainsFunc(tasks, func(task chat.Task) bool { return task.Edit != nil }) {
			t.Errorf("%s edited the message", data)
		}
	}
}

func TestLeavingTheGroupClosesThePrivateChat(t *testing.T) {
	r := tableOf(t, "1942", bot.Config{})
	_, invitation, _ := strings.Cut(r.button("Crear", r.say(pepe, group, "/crear")), "?start=")
	r.handle(chat.Update{Departure: &chat.Departure{Chat: group.ID, User: ana.ID}})

	seq := r.state().Seq
	expect(t, texts(r.say(ana, privateWith(ana), "/start "+invitation)), "No me consta")
	r.say(ana, privateWith(ana), "/n Sigo aquí.")
	if r.state().Seq != seq {
		t.Error("someone who left has added to the story")
	}
	r.say(ana, group, "/mesa")
	expect(t, texts(r.say(ana, privateWith(ana), "/ficha")), "Marta")
}

func TestAFightsButtonsActOnce(t *testing.T) {
	r := tableOf(t, "apoptosis", bot.Config{})
	r.say(luis, group, "/retirar Bruno")
	r.say(ana, group, "/equipo +Katana, +Ballesta")
	more := r.button("Zombi ×3", r.say(gm, group, "/combate"))
	r.press(gm, group, more)
	expect(t, texts(r.press(gm, group, more)), "Ese turno ya ha pasado")

	for r.state().Character(r.state().Fight.Current()).NPC {
		r.say(gm, group, "/turno")
	}
	attack := r.button("Zombi 1", r.say(ana, group, "/combate"))
	first, second := r.button("Katana", r.press(ana, group, attack)), r.button("Katana", r.press(ana, group, attack))
	expect(t, texts(r.press(ana, group, first)), "Ataque")
	expect(t, texts(r.press(ana, group, second)), "Ese turno ya ha pasado")
	expect(t, texts(r.say(ana, group, "/retirar Marta")), "está en combate")
}

func TestAPrivateEditFindsItsCampaign(t *testing.T) {
	r := tableOf(t, "1942", bot.Config{})
	note := r.message(gm, privateWith(gm), "/nota El teniente miente.")
	r.handle(chat.Update{Message: note})
	r.say(gm, chat.Chat{ID: -200}, "/partida 1942 Otra")

	seq := r.state().Seq
	edited := r.message(gm, privateWith(gm), "/nota El teniente calla.")
	edited.ID, edited.Edited = note.ID, true
	if r.handle(chat.Update{Message: edited}); r.state().Seq != seq+1 {
		t.Error("the edit was not recorded")
	}
}

func TestARollInAPostOffersTheRealityRoll(t *testing.T) {
	for _, command := range []string{"", "/n "} {
		r := tableOf(t, "moderno", bot.Config{})
		r.say(gm, group, "/poner Marta: demencia 1")
		expect(t, texts(r.say(ana, group, command+"Miro dentro. [[cordura 90 3/3]]")), "rotura")
	}
}

func TestAPlayerCannotBendAnothersRoll(t *testing.T) {
	r := tableOf(t, "apoptosis", bot.Config{})
	r.say(gm, group, "/combate Zombi")
	expect(t, texts(r.say(ana, group, "/t sigilo contra Zombi: buscar -8")), "Solo el máster modifica")

	r.say(ana, group, "/t sigilo token")
	r.say(gm, group, "/token Marta")
	returned := r.state().Active(ana.ID).Condition.Token
	expect(t, texts(r.say(luis, privateWith(luis), "/t buscar contra Marta: sigilo")), "Marta")
	if token := r.state().Active(ana.ID).Condition.Token; token != returned {
		t.Errorf("her token went from %q to %q", returned, token)
	}

	r.say(gm, group, "/pedir buscar")
	expect(t, texts(r.say(ana, privateWith(ana), "/responder")), "en el grupo")
}

func TestAPlayersPostPicksNoTopicToRecord(t *testing.T) {
	r := tableOf(t, "1942", bot.Config{})
	inTopic := func(who chat.Person, text string) uint64 {
		m := r.message(who, chat.Chat{ID: group.ID, Forum: true}, text)
		m.Topic = 9
		r.handle(chat.Update{Message: m})
		return r.state().Seq
	}
	if opened := inTopic(ana, "/n Amanece."); inTopic(luis, "¿Pedimos pizza?") != opened {
		t.Error("chatter was recorded")
	}
	if added := inTopic(gm, "/sesion"); inTopic(luis, "Me despierto.") == added {
		t.Error("story was not recorded")
	}
}

func TestExperienceIsGivenOnceAndUndoneWhole(t *testing.T) {
	r := tableOf(t, "1942", bot.Config{})
	r.say(gm, group, "/sesion")
	r.say(gm, group, "/px Marta, Ana 5")
	if xp := r.state().Active(ana.ID).Sheet.XP; xp != 5 || !r.state().Awarded {
		t.Errorf("she has %d", xp)
	}
	if r.say(gm, group, "/deshacer"); r.state().Awarded {
		t.Error("the session still counts as awarded")
	}
}

func TestLanguagesBeyondTheSkillAreQueried(t *testing.T) {
	r := tableOf(t, "1942", bot.Config{})
	r.say(ana, group, "/poner Idiomas 3")
	if said := texts(r.say(ana, group, "/poner lenguas inglés, alemán")); strings.Contains(said, "⚠️") {
		t.Errorf("her own and one more gave: %s", said)
	}
	expect(t, texts(r.say(ana, group, "/poner lenguas inglés, alemán, ruso")), "da 1 además de la materna")
	expect(t, texts(r.say(pepe, group, "/ficha Otto\n"+r.attributes(7)+"\nLenguas: alemán, ruso")), "da 0 además de la materna")
}

func TestACountIsNoPartOfAnNPCsName(t *testing.T) {
	r := tableOf(t, "1942", bot.Config{})
	expect(t, texts(r.say(gm, privateWith(gm), "/pnj Matón x3\n"+r.attributes(5))), "/pnj Matón x3")
	expect(t, texts(r.say(gm, privateWith(gm), "/pnj Matón x3")), "Matón 3")
}

func TestANoticeIsGivenOnceBetweenSessions(t *testing.T) {
	r := seated(t, bot.Config{})
	long := strings.Repeat("Era de noche. ", 20)
	for range 2 {
		expect(t, texts(r.say(ana, group, long)), "/conservar")
		if said := texts(r.say(ana, group, long)); said != "" {
			t.Errorf("the notice came again: %s", said)
		}
		r.say(gm, group, "/sesion")
		r.say(gm, group, "/fin")
	}
}
