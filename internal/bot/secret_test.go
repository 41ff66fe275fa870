package bot_test

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"cronista/internal/bot"
	"cronista/internal/bot/bottest"
	"cronista/internal/bot/chapter"
	"cronista/internal/journal"

	"pgregory.net/rapid"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/journal/archive"
	"cronista/internal/journal/chronicle"
	"cronista/internal/journal/journaltest"
	"cronista/internal/journal/rolls"
	"cronista/internal/journal/search"
	"cronista/internal/journal/status"
)

// snoop is a game full of secrets, and all that the player Luis gets to see of it.
type snoop struct {
	*rig
	t *rapid.T
	// secrets are words that nothing he gets may hold; buttons, those he could press.
	secrets []string
	buttons []string
	seen    strings.Builder
}

// An NPC that has appeared has a sheet full of words and figures that nothing else in a game has.
const villainSheet = "Sigilo 3 (I) Nigromancia 4\nPV 7351\nEquipo: Amuleto verdinegro"

var villainSecrets = []string{"Nigromancia", "verdinegro", "/7351", `"hp_max":7351`}

func (s *snoop) secret() string {
	word := fmt.Sprintf("Zq%cx%cw", 'a'+len(s.secrets)%26, 'a'+len(s.secrets)/26)
	s.secrets = append(s.secrets, word)
	return word
}

// watch keeps what Luis can see of some tasks. If the bot cannot write first, he sees every fallback.
func (s *snoop) watch(tasks []chat.Task) {
	var his []chat.Task
	reaches := func(id chat.ID) bool { return id == group.ID || id == chat.ID(luis.ID) }
	for _, task := range tasks {
		if task.Send != nil && task.Send.Fallback != nil {
			his = append(his, chat.Task{Send: task.Send.Fallback})
		}
		if task.Send != nil && reaches(task.Send.Chat) || task.Edit != nil && reaches(task.Edit.Chat) || task.Answer != nil && task.Answer.Press == luis.Name ||
			task.Post != nil {
			his = append(his, task)
		}
	}
	s.seen.WriteString(texts(his))
	s.buttons = append(s.buttons, buttonsOf(his, group.ID)...)
}

func (s *snoop) tell(from chat.Person, in chat.Chat, text string) *chat.Message {
	m := s.message(from, in, text)
	s.watch(s.handle(chat.Update{Message: m}))
	return m
}

func (s *snoop) pick(options ...string) string {
	return options[rapid.Uint64().Draw(s.t, "option")%uint64(len(options))]
}

func (s *snoop) hide() {
	switch behind := privateWith(gm); s.pick("gm", "gm", "ana", "npc", "retract", "edit", "aside", "entry", "entry", "count", "count") {
	case "gm":
		s.tell(gm, behind, s.pick("/nota ", "/susurro Marta: ", "/susurro Marta: [[1d6]] ", "/ts Villano: nigromancia 15 # ", "/t Bruno: buscar 15 # ",
			"/t Villano: sigilo contra Bruno: buscar # ", "/equipo Villano: +", "/atacar Villano: Bruno +30 # ", "/rotura Bruno # ")+s.secret())
	case "ana":
		s.tell(ana, privateWith(ana), s.pick("/susurro ", "/t sigilo 5 # ", "/t buscar contra Villano: sigilo # ", "")+s.secret())
	case "npc":
		name := s.secret()
		s.tell(gm, behind, "/pnj "+name+"\n"+s.attributes(5))
		s.tell(gm, behind, s.pick("/pnj "+name+" x2", "/t "+name+": sigilo", "/pv "+name+": -99", "/horda "+name+" 5", "/retirar "+name))
	case "retract":
		post := s.tell(ana, group, "/n "+s.secret()+" [[1d6]]")
		if s.pick("plain", "highlighted") == "highlighted" {
			s.answer(gm, post, "/destacar")
		}
		s.answer(ana, post, "/borrar")
	case "entry":
		name, from := s.secret(), []chat.Person{gm, ana}[rapid.IntRange(0, 1).Draw(s.t, "keeper")]
		s.tell(from, privateWith(from), "/wiki "+name+" (pista): Buenas noches, Villano. "+s.secret())
		s.tell(from, privateWith(from), s.pick("/wiki Villano: ", "/wiki Bruno: ", "/wiki alias "+name+": noches, ", "/wiki renombrar "+name+" > ")+s.secret())
	case "count":
		s.tell(gm, behind, fmt.Sprintf(s.pick("/contador %s 2/6", "/contador Bruno: %s 3", "/contador Villano: %s 3", "/poner Villano: %s absorción 3",
			"/atajo Villano: %s = /t sigilo", "/pnj %s Ini 11 Ata 12 Def 13 PV 9"), s.secret()))
		s.tell(gm, group, "/estado Villano: furia +2 nigromancia, pv +1 3 asaltos")
	case "edit":
		post := *s.tell(gm, group, "/como Villano: "+s.secret())
		post.Edited, post.Text = true, event.Plain("/como Villano: Nada.")
		s.watch(s.handle(chat.Update{Message: &post}))
	default:
		s.tell(ana, group, fmt.Sprintf(s.pick("// %s", "off: %s", "Hola ((%s))"), s.secret()))
	}
}

