package bot_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"cronista/internal/bot"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/locale"
	"cronista/internal/names"
)

var helpHeading = regexp.MustCompile(`(?m)^(/\w+) · `)

// suggested sums up a reply as the commands whose help it shows, and then its [buttons].
func suggested(tasks []chat.Task) string {
	var parts []string
	for _, task := range tasks {
		if task.Send == nil {
			continue
		}
		for _, heading := range helpHeading.FindAllStringSubmatch(task.Send.Text.String(), -1) {
			parts = append(parts, heading[1])
		}
		for _, button := range slices.Concat(task.Send.Buttons...) {
			parts = append(parts, "["+button.Label+"]")
		}
	}
	return strings.Join(parts, " ")
}

func TestSuggestions(t *testing.T) {
	const none = ""
	for _, table := range []struct {
		name, ruleset string
		from          chat.Person
		want          map[string]string
	}{
		{"a player in Spanish", "1942", ana, map[string]string{
			"/disparar a Bruno": "[/atacar a Bruno]", "/disparar": "[/atacar] [🎲 /t disparar]", "/golpear Bruno": "/atacar", "/matar": "/atacar",
			"/curar Bruno 3": "/pv /auxilios", "/salud": "/pv", "/vendar a Bruno": "[/auxilios a Bruno]", "/primeros_auxilios": "[/auxilios]",
			"/unirme": "[/crear]", "/pagar 5": "/dinero", "/cobrar 5": "/dinero", "/mochila": "[/equipo]", "/regalar Bruno: cuerda": "[/dar Bruno: cuerda]",
			"/tirada sigilo 15": "[/t sigilo 15]", "/lanzar": "/t", "/mejorar sigilo": "[/subir sigilo]", "/nivel": "/subir",
			"/comandos": "[/ayuda]", "/MENÚ": "[/ayuda]", "/envenenar Bruno": "/estado", "/descansar": "/aire", "/hablar": "/n /como", "/susurrar hola": "/susurro",
			"/historial": "[/tiradas]", "/cancelar": "/deshacer", "/guardar": "/cronica", "/reiniciar": "/partida",
			"/iniciativa": "[🎲 /t iniciativa]", "/sigilo 15": "[🎲 /t sigilo 15]", "/nadar": "[🎲 /t nadar]",
		}},
		{"a player in English", "1942", ana, map[string]string{
			"/shoot Bruno": "[/atacar Bruno]", "/hit Bruno": "/atacar", "/heal Bruno 3": "/pv /auxilios", "/join": "[/crear]", "/pay 5": "/dinero",
			"/dmg 2d6": "[/dano 2d6]", "/stats": "[/ficha]", "/inv": "[/equipo]", "/equip Sten": "/equipo", "/rest": "/aire", "/init": "/iniciativa",
			"/me smiles": "/n", "/info": "[/ayuda]", "/next": "/turno",
		}},
		{"slips and starts", "1942", ana, map[string]string{
			"/fihca": "[/ficha]", "/atcar Bruno": "[/atacar Bruno]", "/ataacr": "[/atacar]", "/ayda": "[/ayuda]", "/ayudda": "[/ayuda]",
			"/tirsr 2d6": "[/t 2d6]", "/shet": "[/ficha]", "/atack": "[/atacar]", "/desacer": "[/deshacer]", "/suvir": "[/subir]",
			"/cron 3": "[/cronica 3]", "/atac": "[/atacar]", "/ata": none, "/res": none, "/com": none, "/at": none,
		}},
		{"other words", "1942", ana, map[string]string{
			"/mirar": none, "/girar": none, "/comer": none, "/beber": none, "/magia": none, "/mapa": none, "/defender": none,
			"/muerte": none, "/look": none, "/conjure": none, "/kick": none, "/flight": none, "/hell": none, "/hear": none, "/ping": none,
			"/_": none, "/攻撃": none,
		}},
		{"not for a player", "1942", ana, map[string]string{
			"/huir": none, "/dormir": none, "/sesoin": none, "/elimnar": none, "/enemigo": none, "/stop": none,
		}},
		{"not for this ruleset", "apoptosis", ana, map[string]string{
			"/curar Bruno": "/pv", "/vendar": none, "/bomba": none, "/granda": none, "/locura": none, "/tienda": "/comprar",
		}},
		{"a GM", "1942", gm, map[string]string{
			"/empezar": "/sesion /partida", "/terminar": "/fin", "/descansar": "/aire /dia", "/enemigo": "/pnj", "/huir": "/salir",
			"/experiencia 5": "/subir /px", "/ajustes": "/regla /reglas", "/decir hola": "/n /como", "/sesoin El pozo": "[/sesion El pozo]",
			"/elimnar": "/eliminar", "/elim confirmar": "/eliminar", "/borrarpartida": "/eliminar", "/partdia confirmar 1942": "/partida",
		}},
	} {
		t.Run(table.name, func(t *testing.T) {
			t.Parallel()
			r := tableOf(t, table.ruleset, bot.Config{})
			for typed, want := range table.want {
				tasks := r.say(table.from, group, typed)
				if got := suggested(tasks); got != want || want == none && !strings.Contains(texts(tasks), "/ayuda") {
					t.Errorf("%s suggests %q, want %q: %s", typed, got, want, texts(tasks))
				}
			}
		})
	}
}

