package fights

import (
	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/play"
)

// initiative is /iniciativa.
func initiative(c *command.Context) error {
	a, args, err := c.BeginRolling()
	before := c.State().Fight
	switch {
	case err != nil:
		return err
	case !c.IsGM():
		own := command.Roll.With(command.Words(c.Command.Name.In(c.P().Language()))).In(c.P().Language())
		return &command.Question{Message: msg.New("initiative.players"), Choices: []command.Choice{own.Labelled("🎲 " + own.String())}}
	case !c.State().Fight.Running():
		return msg.Refuse("initiative.no_fight")
	case args.Empty():
		err = a.RerollInitiative()
	default:
		err = setInitiative(c, a, args)
	}
	return announce.FinishWith(c, a, err, func(result play.Result) announce.Extra {
		extra := announce.Extra{After: view.Order(c.P(), c.State())}
		if args.Empty() {
			extra.Buttons = announce.UndoButton(c, result)
		} else {
			extra.After = view.Lines(extra.After, crossings(c, before, c.State().Fight))
		}
		return extra
	})
}

// crossings warns of each fighter who has been moved past the turn, and so loses one or gains one.
func crossings(c *command.Context, before, now event.Fight) event.Text {
	if before.Round != now.Round || before.Phase != now.Phase {
		return nil
	}
	var lines []event.Text
	for at, fighter := range now.Order {
		was, name := before.Place(fighter.Character), c.State().Character(fighter.Character).Name()
		switch {
		case was > before.Turn && at < now.Turn:
			lines = append(lines, c.Text("initiative.passed", "Name", name))
		case was >= 0 && was < before.Turn && at > now.Turn:
			lines = append(lines, c.Text("initiative.again", "Name", name))
		}
	}
	return view.Lines(lines...)
}

// setInitiative reads "Marta: 18". With no number, those named roll again.
func setInitiative(c *command.Context, a *campaign.Action, args parse.Args) error {
	var value *int
	who, figure, colon := args.AtColon()
	if !colon {
		who, figure = args, args.Slice(0, 0)
		if rest, _, numbered := args.CutLast(); numbered && args.WholeName() == nil {
			who, figure = rest, args.Slice(args.Len()-1, args.Len())
		}
	}
	if !figure.Empty() {
		figure, _ = figure.Cut("=")
		n, plain := figure.Figure()
		if !plain {
			return parse.ErrIncomplete
		}
		value = &n
	}
	cast, err := who.Group(parse.Target, c.State().Present(c.Time))
	if err != nil {
		return err
	}
	return campaign.Each(cast, func(ch *campaign.Character) error { return a.SetInitiative(ch.ID, value) })
}
