// Package bot is the game as people meet it in a chat. It routes each update to a command, encodes
// buttons, and answers refusals. It does no I/O of its own; package relay carries what it asks for.
//
// The commands are in the packages under command, one for each family: see families.go.
package bot

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"

	"cronista/internal/access"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/report"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/play"
)

// DefaultQuota is what one campaign may store, in MB: years of play, with thousands of photos.
const DefaultQuota = 2000

// Config is what a Bot needs from its host.
type Config struct {
	// Store is for slow work, outside the update loop.
	Store    *eventlog.DB
	Identity chat.Identity
	// Allow lists who may start a campaign. Empty means anyone.
	Allow []event.UserID
	// RateLimit is commands per person per minute. 0 means no limit.
	RateLimit int
	// Quota is the bytes that one campaign may store. 0 means no limit.
	Quota int64
	// Web is where people reach the live chronicle and the desk. It is empty if they are not served.
	Web access.Address
	// Chance is where seeds and random characters come from. Nil means crypto/rand.
	Chance io.Reader
	Log    *slog.Logger
}

// Bot implements relay.Game. Report and Illustrate may run beside its other methods, which are called one at a time.
type Bot struct {
	Config
	// Campaigns is to be shared by whatever else acts on the same database, through the relay.
	Campaigns *play.Campaigns

	commands   *command.Set
	limiter    limiter
	sightings  sightings
	unreadable map[event.CampaignID]*unreadable
	lastOffer  int64
	menus      menuCache
	meanings   meanings
}

// New returns a bot with nothing loaded. Its database must have been through Upgrade.
func New(config Config) *Bot {
	if config.Chance == nil {
		config.Chance = rand.Reader
	}
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	return &Bot{
		Config: config, Campaigns: play.New(play.Config{DB: config.Store, Chance: config.Chance, Quota: config.Quota}),
		commands: Commands(config), limiter: limiter{limit: config.RateLimit}, unreadable: map[event.CampaignID]*unreadable{},
	}
}

// Handle plays one update inside a batch's transaction, and returns the work that it leaves owed.
// Nothing is written until the update has been handled to its end, so a refusal or a panic leaves
// no trace. An error is the storage's.
func (b *Bot) Handle(tx *eventlog.Tx, u chat.Update) ([]chat.Task, error) {
	c := b.converse(tx, b.divide(u))
	if err := c.guarded(c.routeAndUpdateMenus); err != nil {
		if wait, ok := errors.AsType[*command.Pending](err); ok {
			return []chat.Task{wait.Task}, nil
		}
		c.restart()
		if err := c.guarded(func() error { return c.refuse(err) }); err != nil {
			b.Log.Error("cannot explain a refusal", "error", err)
			c.restart()
		}
	}
	c.outdateButtons()
	c.endPart()
	c.endPress()
	return c.tasks, c.work.Save()
}

// Lane implements relay.Game. A group and its people's private chats share their campaign's.
func (b *Bot) Lane(tx *eventlog.Tx, u chat.Update) chat.Lane {
	switch {
	case u.Timer != nil:
		return chat.Lane(u.Timer.Key.Campaign)
	case u.Chat() == 0:
		return ""
	}
	return cmp.Or(chat.Lane(b.converse(tx, u).destination()), u.Chat().Lane())
}

// Trim implements relay.Game. It keeps a group's talk out of character from being stored.
func (b *Bot) Trim(u chat.Update) chat.Update {
	if u.Message == nil || u.Message.Chat.Private {
		return u
	}
	u = b.divide(u)
	u.Message, u.Later = new(b.trim(*u.Message)), slices.Clone(u.Later)
	for i, m := range u.Later {
		u.Later[i] = b.trim(m)
	}
	return u
}

func (b *Bot) trim(m chat.Message) chat.Message {
	if _, isCommand := parse.Command(m.Text); isCommand {
		return m
	}
	m.ReplyTo = identityOf(m.ReplyTo)
	if parts, _ := b.split(m.Text); len(parts) == 1 && parse.IsAside(m.Text) { // an edit is not divided yet
		m.Text = event.Plain(cmp.Or(parse.OpenAside(m.Text), "(())"))
	}
	return m
}

// identityOf returns a message, which may be nil, without its content.
func identityOf(m *chat.Message) *chat.Message {
	if m == nil {
		return nil
	}
	return &chat.Message{Chat: m.Chat, ID: m.ID, From: m.From}
}

// Report does the slow work that a command asked for. It touches nothing that Handle does.
func (b *Bot) Report(ctx context.Context, order chat.Report) ([]chat.Task, error) {
	var r report.Request
	if err := json.Unmarshal(order.Request, &r); err != nil {
		return nil, fmt.Errorf("read a report's request: %w", err)
	}
	r.Chat, r.SetAside = order.Chat, order.SetAside // the group may have had a new id since
	button := func(choice command.Choice) chat.Button {
		return encode(choice.Label, r.Campaign, "", choice.Call.String())
	}
	return report.Write(ctx, report.Config{Store: b.Store, Log: b.Log, Button: button}, r), nil
}
