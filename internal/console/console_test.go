package console_test

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"cronista/internal/chat"
	"cronista/internal/console"
	"cronista/internal/console/consoletest"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/relay"
)

// mirror is a game that says what it was given, and has a command for each kind of task.
type mirror struct{}

func newMirror(*eventlog.DB, *slog.Logger) relay.Game { return mirror{} }

func (mirror) Lane(_ *eventlog.Tx, u chat.Update) chat.Lane { return u.Chat().Lane() }

func (mirror) Trim(u chat.Update) chat.Update { return u }

func (mirror) Picture(event.CampaignID, string) []byte { return nil }

func (mirror) Report(_ context.Context, r chat.Report) ([]chat.Task, error) {
	file := &chat.Document{Name: "../crónica.html", Data: []byte("<p>")}
	return []chat.Task{{Send: &chat.Send{Chat: r.Chat, Text: event.Plain("Aquí está."), Document: file}}}, nil
}

func (mirror) Handle(_ *eventlog.Tx, u chat.Update) ([]chat.Task, error) {
	switch {
	case u.Membership != nil:
		return []chat.Task{tell(u.Membership.Chat.ID, "%s → %s", u.Membership.Was, u.Membership.Now)}, nil
	case u.Press != nil:
		return pressed(u.Press), nil
	case u.Found.Standings != nil:
		return []chat.Task{tell(u.Chat(), "admin: %t", u.Found.Standings[chat.Seat{Chat: u.Chat(), User: u.Message.From.ID}] == chat.Admin)}, nil
	case u.Download != nil:
		return []chat.Task{tell(u.Message.Chat.ID, "%q, too large: %t", u.Download.Data, u.Download.TooLarge)}, nil
	case u.Message != nil:
		return heard(u), nil
	}
	return nil, nil
}

func tell(to chat.ID, format string, args ...any) chat.Task {
	return chat.Task{Send: &chat.Send{Chat: to, Text: event.Plain(fmt.Sprintf(format, args...))}}
}

func pressed(p *chat.Press) []chat.Task {
	answer := chat.Task{Answer: &chat.Answer{Press: p.ID, Text: p.Data + " on " + fmt.Sprint(p.Message), Alert: p.Data == "no"}}
	switch p.Data {
	case "yes":
		return []chat.Task{answer, {Edit: &chat.Edit{Chat: p.Chat.ID, Message: p.Message, Text: event.Plain("Hecho.")}}}
	case "mute":
		return nil
	}
	return []chat.Task{answer}
}

func heard(u chat.Update) []chat.Task {
	m := u.Message
	task := tell(m.Chat.ID, "%s", describe(m))
	task.Send.Topic = m.Topic
	switch m.Text.String() {
	case "/menu":
		task.Send.Buttons = chat.Keyboard{
			{{Label: "Sí, claro", Data: "yes"}, {Label: "No", Data: "no"}},
			{{Label: "En privado", URL: "https://t.me/cronista_bot?start=crear"}, {Label: "Reglas", URL: "https://ryf.example/"}},
		}
	case "/faulty":
		task.Send.Buttons = chat.Keyboard{{{Label: "Mudo", Data: "mute"}}}
		return []chat.Task{task, tell(m.Chat.ID, " ")}
	case "/secret":
		task = tell(chat.ID(m.From.ID), "Un secreto.")
		task.Send.Fallback = tell(m.Chat.ID, "Escríbeme antes.").Send
	case "/admin":
		task = chat.Task{Need: &chat.Need{Standing: &chat.Seat{Chat: m.Chat.ID, User: m.From.ID}}}
	case "/read":
		task = chat.Task{Fetch: &chat.Fetch{FileID: m.Media.FileID, Limit: 20, Then: u}}
	case "/report":
		return []chat.Task{{Report: &chat.Report{Chat: m.Chat.ID}}, {React: &chat.React{Chat: m.Chat.ID, Message: m.ID, Emoji: "👀"}}}
	case "/time":
		task = tell(m.Chat.ID, "%s %s", m.Time.Format(time.TimeOnly), m.From.Language)
	case "/hash":
		return []chat.Task{tell(m.Chat.ID, "Sello:"), tell(m.Chat.ID, "%s", eventlog.Sum([]byte(time.Now().String())))}
	case "/id":
		task = tell(m.Chat.ID, "%d %d", m.ID, m.From.ID)
	}
	return []chat.Task{task}
}

