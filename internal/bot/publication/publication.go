// Package publication keeps what a campaign has posted in a channel or a group, and brings it up to date.
//
// A Publication has the messages that are there, and the ones that should be. It makes one call to
// bring them closer, and the next when it is given the outcome. Outcome, progress and next call are
// stored together, so the work goes on after a crash, and a new order simply changes what should be there.
package publication

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/side"
)

const (
	// publications are a campaign's. Those that are being taken down after it was erased are shared.
	publications = side.Bucket[int64, Publication]("publications")
	// wanted has the messages that a publication should have, until it does.
	wanted = side.Bucket[wantedKey, chat.Content]("publication-messages")
	// LastPlace is where a campaign publishes unless it is told otherwise.
	LastPlace = side.Value[Place]("publication-place")
)

type wantedKey struct {
	Publication int64
	Ordinary    bool
	Index       int32
}

// Place is a channel, the campaign's group or, for a preview, a private chat.
type Place struct {
	Chat    chat.ID `json:"chat"`
	Topic   int     `json:"topic,omitempty"`
	Channel bool    `json:"channel,omitempty"`
	// Title and Username are a channel's.
	Title    string `json:"title,omitempty"`
	Username string `json:"username,omitempty"`
}

// Name words it to follow "in".
func (p Place) Name(words locale.Printer) string {
	switch {
	case p.Username != "":
		return "@" + p.Username
	case p.Channel:
		return words.Text("recap.quoted", "Text", p.Title)
	default:
		return words.Text("publish.the_group")
	}
}

// Link returns the address of one of its messages. In a basic group they have none.
func (p Place) Link(id chat.MessageID) string {
	if id != 0 && p.Username != "" {
		return fmt.Sprintf("https://t.me/%s/%d", p.Username, id)
	}
	return p.Chat.Link(id)
}

// Subject is what is published: a session, or only its recap.
type Subject struct {
	Session int  `json:"session"`
	Recap   bool `json:"recap,omitempty"`
}

// What words it: "la sesión 3".
func (s Subject) What(words locale.Printer) string {
	if s.Recap {
		return words.Text("publish.the_recap", "N", s.Session)
	}
	return words.Text("publish.the_session", "N", s.Session)
}

// Publication is one subject in one place. It holds no story text, unless it is a preview.
type Publication struct {
	ID int64 `json:"id"`
	Subject
	Place    Place     `json:"place"`
	Messages []message `json:"messages,omitempty"`
	// By is who last published it. From and Until bound the actions that it tells.
	By    event.UserID   `json:"by"`
	From  event.ActionID `json:"from"`
	Until event.ActionID `json:"until"`
	// Quotes has the Seq of each earlier post that it quotes.
	Quotes []uint64 `json:"quotes,omitempty"`
	// Offered is when an update was last offered.
	Offered time.Time `json:"offered,omitzero"`
	Job     *job      `json:"job,omitempty"`
}

// message is one that has been posted.
type message struct {
	ID   chat.MessageID `json:"id"`
	Form chat.Form      `json:"form"`
	// Sum is of its content, and Next is the message that it links to.
	Sum  string         `json:"sum"`
	Next chat.MessageID `json:"next,omitempty"`
	// Seen is set once the present job knows that it is still there.
	Seen bool `json:"seen,omitempty"`
}

// All returns a campaign's publications, without previews, by session.
func All(scope side.Scope) []Publication {
	var all []Publication
	for _, p := range publications.All(scope) {
		if !p.isPreview() {
			all = append(all, p)
		}
	}
	slices.SortStableFunc(all, func(a, b Publication) int { return cmp.Compare(a.Session, b.Session) })
	return all
}

// Find returns the publication of a subject in a place, and whether there is one.
func Find(scope side.Scope, s Subject, place Place) (Publication, bool) {
	for _, p := range publications.All(scope) {
		if p.Subject == s && p.Place.Chat == place.Chat {
			return p, true
		}
	}
	return Publication{}, false
}

func (p *Publication) isPreview() bool { return p.Place.Chat > 0 }

// Link returns the address of its first message, or "".
func (p *Publication) Link() string {
	if len(p.Messages) == 0 {
		return ""
	}
	return p.Place.Link(p.Messages[0].ID)
}
