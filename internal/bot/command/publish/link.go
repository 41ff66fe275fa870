package publish

import (
	"cronista/internal/access"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/msg"
)

var linkName = command.NewName("enlace", "link")

// link is /enlace. The link goes in the text, since Telegram refuses a button that leads to a local address.
func link(c *command.Context, web access.Address) error {
	args := c.Args()
	renew := args.Is("nuevo", "otro", "cambiar", "renovar", "new", "renew")
	off := args.Is("no", "quitar", "apagar", "desactivar", "borrar", "off", "remove")
	secret, on := access.Link(c.Game.Side)
	switch {
	case !renew && !off && !args.Empty() && !args.Is("si", "activar", "on", "yes"):
		return parse.ErrIncomplete
	case web == "" && (!off || !on):
		return msg.Refuse("link.no_web")
	case on && !renew && !off:
		return c.Say("link.here", "URL", web.Chronicle(c.Game.ID, secret))
	case !c.IsGM() && on:
		return msg.Refuse("link.gm_only")
	case !c.IsGM():
		return msg.Refuse("link.ask_gm")
	}
	if c.Chat.Private {
		if err := c.Vouch(); err != nil {
			return err
		}
	}
	if off {
		access.DropLink(c.Game.Side)
		return c.Say("link.off")
	}
	address := web.Chronicle(c.Game.ID, access.NewLink(c.Game.Side))
	if on {
		return c.Say("link.renewed", "URL", address)
	}
	return c.Say("link.opened", "URL", address)
}
