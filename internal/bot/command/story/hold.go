package story

import (
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/posts"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/side"
)

// heldMessages has those that the offers cover.
const heldMessages = side.Bucket[heldKey, heldMessage]("held-messages")

type heldKey struct{ Chat, Message, Part int64 }

func keyOf(m *chat.Message) heldKey { return heldKey{int64(m.Chat.ID), int64(m.ID), int64(m.Part)} }

type heldMessage struct {
	chat.Message
	// Joined is set once the rest of a text that was cut has been added to it.
	Joined bool `json:"joined,omitempty"`
}

// hold keeps the context's message under an offer if it looks at least so much like story, and reports
// whether it did.
func hold(c *command.Context, why reason, bar looks) bool {
	m, seems := c.Message, looksOf(c.Message.Text)
	if seems == notStory && m.Album == "" {
		return false
	}
	h := current(c)
	if *h.ignored(c) >= patience {
		bar = surelyStory
	}
	at := len(h.Offers) - 1
	for at >= 0 && (h.Offers[at].Reason != why || !h.Offers[at].takes(c, seems, bar)) {
		at--
	}
	if at < 0 {
		if seems < bar || c.Charge() != nil {
			return false
		}
		at = h.open(c, why)
	}
	o := &h.Offers[at]
	if !slices.Contains(o.Messages, keyOf(m)) {
		o.Messages = append(o.Messages, keyOf(m))
	}
	if !slices.Contains(o.Authors, c.From.ID) {
		o.Authors = append(o.Authors, c.From.ID)
	}
	o.Album, o.Latest, o.Expires = m.Album, keyOf(m), c.Time.Add(holdFor)
	heldMessages.Put(c.Game.Side, keyOf(m), heldMessage{Message: storyOf(m)})
	h.store(c, c.Game.Side, c.Game.ID)
	return true
}

// storyOf returns no more of a message than its post would have.
func storyOf(m *chat.Message) chat.Message {
	held := *m
	if held.Text, held.Edited = parse.Story(m.Text), false; m.ReplyTo != nil {
		held.ReplyTo = &chat.Message{ID: m.ReplyTo.ID}
	}
	return held
}

// holdRest adds the context's message to the held one from before a seam, and reports whether there was one.
func holdRest(c *command.Context, seam *posts.Seam) bool {
	h, _ := holdings.Get(c.Game.Side)
	at := slices.IndexFunc(h.Offers, func(o offer) bool { return o.Latest == keyOf(seam.Before) })
	if at < 0 {
		return false
	}
	o := &h.Offers[at]
	last := o.Messages[len(o.Messages)-1]
	held, _ := heldMessages.Get(c.Game.Side, last)
	if held.From.ID != c.From.ID || posts.Length(held.Text) > (posts.MaxPieces-1)*chat.MaxText {
		return false
	}
	held.Text = slices.Concat(seam.Head(held.Text), event.Plain(seam.Gap), parse.Story(c.Message.Text)).TrimSpace()
	held.Joined, o.Latest = true, keyOf(c.Message)
	heldMessages.Put(c.Game.Side, last, held)
	holdings.Put(c.Game.Side, h)
	return true
}

// EditedUnrecorded follows the edit of a message that made no post. If that is held, it will be kept as
// it now reads. If it has stopped being an aside, there is an offer to keep it.
func EditedUnrecorded(c *command.Context) {
	m := c.Message
	h, _ := holdings.Get(c.Game.Side)
	var keys []heldKey
	for _, o := range h.Offers {
		keys = append(keys, slices.DeleteFunc(o.Messages, func(key heldKey) bool { return key.Chat != int64(m.Chat.ID) || key.Message != int64(m.ID) })...)
	}
	_, plays := c.State().Voice(c.From.ID)
	switch {
	case len(keys) == 0 && plays && c.State().Open && posts.WasAside(c.Lobby, m):
		hold(c, wasAside, maybeStory)
	case len(keys) == 1:
		if held, _ := heldMessages.Get(c.Game.Side, keys[0]); !held.Joined {
			held.Text = parse.Story(m.Text)
			heldMessages.Put(c.Game.Side, keys[0], held)
		}
	}
}
