package publish

import (
	"slices"
	"strconv"
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/publication"
	"cronista/internal/chat"
	"cronista/internal/msg"
)

// group returns the campaign's group, at the topic that is being written in.
func group(c *command.Context) publication.Place {
	to := c.ForGroup(nil, nil)
	return publication.Place{Chat: to.Chat, Topic: to.Topic}
}

// usualPlace returns where a subject goes if no place is named: where it is already, or else
// the last place named. It is zero if there is no such place.
func usualPlace(c *command.Context, s publication.Subject) publication.Place {
	place, _ := publication.LastPlace.Get(c.Game.Side)
	there := slices.DeleteFunc(publication.All(c.Game.Side), func(p publication.Publication) bool { return p.Subject != s })
	if len(there) > 0 && !slices.ContainsFunc(there, func(p publication.Publication) bool { return p.Place.Chat == place.Chat }) {
		place = there[len(there)-1].Place
	}
	if place.Chat != 0 && !place.Channel {
		return group(c)
	}
	return place
}

// usualChannel is usualPlace without the group. Failing all else, it is the channel of the latest
// session that is in one.
func usualChannel(c *command.Context, s publication.Subject) publication.Place {
	if usual := usualPlace(c, s); usual.Channel {
		return usual
	}
	var latest publication.Place
	for _, p := range publication.All(c.Game.Side) {
		if p.Place.Channel {
			if latest = p.Place; p.Subject == s {
				break
			}
		}
	}
	return latest
}

// resolve returns the place that a request names, or else the usual one. Telegram is asked afresh
// about a channel, each time. The first time it returns a Pending.
func resolve(c *command.Context, r request) (publication.Place, error) {
	if r.group {
		return group(c), nil
	}
	name, known := r.channel, c.P().Text("publish.that_channel")
	if name == "" {
		usual := usualPlace(c, r.Subject)
		if r.someChannel {
			usual = usualChannel(c, r.Subject)
		}
		if !usual.Channel {
			return usual, nil
		}
		name, known = strconv.FormatInt(int64(usual.Chat), 10), usual.Name(c.P())
	}
	query := chat.ChannelQuery{Name: name, User: c.From.ID}
	found, asked := c.Found.Channels[query]
	switch {
	case !asked:
		return publication.Place{}, command.Await(chat.Need{Channel: &query})
	case found.Access == chat.Granted:
		return publication.Place{Chat: found.ID, Channel: true, Title: found.Title, Username: found.Username}, nil
	case found.ID == c.Home().Chat:
		return group(c), nil
	}
	// A private channel's title is not for whoever guesses its id.
	if found.Username != "" {
		name = "@" + found.Username
	} else if !strings.HasPrefix(name, "@") {
		name = known
	}
	if found.Access == "" {
		return publication.Place{}, msg.Refuse("publish.access.unanswered", "Place", name)
	}
	return publication.Place{}, msg.Refuse("publish.access."+string(found.Access), "Place", name)
}

// otherPlaceButton offers the group instead of a channel, or the usual channel instead of the group.
func otherPlaceButton(c *command.Context, s publication.Subject, place publication.Place) chat.Keyboard {
	if place.Channel {
		return placeButton(c, s, group(c))
	}
	if channel := usualChannel(c, s); channel.Channel {
		return placeButton(c, s, channel)
	}
	return nil
}

func placeButton(c *command.Context, s publication.Subject, place publication.Place) chat.Keyboard {
	return c.Buttons(publication.Call(c, "", s, place).Labelled(c.P().Text("publish.button.in", "Place", place.Name(c.P()))))
}

// pickButton leads to Telegram's list of channels, which opens only in private.
func pickButton(c *command.Context, s publication.Subject, id string) chat.Keyboard {
	if c.Chat.Private {
		return c.Buttons(c.Choice(id, publication.Call(c, pick, s, publication.Place{})))
	}
	return c.Link(id, command.Publish, number(s)|pickBit)
}

func openPicker(c *command.Context, s publication.Subject) error {
	if !c.Chat.Private {
		c.Reply(c.Text("publish.pick_in_private"), pickButton(c, s, "publish.button.pick"))
		return nil
	}
	c.Enrol(c.From.ID) // the answer names no campaign
	c.Reply(c.Text("publish.pick"), nil).Picker = &chat.Picker{Label: c.P().Text("publish.button.picker"), Request: int32(number(s))}
	return nil
}
