package verify_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/verify"
	_ "cronista/internal/seeded"
)

// games plays random games into one database.
type games struct {
	t      *testing.T
	db     *eventlog.DB
	played int
	// page is one to put forged data in.
	page []byte
}

func newGames(t *testing.T) *games {
	g := jt.New(t)
	return &games{t: t, db: g.DB, page: barePage(t, g.Log(), table)}
}

// draw plays a game with an open roll in it, and a seal after that.
func (gs *games) draw(t *rapid.T) *jt.Game {
	gs.played++
	g := jt.Start(gs.t, jt.Config{DB: gs.db, ID: event.CampaignID(fmt.Sprint("game", gs.played))})
	hero, foe := g.Player(jt.Ana, "Winston"), g.NPC("Centinela")
	g.Do(jt.GM, jt.Configure("dados_de_mesa", "sí"))
	roll, renew := func() { g.Do(jt.Ana, jt.Check(hero, "Sigilo", 15)) }, func() { g.Do(jt.GM, (*jt.Action).Renew) }
	moves := []func(){
		roll, renew,
		func() { g.Do(jt.Luis, jt.Dice("2d6!+1")) },
		func() { g.Do(jt.GM, jt.Check(foe, "Buscar", 15)) },
		func() { g.Do(jt.Ana, jt.ByHand(2, 5), jt.Dice("2d6")) },
		func() { g.Do(jt.Ana, jt.Secret, jt.Check(hero, "Buscar", 10)) },
		func() { g.Do(jt.GM, jt.Secret, jt.Check(foe, "Sigilo", 10)); g.Do(jt.GM, jt.Reveal(g.State.Rolls)) },
		func() { roll(); g.Do(jt.GM, jt.Undo) },
		func() { g.Narrate("Llueve.") },
		func() { g.Do(jt.GM, jt.Retract(g.Narrate("Nieva."))) },
		func() { g.Narrate("Anochece."); g.End("Fin.") },
		func() { g.Seeds = nil },
	}
	for _, always := range []func(){roll, renew, func() {}} {
		for _, move := range rapid.SliceOfN(rapid.IntRange(0, len(moves)-1), 0, 8).Draw(t, "moves") {
			moves[move]()
		}
		always()
	}
	return g
}

// copied is a record in a cheat's hands, as the players were given it. It has no Body once hidden.
type copied struct {
	eventlog.Record
	kind event.Type
	open bool
	// abridged passes a hidden record off, in a chronicle's data, as one that has nothing to do with dice.
	abridged bool
}

func (c copied) openRoll() bool { return c.kind == event.TypeRoll && c.open }

func playersCopy(f *forger) (all []copied) {
	l := f.log()
	for _, record := range f.records {
		e, err := f.key.Decode(record.Seq, record.Body)
		must(f.tb, err)
		if !l.Visible(e, table) {
			record.Body = nil
		}
		all = append(all, copied{Record: record, kind: e.Data.Type(), open: e.Open()})
	}
	return all
}

// cheat is a copy that has been tampered with, and a seal from after one of the open rolls that it wrongs.
type cheat struct {
	honest, forged []copied
	seal           eventlog.Hash
	onlyHides      bool
}

var (
	figures = regexp.MustCompile(`\d+`)
	results = strings.NewReplacer(`"failure"`, `"success"`, `"success"`, `"failure"`, `"label":"`, `"label":"x`)
)

