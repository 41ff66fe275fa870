package telegram_test

import (
	"context"
	"log/slog"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/relay"
	_ "cronista/internal/seeded"
	"cronista/internal/telegram"
	"cronista/internal/telegram/telegramtest"
)

// table is the real client, a stand-in, and a group in it whose admin is ana.
type table struct {
	*telegramtest.Server
	t      testing.TB
	client *telegram.Client
	ana    *telegramtest.Person
	group  int64

	logMu  sync.Mutex
	logged strings.Builder
}

func newTable(t testing.TB, adjust ...func(*telegram.Config)) *table {
	t.Helper()
	tb := &table{Server: telegramtest.New(t), t: t}
	tb.ana = tb.Person("Ana")
	tb.group = tb.Group(tb.ana)
	config := telegram.Config{Token: telegramtest.Token, URL: tb.URL, Log: tb.logger()}
	for _, change := range adjust {
		change(&config)
	}
	var err error
	if tb.client, err = telegram.New(config); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tb.client.Close)
	return tb
}

func impatient(c *telegram.Config) { c.Timeout = 300 * time.Millisecond }

func (tb *table) logger() *slog.Logger { return slog.New(slog.NewTextHandler(tb, nil)) }

func (tb *table) Write(line []byte) (int, error) {
	tb.logMu.Lock()
	defer tb.logMu.Unlock()
	return tb.logged.Write(line)
}

func (tb *table) log() string {
	tb.logMu.Lock()
	defer tb.logMu.Unlock()
	return tb.logged.String()
}

func (tb *table) poll() []chat.Update {
	tb.t.Helper()
	updates, err := tb.client.Poll(tb.t.Context())
	if err != nil {
		tb.t.Fatal(err)
	}
	return updates
}

// send delivers all the parts of a message, to the group unless it says otherwise.
func (tb *table) send(s chat.Send) []telegramtest.Call {
	tb.t.Helper()
	if s.Chat == 0 {
		s.Chat = chat.ID(tb.group)
	}
	var calls []telegramtest.Call
	watch := tb.Watch()
	for _, part := range tb.client.Split(s) {
		id, err := tb.client.Send(tb.t.Context(), part)
		if err != nil {
			tb.t.Fatal(err)
		}
		calls = append(calls, watch.Next())
		same(tb.t, "message id", chat.MessageID(calls[len(calls)-1].Message.ID), id)
	}
	return calls
}

// run starts a relay of an echo game on the client.
func (tb *table) run() {
	db, err := eventlog.Open(filepath.Join(tb.t.TempDir(), "game.db"))
	if err != nil {
		tb.t.Fatal(err)
	}
	var running sync.WaitGroup
	running.Go(func() {
		err := relay.New(relay.Config{Store: db, Game: echo{}, Network: tb.client, Log: tb.logger()}).Run(tb.t.Context(), tb.client)
		if err != nil {
			tb.t.Error(err)
		}
	})
	tb.t.Cleanup(func() {
		running.Wait()
		db.Close()
	})
}

// echo stores and repeats each message, and stores each receipt, which is the least that a roll does.
type echo struct{}

func (echo) Lane(_ *eventlog.Tx, u chat.Update) chat.Lane { return u.Chat().Lane() }

func (echo) Trim(u chat.Update) chat.Update { return u }

func (echo) Picture(event.CampaignID, string) []byte { return nil }

func (echo) Report(context.Context, chat.Report) ([]chat.Task, error) { return nil, nil }

func (echo) Handle(tx *eventlog.Tx, u chat.Update) ([]chat.Task, error) {
	switch {
	case u.Receipt != nil:
		return nil, tx.SideOf(eventlog.ID(u.Receipt.Tags[0].Campaign), "receipts").Put([]byte(rawID(u.Receipt.Message)), []byte{1})
	case u.Message == nil:
		return nil, nil
	}
	m := u.Message
	id := rawID(m.Chat.ID)
	record, err := tx.Append(eventlog.ID(id), []byte(m.Text.String()))
	tag := chat.Tag{Campaign: event.CampaignID(id), Action: event.ActionID(record.Seq)}
	return []chat.Task{{Send: &chat.Send{Chat: m.Chat.ID, Topic: m.Topic, ReplyTo: m.ID, Text: m.Text, Tag: tag}}}, err
}

// allocated returns the bytes that the whole process allocates while work runs.
func allocated(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func rawID[N ~int | ~int64](n N) string { return strconv.FormatInt(int64(n), 10) }

func same[T any](t testing.TB, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func mentions(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("no %q in: %s", phrase, text)
		}
	}
	if _, secret, _ := strings.Cut(telegramtest.Token, ":"); strings.Contains(text, secret) {
		t.Errorf("the token is in: %s", text)
	}
}
