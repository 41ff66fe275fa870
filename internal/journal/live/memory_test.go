package live

import (
	"bytes"
	"io"
	"runtime"
	"strconv"
	"testing"
)

func sized(t *testing.T, size int) *stored {
	t.Helper()
	f, err := store("a.png", func(w io.Writer) (string, error) {
		for i := range size / 1024 {
			if _, err := w.Write(bytes.Repeat([]byte{byte(i)}, 1024)); err != nil {
				return "", err
			}
		}
		return "", nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestTheCacheKeepsWhatWasLastUsed(t *testing.T) {
	c, f := newCache(1<<20), sized(t, 300<<10)
	for i := range 10 {
		c.put(key{name: strconv.Itoa(i)}, f, 5)
		c.get(key{name: "0"}, 5)
	}
	for i := range 10 {
		if kept := c.get(key{name: strconv.Itoa(i)}, 4) != nil; kept != (i == 0 || i >= 8) {
			t.Errorf("file %d is kept: %v", i, kept)
		}
	}
	if c.get(key{name: "0"}, 6) != nil {
		t.Error("a file of an earlier edition was given")
	}
}

func TestALargeFileWaitsOnDiskForItsReader(t *testing.T) {
	const size = inMemory + 200<<10
	large := sized(t, size)
	if _, held := large.data.(*bytes.Reader); held {
		t.Error("it is in memory")
	}
	f := large.open()
	runtime.GC()
	runtime.GC()
	data, err := io.ReadAll(f.Content)
	if err != nil || len(data) != size {
		t.Fatalf("read %d bytes: %v", len(data), err)
	}
	for at, b := range data {
		if b != byte(at/1024) {
			t.Fatalf("byte %d is %d", at, b)
		}
	}
}
