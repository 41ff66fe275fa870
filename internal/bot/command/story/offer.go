package story

import (
	"slices"
	"time"

	"cronista/internal/bot/command"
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

const holdings = side.Value[holding]("holding")

// reason is why a message was not recorded. It is the id of the offer's text.
type reason string

const (
	noSession   reason = "record.no_session"
	otherTopic  reason = "record.other_topic"
	unmarked    reason = "record.unmarked"
	anonymous   reason = "record.anonymous"
	noCharacter reason = "record.no_character"
	wasAside    reason = "record.was_aside"
	underAside  reason = "record.under_aside"
)

// holding is a campaign's offers, oldest first.
type holding struct {
	Offers []offer `json:"offers,omitempty"`
	// Made counts them all. ToGMs and ToOthers count those since one was last taken, while the latest
	// session was Session.
	Made     int `json:"made"`
	ToGMs    int `json:"to_gms,omitempty"`
	ToOthers int `json:"to_others,omitempty"`
	Session  int `json:"session,omitempty"`
}

// ignored returns the count of offers that those like the sender have ignored.
func (h *holding) ignored(c *command.Context) *int {
	if c.IsGM() {
		return &h.ToGMs
	}
	return &h.ToOthers
}

type offer struct {
	N      int     `json:"n"`
	Reason reason  `json:"reason"`
	Chat   chat.ID `json:"chat"`
	Topic  int     `json:"topic,omitempty"`
	// ForGM is set if a GM's message led to it. Authors wrote all of them.
	ForGM   bool           `json:"for_gm,omitempty"`
	Authors []event.UserID `json:"authors"`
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

// takes reports whether the offer covers a message, for the bar that a new offer would have.
func (o offer) takes(c *command.Context, seems, bar looks) bool {
	switch fresh := c.Time.Sub(o.Made) < firstQuiet; {
	case o.Chat != c.Chat.ID || o.Topic != c.Topic || o.Session != c.State().Session || len(o.Messages) == maxHeld || !c.Time.Before(o.Quiet):
		return false
	case c.Message.Album != "" && c.Message.Album == o.Album, fresh && seems == unclear && slices.Contains(o.Authors, c.From.ID):
		return true
	case c.IsGM() && !o.ForGM: // so that a player's chatter does not hide the GM's story
		return false
	default:
		return seems >= bar || fresh && seems == maybeStory
	}
}

// current returns the campaign's offers, less those that have expired.
func current(c *command.Context) holding {
	h, _ := holdings.Get(c.Game.Side)
	if n := c.State().Session; h.Session != n {
		h.Session, h.ToGMs, h.ToOthers = n, 0, 0
	}
	h.drop(c.Game.Side, func(o offer) bool { return !c.Time.Before(o.Expires) })
	return h
}

// open makes an offer, with no messages yet, and returns its index.
func (h *holding) open(c *command.Context, why reason) int {
	h.Made++
	h.drop(c.Game.Side, func(o offer) bool { return len(h.Offers) == maxOffers && o.N == h.Offers[0].N })
	quiet := min(firstQuiet<<(2*min(*h.ignored(c), 4)), holdFor)
	*h.ignored(c)++
	h.Offers = append(h.Offers, offer{
		N: h.Made, Reason: why, Chat: c.Chat.ID, Topic: c.Topic, ForGM: c.IsGM(), Session: h.Session, Made: c.Time, Quiet: c.Time.Add(quiet),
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
