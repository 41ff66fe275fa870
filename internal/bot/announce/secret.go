package announce

import (
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/play"
)

// confidants returns who must be sent an action's secret rolls, notes and whispers, apart from a
// sender who has just read them or wrote them.
func confidants(c *command.Context, result play.Result) []event.User {
	var people []event.User
	for _, e := range result.Events {
		kind := e.Data.Type()
		if e.Open() || kind != event.TypeRoll && kind != event.TypePost {
			continue
		}
		for _, user := range slices.Concat(c.State().GMs, players(c, e.Also)) {
			informed := user.ID == c.From.ID && (c.Chat.Private || kind == event.TypePost)
			if !informed && !slices.ContainsFunc(people, func(u event.User) bool { return u.ID == user.ID }) {
				people = append(people, user)
			}
		}
	}
	return people
}

// players puts names to the ids of the sender and of characters' owners.
func players(c *command.Context, ids []event.UserID) []event.User {
	users := make([]event.User, len(ids))
	for i, id := range ids {
		users[i] = event.User{ID: id, Name: c.From.Name}
		for _, ch := range c.State().Characters {
			if ch.Owner.ID == id && id != c.From.ID {
				users[i] = ch.Owner
			}
		}
	}
	return users
}

// Secrets words what a person may see of an action and the table may not.
func Secrets(c *command.Context, action *play.Past, user event.UserID) event.Text {
	seen := slices.DeleteFunc(action.SeenBy(c.Game.ViewerOf(user)), func(e event.Event) bool { return e.Open() })
	return view.Action(c.P(), seen, c.State().Settings)
}

// PeekButtons lead the holders of an action's secrets to them: in an alert, or in the private chat.
func PeekButtons(c *command.Context, id event.ActionID) chat.Keyboard {
	alert := c.Buttons(c.Choice("button.peek", command.Peek.With(command.Number(id))))
	return chat.Keyboard{slices.Concat(alert[0], c.Link("button.in_private", command.Peek, int(id))[0])}
}

// offerReality offers the GMs, and nobody else, the reality roll and a mad character.
func offerReality(c *command.Context, id event.CharacterID) {
	ch, ref := c.State().Character(id), command.Character(id)
	texts := []event.Text{c.Text("roll.crisis", "Name", ch.Name(), "N", ch.Sheet.Dementia)}
	choices := []command.Choice{c.Choice("button.reality", command.Reality.With(ref))}
	if c.Rules().Mad(ch.Sheet) && !ch.NPC {
		texts = append(texts, c.Text("roll.mad", "Name", ch.Name()))
		choices = append(choices, c.Choice("button.take_over", command.NPC.With(command.Confirm, ref)))
	}
	for _, gm := range c.State().GMs {
		for i, text := range texts {
			c.WriteTo(gm.ID, text, c.Offer(command.Terms{Only: gm.ID, Once: true}, choices[i]))
		}
	}
}

// Revealed is Finish for an action that reveals some events, which the table is then shown.
func Revealed(c *command.Context, a *campaign.Action, shown []event.Event, err error) error {
	err = FinishWith(c, a, err, func(play.Result) Extra {
		return Extra{Before: view.Lines(c.Text("secret.revealed"), view.Action(c.P(), shown, c.State().Settings))}
	})
	for _, e := range shown {
		if err != nil || e.Data.Type() != event.TypePost {
			continue
		}
		var action *play.Past
		if action, err = c.Game.Recall(e.Action); err == nil {
			Pictures(c, action, toGroup(c))
		}
	}
	return err
}

// HandOut is Finish for an action that reveals an entry. The table gets its words, and then its picture.
func HandOut(c *command.Context, a *campaign.Action, err error) error {
	var handout *play.Past
	err = FinishWith(c, a, err, func(result play.Result) Extra {
		handout = fresh(result)
		for _, e := range result.Events {
			handout.Visibility.Observe(e)
		}
		_, post := handout.Post()
		if c.Chat.Private { // from where a post is passed on anyway
			return Extra{Receipt: c.Text("wiki.handed_out")}
		}
		return Extra{After: view.Lines(view.Heading(c.P(), post), post.Text)}
	})
	if err == nil {
		Pictures(c, handout, toGroup(c))
	}
	return err
}
