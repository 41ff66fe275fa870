package verify_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/verify"
)

// site is a chronicle's folder.
type site struct {
	tb  testing.TB
	dir string
}

func build(tb testing.TB, l *journal.Log, o chronicle.Options) site {
	s := site{tb, tb.TempDir()}
	_, err := chronicle.Build(l, s.dir, o)
	must(tb, err)
	return s
}

func (s site) read(name string) []byte {
	content, err := os.ReadFile(filepath.Join(s.dir, name))
	must(s.tb, err)
	return content
}

func (s site) write(name string, content []byte) {
	must(s.tb, os.WriteFile(filepath.Join(s.dir, name), content, 0o600))
}

// replace changes the first match of a pattern in a file.
func (s site) replace(name, pattern, with string) {
	content, re := s.read(name), regexp.MustCompile("(?s)"+pattern)
	at := re.FindSubmatchIndex(content)
	if at == nil {
		s.tb.Fatalf("%s has no %s", name, pattern)
	}
	s.write(name, slices.Concat(content[:at[0]], re.Expand(nil, []byte(with), content, at), content[at[1]:]))
}

func (s site) editData(edit func(lines []string) []string) {
	page := s.read("audit.html")
	s.write("audit.html", withData(s.tb, page, edit(dataOf(page))))
}

func (s site) verify(kept verify.Kept) verify.Report {
	report, err := verify.Site(os.DirFS(s.dir), kept)
	must(s.tb, err)
	return report
}

var dataPiece = regexp.MustCompile(`<script type="application/octet-stream">([^<]*)</script>`)

func dataOf(page []byte) []string {
	return strings.Split(strings.TrimSuffix(jt.Unpacked(string(bytes.Join(dataPiece.FindAll(page, -1), nil))), "\n"), "\n")
}

func withData(tb testing.TB, page []byte, lines []string) []byte {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	_, err := io.WriteString(zipper, strings.Join(lines, "\n")+"\n")
	must(tb, err)
	must(tb, zipper.Close())
	piece := `</script><script type="application/octet-stream">` + base64.StdEncoding.EncodeToString(packed.Bytes()) + "</script>"
	return bytes.Replace(dataPiece.ReplaceAll(page, nil), []byte("</script>"), []byte(piece), 1)
}

// barePage is a single file with no story, for a log that no chronicle could be built from.
func barePage(tb testing.TB, l *journal.Log, v event.Viewer) []byte {
	page, outline := bytes.NewBufferString(`<!doctype html><meta charset="utf-8"><body>`), verify.Outline{Single: true}
	must(tb, verify.WriteForm(page, l.Printer(), outline))
	must(tb, verify.WriteIndex(page, l, v, outline))
	return page.Bytes()
}

// siteForgery is one way to tamper with a site, and what both checkers must say of it.
type siteForgery struct {
	name  string
	forge func(site)
	kind  verify.Kind
	doubt verify.Doubt
	roll  int
}

func changing(name, pattern, with string) func(site) {
	return func(s site) { s.replace(name, pattern, with) }
}

func changingData(pattern, with string) func(site) {
	return func(s site) {
		s.editData(func(lines []string) []string {
			at := slices.IndexFunc(lines, regexp.MustCompile(pattern).MatchString)
			lines[at] = regexp.MustCompile(pattern).ReplaceAllString(lines[at], with)
			return lines
		})
	}
}

const (
	session1 = "session-001.html"
	// firstRoll matches roll 1 on its page, where it fails.
	firstRoll = `<details class="roll f.*?</details>`
)

