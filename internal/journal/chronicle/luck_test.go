package chronicle_test

import (
	_ "embed"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cronista/internal/event"
	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
)

//go:embed testdata/labels.js
var inspectLabels string

// forgeDice gives a player one roll of so many dice, which show each face from lowest up, in turn.
func forgeDice(g *jt.Game, player event.User, count, sides, lowest int) {
	faces := make([]int, count)
	for i := range faces {
		faces[i] = lowest + i%(sides-lowest+1)
	}
	g.State.Rolls++
	g.Forge(&event.Roll{
		N: g.State.Rolls, Kind: event.KindFree, Player: player, Result: event.NoResult,
		Pools: []event.Pool{{Count: count, Sides: sides, Mode: event.ModeSum, Faces: faces}},
	})
}

func luckOf(t *testing.T, g *jt.Game, v event.Viewer) site {
	t.Helper()
	files := build(t, g.Log(), t.TempDir(), chronicle.Options{Viewer: v})
	return site{"luck.html": files["luck.html"], "luck.md": files["luck.md"]}
}

func TestTheLuckPageSaysWhatItCounts(t *testing.T) {
	t.Parallel()
	g := jt.Start(t, jt.Config{Ruleset: "moderno", Settings: event.Settings{TableDice: true}})
	g.Do(jt.Ana, jt.Dice("1d6"))
	g.Do(jt.Ana, jt.ByHand(3), jt.Dice("1d6"))
	g.Do(jt.Luis, jt.Secret, jt.Dice("1d6"), jt.Dice("1d8"))
	g.Do(jt.GM, jt.Reveal(g.State.Rolls))

	table := luckOf(t, g, event.Viewer{})
	inOrder(t, text(table["luck.html"]), "No cuentan las tiradas secretas, aunque se hayan revelado",
		"Quedan fuera 2 tiradas secretas y 1 tirada con dados de mesa.", "Ana")
	table.lacks(t, "Luis", "crítico", "pifia")
	inOrder(t, text(luckOf(t, g, event.Viewer{GM: true})["luck.html"]),
		"Queda fuera 1 tirada con dados de mesa. Aquí entran 2 tiradas secretas", "Ana", "Luis")
}

func TestTheLuckPageShowsEveryDie(t *testing.T) {
	t.Parallel()
	g := jt.New(t)
	forgeDice(g, jt.Ana, 60, 10, 1)
	forgeDice(g, jt.Ana, 40, 20, 1)
	forgeDice(g, jt.Ana, 4, 4, 1)
	forgeDice(g, jt.Ana, 25, 6, 6)
	files := luckOf(t, g, event.Viewer{})
	inOrder(t, text(files["luck.html"]), "no parece casualidad que sus d6 salgan tan altos", "4 tiradas · 0 críticos · 0 pifias",
		"d6: media de 6,0 en 25 dados (lo esperado, 3,5); pesa en el veredicto", "d10: media", "d20: media", "d4: media")
	inOrder(t, files["luck.md"], "luck-1-d6.svg", "luck-1-d10.svg", "luck-1-d20.svg", "- d4")
}

func TestTheLuckPageStaysSmall(t *testing.T) {
	t.Parallel()
	g := jt.New(t)
	for sides := 2; sides <= 600; sides++ {
		forgeDice(g, jt.Ana, 30, sides, sides)
	}
	page := luckOf(t, g, event.Viewer{})["luck.html"]
	inOrder(t, text(page), "y otros 594 tipos de dado", "d2–d580: media", "pesa en el veredicto")
	if charts := strings.Count(page, "<svg"); charts != 8 || len(page) > 100<<10 {
		t.Errorf("the page has %d charts and %d bytes", charts, len(page))
	}
}

func TestLuckChartsCanBeReadOnAPhone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	r := newReader(t, dir)
	for _, language := range []event.Language{event.Spanish, event.English} {
		g := jt.Start(t, jt.Config{Settings: event.Settings{Language: language}})
		for player, perBar := range map[event.User]int{jt.Ana: 123, jt.Luis: 1234, jt.Marta: 10_234} {
			for sides, bars := range map[int]int{12: 12, 20: 20, 100: 10, 1000: 10} {
				forgeDice(g, player, perBar*bars, sides, 1)
			}
		}
		build(t, g.Log(), filepath.Join(dir, string(language)), chronicle.Options{})
		for _, width := range []int64{320, 390, 1280} {
			r.open(t, string(language)+"/luck.html", width, "light")
			labels, err := chromedp.Run(r.ctx, chromedp.Evaluate[[]string](inspectLabels))
			must(t, err)
			layout, err := chromedp.Run(r.ctx, chromedp.Evaluate[[]string](inspect))
			must(t, err)
			for _, fault := range slices.Concat(labels, layout) {
				t.Errorf("%s, %d pixels: %s", language, width, fault)
			}
		}
	}
}
