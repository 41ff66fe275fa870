package sheets

import (
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// subjects is subject for a command that also takes a list, or "todos" for everyone.
func subjects(
	c *command.Context, args parse.Args, everyone []*campaign.Character, show func(*campaign.Character) event.Text,
) ([]*campaign.Character, parse.Args, error) {
	who, rest, colon := args.AtColon()
	if at := changeAt(args); !colon && at < args.Len() {
		who, rest = args.Slice(0, at), args.Slice(at, args.Len())
	}
	if !who.Empty() && who.IsGroup() {
		cast, err := who.Group(parse.Actor, everyone)
		if err == nil && rest.Empty() {
			return nil, rest, parse.ErrIncomplete
		}
		return cast, rest, err
	}
	ch, rest, err := subject(c, args, show)
	if ch == nil {
		return nil, rest, err
	}
	return []*campaign.Character{ch}, rest, nil
}

// subject reads who a command that takes a change is for. With no change, it shows their figure.
func subject(c *command.Context, args parse.Args, show func(*campaign.Character) event.Text) (*campaign.Character, parse.Args, error) {
	ch, rest, err := whoBeforeChange(args)
	switch {
	case err != nil:
		return nil, rest, err
	case ch == nil && rest.Empty():
		return nil, rest, parse.ErrIncomplete
	case ch == nil:
		return nil, rest, parse.ErrNoActor
	case !rest.Empty():
		return ch, rest, nil
	case ch.NPC:
		showSheet(c, ch)
	default:
		c.Reply(view.Paragraphs(show(ch), c.Command.Help(c.P())), nil)
	}
	return nil, rest, nil
}

// whoBeforeChange is Who for a command whose next word is a change such as "-5" or "+Katana", which
// marks where a name ends, so that the name may be a prefix.
func whoBeforeChange(a parse.Args) (*campaign.Character, parse.Args, error) {
	at := changeAt(a)
	_, afterName := a.LeadingCharacter()
	if name, _, colon := a.AtColon(); at < a.Len() && (!colon || name.Len() > at) && a.Len()-afterName.Len() <= at {
		if at == 0 {
			return a.Scope().Actor, a, nil
		}
		c, err := a.Slice(0, at).Character(parse.Actor)
		return c, a.Slice(at, a.Len()), err
	}
	return a.Who()
}

// changeAt returns where the first change is, or else the end.
func changeAt(a parse.Args) int {
	for at := range a.Len() {
		w := a.At(at)
		hyphen := w.Glued && w.String()[0] == '-' && !w.Numeric() && !dice.Looks(w.String()) // as in Jean-Luc
		if w.Signed() && !hyphen || w.String() == "=" {
			return at
		}
	}
	return a.Len()
}

// readChange takes "+", "-" or "=" off the front. With none, it asks which was meant.
func readChange(a parse.Args) (campaign.Change, parse.Args, error) {
	first := a.At(0)
	change := map[byte]campaign.Change{'-': campaign.Lose, '+': campaign.Gain, '=': campaign.Become}[first.String()[0]]
	switch {
	case first.Operator() || first.String() == "=":
		return change, a.Slice(1, a.Len()), nil
	case first.Signed():
		return change, a.Unsigned(), nil
	}
	typed := a.Quoted()
	return 0, a, a.Doubt(msg.New("parse.which_sign", "Typed", typed),
		parse.Choice{Label: "−" + typed, Text: "-" + typed}, parse.Choice{Label: "+" + typed, Text: "+" + typed}, parse.Choice{Label: "= " + typed, Text: "=" + typed})
}
