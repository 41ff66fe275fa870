package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestArchivesHoldTheProgramsAndTheManualInOneFolder(t *testing.T) {
	checkout := fstest.MapFS{}
	for _, name := range []string{"LICENSE", "README.md", "docs/hosting.md", "deploy/cronista.service", "cronista.db", "go.mod"} {
		checkout[name] = &fstest.MapFile{Data: []byte(name)}
	}
	files := append(must(documents(checkout)), file{"telegram", 0o755, []byte("program")})
	want := []file{
		{"c/LICENSE", 0o644, []byte("LICENSE")},
		{"c/README.md", 0o644, []byte("README.md")},
		{"c/docs/hosting.md", 0o644, []byte("docs/hosting.md")},
		{"c/deploy/cronista.service", 0o644, []byte("deploy/cronista.service")},
		{"c/telegram", 0o755, []byte("program")},
	}

	var tarred, zipped []file
	tarball := tar.NewReader(must(gzip.NewReader(bytes.NewReader(must(packTar("c", time.Now(), files))))))
	for header, err := tarball.Next(); !errors.Is(err, io.EOF); header, err = tarball.Next() {
		tarred = append(tarred, file{must(header, err).Name, fs.FileMode(header.Mode), must(io.ReadAll(tarball))})
	}
	data := must(packZip("c", time.Now(), files))
	for _, entry := range must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File {
		zipped = append(zipped, file{entry.Name, entry.Mode(), must(io.ReadAll(must(entry.Open())))})
	}
	for kind, got := range map[string][]file{"tar": tarred, "zip": zipped} {
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(file{})); diff != "" {
			t.Errorf("%s (-want +got):\n%s", kind, diff)
		}
	}
}

func TestMistakesAreRefusedBeforeAnythingIsBuilt(t *testing.T) {
	for version, says := range map[string]string{"v1 -X": "cannot be a version", "v1.0.0": "top of the checkout"} {
		err := release{version: version, out: t.TempDir()}.run([]string{"linux/amd64"})
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("version %q: got %v, want %q", version, err, says)
		}
	}
}
