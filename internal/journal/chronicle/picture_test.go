package chronicle_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"strings"
	"testing"

	"cronista/internal/journal"
	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
)

// noise returns a photo that does not compress.
func noise(t *testing.T, seed, width, height int) []byte {
	var file bytes.Buffer
	pixels := image.NewGray(image.Rect(0, 0, width, height))
	_, _ = rand.NewChaCha8([32]byte{byte(seed)}).Read(pixels.Pix)
	must(t, jpeg.Encode(&file, pixels, nil))
	return file.Bytes()
}

var attachable = []chronicle.Format{chronicle.HTML, chronicle.Markdown, chronicle.EPUB, chronicle.Plain}

// attach returns a file for the chat, and all that it holds as one text.
func attach(t *testing.T, l *journal.Log, o chronicle.Options, f chronicle.Format, limit int) (chronicle.Attachment, string) {
	t.Helper()
	var out bytes.Buffer
	attached, err := chronicle.Attach(&out, l, o, f, int64(limit))
	if must(t, err); out.Len() > limit {
		t.Errorf("%s has %d bytes, and the limit is %d", attached.Name, out.Len(), limit)
	}
	if !bytes.HasPrefix(out.Bytes(), []byte("PK")) {
		return attached, out.String()
	}
	var all strings.Builder
	for _, content := range jt.Unzipped(out.Bytes()) {
		all.WriteString(content)
	}
	return attached, all.String()
}

func TestPhotosAreScaledUntilTheFileFits(t *testing.T) {
	t.Parallel()
	const photos = 12
	g := jt.New(t)
	g.Session("")
	for i := range photos {
		g.PostFile(noise(t, i, 640, 480))
	}
	g.PostFile([]byte("no es una foto"))
	shown := func(all string) int { return strings.Count(all, "Imagen enviada por") }
	for _, f := range attachable {
		attached, all := attach(t, g.Log(), chronicle.Options{Session: 1}, f, 1<<20)
		if shown(all) != photos || attached.LeftOut > 0 || strings.Count(all, "Foto que no se puede mostrar") != 1 {
			t.Errorf("%+v shows %d photos, or is silent about a damaged one", attached, shown(all))
		}
		attached, all = attach(t, g.Log(), chronicle.Options{Session: 1, NoPhotos: true}, f, 1<<20)
		if shown(all) > 0 || attached.LeftOut > 0 || strings.Count(all, "Foto no incluida") != photos+1 {
			t.Errorf("with no photos, %+v shows %d", attached, shown(all))
		}
	}
	attached, all := attach(t, g.Log(), chronicle.Options{Session: 1}, chronicle.Markdown, 545<<10)
	if shown(all) == 0 || attached.LeftOut < 2 || shown(all)+attached.LeftOut != photos+1 {
		t.Errorf("with room for a few thumbnails, %+v shows %d", attached, shown(all))
	}
}

func TestTextThatIsTooLargeIsZipped(t *testing.T) {
	t.Parallel()
	attached, all := attach(t, jt.Generate(t, 3000, 2).Log(), chronicle.Options{NoPhotos: true}, chronicle.Markdown, 300<<10)
	if !strings.HasSuffix(attached.Name, ".zip") || len(all) < 300<<10 {
		t.Errorf("got %+v, of %d bytes", attached, len(all))
	}
}

func TestPlainMarkdownIsZippedOnlyIfItIsSeveralFiles(t *testing.T) {
	t.Parallel()
	l := newSample(t).Log()
	for want, o := range map[string]chronicle.Options{
		"cronica-el-oasis-de-siwa.zip":                    {NoPhotos: true},
		"cronica-el-oasis-de-siwa-sesion-1.zip":           {Session: 1},
		"2026-05-03-cronica-el-oasis-de-siwa-sesion-1.md": {Session: 1, NoPhotos: true},
	} {
		if attached, all := attach(t, l, o, chronicle.Plain, 50<<20); attached.Name != want || !strings.Contains(all, "title: \"Sesión 1") {
			t.Errorf("got %+v, want %s", attached, want)
		}
	}
}

var forms = map[string]chronicle.Options{"site": {}, "single": {Single: true}, "epub": {Only: chronicle.EPUB}, "plain": {Only: chronicle.Plain}}

func TestNoPictureIsScaledTwice(t *testing.T) {
	t.Parallel()
	g := jt.New(t)
	g.Session("")
	wide := noise(t, 1, 2100, 40)
	g.PostFile(wide)
	g.PostFile(wide)
	g.Photo("")
	before := g.Log()
	g.PostFile(noise(t, 2, 40, 2100))
	for name, o := range forms {
		dir := t.TempDir()
		l, read := jt.CountBlobs(before)
		if build(t, l, dir, o); *read != 2 {
			t.Errorf("%s: two photos were read %d times", name, *read)
		}
		l, read = jt.CountBlobs(g.Log())
		if same(t, build(t, l, dir, o), build(t, g.Log(), t.TempDir(), o)); *read != 1 {
			t.Errorf("%s: with one photo more, the rebuild read %d", name, *read)
		}
	}
}

func TestEachOutputHasItsOwnSizeAndNoMetadata(t *testing.T) {
	t.Parallel()
	g := jt.New(t)
	g.Session("")
	// Exif that says to turn it a quarter, and then where it was taken.
	const exif = "\xff\xe1\x00\x25Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00Mi casa"
	g.PostFile(append([]byte("\xff\xd8"+exif), noise(t, 1, 3200, 100)[2:]...))
	huge := noise(t, 2, 8, 8)
	copy(huge[bytes.Index(huge, []byte{0xff, 0xc0})+5:], "\x75\x30\x75\x30") // 30,000 pixels each way
	g.PostFile(huge)

	dir := t.TempDir() // so that none may take another's copy
	files := build(t, g.Log(), dir, chronicle.Options{})
	inOrder(t, files["session-001.html"], `width="64" height="2048" loading="lazy"`, "Foto que no se puede mostrar")
	files = build(t, g.Log(), dir, forms["single"])
	inOrder(t, files[chronicle.FileName(g.Log(), chronicle.Options{}, chronicle.HTML)], `width="40" height="1280" src`, "Foto que no se puede mostrar")
	files = build(t, g.Log(), dir, forms["plain"])
	files.lacks(t, "Mi casa")
	_, book := buildBook(t, g.Log(), chronicle.Options{})
	inOrder(t, book["session-001-1.xhtml"], `width="50" height="1600"`, "Foto que no se puede mostrar")
	book.lacks(t, "Mi casa")
}

func TestARetractedPhotoLeavesEveryOutput(t *testing.T) {
	t.Parallel()
	g, dir := jt.New(t), t.TempDir()
	g.Session("")
	g.Narrate("Queda esto.")
	post, photo := g.Photo("")
	for _, o := range forms {
		build(t, g.Log(), dir, o)
	}
	g.Do(jt.GM, jt.Retract(post))
	files := build(t, g.Log(), dir, forms["epub"])
	if files.lacks(t, string(photo)); len(files) != 2 {
		t.Errorf("%d files are left", len(files))
	}
}
