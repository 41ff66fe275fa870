package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"cronista/internal/bot"
	"cronista/internal/chat"
	"cronista/internal/console"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal/chronicle"
	"cronista/internal/journal/verify"
	"cronista/internal/relay"
)

// strictGame fails a test on any refusal, which it knows by its leaving the log as it was.
type strictGame struct {
	relay.Game
	t *testing.T
}

func (g strictGame) Handle(tx *eventlog.Tx, u chat.Update) ([]chat.Task, error) {
	before := recorded(g.t, tx)
	tasks, err := g.Game.Handle(tx, u)
	if recorded(g.t, tx) > before || len(tasks) == 1 && (tasks[0].Need != nil || tasks[0].Fetch != nil) {
		return tasks, err
	}
	if u.Message != nil {
		// An aside records nothing. Nor does a request, whose button the next line must find.
		text := u.Message.Text.String()
		looksUp := len(tasks) > 0 && tasks[0].Send != nil && strings.Contains(tasks[0].Send.Text.String(), "Sesión 1 · ")
		if !strings.HasPrefix(text, "//") && !strings.HasPrefix(text, "/pedir") && !looksUp {
			g.t.Errorf("nothing came of %q", text)
		}
	}
	for _, task := range tasks {
		// Reading a whisper is the one press that records nothing.
		if u.Press != nil && task.Menu == nil && (task.Answer == nil || !strings.Contains(task.Answer.Text, "dos respiraciones")) {
			g.t.Errorf("nothing came of the press on %q", u.Press.Data)
		}
	}
	return tasks, err
}

func recorded(t *testing.T, r eventlog.Reader) uint64 {
	ids, err := r.Logs()
	check(t, err)
	if len(ids) == 0 {
		return 0
	}
	head, err := r.Head(ids[0])
	check(t, err)
	return head.Seq
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// seededDemo plays the demo, checks its log, and returns its chat and its chronicle.
func seededDemo(t *testing.T, seed int) (said, told string) {
	db, err := eventlog.Open(filepath.Join(t.TempDir(), demoDB))
	check(t, err)
	defer db.Close()
	var out, logged, page strings.Builder
	log := slog.New(slog.NewTextHandler(&logged, &slog.HandlerOptions{Level: slog.LevelWarn}))
	chance := rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8)})
	game := bot.New(bot.Config{Store: db, Identity: console.Identity, Chance: chance, Log: log})
	story, err := playDemo(t.Context(), db, console.Config{Game: strictGame{game, t}, Out: &out, Log: log})
	if err != nil || logged.Len() > 0 {
		t.Fatalf("%v\n%s\n%s", err, &logged, &out)
	}
	report, err := verify.Log(story, event.Viewer{GM: true}, nil)
	if check(t, err); !report.Intact() {
		t.Error(report.Text(story.Printer()).String())
	}
	check(t, chronicle.Single(&page, story, chronicle.Options{Session: 1}, chronicle.Markdown))
	return out.String(), page.String()
}

func TestTheDemoHoldsHoweverTheDiceFall(t *testing.T) {
	const seeds = 40
	// The story in order. Where the dice decide, exactly one of the ways is told.
	story := [][]string{
		{"# El último toque"}, {"Tres veranos sin lluvia"}, {"![Imagen"}, {"Suban, que yo remo"},
		{"**conteniendo el aliento**", "**un silencio tan atento**"}, {"dos respiraciones"}, {"Tirada secreta nº 2"},
		{"En alguna parte de la torre", "Nada responde"}, {"envuelto en un mantel", "te lo pone en la mano"},
		{"Hay misa", "Al campanario"}, {"Aquí no se toca"}, {"Asalto 1"}, {"se deshace escalera abajo", "Déjalo ya, Anselmo"},
		{"El combate termina"}, {"Momento destacado"}, {"Eran tuberías"}, {"sesenta años de retraso"}, {"5 PX"},
	}
	seen := map[string]bool{}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			said, told := seededDemo(t, seed)
			expectNone(t, said, "⚠️", "⟦")
			expectNone(t, told, "[[", "pizza", "oye los remos")
			follow(t, told, story, seen)
		})
	}
	for _, ways := range story {
		for _, way := range ways {
			if !seen[way] {
				t.Errorf("no seed led to %q", way)
			}
		}
	}
}

