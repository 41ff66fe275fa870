// Package console plays a game in a terminal: the same game and relay as on Telegram, over a network
// that lives in memory. The interactive console, the demo and transcript tests share its script
// format, which docs/console.md describes.
package console

import (
	"context"
	"hash/fnv"
	"io"
	"io/fs"
	"log/slog"
	"strings"
	"sync"
	"time"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/locale"
	"cronista/internal/names"
	"cronista/internal/relay"
)

const (
	// admin is the person who administers every group.
	admin = "gm"
	// botName stands for the bot in (to bot).
	botName = "bot"
	// idsPerOpening is the block of message ids that each opening of a database takes.
	idsPerOpening = 100_000
)

// Identity is the bot's account in a console.
var Identity = chat.Identity{ID: event.FirstConsoleID, Username: "cronista_bot", ReadsAll: true}

var botPerson = chat.Person{User: event.User{ID: Identity.ID, Name: Identity.Username}, Bot: true}

// UserID returns the id of the person with a name, which is the same in every console.
func UserID(name string) event.UserID {
	sum := fnv.New32a()
	sum.Write([]byte(strings.ToLower(name)))
	return event.FirstConsoleID + 1 + event.UserID(sum.Sum32())
}

// groupID returns the id of group n, from 1.
func groupID(n int) chat.ID { return -event.FirstConsoleID - chat.ID(n) }

// Config sets up a console. Only Store, Game and Out are required.
type Config struct {
	Store relay.Store
	Game  relay.Game
	Out   io.Writer
	// Colour allows ANSI styles in Out.
	Colour bool
	// Language is that of the console's own words, and of people's clients until they say otherwise.
	Language event.Language
	// Files holds what people attach.
	Files fs.FS
	// SaveTo is a folder for the documents that the bot sends. If empty, they are not saved.
	SaveTo string
	// Now is the clock, to which scripts add their own time. The default is time.Now.
	Now func() time.Time
	Log *slog.Logger
}

// Console is a few groups and private chats with the bot in them. It is for one goroutine, except for Submit.
type Console struct {
	// turn is held while a line or submitted work is played.
	turn sync.Mutex

	config Config
	relay  *relay.Relay
	screen screen

	// lastID numbers messages, updates and presses alike.
	lastID   int
	reopened bool
	elapsed  time.Duration
	rooms    map[chat.ID]*room
	people   map[string]*chat.Person
	files    map[string][]byte
	// press is the latest press, and answered whether the bot has answered it.
	press    *chat.Press
	answered bool
	// album is the one that the previous line was part of.
	album string

	// reply is the latest text from the bot, and replying whether the current line has had any.
	reply    string
	replying bool
	// branchTaken is whether the last line with conditions was played.
	branchTaken bool
	// lastKeyboard is the chat in which buttons were last shown.
	lastKeyboard *room
	faults       []string
}

// room is a chat and what has been said in it since the console opened.
type room struct {
	chat.Chat
	place    place
	standing chat.Standing
	messages []*message
	// channel is its name, if it is one.
	channel string
}

type message struct {
	chat.Message
	// who is the author's name in the script.
	who     string
	buttons chat.Keyboard
	// picker is set if its one button stands for that.
	picker *chat.Picker
}

// New opens a console. It keeps a little state in the database, so that a later console on the same
// one reuses no message id and knows who has written to the bot.
func New(config Config) (*Console, error) {
	if config.Now == nil {
		config.Now = time.Now
	}
	words := locale.For(config.Language)
	config.Language = words.Language()
	c := &Console{
		config: config,
		screen: screen{out: config.Out, colour: config.Colour, words: words},
		rooms:  map[chat.ID]*room{}, people: map[string]*chat.Person{}, files: map[string][]byte{},
	}
	c.relay = relay.New(relay.Config{Store: config.Store, Game: config.Game, Network: network{c}, Log: config.Log})
	err := config.Store.Update(func(tx *eventlog.Tx) error {
		contacts := tx.Side(contactsSide)
		for name := range contacts.All() {
			c.room(string(name), place{private: true})
		}
		for name := range tx.Side(channelsSide).All() {
			c.channel(string(name))
		}
		opening, err := contacts.Next()
		c.lastID, c.reopened = int(opening-1)*idsPerOpening, opening > 1
		return err
	})
	if err != nil {
		return nil, err
	}
	return c, nil
}

// contactsSide holds the names of those who have written to the bot. Its sequence counts openings.
const contactsSide = "console.contacts"

// Submit is the relay's, for any goroutine. It prints what the bot then says.
func (c *Console) Submit(ctx context.Context, work relay.Work) error {
	return c.inTurn(func() error {
		if err := c.relay.Submit(ctx, work); err != nil {
			return err
		}
		return c.relay.Step(context.WithoutCancel(ctx)) // it is stored, so it must be delivered
	})
}

func (c *Console) inTurn(play func() error) error {
	c.turn.Lock()
	defer c.turn.Unlock()
	return play()
}

// Faults lists what the bot did that Telegram would have refused or a person would have noticed,
// such as a press left unanswered.
func (c *Console) Faults() []string { return c.faults }

// Now returns the console's time, which scripts move forward.
func (c *Console) Now() time.Time { return c.config.Now().Add(c.elapsed).Truncate(time.Second) }

func (c *Console) nextID() int {
	c.lastID++
	return c.lastID
}

func (c *Console) person(name string) *chat.Person {
	if c.people[name] == nil {
		user := event.User{ID: UserID(name), Name: names.Capitalised(name)}
		c.people[name] = &chat.Person{User: user, Language: string(c.config.Language)}
	}
	return c.people[name]
}

// room returns the chat that a person means by a place, opening it if need be.
func (c *Console) room(who string, at place) *room {
	about := chat.Chat{ID: groupID(at.group + 1), Title: c.screen.words.Text("console.group_title")}
	switch {
	case at.private:
		about = chat.Chat{ID: chat.ID(UserID(who)), Private: true}
	case at.group > 0:
		about.Title += " " + locale.Number(at.group+1)
	}
	r := c.rooms[about.ID]
	if r == nil {
		r = &room{Chat: about, place: place{private: at.private, group: at.group}}
		c.rooms[r.ID] = r
	}
	if at.private {
		c.person(who)
	} else if at.topic != 0 {
		r.Forum = true
	}
	return r
}

// owner returns the name of the person whose private chat r is.
func (c *Console) owner(r *room) string {
	for name, person := range c.people {
		if chat.ID(person.ID) == r.ID {
			return name
		}
	}
	return ""
}

// latest returns the nth latest message that matches, from 1, or nil.
func (r *room) latest(n int, matches func(*message) bool) *message {
	for i := len(r.messages) - 1; i >= 0; i-- {
		if matches(r.messages[i]) {
			if n--; n == 0 {
				return r.messages[i]
			}
		}
	}
	return nil
}

func by(who string) func(*message) bool { return func(p *message) bool { return p.who == who } }
