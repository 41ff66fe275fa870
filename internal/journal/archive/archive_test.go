package archive_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/journal/archive"
	jt "cronista/internal/journal/journaltest"
	_ "cronista/internal/seeded"
)

var gm = event.Viewer{GM: true}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// sample is a short game with one of everything that players may not see.
type sample struct {
	*jt.Game
	shown, retracted []byte
}

func play(tb testing.TB) sample {
	s := sample{Game: jt.New(tb)}
	s.Session("El molino")
	s.Do(jt.Ana, jt.Check(s.Player(jt.Ana, "Winston"), "Sigilo", 15))
	_, s.shown = s.Photo("el mapa")
	var post event.Event
	post, s.retracted = s.Photo("OCULTO pie")
	s.Do(jt.GM, jt.Retract(post))
	s.Do(jt.GM, jt.Edit(s.Narrate("OCULTO borrador"), event.Plain("definitivo 🎲")))
	s.Do(jt.GM, jt.Note("OCULTO nota"))
	s.Do(jt.GM, jt.Secret, jt.Because("OCULTO motivo"), jt.Dice("1d6"))
	s.End("Fin")
	return s
}

func export(tb testing.TB, l *journal.Log, v event.Viewer, o archive.Options) string {
	tb.Helper()
	var out strings.Builder
	must(tb, archive.Export(&out, l, v, o))
	return out.String()
}

func TestExportsHoldWhatTheirViewerMaySee(t *testing.T) {
	s := play(t)
	players, whole := export(t, s.Log(), event.Viewer{}, archive.Options{}), export(t, s.Log(), gm, archive.Options{})
	open, secret := s.Seeds.Open, s.Seeds.Secret
	for text, want := range map[string][2]bool{
		"definitivo 🎲": {true, true}, base64.StdEncoding.EncodeToString(s.shown): {true, true},
		"OCULTO": {false, true}, base64.StdEncoding.EncodeToString(s.retracted): {false, true},
		eventlog.Sum(s.retracted).String(): {false, true},
		open.String():                      {false, false}, secret.String(): {false, false},
	} {
		if got := [2]bool{strings.Contains(players, text), strings.Contains(whole, text)}; got != want {
			t.Errorf("%.30q is in the players' and the GM's: %v, want %v", text, got, want)
		}
	}
	if bare := export(t, s.Log(), gm, archive.Options{NoPhotos: true}); strings.Contains(bare, `"data":"`) {
		t.Error("NoPhotos left a photo in")
	}
}

// This reads the file as a stranger would, without Lines.
func TestPlayersExportIsAChainOfPlainJSON(t *testing.T) {
	s := play(t)
	var hash eventlog.Hash
	for text := range strings.Lines(export(t, s.Log(), event.Viewer{}, archive.Options{})) {
		var line struct{ Digest, Hash, Body string }
		must(t, json.Unmarshal([]byte(text), &line))
		if line.Hash == "" {
			continue
		}
		digest, err := eventlog.ParseHash(line.Digest)
		must(t, err)
		hash = eventlog.Sum(append(hash[:], digest[:]...))
		if hash.String() != line.Hash || line.Body != "" && eventlog.Sum([]byte(line.Body)) != digest {
			t.Fatalf("the chain breaks at %s", text)
		}
	}
	if hash != s.Head().Hash {
		t.Error("the export does not end at the log's head")
	}
}

func TestAnyTextSurvivesOnOneInertLine(t *testing.T) {
	g := jt.New(t)
	awkward := rapid.RuneFrom([]rune("\x00\x1b\x7f\u0085\u009b\u2028\u202e\ufeff\ufffd\"\\\r\n"))
	rapid.Check(t, func(t *rapid.T) { g.Narrate(rapid.StringOf(rapid.OneOf(rapid.Rune(), awkward)).Draw(t, "text")) })
	file := export(t, g.Log(), gm, archive.Options{})
	if strings.ContainsAny(file, "\x00\x1b\x7f\u0085\u009b\u2028\u202e\r") {
		t.Error("the export has a raw control character")
	}
	wantImported(t, file, file)
}

