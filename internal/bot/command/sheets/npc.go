package sheets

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

// npc is /pnj.
func npc(c *command.Context) error {
	if isPaste(c) {
		return takePaste(c, true)
	}
	args, confirmed := c.Args().Cut(parse.ConfirmWords...)
	if args.Empty() {
		awaitPaste(c, "", true)
		var choices []command.Choice
		for _, stock := range c.Rules().StockIn(c.Rules().TableWorld()) {
			choices = append(choices, command.NPC.With(command.Words(stock.Name)).Labelled(c.P().Name(stock.Name)))
		}
		c.Reply(view.Paragraphs(c.Command.Help(c.P()), npcList(c)), c.Buttons(choices...))
		return nil
	}
	recruit, err := args.Recruit()
	if err != nil {
		return err
	}
	a := c.Game.Begin()
	switch ch := recruit.Character; {
	case recruit.Counted:
		ids, err := a.Enlist(recruit)
		return announce.FinishWith(c, a, err, func(play.Result) announce.Extra { return announce.Extra{After: copiesMade(c, ids), Brief: true} })
	case ch == nil:
		if ch, err = a.Create(a.StockSheet(recruit.Stock), true); err != nil {
			return err
		}
		result, err := c.Commit(a)
		if err == nil {
			presentSheet(c, result, c.State().Character(ch.ID), nil)
		}
		return err
	case ch.NPC:
		showSheet(c, ch)
		return nil
	case !confirmed:
		return &command.Question{
			Message: msg.New("npc.confirm_take_over", "Name", ch.Name()),
			Choices: []command.Choice{c.Choice("button.take_over", command.NPC.With(command.Confirm, command.Character(ch.ID)))},
		}
	default:
		return announce.Finish(c, a, a.TakeOver(ch.ID))
	}
}

// copiesMade names new copies, except to a group, which learns no more than the GM typed there.
func copiesMade(c *command.Context, ids []event.CharacterID) event.Text {
	if !c.Chat.Private {
		return c.Text("npc.copies_made", "N", len(ids))
	}
	first, last := c.State().Character(ids[0]), c.State().Character(ids[len(ids)-1])
	return c.Text("npc.copies_named", "N", len(ids), "First", first.Name(), "Last", last.Name())
}

// npcList lists the NPCs in play that the reply may name.
func npcList(c *command.Context) event.Text {
	var lines []event.Text
	scope := c.Scope()
	for _, ch := range c.State().Characters {
		if ch.NPC && !ch.Retired && ch.Condition.Status != event.Dead && scope.Mentionable(ch) {
			lines = append(lines, event.Plain(ch.Name()+" · "+view.Health(c.P(), ch, c.Game.Viewer())))
		}
	}
	return view.Lines(lines...)
}

// horde is /horda.
func horde(c *command.Context) error {
	name, size, sized := c.Args().CutLast()
	if recruit, err := c.Args().Recruit(); !sized && err == nil && recruit.Counted {
		name, size, sized = c.Scope().Args(recruitName(recruit)), recruit.Count, true
	}
	if !sized || name.Empty() {
		return parse.ErrIncomplete
	}
	recruit, err := name.Recruit()
	if err != nil {
		return err
	}
	a := c.Game.Begin()
	if recruit.Character != nil {
		return announce.Finish(c, a, a.FormHorde(recruit.Character.ID, size))
	}
	ch, err := a.Create(a.StockSheet(recruit.Stock), true)
	if err != nil {
		return err
	}
	return announce.Finish(c, a, a.FormHorde(ch.ID, size))
}

func recruitName(r campaign.Recruit) string {
	if r.Character != nil {
		return parse.Ref(r.Character.ID)
	}
	return r.Stock.Name
}
