package relay_test

import (
	"bytes"
	gocmp "cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/relay"
)

const (
	logID      = eventlog.ID("game")
	maxMessage = 40
)

var seat = chat.Seat{Chat: 1, User: 5}

var errDown = errors.New("the network is down")

// rig is a relay on a real database, in a synctest bubble. It plays the relay's store, game, network
// and source. The game logs each update that it handles, and by default echoes a message.
type rig struct {
	t  *testing.T
	db *eventlog.DB
	// relay is the one that is running, or that the next start will run.
	relay *relay.Relay

	// The hooks are set before start.
	respond func(u chat.Update) []chat.Task
	// needs has what an update asks for, by its description.
	needs map[string]*chat.Need
	// handle and lane, if set, replace the usual ones.
	handle  func(*eventlog.Tx, chat.Found) ([]chat.Task, error)
	lane    chat.Lane
	onTimer func(tx *eventlog.Tx, timer chat.Timer) ([]chat.Task, error)
	report  func(ctx context.Context) ([]chat.Task, error)

	batches chan []chat.Update
	cancel  context.CancelFunc
	ended   chan error
	lastID  int64
	// standing is everyone's, in every group.
	standing  chat.Standing
	sendLimit int

	mu sync.Mutex
	// remains is the database as a crash has left it.
	remains                []byte
	afterRead              func()
	fail                   func(call string) error
	full, offline          bool
	calls, logged          []string
	commits                int
	polls, messages, reads int
}

func play(t *testing.T, test func(t *testing.T, r *rig)) {
	synctest.Test(t, func(t *testing.T) {
		db, err := eventlog.Open(filepath.Join(t.TempDir(), "game.db"))
		if err != nil {
			t.Fatal(err)
		}
		r := &rig{t: t, standing: chat.Admin, db: db, batches: make(chan []chat.Update, 100)}
		defer func() { r.db.Close() }()
		r.renew()
		defer r.stop()
		test(t, r)
	})
}

func (r *rig) renew() {
	r.relay = relay.New(relay.Config{Store: r, Game: r, Network: r, SendLimit: r.sendLimit, Log: slog.New(slog.NewTextHandler(r, nil))})
}

func (r *rig) start() {
	ctx, cancel := context.WithCancel(r.t.Context())
	r.cancel, r.ended = cancel, make(chan error, 1)
	go func() { r.ended <- r.relay.Run(ctx, r) }()
	synctest.Wait()
}

func (r *rig) stop() {
	if r.cancel == nil {
		return
	}
	r.cancel()
	r.cancel = nil
	if err := <-r.ended; err != nil {
		r.t.Errorf("Run: %v", err)
	}
	r.renew()
}

func (r *rig) with(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
}

// failing makes the calls that start with prefix fail, so many times or, for -1, until it is replaced.
func (r *rig) failing(prefix string, times int, err error) {
	r.with(func() {
		r.fail = func(call string) error {
			if !strings.HasPrefix(call, prefix) || times == 0 {
				return nil
			}
			times--
			return err
		}
	})
}

func (r *rig) mend() { r.with(func() { r.fail, r.full, r.offline = nil, false, false }) }

func (r *rig) message(in chat.ID, text string) chat.Update {
	r.lastID++
	return chat.Update{ID: r.lastID, Message: &chat.Message{Chat: chat.Chat{ID: in}, ID: chat.MessageID(r.lastID), Text: event.Plain(text)}}
}

// give hands over a batch, and waits until nothing more can happen without time passing.
func (r *rig) give(updates ...chat.Update) {
	r.batches <- updates
	synctest.Wait()
}

// submit commits tasks, and waits as give does.
func (r *rig) submit(tasks ...chat.Task) {
	r.t.Helper()
	r.submitWork(func(*eventlog.Tx, chat.Found) ([]chat.Task, error) { return tasks, nil })
}

func (r *rig) submitWork(work relay.Work) {
	r.t.Helper()
	if err := r.relay.Submit(r.t.Context(), work); err != nil {
		r.t.Fatal(err)
	}
	synctest.Wait()
}

// errorsLogged counts the lines logged as errors.
func (r *rig) errorsLogged() (n int) {
	r.with(func() { n = strings.Count(strings.Join(r.logged, ""), "level=ERROR") })
	return n
}

