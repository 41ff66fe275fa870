package e2e

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/journal/chronicle"
	"cronista/internal/journal/journaltest"
)

// BenchmarkTargetBook times the real command's EPUB of 100,000 events beside its site.
func BenchmarkTargetBook(b *testing.B) {
	db := stored(b, 100_000)
	var books, sites []time.Duration
	var most int
	for b.Loop() {
		site, _ := measure(b, []string{"build", "--db", db, "--out", b.TempDir()})
		book, peak := measure(b, []string{"build", "--db", db, "--out", b.TempDir(), "--format", "epub"})
		books, sites, most = append(books, book), append(sites, site), max(most, peak)
	}
	b.ReportMetric(median(books), "ns/op")
	b.ReportMetric(median(books)/median(sites), "×site")
	b.ReportMetric(float64(most)/1e3, "MB")
}

// grainy returns a JPEG about as heavy as a phone's photo of that size.
func grainy(b *testing.B, width, height int) []byte {
	pixels, grain := image.NewYCbCr(image.Rect(0, 0, width, height), image.YCbCrSubsampleRatio420), rand.New(rand.NewPCG(1, 1))
	for i := range pixels.Y {
		pixels.Y[i] = uint8(i%width*200/width + grain.IntN(28))
	}
	var file bytes.Buffer
	must(b, jpeg.Encode(&file, pixels, &jpeg.Options{Quality: 80}))
	return file.Bytes()
}

// album returns the path of a closed database with 1,000 photos in ten sessions. They are of Telegram's
// usual size, but for a tenth that are of its largest, which every output has to scale.
func album(b *testing.B) string {
	must(b, build())
	game, usual, largest := journaltest.New(b), grainy(b, 1280, 960), grainy(b, 2560, 1920)
	for i := range 1000 {
		if i%100 == 0 {
			game.Session("")
		}
		photo := usual
		if i%10 == 0 {
			photo = largest
		}
		game.PostFile(binary.BigEndian.AppendUint16(slices.Clip(photo), uint16(i))) // so that no two are one file
		if i%100 == 99 {
			game.End("")
		}
	}
	game.Flush()
	must(b, game.DB.Close())
	return game.DB.Path()
}

// BenchmarkTargetPhotos builds 1,000 photos into each output with the real command, for its memory. Then it
// builds again, and counts the stored photos that are so much as read.
func BenchmarkTargetPhotos(b *testing.B) {
	db := album(b)
	for _, output := range []struct {
		name string
		flag string
		chronicle.Options
	}{
		{"site", "--format=site", chronicle.Options{}}, {"single", "--single", chronicle.Options{Single: true}},
		{"epub", "--format=epub", chronicle.Options{Only: chronicle.EPUB}}, {"plain", "--format=plain", chronicle.Options{Only: chronicle.Plain}},
	} {
		b.Run(output.name, func(b *testing.B) {
			var firsts, seconds []time.Duration
			var most, again int
			for b.Loop() {
				out := filepath.Join(b.TempDir(), "out")
				args := []string{"build", "--db", db, "--out", out, output.flag}
				first, peak := measure(b, args)
				second, peakAgain := measure(b, args)
				firsts, seconds, most = append(firsts, first), append(seconds, second), max(most, peak, peakAgain)
				again += photosRead(b, db, out, output.Options)
				must(b, os.RemoveAll(out))
			}
			b.ReportMetric(median(firsts), "ns/op")
			b.ReportMetric(median(seconds)/1e9, "s/rebuild")
			b.ReportMetric(float64(most)/1e3, "MB")
			b.ReportMetric(float64(again), "scaled-again")
		})
	}
}

func photosRead(b *testing.B, path, out string, o chronicle.Options) int {
	db, err := eventlog.Open(path)
	must(b, err)
	defer db.Close()
	id, err := journal.Choose(db, "")
	must(b, err)
	l, err := journal.Open(db, id)
	must(b, err)
	l, read := journaltest.CountBlobs(l)
	_, err = chronicle.Build(l, out, o)
	must(b, err)
	return *read
}
