package live_test

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/live"
	"cronista/internal/journal/told"
)

const address = "https://example.org/cronica/"

func must(tb testing.TB, err error) {
	if tb.Helper(); err != nil {
		tb.Fatal(err)
	}
}

// build returns the files of a fresh build, by name.
func build(t *testing.T, l *journal.Log, o chronicle.Options) map[string]string {
	t.Helper()
	dir, files := t.TempDir(), map[string]string{}
	_, err := chronicle.Build(l, dir, o)
	must(t, err)
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, ".") {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	}))
	return files
}

func content(tb testing.TB, f live.File) string {
	tb.Helper()
	data, err := io.ReadAll(f.Content)
	must(tb, err)
	return string(data)
}

// table is a campaign with its players' chronicle, which counts what it reads.
type table struct {
	*jt.Game
	t      *testing.T
	live   *live.Chronicle
	reader *counter
}

type counter struct {
	eventlog.Reader
	records, blobs atomic.Int64
}

func (c *counter) Records(id eventlog.ID, from, to uint64) iter.Seq2[eventlog.Record, error] {
	return func(yield func(eventlog.Record, error) bool) {
		for r, err := range c.Reader.Records(id, from, to) {
			if c.records.Add(1); !yield(r, err) {
				return
			}
		}
	}
}

func (c *counter) Blob(id eventlog.ID, sum eventlog.Hash) ([]byte, error) {
	c.blobs.Add(1)
	return c.Reader.Blob(id, sum)
}

func newTable(t *testing.T, g *jt.Game) *table {
	reader := &counter{Reader: g.DB}
	return &table{g, t, live.New(reader, g.ID, event.Viewer{}), reader}
}

func (g *table) file(name string) live.File {
	g.t.Helper()
	g.Flush()
	f, err := g.live.File(name, address)
	must(g.t, err)
	return f
}

// text returns all that a file holds, unpacked.
func (g *table) text(name string) string {
	g.t.Helper()
	text := content(g.t, g.file(name))
	if !strings.HasPrefix(text, "PK") {
		return jt.Unpacked(text)
	}
	var all strings.Builder
	for name, inside := range jt.Unzipped([]byte(text)) {
		all.WriteString(name + inside)
	}
	return all.String()
}

func (g *table) lacks(names ...string) {
	g.t.Helper()
	g.Flush()
	for _, name := range names {
		if _, err := g.live.File(name, address); !errors.Is(err, fs.ErrNotExist) {
			g.t.Errorf("%q gives %v, want no such file", name, err)
		}
	}
}

func stem(photo []byte) string { return eventlog.Sum(photo).String()[:20] }

func downloads() (names []string) {
	for _, d := range chronicle.Downloads() {
		names = append(names, d.Path)
	}
	return names
}

func TestARetractedPhotoIsGoneAtOnce(t *testing.T) {
	g := newTable(t, jt.New(t))
	g.Narrate("Amanece sobre el molino.")
	post, photo := g.Photo("El mapa quemado")
	path, pages := "photos/"+stem(photo)+".png", append(downloads(), "session-001.html", "session-001.md")
	for _, name := range pages {
		if !strings.Contains(g.text(name), "El mapa quemado") {
			t.Errorf("%s lacks the post", name)
		}
	}
	if f := g.file(path); f.Type != "image/png" || !strings.Contains(g.text("index.html"), path) {
		t.Errorf("the photo is of type %q, or is not the cover", f.Type)
	}
	retraction := g.Do(jt.GM, jt.Retract(post))
	g.lacks(path)
	for _, name := range append(pages, "index.html") {
		if text := g.text(name); strings.Contains(text, "El mapa quemado") || strings.Contains(text, stem(photo)) || strings.Contains(text, "image/png") {
			t.Errorf("%s still has the post", name)
		}
	}
	gm := live.New(g.DB, g.ID, event.Viewer{GM: true})
	_, err := gm.File(path, "")
	must(t, err)
	g.Do(jt.GM, jt.Revert(retraction))
	g.file(path)
}

