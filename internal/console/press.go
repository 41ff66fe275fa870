package console

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/chat"
	"cronista/internal/msg"
	"cronista/internal/names"
)

func (c *Console) pressButton(ctx context.Context, l *line, echo bool) error {
	person := c.person(l.who)
	if l.again {
		if c.press == nil {
			return msg.Refuse("console.error.no_press")
		}
		if echo {
			c.screen.action(c.screen.words.Text("console.presses_again", "Name", person.Name))
		}
		return c.sendPress(ctx, person, *c.press)
	}
	r, target := c.findKeyboard(l)
	if target == nil {
		return msg.Refuse("console.error.no_buttons")
	}
	button, err := choose(slices.Concat(target.buttons...), strings.TrimSpace(l.text))
	if err != nil {
		return err
	}
	if echo {
		c.screen.action(c.screen.words.Text("console.presses", "Name", person.Name, "Label", button.Label))
	}
	if target.picker != nil {
		return c.pick(ctx, r, person, target.picker)
	}
	if button.URL != "" {
		return c.openLink(ctx, l, button.URL)
	}
	return c.sendPress(ctx, person, chat.Press{Chat: r.Chat, Topic: target.Topic, Message: target.ID, Data: button.Data})
}

// findKeyboard returns the message whose buttons a line means, or nil.
func (c *Console) findKeyboard(l *line) (*room, *message) {
	if l.private && c.rooms[chat.ID(UserID(l.who))] == nil {
		return nil, nil
	}
	r := c.room(l.who, l.place)
	return r, r.latest(l.button, func(p *message) bool { return len(p.buttons) > 0 && (l.topic == 0 || l.topic == p.Topic) })
}

// choose finds a button by its number, its label or part of its label, in that order.
func choose(buttons []chat.Button, choice string) (chat.Button, error) {
	if n, err := strconv.ParseUint(choice, 10, 8); err == nil && n >= 1 && int(n) <= len(buttons) {
		return buttons[n-1], nil
	}
	for _, matches := range []func(label, choice string) bool{strings.EqualFold, strings.Contains} {
		for _, button := range buttons {
			if choice != "" && matches(names.Fold(button.Label), names.Fold(choice)) {
				return button, nil
			}
		}
	}
	return chat.Button{}, msg.Refuse("console.error.no_button", "Choice", choice, "Buttons", numbered(chat.Keyboard{buttons}))
}

func (c *Console) sendPress(ctx context.Context, from *chat.Person, press chat.Press) error {
	press.ID, press.From, press.Time = strconv.Itoa(c.nextID()), *from, c.Now()
	c.press, c.answered = &press, false
	if err := c.step(ctx, chat.Update{Press: new(press)}); err != nil {
		return err
	}
	if !c.answered {
		c.faults = append(c.faults, "the press on "+strconv.Quote(press.Data)+" was never answered")
	}
	return nil
}

// openLink follows a URL button. A link to the bot sends it /start in private, and moves l to that chat.
func (c *Console) openLink(ctx context.Context, l *line, link string) error {
	parsed, err := url.Parse(link)
	if err != nil || !parsed.Query().Has("start") {
		c.screen.note([]string{c.screen.words.Text("console.opens", "Link", link)})
		return c.screen.err
	}
	l.place = place{private: true}
	return c.say(ctx, &line{who: l.who, place: l.place, text: "/start " + parsed.Query().Get("start")}, false)
}
