package report

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"cronista/internal/bot/command"
	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/journal/chronicle"
	"cronista/internal/journal/rolls"
	"cronista/internal/journal/verify"
)

// Kind is what is asked for.
type Kind string

// The kinds.
const (
	Recap     Kind = "recap"
	Chronicle Kind = "chronicle"
	Rolls     Kind = "rolls"
	Roll      Kind = "roll"
	Luck      Kind = "luck"
	Audit     Kind = "audit"
	Proof     Kind = "proof"
	// Missed is what has happened since an action. It goes to its viewer's private chat, wherever it was asked.
	Missed Kind = "missed"
	// Chatter counts the posts of a session that look like it, and says nothing if there are none.
	Chatter Kind = "chatter"
)

// Request is a piece of slow work, and where its answer goes.
type Request struct {
	Kind     Kind             `json:"kind"`
	Campaign event.CampaignID `json:"campaign"`
	Viewer   event.Viewer     `json:"viewer"`
	Language event.Language   `json:"language"`
	Chat     chat.ID          `json:"-"`
	Topic    int              `json:"topic,omitempty"`
	ReplyTo  chat.MessageID   `json:"reply_to,omitempty"`
	// Replaces, if set, is a message for the answer to rewrite.
	Replaces chat.MessageID `json:"replaces,omitempty"`

	Session  int              `json:"session,omitempty"`
	Format   chronicle.Format `json:"format,omitempty"`
	NoPhotos bool             `json:"no_photos,omitempty"`
	Numbers  []int            `json:"numbers,omitempty"`
	Page     rolls.PageQuery  `json:"page,omitzero"`
	// Since is the action that Missed starts after. Before and After go around its answer.
	Since  event.ActionID `json:"since,omitempty"`
	Before event.Text     `json:"before,omitempty"`
	After  event.Text     `json:"after,omitempty"`
	// Filter is the page's filter as /tiradas takes it.
	Filter string `json:"filter,omitempty"`
	// Kept is text that holds seals to check against. Seal is the new one, which the answer posts.
	Kept string `json:"kept,omitempty"`
	Seal string `json:"seal,omitempty"`
	// Buttons go under the count of Chatter.
	Buttons chat.Keyboard `json:"buttons,omitempty"`
	// Refused stands in for a file that cannot be sent.
	Refused  *chat.Send `json:"refused,omitempty"`
	SetAside chat.Cause `json:"-"`
}

// Seals returns the seals that the request brings to check against.
func (r Request) Seals() (verify.Kept, error) {
	if r.Kept == "" {
		return nil, nil
	}
	return verify.ParseSeals(r.Kept)
}

// Order asks for slow work, which is done outside the update loop. One answer does for all who ask
// the same of the same log.
func Order(c *command.Context, r Request) error {
	r.Campaign, r.Language, r.Chat, r.Topic = c.Game.ID, c.P().Language(), c.Chat.ID, c.Topic
	if r.Kind == Missed {
		r.Chat, r.Topic = chat.ID(r.Viewer.User), 0
	}
	if r.Kind == Chronicle || r.Kind == Audit {
		r.Refused = c.FileRefused(r.Session)
	}
	asked, err := json.Marshal(r)
	if err != nil {
		return err
	}
	if c.Message != nil && !c.Chat.Private && r.Chat == c.Chat.ID {
		r.ReplyTo = c.Message.ID
	}
	order := &chat.Report{
		Chat: r.Chat, Lane: c.Lane(), Same: fmt.Sprintf("%d %x", c.State().Seq, sha256.Sum256(asked)),
		Busy: &chat.Send{Chat: r.Chat, Topic: r.Topic, ReplyTo: r.ReplyTo, Text: view.Paragraphs(c.Text("review.busy"), view.Seal(c.P(), r.Seal))},
	}
	order.Request, err = json.Marshal(r)
	c.Queue(chat.Task{Report: order})
	return err
}