func TestOtherNamesAreNotThere(t *testing.T) {
	g := newTable(t, jt.New(t))
	g.lacks("download/chronicle.epub", "download/plain.zip", "session-001.html")
	if strings.Contains(g.text("index.html"), "download/") {
		t.Error("an empty chronicle offers downloads")
	}
	g.NPC("Centinela")
	_, photo := g.Photo("")
	g.lacks("", ".", "/index.html", "../index.html", "index", "index.htm", "INDEX.HTML", "index.xml", ".cronista.json", "npcs.html", "character-1.html",
		"session-1.html", "session-0001.html", "session-000.html", "session-002.html", "session-001-1.html", "session-001-2.md", "rolls-001.html",
		"session-99999999999999999999.html", "prologue.html", "luck-1-d10.svg", "photos/", "photos/.png", "photos/"+stem(photo), "photos/"+stem(photo)+".jpg",
		"photos/"+strings.Repeat("0", 20)+".png", "download/", "download/chronicle.zip", "index.html\n", "\x00")
	if _, err := g.live.File("feed.xml", ""); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a feed with no address gives %v", err)
	}
	if _, _, err := g.live.Session(2); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("session 2 gives %v", err)
	}
}

func TestASecretChangesNoFile(t *testing.T) {
	g := newTable(t, jt.New(t))
	winston := g.Player(jt.Ana, "Winston")
	g.Narrate("Amanece sobre el molino.")
	g.Do(jt.Ana, jt.Dice("3d10"))
	tags := map[string]string{}
	for name := range build(t, g.Log(), chronicle.Options{URL: address}) {
		tags[name] = g.file(name).ETag
	}
	for _, name := range downloads() {
		tags[name] = g.file(name).ETag
	}
	note := g.Do(jt.GM, jt.Note("El pozo está seco."))
	g.Do(jt.GM, jt.Edit(note, event.Plain("El pozo tiene agua.")))
	g.Do(jt.GM, jt.Highlight(note))
	g.Do(jt.GM, jt.Retract(g.Do(jt.GM, jt.Whisper(winston, "Te siguen."))))
	g.NPC("Centinela")
	photo := []byte("no se ve")
	g.Do(jt.GM, func(a *jt.Action) error {
		return a.Illustrate(note, event.Photo{SHA256: eventlog.Sum(photo).String(), MIME: "image/png"})
	})
	for _, g := range []*table{g, newTable(t, g.Game)} { // and after a restart
		for name, tag := range tags {
			if g.file(name).ETag != tag {
				t.Errorf("the ETag of %s tells of a secret", name)
			}
		}
		if g.lacks("photos/" + stem(photo) + ".png"); g.reader.blobs.Load() > 0 {
			t.Error("a secret photo was read")
		}
	}
	g.Say(jt.Ana, "Trepo al muro.")
	if g.file("session-001.html").ETag == tags["session-001.html"] || g.file("luck.html").ETag != tags["luck.html"] {
		t.Error("a post must change its own page's ETag, and not that of the luck")
	}
}

func TestAnErasedCampaignIsGone(t *testing.T) {
	g := newTable(t, jt.New(t))
	_, photo := g.Photo("El mapa quemado")
	names := []string{"index.html", "photos/" + stem(photo) + ".png", "download/chronicle.md"}
	for _, name := range names {
		g.file(name)
	}
	erase := func() { must(t, g.DB.Update(func(tx *eventlog.Tx) error { return tx.Erase(eventlog.ID(g.ID)) })) }
	erase()
	for _, name := range names {
		if _, err := g.live.File(name, address); !errors.Is(err, eventlog.ErrNotFound) {
			t.Errorf("%s gives %v", name, err)
		}
	}
	// Another log may take its id, whether or not the chronicle saw it missing.
	for i, title := range []string{"Otra", "La tercera", "La cuarta"} {
		g.Game = jt.Start(t, jt.Config{DB: g.DB, ID: g.ID, Title: title})
		for range 1 + i%2*3 {
			g.Narrate("Llueve.")
		}
		if g.lacks(names[1]); !strings.Contains(g.text("index.html"), title) {
			t.Errorf("the front page is not that of %q", title)
		}
		erase()
	}
}

