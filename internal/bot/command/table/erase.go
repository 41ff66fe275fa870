package table

import (
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/bot/creator"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/publication"
	"cronista/internal/bot/view"
	"cronista/internal/msg"
)

// erase is /eliminar.
func erase(c *command.Context) error {
	name := c.State().Title
	args, takeDown := c.Args().Pluck(string(publication.Remove), "remove")
	places := publishedIn(c)
	switch {
	case args.Is("no"):
		return c.Say("table.not_erased", "Title", name)
	case !args.Empty() && !args.Is(parse.ConfirmWords...), args.Empty() && (takeDown || c.ReplyTo() != nil):
		return msg.Refuse("table.erase_is_everything")
	case args.Empty() && len(places) > 0:
		return &command.Question{Message: msg.New("publish.confirm_erase", "Title", name, "Places", places), Choices: []command.Choice{
			c.Choice("publish.button.erase_all", c.Again(command.Confirm, publication.Remove)),
			c.Choice("publish.button.erase_only", c.Again(command.Confirm)), c.Choice("button.cancel", c.Again(command.Words("no"))),
		}}
	case args.Empty():
		return &command.Question{
			Message: msg.New("table.confirm_erase", "Title", name),
			Choices: []command.Choice{c.Choice("button.erase", c.Again(command.Confirm)), c.Choice("button.cancel", c.Again(command.Words("no")))},
		}
	}
	if err := c.Vouch(); err != nil {
		return err
	}
	text := c.Text("table.erased", "Title", name)
	if takeDown {
		publication.TakeDownAll(c)
	} else if len(places) > 0 {
		text = view.Lines(text, c.Text("publish.left_up", "Places", places))
	}
	if c.Chat.Private {
		c.Send(c.ForGroup(text, nil))
	}
	c.Reply(text, nil)

	c.Lobby.MoveOut(c.Game.ID)
	creator.EraseDrafts(c.Lobby.Shared(), c.Game.ID)
	return c.Game.Erase()
}

// publishedIn names the places that have some of the campaign's story.
func publishedIn(c *command.Context) []string {
	var places []string
	for _, p := range publication.All(c.Game.Side) {
		if name := p.Place.Name(c.P()); !slices.Contains(places, name) {
			places = append(places, name)
		}
	}
	return places
}
