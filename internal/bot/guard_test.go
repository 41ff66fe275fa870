package bot

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cronista/internal/bot/chat"
)

func tableOf(t *testing.T, ruleset string) *rig {
	t.Helper()
	r, closeRig := newRig(t, Config{})
	t.Cleanup(closeRig)
	r.seat(ruleset)
	return r
}

// says fails unless some tasks show a phrase.
func (r *rig) says(phrase string, tasks []chat.Task) {
	r.t.Helper()
	if said := texts(tasks); !strings.Contains(said, phrase) {
		r.failf("no %q in: %s", phrase, said)
	}
}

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
			r, closeRig := newRig(t, Config{Chance: rand.NewChaCha8([32]byte{byte(seed)})})
			t.Cleanup(closeRig)
			r.seat(ruleset)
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
	r := tableOf(t, "1942")
	r.says("demasiadas palabras", r.say(ana, group, "/t "+strings.Repeat("zq ", 1300)+"15"))
	r.says("demasiadas palabras", r.say(ana, group, "/atacar "+strings.Repeat("zq 1 ", 800)))
	r.says("demasiados objetos", r.say(ana, group, "/equipo "+strings.Repeat("+zq,", 1000)))
}

func TestAStrayPressRewritesNothing(t *testing.T) {
	r := tableOf(t, "1942")
	r.say(ana, group, "/t sigilo")
	asked := r.button("Tirar", r.say(gm, group, "/pedir buscar"))
	for _, data := range []string{string(r.campaign()) + "||/tiradas antes 9", asked} {
		tasks := r.handle(chat.Update{Press: &chat.Press{ID: "1", Chat: group, Message: 1, From: ana, Time: r.clock, Data: data, Stray: true}})
		r.says("Marta", tasks)
		if slices.ContainsFunc(tasks, func(task chat.Task) bool { return task.Edit != nil }) {
			t.Errorf("%s edited the message", data)
		}
	}
}

func TestLeavingTheGroupClosesThePrivateChat(t *testing.T) {
	r := tableOf(t, "1942")
	_, invitation, _ := strings.Cut(r.button("Crear", r.say(pepe, group, "/crear")), "?start=")
	r.handle(chat.Update{Departure: &chat.Departure{Chat: group.ID, User: ana.ID}})

	seq := r.state().Seq
	r.says("Saliste del grupo", r.say(ana, privateWith(ana), "/start "+invitation))
	r.say(ana, privateWith(ana), "/n Sigo aquí.")
	if r.state().Seq != seq {
		t.Error("someone who left has added to the story")
	}
	r.say(ana, group, "/mesa")
	r.says("Marta", r.say(ana, privateWith(ana), "/ficha"))
}

func TestAFightsButtonsActOnce(t *testing.T) {
	r := tableOf(t, "apoptosis")
	r.say(luis, group, "/retirar Bruno")
	r.say(ana, group, "/equipo +Katana, +Ballesta")
	more := r.button("Zombi ×3", r.say(gm, group, "/combate"))
	r.press(gm, group, more)
	r.says("Ese turno ya ha pasado", r.press(gm, group, more))

	for r.state().Character(r.state().Fight.Current()).NPC {
		r.say(gm, group, "/turno")
	}
	attack := r.button("Zombi 1", r.say(ana, group, "/combate"))
	first, second := r.button("Katana", r.press(ana, group, attack)), r.button("Katana", r.press(ana, group, attack))
	r.says("Ataque", r.press(ana, group, first))
	r.says("Ese turno ya ha pasado", r.press(ana, group, second))
	r.says("está en combate", r.say(ana, group, "/retirar Marta"))
}

func TestAPrivateEditFindsItsCampaign(t *testing.T) {
	r := tableOf(t, "1942")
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
		r := tableOf(t, "moderno")
		r.say(gm, group, "/poner Marta: demencia 1")
		r.says("rotura", r.say(ana, group, command+"Miro dentro. [[cordura 90 3/3]]"))
	}
}

func TestAPlayerCannotBendAnothersRoll(t *testing.T) {
	r := tableOf(t, "apoptosis")
	r.say(gm, group, "/combate Zombi")
	r.says("Solo el máster modifica", r.say(ana, group, "/t sigilo contra Zombi: buscar -8"))

	r.say(ana, group, "/t sigilo token")
	r.say(gm, group, "/token Marta")
	returned := r.state().Active(ana.ID).Condition.Token
	r.says("Marta", r.say(luis, privateWith(luis), "/t buscar contra Marta: sigilo"))
	if token := r.state().Active(ana.ID).Condition.Token; token != returned {
		t.Errorf("her token went from %q to %q", returned, token)
	}

	r.say(gm, group, "/pedir buscar")
	r.says("en el grupo", r.say(ana, privateWith(ana), "/responder"))
}

func TestAPlayersPostPicksNoTopicToRecord(t *testing.T) {
	r := tableOf(t, "1942")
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
	r := tableOf(t, "1942")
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
	r := tableOf(t, "1942")
	r.say(ana, group, "/poner Idiomas 3")
	if said := texts(r.say(ana, group, "/poner lenguas inglés, alemán")); strings.Contains(said, "⚠️") {
		t.Errorf("her own and one more gave: %s", said)
	}
	r.says("da 1 además de la natal", r.say(ana, group, "/poner lenguas inglés, alemán, ruso"))
	r.says("da 0 además de la natal", r.say(pepe, group, "/ficha Otto\n"+r.attributes(7)+"\nLenguas: alemán, ruso"))
}

func TestACountIsNoPartOfAnNPCsName(t *testing.T) {
	r := tableOf(t, "1942")
	r.says("/pnj Matón x3", r.say(gm, privateWith(gm), "/pnj Matón x3\n"+r.attributes(5)))
	r.says("Matón 3", r.say(gm, privateWith(gm), "/pnj Matón x3"))
}
