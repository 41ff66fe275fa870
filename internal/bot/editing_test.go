package bot_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"cronista/internal/bot"
	"cronista/internal/bot/bottest"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/journal/chronicle"
	"cronista/internal/journal/rolls"
	"cronista/internal/journal/verify"
)

// passage is a post or a heading as the test expects it to stand. Each of its wordings and speakers is
// a word that nothing else in the game has.
type passage struct {
	message       *chat.Message
	word, speaker string
	// session is set for a session's title or summary.
	session           int
	post, secret, cut bool
}

// editor is a played game that is then edited at random. It believes an edit only if the bot says
// that it was made.
type editor struct {
	*rig
	t     *rapid.T
	words []string
	// passages have a message to answer, and inserted scenes have none.
	passages, inserted []*passage
	sessions           int
	// undos have the button of each edit, and what pressing it should put back.
	undos []undoButton
	// heard is all that the group has been told while editing.
	heard strings.Builder
}

type undoButton struct {
	data string
	back func()
}

func (e *editor) word() string {
	e.words = append(e.words, fmt.Sprintf("Zq%cx%cw", 'a'+len(e.words)%26, 'a'+len(e.words)/26))
	return e.words[len(e.words)-1]
}

func (e *editor) draw(n int) int { return int(rapid.Uint64().Draw(e.t, "choice") % uint64(n)) }

func (e *editor) write(from chat.Person, in chat.Chat, format string, p passage) {
	p.word = e.word()
	p.message = e.message(from, in, fmt.Sprintf(format, p.word))
	e.handle(chat.Update{Message: p.message})
	e.passages = append(e.passages, &p)
}

func (e *editor) playSession() {
	e.sessions++
	e.write(gm, group, "/sesion %s", passage{session: e.sessions})
	for range 6 {
		switch e.draw(7) {
		case 0:
			e.write(gm, group, "/escena %s", passage{})
		case 1:
			e.write(gm, privateWith(gm), "/nota Nadie sabe %s [[1d6]]", passage{post: true, secret: true})
		case 2:
			e.say(ana, either(e.draw(2) == 0, group, privateWith(ana)), "/t sigilo 15")
		case 3:
			e.write(gm, group, "Llueve sobre %s toda la noche.", passage{post: true})
		case 4:
			e.write(luis, group, "Miro hacia %s con mucho cuidado.", passage{post: true})
		default:
			e.write(ana, group, "Corro hasta %s sin mirar atrás [[sigilo 15]].", passage{post: true})
		}
	}
	e.write(gm, group, "/fin Llegaron a %s.", passage{session: e.sessions})
}

// send sends a command, in reply to a message or not. If it is carried out, change is called, and
// returns how to take that back.
func (e *editor) send(from chat.Person, in chat.Chat, to *chat.Message, text string, change func() (back func())) (said string) {
	m := e.message(from, in, text)
	m.ReplyTo = to
	tasks := e.handle(chat.Update{Message: m})
	if !in.Private {
		e.heard.WriteString(texts(tasks))
	}
	for _, data := range buttonsOf(tasks, in.ID) {
		if strings.Contains(data, "/deshacer") {
			e.undos = append(e.undos, undoButton{data, change()})
		}
	}
	return texts(tasks)
}

// setting returns a change that gives a variable a value.
func setting[T any](variable *T, value T) func() func() {
	return func() func() {
		was := *variable
		*variable = value
		return func() { *variable = was }
	}
}

func unchanged() func() { return func() {} }

