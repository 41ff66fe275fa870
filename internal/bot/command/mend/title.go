package mend

import (
	"regexp"
	"strconv"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/msg"
)

var (
	sessionNumber = regexp.MustCompile(`(?i)^(sesi[oó]n\s+|session\s+)?(\d{1,6})(?:\s*[:.]\s+|:|\s+|$)`)
	wholeCampaign = regexp.MustCompile(`(?i)^(?:partida|campaign)\s*:\s*`)
)

// title is /titulo.
func title(c *command.Context) error {
	args := c.ArgText
	whole := args.String()
	if mark := wholeCampaign.FindString(whole); mark != "" {
		return retitle(c, args.Slice(len(mark), len(whole)))
	}
	if number := sessionNumber.FindStringSubmatch(whole); number != nil {
		n, _ := strconv.Atoi(number[2]) // it is a few digits
		return titleSession(c, n, args.Slice(len(number[0]), len(whole)), number[1] != "")
	}
	target, args, err := edits.Aim(c)
	switch {
	case err != nil:
		return err
	case len(args) == 0:
		return parse.ErrIncomplete
	case target != nil && (target.Of == event.TypeScene || target.Of == event.TypeSession):
		return edits.Reword(c, target.Part, args, 0)
	default:
		return retitle(c, c.ArgText)
	}
}

// titleSession renames session n. Unless it was named as a session, a number that is none of them may
// start the campaign's title, as in "1942: El asedio".
func titleSession(c *command.Context, n int, text event.Text, named bool) error {
	if !named && (n < 1 || n > c.State().Session) {
		return &command.Question{
			Message: msg.New("mend.title_or_session", "N", n),
			Choices: []command.Choice{c.Choice("mend.button.campaign", titleName.With(command.Words("partida:"), command.Words(c.ArgText.String())))},
		}
	}
	if len(text) == 0 {
		return parse.ErrIncomplete
	}
	part, err := edits.OfSession(c, n, event.TypeSession)
	if err != nil {
		return err
	}
	return edits.Reword(c, part, text, 0)
}

func retitle(c *command.Context, text event.Text) error {
	name, err := parse.Title(text.String())
	switch {
	case err != nil:
		return err
	case name == "":
		return parse.ErrIncomplete
	case name == c.State().Title:
		return msg.Refuse("mend.same")
	}
	a := c.Game.Begin()
	if err := a.Retitle(name); err != nil {
		return err
	}
	return edits.Finish(c, a, view.Inline(c.Text("mend.retitled"), event.Plain(" "), view.Bold(name)))
}
