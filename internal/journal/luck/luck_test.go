package luck_test

import (
	"encoding/xml"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/journal"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/luck"
	"cronista/internal/locale"
	"cronista/internal/rules"
)

var spanish, english = locale.For(event.Spanish), locale.For(event.English)

// die is a dice.Source made from a function.
type die func(sides int) int

func (d die) Draw(sides int) (int, error) { return d(sides), nil }

func throw(t *testing.T, tally *luck.Tally, by event.User, notation string, d die) {
	expr, err := dice.Parse(notation)
	if err != nil {
		t.Fatal(err)
	}
	thrown, err := expr.Throw(d)
	if err != nil {
		t.Fatal(err)
	}
	roll := &event.Roll{Pools: []event.Pool{rules.StoredPool(thrown[0])}}
	tally.Add(journal.Entry{Event: event.Event{Header: event.Header{By: by}, Data: roll}})
}

func TestFairTablesAreRarelyAccusedHoweverOftenTheyAsk(t *testing.T) {
	const tables, players, rounds = 300, 5, 100
	rng := rand.New(rand.NewPCG(1, 2))
	fair := die(func(sides int) int { return 1 + rng.IntN(sides) })
	accused := map[int]bool{}
	for table := range tables {
		tally := luck.NewTally(event.Viewer{})
		for round := range rounds {
			for id := range event.UserID(players) {
				throw(t, tally, event.User{ID: id + 1}, []string{"1o3d10", "1o3d10", "2d6!", "1d2!"}[round%4], fair)
			}
			for _, player := range tally.Report(nil).Players {
				if player.Verdict > luck.Chance {
					accused[table] = true
				}
			}
		}
	}
	t.Logf("%d of %d fair tables were ever accused", len(accused), tables)
	if len(accused) > tables/20 {
		t.Errorf("%d of %d fair tables were accused", len(accused), tables)
	}
}

func TestLoadedDiceAreFound(t *testing.T) {
	const trials, rolls = 100, 100
	rng := rand.New(rand.NewPCG(3, 4))
	fair := func(sides int) int { return 1 + rng.IntN(sides) }
	// sometimes replaces a fair face with a chosen one, so many times in 10.
	sometimes := func(times int, faces ...int) die {
		return func(sides int) int {
			if rng.IntN(10) < times {
				return faces[rng.IntN(len(faces))]
			}
			return fair(sides)
		}
	}
	names := map[luck.Verdict]string{luck.High: "high", luck.Low: "low", luck.Uneven: "uneven"}
	for want, loaded := range map[luck.Verdict]die{
		luck.High: sometimes(2, 10), luck.Low: sometimes(2, 1), luck.Uneven: sometimes(3, 1, 10),
	} {
		rng = rand.New(rand.NewPCG(3, uint64(want)))
		found := 0
		for range trials {
			tally := luck.NewTally(event.Viewer{})
			for range rolls {
				throw(t, tally, jt.Ana, "1o3d10", loaded)
				for _, other := range []event.User{jt.GM, jt.Luis, jt.Marta} {
					throw(t, tally, other, "1o3d10", fair)
				}
			}
			if tally.Report(nil).Players[0].Verdict == want {
				found++
			}
		}
		t.Logf("%s: %d of %d", names[want], found, trials)
		if found < trials*9/10 {
			t.Errorf("%q was found in %d of %d tables", names[want], found, trials)
		}
	}
}

func TestSmallSamples(t *testing.T) {
	for _, c := range []struct {
		dice string
		face int
		want luck.Verdict
	}{{"1d10", 1, luck.TooFew}, {"3d10", 10, luck.TooFew}, {"12d10", 1, luck.Low}, {"100d1000", 1000, luck.High}} {
		tally := luck.NewTally(event.Viewer{})
		throw(t, tally, jt.Ana, c.dice, func(int) int { return c.face })
		if got := tally.Report(nil).Players[0]; got.Verdict != c.want {
			t.Errorf("%s, all %d: %s", c.dice, c.face, got.VerdictText(spanish))
		}
	}
}