func wantImported(t *testing.T, file, want string) {
	t.Helper()
	db := jt.NewDB(t)
	id, err := archive.Import(db, strings.NewReader(file))
	must(t, err)
	l, err := journal.Open(db, id)
	must(t, err)
	if export(t, l, gm, archive.Options{}) != want {
		t.Error("the imported campaign exports differently")
	}
}

func TestImportTakesWhatAnyShellWrote(t *testing.T) {
	file := export(t, play(t).Log(), gm, archive.Options{})
	crlf := strings.ReplaceAll(file, "\n", "\r\n")
	utf16 := func(order unicode.Endianness) string {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf)
		must(t, err)
		return encoded
	}
	for name, variant := range map[string]string{
		"as written": file, "BOM and CRLF": "\ufeff" + crlf, "no last newline": strings.TrimSpace(file), "blank lines": "\n" + file + "\n \n",
		"UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
	} {
		t.Run(name, func(t *testing.T) { wantImported(t, variant, file) })
	}
	long := export(t, jt.Generate(t, 3000, 2).Log(), gm, archive.Options{})
	wantImported(t, long, long)
}

// extended returns the GM's export of a new campaign with one more body, properly chained.
func extended(t *testing.T, body string) string {
	g := jt.New(t)
	lines := slices.Collect(strings.Lines(export(t, g.Log(), gm, archive.Options{})))
	r := eventlog.Next(g.Head(), []byte(body))
	return lines[0] + lines[1] + fmt.Sprintf(`{"seq":3,"digest":"%s","hash":"%s","body":%q}`+"\n", r.Digest, r.Hash, body) +
		`{"end":3,"edition":"gm","photos":0}`
}

func TestImportTakesRulesWithAHarmlessFault(t *testing.T) {
	const noRanges = `{"name":"arma","value":"Trabuco 2d6 cargador 1"}`
	file := extended(t, `{"type":"rules","v":1,"action":3,"time":"2026-05-03T18:00:00Z","audience":"table","data":{"house":[`+noRanges+`]}}`)
	db := jt.NewDB(t)
	id, err := archive.Import(db, strings.NewReader(file))
	must(t, err)
	l, err := journal.Open(db, id)
	must(t, err)
	state, err := l.State(gm)
	must(t, err)
	book, err := l.Rulebook()
	must(t, err)
	if state.Rules.Weapon("Trabuco") == nil || book.Rules.Weapon("Trabuco") == nil {
		t.Error("the house rule was lost")
	}
}