func (gs *games) drawCheat(t *rapid.T) cheat {
	f := newForger(gs.t, gs.draw(t).Log())
	if rapid.Bool().Draw(t, "format 1") {
		f.toFormat1()
	}
	c := cheat{honest: playersCopy(f), onlyHides: rapid.Bool().Draw(t, "only hides")}
	var rolls []int
	var pairs [][2]int
	for i, record := range c.honest {
		for _, roll := range rolls {
			if record.kind == event.TypeSeal {
				pairs = append(pairs, [2]int{roll, i})
			}
		}
		if record.openRoll() {
			rolls = append(rolls, i)
		}
	}
	pair := rapid.SampledFrom(pairs).Draw(t, "roll and seal")
	victim := pair[0]
	c.seal = c.honest[pair[1]].Hash

	// Records picked one by one would seldom add up to a cover-up, so whole kinds and tails are picked too.
	kinds := rapid.SliceOfN(rapid.SampledFrom([]event.Type{
		event.TypeRoll, event.TypeSecretRoll, event.TypeSeal, event.TypeUnseal, event.TypeUndo, event.TypeReveal,
	}), 0, 6).Draw(t, "kinds")
	tail, others := rapid.Bool().Draw(t, "tail"), rapid.SliceOfN(rapid.IntRange(0, len(c.honest)-1), 0, 3).Draw(t, "others")
	for i, record := range c.honest {
		if i != victim && !slices.Contains(others, i) && (i < victim || !tail && !slices.Contains(kinds, record.kind)) {
			c.forged = append(c.forged, record)
		} else if wronged, stays := c.wrong(t, record); stays {
			c.forged = append(c.forged, wronged)
		}
	}
	if !c.onlyHides {
		c.repair(rapid.IntRange(0, 3).Draw(t, "repairs"))
	}
	return c
}

// wrong hides, changes or drops a record.
func (c *cheat) wrong(t *rapid.T, record copied) (_ copied, stays bool) {
	switch how := rapid.IntRange(0, 3).Draw(t, "how"); {
	case c.onlyHides || how == 0 || record.Body == nil:
		record.Body, record.abridged = nil, rapid.Bool().Draw(t, "abridged")
	case how == 1:
		return record, false
	case how == 2 && record.kind == event.TypeRoll:
		record.Body = []byte(results.Replace(string(record.Body)))
	default:
		data := bytes.Index(record.Body, []byte(`"data"`))
		at := rapid.SampledFrom(append(figures.FindAllIndex(record.Body[data:], 12), []int{1, 2})).Draw(t, "figure")
		n, _ := strconv.Atoi(string(record.Body[data+at[0] : data+at[1]]))
		record.Body = slices.Concat(record.Body[:data+at[0]], []byte(strconv.Itoa(n%9+1)), record.Body[data+at[1]:])
	}
	return record, true
}

// repair covers the cheat's tracks: with 1 their numbers, with 2 their digests too, and with 3 the whole chain.
func (c *cheat) repair(level int) {
	var previous eventlog.Hash
	for i := range c.forged {
		record := &c.forged[i]
		if level >= 1 {
			record.Seq = uint64(i + 1)
		}
		if level >= 2 && record.Body != nil {
			record.Digest = eventlog.Sum(record.Body)
		}
		if level >= 3 {
			record.Hash = eventlog.Link(previous, record.Digest)
		}
		previous = record.Hash
	}
}

func asExport(tb testing.TB, records []copied) []byte {
	var file bytes.Buffer
	for _, record := range records {
		file.Write(exportLine(tb, record.Record, record.Body != nil))
	}
	fmt.Fprintf(&file, `{"end":%d,"edition":"players"}`, len(records))
	return file.Bytes()
}

func asData(records []copied) []string {
	lines := []string{`@{"edition":{"layout":1,"language":"es","zone":"Europe/Madrid"}}`}
	for _, record := range records {
		switch {
		case record.abridged || !record.kind.Audited():
			lines = append(lines, "~"+record.Digest.String())
		case record.Body == nil:
			lines = append(lines, "-"+record.Digest.String())
		default:
			lines = append(lines, string(record.Body), "="+record.Hash.String()[:8])
		}
	}
	return lines
}

// checked is a copy in both its forms, with what Go makes of each.
type checked struct {
	file, page     []byte
	ofFile, ofPage verify.Report
}

