package search_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"cronista/internal/campaign"
	"cronista/internal/event"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/search"
	_ "cronista/internal/seeded"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// find returns each result as "who: text".
func find(t *testing.T, m *search.Memory, g *jt.Game, v event.Viewer, typed string) (lines []string) {
	t.Helper()
	g.Flush()
	view, err := m.View(g.DB, g.ID, v)
	must(t, err)
	q, err := search.Parse(typed)
	must(t, err)
	found, err := view.Search(q, 1000)
	must(t, err)
	for _, d := range found.Docs {
		lines = append(lines, d.Whose()+": "+d.Text)
	}
	return lines
}

func TestWhatAQueryFinds(t *testing.T) {
	g, m := jt.New(t), &search.Memory{}
	g.Session("")
	texts := []string{"Las luces del camión", "Un ladrón y dos lápices", "Ladrones con un lápiz", "Two stories, 1942", "El mes de Ñuño", "El faro viejo", "Viejo es el faro"}
	for _, text := range texts {
		g.Narrate(text)
	}
	for typed, want := range map[string][]int{
		"LUZ": {0}, "camio\u0301n": {0}, "camiones": {0}, "cam": {0}, "ca": nil, "amion": nil, "ladrones lapiz": {2, 1}, "story": {3},
		"1942": {3}, "194": nil, "me": nil, "meses": {4}, "nuno": {4}, "¿qué es el camión?": {0}, "del": {0},
		"faro viejo": {5, 6}, "viejo faro": {6, 5}, "“faro, viejo”": {5}, `"faro viejo`: {5}, `"far"`: nil, `"el faro" es`: {6, 5},
		"faro de:narr": {6, 5}, `faro by:"Ana"`: nil, "faro sesión: 1": {6, 5}, "faro session:2": nil,
	} {
		var lines []string
		for _, i := range want {
			lines = append(lines, "Narración: "+texts[i])
		}
		if diff := cmp.Diff(lines, find(t, m, g, event.Viewer{}, typed)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", typed, diff)
		}
	}
}

func TestAMemoryKeepsUpWithTheLog(t *testing.T) {
	g, kept, rng := jt.New(t), &search.Memory{}, rand.New(rand.NewPCG(1, 7))
	hero := g.Player(jt.Ana, "Vera")
	posts, revisions := []event.Event{g.Narrate("faro")}, []event.Event{{}}
	for i := range 300 {
		text, post, name := fmt.Sprint("faro ", i), posts[rng.IntN(len(posts))], fmt.Sprint("Faro ", rng.IntN(3))
		subject := campaign.Subject{Name: name, Secret: rng.IntN(2) == 0}
		steps := []jt.Step{
			func(a *jt.Action) error { return a.CloseSession(nil) }, func(a *jt.Action) error { return a.OpenSession(text) },
			jt.Note(text), jt.Whisper(hero, text), jt.Edit(post, event.Plain(text)), jt.Retract(post), jt.Revoice(post, "Faro "+name), jt.Undo,
			func(a *jt.Action) error { return a.Reveal(event.Reveal{Post: post.Action}) }, jt.Reveal(1 + rng.IntN(g.State.Rolls+1)),
			func(a *jt.Action) error { a.InSecret(); a.Because(text); return jt.Dice("1d6")(a) },
			func(a *jt.Action) error {
				a.EnsureSession()
				return a.Tell(jt.GM, event.Post{Kind: event.Speech, Speaker: "Faro " + name, Text: event.Plain(text)})
			},
			jt.Write(subject, campaign.Writing{Text: event.Plain(text)}), func(a *jt.Action) error { return a.RevealEntry(subject) },
		}
		if last := revisions[len(revisions)-1]; last.Data != nil {
			steps = append(steps, jt.Revert(last))
		}
		step := steps[rng.IntN(len(steps))]
		if !g.Allows(jt.GM, step) {
			continue
		}
		if e := g.Do(jt.GM, step); e.Data.Type() == event.TypePost {
			posts = append(posts, e)
		} else if e.Data.Type().Revises() && e.Data.Type() != event.TypeRevert {
			revisions = append(revisions, e)
		}
		v := []event.Viewer{{}, {GM: true}, {User: jt.Ana.ID}}[rng.IntN(3)]
		if diff := cmp.Diff(find(t, &search.Memory{}, g, v, "faro"), find(t, kept, g, v, "faro")); diff != "" {
			t.Fatalf("after record %d, for %+v (-fresh +kept):\n%s", g.State.Seq, v, diff)
		}
	}
	if found := find(t, kept, g, event.Viewer{GM: true}, "faro"); len(found) < 40 {
		t.Errorf("the game has only %q", found)
	}
}

func TestAnyQueryIsAnsweredOrRefusedWithWholeCharacters(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "Á", "e\u0301", "luz", "ß", "ǆ", "🎲", "…", " ", " ", `"`, "«", ":", "de:", "sesión:", "1", "\xff"}), 0, 60)
	rapid.Check(t, func(t *rapid.T) {
		q, err := search.Parse(strings.Join(pieces.Draw(t, "query"), ""))
		text := strings.ToValidUTF8(strings.Join(pieces.Draw(t, "text"), ""), "")
		got := q.Snippet(&search.Doc{Text: text}, rapid.IntRange(1, 40).Draw(t, "length"))
		broken := func(s event.Span) bool { return !utf8.ValidString(s.Text) }
		if slices.ContainsFunc(got, broken) || !strings.Contains(text, strings.Trim(got.String(), "…")) {
			t.Fatalf("%q gives %+v (%v)", text, got, err)
		}
	})
}