var siteForgeries = []siteForgery{
	{name: "untouched", forge: func(site) {}},
	{name: "narration, which is not checked", forge: changing(session1, "Cae la noche", "Amanece")},
	{name: "saved on Windows", forge: func(s site) {
		for _, name := range []string{session1, "session-001.md", "audit.html"} {
			s.write(name, append([]byte("\ufeff"), bytes.ReplaceAll(s.read(name), []byte("\n"), []byte("\r\n"))...))
		}
	}},
	{name: "links made pretty by its host", forge: func(s site) {
		for _, name := range []string{session1, "index.html"} {
			page := bytes.ReplaceAll(s.read(name), []byte(`href="index.html`), []byte(`href="/siwa/`))
			s.write(name, regexp.MustCompile(`href="([a-z0-9-]+)\.html`).ReplaceAll(page, []byte(`href="/siwa/$1`)))
		}
	}},
	{name: "minified", forge: func(s site) { s.write(session1, bytes.ReplaceAll(s.read(session1), []byte(">\n"), []byte(">"))) }},

	{"verdict", changing(session1, `Sigilo: <b>[^<]*`, "Sigilo: <b>éxito"), verify.StoryDiffers, "", openRoll},
	{"roller", changing(session1, "<summary>Winston", "<summary>Irène"), verify.StoryDiffers, "", openRoll},
	{"die", changing(session1, `(<details class="roll f.*?<kbd>)`, "${1}1"), verify.StoryDiffers, "", openRoll},
	{"difficulty", changing(session1, "contra 99", "contra 9"), verify.StoryDiffers, "", openRoll},
	{"motive", changing(session1, "¡ñ!", "¡n!"), verify.StoryDiffers, "", mixedRoll},
	{"undone no more", changing(session1, "tirada deshecha", ""), verify.StoryDiffers, "", undoneRoll},
	{"a secret told", changing(session1, "Tirada secreta", "Éxito"), verify.StoryDiffers, "", secretRoll},
	{"another roll's proof", changing(session1, `#proof-1"`, `#proof-2"`), verify.StoryDiffers, "", openRoll},
	{"in the plain list", changing("rolls-001.html", `Sigilo: [^,]*`, "Sigilo: éxito"), verify.StoryDiffers, "", openRoll},
	{"on a character's page", changing("character-1.html", `Sigilo: (fallo|pifia)(, \d+ contra 99)`, "Sigilo: éxito$2"), verify.StoryDiffers, "", openRoll},
	{"coloured as a success", changing(session1, `class="roll f\w+"`, `class="roll success"`), verify.StoryDiffers, "", openRoll},
	{"struck out", changing(session1, firstRoll, "<del>$0</del>"), verify.StoryDiffers, "", openRoll},
	{"hidden", changing(session1, firstRoll, "<div hidden>$0</div>"), verify.StoryDiffers, "", openRoll},
	{"a digit hidden", changing(session1, "contra 99", `contra 9<b style="display: none">9</b>`), verify.StoryDiffers, "", openRoll},
	{"a word that is no text", changing(session1, "Sigilo: <b>", `Sigilo: <input value="éxito"><b>`), verify.StoryDiffers, "", openRoll},
	{"removed", changing(session1, firstRoll, ""), verify.StoryOmits, "", openRoll},
	{"commented out", changing(session1, firstRoll, "<!--$0-->"), verify.StoryOmits, "", openRoll},
	{"twice", changing(session1, firstRoll, "$0$0"), verify.StoryAdds, "", openRoll},
	{"made up", changing(session1, firstRoll, `$0<details class="roll"><summary>Winston: éxito</summary></details>`), verify.StoryAdds, "", 0},
	{"in another session", func(s site) { s.write("session-002.html", slices.Concat(s.read(session1), s.read("session-002.html"))) }, verify.StoryAdds, "", openRoll},
	{"ahead of the data", changing(session1, firstRoll, `$0<a href="#roll-11">🎲 éxito</a>`), "", verify.PageAhead, 0},
	{"a decoy page", changing("index.html", `href="session-001`, `href="sesion-001`), "", verify.ForeignPage, 0},
	{"page gone", func(s site) { must(s.tb, os.Remove(filepath.Join(s.dir, session1))) }, "", verify.PageMissing, 0},

	{"verdict in the data", changingData(`"result":"f\w+"`, `"result":"success"`), verify.BrokenChain, "", openRoll},
	{"data garbled", changingData(`^~.`, "~"), "", verify.NoData, 0},
	{"data cut", changing("audit.html", `(octet-stream">.{400}).*`, "$1</script>"), "", verify.NoData, 0},
}

