package journal_test

import (
	"bytes"
	"errors"
	"iter"
	"strings"
	"testing"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	jt "cronista/internal/journal/journaltest"
)

func TestOpenOutlinesTheCampaign(t *testing.T) {
	g := jt.New(t)
	g.Session("")
	g.Session("El molino")
	g.End("")
	g.Session("El puente")
	g.Do(jt.GM, jt.Configure("idioma", "en"), jt.Configure("zona", "Atlantic/Canary"))

	l := g.Log()
	sessions := l.Sessions()
	if len(sessions) != 2 || sessions[0].Title != "El molino" || sessions[0].End.IsZero() || !sessions[1].End.IsZero() {
		t.Errorf("the sessions are %+v", sessions)
	}
	if book, err := l.Rulebook(); err != nil || book.Rules.ID != "1942" {
		t.Errorf("the rulebook: %v", err)
	}
	if l.Title() != "Operación Niebla" || l.Printer().Language() != event.English || l.Zone().String() != "Atlantic/Canary" {
		t.Errorf("got %q in %s, %s", l.Title(), l.Printer().Language(), l.Zone())
	}
	if _, err := journal.Open(g.DB, "nobody"); !errors.Is(err, eventlog.ErrNotFound) {
		t.Errorf("an unknown campaign: %v", err)
	}
}

func TestStateIsTheViewers(t *testing.T) {
	g := jt.New(t)
	foe := g.NPC("Centinela")
	g.Do(jt.GM, jt.Check(foe, "Sigilo", 15))
	for viewer, hp := range map[event.Viewer]int{table: 0, gm: foe.Condition.HP} {
		state, err := g.Log().State(viewer)
		if err != nil {
			t.Fatal(err)
		}
		if c := state.Character(foe.ID); c.Condition.HP != hp || c.Veiled == viewer.GM {
			t.Errorf("%+v sees %+v", viewer, c)
		}
	}
}

// tampered changes the records that pass through it, and drops those for which change is false.
type tampered struct {
	eventlog.Reader
	change func(*eventlog.Record) bool
}

func (r tampered) Records(id eventlog.ID, from, to uint64) iter.Seq2[eventlog.Record, error] {
	return func(yield func(eventlog.Record, error) bool) {
		for record, err := range r.Reader.Records(id, from, to) {
			if r.change(&record) && !yield(record, err) {
				return
			}
		}
	}
}

func replayError(r eventlog.Reader, id event.CampaignID) error {
	l, err := journal.Open(r, id)
	if err != nil {
		return err
	}
	for _, err := range l.Entries(table) {
		if err != nil {
			return err
		}
	}
	return nil
}

func TestReplayStopsAtDamage(t *testing.T) {
	g := jt.New(t)
	g.Do(jt.GM, jt.Note("uno"))
	g.Do(jt.GM, jt.Note("dos"))
	g.Flush()
	for says, change := range map[string]func(*eventlog.Record) bool{
		"record 3 is damaged: its body": func(r *eventlog.Record) bool {
			r.Body = bytes.Replace(r.Body, []byte(`"uno"`), []byte(`"una"`), 1)
			return true
		},
		"record 1 is damaged: its body": func(r *eventlog.Record) bool {
			r.Body = bytes.Replace(r.Body, []byte(`"v":1`), []byte(`"v":9`), 1)
			return true
		},
		"record 2 is damaged: its hash": func(r *eventlog.Record) bool {
			r.Hash[0] += byte(r.Seq - 1)
			return true
		},
		"record 3 is damaged: it is missing, and": func(r *eventlog.Record) bool { return r.Seq != 3 },
		"record 4 is damaged: it is missing":      func(r *eventlog.Record) bool { return r.Seq != 4 },
		"must begin with its campaign":            func(r *eventlog.Record) bool { return r.Seq != 1 },
	} {
		if err := replayError(tampered{g.DB, change}, g.ID); !errors.Is(err, eventlog.ErrDamaged) || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func TestReplayStopsAtWhatIsNewer(t *testing.T) {
	for _, body := range []string{`{"type":"dream","v":1}`, `{"type":"post","v":2,"data":[]}`, `{"type":"edit","v":3}`} {
		g := jt.New(t)
		g.Append([]byte(body))
		g.Flush()
		if err := replayError(g.DB, g.ID); !errors.Is(err, event.ErrNewer) || !strings.Contains(err.Error(), "record 3") {
			t.Errorf("%s: %v", body, err)
		}
	}
}

func TestChoose(t *testing.T) {
	db := jt.NewDB(t)
	if _, err := journal.Choose(db, ""); !errors.Is(err, journal.ErrNoCampaigns) {
		t.Errorf("with none: %v", err)
	}
	jt.Start(t, jt.Config{DB: db, ID: "aa11", Title: "Operación Niebla"}).Flush()
	if id, err := journal.Choose(db, ""); id != "aa11" || err != nil {
		t.Errorf("with one: %q, %v", id, err)
	}
	jt.Start(t, jt.Config{DB: db, ID: "aa22", Title: "Operación Niebla II"}).Flush()
	jt.Start(t, jt.Config{DB: db, ID: "bb33", Title: "aa11"}).Flush()

	for typed, want := range map[string]event.CampaignID{"aa11": "aa11", "OPERACION  niebla": "aa11", "niebla ii": "aa22", "BB": "bb33"} {
		if id, err := journal.Choose(db, typed); id != want || err != nil {
			t.Errorf("%q chose %q, %v", typed, id, err)
		}
	}
	for typed, candidates := range map[string]int{"": 3, "niebla": 2, "dragones": 3} {
		_, err := journal.Choose(db, typed)
		if choice, ok := errors.AsType[*journal.ChoiceError](err); !ok || len(choice.Candidates) != candidates {
			t.Errorf("%q: %v", typed, err)
		}
	}
}

func BenchmarkEntries(b *testing.B) {
	g := jt.Generate(b, 100_000, 100)
	for b.Loop() {
		if err := replayError(g.DB, g.ID); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(g.Head().Seq), "ns/event")
}
