package e2e

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"cronista/internal/bot/posts"
	"cronista/internal/costtest"
	"cronista/internal/journal/journaltest"
	"cronista/internal/telegram/telegramtest"
)

// peakMB returns the bot's peak resident memory so far.
func (h *host) peakMB() float64 {
	_, figure, _ := strings.Cut(content(h.t, fmt.Sprintf("/proc/%d/status", h.bot.cmd.Process.Pid)), "VmHWM:")
	var kB float64
	_, err := fmt.Sscan(figure, &kB)
	must(h.t, err)
	return kB / 1e3
}

// capMemory kills the bot if it asks for more than 1 GB.
func (h *host) capMemory() {
	must(h.t, unix.Prlimit(h.bot.cmd.Process.Pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: 1 << 30, Max: 1 << 30}, nil))
}

func (tb *table) upload(caption, name, text string) {
	file := tb.Upload(name, "text/plain", []byte(text))
	tb.gm.Post(tb.group, message{Caption: caption, Document: &file})
}

// largePhotos posts different pictures of the largest size that can be downloaded.
func (tb *table) largePhotos(n int) {
	for range n {
		data := make([]byte, posts.MaxPhoto)
		copy(data, "GIF89a"+rand.Text())
		tb.gm.Post(tb.group, message{Caption: "El mapa", Photo: []telegramtest.File{tb.Upload("", "", data)}})
	}
}

func TestCostlyInputsAreAnsweredInBoundedMemory(t *testing.T) {
	t.Parallel()
	tb := playing(t)
	tb.capMemory()
	tb.expect(tb.group, "más de 8 claves", func() { tb.upload("/reglas", "reglas.toml", strings.Repeat("a.", 120_000)+"b=1") })
	tb.expect(tb.group, "", func() { tb.upload("/pnj", "ficha.txt", unknownSkills(3900)) })
	tb.ask(tb.ana, "/prob 100d1000kh10 contra 100d1000kh10", "")
	tb.largePhotos(3)
	eventually(t, "the photos to be stored", func() bool { return strings.Count(tb.journal("export", "--no-photos"), `\"photo\",`) >= 3 })

	tb.ask(tb.gm, "/fin", "Fin de la sesión")
	tb.ask(tb.gm, "/sesion", "Sesión 2")
	tb.album("Un álbum", 1500, 1501, 1502)
	throttle := tb.Inject(fault{Method: "sendDocument", Code: http.StatusTooManyRequests, RetryAfter: 1})
	for range 30 {
		tb.ana.Say(tb.group, "/cronica")
	}
	tb.roll()
	throttle.Wait(1)
	tb.expect(tb.group, "La niebla", throttle.Lift)
	tb.roll()
	if files := len(tb.Calls("sendDocument")); files != 1 || tb.peakMB() > 250 {
		t.Errorf("%d files were sent, in %.0f MB", files, tb.peakMB())
	}
}

func unknownSkills(n int) string {
	sheet := []string{"Eva\nF6 D6 I6 P6\n"}
	for i := range n {
		sheet = append(sheet, fmt.Sprintf("x%c%c%co 1", 'a'+i%26, 'a'+i/26%26, 'a'+i/676))
	}
	return strings.Join(sheet, " ")
}

// rollFor rolls every few milliseconds for a while, and returns how long each reply took.
func (tb *table) rollFor(d time.Duration) (times []time.Duration) {
	for end := time.Now().Add(d); time.Now().Before(end); time.Sleep(5 * time.Millisecond) {
		began := time.Now()
		times = append(times, tb.roll().At.Sub(began))
	}
	return times
}

// beside reports a table's rolls while another keeps the bot busy, against their quiet median.
func (tb *table) beside(b *testing.B, quiet float64, lasts time.Duration, load func()) {
	var busy []time.Duration
	for b.Loop() {
		load()
		busy = append(busy, tb.rollFor(lasts)...)
	}
	slices.Sort(busy)
	b.ReportMetric(quiet, "ns/op")
	b.ReportMetric(float64(busy[len(busy)*99/100])/quiet, "p99×quiet")
	b.ReportMetric(tb.peakMB(), "MB")
}

func repeat(n int, do func()) {
	for range n {
		do()
	}
}

