package party

import (
	"slices"
	"strings"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// maxOffered is how many of a ruleset's states get a line and a button.
const maxOffered = 10

// state is /estado.
func state(c *command.Context) error {
	a, args, err := c.BeginRolling()
	if err != nil {
		return err
	}
	cast, rest, err := whose(c, args)
	switch {
	case err != nil:
		return err
	case args.Empty():
		return offerStates(c)
	case rest.Empty() && len(cast) == 1:
		return showStates(c, cast[0])
	case rest.Empty():
		return parse.ErrIncomplete
	case len(cast) == 0:
		return parse.ErrNoActor
	}
	if ended, ending := cutRemoval(rest); ending {
		return announce.Finish(c, a, endStates(c, a, cast, ended))
	}
	typed := rest.Rest()
	return announce.Finish(c, a, campaign.Each(cast, func(ch *campaign.Character) error {
		if err := a.MayActFor(ch); err != nil {
			return err
		}
		s, err := c.Rules().ReadState(typed, ch.Sheet)
		switch {
		case err != nil:
			return err
		case isFire(s):
			return a.SetAlight(ch.ID, s.Rounds)
		default:
			return a.SetState(ch.ID, s)
		}
	}))
}

// whose takes "Quién:", or a whole name, off the front. With neither it is the sender's actor, if there is
// one. A GM who taps a state is always asked, since the button did not say.
func whose(c *command.Context, args parse.Args) ([]*campaign.Character, parse.Args, error) {
	who, rest, colon := args.AtColon()
	if colon && !who.Empty() {
		role := parse.Actor
		if c.IsGM() {
			role = parse.Target
		}
		cast, err := who.Group(role, c.State().Present(c.Time))
		return cast, rest, err
	}
	if after, all := rest.Cut("todos", "todas", "everyone"); all {
		cast, err := rest.Slice(0, 1).Group(parse.Anyone, c.State().Present(c.Time))
		return cast, after, err
	}
	ch, rest := rest.LeadingCharacter()
	if ch == nil && (c.Press == nil || !c.IsGM()) {
		ch = c.Actor()
	}
	if ch == nil {
		return nil, rest, nil
	}
	return []*campaign.Character{ch}, rest, nil
}

// cutRemoval takes the "-" of "-nombre", or a word that means the same, off the front.
func cutRemoval(a parse.Args) (parse.Args, bool) {
	first := a.At(0).String()
	if rest, found := a.Cut("-", "quitar", "borrar", "fin", "remove", "end"); found && !rest.Empty() {
		return rest, true
	}
	if len(first) > 1 && first[0] == '-' && !strings.ContainsAny(first[1:2], "0123456789") {
		return a.Unsigned(), true
	}
	return a, false
}

// endStates ends each state of a list for those who are under it.
func endStates(c *command.Context, a *campaign.Action, cast []*campaign.Character, list parse.Args) error {
	if err := campaign.Each(cast, a.MayActFor); err != nil {
		return err
	}
	for more := true; more; {
		var name parse.Args
		name, list, more = list.AtWord(",", ";")
		name, _ = cutRemoval(name)
		ended := false
		for _, ch := range cast {
			did, err := endState(c, a, a.Character(ch.ID), name)
			if ended = ended || did; err != nil {
				return err
			}
		}
		switch {
		case ended:
		case len(cast) > 1:
			return msg.Refuse("state.nobody_under", "State", name.Quoted())
		default:
			return &command.Question{Message: msg.New("state.not_under", "Name", cast[0].Name(), "State", name.Quoted()), Choices: endChoices(c, cast[0])}
		}
	}
	return nil
}

var fireWords = []string{"fuego", "llamas", "en llamas", "ardiendo", "fire", "on fire", "burning"}

// isFire reports a state that asks for the ruleset's own fire: by its name, with no effects of its own.
func isFire(s event.State) bool {
	return slices.Contains(fireWords, names.Key(s.Name)) && len(s.Modifiers) == 0 && (s.Lasts == "" || s.Lasts == event.LastsRounds)
}

// endState ends what a name means for one character, and reports whether it meant anything.
func endState(c *command.Context, a *campaign.Action, ch *campaign.Character, name parse.Args) (bool, error) {
	var own names.Index[string]
	var all []string
	for _, s := range ch.Condition.States {
		own.Add(s.Name, s.Name, c.P().Name(s.Name))
		all = append(all, s.Name)
	}
	everything := name.Is("todo", "todos", "all")
	key := c.Rules().StateKey(name.String())
	ending := slices.DeleteFunc(all, func(s string) bool { return !everything && c.Rules().StateKey(s) != key })
	putOut := ch.Condition.Burning > 0 && (everything || name.Is(fireWords...))
	if near, one := parse.Find(name, &own).One(); one && len(ending) == 0 && !putOut {
		ending = []string{near}
	}
	err := campaign.Each(ending, func(s string) error { return a.EndState(ch.ID, s) })
	if err == nil && putOut {
		err = a.PutOut(ch.ID)
	}
	return putOut || len(ending) > 0, err
}

func endChoices(c *command.Context, ch *campaign.Character) []command.Choice {
	if !c.Scope().Mentionable(ch) {
		return nil
	}
	var choices []command.Choice
	end := func(name, label string) {
		choices = append(choices, c.Command.Name.As(ch.ID, command.Words("- "+name)).Labelled("✖️ "+label))
	}
	for _, s := range ch.Condition.States {
		end(s.Name, c.P().Name(s.Name))
	}
	if ch.Condition.Burning > 0 {
		end(fireWords[0], c.P().Text("view.burning"))
	}
	return choices
}

// namedStates words the ruleset's states, and offers each for a character or, with 0, for whoever taps it.
func namedStates(c *command.Context, id event.CharacterID) ([]event.Text, []command.Choice) {
	var lines []event.Text
	var choices []command.Choice
	all := c.Rules().States
	for _, named := range all[:min(len(all), maxOffered)] {
		quoted := `"` + named.Name + `"`
		if s, err := c.Rules().ReadState(quoted, event.Sheet{}); err == nil { // a house rule may have taken its skill away
			lines = append(lines, view.Inline(view.Bold(c.P().Name(s.Name)), event.Plain(" "+c.P().StateFacts(s))))
			choices = append(choices, c.Command.Name.As(id, command.Words(quoted)).Labelled(c.P().Name(s.Name)))
		}
	}
	return lines, choices
}

// offerStates answers a bare /estado.
func offerStates(c *command.Context) error {
	lines, choices := namedStates(c, 0)
	var own event.Text
	if ch := c.Actor(); ch != nil && !c.IsGM() && len(endChoices(c, ch)) > 0 {
		own, choices = statesOf(c, ch), append(choices, endChoices(c, ch)...)
	}
	c.Reply(view.Paragraphs(own, view.Lines(c.Text("state.named"), view.Lines(lines...)), c.Text("state.your_own")), c.Buttons(choices...))
	return nil
}

// showStates answers "/estado Quién".
func showStates(c *command.Context, ch *campaign.Character) error {
	if !c.IsGM() && !c.State().Known(ch) {
		return c.Game.Begin().MayActFor(ch)
	}
	var choices []command.Choice
	if c.State().Controls(c.From.ID, ch) {
		_, choices = namedStates(c, ch.ID)
		choices = append(endChoices(c, ch), choices...)
	}
	if !c.Scope().Mentionable(ch) {
		return c.Say("state.in_private")
	}
	c.Reply(statesOf(c, ch), c.Buttons(choices...))
	return nil
}

// statesOf words a character's states, with their figures where the chat may see them.
func statesOf(c *command.Context, ch *campaign.Character) event.Text {
	lines := []event.Text{view.Bold(c.P().Text("state.of", "Name", ch.Name()))}
	for _, s := range ch.Condition.States {
		if ch.NPC && !c.Game.Viewer().GM {
			s = event.State{Name: s.Name}
		}
		lines = append(lines, event.Plain("⏳ "+c.P().State(s)))
	}
	if ch.Condition.Burning > 0 {
		lines = append(lines, c.Text("view.burning"))
	}
	if len(lines) == 1 {
		return c.Text("state.none", "Name", ch.Name())
	}
	return view.Lines(lines...)
}