func eachSiteForgery(t *testing.T, test func(t *testing.T, c siteForgery, s site, seal eventlog.Hash)) {
	g := play(t)
	for _, c := range siteForgeries {
		t.Run(c.name, func(t *testing.T) {
			s := build(t, g.Log(), chronicle.Options{})
			c.forge(s)
			test(t, c, s, g.seals[1])
		})
	}
}

func TestForgedSites(t *testing.T) {
	eachSiteForgery(t, func(t *testing.T, c siteForgery, s site, seal eventlog.Hash) {
		report := s.verify(keep(seal))
		var got verify.Fault
		if report.Fault != nil {
			got = *report.Fault
		}
		if got.Kind != c.kind || got.Roll != c.roll || report.Doubt != c.doubt || report.OtherScript ||
			report.Intact() != (c.kind == "" && c.doubt == "") {
			t.Errorf("found %q and %q:\n%s", got.Kind, report.Doubt, report.Text(english))
		}
		expectWorded(t, report)
	})
}

// These are what only journal verify can see.
func TestASitesMarkdownScriptAndRelease(t *testing.T) {
	g := play(t)
	for says, forge := range map[string]func(site){
		"The page session-001.md does not tell it as it fell. This copy's log has: Winston · Sigilo: ": changing("session-001.md", `Sigilo: <b>[^<]*`, "Sigilo: <b>éxito"),
		"The checker inside this chronicle is from another version":                                    changing("audit.html", `"result.failure":"fallo"`, `"result.failure":"éxito"`),
		"⚪ Not proved: the story was not checked":                                                      changingData(`"layout":1`, `"layout":0`),
		"⚪ Not proved: this chronicle does not have its log":                                           func(s site) { must(t, os.Remove(filepath.Join(s.dir, "audit.html"))) },
	} {
		s := build(t, g.Log(), chronicle.Options{})
		forge(s)
		expectText(t, s.verify(keep(g.seals...)).Text(english).String(), says)
	}
}

