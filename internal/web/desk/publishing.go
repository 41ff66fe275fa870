package desk

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/publication"
	"cronista/internal/event"
	"cronista/internal/journal/told"
	"cronista/internal/msg"
)

// option is one choice of a form.
type option struct{ Value, Label string }

// published is a publication, as the desk lists it.
type published struct {
	publication.Subject
	What, Link string
	Place      option
	// Stale is set if the story is known to have changed since.
	Working, Stale bool
}

// publishing offers to publish a session, and lists what has been.
func (r *request) publishing() error {
	var body struct {
		Session          string
		Sessions, Places []option
		Published        []published
		Working          bool
	}
	var all []publication.Publication
	var last publication.Place
	err := r.Look(func(c *command.Context) error {
		all = publication.All(c.Game.Side)
		last, _ = publication.LastPlace.Get(c.Game.Side)
		return nil
	})
	if err != nil {
		return err
	}
	offer := func(p publication.Place) {
		if o := r.place(p); !slices.Contains(body.Places, o) {
			body.Places = append(body.Places, o)
		}
	}
	if last.Chat != 0 {
		offer(last)
	}
	for _, p := range slices.Backward(all) {
		offer(p.Place)
		body.Published = append(body.Published, published{p.Subject, p.What(r.p), p.Link(), r.place(p.Place), p.Job != nil, !p.Offered.IsZero()})
		body.Working = body.Working || p.Job != nil
	}
	offer(publication.Place{})
	for _, s := range slices.Backward(r.log.Sessions()) {
		body.Sessions = append(body.Sessions, option{strconv.Itoa(s.N), event.Masked(told.Heading(r.p, s))})
	}
	body.Session = strconv.Itoa(cmp.Or(r.form.number("session"), len(body.Sessions)))
	return r.render(page{template: "publishing", title: r.p.Text("desk.publishing.title"), here: "publishing?session=" + body.Session, body: body})
}

// place returns a place as /publicar takes it.
func (r *request) place(p publication.Place) option {
	if !p.Channel {
		return option{string(publication.Group), p.Name(r.p)}
	}
	return option{strconv.FormatInt(int64(p.Chat), 10), p.Name(r.p)}
}

// publish is the chat's own command, which checks the GM's rights in the channel and says in private how it went.
func (c *change) publish() error { return c.runPublish(command.Confirm) }

func (c *change) unpublish() error { return c.runPublish(publication.Remove) }

var bareChannel = regexp.MustCompile(`^[A-Za-z]\w*$`)

func (c *change) runPublish(verb command.Words) error {
	place := c.form.Get("place")
	if place != string(publication.Group) {
		if place = cmp.Or(place, c.form.typed("channel")); bareChannel.MatchString(place) {
			place = "@" + place
		}
	}
	if len(strings.Fields(place)) != 1 {
		return msg.Refuse("publish.bad_channel")
	}
	session, what := c.form.number("session"), publication.Whole
	if session == 0 {
		return msg.Refuse("mend.no_sessions")
	}
	if c.form.Get("what") == "recap" {
		what = publication.Recap
	}
	c.N = 1
	return c.Run(command.Publish.With(verb, command.Number(session), what, command.Words("en "+place)))
}
