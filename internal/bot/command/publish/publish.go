package publish

import (
	"cmp"
	"slices"
	"strconv"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/publication"
	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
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
	// Someone who says "aquí" in private may not mean the group, so they are asked.
	confirmed := r.verb == command.Confirm && place.Chat != 0 && (!r.here || !c.Chat.Private)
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
	if r.group || r.someChannel || r.channel != "" {
		publication.LastPlace.Put(c.Game.Side, place)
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

// otherPlace says why the usual place will not do, and offers the others.
func otherPlace(c *command.Context, s publication.Subject, refusal error) error {
	why, _ := c.Explain(refusal)
	c.Reply(why, slices.Concat(pickButton(c, s, "publish.button.another"), placeButton(c, s, group(c))))
	return nil
}

// preview shows a draft in private, since to show it in the group would be to publish it there. The
// question is asked in both.
func preview(c *command.Context, d publication.Draft, place publication.Place) {
	if !c.Chat.Private {
		text, buttons := ask(c, d, place)
		see := c.Link("publish.button.see", command.Publish, number(d.Subject))
		c.Reply(view.Lines(text, c.Text("publish.see_in_private")), slices.Concat(buttons, see))
	}
	inPrivate := *c
	inPrivate.Chat = chat.Chat{ID: chat.ID(c.From.ID), Private: true}
	text, buttons := ask(&inPrivate, d, place)
	publication.Preview(c, d, chat.Send{Chat: inPrivate.Chat.ID, Text: c.Signed(c.From.ID, text), Buttons: buttons})
}

// ask words the question of whether to publish a draft in a place or, with none, where.
func ask(c *command.Context, d publication.Draft, place publication.Place) (event.Text, chat.Keyboard) {
	size := c.P().Text("publish.size.parts", "N", len(d.Rich))
	if d.Pictures > 0 {
		size += c.P().Text("publish.size.pictures", "N", d.Pictures)
	}
	about := view.Lines(view.Bold("📣 "+d.Heading), view.Italic(d.Opening), c.Text("publish.about", "Size", size))

	question, label, pickLabel := "publish.ask", "publish.button.confirm", "publish.button.another"
	there := func(p publication.Publication) bool { return p.Subject == d.Subject && p.Place.Chat == place.Chat }
	if slices.ContainsFunc(publication.All(c.Game.Side), there) {
		question, label = "publish.ask_again", "publish.button.confirm_again"
	}
	offered := place
	if place.Chat == 0 {
		question, offered = "publish.ask_where", group(c)
	}
	if !place.Channel && !usualChannel(c, d.Subject).Channel {
		pickLabel = "publish.button.pick"
	}
	args := []any{"What", d.What(c.P()), "Place", offered.Name(c.P()), "Command", typed(c, d.Subject, place)}
	buttons := slices.Concat(
		c.Buttons(publication.Call(c, command.Confirm, d.Subject, offered).Labelled(c.P().Text(label, args...))),
		otherPlaceButton(c, d.Subject, place),
		pickButton(c, d.Subject, pickLabel),
	)
	other, otherLabel := publication.Subject{Session: d.Session, Recap: !d.Recap}, "publish.button.recap"
	if d.Recap {
		otherLabel = "publish.button.whole"
	}
	buttons = slices.Concat(buttons, c.Buttons(c.Choice(otherLabel, publication.Call(c, "", other, place))))
	return view.Paragraphs(about, c.Text(question, args...)), buttons
}

// typed returns the command that confirms, as a person would type it.
func typed(c *command.Context, s publication.Subject, place publication.Place) string {
	where := c.P().Text("publish.typed.group")
	switch {
	case place.Chat == 0:
		where = c.P().Text("publish.typed.any_channel")
	case place.Username != "":
		where = "@" + place.Username
	case place.Channel:
		where = strconv.FormatInt(int64(place.Chat), 10)
	}
	if s.Recap {
		where += " " + c.P().Text("publish.typed.recap")
	}
	return c.P().Text("publish.typed.confirm", "N", s.Session, "Place", where)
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