func (e *editor) edit() {
	p, other := e.passages[e.draw(len(e.passages))], e.passages[e.draw(len(e.passages))]
	who, in, word := []chat.Person{gm, gm, gm, ana}[e.draw(4)], p.message.Chat, e.word()
	if in.Private {
		who = gm
	}
	switch kind := e.draw(12); {
	case kind == 0:
		e.send(who, in, p.message, "/corregir "+p.word+" > "+word, setting(&p.word, word))
	case kind == 1:
		e.send(who, either(e.draw(2) == 0, group, privateWith(who)), nil, "/corregir "+p.word+" > "+word, setting(&p.word, word))
	case kind == 2 && (p.post || !p.cut):
		e.send(who, in, p.message, "/corregir Ahora "+word+" y [[sigilo 15]] o [[9d6]]", setting(&p.word, word))
	case kind == 3:
		e.send(who, in, p.message, "/como "+word, setting(&p.speaker, word))
	case kind == 4 && p.session == 0:
		e.send(who, in, p.message, "/borrar", setting(&p.cut, true))
	case kind == 5 && p.post:
		e.send(who, in, p.message, "/n", setting(&p.cut, false))
	case kind == 6:
		e.send(who, in, p.message, "/mover "+[]string{"arriba 2", "abajo", "antes de " + other.word, "después de " + other.word}[e.draw(4)], unchanged)
	case kind == 7:
		scene := &passage{word: word, cut: true}
		if said := e.send(who, in, p.message, "/escena antes: "+word, setting(&scene.cut, false)); strings.Contains(said, "🎬") {
			e.inserted = append(e.inserted, scene)
		} else if !scene.cut { // it renamed a scene, and the test does not know which
			e.press(who, group, e.undos[len(e.undos)-1].data)
		}
	case kind == 8 && e.draw(3) == 0:
		e.send(who, group, nil, "/sesion anular confirmar", setting(&e.sessions, e.sessions-1))
	case kind == 9 && p.session != 0:
		form := either(strings.HasPrefix(p.message.Text.String(), "/fin"), "/resumen %d: %s", "/titulo %d %s")
		e.send(who, group, nil, fmt.Sprintf(form, p.session, word), setting(&p.word, word))
	case len(e.undos) > 0:
		undo := e.undos[max(len(e.undos)-1-e.draw(3), 0)]
		said := texts(e.press(who, group, undo.data))
		if e.heard.WriteString(said); strings.Contains(said, "Deshecho") {
			undo.back()
		}
	}
}

// rolled returns every roll as a GM sees it, but for the session that it is listed under.
func (e *editor) rolled() (all []rolls.Row) {
	for row, err := range rolls.Each(bottest.OpenLog(e.t, e.db, e.campaign()), event.Viewer{GM: true}, rolls.Filter{}) {
		if err != nil {
			e.failf("%v", err)
		}
		row.Session = 0
		all = append(all, row)
	}
	return all
}

func (e *editor) checkWords() {
	shown := map[string]bool{}
	for _, p := range slices.Concat(e.passages, e.inserted) {
		told := !p.secret && !p.cut && p.session <= e.sessions
		shown[p.word], shown[p.speaker] = told, told
		if p.secret && strings.Contains(e.heard.String(), "Nadie sabe") {
			e.failf("the group was shown a note: %s", &e.heard)
		}
	}
	got := published(e.rig, event.Viewer{})
	for _, word := range e.words {
		if at := strings.Index(got, word); at >= 0 && !shown[word] {
			e.failf("players can read %s in: %s", word, got[max(at-300, 0):min(at+100, len(got))])
		} else if at < 0 && shown[word] {
			e.failf("%s is lost", word)
		}
	}
}

func TestNoEditChangesARollOrShowsAnEarlierWording(t *testing.T) {
	t.Parallel()
	const editsPerGame = 30
	rapid.Check(t, func(t *rapid.T) {
		r, closeRig := newRig(t, bot.Config{})
		defer closeRig()
		e := &editor{rig: r, t: t}
		e.seat("ryf3")
		e.playSession()
		e.playSession()
		before := e.rolled()
		for range editsPerGame {
			e.edit()
		}
		if diff := cmp.Diff(before, e.rolled()); diff != "" {
			e.failf("the rolls have changed (-before +after):\n%s", diff)
		}
		e.checkWords()
		bottest.CheckVerifies(t, e.db, e.campaign())
		bottest.CheckReplay(t, e.bot, e.db, e.campaign())

		var page bytes.Buffer
		if err := chronicle.Single(&page, bottest.OpenLog(t, e.db, e.campaign()), chronicle.Options{}, chronicle.HTML); err != nil {
			e.failf("%v", err)
		}
		if report, err := verify.SingleFile(&page, "chronicle.html", nil); err != nil || !report.Intact() || report.Told != len(before) {
			e.failf("the chronicle tells %d of %d rolls: %v %+v", report.Told, len(before), err, report.Fault)
		}
	})
}