// oddRolls has rolls of every shape and with awkward names, which no one ruleset would make. They are
// thrown by hand, so that any dice will do.
func oddRolls(t *testing.T, language event.Language, count int) *journal.Log {
	text := rapid.OneOf(rapid.SampledFrom([]string{
		"", "Sigilo", "Destreza", "🔒 solo máster", "ver la prueba", "éxito", "a las 20:15", "[3] [4]", "<b>&amp;</b>", "*a* _b_ `c`", "a\u00a0b\tc\x01",
	}), rapid.StringN(0, 6, -1))
	terms := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) event.Term {
		source := rapid.SampledFrom([]event.Source{event.FromNumber, event.FromCover, event.FromWounds, event.FromDefence})
		return event.Term{Source: source.Draw(t, "source"), Name: text.Draw(t, "name"), Value: rapid.IntRange(-3, 12).Draw(t, "value")}
	}), 0, 2)
	pools := rapid.SliceOfN(rapid.SampledFrom([]event.Pool{
		{Count: 3, Sides: 10, Mode: event.ModeTarget, Keep: 1, Faces: []int{8, 1, 1}, Value: 1},
		{Count: 3, Sides: 10, Mode: event.ModeTarget, Keep: 2, Explode: true, Faces: []int{10, 4, 2, 3, 9, 1}, Value: 19},
		{Count: 2, Sides: 6, Mode: event.ModeSum, Explode: true, Faces: []int{6, 2, 3}, Value: 11},
		{Count: 4, Sides: 6, Mode: event.ModeHighest, Keep: 3, Faces: []int{6, 1, 4, 3}, Value: 13},
		{Count: 2, Sides: 20, Mode: event.ModeLowest, Keep: 1, Negative: true, Faces: []int{17, 2}, Value: -2},
	}), 0, 2)
	roll := rapid.Custom(func(t *rapid.T) *event.Roll {
		r := &event.Roll{
			Seal: 2, Manual: true, Name: text.Draw(t, "name"), Label: text.Draw(t, "label"), Weapon: text.Draw(t, "weapon"),
			Target: text.Draw(t, "target"), Motive: text.Draw(t, "motive"), Pools: pools.Draw(t, "pools"), Steps: terms.Draw(t, "steps"),
			Terms: terms.Draw(t, "terms"), Factors: terms.Draw(t, "factors"), Against: terms.Draw(t, "against"),
			Halved: rapid.Bool().Draw(t, "halved"), Rival: rapid.Ptr(rapid.IntRange(-1, 3), true).Draw(t, "rival"),
			Kind: rapid.SampledFrom([]event.RollKind{
				event.KindSkill, event.KindAttribute, event.KindFree, event.KindAttack, event.KindDamage, event.KindHeal, event.KindSanity,
			}).Draw(t, "kind"),
			Purpose: rapid.SampledFrom([]event.Purpose{"", "", event.ForGrenade, event.ForFirstAid}).Draw(t, "purpose"),
			Result: rapid.SampledFrom([]event.Result{
				event.NoResult, event.Success, event.Failure, event.Critical, event.DoubleCritical, event.Fumble, event.Tie,
			}).Draw(t, "result"),
		}
		r.Terms = append(r.Terms, slices.Repeat([]event.Term{{Source: event.FromAttribute, Name: "Percepción", Value: 9}}, rapid.IntRange(0, 2).Draw(t, "times"))...)
		r.Total = r.Reckon()
		return r
	})
	g := jt.Start(t, jt.Config{Settings: event.Settings{Language: language}})
	g.Session("")
	for n := 1; n <= count; n++ {
		r := roll.Example(n)
		r.N = n
		g.Forge(r)
	}
	return g.Log()
}

// honestLogs have, between them, every way in which a page speaks of a roll.
func honestLogs(t *testing.T) map[string]*journal.Log {
	return map[string]*journal.Log{
		"every sort": play(t).Log(), "long": jt.Generate(t, 2500, 3).Log(), "scaled": scaled(t), "endless": endless(t),
		"odd": oddRolls(t, event.Spanish, 300), "odd in English": oddRolls(t, event.English, 300), "in pages": inPages(t),
		"every form": everyForm(t),
	}
}

// inPages is an edited session of several pages, whose motives have spoilers.
func inPages(t *testing.T) *journal.Log {
	g := jt.New(t)
	hero := g.Player(jt.Ana, "Winston")
	for _, motive := range []string{"tras ||el cocinero||", "||a|| || b", "a||||b", "||todo||"} {
		g.Scene("||Otra|| semana")
		g.Narrate(strings.Repeat("Llueve. ", 600))
		g.Narrate("Escampa.")
		g.Rig(event.Critical).Do(jt.Ana, jt.Because(motive), jt.Check(hero, "Sigilo", 1))
		g.Do(jt.GM, jt.Secret, jt.Because(motive), jt.Dice("1d6"))
		g.Now = g.Now.AddDate(0, 0, 8)
	}
	g.Revise(50)
	return g.Log()
}

func TestHonestChroniclesAreNeverAccused(t *testing.T) {
	for name, l := range honestLogs(t) {
		for _, v := range []event.Viewer{table, gm} {
			var file bytes.Buffer
			must(t, chronicle.Single(&file, l, chronicle.Options{Viewer: v}, chronicle.HTML))
			single, err := verify.SingleFile(&file, "cronica.html", nil)
			must(t, err)
			for _, report := range []verify.Report{single, build(t, l, chronicle.Options{Viewer: v}).verify(nil)} {
				if !report.Intact() || report.Told != report.Rolls || report.OtherScript {
					t.Errorf("%s, %+v:\n%s", name, v, report.Text(english))
				}
			}
		}
	}
}