func TestASuggestionsButtonRunsWithTheTypedArguments(t *testing.T) {
	r := seated(t, bot.Config{})
	expect(t, texts(r.press(ana, group, r.button("/atacar", r.say(ana, group, "/disparar a Bruno")))), "Ataque a Bruno")
}

func TestAdviceOnWhatNeedsNoCommand(t *testing.T) {
	r := seated(t, bot.Config{})
	expect(t, texts(r.say(ana, group, "/editar")), "/corregir bagón > vagón")
	expect(t, texts(r.say(ana, group, "/ooc vuelvo enseguida")), "empieza el mensaje con //")
	r.say(gm, group, "/regla idioma en")
	expect(t, texts(r.say(ana, group, "/editar")), "/correct carrige")
	expect(t, texts(r.say(ana, group, "/disparar Bruno")), "/attack Bruno")
}

func TestSuggestionsWithNoCampaignLeadToOne(t *testing.T) {
	r := emptyRig(t)
	expect(t, texts(r.say(ana, group, "/unirme")), "aún no hay partida")
	expect(t, texts(r.say(ana, privateWith(ana), "/unirme")), "Aún no estás en ninguna partida")
	expect(t, suggested(r.say(ana, group, "/empezar")), "/partida")
	expect(t, suggested(r.say(ana, group, "/dado 1d6")), "[/t 1d6]")
}

func TestEveryCommandHasWordsOfMeaningThatCanBeTyped(t *testing.T) {
	typable := regexp.MustCompile(`^[a-z]{1,32}$`)
	for _, lang := range []event.Language{event.Spanish, event.English} {
		ids := []string{"advice.aside.words"}
		for _, spec := range commands.All {
			ids = append(ids, "meaning."+spec.Name.English)
		}
		for _, id := range ids {
			for word := range strings.FieldsSeq(strings.Replace(names.Fold(locale.For(lang).Text(id)), "|", " ", 1)) {
				if !typable.MatchString(word) || commands.Lookup(word) != nil {
					t.Errorf("%s in %s has %q, which is a command or cannot be typed as one", id, lang, word)
				}
			}
		}
	}
}

func BenchmarkUnknownCommand(b *testing.B) {
	for name, text := range map[string]string{
		"a roll, to compare": "/t sigilo 15",
		"a slip":             "/atcar",
		"a long name":        "/" + strings.Repeat("tá", 2047),
		"long arguments":     "/disparar " + strings.Repeat("a ", 2043),
	} {
		b.Run(name, func(b *testing.B) {
			r, closeRig := newRig(b, bot.Config{})
			defer closeRig()
			r.seat("1942")
			u := chat.Update{Message: r.message(ana, group, text)}
			if err := r.db.Update(func(tx *eventlog.Tx) (err error) {
				for b.Loop() && err == nil {
					_, err = r.bot.Handle(tx, u)
				}
				return err
			}); err != nil {
				b.Fatal(err)
			}
		})
	}
}