func TestImportRefusesAndLeavesNothing(t *testing.T) {
	s := play(t)
	file := export(t, s.Log(), gm, archive.Options{})
	lines := slices.Collect(strings.Lines(file))
	last, photo := len(lines), slices.IndexFunc(lines, func(l string) bool { return strings.HasPrefix(l, `{"photo"`) })
	without := func(i, j int) string { return strings.Join(slices.Delete(slices.Clone(lines), i, j), "") }
	at := func(line int, says string) string { return fmt.Sprintf("line %d: %s", line, says) }
	const header = `"v":1,"action":3,"time":"2026-05-03T18:00:00Z","audience":"table"`

	for name, c := range map[string]struct{ file, says string }{
		"empty":              {"", "empty"},
		"not JSON":           {"%PDF-1.7\n\xff\x00", at(1, "this is not a Cronista export")},
		"other JSON":         {`{"name":"x"}`, at(1, "this is not the start")},
		"no beginning":       {without(0, 1), at(1, "this is not the start")},
		"recoded":            {strings.ReplaceAll(file, "ó", "├│"), "journal export --out"},
		"the players'":       {export(t, s.Log(), event.Viewer{}, archive.Options{}), "--gm"},
		"the players', open": {export(t, jt.New(t).Log(), event.Viewer{}, archive.Options{}), "--gm"},
		"cut in a line":      {file[:len(file)-len(lines[last-1])-40], at(last-1, "it stops halfway")},
		"cut between lines":  {without(4, last), at(4, "the file ends here")},
		"tail dropped":       {without(last-2, last-1), at(last-1, "it counts")},
		"record dropped":     {without(2, 3), at(3, "record 3 is damaged: it is missing")},
		"changed":            {strings.Replace(file, `\"El molino\"`, `\"El pozo\"`, 1), at(3, "record 3 is damaged: its body")},
		"two bodies":         {strings.Replace(file, `{"seq":2,`, `{"seq":2,"body":"x",`, 1), at(2, "it is damaged")},
		"no hash":            {strings.Replace(file, `"hash"`, `"hush"`, 1), at(1, "it is damaged")},
		"photo changed":      {strings.Replace(file, `"data":"iVBO`, `"data":"iVBP`, 1), at(photo+1, "it is damaged: the photo")},
		"photo dropped":      {without(photo, photo+1), at(photo, "the photo that it names")},
		"stray photo":        {strings.Replace(export(t, jt.New(t).Log(), gm, archive.Options{}), `{"end"`, lines[photo]+`{"end"`, 1), at(3, "no record names")},
		"twice":              {file + file, at(last+1, "it comes after")},
		"oversized":          {lines[0] + strings.Repeat("x", archive.MaxLine+1), at(2, "it is longer")},
		"newer":              {extended(t, `{"type":"dream","v":1}`), "newer version"},
		"bad rules":          {extended(t, `{"type":"rules",`+header+`,"data":{"ruleset":"="}}`), at(3, "record 3 holds rules")},
		"unsafe rules":       {extended(t, `{"type":"rules",`+header+`,"data":{"house":[{"name":"dados_objetivo","value":"999999"}]}}`), at(3, "record 3 holds rules")},
		"photo as a path":    {extended(t, `{"type":"photo",`+header+`,"data":{"sha256":"../x","mime":"image/png"}}`), at(3, "record 3 does not name")},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			err := eventlog.Fill(filepath.Join(dir, "new.db"), func(db *eventlog.DB) error {
				_, err := archive.Import(db, strings.NewReader(c.file))
				return err
			})
			if err == nil || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v, want %q", err, c.says)
			}
			if left, _ := os.ReadDir(dir); len(left) > 0 {
				t.Errorf("it left %v", left)
			}
		})
	}
	if _, err := archive.Import(s.DB, strings.NewReader(file)); !errors.Is(err, eventlog.ErrExists) {
		t.Errorf("a campaign that is there: %v", err)
	}
}

// An input is a file, and also the body of a well-chained record, which no mutation would reach.
func FuzzImport(f *testing.F) {
	s := play(f)
	s.Do(jt.GM, jt.Fight(s.NPC("Centinela")))
	for record, err := range s.Log().Records(eventlog.ID(s.ID), 2, 0) {
		must(f, err)
		f.Add(record.Body)
	}
	for line := range strings.Lines(export(f, s.Log(), gm, archive.Options{})) {
		f.Add([]byte(line[:min(len(line), 600)]))
	}
	f.Add([]byte("\xff\xfe{\x00"))

	start, db := jt.New(f), jt.NewDB(f)
	prefix, _, _ := strings.Cut(export(f, start.Log(), gm, archive.Options{}), `{"end"`)
	f.Fuzz(func(t *testing.T, input []byte) {
		r := eventlog.Next(start.Head(), input)
		body, err := json.Marshal(string(input))
		must(t, err)
		chained := fmt.Sprintf(`{"seq":3,"digest":"%s","hash":"%s","body":%s}`+"\n"+`{"end":3,"edition":"gm"}`, r.Digest, r.Hash, body)
		for _, file := range []string{string(input), prefix + string(input), prefix + chained} {
			id, err := archive.Import(db, strings.NewReader(file))
			if logs, _ := db.Logs(); (err == nil) != (len(logs) == 1) {
				t.Fatalf("Import = %v, leaving %v", err, logs)
			} else if err != nil {
				continue
			}
			l, err := journal.Open(db, id)
			must(t, err)
			_, err = l.State(gm)
			must(t, errors.Join(err, archive.Export(io.Discard, l, event.Viewer{}, archive.Options{})))
			must(t, db.Update(func(tx *eventlog.Tx) error { return tx.Erase(l.ID) }))
		}
	})
}

func BenchmarkLines(b *testing.B) {
	file := []byte(export(b, jt.Generate(b, 20_000, 10).Log(), gm, archive.Options{}))
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		for _, err := range archive.Lines(bytes.NewReader(file)) {
			must(b, err)
		}
	}
}
