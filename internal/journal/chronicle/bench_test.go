package chronicle_test

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"testing"
	"time"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"cronista/internal/journal"
	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
)

// BenchmarkBuild times a site of 100 sessions, from opening the log to the last file, beside its
// floor: stock goldmark converting that site's Markdown from memory to nowhere.
func BenchmarkBuild(b *testing.B) {
	var first time.Duration
	for _, events := range []int{100_000, 1_000_000} {
		b.Run(strconv.Itoa(events), func(b *testing.B) {
			g := jt.Generate(b, events, 100)
			g.Flush()
			var building, floor time.Duration
			var peak uint64
			for b.Loop() {
				dir := filepath.Join(b.TempDir(), "site")
				debug.FreeOSMemory()
				stop := watchMemory(&peak)
				start := time.Now()
				l, err := journal.Open(g.DB, g.ID)
				must(b, err)
				_, err = chronicle.Build(l, dir, chronicle.Options{})
				must(b, err)
				building += time.Since(start)
				stop()
				floor += goldmarkAlone(b, dir)
				must(b, os.RemoveAll(dir))
			}
			each := building / time.Duration(b.N)
			b.ReportMetric(float64(each), "ns/op")
			b.ReportMetric(float64(building)/float64(floor), "x-goldmark")
			b.ReportMetric(float64(peak)/1e6, "peak-MB")
			if first == 0 {
				first = each
			} else {
				b.ReportMetric(float64(each)/float64(first), "x-100000")
			}
		})
	}
}

func goldmarkAlone(b *testing.B, dir string) (took time.Duration) {
	pages, err := filepath.Glob(filepath.Join(dir, "*.md"))
	must(b, err)
	converter := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough))
	runtime.GC()
	for _, page := range pages {
		source, err := os.ReadFile(page)
		must(b, err)
		start := time.Now()
		must(b, converter.Convert(source, io.Discard))
		took += time.Since(start)
	}
	return took
}

// watchMemory raises peak to the most memory that Go holds from the system, until it is stopped.
// That leaves out the database's mapped file, which the system can drop at will.
func watchMemory(peak *uint64) (stop func()) {
	done := make(chan struct{})
	go func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for tick := time.Tick(10 * time.Millisecond); ; {
			select {
			case <-done:
				return
			case <-tick:
				metrics.Read(samples)
				*peak = max(*peak, samples[0].Value.Uint64()-samples[1].Value.Uint64())
			}
		}
	}()
	return func() { done <- struct{}{} }
}
