package secrets

import (
	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/play"
)

// reveal is /revelar.
func reveal(c *command.Context) error {
	a := c.Game.Begin()
	var shown []event.Event
	action, err := c.RecallReply((*play.Past).HasSecret)
	switch n, numbered := c.Args().Figure(); {
	case numbered:
		shown, err = c.Game.RevealRoll(a, n)
	case err != nil:
	case action != nil:
		shown, err = c.Game.Reveal(a, action)
	default:
		err = revealWhich(c)
	}
	return announce.Revealed(c, a, shown, err)
}

func revealWhich(c *command.Context) error {
	secrets := c.Game.SecretRolls()
	if len(secrets) == 0 || len(c.ArgText) > 0 {
		return parse.ErrIncomplete
	}
	var choices []command.Choice
	for _, n := range secrets[max(len(secrets)-8, 0):] {
		choices = append(choices, c.Again(command.Number(n)).Labelled(c.P().RollNumber(n)))
	}
	return &command.Question{Message: msg.New("secret.reveal_which"), Choices: choices}
}
