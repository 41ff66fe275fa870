package bot

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"cronista/internal/bot/awaited"
	"cronista/internal/bot/command"
	"cronista/internal/bot/command/story"
	"cronista/internal/bot/command/table"
	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/locale"
)

// The names of the bot's timers. A greeting's is followed by its group.
const (
	greetingTimer = "greeting "
	outageTimer   = "outage"
)

// greetingDelay is long enough to hear that a supergroup is only an old group's new id.
const greetingDelay = 2 * time.Second

// onMembership greets a group that the bot joins, and keeps track of whether it can read it.
func (c *conversation) onMembership(m *chat.Membership) error {
	if m.Chat.Private {
		return nil
	}
	joins := m.Was == chat.Absent
	if joins && c.Lobby.Upgraded(m.Chat.ID) {
		c.Lobby.SetStanding(m.Chat.ID, m.Now)
		return nil
	}
	if joins {
		if err := c.checkPrivacy(); err != nil {
			return err
		}
	}
	if c.Lobby.SetStanding(m.Chat.ID, m.Now); m.Now == chat.Absent {
		return nil
	}
	switch err := c.enterHere(); {
	case isUnreadable(err):
	case err != nil:
		return err
	case !joins:
		if warning := c.TakePrivacyWarning(); len(warning) > 0 {
			c.Reply(warning, nil)
		}
	case c.Game != nil:
		c.Reply(view.Paragraphs(c.Text("group.back", "Title", c.State().Title), c.TakePrivacyWarning()), nil)
	case m.Chat.Super:
		return c.setTimer(chat.TimerKey{Name: fmt.Sprint(greetingTimer, m.Chat.ID)}, time.Now().Add(greetingDelay), m)
	default:
		table.Greet(&c.Context)
	}
	return nil
}

// checkPrivacy learns whether privacy mode is on. A change takes effect when the bot is added to a group.
func (c *conversation) checkPrivacy() error {
	switch me := c.Found.Identity; {
	case me == nil:
		return command.Await(chat.Need{Identity: true})
	case me.ID != 0:
		c.bot.Identity.ReadsAll = me.ReadsAll
		c.restart()
	}
	return nil
}

// onOutage has each table in session told, in its own turn, that Telegram has dropped some of what was written.
func (c *conversation) onOutage(o *chat.Outage) error {
	for _, id := range c.Lobby.InSession() {
		if err := c.setTimer(chat.TimerKey{Campaign: id, Name: outageTimer}, o.To, o); err != nil {
			return err
		}
	}
	return nil
}

func (c *conversation) setTimer(key chat.TimerKey, due time.Time, data any) error {
	encoded, err := json.Marshal(data)
	c.Queue(chat.Task{Timer: &chat.Timer{Key: key, Due: due, Data: encoded}})
	return err
}

func (c *conversation) onTimer(timer *chat.Timer) error {
	switch {
	case timer.Key.Name == outageTimer:
		return c.tellOfOutage(timer)
	case strings.HasPrefix(timer.Key.Name, greetingTimer):
		return c.greetLate(timer)
	case timer.Key.Name == awaited.Timer:
		if err := c.load(timer.Key.Campaign); err != nil {
			return err
		}
		return awaited.Remind(&c.Context)
	case timer.Key.Name == story.ForgetTimer:
		story.Forget(c, c.work.Side.Of(timer.Key.Campaign), timer.Key.Campaign, timer.Due)
		return nil
	default:
		return fmt.Errorf("nothing sets the timer %q", timer.Key.Name)
	}
}

func (c *conversation) tellOfOutage(timer *chat.Timer) error {
	var o chat.Outage
	if err := cmp.Or(json.Unmarshal(timer.Data, &o), c.load(timer.Key.Campaign)); err != nil {
		return err
	}
	zone := locale.Zone(c.State().Settings.Zone)
	text := c.Text("group.outage", "From", c.P().DateTime(o.From.In(zone)), "To", c.P().DateTime(o.To.In(zone)))
	c.Send(&chat.Send{Chat: c.Home().Chat, Topic: c.Home().Topic, Text: text})
	return nil
}

// greetLate greets a supergroup, unless it has turned out to be an old group or has started to play.
func (c *conversation) greetLate(timer *chat.Timer) error {
	var m chat.Membership
	if err := json.Unmarshal(timer.Data, &m); err != nil {
		return err
	}
	if group := m.Chat.ID; c.Lobby.IsPresent(group) && !c.Lobby.Upgraded(group) && c.Lobby.CampaignIn(group) == "" {
		c.Chat, c.Language = m.Chat, languageOf(m.By)
		table.Greet(&c.Context)
	}
	return nil
}