func (gs *games) check(records []copied, seal eventlog.Hash) (c checked, err error) {
	c.file, c.page = asExport(gs.t, records), withData(gs.t, gs.page, asData(records))
	if c.ofFile, err = verify.Export(bytes.NewReader(c.file), keep(seal)); err == nil {
		c.ofPage, err = verify.SingleFile(bytes.NewReader(c.page), "audit.html", keep(seal))
	}
	return c, err
}

func TestNoOpenRollCanBeHiddenDroppedOrChanged(t *testing.T) {
	gs := newGames(t)
	rapid.Check(t, func(rt *rapid.T) {
		c := gs.drawCheat(rt)
		honest, err := gs.check(c.honest, c.seal)
		if err != nil || !honest.ofFile.Intact() || !honest.ofPage.Intact() {
			rt.Fatalf("the honest copy is refused: %v\n%s\n%s", err, honest.ofFile.Text(english), honest.ofPage.Text(english))
		}
		forged, err := gs.check(c.forged, c.seal)
		if errors.Is(err, event.ErrNewer) { // it is refused as a later release's
			return
		} else if err != nil {
			rt.Fatal(err)
		}
		for _, report := range []verify.Report{forged.ofFile, forged.ofPage} {
			if report.Intact() || report.Verdict() == verify.Proved || c.onlyHides && report.Verdict() != verify.Forged {
				rt.Fatalf("it is not caught:\n%s", report.Text(english))
			}
		}
	})
}

// drawCoverUp hides some of the seals, seeds, undos and revelations before a game's last seal.
func (gs *games) drawCoverUp(t *rapid.T) cheat {
	all := playersCopy(newForger(gs.t, gs.draw(t).Log()))
	c := cheat{forged: all, onlyHides: true}
	var trail []int
	end := 0
	for i, record := range all {
		if record.open && record.kind.Audited() && record.kind != event.TypeRoll && record.kind != event.TypeSecretRoll {
			trail = append(trail, i)
		}
		if record.kind == event.TypeSeal {
			c.seal, end = record.Hash, len(trail)
		}
	}
	for _, i := range rapid.SliceOfN(rapid.SampledFrom(trail[:end]), 1, 4).Draw(t, "hidden") {
		all[i].Body, all[i].abridged = nil, rapid.Bool().Draw(t, "abridged")
	}
	for i := range all {
		if all[i].kind == event.TypeRoll && !all[i].open && rapid.Bool().Draw(t, "a secret again") {
			all[i].Body = nil
		}
	}
	return c
}

func TestNoSeedUndoOrRevelationCanBeHidden(t *testing.T) {
	gs := newGames(t)
	rapid.Check(t, func(rt *rapid.T) {
		c := gs.drawCoverUp(rt)
		got, err := gs.check(c.forged, c.seal)
		if err != nil || got.ofFile.Verdict() != verify.Forged || got.ofPage.Verdict() != verify.Forged {
			rt.Fatalf("it is not caught: %v\n%s\n%s", err, got.ofFile.Text(english), got.ofPage.Text(english))
		}
	})
}

var browserCheats = flag.Int("cheats", 40, "how many cheats the browser is tried on")

// The browser takes fewer cheats than Go, since each costs a page load. It must answer each in the same words.
func TestTheBrowserCatchesCheatsAsGoDoes(t *testing.T) {
	t.Parallel()
	b, gs := newBrowser(t), newGames(t)
	for seed := range *browserCheats {
		draw := gs.drawCheat
		if seed%4 == 3 {
			draw = gs.drawCoverUp
		}
		c := rapid.Custom(draw).Example(seed)
		got, err := gs.check(c.forged, c.seal)
		if errors.Is(err, event.ErrNewer) {
			continue
		}
		if must(t, err); got.ofFile.Intact() || got.ofPage.Intact() {
			t.Fatalf("cheat %d is not caught", seed)
		}
		b.openPage(t, got.page)
		b.expect(t, c.seal.String(), got.ofPage)
		b.pick(t, got.file)
		b.expect(t, c.seal.String(), got.ofFile)
	}
}
