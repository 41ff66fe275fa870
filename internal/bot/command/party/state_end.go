package party

import (
	"slices"
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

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

// cutEnding is cutRemoval for a state, which also takes "ya no está ciego", and "sin veneno" of someone poisoned.
func cutEnding(c *command.Context, cast []*campaign.Character, a parse.Args) (parse.Args, bool) {
	if rest, ended := a.Cut("ya no esta", "ya no estan", "ya no tiene", "ya no", "no esta", "no longer", "is no longer"); ended && !rest.Empty() {
		return rest, true
	}
	if rest, denied := a.Cut("sin", "no", "not"); denied {
		key := c.Rules().StateKey(rest.String())
		isIt := func(s event.State) bool { return c.Rules().StateKey(s.Name) == key }
		if slices.ContainsFunc(cast, func(ch *campaign.Character) bool { return slices.ContainsFunc(ch.Condition.States, isIt) }) {
			return rest, true
		}
	}
	return cutRemoval(a)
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