func (s *snoop) answer(from chat.Person, to *chat.Message, text string) {
	m := s.message(from, group, text)
	m.ReplyTo = to
	s.watch(s.handle(chat.Update{Message: m}))
}

// play is the open game, with the bare and doubtful commands that make the bot list things.
func (s *snoop) play() {
	s.tell(gm, group, s.pick("/sesion", "/fin", "/escena Otra", "/combate Villano", "/combate", "/combate fin", "/turno", "/deshacer", "/deshacer",
		"/t Villano: sigilo 15", "/atacar Villano: Bruno", "/pv Villano: -7", "/dia", "/pedir buscar 15 secreto", "/t sigilo", "/t Villano: nigro",
		"/pnj", "/ficha", "/ficha Villano", "/ficha zq", "/retirar", "/asignar", "/salir", "/equipo Villano", "/equipo Villano: -casco", "/pv Villano",
		"/prob Villano: nigromancia 15", "/subir Villano:", "/t", "/revelar", "/rotura", "/cronica todo", "/resumen", "/resumen mío", "/pendientes", "/pendientes avisar", "/tiradas", "/poner Villano: nigromancia 5",
		"/publicar", "/publicar confirmar aquí", "/wiki", "/wiki zq", "/wiki Villano", "/wiki noches", "/buscar zq", "/buscar zqa", "/buscar villano", "/revelar zq",
		"/nota", "/retrato zq", "/wiki quitar zq", "/wiki alias Villano: noches",
		"/contador", "/contador zq +1", "/contador Villano", "/contador -zq", "/estado", "/estado Villano", "/grupo", "/atajo Villano", "/t Villano:", "/dano 1d6 a enemigos"))
}

func (s *snoop) pry() {
	state := s.state()
	action := rapid.Uint64Range(1, state.Seq).Draw(s.t, "action")
	ref := fmt.Sprint("§", rapid.IntRange(1, len(state.Characters)).Draw(s.t, "character"))
	roll := rapid.IntRange(1, state.Rolls+1).Draw(s.t, "roll")
	command := s.pick("/tiradas", fmt.Sprint("/tiradas ", roll), "/tiradas nigromancia", "/tiradas "+ref, "/tiradas zq", fmt.Sprint("/auditar ", roll),
		fmt.Sprint("/ver ", action), fmt.Sprint("/ver ", state.Seq-state.Seq%3), fmt.Sprint("/revelar ", roll), "/ficha "+ref, "/ficha zq", "/ficha Villano", "/pj zq",
		"/atacar", "/atacar zq", "/atacar "+ref, "/atacar Villano", "/t buscar contra Villano: nigro", "/prob buscar contra Villano: sigilo", "/equipo Villano",
		"/equipo Villano: -amu", "/pv Villano", "/dinero Villano", "/subir Villano:", "/combate", "/suerte", "/resumen", "/resumen mío", "/pendientes", "/pendientes pasar zq", "/ayuda zq", "/deshacer",
		"/wiki", "/wiki pistas", "/wiki zq", "/wiki zqaxa", "/wiki Villano", "/wiki Bruno", "/wiki noches", "/wiki noches: Mío.", "/retrato zq", "/nota",
		"/buscar zqa", "/buscar zqb", "/buscar sesion:1", "/buscar sesion:0", "/buscar villano", "/buscar de:villano", "/buscar noches", "/buscar nigro",
		"/contador", "/contador zq", "/contador Villano", "/contador zq +1", "/contador revelar zq", "/estado Villano", "/estado "+ref, "/estado Villano: x +1 nigro",
		"/grupo", "/atajo Villano", "/t Villano: zq", "/dar zq: 1", "/pv "+ref+": +1", "/dano 1 a zq", "/t sigilo contra enemigos: buscar",
		fmt.Sprint("/revelar entrada ", action, " ", action), fmt.Sprint("/revelar acción ", action))
	switch s.pick("group", "private", "forged", "button") {
	case "group":
		s.tell(luis, group, command)
	case "private":
		s.tell(luis, privateWith(luis), command)
	case "forged":
		s.watch(s.press(luis, group, string(s.campaign())+"||"+command))
	default:
		s.watch(s.press(luis, group, rapid.SampledFrom(s.buttons).Draw(s.t, "button")))
	}
}

