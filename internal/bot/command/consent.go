package command

import (
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// accept opens the arguments of a call that one player has offered to another.
const accept Words = "aceptar"

// maxProposals is how many characters one command may ask, since each gets a message.
const maxProposals = 6

// Accepted takes the mark of an accepted proposal off the front of some arguments.
func (c *Context) Accepted(args parse.Args) (parse.Args, bool) {
	if c.Press == nil {
		return args, false
	}
	return args.Cut(string(accept))
}

// Proposal is what a command would do to a character whom its sender does not control.
type Proposal struct {
	// What words it, and Args are the command's arguments for doing it to that character alone.
	What msg.Message
	Args []Arg
}

// Propose returns those of some characters whom the sender controls. For each of the others it offers
// the group a button, with which their player or a GM runs the command.
func (c *Context) Propose(cast []*campaign.Character, proposal func(*campaign.Character) Proposal) ([]*campaign.Character, error) {
	var own []*campaign.Character
	asked := 0
	for _, ch := range cast {
		_, plays := c.State().Voice(c.From.ID)
		if c.State().Controls(c.From.ID, ch) || !plays || !c.State().Known(ch) || ch.Retired {
			own = append(own, ch) // the action refuses those that it must
			continue
		}
		if asked++; asked > maxProposals {
			return nil, msg.Refuse("consent.too_many", "N", maxProposals)
		}
		decider := ch.Owner
		if decider.ID == 0 {
			decider = c.State().GMs[0]
		}
		p := proposal(ch)
		button := c.Offer(Terms{Once: true}, c.Choice("consent.accept", c.Again(append([]Arg{accept}, p.Args...)...)))
		text := view.Inline(c.Text("consent.proposal", "Player", c.From.Name, "What", p.What), event.Plain(" "), view.Mention(decider), c.Text("consent.question"))
		c.Send(c.ForGroup(text, button))
	}
	if asked > 0 && len(own) == 0 && c.Chat.Private {
		return nil, c.Say("consent.sent")
	}
	return own, nil
}

// Tail returns what BeginRolling took off the end of some arguments: the dice thrown by hand, and the motive.
func (c *Context) Tail(args parse.Args) Words { return Words(parse.Rolling(c.ArgText)[args.Read():]) }
