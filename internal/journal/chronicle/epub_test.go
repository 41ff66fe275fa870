package chronicle_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
)

// buildBook builds an EPUB, and returns its path and its files, named from the package's folder.
func buildBook(t testing.TB, l *journal.Log, o chronicle.Options) (string, site) {
	t.Helper()
	o.Only = chronicle.EPUB
	built, err := chronicle.Build(l, t.TempDir(), o)
	must(t, err)
	data, err := os.ReadFile(built.Index)
	must(t, err)
	files := site{}
	for name, content := range jt.Unzipped(data) {
		files[strings.TrimPrefix(name, "EPUB/")] = content
	}
	files.checkXML(t)
	files.checkLinks(t)
	return built.Index, files
}

func (s site) checkXML(t testing.TB) {
	t.Helper()
	for name, content := range s {
		if !strings.HasPrefix(content, "<?xml") {
			continue
		}
		for decoder := xml.NewDecoder(strings.NewReader(content)); ; {
			if _, err := decoder.Token(); errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
		}
	}
}

// spaced is text, with a space wherever a line ends.
func spaced(page string) string {
	return text(regexp.MustCompile(`</(p|h1|h2|li)>|<br/>`).ReplaceAllString(page, " "))
}

func TestABookKeepsDiceAndSpoilersInNotes(t *testing.T) {
	t.Parallel()
	_, book := buildBook(t, newSample(t).Log(), chronicle.Options{})
	book.lacks(t, secrets...)
	inOrder(t, book["package.opf"], "<dc:title>El oasis de Siwa<", `href="cover.jpg" media-type="image/jpeg" properties="cover-image"`,
		`idref="cover.xhtml"`, `idref="contents.xhtml"`, `idref="session-001-1.xhtml"`, `idref="cast.xhtml"`, `idref="session-001-1-rolls.xhtml" linear="no"`)
	inOrder(t, spaced(book["contents.xhtml"]), "Índice Sesión 1: La muralla", "Al pie del muro El patio Sesión 2: Lo que guarda el pozo Reparto")
	inOrder(t, spaced(book["session-001-1.xhtml"]), "Sesión 1 La muralla", "Winston —Cubridme —dice, y ¡salta! sin mirar abajo.1 Barry —Siempre",
		"una cabra4 con tanto oficio", "Lo aprendió de [texto oculto].", "[foto oculta]", "Combate", "Barry muere.", "En resumen La patrulla")
	site{"story": book["session-001-1.xhtml"]}.lacks(t, "desertor", "Escalar", "nº ")
	inOrder(t, spaced(book["session-001-1-rolls.xhtml"]), "1. Winston · Escalar: éxito — saltar el muro", "contra 15", "Tirada secreta nº 4", "Nadia · Sigilo", "tirada deshecha")
	inOrder(t, book["session-001-1-spoilers.xhtml"], "su hermano, el desertor", "<img ")
	inOrder(t, spaced(book["cast.xhtml"]), "Winston", "Personaje de Ana", "Barry", "†", "También aparece Centinela.")
	if n := strings.Count(book["session-001-1-rolls.xhtml"], "Nadia · Sigilo"); n != 1 {
		t.Errorf("a roll inside a post has %d notes", n)
	}
}

func TestTheGMsBookSaysSo(t *testing.T) {
	t.Parallel()
	path, book := buildBook(t, newSample(t).Log(), gm)
	inOrder(t, path, "-master.epub")
	inOrder(t, book["package.opf"], "<dc:title>El oasis de Siwa · Versión del máster<")
	inOrder(t, spaced(book["session-001-1.xhtml"]), "Nota del máster (solo máster) El teniente vendió la ruta")
	book.lacks(t, "600000000")
}

func TestABookOfOneSession(t *testing.T) {
	t.Parallel()
	_, book := buildBook(t, newSample(t).Log(), chronicle.Options{Session: 2})
	book.lacks(t, "La muralla", "Barry", "Centinela")
	inOrder(t, book["package.opf"], "Siwa · Sesión 2: Lo que guarda el pozo<", `"group-position">2<`)

	_, book = buildBook(t, byPost(t).Log(), chronicle.Options{Session: 1})
	inOrder(t, book["session-001-3.xhtml"], `href="session-001-1.xhtml#e`, "tramo3")
}

func TestABookIsTheSameBytesWhateverIsHidden(t *testing.T) {
	t.Parallel()
	s := newSample(t)
	var books [2][]byte
	for i := range books {
		path, _ := buildBook(t, s.Log(), chronicle.Options{})
		var err error
		books[i], err = os.ReadFile(path)
		must(t, err)
		s.Now = s.Now.AddDate(0, 0, 1)
		s.Do(jt.GM, jt.Note("Mañana, la trampa."))
	}
	if !bytes.Equal(books[0], books[1]) || !bytes.HasPrefix(books[0][30:], []byte("mimetypeapplication/epub+zipPK")) {
		t.Errorf("the books differ, or begin badly: %q", books[0][:64])
	}
}

func TestThereIsNoBookOfNothing(t *testing.T) {
	t.Parallel()
	g, dir := jt.New(t), t.TempDir()
	g.Do(jt.Ana, jt.Dice("1d6"))
	_, err := chronicle.Build(g.Log(), dir, chronicle.Options{Only: chronicle.EPUB})
	if _, refused := g.Log().Printer().Refusal(err); !refused || len(readSite(t, dir)) > 0 {
		t.Errorf("got %v, and %d files", err, len(readSite(t, dir)))
	}
}

// awkward is the sample, and then what strains a strict reader.
func awkward(t *testing.T) *journal.Log {
	s := newSample(t)
	s.Scene("||quién|| <huye> & \uffff")
	s.Do(jt.Ana, jt.Because("tras ||el cura||"), jt.Dice("1d6"))
	for _, address := range []string{
		"https://ñandú.example/a b/[c]?d=%zz&e=ü|#f#g", "http://a_b.example/", "https://", "http://[::1]:80/", "mailto:a b", "mailto:a@b.example",
		"javascript:alert(1)", "cast.xhtml", "HTTP://1.2.3.999/", "https://user:pass@a.example:8/%", "https://a.example/{{x}}",
	} {
		s.Post(jt.Ana, event.Post{Text: event.Text{}.Add("enlace\x1b\ufffe ]]>", event.Style{URL: address, Underline: true})})
	}
	s.Post(jt.Marta, event.Post{Text: event.Text{}.Add("cita\n\nlarga", event.Style{Quote: true, Spoiler: true}).Add("\nfin", event.Style{Code: true})})
	s.Do(jt.Marta, jt.Dice("1d6"))
	s.PostFile([]byte("no es una foto"))
	s.End("")
	s.Session("")
	s.End("Solo ||un|| resumen.")
	return s.Log()
}

// program returns the path of a tool that checks an output, or skips the test.
func program(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skipf("install %s to run this test", name)
	}
	return path
}

func TestEpubcheckTakesTheBook(t *testing.T) {
	t.Parallel()
	checker, err := filepath.EvalSymlinks(program(t, "epubcheck"))
	must(t, err)
	command := []string{checker}
	if filepath.Ext(checker) == ".jar" { // as Debian has it
		command = []string{program(t, "java"), "-XX:TieredStopAtLevel=1", "-jar", checker}
	}
	l := awkward(t)
	for _, o := range []chronicle.Options{{}, {Viewer: gm.Viewer, Session: 1}} {
		path, _ := buildBook(t, l, o)
		if said, err := exec.Command(command[0], append(command[1:], "--failonwarnings", path)...).CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", filepath.Base(path), err, said)
		}
	}
}
