package bot_test

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"cronista/internal/bot"
	"cronista/internal/bot/bottest"
	"cronista/internal/journal/journaltest"

	"cronista/internal/campaign"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	_ "cronista/internal/seeded"
)

var (
	gm   = person(1, "Gm")
	ana  = person(2, "Ana")
	luis = person(3, "Luis")
	pepe = person(4, "Pepe")

	group = chat.Chat{ID: -100, Title: "La mesa"}
)

var commands = bot.Commands(bot.Config{})

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func person(id event.UserID, name string) chat.Person {
	return chat.Person{User: event.User{ID: id, Name: name}}
}

func privateWith(p chat.Person) chat.Chat { return chat.Chat{ID: chat.ID(p.ID), Private: true} }

// rig drives a bot update by update, for tests that play too much, or too oddly, for a transcript.
// It fails on anything logged as an error and on any message missing from the catalogue.
type rig struct {
	t      bottest.Fataler
	db     *eventlog.DB
	bot    *bot.Bot
	errors strings.Builder
	clock  time.Time
	lastID chat.MessageID
	// standing is what Telegram answers.
	standing func(chat.Seat) chat.Standing
	// played is what has been said and pressed, for a failure to show.
	played []string
}

// newRig returns a rig and what closes it.
func newRig(t bottest.Fataler, config bot.Config) (*rig, func()) {
	dir, err := os.MkdirTemp("", "cronista-")
	if err != nil {
		t.Fatalf("%v", err)
	}
	r := &rig{t: t, standing: usualStanding, clock: time.Date(2026, time.March, 6, 20, 0, 0, 0, time.UTC)}
	if r.db, err = eventlog.Open(filepath.Join(dir, "game.db")); err != nil {
		t.Fatalf("%v", err)
	}
	config.Store, config.Identity = r.db, chat.Identity{ID: 99, Username: "cronista_bot", ReadsAll: true}
	config.Log = slog.New(slog.NewTextHandler(&r.errors, &slog.HandlerOptions{Level: slog.LevelError}))
	if config.Chance == nil {
		config.Chance = rand.NewChaCha8([32]byte{})
	}
	r.bot = bot.New(config)
	return r, func() {
		r.db.Close()
		os.RemoveAll(dir)
	}
}

func (r *rig) failf(format string, args ...any) {
	r.t.Helper()
	r.t.Fatalf("%s\nafter:\n%s", fmt.Sprintf(format, args...), strings.Join(r.played, "\n"))
}

func (r *rig) restart() { r.bot = bot.New(r.bot.Config) }

// handle plays an update as the relay would, with the needs, reports and timers that it leads to.
func (r *rig) handle(u chat.Update) []chat.Task {
	r.t.Helper()
	var done []chat.Task
	for _, task := range r.settle(u) {
		switch {
		case task.Report != nil:
			more, err := r.bot.Report(context.Background(), *task.Report)
			if err != nil {
				r.failf("a report failed: %v", err)
			}
			done = append(done, inMemory(more)...)
		case task.Post != nil:
			outcome := &chat.Posted{Ticket: task.Post.Ticket, Message: max(task.Post.Message, 1)}
			done = append(append(done, task), r.handle(chat.Update{Posted: outcome})...)
		case task.Next != nil:
			done = append(done, r.handle(*task.Next)...)
		case task.Timer != nil && task.Timer.Due.After(r.clock.Add(time.Hour)):
			done = append(done, task)
		case task.Timer != nil:
			task.Timer.Fired = task.Timer.Due
			done = append(done, r.handle(chat.Update{Timer: task.Timer})...)
		case task.Send != nil && task.Send.MemberOf != 0 && r.standing(seatOf(task.Send)) == chat.Absent:
			r.handle(chat.Update{Departure: &chat.Departure{Chat: task.Send.MemberOf, User: seatOf(task.Send).User}})
		default:
			done = append(done, task)
		}
	}
	if r.errors.Len() > 0 {
		r.failf("handling failed: %s", &r.errors)
	}
	if said := texts(done); strings.Contains(said, "⟦") && !strings.Contains(strings.Join(r.played, ""), "⟦") {
		r.failf("a message is not in the catalogue: %s", said)
	}
	return done
}

func seatOf(secret *chat.Send) chat.Seat {
	return chat.Seat{Chat: secret.MemberOf, User: event.UserID(secret.Chat)}
}

// handleOnce gives the bot an update, in a transaction of its own.
func (r *rig) handleOnce(u chat.Update) (tasks []chat.Task) {
	r.t.Helper()
	if err := r.db.Update(func(tx *eventlog.Tx) (err error) {
		tasks, err = r.bot.Handle(tx, u)
		return err
	}); err != nil {
		r.failf("handling failed: %v", err)
	}
	return tasks
}

