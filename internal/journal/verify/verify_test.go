package verify_test

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/journal/archive"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/verify"
	"cronista/internal/locale"
)

var spanish, english = locale.For(event.Spanish), locale.For(event.English)

func expectWorded(t *testing.T, report verify.Report) {
	t.Helper()
	for _, p := range []locale.Printer{spanish, english} {
		if text := report.Text(p).String() + report.Chat(p).String(); strings.Contains(text, "⟦") {
			t.Errorf("a message is missing: %s", text)
		}
	}
}

func expectText(t *testing.T, text string, want ...string) {
	t.Helper()
	for _, part := range want {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func export(tb testing.TB, l *journal.Log, v event.Viewer) []byte {
	var out bytes.Buffer
	must(tb, archive.Export(&out, l, v, archive.Options{}))
	return out.Bytes()
}

func TestCounts(t *testing.T) {
	g := play(t)
	l := g.Log()
	for v, want := range map[event.Viewer]verify.Report{
		table: {Rolls: 10, Checked: 6, Secret: 2, Manual: 1, Sealed: 1, Veiled: 1, Withheld: 7, Photos: 1},
		gm:    {Rolls: 10, Checked: 8, Manual: 1, Sealed: 1, Photos: 1},
	} {
		want.Records, want.Head, want.Zone = l.Last, g.Head().Hash, "Europe/Madrid"
		stored, err := verify.Log(l, v, keep(g.seals...))
		must(t, err)
		exported, err := verify.Export(bytes.NewReader(export(t, l, v)), keep(g.seals...))
		must(t, err)
		if diff := cmp.Diff([]verify.Report{want, want}, []verify.Report{stored, exported}, cmpopts.IgnoreFields(want, "Kept")); diff != "" {
			t.Errorf("%+v: %s", v, diff)
		}
	}
}

func TestASealThatWasNeverOpenedIsReported(t *testing.T) {
	g := jt.New(t)
	g.Do(jt.Ana, jt.Dice("1d6"))
	g.Seeds = nil
	g.Do(jt.GM, (*jt.Action).Renew)
	report, err := verify.Log(g.Log(), table, nil)
	if err != nil || !report.Intact() || report.Lost != 1 || report.Checked != 0 {
		t.Errorf("%+v, %v", report, err)
	}
	expectText(t, report.Text(english).String(), "the number that their dice came from is missing: 1")
}

// endless has a roll whose first pool explodes up to the limit on dice, leaving none for the second.
func endless(tb testing.TB) *journal.Log {
	sixes := func(count int) event.Pool {
		return event.Pool{Count: 1, Sides: 6, Mode: event.ModeSum, Explode: true, Faces: slices.Repeat([]int{6}, count), Value: 6 * count}
	}
	g := jt.New(tb)
	g.Forge(&event.Roll{N: 1, Seal: 2, Manual: true, Pools: []event.Pool{sixes(999), sixes(1)}, Total: 6000})
	return g.Log()
}

func TestExplosionsCutByTheLimitAreNoForgery(t *testing.T) {
	if report, err := verify.Log(endless(t), table, nil); err != nil || !report.Intact() {
		t.Errorf("%+v, %v", report.Fault, err)
	}
}

// scaled has a grenade's damage, multiplied by a critical and then halved by a dodge.
func scaled(tb testing.TB) *journal.Log {
	g := jt.New(tb)
	hero, foe := g.Player(jt.Ana, "Winston"), g.NPC("Centinela")
	g.Until(func(events []event.Event) bool {
		return slices.ContainsFunc(jt.Rolls(events), func(r *event.Roll) bool {
			return r.Halved && len(r.Factors) > 0
		})
	}).Do(jt.Ana, func(a *jt.Action) error {
		return a.Grenade(campaign.Lob{Who: hero.ID, Dodging: []event.CharacterID{foe.ID}, Metres: 5})
	})
	return g.Log()
}

func TestScaledDamageIsNoForgery(t *testing.T) {
	if report, err := verify.Log(scaled(t), table, nil); err != nil || !report.Intact() {
		t.Errorf("%+v, %v", report.Fault, err)
	}
}

// damagedFile is an export that is wrong in more than its records.
type damagedFile struct {
	name    string
	content []byte
	want    verify.Kind
	doubt   verify.Doubt
}

func damagedFiles(tb testing.TB) []damagedFile {
	g := play(tb)
	whole, other := export(tb, g.Log(), table), []byte("another picture")
	encode := base64.StdEncoding.EncodeToString
	photoLine := func(name, data []byte) []byte {
		return fmt.Appendf(nil, `{"photo":"%s","data":"%s"}`, eventlog.Sum(name), encode(data))
	}
	original := photoLine(g.photo, g.photo)
	return []damagedFile{
		{"whole", whole, "", verify.NoSeal},
		{"saved on Windows", append([]byte("\ufeff"), bytes.ReplaceAll(whole, []byte("\n"), []byte("\r\n"))...), "", verify.NoSeal},
		{"no closing line", whole[:bytes.LastIndex(whole, []byte(`{"end"`))], "", verify.NoSeal},
		{"empty", nil, "", verify.NotAnExport},
		{"not an export", []byte("%PDF-1.7\n"), "", verify.NotAnExport},
		{"other JSON", []byte(`{"name":"La venta"}`), "", verify.NotAnExport},
		{"cut in a line", whole[:len(whole)-100], "", verify.BadLine},
		{"photo changed", bytes.Replace(whole, original, photoLine(g.photo, other), 1), "", verify.BadLine},
		{"photo swapped", bytes.Replace(whole, original, photoLine(other, other), 1), verify.StrayPhoto, ""},
	}
}

func TestDamagedFiles(t *testing.T) {
	for _, c := range damagedFiles(t) {
		report, err := verify.Export(bytes.NewReader(c.content), nil)
		must(t, err)
		switch {
		case report.Doubt != c.doubt, report.Intact() != (c.doubt == verify.NoSeal), c.want != "" && report.Fault.Kind != c.want:
			t.Errorf("%s: found %+v and %q", c.name, report.Fault, report.Doubt)
		case report.Intact() && report.Unfinished != (c.name == "no closing line"):
			t.Errorf("%s: Unfinished is %v", c.name, report.Unfinished)
		}
		expectWorded(t, report)
	}
}

func TestAMissingStoredPhoto(t *testing.T) {
	g := jt.New(t)
	g.Forge(&event.Photo{Post: g.Narrate("Mirad.").Action, SHA256: eventlog.Sum(nil).String()})
	report, err := verify.Log(g.Log(), table, nil)
	if err != nil || report.Intact() || report.Fault.Kind != verify.WrongPhoto || report.Fault.Record != g.Head().Seq {
		t.Errorf("%+v, %v", report.Fault, err)
	}
}

func TestANewerRecordIsNoForgery(t *testing.T) {
	g := jt.New(t)
	g.Append([]byte(`{"type":"omen","v":1}`))
	if _, err := verify.Log(g.Log(), table, nil); !errors.Is(err, event.ErrNewer) {
		t.Errorf("got %v", err)
	}
}

func TestProof(t *testing.T) {
	g := play(t)
	proof := func(l *journal.Log, v event.Viewer, n int) string {
		text, err := verify.Proof(l, v, []int{n})
		if refusal, ok := spanish.Refusal(err); ok {
			return refusal
		}
		must(t, err)
		return text.String()
	}
	open := proof(g.Log(), table, openRoll)
	expectText(t, open, "Winston · Sigilo", "✅ Cada dado", "Semilla, el número", `"1:0"`, "nº 3 · 🔒 secreta", "dados de mesa",
		"ya revelada", "deshecha", "Antes de la nº 5 · Regla dados_de_mesa: sí.", "puede conocer los dados")
	expectText(t, proof(g.Log(), table, manualRoll), "no se pueden comprobar")
	expectText(t, proof(g.Log(), table, revealedRoll), "semilla secreta")
	expectText(t, proof(g.Log(), gm, secretRoll), "el traidor", "✅ Cada dado")
	expectText(t, proof(g.Log(), table, sealedRoll+1), "van de la 1 a la 10")

	sealed := proof(g.Log(), table, sealedRoll)
	expectText(t, sealed, "no se ha revelado", g.seals[1].String())
	for _, text := range []string{sealed, proof(g.Log(), table, secretRoll), proof(g.Log(), table, revealedRoll)} {
		if strings.Contains(text, "Semilla, el número") || strings.Contains(text, "traidor") {
			t.Errorf("a secret is given away:\n%s", text)
		}
	}

	f := newForger(t, g.Log())
	fudge(openRoll)(f)
	f.rebuild()
	expectText(t, proof(f.log(), table, openRoll), "❌ Su dado 1 marca")
}

func BenchmarkVerify(b *testing.B) {
	l := jt.Generate(b, 100_000, 100).Log()
	file := export(b, l, table)
	for name, run := range map[string]func() (verify.Report, error){
		"database": func() (verify.Report, error) { return verify.Log(l, gm, nil) },
		"export":   func() (verify.Report, error) { return verify.Export(bytes.NewReader(file), nil) },
		"page": func() (verify.Report, error) {
			return verify.Report{}, verify.WriteIndex(io.Discard, l, table, verify.Outline{})
		},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if report, err := run(); err != nil || !report.Intact() {
					b.Fatal(report.Fault, err)
				}
			}
		})
	}
}
