package movein_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cronista/internal/campaign"
	"cronista/internal/desktop"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/journal/told"
	"cronista/internal/movein"
	"cronista/internal/play"
	"cronista/internal/rules"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func survey(t testing.TB, path string, o movein.Options) (*movein.Plan, error) {
	export, err := desktop.Open(path)
	if err != nil {
		return nil, err
	}
	t.Cleanup(func() { export.Close() })
	o.Ruleset, o.Settings = rules.Bundled()[0], campaign.DefaultSettings(event.Spanish)
	return movein.Survey(export, o)
}

func newDB(t testing.TB) *eventlog.DB {
	db, err := eventlog.Open(filepath.Join(t.TempDir(), "game.db"))
	must(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

// story writes a plan, and returns a line for each event after the first. Playing and telling it must work too.
func story(t testing.TB, plan *movein.Plan) (lines []string) {
	t.Helper()
	db := newDB(t)
	_, err := plan.Write(db)
	must(t, err)
	_, err = play.Load(db, plan.ID)
	must(t, err)
	l, err := journal.Open(db, plan.ID)
	must(t, err)
	for _, err := range told.New(l, told.Options{}).Sessions() {
		must(t, err)
	}
	for s, err := range l.Checked() {
		must(t, err)
		line := string(s.Event.Data.Type())
		switch data := s.Event.Data.(type) {
		case *event.Scene:
			line += " " + data.Title
		case *event.Post:
			line = describe(data)
		}
		lines = append(lines, line)
	}
	return lines[1:]
}

func describe(post *event.Post) string {
	line := cmp.Or(post.Speaker, "-") + ": " + post.Text.Marked()
	if len(post.Text) > 0 && post.Text[0].Quote {
		line += " (quoted)"
	}
	if post.Album != "" {
		line += " (album)"
	} else if post.Media != "" {
		line += " (" + string(post.Media) + ")"
	}
	if post.Answers != 0 {
		line += fmt.Sprint(" → ", post.Answers)
	}
	return line
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestAForumBecomesSessionsAndScenes(t *testing.T) {
	plan, err := survey(t, "testdata/venta", movein.Options{Voices: []movein.Voice{{Person: "ana", Name: "Marta"}}})
	must(t, err)
	expect(t, story(t, plan),
		"session",
		"-: Cae la noche sobre la venta del Cuervo. La puerta está entreabierta.",
		"Marta: Empujo la puerta con el hombro [[sigilo 15]].",
		"Dados: Luis saca 17 (quoted)",
		"-: Un plano de la planta baja. (album)", "photo", "-:  (album)", "photo",
		"Puri: —¿Quién anda ahí?",
		"Luis: Enciendo el farol y escondo ||la llave||. → 3",
		"Puri: —Pasen, que hiela.",
		"session-end", "session", "scene El sótano",
		"-: Amanece. Huele a vino agrio.",
		"Marta: Bajo la primera. → 16",
		"Luis: 1d6: 4 (quoted) → 17",
		"-: El mapa del sótano. (photo)",
		"Cuenta eliminada: Os espero arriba. (voice)",
		"-: Y esto. (photo)",
		"session-end")

	plan, err = survey(t, "testdata/venta", movein.Options{Topics: []string{"off topic"}, Masters: []string{"user103"}})
	must(t, err)
	expect(t, story(t, plan), "session", "scene Off-topic", "-: ¿Quedamos el jueves?", "Ana: Yo puedo → 4", "session-end")
}

// said is a message, so many seconds after the one before.
type said struct {
	after            int
	from, text, more string
}

func exportOf(t testing.TB, messages ...said) string {
	var all []string
	at := 1_700_000_000
	for i, m := range messages {
		at += m.after
		all = append(all, fmt.Sprintf(`{"id":%d,"type":"message","date_unixtime":"%d","from":%q,"from_id":"user%d","text":%q%s}`, i+1, at, m.from, m.from[0], m.text, m.more))
	}
	return saved(t, `{"name":"La venta","messages":[`+strings.Join(all, ",")+`]}`)
}

func saved(t testing.TB, content string) string {
	path := filepath.Join(t.TempDir(), "result.json")
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestStoryIsToldApartAsInLivePlay(t *testing.T) {
	const photo = `,"photo":"(not included)"`
	long := strings.Repeat("niebla ", 584) + "y"
	plan, err := survey(t, exportOf(t,
		said{0, "Gema", long, ""}, said{1, "Gema", "nada más.", ""},
		said{60, "Gema", "// " + long, ""}, said{1, "Gema", "que sigue fuera.", ""},
		said{60, "Ana", "// mi gato", photo}, said{0, "Ana", "", photo},
		said{60, "Ana", "Salto la tapia.\n/t atletismo 15\nY caigo de pie al otro lado.\nOOC: ¿vale?", ""},
		said{60, "Gema", "/nota El ventero miente.\nY su hija también lo sabe.", ""},
		said{60, "Gema", "Ana: ¿qué haces?", ""},
		said{60, "Ana", "/n Corro.", ""},
		said{60, "Talbot", "Yo también.", ""},
	), movein.Options{Masters: []string{"Gema"}})
	must(t, err)
	expect(t, story(t, plan), "session", "-: "+long+" nada más.", "Ana: Salto la tapia.", "Ana: Y caigo de pie al otro lado.",
		"-: Ana: ¿qué haces?", "Ana: Corro.", "Talbot: Yo también.", "session-end")
	if plan.LeftOut[movein.Aside] != 4 || plan.LeftOut[movein.Command] != 1 {
		t.Errorf("it leaves out %v", plan.LeftOut)
	}
}

func TestPeopleAreKeptApartOrLeftOut(t *testing.T) {
	plan, err := survey(t, exportOf(t,
		said{0, "Luis", "Soy el enano.", ""}, said{60, "Luis", "Soy la elfa.", `,"from_id":"user999"`},
		said{60, "Rose", "¡Bienvenidos!", ""}, said{60, "Gema", "// yo dirijo", ""},
	), movein.Options{Masters: []string{"Gema"}, Without: []string{"rose"}})
	must(t, err)
	expect(t, story(t, plan), "session", "Luis: Soy el enano.", "Luis 2: Soy la elfa.", "session-end")
}

func TestTheGapFollowsTheChatsPace(t *testing.T) {
	const hour = 3600
	for want, pause := range map[time.Duration]func(i int) int{
		6 * time.Hour:      func(i int) int { return []int{60, 7 * 24 * hour}[(i%100)/99] }, // an evening a week
		24 * time.Hour:     func(i int) int { return []int{hour, 14 * hour}[(i%10)/9] },     // ten posts a day
		4 * 24 * time.Hour: func(i int) int { return []int{20 * hour, 60 * hour}[(i%5)/4] }, // a few a week
	} {
		messages := make([]said, 400)
		for i := range messages {
			messages[i] = said{after: pause(i), from: "Gema", text: "Sigue."}
		}
		plan, err := survey(t, exportOf(t, messages...), movein.Options{})
		if must(t, err); plan.Gap != want {
			t.Errorf("the gap is %v, want %v", plan.Gap, want)
		}
	}
}

func TestAFailureWhileWritingAddsNothing(t *testing.T) {
	path := exportOf(t, said{0, "Gema", "Cae la noche.", ""}, said{60, "Gema", "Amanece.", ""}, said{60, "Gema", "Llueve.", ""})
	plan, err := survey(t, path, movein.Options{})
	must(t, err)
	must(t, os.Truncate(path, 280))
	db := newDB(t)
	_, err = plan.Write(db)
	if logs, _ := db.Logs(); err == nil || len(logs) > 0 {
		t.Errorf("the error is %v, and the database has %v", err, logs)
	}
}

// Any file is either refused, or makes a campaign that can be played and told.
func FuzzExport(f *testing.F) {
	sample, err := os.ReadFile("testdata/venta/result.json")
	must(f, err)
	f.Add(strings.Join(strings.Fields(string(sample)), " "))
	f.Add(`{"chats":{"list":[{"messages":[{"type":"message","date":"2026-03-01T21:00:00","text":["a\x01",{"type":"spoiler","text":"b"}]}]}]}}`)
	f.Fuzz(func(t *testing.T, content string) {
		if plan, err := survey(t, saved(t, content), movein.Options{}); err == nil {
			story(t, plan)
		}
	})
}