// published returns every file that a viewer can get of the campaign.
func published(r *rig, viewer event.Viewer) string {
	log := bottest.OpenLog(r.t, r.db, r.campaign())
	site, err := os.MkdirTemp("", "cronista-")
	var all bytes.Buffer
	check := func(err error) {
		if err != nil {
			r.failf("%v", err)
		}
	}
	check(err)
	defer os.RemoveAll(site)
	check(archive.Export(&all, log, viewer, archive.Options{}))
	check(rolls.Write(&all, log, viewer, rolls.Filter{}, rolls.JSON))
	state, err := log.State(viewer)
	check(err)
	check(status.WriteJSON(&all, state))
	view, err := new(search.Memory).View(r.db, r.campaign(), viewer)
	check(err)
	for _, typed := range []string{"zqa", "zqb", "villano", "sesion:0", "sesion:1"} {
		q, err := search.Parse(typed)
		check(err)
		found, err := view.Search(q, 100)
		check(cmp.Or(err, found.WriteJSON(&all)))
	}
	for _, session := range log.Sessions() {
		for _, render := range []func(*journal.Log, int) (chapter.Chapter, error){chapter.Story, chapter.Recap} {
			c, _ := render(log, session.N) // an empty session is refused
			all.WriteString(c.Heading + c.Opening + wordsOf(c.Rich...) + wordsOf(c.Ordinary...))
		}
	}
	o := chronicle.Options{Viewer: viewer}
	if viewer == (event.Viewer{}) {
		o.URL = "https://example.org/"
	}
	_, err = chronicle.Build(log, site, o)
	check(err)
	for _, only := range []chronicle.Format{chronicle.EPUB, chronicle.Plain} {
		_, err = chronicle.Build(log, site, chronicle.Options{Viewer: viewer, Only: only})
		check(err)
	}
	check(fs.WalkDir(os.DirFS(site), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var content []byte
			content, err = fs.ReadFile(os.DirFS(site), path)
			if all.WriteString(path); strings.HasSuffix(path, ".epub") {
				content = fmt.Append(nil, journaltest.Unzipped(content))
			}
			all.WriteString(journaltest.Unpacked(string(content)))
		}
		return err
	}))
	return strings.ReplaceAll(all.String(), `\"`, `"`)
}

func TestNoSecretReachesAPlayer(t *testing.T) {
	t.Parallel()
	const movesPerGame = 30
	rapid.Check(t, func(t *rapid.T) {
		r, closeRig := newRig(t, bot.Config{})
		defer closeRig()
		s := &snoop{rig: r, t: t}
		s.seat(rapid.SampledFrom(rulesetIDs).Draw(t, "ruleset"))
		s.tell(gm, privateWith(gm), "/pnj Villano\n"+s.attributes(7)+"\n"+villainSheet)
		s.tell(gm, group, "/como Villano: Buenas noches.")
		s.tell(luis, group, "/ficha")
		for range movesPerGame {
			[]func(){s.hide, s.play, s.pry}[rapid.Uint64().Draw(t, "kind")%3]()
		}
		s.tell(luis, group, "/auditar")
		s.tell(gm, privateWith(gm), "/publicar confirmar en @cronicas")
		s.tell(luis, privateWith(luis), "/cronica todo md")
		s.tell(luis, group, "/resumen mío")

		got := s.seen.String() + published(r, event.Viewer{})
		for _, secret := range append(s.secrets, villainSecrets...) {
			if at := strings.Index(got, secret); at >= 0 {
				s.failf("Luis can read %s in: %s", secret, got[max(at-200, 0):min(at+100, len(got))])
			}
		}
		bottest.CheckReplay(t, s.bot, s.db, s.campaign())
	})
}

// The test above would pass on outputs that held nothing at all.
func TestTheGMsEditionHoldsWhatPlayersCannotSee(t *testing.T) {
	t.Parallel()
	r, closeRig := newRig(t, bot.Config{})
	defer closeRig()
	r.seat("1942")
	r.say(gm, privateWith(gm), "/pnj Villano\n"+r.attributes(7)+"\n"+villainSheet)
	r.say(gm, privateWith(gm), "/nota Zqaxaw")
	shown := texts(r.say(gm, privateWith(gm), "/ficha Villano")) + published(r, event.Viewer{GM: true})
	for _, secret := range append([]string{"Zqaxaw"}, villainSecrets...) {
		if !strings.Contains(shown, secret) {
			t.Errorf("the GM cannot find %s", secret)
		}
	}
}