func (r *rig) fileHas(text string) bool {
	data, err := os.ReadFile(r.db.Path())
	if err != nil {
		r.t.Fatal(err)
	}
	return strings.Contains(string(data), text)
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// expect checks the calls that have succeeded since the last check.
func (r *rig) expect(want ...string) {
	r.t.Helper()
	var got []string
	r.with(func() { got, r.calls = r.calls, nil })
	if diff := cmp.Diff(want, got); diff != "" {
		r.t.Errorf("calls (-want +got):\n%s", diff)
	}
}

// expectStored checks all that the game has committed.
func (r *rig) expectStored(want ...string) {
	r.t.Helper()
	var got []string
	for record, err := range r.db.Records(logID, 1, 0) {
		if err == nil {
			got = append(got, string(record.Body))
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		r.t.Errorf("stored (-want +got):\n%s", diff)
	}
}

func (r *rig) count(side string) (n int) {
	err := r.db.View(func(tx *eventlog.Tx) error {
		for range tx.Side(side).All() {
			n++
		}
		return nil
	})
	if err != nil {
		r.t.Fatal(err)
	}
	return n
}

func (r *rig) Write(line []byte) (int, error) {
	r.with(func() { r.logged = append(r.logged, string(line)) })
	return len(line), nil
}

func (r *rig) View(read func(*eventlog.Tx) error) error {
	err := r.db.View(read)
	var after func()
	if r.with(func() { r.reads++; after, r.afterRead = r.afterRead, nil }); after != nil {
		after()
	}
	return err
}

func (r *rig) Update(write func(*eventlog.Tx) error) error {
	return r.db.Update(func(tx *eventlog.Tx) (err error) {
		err = write(tx)
		r.with(func() {
			if err == nil && r.full {
				err = errors.New("no space left on device")
			} else if err == nil {
				r.commits++
			}
		})
		return err
	})
}

func say(in chat.ID, text string) chat.Task {
	return chat.Task{Send: &chat.Send{Chat: in, Text: event.Plain(text)}}
}

func describe(u chat.Update) string {
	switch {
	case u.SetAside != "":
		return fmt.Sprintf("%s: %s", u.SetAside, u.Message.Text)
	case u.Receipt != nil:
		var actions []string
		for _, tag := range u.Receipt.Tags {
			actions = append(actions, fmt.Sprint(tag.Action))
		}
		return fmt.Sprintf("receipt %s is %d in %d", strings.Join(actions, "+"), u.Receipt.Message, u.Receipt.Chat)
	case u.Posted != nil:
		return fmt.Sprint("posted ", u.Posted.Message, u.Posted.Failure)
	case u.Departure != nil:
		return fmt.Sprintf("%d left %d", u.Departure.User, u.Departure.Chat)
	case u.Migration != nil:
		return fmt.Sprintf("migration %d to %d", u.Migration.From, u.Migration.To)
	case u.Timer != nil:
		return fmt.Sprintf("timer %s/%s%s", u.Timer.Key.Campaign, u.Timer.Key.Name, u.Timer.Data)
	case u.Outage != nil:
		return fmt.Sprint("outage of ", u.Outage.To.Sub(u.Outage.From).Round(time.Hour))
	case u.Download != nil:
		return fmt.Sprintf("download %q large=%t failed=%t", u.Download.Data, u.Download.TooLarge, u.Download.Failed)
	case u.Found.Standings != nil:
		return fmt.Sprint(u.Message.Text, " by ", u.Found.Standings[seat])
	case u.Found.Results != nil:
		return fmt.Sprint(u.Message.Text, " with ", u.Found.Results)
	default:
		return u.Message.Text.String()
	}
}

func (r *rig) Handle(tx *eventlog.Tx, u chat.Update) ([]chat.Task, error) {
	if r.handle != nil && u.Message != nil && u.SetAside == "" {
		return r.handle(tx, u.Found)
	}
	what := describe(u)
	if need := r.needs[what]; need != nil {
		return []chat.Task{{Need: need}}, nil
	}
	_, err := tx.Append(logID, []byte(what))
	switch {
	case u.SetAside != "":
		return []chat.Task{say(u.Chat(), what)}, err
	case what == "unreadable":
		return nil, errors.New("a record makes no sense")
	case what == "bad page":
		return nil, eventlog.ErrDamaged
	case u.Timer != nil && r.onTimer != nil:
		return r.onTimer(tx, *u.Timer)
	case u.Message == nil || u.Download != nil:
		return next(u), err
	case r.respond != nil:
		return r.respond(u), err
	default:
		return []chat.Task{say(u.Message.Chat.ID, what)}, err
	}
}

func (r *rig) Lane(_ *eventlog.Tx, u chat.Update) chat.Lane {
	if u.Chat() == 0 {
		return ""
	}
	return gocmp.Or(r.lane, u.Chat().Lane())
}

func (r *rig) Trim(u chat.Update) chat.Update { return u }

func (r *rig) Report(ctx context.Context, job chat.Report) ([]chat.Task, error) {
	if job.SetAside != "" {
		return []chat.Task{say(job.Chat, "report "+string(job.SetAside))}, nil
	}
	return r.report(ctx)
}

func (r *rig) Poll(ctx context.Context) ([]chat.Update, error) {
	var offline bool
	if r.with(func() { r.polls++; offline = r.offline }); offline {
		return nil, errDown
	}
	select {
	case updates := <-r.batches:
		return updates, nil
	case <-time.After(50 * time.Second):
		return nil, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// errHang makes a call last until its context ends.
var errHang = errors.New("hang")

func (r *rig) call(ctx context.Context, format string, args ...any) (err error) {
	call := fmt.Sprintf(format, args...)
	r.with(func() {
		if r.offline {
			err = errDown
		} else if r.fail != nil {
			err = r.fail(call)
		}
		if err == nil {
			r.calls = append(r.calls, call)
		}
	})
	if errors.Is(err, errHang) {
		<-ctx.Done()
	}
	return err
}

func (r *rig) Split(s chat.Send) []chat.Send {
	var parts []chat.Send
	for text := range slices.Chunk([]byte(s.Text.String()), maxMessage) {
		s.Text = event.Plain(string(text))
		parts = append(parts, s)
	}
	return parts
}

func (r *rig) Send(ctx context.Context, s chat.Send) (id chat.MessageID, err error) {
	quote := ""
	if s.ReplyTo != 0 {
		quote = fmt.Sprint(" re ", s.ReplyTo)
	}
	for _, button := range slices.Concat(s.Buttons...) {
		quote += " [" + button.Label + "]"
	}
	method := "send"
	if s.Document != nil {
		method = "upload"
	}
	if err = r.call(ctx, "%s %d: %s%s", method, s.Chat, s.Text, quote); err == nil {
		r.with(func() { r.messages++; id = chat.MessageID(100 + r.messages) })
	}
	return id, err
}

func (r *rig) Edit(ctx context.Context, e chat.Edit) error {
	return r.call(ctx, "edit %d: %s", e.Chat, e.Text)
}

func (r *rig) React(ctx context.Context, e chat.React) error { return r.call(ctx, "react %d", e.Chat) }

func (r *rig) Answer(ctx context.Context, a chat.Answer) error {
	return r.call(ctx, "answer %s", a.Press)
}

func (r *rig) Download(ctx context.Context, file string, _ int64) ([]byte, error) {
	if err := r.call(ctx, "download %s", file); err != nil {
		return nil, err
	}
	return []byte("content"), nil
}

func (r *rig) Standing(ctx context.Context, in chat.ID, _ event.UserID) (chat.Standing, error) {
	return r.standing, r.call(ctx, "standing %d", in)
}

func (r *rig) Identity(ctx context.Context) (chat.Identity, error) {
	return chat.Identity{ReadsAll: true}, r.call(ctx, "identity")
}

func (r *rig) SetMenu(ctx context.Context, m chat.Menu) error {
	return r.call(ctx, "menu %d for %d", m.Chat, m.User)
}

func (r *rig) Picture(_ event.CampaignID, blob string) []byte {
	if blob == "bomb" {
		panic("cannot decode")
	}
	return []byte("pixels of " + blob)
}

func (r *rig) Post(ctx context.Context, p chat.Post) (chat.MessageID, error) {
	var shown []byte
	for block := range p.Content.All() {
		if bytes.HasPrefix(block.Picture.Data, []byte("\x89PNG")) {
			block.Picture.Data = []byte("a blank")
		}
		shown = append(shown, block.Picture.Data...)
	}
	if err := r.call(ctx, "post %d: %s", p.Chat, shown); err != nil {
		return 0, err
	}
	return 7, nil
}

func (r *rig) Channel(ctx context.Context, q chat.ChannelQuery) (chat.Channel, error) {
	return chat.Channel{Access: chat.Granted}, r.call(ctx, "channel %s", q.Name)
}
