package story

import (
	"slices"
	"time"

	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/posts"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/side"
)

// A message that reads like story and is not recorded is held for a day, with an offer to keep it. An
// offer also covers those that follow it for a while. That while grows with each offer that is ignored,
// and the bar rises, so a group that is only chatting soon hears no more.
const (
	holdFor    = 24 * time.Hour
	firstQuiet = 15 * time.Minute
	// patience is how many offers can be ignored before only what is surely story gets one.
	patience = 2
	// maxHeld is how many messages an offer covers, and maxOffers how many offers a campaign has.
	maxHeld, maxOffers = 30, 10
)

// ForgetTimer names the timer that is for Forget.
const ForgetTimer = "held-messages"

const (
	heldMessages = side.Bucket[heldKey, heldMessage]("held-messages")
	holdings     = side.Value[holding]("holding")
)

type heldKey struct{ Chat, Message, Part int64 }

func keyOf(m *chat.Message) heldKey { return heldKey{int64(m.Chat.ID), int64(m.ID), int64(m.Part)} }

type heldMessage struct {
	chat.Message
	// Joined is set once the rest of a text that was cut has been added to it.
	Joined bool `json:"joined,omitempty"`
}

// reason is why a message was not recorded. It is the id of the offer's text.
type reason string

const (
	noSession   reason = "record.no_session"
	otherTopic  reason = "record.other_topic"
	unmarked    reason = "record.unmarked"
	anonymous   reason = "record.anonymous"
	noCharacter reason = "record.no_character"
	wasAside    reason = "record.was_aside"
)

// holding is a campaign's offers, oldest first.
type holding struct {
	Offers []offer `json:"offers,omitempty"`
	// Made counts them all. Ignored counts those since one was last taken, while the session was Session.
	Made    int `json:"made"`
	Ignored int `json:"ignored,omitempty"`
	Session int `json:"session,omitempty"`
}

type offer struct {
	N      int     `json:"n"`
	Reason reason  `json:"reason"`
	Chat   chat.ID `json:"chat"`
	Topic  int     `json:"topic,omitempty"`
	// Session is the one that was open, or had last been.
	Session int `json:"session,omitempty"`
	// It takes in more messages until Quiet, and is forgotten at Expires.
	Made     time.Time `json:"made"`
	Quiet    time.Time `json:"quiet"`
	Expires  time.Time `json:"expires"`
	Messages []heldKey `json:"messages"`
	// Album is that of its latest message, and Latest the key that the rest of a cut text would follow.
	Album  string  `json:"album,omitempty"`
	Latest heldKey `json:"latest"`
}

// hold keeps the context's message under an offer if it looks at least so much like story, and reports
// whether it did.
func hold(c *command.Context, why reason, bar looks) bool {
	m, seems := c.Message, looksOf(c.Message.Text)
	if seems == notStory && m.Album == "" {
		return false
	}
	h := current(c)
	at := slices.IndexFunc(h.Offers, func(o offer) bool {
		return o.Reason == why && o.Chat == c.Chat.ID && o.Topic == c.Topic && o.Session == h.Session && c.Time.Before(o.Quiet) && len(o.Messages) < maxHeld
	})
	if h.Ignored >= patience {
		bar = surelyStory
	}
	switch {
	case at >= 0 && m.Album != "" && m.Album == h.Offers[at].Album:
	case at >= 0 && (seems >= bar || seems == maybeStory && c.Time.Sub(h.Offers[at].Made) < firstQuiet):
	case seems < bar || c.Charge() != nil:
		return false
	default:
		at = h.open(c, why)
	}
	o := &h.Offers[at]
	if !slices.Contains(o.Messages, keyOf(m)) {
		o.Messages = append(o.Messages, keyOf(m))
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

// current returns the campaign's offers, less those that have expired.
func current(c *command.Context) holding {
	h, _ := holdings.Get(c.Game.Side)
	if n := c.State().Session; h.Session != n {
		h.Session, h.Ignored = n, 0
	}
	h.drop(c.Game.Side, func(o offer) bool { return !c.Time.Before(o.Expires) })
	return h
}

// open makes an offer, with no messages yet, and returns its index.
func (h *holding) open(c *command.Context, why reason) int {
	h.Made++
	h.drop(c.Game.Side, func(o offer) bool { return len(h.Offers) == maxOffers && o.N == h.Offers[0].N })
	quiet := min(firstQuiet<<(2*min(h.Ignored, 4)), holdFor)
	h.Ignored++
	h.Offers = append(h.Offers, offer{
		N: h.Made, Reason: why, Chat: c.Chat.ID, Topic: c.Topic, Session: h.Session, Made: c.Time, Quiet: c.Time.Add(quiet),
	})
	c.Reply(c.Text(string(why)), keepButtons(c, h.Made))
	return len(h.Offers) - 1
}

// drop forgets some offers, and their messages.
func (h *holding) drop(scope side.Scope, gone func(offer) bool) {
	var left []offer
	for _, o := range h.Offers {
		if !gone(o) {
			left = append(left, o)
			continue
		}
		for _, key := range o.Messages {
			heldMessages.Delete(scope, key)
		}
	}
	h.Offers = left
}

// store saves the offers, and sets the timer for the first to expire.
func (h *holding) store(c command.Conversation, scope side.Scope, id event.CampaignID) {
	holdings.Put(scope, *h)
	if len(h.Offers) > 0 {
		first := slices.MinFunc(h.Offers, func(a, b offer) int { return a.Expires.Compare(b.Expires) })
		c.Queue(chat.Task{Timer: &chat.Timer{Key: chat.TimerKey{Campaign: id, Name: ForgetTimer}, Due: first.Expires}})
	}
}

// Forget deletes the messages of a campaign whose offers have expired by now.
func Forget(c command.Conversation, scope side.Scope, id event.CampaignID, now time.Time) {
	if h, exists := holdings.Get(scope); exists {
		h.drop(scope, func(o offer) bool { return !now.Before(o.Expires) })
		h.store(c, scope, id)
	}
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
