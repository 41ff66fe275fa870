package publish

import (
	"cmp"
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/publication"
	"cronista/internal/chat"
	"cronista/internal/msg"
)

// quickParts is how many messages are posted and linked before the pace slows them.
const quickParts = 5

// publish is /publicar.
func publish(c *command.Context) error {
	r, err := read(c.ArgText.String())
	if err != nil {
		return err
	}
	if r.verb == publication.Remove {
		return takeDown(c, r)
	}
	if r.verb == command.Confirm && r.Session == 0 {
		r = r.answering(c)
	}
	r.Session = cmp.Or(r.Session, c.State().Session)
	if err := edits.CheckSession(c, r.Session); err != nil {
		return err
	}
	if r.verb == pick || r.someChannel && r.channel == "" && !usualChannel(c, r.Subject).Channel {
		return openPicker(c, r.Subject)
	}
	place, err := resolve(c, r)
	if err != nil && !command.IsPending(err) && r.verb == "" && r.channel == "" {
		return otherPlace(c, r.Subject, err)
	} else if err != nil {
		return err
	}
	return postOrAsk(c, r, place)
}

// postOrAsk publishes in a place if the request confirms it, and otherwise shows what it would publish.
func postOrAsk(c *command.Context, r request, place publication.Place) error {
	// Someone who says "aquí" in private may not mean the group, so they are asked.
	confirmed := (r.verb == command.Confirm || r.verb == publication.Update) && place.Chat != 0 && (!r.here || !c.Chat.Private)
	if confirmed && c.Chat.Private {
		if err := c.Vouch(); err != nil {
			return err
		}
	}
	if confirmed && !place.Channel && !c.Lobby.Attached(c.Game.ID) {
		return msg.Refuse("publish.no_group")
	}
	draft, err := publication.Render(c, r.Subject)
	if err != nil {
		return err
	}
	if r.verb == publication.Update {
		old, _ := publication.Find(c.Game.Side, r.Subject, place)
		confirmed = confirmed && draft.Updates(old)
	} else if r.group || r.someChannel || r.channel != "" {
		publication.LastPlace.Put(c.Game.Side, place)
	}
	if !confirmed {
		questions.Put(c.Game.Side, c.From.ID, question{r.Subject, place, c.Time})
	}
	switch {
	case confirmed:
		if err := publication.Publish(c, draft, place); err != nil {
			return err
		}
		if len(draft.Rich) > quickParts {
			return c.Say("publish.working_long", "N", len(draft.Rich))
		}
		c.Answer(c.P().Text("publish.working"), false)
	case r.verb == picked:
		c.Reply(c.Text("publish.picked", "Place", place.Name(c.P())), nil).Picker = &chat.Picker{}
		c.Reply(ask(c, draft, place))
	default:
		preview(c, draft, place)
	}
	return nil
}

// takeDown removes what has been published of a session. With none named, it asks which.
func takeDown(c *command.Context, r request) error {
	const mostChoices = 20
	all := slices.DeleteFunc(publication.All(c.Game.Side), func(p publication.Publication) bool { return !r.covers(p) })
	switch {
	case len(all) == 0 && r.Session == 0:
		return msg.Refuse("publish.nothing")
	case len(all) == 0:
		return msg.Refuse("publish.not_published", "N", r.Session)
	case r.Session == 0:
		q := &command.Question{Message: msg.New("publish.remove_which", "N", all[len(all)-1].Session)}
		for _, p := range all[max(len(all)-mostChoices, 0):] {
			q.Choices = append(q.Choices, p.Choice(c, publication.Remove))
		}
		return q
	}
	if c.Chat.Private {
		if err := c.Vouch(); err != nil {
			return err
		}
	}
	for _, p := range all {
		publication.TakeDown(c, p)
	}
	return nil
}