func TestWhoseDiceCount(t *testing.T) {
	g := jt.Start(t, jt.Config{Settings: event.Settings{TableDice: true}})
	winston, guard := g.Player(jt.Ana, "Winston"), g.NPC("Centinela")
	// Each misses, with no explosions: 3 dice for the attack, and 3 for the other side's defence.
	plainMiss := func(events []event.Event) bool {
		rolls := jt.Rolls(events)
		return len(rolls) == 2 && len(rolls[0].Dice()) == 3 && len(rolls[1].Dice()) == 3
	}
	g.Until(plainMiss).Do(jt.GM, jt.Attack(guard, winston))
	g.Until(plainMiss).Do(jt.Ana, jt.Attack(winston, guard))
	g.Until(plainMiss).Do(jt.GM, jt.Attack(guard, winston))
	g.Do(jt.Ana, jt.Dice("1d6"))
	g.Do(jt.Luis, jt.Dice("4d6"), jt.ByHand(1, 2, 3, 4, 5, 6, 1, 2), jt.Dice("8d6"))
	g.Do(jt.Luis, jt.Secret, jt.Dice("16d6"), jt.Dice("32d6"))
	g.Do(jt.GM, jt.Reveal(g.State.Rolls))
	for v, want := range map[event.Viewer]map[string]int{
		{}:         {"Ana": 10, "Gema": 9, "Luis": 4},
		{GM: true}: {"Ana": 10, "Gema": 9, "Luis": 52},
	} {
		report, err := luck.Measure(g.Log(), v)
		got := map[string]int{}
		for _, player := range report.Players {
			got[player.User.Name] = player.Thrown
		}
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%+v: %v %s", v, err, diff)
		}
	}
}

// even is a report of one player whose 100 d10s showed every face 10 times.
func even(t *testing.T, name string) luck.Report {
	tally, drawn := luck.NewTally(event.Viewer{}), 0
	throw(t, tally, event.User{ID: 7, Name: name}, "100d10", func(int) int { drawn++; return 1 + drawn%10 })
	return tally.Report(nil)
}

func TestWording(t *testing.T) {
	report := even(t, "Ana\x1b[2J")
	want := ": nada que el azar no explique\nd10: media de 5,5 en 100 dados (lo esperado, 5,5)\n1 tirada\n"
	if got := report.Chat(spanish).String(); !strings.Contains(got, want) {
		t.Errorf("the chat says:\n%s", got)
	}
	for _, p := range []locale.Printer{spanish, english} {
		for _, r := range []luck.Report{report, {}} {
			var table strings.Builder
			if err := r.Table(&table, p); err != nil || strings.ContainsAny(table.String(), "\x1b⟦") || !strings.Contains(table.String(), r.Method(p)[0]) {
				t.Errorf("%v: %q", err, table.String())
			}
		}
	}
}

func TestChart(t *testing.T) {
	const name = `<script>&"`
	player := even(t, name).Players[0]
	chart := luck.Chart(spanish, player, player.Dice[0])
	var svg struct {
		Title string     `xml:"title"`
		Desc  string     `xml:"desc"`
		Rects []struct{} `xml:"rect"`
	}
	if err := xml.Unmarshal([]byte(chart), &svg); err != nil {
		t.Fatal(err)
	}
	if !strings.HasPrefix(svg.Title, name) || !strings.Contains(svg.Desc, "10: 10") || len(svg.Rects) != 20 || strings.Contains(chart, "style") {
		t.Errorf("the chart is %s", chart)
	}
	// Of Binomial(100, 0.1), 2.4% lies below 5 and 2.1% above 16.
	if diff := cmp.Diff([]string{"1", "10", "10,0", "5–16"}, luck.Figures(spanish, player.Dice[0])[1]); diff != "" {
		t.Error(diff)
	}
	large := luck.Die{Faces: make([]int, 100), Count: 1}
	large.Faces[99] = 1
	if diff := cmp.Diff([]string{"91–100", "1", "0,1", "0–1"}, luck.Figures(spanish, large)[10]); diff != "" {
		t.Error(diff)
	}
}
