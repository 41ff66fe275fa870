// Package lobby remembers where campaigns are played: which group plays which, who takes part, and
// which action each message was about.
package lobby

import (
	"context"
	"crypto/rand"
	"strings"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/play"
	"cronista/internal/side"
)

// Lobby reads and writes within one unit of work.
type Lobby struct {
	work *play.Work
	// readsAll is false in privacy mode, where the bot reads a group only as its admin.
	readsAll bool
	// latest is the room last read or written, which one update asks for many times.
	latest struct {
		group chat.ID
		room  room
	}
}

// New returns the lobby of a bot.
func New(work *play.Work, bot chat.Identity) *Lobby {
	return &Lobby{work: work, readsAll: bot.ReadsAll}
}

const homeValue = side.Value[Home]("home")

// Home is where a campaign is played, or was last.
type Home struct {
	Chat chat.ID `json:"chat"`
	// Topic is where the story was last told, and so where results from private chats go.
	Topic int `json:"topic,omitempty"`
	// Invitation is in the links that lead from the group to a private chat. The campaign's id would
	// not do, since a published chronicle shows it.
	Invitation string `json:"invitation"`
}

// Home is zero for a campaign that has never had a group here.
func (l *Lobby) Home(id event.CampaignID) Home {
	home, _ := homeValue.Get(l.work.Side.Of(id))
	return home
}

// Attached reports whether a campaign is the one that its group plays.
func (l *Lobby) Attached(id event.CampaignID) bool {
	home := l.Home(id)
	return home.Chat != 0 && l.CampaignIn(home.Chat) == id
}

// Homeless returns the slow search for the campaigns whose GMs fit and that no group is playing, because
// they were imported or replaced, the bot has left, or a console had them last. It leaves out the one that here plays.
func (l *Lobby) Homeless(fit func(gms []event.User) bool, here chat.ID) func(context.Context) ([]play.Summary, error) {
	campaigns := l.work.Campaigns
	return func(ctx context.Context) ([]play.Summary, error) {
		return campaigns.RunBy(ctx, fit, func(work *play.Work, id event.CampaignID) bool {
			l := &Lobby{work: work}
			home := l.Home(id).Chat
			return id != l.CampaignIn(here) && (!l.Attached(id) || !l.IsPresent(home) || home.InConsole() && !here.InConsole())
		})
	}
}

// Create returns a new, empty campaign that has no group yet.
func (l *Lobby) Create(caller play.Caller) *play.Game { return l.work.Create(caller) }

// Title returns a campaign's title without loading it.
func (l *Lobby) Title(id event.CampaignID) (string, error) { return l.work.Title(id) }

// MoveIn makes a group the home of a campaign. Links to it that were made before stop working.
func (l *Lobby) MoveIn(id event.CampaignID, group chat.ID, topic int) {
	l.MoveOut(id)
	homeValue.Put(l.work.Side.Of(id), Home{Chat: group, Topic: topic, Invitation: strings.ToLower(rand.Text()[:10])})
	l.changeRoom(group, func(r *room) {
		*r = room{Campaign: id, Standing: r.Standing, Heard: r.Heard}
		if r.Standing == chat.Absent {
			r.Standing = ""
		}
	})
}

// MoveOut leaves a campaign's group with no campaign.
func (l *Lobby) MoveOut(id event.CampaignID) {
	if l.Attached(id) {
		l.changeRoom(l.Home(id).Chat, func(r *room) { *r = room{Standing: r.Standing, Heard: r.Heard} })
	}
}

// MoveToTopic notes where in its group a campaign's story is now told.
func (l *Lobby) MoveToTopic(id event.CampaignID, topic int) {
	if home := l.Home(id); home.Topic != topic {
		home.Topic = topic
		homeValue.Put(l.work.Side.Of(id), home)
	}
}

// Migrate follows a group that has a new id. The old id leads to it from then on, for the updates
// that still have it. Being told twice does no harm.
func (l *Lobby) Migrate(from, to chat.ID) {
	r := l.storedRoom(from)
	if r.MovedTo != 0 || from == to {
		return
	}
	l.storeRoom(from, room{MovedTo: to})
	l.moveDepartures(from, to)
	if l.CampaignIn(to) != "" {
		return
	}
	r.Upgraded = true
	l.storeRoom(to, r)
	if r.Campaign != "" {
		homeValue.Put(l.work.Side.Of(r.Campaign), Home{Chat: to, Invitation: l.Home(r.Campaign).Invitation})
	}
}

// Shared returns the side buckets that belong to no campaign.
func (l *Lobby) Shared() side.Scope { return l.work.Side.Shared() }
