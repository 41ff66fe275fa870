package rolls

import (
	"errors"
	"slices"
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/request"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// ask is /pedir.
func ask(c *command.Context) error {
	typed, tail, err := parse.SplitTail(parse.Rolling(c.ArgText))
	if err != nil {
		return err
	}
	scope := c.Scope()
	scope.Actor = nil
	asked, rest, err := scope.Args(typed).Asked()
	if err != nil {
		return err
	}
	if len(asked) == 1 {
		scope.Actor = c.State().Character(asked[0])
	}
	roll, err := rest.Roll()
	if err != nil && !errors.Is(err, parse.ErrNoActor) {
		return err
	}
	if len(asked) == 0 && roll.Who != 0 {
		asked = []event.CharacterID{roll.Who}
	}
	if len(asked) == 0 {
		for _, ch := range c.State().Sharers(c.Time) {
			if ch.Owner.ID == 0 || c.State().Active(ch.Owner.ID) == ch {
				asked = append(asked, ch.ID)
			}
		}
	}
	hidden := func(rival campaign.Attempt) bool {
		return rival.Who != 0 && !c.State().Known(c.State().Character(rival.Who))
	}
	switch {
	case len(asked) == 0:
		return msg.Refuse("growth.no_party")
	case slices.ContainsFunc(asked, func(id event.CharacterID) bool { return c.State().Character(id).NPC }):
		return msg.Refuse("request.npc")
	case tail.Faces != nil || roll.Token || roll.Speciality:
		return msg.Refuse("request.their_choice")
	case roll.Secret && slices.ContainsFunc(roll.Rivals, hidden):
		return msg.Refuse("request.hidden_rival")
	case roll.Special == campaign.SanityRoll && !c.Rules().HasSanity():
		return msg.Refuse("sanity.not_in_ruleset")
	}
	r := request.Add(c.Game, roll, tail.Motive, asked)
	c.Send(c.ForGroup(requestText(c, r), requestButtons(c, r)))
	if c.Chat.Private {
		return c.Say("request.sent")
	}
	return nil
}

// requestText shows a request and calls on whoever is missing.
func requestText(c *command.Context, r request.Request) event.Text {
	var missing event.Text
	count := 0
	for _, id := range r.Of {
		ch := c.State().Character(id)
		if ch == nil || ch.NPC || ch.Retired || r.Done[id] != 0 {
			continue
		}
		name := event.Plain(ch.Name())
		if ch.Owner.ID != 0 {
			name = view.Mention(event.User{ID: ch.Owner.ID, Name: ch.Name()})
		}
		if len(missing) > 0 {
			missing = missing.Add(", ", event.Style{})
		}
		missing, count = append(missing, name...), count+1
	}
	heading := view.Bold(c.P().Text("request.heading", "What", requestWords(c, r)))
	if len(missing) == 0 {
		return view.Lines(heading, c.Text("request.complete"))
	}
	return view.Lines(heading, view.Inline(c.Text("request.missing", "N", count), missing))
}

// requestWords says what is asked for. A secret request keeps its difficulty and motive to itself.
func requestWords(c *command.Context, r request.Request) string {
	p, roll := c.P(), r.Roll
	what := []string{roll.Name(p)}
	switch {
	case roll.Secret:
		return what[0] + " · " + p.Text("request.secret")
	case roll.LevelName != "":
		what = append(what, p.Name(roll.LevelName))
	case roll.Number != nil:
		what = append(what, p.Text("parse.as_difficulty", "N", *roll.Number))
	}
	if roll.Modifier != 0 {
		what = append(what, p.Text("source.modifier")+" "+locale.Signed(roll.Modifier))
	}
	if r.Motive != "" {
		what = append(what, names.Clip(event.Masked(r.Motive), 200))
	}
	return strings.Join(what, " · ")
}

func requestButtons(c *command.Context, r request.Request) chat.Keyboard {
	if len(r.Done) == len(r.Of) {
		return nil
	}
	n := command.Number(r.N)
	choices := []command.Choice{c.Choice("button.roll", command.Answer.With(n))}
	if c.Rules().Options.Tokens {
		choices = append(choices, c.Choice("button.with_token", command.Answer.With(n, command.Words("token"))))
	}
	specialist := func(id event.CharacterID) bool {
		ch := c.State().Character(id)
		return ch != nil && !ch.NPC && ch.Sheet.Speciality != "" && ch.Sheet.Speciality == r.Roll.Trait
	}
	if c.Rules().Options.Specialities && slices.ContainsFunc(r.Of, specialist) {
		choices = append(choices, c.Choice("button.with_speciality", command.Answer.With(n, command.Words("especialidad"))))
	}
	return c.Buttons(choices...)
}