func TestDownloadsAreThoseOfABuild(t *testing.T) {
	g := newTable(t, jt.Generate(t, 150, 2))
	g.Photo("El mapa quemado")
	want := build(t, g.Log(), chronicle.Options{Single: true})
	for name, book := range build(t, g.Log(), chronicle.Options{Only: chronicle.EPUB}) {
		want[name] = book
	}
	for _, name := range downloads() {
		f := g.file(name)
		got, same := content(t, f), true
		if f.Type == "application/zip" {
			files, plain := jt.Unzipped([]byte(got)), build(t, g.Log(), chronicle.Options{Only: chronicle.Plain})
			for name, text := range plain {
				same = same && files[name] == text && len(files) == len(plain)
			}
		} else {
			same = got == want[f.SaveAs]
		}
		if !same || !strings.Contains(g.text("index.html"), `href="`+name+`"`) {
			t.Errorf("%s, saved as %s, is not a build's or is not offered", name, f.SaveAs)
		}
	}
}

func TestAPageReadsOnlyItsSessionAndOnlyOnce(t *testing.T) {
	g := newTable(t, jt.Generate(t, 2000, 10))
	g.Photo("El mapa quemado")
	g.file("session-011.html")
	g.Narrate("Llueve.")
	g.Flush()
	g.reader.records.Store(0)
	var readers sync.WaitGroup
	for range 20 {
		readers.Go(func() {
			f, err := g.live.File("session-011.html", address)
			if err != nil || !bytes.Contains(readAll(f), []byte("Llueve.")) {
				t.Errorf("a reader lacks the new post: %v", err)
			}
		})
	}
	readers.Wait()
	if records, blobs := g.reader.records.Load(), g.reader.blobs.Load(); records > 15 || blobs != 1 {
		t.Errorf("read %d records and %d photos, for a session of 5 records and one photo", records, blobs)
	}
}

func readAll(f live.File) []byte {
	data, _ := io.ReadAll(f.Content) // an error leaves it short, which fails the test
	return data
}

func TestTypeset(t *testing.T) {
	g := newTable(t, jt.New(t))
	g.Player(jt.Ana, "Winston")
	g.Say(jt.Ana, `Uno <div class="cut">`+"\n</div>\n")
	g.Say(jt.Ana, "Dos")
	g.Do(jt.Ana, jt.Dice("3d10"))
	_, photo := g.Photo("El mapa")
	g.Do(jt.GM, jt.Fight(g.NPC("Centinela")))
	g.Flush()
	s, _, err := g.live.Session(1)
	must(t, err)
	blocks := s.Pages[0].Scenes[0].Blocks
	for range 2 {
		set, err := g.live.Typeset(s, blocks)
		must(t, err)
		for i, want := range []string{"Uno &lt;div", "Winston", `class="dice margin`, `src="photos/` + stem(photo) + `.png"`} {
			if !strings.Contains(string(set[i]), want) || i > 1 && !strings.Contains(content(t, g.file("session-001.html")), string(set[i])) {
				t.Errorf("block %d lacks %q, or is not as the page has it:\n%s", i, want, set[i])
			}
		}
		if _, isFight := blocks[4].(*told.Fight); len(set) != 5 || !isFight || set[4] != "" || g.reader.blobs.Load() != 1 {
			t.Errorf("got %d blocks, the last %q, and read %d photos", len(set), set[len(set)-1], g.reader.blobs.Load())
		}
	}
}
