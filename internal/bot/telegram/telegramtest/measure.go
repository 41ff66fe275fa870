package telegramtest

import (
	"slices"
	"testing"
	"time"
)

// Load is a bot under test: the stand-in that it polls, and a command that someone can give in each
// of some groups for one message in reply.
type Load struct {
	Player  *Person
	Groups  []int64
	Command string
}

// floor returns the same load on a bare bot.
func (l Load) floor(b *testing.B) Load {
	s := New(b)
	s.StartBareBot()
	bare := Load{Player: s.Person(l.Player.FirstName), Command: l.Command}
	for range l.Groups {
		bare.Groups = append(bare.Groups, s.Group())
	}
	return bare
}

// Give sends the command n times at once, round the groups, and returns how long the replies took.
func (l Load) Give(n int) time.Duration {
	l.Player.server.WaitConfirmed()
	replies, began := l.Player.server.Watch("sendMessage"), time.Now()
	for i := range n {
		l.Player.Say(l.Groups[i%len(l.Groups)], l.Command)
	}
	for range n {
		replies.Next()
	}
	return time.Since(began)
}

// Latency reports the median time from one update to its reply, taking turns with a bare bot.
func (l Load) Latency(b *testing.B) {
	bare := l.floor(b)
	var own, floor []time.Duration
	for b.Loop() {
		own, floor = append(own, l.Give(1)), append(floor, bare.Give(1))
	}
	median := func(d []time.Duration) float64 { slices.Sort(d); return float64(d[len(d)/2].Microseconds()) }
	b.ReportMetric(median(own), "µs")
	b.ReportMetric(median(floor), "bare-µs")
	b.ReportMetric(median(own)/median(floor), "×bare")
}

// Throughput reports the rate of replies to n updates sent at once, taking turns with a bare bot.
func (l Load) Throughput(b *testing.B, n int) {
	bare := l.floor(b)
	l.Give(len(l.Groups)) // so that both have their connections
	bare.Give(len(l.Groups))
	var own, floor time.Duration
	for b.Loop() {
		own += l.Give(n)
		floor += bare.Give(n)
	}
	b.ReportMetric(float64(n*b.N)/own.Seconds(), "updates/s")
	b.ReportMetric(float64(n*b.N)/floor.Seconds(), "bare-updates/s")
	b.ReportMetric(floor.Seconds()/own.Seconds(), "of-bare-rate")
}