func expectNone(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			t.Errorf("%q in:\n%s", phrase, text)
		}
	}
}

// follow fails unless told takes one way at each step of a story, and notes which.
func follow(t *testing.T, told string, story [][]string, seen map[string]bool) {
	t.Helper()
	for _, ways := range story {
		taken, rest := 0, told
		for _, way := range ways {
			if _, after, ok := strings.Cut(told, way); ok {
				taken, rest, seen[way] = taken+1, after, true
			}
		}
		if told = rest; taken != 1 {
			t.Fatalf("the chronicle goes on with %d of %q:\n%.1500s", taken, ways, told)
		}
	}
}

// snapshot returns the digest of each file in the current folder and below.
func snapshot(t *testing.T) map[string]string {
	files := map[string]string{}
	check(t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path], err = fileSum(path)
		}
		return err
	}))
	return files
}

func TestASecondDemoReplacesOnlyTheFirst(t *testing.T) {
	host(t)
	t.Setenv("CRONISTA_DB", "mine.db")
	const dir = "cronista-demo"
	command(t.Context(), "", "demo").expect(t, 0, filepath.Join(dir, "index.html"))
	notes, db := filepath.Join(dir, "notes.md"), filepath.Join(dir, demoDB)
	check(t, os.WriteFile(notes, []byte("mine"), 0o644))
	first := snapshot(t)

	command(t.Context(), "", "demo").expect(t, 0)
	second := snapshot(t)
	if len(second) != len(first) || second[notes] != first[notes] || second[db] == first[db] || second["mine.db"] != "" {
		t.Errorf("first %v\nthen %v", first, second)
	}
}

func TestTheDemoLeavesAloneWhatIsNotItsOwn(t *testing.T) {
	write := func(name string) func(*testing.T) {
		return func(t *testing.T) {
			check(t, cmp.Or(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte("mine"), 0o644)))
		}
	}
	demo := func(t *testing.T) { command(t.Context(), "", "demo", "--out", "out").expect(t, 0) }
	for _, c := range []struct {
		name, says string
		prepare    func(*testing.T)
	}{
		{"a file for a folder", "cannot make the folder", write("out")},
		{"a page", "index.html", write("out/index.html")},
		{"a database", demoDB, write("out/" + demoDB)},
		{"a demo that was played on", demoDB, func(t *testing.T) {
			demo(t)
			command(t.Context(), "ana: /t buscar\n", "console", "--db", "out/"+demoDB).expect(t, 0)
		}},
		{"another chronicle", "another campaign", func(t *testing.T) {
			demo(t)
			check(t, cmp.Or(os.Remove("out/"+demoDB), os.Remove("out/"+demoReceipt)))
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			host(t)
			c.prepare(t)
			before := snapshot(t)
			got := command(t.Context(), "", "demo", "--out", "out")
			got.expect(t, 1, c.says)
			if after := snapshot(t); got.out != "" || !maps.Equal(before, after) {
				t.Errorf("it printed %q, and %v became %v", got.out, before, after)
			}
		})
	}
}

func TestTheInstalledDemoRunsFromAnyFolder(t *testing.T) {
	bin, elsewhere := t.TempDir(), t.TempDir()
	t.Setenv("GOBIN", bin)
	execute := func(dir, program string, args ...string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", cmd, err, out)
		}
		return string(out)
	}
	execute(filepath.Join("..", ".."), "go", "install", "./cmd/...")

	db := filepath.Join("mi partida", demoDB)
	said := execute(elsewhere, filepath.Join(bin, "telegram"), "demo", "--out", "mi partida")
	outcome{out: said}.expect(t, 0, "Valdesombra", "index.html", `    journal verify --db "`+db+`"`, "    telegram console")
	for _, pattern := range []string{"index.html", "index.md", "session-001.html", "wiki-remedios.html", "photos/*-face.png"} {
		if found, _ := fs.Glob(os.DirFS(filepath.Join(elsewhere, "mi partida")), pattern); len(found) == 0 {
			t.Errorf("%s matches %v", pattern, found)
		}
	}
	execute(elsewhere, filepath.Join(bin, "journal"), "verify", "--db", db)
	outcome{out: execute(elsewhere, filepath.Join(bin, "journal"), "rolls", "--gm", "--db", db)}.expect(t, 0, "Don Anselmo")
}
