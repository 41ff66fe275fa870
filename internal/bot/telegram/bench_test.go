package telegram_test

import (
	"slices"
	"testing"
	"time"

	"cronista/internal/bot/telegram/telegramtest"
)

// rivals returns a table with the relay and an echo game, and one with the bare bot. What they
// measure is the cost of the transport alone.
func rivals(b *testing.B) (relayed, bare *table) {
	relayed, bare = newTable(b), newTable(b)
	relayed.run()
	bare.StartBareBot()
	return relayed, bare
}

func BenchmarkRelayOneUpdate(b *testing.B) {
	relayed, bare := rivals(b)
	var times [2][]time.Duration
	for b.Loop() {
		for i, tb := range []*table{relayed, bare} {
			tb.WaitConfirmed()
			replies, began := tb.Watch(), time.Now()
			tb.ana.Say(tb.group, "/t sigilo 15")
			replies.Next()
			times[i] = append(times[i], time.Since(began))
		}
	}
	median := func(d []time.Duration) float64 { slices.Sort(d); return float64(d[len(d)/2].Microseconds()) }
	b.ReportMetric(median(times[0]), "relay-µs")
	b.ReportMetric(median(times[1]), "bare-µs")
	b.ReportMetric(median(times[0])/median(times[1]), "×bare")
}

func BenchmarkRelayManyGroups(b *testing.B) {
	const groups, updates = 1000, 10_000
	relayed, bare := rivals(b)
	var ids [2][]int64
	var took [2]time.Duration
	for i, tb := range []*table{relayed, bare} {
		for range groups {
			ids[i] = append(ids[i], tb.Group())
		}
		flood(tb.ana, tb.Watch(), ids[i], groups) // so that every group has its log
	}
	for b.Loop() {
		for i, tb := range []*table{relayed, bare} {
			took[i] += flood(tb.ana, tb.Watch(), ids[i], updates)
		}
	}
	b.ReportMetric(float64(updates*b.N)/took[0].Seconds(), "relay-updates/s")
	b.ReportMetric(float64(updates*b.N)/took[1].Seconds(), "bare-updates/s")
	b.ReportMetric(took[1].Seconds()/took[0].Seconds(), "of-bare-rate")
}

func flood(who *telegramtest.Person, replies *telegramtest.Cursor, groups []int64, n int) time.Duration {
	began := time.Now()
	for i := range n {
		who.Say(groups[i%len(groups)], "/t sigilo 15")
	}
	for range n {
		replies.Next()
	}
	return time.Since(began)
}
