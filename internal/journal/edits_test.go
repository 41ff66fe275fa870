package journal_test

import (
	"fmt"
	"strings"
	"testing"

	"cronista/internal/event"
	"cronista/internal/journal"
	jt "cronista/internal/journal/journaltest"
)

// story describes a viewer's sessions, scenes, posts and rolls.
func story(t *testing.T, l *journal.Log, v event.Viewer) string {
	t.Helper()
	var words []string
	for e, err := range l.Entries(v) {
		if err != nil {
			t.Fatal(err)
		}
		switch data := e.Data.(type) {
		case *event.Session:
			words = append(words, fmt.Sprintf("<%d%s", data.N, data.Title))
		case *event.SessionEnd:
			words = append(words, data.Summary.String()+">")
		case *event.Scene:
			words = append(words, "#"+data.Title)
		case *event.Roll:
			words = append(words, fmt.Sprint(data.N))
		case *event.Post:
			word := strings.TrimPrefix(data.Speaker+":"+data.Text.String(), ":")
			if e.Retouched {
				word += "✎"
			}
			for _, change := range e.History {
				word += fmt.Sprintf("(%s %s)", change.By.Name, change.Kind)
			}
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

func TestEditedStory(t *testing.T) {
	plain := event.Plain
	rolling := func(g *jt.Game, text string) event.Event {
		return g.Post(jt.GM, event.Post{Text: plain(text)}, jt.Dice("1d6"))
	}
	for name, c := range map[string]struct {
		play      func(g *jt.Game)
		table, gm string
	}{
		"new words keep a new speaker": {func(g *jt.Game) {
			post := g.Narrate("a")
			g.Do(jt.GM, jt.Revoice(post, "Elsa"))
			g.Do(jt.GM, jt.Edit(post, plain("b")))
		}, "<1 Elsa:b", "<1 Elsa:b(Gema revoiced)(Gema reworded)"},
		"speech becomes narration": {func(g *jt.Game) {
			g.Do(jt.GM, jt.Revoice(g.Say(jt.Ana, "a"), ""))
		}, "<1 a", "<1 a(Gema revoiced)"},
		"only another's change is marked": {func(g *jt.Game) {
			g.Do(jt.Ana, jt.Edit(g.Say(jt.Ana, "a"), plain("b")))
			g.Do(jt.GM, jt.Edit(g.Say(jt.Ana, "c"), plain("d")))
		}, "<1 W:b W:d✎", "<1 W:b(Ana reworded) W:d✎(Gema reworded)"},
		"a cancelled edit leaves no mark": {func(g *jt.Game) {
			g.Do(jt.GM, jt.Revert(g.Do(jt.GM, jt.Edit(g.Say(jt.Ana, "a"), plain("b")))))
		}, "<1 W:a", "<1 W:a"},
		"a restored post": {func(g *jt.Game) {
			g.Do(jt.GM, jt.Revert(g.Do(jt.GM, jt.Retract(g.Narrate("a")))))
		}, "<1 a", "<1 a(Gema retracted)(Gema restored)"},
		"moves apply in order, beside a hidden post too": {func(g *jt.Game) {
			a, b, c := g.Narrate("a"), g.Do(jt.GM, jt.Note("b")), g.Narrate("c")
			g.Do(jt.GM, jt.Move(c, a, false))
			g.Do(jt.GM, jt.Move(c, b, false))
			g.Do(jt.GM, jt.Move(a, b, true))
		}, "<1 c a", "<1 c(Gema moved)(Gema moved) b a(Gema moved)"},
		"a roll goes with its post, but passes no other": {func(g *jt.Game) {
			a, b, c := g.Narrate("a"), rolling(g, "b"), rolling(g, "c")
			g.Do(jt.GM, jt.Move(b, a, false))
			g.Do(jt.GM, jt.Move(c, b, false))
		}, "<1 c 1 b a 2", ""},
		"a move out of its session does nothing": {func(g *jt.Game) {
			a := g.Narrate("a")
			g.End("")
			g.Do(jt.GM, jt.Move(g.Narrate("b"), a, false))
		}, "<1 a > <2 b", ""},
		"scenes are inserted, renamed and removed": {func(g *jt.Game) {
			g.Session("")
			played := g.Do(jt.GM, func(a *jt.Action) error { return a.SetScene("x") })
			a, b := g.Narrate("a"), rolling(g, "b")
			g.End("")
			g.Do(jt.GM, jt.Heading(g.Do(jt.GM, jt.SceneBefore(b, "y")).Action, event.TypeScene, "z"))
			g.Do(jt.GM, jt.Revert(g.Do(jt.GM, jt.SceneBefore(a, "w"))))
			g.Do(jt.GM, jt.Heading(played.Action, event.TypeScene, ""))
		}, "<1 a #z 1 b >", ""},
		"a post that opened its session keeps its words when that is titled": {func(g *jt.Game) {
			post := g.Narrate("a")
			g.Do(jt.GM, jt.Edit(post, plain("b")))
			g.End("old")
			g.Do(jt.GM, jt.Heading(post.Action, event.TypeSession, "T"))
			g.Do(jt.GM, jt.Heading(post.Action, event.TypeSessionEnd, "new"))
		}, "<1T b new>", ""},
		"a session taken back gives up its number": {func(g *jt.Game) {
			g.Narrate("a")
			g.End("")
			g.Session("oops")
			g.Narrate("b")
			g.Do(jt.GM, (*jt.Action).WithdrawSession)
			g.Narrate("c")
		}, "<1 a > b <2 c", ""},
		"and can be brought back": {func(g *jt.Game) {
			g.Session("T")
			g.Do(jt.GM, (*jt.Action).WithdrawSession)
			g.Do(jt.GM, func(a *jt.Action) error { return a.RestoreSession(1) })
			g.Narrate("a")
		}, "<1T a", ""},
	} {
		t.Run(name, func(t *testing.T) {
			g := jt.New(t)
			g.Player(jt.Ana, "W")
			c.play(g)
			if got := story(t, g.Log(), table); got != c.table {
				t.Errorf("the table reads %q, want %q", got, c.table)
			}
			if got := story(t, g.Log(), gm); c.gm != "" && got != c.gm {
				t.Errorf("the GM reads %q, want %q", got, c.gm)
			}
		})
	}
}
