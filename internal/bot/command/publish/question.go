package publish

import (
	"slices"
	"strconv"
	"time"

	"cronista/internal/bot/command"
	"cronista/internal/bot/publication"
	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/side"
)

// questions has the last one that each GM was asked.
const questions = side.Bucket[event.UserID, question]("publication-questions")

// question is whether to publish a subject in a place, which is zero if the question was where.
type question struct {
	publication.Subject
	Place publication.Place `json:"place"`
	Asked time.Time         `json:"asked"`
}

// answering fills in what a confirmation leaves out from the question that its sender was just asked,
// so that they publish what they were shown.
func (r request) answering(c *command.Context) request {
	const lasts = time.Hour
	q, asked := questions.Get(c.Game.Side, c.From.ID)
	if !asked || c.Time.Sub(q.Asked) > lasts {
		return r
	}
	r.Session, r.Recap = q.Session, r.Recap || q.Recap && !r.whole
	switch {
	case r.group, r.channel != "":
	case q.Place.Channel:
		r.channel = strconv.FormatInt(int64(q.Place.Chat), 10)
	default:
		r.group = q.Place.Chat != 0 && !r.someChannel
	}
	return r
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

	verb, wording, label, pickLabel := command.Confirm, "publish.ask", "publish.button.confirm", "publish.button.another"
	if old, there := publication.Find(c.Game.Side, d.Subject, place); d.Updates(old) {
		verb, wording, label = publication.Update, "publish.ask_again", "publish.button.confirm_again"
	} else if there {
		wording = "publish.ask_replace"
	}
	offered := place
	if place.Chat == 0 {
		wording, offered = "publish.ask_where", group(c)
	}
	if !place.Channel && !usualChannel(c, d.Subject).Channel {
		pickLabel = "publish.button.pick"
	}
	args := []any{"What", d.What(c.P()), "Place", offered.Name(c.P()), "Command", typed(c, d.Subject, place)}
	buttons := slices.Concat(
		c.Buttons(publication.Call(c, verb, d.Subject, offered).Labelled(c.P().Text(label, args...))),
		otherPlaceButton(c, d.Subject, place),
		pickButton(c, d.Subject, pickLabel),
	)
	other, otherLabel := publication.Subject{Session: d.Session, Recap: !d.Recap}, "publish.button.recap"
	if d.Recap {
		otherLabel = "publish.button.whole"
	}
	buttons = slices.Concat(buttons, c.Buttons(c.Choice(otherLabel, publication.Call(c, "", other, place))))
	return view.Paragraphs(about, c.Text(wording, args...)), buttons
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
