package bot

import (
	"cmp"
	"slices"
	"time"

	"cronista/internal/bot/command"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// DefaultRateLimit is commands per person per minute. Telegram lets a bot say 20 things a minute in
// a group, so real play stays far below it.
const DefaultRateLimit = 60

// limiter counts each person's commands by the messages' own times, so that a backlog that arrives
// all at once is not taken for a flood.
type limiter struct {
	limit  int
	people map[event.UserID]*usage
	swept  time.Time
}

// use is one press, message or part of a message. An update can be handled several times, and counts once.
type use struct {
	at      time.Time
	chat    chat.ID
	message chat.MessageID
	part    int
	press   string
}

type usage struct {
	uses []use
	// refused is the first that has been since the last that was allowed.
	refused use
}

// allow counts a use. When it refuses, tell is set for the first only, so that a flood is not
// answered with another.
func (l *limiter) allow(user event.UserID, now use) (allowed, tell bool) {
	if l.limit <= 0 {
		return true, false
	}
	if l.people == nil || now.at.Sub(l.swept).Abs() > time.Hour {
		l.people, l.swept = map[event.UserID]*usage{}, now.at
	}
	u := l.people[user]
	if u == nil {
		u = &usage{}
		l.people[user] = u
	}
	u.uses = slices.DeleteFunc(u.uses, func(old use) bool { return now.at.Sub(old.at).Abs() >= time.Minute })
	switch {
	case slices.Contains(u.uses, now):
	case len(u.uses) < l.limit:
		u.uses, u.refused = append(u.uses, now), use{}
	default:
		u.refused = cmp.Or(u.refused, now)
		return false, u.refused == now
	}
	return true, false
}

func (c *conversation) Charge() error {
	if c.update.Download != nil {
		return nil // it was counted when it asked for the file
	}
	now, user := use{at: c.Time, chat: c.Chat.ID}, c.From.ID
	if c.Press != nil {
		now.press = c.Press.ID
	} else {
		now.message, now.part = c.Message.ID, c.Message.Part
	}
	if c.From.Anonymous {
		user = event.UserID(c.Chat.ID) // or those of every group would share one allowance
	}
	switch allowed, tell := c.bot.limiter.allow(user, now); {
	case allowed:
		return nil
	case tell || c.Press != nil:
		return msg.Refuse("bot.too_fast", "N", c.bot.RateLimit)
	default:
		return command.ErrQuiet
	}
}
