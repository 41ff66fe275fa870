package chronicle_test

import (
	"bytes"
	"strings"
	"testing"

	"cronista/internal/eventlog"
	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
)

func TestAChosenCoverIsEveryOutputs(t *testing.T) {
	g := jt.New(t)
	g.Photo("El molino")
	g.End("")
	g.Session("")
	chosen, photo := g.Photo("El puente")
	attach := func(f chronicle.Format) []byte {
		var file bytes.Buffer
		_, err := chronicle.Attach(&file, g.Log(), chronicle.Options{}, f, 50<<20)
		must(t, err)
		return file.Bytes()
	}
	jacket := func() string {
		for name, data := range jt.Unzipped(attach(chronicle.EPUB)) {
			if strings.HasSuffix(name, "cover.jpg") {
				return data
			}
		}
		return ""
	}
	before := jacket()
	g.Do(jt.GM, jt.Cover(chosen))

	stem := eventlog.Sum(photo).String()[:20]
	if front := build(t, g.Log(), t.TempDir(), chronicle.Options{})["index.md"]; !strings.Contains(front, stem) {
		t.Errorf("the front page lacks it:\n%s", front)
	}
	if front, _, _ := strings.Cut(string(attach(chronicle.Markdown)), "## Sesiones"); !strings.Contains(front, stem) {
		t.Errorf("the single file does not open with it:\n%s", front)
	}
	if jacket() == before {
		t.Error("the book's cover is as it was")
	}
}
