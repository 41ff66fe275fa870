package e2e

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// BenchmarkTargetImport has the real command import a forum of 500,000 messages, where each replies to
// another and one in ten is an aside.
func BenchmarkTargetImport(b *testing.B) {
	const messages = 500_000
	must(b, build())
	path := filepath.Join(b.TempDir(), "result.json")
	f, err := os.Create(path)
	must(b, err)
	w := bufio.NewWriter(f)
	fmt.Fprint(w, `{"name":"La venta","type":"private_supergroup","id":7,"messages":[{"id":1,"type":"service","action":"topic_created","title":"Partida"}`)
	for i := 2; i <= messages; i++ {
		text := fmt.Sprint("Paso ", i, ". ", strings.Repeat("La niebla sube desde el río. ", 1+i%9))
		if i%10 == 0 {
			text = "// " + text
		}
		fmt.Fprintf(w, `,{"id":%d,"type":"message","date_unixtime":"%d","from":"Persona %d","from_id":"user%[3]d","reply_to_message_id":%d,`+
			`"text":[%q,{"type":"bold","text":"Ya."}],"text_entities":[{"type":"plain","text":%[5]q},{"type":"bold","text":"Ya."}]}`+"\n",
			i, 1_600_000_000+i*20+i/1000*86_400, 1+i%5, max(i-3, 1), text)
	}
	fmt.Fprint(w, "]}")
	must(b, w.Flush())
	must(b, f.Close())

	var times []time.Duration
	peak := 0
	for b.Loop() {
		took, memory := measure(b, []string{"import", path, "--db", filepath.Join(b.TempDir(), "new.db")})
		times, peak = append(times, took), max(peak, memory)
	}
	b.ReportMetric(median(times), "ns/op")
	b.ReportMetric(float64(peak)/1e3, "MB")
}
