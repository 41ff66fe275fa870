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
	return holdAs(c, storyOf(c.Message), why, bar)
}

// HasStoryUnderAside reports a message that OfferUnderAside may have something to do with.
func HasStoryUnderAside(m *chat.Message) bool { return looksOf(parse.UnderAside(m.Text)) >= maybeStory }

// OfferUnderAside holds the lines under an aside, if they read like story and would otherwise have been
// recorded. Kept, they are a post of their own, which later edits of the message do not reach.
func OfferUnderAside(c *command.Context) {
	m, state := c.Message, c.State()
	_, plays := state.Voice(c.From.ID)
	if _, recorded := state.Scenes[c.Topic]; plays && recorded && state.Open && !state.Settings.MarkedOnly && !m.Forwarded && HasStoryUnderAside(m) {
		holdAs(c, chat.Message{Chat: m.Chat, From: m.From, Text: parse.UnderAside(m.Text)}, underAside, maybeStory)
	}
}

// holdAs is hold for what would be kept of the context's message.
func holdAs(c *command.Context, kept chat.Message, why reason, bar looks) bool {
	m, seems := c.Message, looksOf(kept.Text)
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
	heldMessages.Put(c.Game.Side, keyOf(m), heldMessage{Message: kept})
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
			if held.Text = parse.Story(m.Text); held.ID == 0 {
				held.Text = parse.UnderAside(m.Text)
			}
			heldMessages.Put(c.Game.Side, keys[0], held)
		}
	}
}
