package sheets

import (
	"strings"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/msg"
)

// setMana reads "12", "+3", "-3", "12/30" or "máximo 30".
func setMana(c *command.Context, a *campaign.Action, ch *campaign.Character, typed parse.Args) error {
	typed, isMaximum := typed.Cut("maximo", "max", "maximum", "total")
	if left, most, both := strings.Cut(typed.String(), "/"); both {
		amount, isLeft := c.Scope().Args(left).Figure()
		maximum, isMost := c.Scope().Args(most).Figure()
		if !isLeft || !isMost {
			return msg.Refuse("magic.mana_form")
		}
		return announce.Finish(c, a, a.SetMana(ch.ID, campaign.Become, amount, maximum))
	}
	if typed.Is(unsetWords...) {
		return announce.Finish(c, a, a.SetMana(ch.ID, campaign.Gain, 0, c.Rules().FormulaMana(ch.Sheet)))
	}
	rest, n, isNumber := typed.CutLast()
	switch {
	case !isNumber || !rest.Empty():
		return msg.Refuse("magic.mana_form")
	case isMaximum && ch.Condition.ManaSpent > 0:
		return announce.Finish(c, a, a.SetMana(ch.ID, campaign.Gain, 0, n))
	case isMaximum:
		return announce.Finish(c, a, a.SetMana(ch.ID, campaign.Become, n, n))
	case n < 0:
		return announce.Finish(c, a, a.SetMana(ch.ID, campaign.Lose, -n, 0))
	case typed.At(0).Signed():
		return announce.Finish(c, a, a.SetMana(ch.ID, campaign.Gain, n, 0))
	default:
		return announce.Finish(c, a, a.SetMana(ch.ID, campaign.Become, n, 0))
	}
}
