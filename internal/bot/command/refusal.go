package command

import (
	"errors"

	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/event"
)

// ErrQuiet is a refusal that the sender has already been given, and is not given again.
var ErrQuiet = errors.New("refused again")

// Explain words a refusal, with the choices that would settle it. For an error that is not meant
// for the sender, it returns no text.
func (c *Context) Explain(err error) (event.Text, []Choice) {
	if q, ok := errors.AsType[*Question](err); ok {
		return event.Plain(c.P().Say(q.Message)), q.Choices
	}
	if doubt, ok := errors.AsType[*parse.Doubt](err); ok {
		return event.Plain(c.P().Say(doubt.Message)), c.doubtChoices(doubt)
	}
	switch {
	case errors.Is(err, parse.ErrIncomplete) && c.Command != nil:
		return c.Command.Help(c.P()), nil
	case errors.Is(err, parse.ErrNoActor):
		return c.whoActs()
	}
	if words, ok := c.P().Refusal(err); ok {
		return event.Plain(words), nil
	}
	return nil, nil
}

// doubtChoices returns the command again with each of a doubt's choices in place of the doubtful words.
func (c *Context) doubtChoices(doubt *parse.Doubt) []Choice {
	args := parse.Rolling(c.ArgText)
	if c.Command == nil || doubt.To > len(args) {
		return nil
	}
	choices := make([]Choice, len(doubt.Choices))
	for i, option := range doubt.Choices {
		choices[i] = c.Repeat(args[:doubt.From]+option.Text, Words(args[doubt.To:])).Labelled(c.ChoiceLabel(option))
	}
	return choices
}

// ChoiceLabel words one of a doubt's choices.
func (c *Context) ChoiceLabel(choice parse.Choice) string {
	if choice.Label == "" {
		return c.P().Say(choice.Message)
	}
	return c.P().Name(choice.Label)
}

// whoActs asks a GM which character a command is for.
func (c *Context) whoActs() (event.Text, []Choice) {
	if !c.IsGM() || c.Command == nil {
		return c.Text("action.needs_character"), nil
	}
	as := func(id event.CharacterID) Call { return c.Command.Name.As(id, Words(parse.Rolling(c.ArgText))) }
	alive := func(ch *campaign.Character) bool { return ch.Condition.Status != event.Dead }
	return c.Text("bot.who", "Command", c.CommandName()), c.CharacterChoices(as, alive)
}