// BenchmarkTargetNeighbour has another table send the costliest inputs, with no rate limit to hold it back.
func BenchmarkTargetNeighbour(b *testing.B) {
	for _, c := range []struct {
		name string
		load func(*table)
	}{
		{"odds", func(tb *table) { repeat(30, func() { tb.ana.Say(tb.group, "/prob 20d1000 contra 20d1000") }) }},
		{"sheets", func(tb *table) {
			repeat(30, func() { tb.upload("/pnj", "ficha.txt", strings.Repeat("« no Idiomas ", 2300)) })
		}},
		{"rulesets", func(tb *table) {
			repeat(30, func() { tb.upload("/reglas", "reglas.toml", costtest.LargestRuleset()+"\n# "+rand.Text()) })
		}},
		{"posts", func(tb *table) {
			repeat(200, func() { tb.ana.Say(tb.group, strings.Repeat("Corro [[100d2!]]. ", 20)) })
		}},
		{"commands", func(tb *table) {
			repeat(100, func() { tb.ana.Say(tb.group, strings.Repeat("Corro (off: no) [[100d2!]].\n/t 100d2!\n", 10)) })
		}},
		{"corrections", func(tb *table) {
			repeat(50, func() { tb.ana.Say(tb.group, strings.Repeat("El bagón no llega. ", 200)) })
			repeat(10, func() { tb.ana.Say(tb.group, "/corregir #* bagón > vagón"); tb.ana.Say(tb.group, "/deshacer") })
		}},
		{"publishing", func(tb *table) {
			tb.gm.Say(tb.group, "/sesion")
			repeat(280, func() { tb.gm.Say(tb.group, strings.Repeat("La arena. ", 400)) })
			repeat(10, func() { tb.gm.Say(tb.group, "/publicar confirmar aquí") })
			tb.gm.Say(tb.group, "/fin")
		}},
		{"photos", func(tb *table) { tb.largePhotos(5) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			h := newHost(b, "CRONISTA_RATE_LIMIT=0")
			h.start()
			h.capMemory()
			heavy := h.table("El puente")
			tb := h.table("La niebla")
			tb.beside(b, median(tb.rollFor(2*time.Second)), 3*time.Second, func() { c.load(heavy) })
		})
	}
}

// BenchmarkTargetLargeNeighbour has another table use a campaign of 1,000,000 events.
func BenchmarkTargetLargeNeighbour(b *testing.B) {
	h := newHost(b, "CRONISTA_RATE_LIMIT=0", "CRONISTA_DB="+stored(b, 1_000_000))
	h.start()
	tb, heavy := h.table("La niebla"), h.seat(h.Group(), "")
	quiet := median(tb.rollFor(2 * time.Second))
	heavy.gm = h.Person("Gema")
	heavy.gm.ID = int64(journaltest.GM.ID)
	heavy.gm.Say(heavy.group, "/partida retomar Operación Niebla")
	for began := time.Now(); heavy.count("continúa") == 0; time.Sleep(time.Second) {
		if time.Since(began) > 5*time.Minute {
			b.Fatalf("the campaign was not resumed: %q", heavy.written())
		}
	}
	b.Run("replay", func(b *testing.B) {
		tb.beside(b, quiet, 4*time.Second, func() {
			h.stop()
			h.start()
			tb.roll()
			heavy.gm.Say(heavy.group, "/t 1d6")
		})
	})
	b.Run("reports", func(b *testing.B) {
		tb.beside(b, quiet, 20*time.Second, func() {
			for _, command := range []string{"/resumen", "/cronica", "/tiradas", "/suerte", "/auditar", "/cronica todo"} {
				repeat(5, func() { heavy.gm.Say(heavy.group, command) })
			}
		})
	})
}

// lateness returns how long after it was asked for each marked reply was sent. One that never was counts until now.
func (tb *table) lateness(asked map[string]time.Time) (late []time.Duration) {
	calls := tb.Calls("sendMessage")
	for mark, at := range asked {
		sent := time.Now()
		if i := slices.IndexFunc(calls, func(c telegramtest.Call) bool { return strings.Contains(c.Text, mark) }); i >= 0 {
			sent = calls[i].At
		}
		late = append(late, sent.Sub(at))
	}
	return late
}

// BenchmarkTargetPace plays four minutes at a strict 20 calls a minute: a fight with an action every 2 s,
// and a calm table with 10 rolls in a row each minute. The baseline is a second bot with its pacing off.
func BenchmarkTargetPace(b *testing.B) {
	type bench struct {
		fight, calm  *table
		blows, rolls map[string]time.Time
	}
	var both []bench
	for _, limit := range []string{"", "0"} {
		h := newHost(b)
		h.start()
		fight, calm := h.table("La niebla"), h.table("El puente")
		for _, line := range []string{"/pnj Ogro\nF4 D4 I4 P4\nPelea 1\nPV 9000", "/poner Winston: PV 9000", "/combate Winston, Ogro"} {
			fight.ask(fight.gm, line, "")
		}
		h.stop()
		h.env = append(h.env, "CRONISTA_SEND_LIMIT="+limit)
		h.start()
		h.LimitCalls(20)
		both = append(both, bench{fight, calm, map[string]time.Time{}, map[string]time.Time{}})
	}
	for b.Loop() {
		for i := range 120 {
			for _, on := range both {
				mark := fmt.Sprintf("golpe-%d.", len(on.blows))
				on.blows[mark] = time.Now()
				if i%2 == 0 {
					on.fight.ana.Say(on.fight.group, "/atacar Ogro # "+mark)
				} else {
					on.fight.gm.Say(on.fight.group, "/atacar Ogro: Winston # "+mark)
				}
				if i%30 < 10 {
					on.rolls[on.calm.step()] = time.Now()
				}
			}
			time.Sleep(2 * time.Second)
		}
		time.Sleep(8 * time.Second)
	}
	for i, prefix := range []string{"", "unpaced-"} {
		on := both[i]
		b.ReportMetric(slices.Max(on.fight.lateness(on.blows)).Seconds(), prefix+"worst-s")
		b.ReportMetric(float64(on.fight.Throttled()), prefix+"429s")
		b.ReportMetric(slices.Max(on.calm.lateness(on.rolls)).Seconds()*1e3, prefix+"calm-worst-ms")
		b.ReportMetric(on.fight.peakMB(), prefix+"MB")
	}
}
