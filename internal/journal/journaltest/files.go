package journaltest

import (
	"archive/zip"
	"bytes"
	"io"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
)

// Unzipped returns the files of a book or any other ZIP, by name. It panics on a damaged one.
func Unzipped(archive []byte) map[string]string {
	reader, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		panic(err)
	}
	files := map[string]string{}
	for _, entry := range reader.File {
		file, err := entry.Open()
		if err != nil {
			panic(err)
		}
		data, err := io.ReadAll(file)
		if _, repeated := files[entry.Name]; err != nil || repeated {
			panic("the archive has " + entry.Name + " twice, or damaged")
		}
		files[entry.Name] = string(data)
	}
	return files
}

// CountBlobs returns a copy of a log that counts the stored photos that are read through it.
func CountBlobs(l *journal.Log) (*journal.Log, *int) {
	counted, reader := *l, &blobCounter{Reader: l.Reader}
	counted.Reader = reader
	return &counted, &reader.read
}

type blobCounter struct {
	eventlog.Reader
	read int
}

func (c *blobCounter) Blob(id eventlog.ID, sum eventlog.Hash) ([]byte, error) {
	c.read++
	return c.Reader.Blob(id, sum)
}

// PostFile has the GM post any bytes as a JPEG.
func (g *Game) PostFile(file []byte) {
	g.tb.Helper()
	g.must(g.DB.Update(func(tx *eventlog.Tx) error {
		_, err := tx.PutBlob(eventlog.ID(g.ID), file)
		return err
	}))
	post := g.Post(GM, event.Post{Media: event.MediaPhoto})
	g.Do(GM, func(a *Action) error {
		return a.Illustrate(post, event.Photo{SHA256: eventlog.Sum(file).String(), MIME: "image/jpeg"})
	})
}
