package verify_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"testing"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/verify"
)

var (
	table = event.Viewer{}
	gm    = event.Viewer{GM: true}
)

// The rolls of the game that the tests forge. All but the last two are under the first seal.
const (
	openRoll = iota + 1
	mixedRoll
	secretRoll
	npcRoll
	manualRoll
	revealedRoll
	undoneRoll
	lastOfSession
	laterRoll
	sealedRoll
)

// played is a game with every sort of roll, its first seal, and the two that were posted after that.
type played struct {
	*jt.Game
	first eventlog.Hash
	seals []eventlog.Hash
	photo []byte
}

func play(tb testing.TB) played {
	g := played{Game: jt.New(tb)}
	g.first = g.Head().Hash
	winston, guard := g.Player(jt.Ana, "Winston"), g.NPC("Centinela")
	g.Session("La niebla")
	g.Narrate("Cae la noche. </script><!-- ñ 🎲")
	g.Scene("El molino")
	g.Do(jt.Ana, jt.Check(winston, "Sigilo", 99))
	g.Do(jt.Ana, jt.Because("</script> ¡ñ!"), jt.Dice("6d2!+4d6kh3-2d8kl1+1o3d3-3"))
	g.Do(jt.GM, jt.Secret, jt.Because("el traidor"), jt.Dice("1o3d10"))
	g.Do(jt.GM, jt.Check(guard, "Buscar", 15))
	g.Do(jt.GM, jt.Configure("dados_de_mesa", "sí"))
	g.Do(jt.Ana, jt.ByHand(2, 5), jt.Dice("2d6"))
	g.Do(jt.GM, jt.Secret, jt.Dice("1d100"))
	g.Do(jt.GM, jt.Reveal(revealedRoll))
	g.Do(jt.Ana, jt.Dice("1d1000"))
	g.Do(jt.GM, jt.Undo)
	_, g.photo = g.Photo("El mapa")
	g.Do(jt.Ana, jt.Dice("1d20"))
	g.seals = append(g.seals, g.End("Fin."))
	g.Now = g.Now.AddDate(0, 0, 7)
	g.Session("El puente")
	g.Do(jt.Ana, jt.Check(winston, "Sigilo", 10))
	g.Do(jt.GM, (*jt.Action).Renew)
	g.seals = append(g.seals, g.Head().Hash)
	g.Do(jt.Ana, jt.Check(winston, "Sigilo", 10))
	return g
}

func keep(seals ...eventlog.Hash) (kept verify.Kept) {
	for _, seal := range seals {
		kept = append(kept, seal.String())
	}
	return kept
}

// forger holds a copy of a log to tamper with. It is also the eventlog.Reader of that copy.
type forger struct {
	eventlog.Reader
	tb       testing.TB
	key      event.Key
	id       event.CampaignID
	records  []eventlog.Record
	withheld []uint64
}

func newForger(tb testing.TB, l *journal.Log) *forger {
	f := &forger{Reader: l.Reader, tb: tb, key: l.Key, id: event.CampaignID(l.ID)}
	for record, err := range l.Records(l.ID, 1, l.Last) {
		must(tb, err)
		record.Body = bytes.Clone(record.Body)
		f.records = append(f.records, record)
	}
	return f
}

func (f *forger) Head(eventlog.ID) (eventlog.Record, error) { return f.records[len(f.records)-1], nil }

func (f *forger) Records(eventlog.ID, uint64, uint64) iter.Seq2[eventlog.Record, error] {
	return func(yield func(eventlog.Record, error) bool) {
		for _, record := range f.records {
			if !yield(record, nil) {
				return
			}
		}
	}
}

func (f *forger) log() *journal.Log {
	l, err := journal.Open(f, f.id)
	must(f.tb, err)
	return l
}

// export writes the copy as it is, which archive.Export would refuse to do with a broken chain.
func (f *forger) export(v event.Viewer) []byte {
	l := f.log()
	var out bytes.Buffer
	for _, record := range f.records {
		e, err := f.key.Decode(record.Seq, record.Body)
		shown := (err != nil || l.Visible(e, v)) && !slices.Contains(f.withheld, record.Seq)
		out.Write(exportLine(f.tb, record, shown))
	}
	edition := map[bool]string{false: "players", true: "gm"}[v.GM]
	fmt.Fprintf(&out, `{"end":%d,"edition":%q}`+"\n", len(f.records), edition)
	return out.Bytes()
}

func exportLine(tb testing.TB, record eventlog.Record, shown bool) []byte {
	fields := map[string]any{"seq": record.Seq, "digest": record.Digest.String(), "hash": record.Hash.String()}
	if shown {
		fields["body"] = string(record.Body)
	}
	line, err := json.Marshal(fields)
	must(tb, err)
	return append(line, '\n')
}

// find returns the first record that holds a T which passes a test.
func find[T event.Payload](f *forger, test func(T) bool) uint64 {
	for i, record := range f.records {
		e, _ := f.key.Decode(record.Seq, record.Body)
		if data, ok := e.Data.(T); ok && test(data) {
			return uint64(i + 1)
		}
	}
	f.tb.Fatal("no such record")
	return 0
}

func (f *forger) roll(n int) uint64 { return find(f, func(r *event.Roll) bool { return r.N == n }) }

func first[T event.Payload](f *forger) uint64 { return find(f, func(T) bool { return true }) }

func (f *forger) firstUnseal() uint64 { return first[*event.Unseal](f) }

// edit changes a body and nothing else. It returns seq.
func edit[T event.Payload](f *forger, seq uint64, change func(*event.Event, T)) uint64 {
	e, err := f.key.Decode(seq, f.records[seq-1].Body)
	must(f.tb, err)
	data, ok := e.Data.(T)
	if !ok {
		f.tb.Fatalf("record %d is a %s", seq, e.Data.Type())
	}
	change(&e, data)
	f.records[seq-1].Body, err = f.key.Encode(e)
	must(f.tb, err)
	return seq
}

func (f *forger) editRoll(n int, change func(*event.Roll)) uint64 {
	return edit(f, f.roll(n), func(_ *event.Event, r *event.Roll) { change(r) })
}

func (f *forger) drop(seq uint64) uint64 {
	f.records = slices.Delete(f.records, int(seq-1), int(seq))
	return seq
}

func (f *forger) swap(seq uint64) uint64 {
	f.records[seq-1], f.records[seq] = f.records[seq], f.records[seq-1]
	return seq
}

func (f *forger) withhold(seq uint64) uint64 {
	f.withheld = append(f.withheld, seq)
	return seq
}

func (f *forger) rebuild() {
	var prev eventlog.Record
	for i, record := range f.records {
		prev = eventlog.Next(prev, record.Body)
		f.records[i] = prev
	}
}

// toFormat1 rewrites the log as the first release would have stored it: ids in the clear, and no trail.
func (f *forger) toFormat1() {
	for i, record := range f.records {
		e, err := f.key.Decode(record.Seq, record.Body)
		must(f.tb, err)
		if e.Prior = 0; e.Data.Type().Audited() {
			f.records[i].Body, err = json.Marshal(struct {
				Type event.Type `json:"type"`
				V    int        `json:"v"`
				event.Header
				Data event.Payload `json:"data"`
			}{e.Data.Type(), 1, e.Header, e.Data})
			must(f.tb, err)
		}
	}
	f.rebuild()
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
