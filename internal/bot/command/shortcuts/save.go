package shortcuts

import (
	"errors"
	"regexp"
	"slices"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/play"
)

// definitionMark is the "=" after a name or, with none, the space before a command.
var definitionMark = regexp.MustCompile(`^([^#=]*?)(?:=|\s(/\pL))`)

// cutDefinition parts "[Quién:] nombre = /orden".
func cutDefinition(args event.Text) (head string, body event.Text, found bool) {
	whole := args.String()
	at := definitionMark.FindStringSubmatchIndex(whole)
	if at == nil {
		return "", nil, false
	}
	from := at[1]
	if at[4] >= 0 {
		from = at[4]
	}
	return whole[:at[3]], args.Slice(from, len(whole)).TrimSpace(), true
}

func save(c *command.Context, all *command.Set, head string, body event.Text) error {
	args := c.Scope().Args(head)
	if args.Empty() || len(body) == 0 {
		return parse.ErrIncomplete
	}
	ch, rest, err := whose(c, args)
	if err != nil {
		return err
	}
	if rest.Empty() {
		rest = args // a character's name, which is refused as that
	}
	name, err := rest.ShortcutName(ch)
	if _, removes := rest.Cut(removeWords...); err == nil && removes {
		err = msg.Refuse("shortcut.name_taken", "Typed", rest.Quoted())
	}
	if err != nil {
		return err
	}
	s, err := readCommand(c, all, body)
	if err != nil {
		return err
	}
	s.Name = name
	a := c.Game.Begin()
	if err := a.SaveShortcut(ch.ID, s); err != nil {
		return err
	}
	return announce.FinishWith(c, a, tryRoll(c, ch, s), func(play.Result) announce.Extra {
		if ch.NPC {
			return announce.Extra{}
		}
		return announce.Extra{After: line(c, all, s, 2*campaign.MaxShortcutArgs)}
	})
}

// readCommand reads what a shortcut is to run. With no command in front, it is a roll.
func readCommand(c *command.Context, all *command.Set, body event.Text) (event.Shortcut, error) {
	typed, isCommand := parse.Command(body)
	if !isCommand {
		typed = parse.Line{Name: command.Roll.Spanish, Args: body}
	}
	typed = all.Unglued(typed)
	spec, args := all.Lookup(typed.Name), names.Tidy(parse.Rolling(typed.Args))
	_, tail, err := parse.SplitTail(args)
	switch {
	case spec == nil:
		err = msg.Refuse("shortcut.no_command", "Command", names.Clip(typed.Name, command.MaxLabel))
	case spec.Name == command.Shortcut:
		err = msg.Refuse("shortcut.nested")
	// A post belongs to its message, and a tap must not end the campaign.
	case spec.Tells, spec.Drastic, slices.Contains([]command.Name{command.Campaign, command.Start}, spec.Name):
		err = msg.Refuse("shortcut.not_for", "Command", spec.Name.In(c.P().Language()))
	case spec.GM && !c.IsGM():
		err = msg.Refuse("bot.gm_only", "Command", spec.Name.In(c.P().Language()), "GM", c.State().GMs[0].Name)
	case tail.Faces != nil:
		err = msg.Refuse("shortcut.faces")
	}
	if err != nil {
		return event.Shortcut{}, err
	}
	return event.Shortcut{Command: spec.Name.Spanish, Args: args}, nil
}

// tryRoll refuses a roll that cannot be read now, rather than in the middle of a scene.
func tryRoll(c *command.Context, ch *campaign.Character, s event.Shortcut) error {
	if !command.IsRoll(s) {
		return nil
	}
	scope := c.Scope()
	scope.Actor = ch
	if use, _ := scope.Shortcut(s.Args); use != nil || names.Key(s.Args) == names.Key(s.Name) && !scope.Args(s.Args).Rollable() {
		return msg.Refuse("shortcut.nested")
	}
	typed, _, _ := parse.SplitTail(s.Args) // readCommand has checked it
	times, args, err := scope.Args(typed).Times()
	if err != nil {
		return err
	}
	roll, err := args.Roll()
	if doubt, ok := errors.AsType[*parse.Doubt](err); ok {
		// Its choices take the place of some of the saved words, and not of /atajo's own.
		question := &command.Question{Message: doubt.Message}
		for _, choice := range doubt.Choices {
			settled := "/" + s.Command + " " + s.Args[:doubt.From] + choice.Text + s.Args[doubt.To:]
			call := command.Shortcut.As(ch.ID, command.Words(s.Name+" = "+settled))
			question.Choices = append(question.Choices, call.Labelled(c.ChoiceLabel(choice)))
		}
		return question
	}
	if err != nil {
		return err
	}
	return roll.Repeatable(times)
}