func describe(m *chat.Message) string {
	var spans []string
	for _, s := range m.Text {
		for name, on := range map[string]bool{"bold": s.Bold && !s.Italic, "italic": s.Italic && !s.Bold, "both": s.Bold && s.Italic, "spoiler": s.Spoiler} {
			if on {
				s.Text = name + "(" + s.Text + ")"
			}
		}
		spans = append(spans, s.Text)
	}
	out := m.From.Name + " said «" + strings.Join(spans, "") + "»"
	if m.Edited {
		out += " edited"
	}
	if m.ReplyTo != nil {
		out += " to " + m.ReplyTo.From.Name
	}
	if m.Media != nil {
		out += fmt.Sprintf(" with %s %q album %q", m.Media.Kind, m.Media.Name, m.Album)
	}
	return out
}

func open(t *testing.T, config console.Config) (*console.Console, *strings.Builder) {
	t.Helper()
	db, err := eventlog.Open(filepath.Join(t.TempDir(), "game.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	out := &strings.Builder{}
	config.Store, config.Game, config.Out = db, mirror{}, out
	c, err := console.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return c, out
}

func same(t *testing.T, want, got string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEveryKindOfLine(t *testing.T) {
	consoletest.Transcript(t, "testdata/script.txt", newMirror)
}

func TestPlayTellsWhatPeopleDo(t *testing.T) {
	c, out := open(t, console.Config{Language: event.English})
	err := c.Play(t.Context(), "# hidden\r\nana (private): ||uno||\r\n| dos\r\nana (if nothing): hidden\nana (else): /menu\nluis (button): no\n")
	if err != nil {
		t.Fatal(err)
	}
	same(t, `
Ana (in private): ||uno||
  dos
> (in private to Ana)
> Ana said «spoiler(uno)
> dos»

Ana: /menu
> Ana said «/menu»
> [1 Sí, claro] [2 No]
> [3 En privado ↗] [4 Reglas ↗]

Luis presses [No]
> (alert for Luis)
> no on 6
`, out.String())
}

func TestMistakesNameTheirLine(t *testing.T) {
	for script, want := range map[string]string{
		"ana: hola\nhola":              "line 2: No entiendo esa línea",
		"ana (bailando): hola":         "line 1: No entiendo «(bailando)»",
		"ana (after soon): hola":       "line 1: No entiendo «(after soon)»",
		"ana:":                         "line 1: Falta el texto",
		"ana (edit): hola":             "line 1: No hay ningún mensaje de ana",
		"ana (to luis): hola":          "line 1: No hay ningún mensaje de luis",
		"ana (button): 1":              "line 1: No hay botones",
		"ana (again)":                  "line 1: Aún no se ha pulsado",
		"ana: /menu\nana (button): 9":  "line 2: No hay ningún botón «9». Hay estos: [1 Sí, claro]",
		"ana (file ../line.go): /read": "line 1: No puedo leer «../line.go»",
	} {
		c, _ := open(t, console.Config{Files: os.DirFS("testdata")})
		if err := c.Play(t.Context(), script); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%q: %v", script, err)
		}
	}
}

func TestFaultsOfTheBotAreNoted(t *testing.T) {
	c, _ := open(t, console.Config{})
	if err := c.Play(t.Context(), "ana: /faulty\nana (button): 1"); err != nil {
		t.Fatal(err)
	}
	same(t, `a message with no text; the press on "mute" was never answered`, strings.Join(c.Faults(), "; "))
}

func TestOnlyTheConsoleStylesTheTerminal(t *testing.T) {
	for _, colour := range []bool{false, true} {
		c, out := open(t, console.Config{Colour: colour})
		if err := c.Play(t.Context(), "ana: **a**\x1b[2J\a\r\u009b\u202eb"); err != nil {
			t.Fatal(err)
		}
		got := out.String()
		if strings.ContainsAny(got, "\a\r\u009b\u202e") || strings.Contains(got, "\x1b[2J") || strings.Contains(got, "\x1b") != colour {
			t.Errorf("with colour %t: %q", colour, got)
		}
	}
}

func TestDocumentsAreSavedInsideTheirFolder(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "out")
	c, _ := open(t, console.Config{SaveTo: folder})
	if err := c.Play(t.Context(), "ana: /report"); err != nil {
		t.Fatal(err)
	}
	saved, err := os.ReadFile(filepath.Join(folder, "crónica.html"))
	same(t, "<p><nil>", fmt.Sprint(string(saved), err))
}

func TestReopeningKeepsPeopleAndReusesNoMessageID(t *testing.T) {
	table := consoletest.New(t, newMirror)
	table.Play("luis: /id\nana (private): hola")
	table.Restart()
	same(t, fmt.Sprintf("ana: /id\n> 100001 %d\nana: /secret\n> (en privado a Ana)\n> Un secreto.\n", console.UserID("Ana")),
		table.Play("ana: /id\nana: /secret"))
}

// replies returns the bot's lines in a session's output.
func replies(out string) string {
	var kept []string
	for line := range strings.Lines(out) {
		if _, reply, found := strings.Cut(line, "> "); found {
			kept = append(kept, reply)
		}
	}
	return strings.Join(kept, "")
}

func TestTypingAndPasting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, out := open(t, console.Config{})
		in, keyboard := io.Pipe()
		defer keyboard.Close()
		go func() {
			for _, burst := range []string{
				"hola\n", "Ana: /ficha\nNombre: Eva\n\nfuerza: 7\n12\n# notas\nhistoria: larga\n", "Sigilo: 3\n", "https://ryf.example\n",
				"luis: /menu\n", "2\n", "9\n", "ana (bailando): x\n", "3\n", "sigo\n", "ana: uno\nluis: dos\n", "?\n", "salir\n",
			} {
				time.Sleep(time.Second)
				fmt.Fprint(keyboard, burst)
			}
		}()
		if err := c.Interact(t.Context(), in, true); err != nil {
			t.Fatal(err)
		}
		same(t, `absent → member
Gm said «hola»
Ana said «/ficha
Nombre: Eva
fuerza: 7
12
# notas
historia: larga»
Ana said «Sigilo: 3»
Ana said «https://ryf.example»
Luis said «/menu»
[1 Sí, claro] [2 No]
[3 En privado ↗] [4 Reglas ↗]
(alerta para Luis)
no on 17
(en privado a Luis)
Luis said «/start crear»
(en privado a Luis)
Luis said «sigo»
Ana said «uno»
Luis said «dos»
`, replies(out.String()))
		for _, want := range []string{"Cronista en la terminal", "luis (en privado) › ", "No hay ningún botón «9»", "«(bailando)»", "adelanta el reloj"} {
			if !strings.Contains(out.String(), want) {
				t.Errorf("no %q in:\n%s", want, out)
			}
		}
	})
}

func TestAPipedScript(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, out := open(t, console.Config{})
		script := "# a comment\nana: /ficha\n| Nombre: Eva\nFuerza: 7\nluis: 3 disparos\n> old output\neva (botón): 1\neva: /menu\n2\n"
		if err := c.Interact(t.Context(), strings.NewReader(script), false); err != nil {
			t.Fatal(err)
		}
		same(t, `Ana said «/ficha
Nombre: Eva
Fuerza: 7»
Luis said «3 disparos»
Eva said «/menu»
[1 Sí, claro] [2 No]
[3 En privado ↗] [4 Reglas ↗]
(alerta para Eva)
no on 9
`, replies(out.String()))
	})
}
