package publication

import (
	"slices"
	"time"

	"cronista/internal/bot/command"
	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
)

const (
	// offerPause is how long one offer does for, so that a run of corrections gets only one.
	offerPause = 10 * time.Minute
	// retractionPause is shorter, since a GM who lets a typo wait should still hear that a player wants their words out.
	retractionPause = time.Minute
	// maxOffered is how many publications an offer names.
	maxOffered = 8
)

// OfferUpdates offers a GM to update each publication that the update's events have changed. Nothing
// is posted until they accept.
func OfferUpdates(c *command.Context) {
	if c.Game == nil || !slices.ContainsFunc(c.Committed, func(e event.Event) bool { return e.Data.Type().Amends() }) {
		return
	}
	stale := slices.DeleteFunc(All(c.Game.Side), func(p Publication) bool {
		return !slices.ContainsFunc(c.Committed, func(e event.Event) bool { return p.changedBy(c, e) })
	})
	// An offer that left some out would seem to be all that there is to do.
	if !slices.ContainsFunc(stale, func(p Publication) bool { return p.isOfferDue(c) }) {
		return
	}
	var lines []event.Text
	var choices []command.Choice
	var publisher event.UserID
	for _, p := range slices.Backward(stale[max(len(stale)-maxOffered, 0):]) {
		p.Offered, publisher = c.Time, p.By
		publications.Put(c.Game.Side, p.ID, p)
		verb := Update
		if p.Session > c.State().Session || !p.Place.Channel && p.Place.Chat != c.Home().Chat { // a former group's can only go
			verb = Remove
		}
		lines = append(lines, c.Text("publish.offer.item", "What", p.What(c.P()), "Place", p.Place.Name(c.P())))
		choices = append(choices, p.Choice(c, verb))
	}
	opening := "publish.offer.own"
	switch {
	case isPlayersRetraction(c):
		opening = "publish.offer.retracted"
	case !c.IsGM():
		opening = "publish.offer.changed"
	}
	text := view.Lines(c.Text(opening, "Name", c.From.Name), view.Lines(lines...), c.Text("publish.offer.after"))
	buttons := c.Buttons(choices...)
	if c.IsGM() {
		c.Send(&chat.Send{Chat: c.Chat.ID, Topic: c.Topic, Text: text, Buttons: buttons})
		return
	}
	if !c.State().IsGM(publisher) || c.IsOut(publisher) {
		publisher = c.Lobby.Senior(c.Game.ID, c.State().GMs).ID
	}
	c.WriteTo(publisher, text, buttons).Fallback = c.ForGroup(text, buttons)
}

// isOfferDue reports whether a change to the publication calls for a new offer.
func (p *Publication) isOfferDue(c *command.Context) bool {
	pause := offerPause
	if isPlayersRetraction(c) {
		pause = retractionPause
	}
	return p.Session > c.State().Session || c.Time.Sub(p.Offered) >= pause
}

func isPlayersRetraction(c *command.Context) bool {
	return !c.IsGM() && slices.ContainsFunc(c.Committed, func(e event.Event) bool { return e.Data.Type() == event.TypeRetract })
}

// Choice returns the button that updates it or, for Remove, takes it down.
func (p *Publication) Choice(c *command.Context, verb command.Words) command.Choice {
	label, what := "publish.button.update", "publish.short.session"
	if verb == Remove {
		label = "publish.button.remove"
	}
	if p.Recap {
		what = "publish.short.recap"
	}
	return Call(c, verb, p.Subject, p.Place).Labelled(c.P().Text(label, "What", c.P().Text(what, "N", p.Session), "Place", p.Place.Name(c.P())))
}

// changedBy reports whether an event amends something that the publication tells.
func (p *Publication) changedBy(c *command.Context, e event.Event) bool {
	switch data := e.Data.(type) {
	case *event.Title:
		return true
	case *event.Cover: // no message has it
		return false
	case *event.Withdraw: // what it held now follows the session before
		return data.N == p.Session || data.N == p.Session+1
	case *event.Reveal: // the publication is no less true
		return false
	}
	amended, _ := event.Amends(e.Data)
	switch place, err := c.Game.Anchor(amended); {
	case err != nil, place >= p.Until:
		return false
	case place < p.From:
		return p.quotes(c, amended)
	}
	if e.Open() {
		return true
	}
	// A secret is told only if it has been revealed.
	past, err := c.Game.Recall(amended)
	return err == nil && past.Visibility.Revealed(amended)
}

// quotes reports whether the publication quotes an action's post, from an earlier session.
func (p *Publication) quotes(c *command.Context, id event.ActionID) bool {
	if len(p.Quotes) == 0 {
		return false
	}
	past, err := c.Game.Recall(id)
	return err == nil && slices.ContainsFunc(past.Events, func(e event.Event) bool { return slices.Contains(p.Quotes, e.Seq) })
}