func TestASiteThatLacksASessionDoesNotNameIt(t *testing.T) {
	g := play(t)
	s := build(t, g.Log(), chronicle.Options{})
	for _, title := range []string{"La traición", "El regreso"} {
		g.End("")
		g.Session(title)
		g.Scene("Escena de " + title)
		g.Do(jt.Ana, jt.Dice("1d6"))
	}
	_, err := chronicle.Build(g.Log(), s.dir, chronicle.Options{Session: 4})
	must(t, err)
	data := strings.Join(dataOf(s.read("audit.html")), "\n")
	if report := s.verify(nil); !report.Intact() || report.Told != report.Rolls-1 || strings.Contains(data, "traición") {
		t.Errorf("%s\n%s", report.Text(english), data)
	}
}

func TestTheDataHoldsNoSecretAndNoStory(t *testing.T) {
	g := play(t)
	data := func(v event.Viewer) string {
		return strings.Join(dataOf(build(t, g.Log(), chronicle.Options{Viewer: v}).read("audit.html")), "\n")
	}
	players, whole := data(table), data(gm)
	for _, secret := range []string{"traidor", `"roll-terms"`, `"secret":true,"seed"`} {
		if strings.Contains(players, secret) || !strings.Contains(whole, secret) {
			t.Errorf("%s must be in the GM's data alone", secret)
		}
	}
	if strings.Contains(players, "Cae la noche") {
		t.Error("the data holds a post")
	}
}

func TestASiteHoldsNoTelegramID(t *testing.T) {
	player, master := event.User{ID: 7_123_456_789, Name: "Eva"}, event.User{ID: 7_123_456_790, Name: "Olga"}
	g := jt.New(t)
	g.Do(jt.GM, func(a *jt.Action) error { return a.Appoint(master) })
	hero, foe := g.Player(player, "Winston"), g.NPC("Centinela")
	g.Say(player, "Abro yo la sesión.")
	g.Do(player, jt.Check(hero, "Sigilo", 15))
	g.Do(master, jt.Undo)
	g.Do(player, jt.Secret, jt.Check(hero, "Buscar", 15))
	g.Do(master, jt.Reveal(2))
	g.Do(master, jt.Check(foe, "Buscar", 15))
	g.Do(player, jt.SetHP(hero, 1))
	g.Do(player, jt.Undo)
	g.Do(player, (*jt.Action).Renew)
	published := func(l *journal.Log, v event.Viewer) (all string) {
		s := build(t, l, chronicle.Options{Viewer: v})
		must(t, fs.WalkDir(os.DirFS(s.dir), ".", func(name string, file fs.DirEntry, err error) error {
			if err == nil && !file.IsDir() {
				all += jt.Unpacked(string(s.read(name)))
			}
			return err
		}))
		return all
	}
	if all := published(g.Log(), table) + published(g.Log(), gm); strings.Contains(all, "71234567") {
		t.Error("an id is published")
	}

	// Records of format 1 cannot be checked without their ids, but no more of them is given than is needed.
	old := newForger(t, g.Log())
	old.toFormat1()
	if all := published(old.log(), table); !strings.Contains(all, "7123456789") || strings.Count(all, `{"type":"undo"`) != 1 {
		t.Error("format 1 must publish its rolls, and only the undo of a roll")
	}
}

func TestASessionsPageDoesNotGrowWithTheCampaign(t *testing.T) {
	g := play(t)
	g.End("")
	before := build(t, g.Log(), chronicle.Options{})
	for n := range 30 {
		g.Session(fmt.Sprint("Más ", n))
		g.Do(jt.Ana, jt.Dice("1d6"))
		g.End("")
	}
	after := build(t, g.Log(), chronicle.Options{})
	for _, name := range []string{session1, "rolls-001.html"} {
		if page := after.read(name); !bytes.Equal(page, before.read(name)) || dataPiece.Match(page) {
			t.Errorf("%s has changed, or has the audit's data", name)
		}
	}
}
