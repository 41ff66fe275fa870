package rolls

import (
	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/event"
	"cronista/internal/rules"
)

// reroll is "/repetir [Quién:] [nº]".
func reroll(c *command.Context) error {
	a, args, err := c.BeginRolling()
	if err != nil {
		return err
	}
	ch, rest, err := args.Who()
	rest, _ = rest.Pluck("tirada", "dano", "suerte", "roll", "damage")
	n, numbered := rest.Figure()
	switch {
	case err != nil:
		return err
	case !numbered && !rest.Empty():
		return parse.ErrIncomplete
	case ch == nil:
		return parse.ErrNoActor
	}
	past, err := c.Game.Recall(c.State().LastRolled(ch.ID, c.From.ID))
	if err != nil {
		return err
	}
	// The action needs its secret parts too, such as what an NPC lost. It checks who may ask.
	return announce.Finish(c, a, a.Reroll(ch.ID, past.SeenBy(event.Viewer{GM: true}), n))
}

func hasAdvantages(r *rules.Ruleset) bool { return len(r.Advantages) > 0 }
