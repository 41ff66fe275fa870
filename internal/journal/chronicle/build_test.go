package chronicle_test

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/msg"
)

func put(t *testing.T, dir, name, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
}

func same(t *testing.T, got, want site) {
	t.Helper()
	if !maps.Equal(got, want) {
		t.Errorf("the folders differ:\n got %v\nwant %v", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
}

func TestSameLogSameBytes(t *testing.T) {
	t.Parallel()
	g := jt.Generate(t, 3000, 2)
	g.Revise(25)
	l := g.Log()
	for _, o := range []chronicle.Options{{}, gm, {Single: true}} {
		first := build(t, l, t.TempDir(), o)
		first.checkLinks(t)
		same(t, build(t, l, t.TempDir(), o), first)
	}
}

func TestRebuildRemovesOnlyWhatIsStale(t *testing.T) {
	t.Parallel()
	s, dir := newSample(t), t.TempDir()
	post, photo := s.Photo("una foto de más")
	own := site{"CNAME": "mesa.example", "notas.md": "mías", "photos/abc.png": "mía", "session-009.html": "mía"}
	for name, content := range own {
		put(t, dir, name, content)
	}
	build(t, s.Log(), dir, gm)
	build(t, s.Log(), dir, chronicle.Options{Viewer: gm.Viewer, Single: true})
	s.Do(jt.GM, jt.Retract(post))

	got, want := build(t, s.Log(), dir, chronicle.Options{}), build(t, s.Log(), t.TempDir(), chronicle.Options{})
	got.lacks(t, append(secrets, string(photo))...)
	maps.Copy(want, own)
	same(t, got, want)
}

func TestSiteAndSingleFilesShareAFolderUntilSomethingIsTakenBack(t *testing.T) {
	t.Parallel()
	s, dir := newSample(t), t.TempDir()
	post := s.Narrate("de más")
	build(t, s.Log(), dir, chronicle.Options{})
	build(t, s.Log(), dir, chronicle.Options{Single: true, Session: 1})
	s.Narrate("y otra")
	files := build(t, s.Log(), dir, chronicle.Options{Single: true, Session: 2})
	if files["index.html"] == "" || files["cronica-el-oasis-de-siwa-sesion-1.md"] == "" {
		t.Errorf("left only %v", slices.Sorted(maps.Keys(files)))
	}
	s.Do(jt.GM, jt.Retract(post))
	build(t, s.Log(), dir, chronicle.Options{Single: true, Session: 1}).lacks(t, "de más")
}

func TestUsersFilesAreNeverOverwritten(t *testing.T) {
	t.Parallel()
	l := newSample(t).Log()
	for want, built := range map[string]bool{"not from an earlier build": false, "changed since it was built": true} {
		dir := t.TempDir()
		if built {
			build(t, l, dir, gm)
		}
		put(t, dir, "index.html", "mi portada")
		before := readSite(t, dir)
		if _, err := chronicle.Build(l, dir, chronicle.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		same(t, readSite(t, dir), before)
	}
}

func TestManifestIsTrustedOnlyInsideItsFolder(t *testing.T) {
	t.Parallel()
	l, outer := jt.New(t).Log(), t.TempDir()
	dir := filepath.Join(outer, "site")
	var entries []string
	for _, name := range []string{"../a.html", "keep.txt", "photos/../../b.html", "photos/ab.png"} {
		entries = append(entries, fmt.Sprintf(`{"name":%q,"sha256":"%x"}`, name, sha256.Sum256([]byte("mío"))))
	}
	own := []string{"a.html", "b.html", "site/keep.txt", "album/ab.png"}
	for _, name := range own {
		put(t, outer, name, "mío")
	}
	tamper := func() { put(t, dir, ".cronista.json", `{"files":[`+strings.Join(entries, ",")+`]}`) }
	tamper()
	build(t, l, dir, chronicle.Options{})
	if os.Symlink(filepath.Join(outer, "album"), filepath.Join(dir, "photos")) == nil {
		tamper()
		if _, err := chronicle.Build(l, dir, chronicle.Options{}); err == nil {
			t.Error("followed a link out of the folder")
		}
	}
	files := readSite(t, outer)
	for _, name := range own {
		if files[name] != "mío" {
			t.Errorf("%s was touched", name)
		}
	}
	put(t, dir, ".cronista.json", "{")
	if _, err := chronicle.Build(l, dir, chronicle.Options{}); err == nil || !strings.Contains(err.Error(), "empty folder") {
		t.Errorf("a damaged manifest gave %v", err)
	}
}

func TestOneSession(t *testing.T) {
	t.Parallel()
	l := newSample(t).Log()
	alone := build(t, l, t.TempDir(), chronicle.Options{Session: 2})
	alone.checkLinks(t)
	alone.lacks(t, "La muralla", "probando los dados")
	inOrder(t, text(alone["session-002.html"]), "El agua está quieta")

	dir := t.TempDir()
	build(t, l, dir, gm)
	same(t, build(t, l, dir, chronicle.Options{Session: 2}), build(t, l, t.TempDir(), chronicle.Options{}))
}

func TestNoSuchSession(t *testing.T) {
	t.Parallel()
	l, dir := newSample(t).Log(), filepath.Join(t.TempDir(), "new")
	var out strings.Builder
	_, fromBuild := chronicle.Build(l, dir, chronicle.Options{Session: 3})
	for _, err := range []error{fromBuild, chronicle.Single(&out, l, chronicle.Options{Session: -1}, chronicle.HTML)} {
		if _, refused := errors.AsType[*msg.Refusal](err); !refused {
			t.Errorf("got %v, want a refusal", err)
		}
	}
	if _, err := os.Stat(dir); err == nil || out.Len() > 0 {
		t.Error("a refusal wrote something")
	}
}

func TestSingleFile(t *testing.T) {
	t.Parallel()
	s := newSample(t)
	_, photo := s.Photo("el brocal")
	for session, story := range map[int][]string{
		0: {"Sesiones", "probando los dados", "Amanece sobre el fuerte", "El agua está quieta", "Mejores momentos", "Tiradas y auditoría"},
		2: {"El oasis de Siwa", "El agua está quieta", "el brocal"},
	} {
		o := chronicle.Options{Single: true, Session: session}
		files := build(t, s.Log(), t.TempDir(), o)
		files.checkLinks(t)
		files.lacks(t, secrets...)
		if len(files) != 3 {
			t.Errorf("built %v", slices.Sorted(maps.Keys(files)))
		}
		for _, format := range []chronicle.Format{chronicle.HTML, chronicle.Markdown} {
			var out strings.Builder
			must(t, chronicle.Single(&out, s.Log(), chronicle.Options{Session: session}, format))
			if out.String() != files[chronicle.FileName(s.Log(), o, format)] {
				t.Errorf("Single and Build disagree on the %s of session %d", format, session)
			}
			inOrder(t, text(out.String()), story...)
			inOrder(t, out.String(), "data:image/png;base64,"+base64.StdEncoding.EncodeToString(photo))
		}
	}
}

func TestFileName(t *testing.T) {
	t.Parallel()
	for title, want := range map[string]string{
		"El <oasis> & Cía":      "cronica-el-oasis-cia-sesion-2-master.md",
		"../../龍":               "cronica-sin-titulo-sesion-2-master.md",
		strings.Repeat("a", 99): "cronica-" + strings.Repeat("a", 60) + "-sesion-2-master.md",
	} {
		l := jt.Start(t, jt.Config{Title: title}).Log()
		if got := chronicle.FileName(l, chronicle.Options{Viewer: gm.Viewer, Session: 2}, chronicle.Markdown); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestProgressRisesToTheEnd(t *testing.T) {
	t.Parallel()
	l := jt.Generate(t, 3000, 2).Log()
	var seen []uint64
	build(t, l, t.TempDir(), chronicle.Options{Progress: func(done, _ uint64) { seen = append(seen, done) }})
	if len(seen) < 3 || !slices.IsSorted(seen) || seen[len(seen)-1] != l.Last {
		t.Errorf("progress was %v of %d", seen, l.Last)
	}
}