// settle handles an update until it has no more needs.
func (r *rig) settle(u chat.Update) []chat.Task {
	r.t.Helper()
	u.Found.Standings = map[chat.Seat]chat.Standing{}
	for range 10 {
		tasks := r.handleOnce(u)
		if len(tasks) != 1 || tasks[0].Need == nil {
			return tasks
		}
		switch need := tasks[0].Need; {
		case need.Standing != nil:
			u.Found.Standings[*need.Standing] = r.standing(*need.Standing)
		case need.Channel != nil:
			u.Found.Channels = map[chat.ChannelQuery]chat.Channel{*need.Channel: {ID: -1_001_000_000_009, Username: "cronicas", Access: chat.Granted}}
		case need.Identity:
			u.Found.Identity = new(r.bot.Identity)
		default:
			result, err := need.Work(context.Background())
			if err != nil {
				r.failf("slow work failed: %v", err)
			}
			u.Found.Results = append(u.Found.Results, result)
		}
	}
	r.failf("its needs never end")
	return nil
}

// usualStanding has everyone in every group, and gm as its only admin.
func usualStanding(seat chat.Seat) chat.Standing {
	return either(seat.User == gm.ID, chat.Admin, chat.Member)
}

// inMemory reads and closes the files of some tasks.
func inMemory(tasks []chat.Task) []chat.Task {
	for _, task := range tasks {
		if s := task.Send; s != nil && s.Document != nil && s.Document.File != nil {
			data, _ := io.ReadAll(s.Document.Content())
			s.Document.File.Close()
			s.Document = &chat.Document{Name: s.Document.Name, Data: data}
		}
	}
	return tasks
}

func (r *rig) message(from chat.Person, in chat.Chat, text string) *chat.Message {
	r.lastID++
	r.clock = r.clock.Add(time.Second)
	r.played = append(r.played, fmt.Sprintf("%s (%d): %s", from.Name, in.ID, text))
	return &chat.Message{Chat: in, ID: r.lastID, From: from, Time: r.clock, Text: event.Plain(text)}
}

func (r *rig) say(from chat.Person, in chat.Chat, text string) []chat.Task {
	r.t.Helper()
	return r.handle(chat.Update{Message: r.message(from, in, text)})
}

func (r *rig) press(from chat.Person, in chat.Chat, data string) []chat.Task {
	r.t.Helper()
	r.played = append(r.played, fmt.Sprintf("%s (%d) presses %s", from.Name, in.ID, data))
	return r.handle(chat.Update{Press: &chat.Press{ID: from.Name, Chat: in, Message: 1, From: from, Time: r.clock, Data: data}})
}

// campaign returns the id of the first campaign that was started.
func (r *rig) campaign() event.CampaignID {
	logs, err := r.db.Logs()
	if err != nil || len(logs) == 0 {
		r.failf("no campaign: %v", err)
	}
	return event.CampaignID(logs[0])
}

func (r *rig) state() *campaign.State {
	return bottest.State(r.t, r.bot, r.db, r.campaign())
}

// seat starts a campaign in which Ana plays Marta and Luis plays Bruno.
func (r *rig) seat(ruleset string) {
	r.say(gm, group, "/partida "+ruleset+" Prueba")
	for _, sheet := range []struct {
		player chat.Person
		name   string
	}{{ana, "Marta"}, {luis, "Bruno"}} {
		r.say(sheet.player, group, "/ficha "+sheet.name+"\n"+r.attributes(8)+"\nSigilo 4 Buscar 3 Armas a distancia 5")
	}
}

func (r *rig) attributes(value int) string {
	var pairs []string
	for _, attribute := range r.state().Rules.Attributes {
		pairs = append(pairs, fmt.Sprint(attribute.Name, " ", value))
	}
	return strings.Join(pairs, " ")
}

// texts returns all that some tasks show, with their files and their buttons' data.
func texts(tasks []chat.Task) string {
	var all strings.Builder
	for _, task := range tasks {
		switch {
		case task.Send != nil:
			fmt.Fprintln(&all, task.Send.Text.String(), task.Send.Buttons)
			if task.Send.Document != nil {
				fmt.Fprintln(&all, task.Send.Document.Name, journaltest.Unpacked(string(task.Send.Document.Data)))
			}
		case task.Edit != nil:
			fmt.Fprintln(&all, task.Edit.Text.String(), task.Edit.Buttons)
		case task.Post != nil:
			fmt.Fprintln(&all, wordsOf(task.Post.Content))
		case task.Answer != nil:
			fmt.Fprintln(&all, task.Answer.Text)
		}
	}
	return all.String()
}

// buttonsOf returns the data of the buttons that some tasks show in a chat.
func buttonsOf(tasks []chat.Task, in chat.ID) []string {
	var data []string
	for _, task := range tasks {
		if task.Send == nil || task.Send.Chat != in {
			continue
		}
		for _, row := range task.Send.Buttons {
			for _, button := range row {
				if button.Data != "" {
					data = append(data, button.Data)
				}
			}
		}
	}
	return data
}

func wordsOf(messages ...chat.Content) string {
	var all strings.Builder
	for _, m := range messages {
		for block := range m.All() {
			fmt.Fprintln(&all, block.Text.String())
		}
	}
	return all.String()
}
