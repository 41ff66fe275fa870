package rolls

import (
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/bot/request"
	"cronista/internal/campaign"
	"cronista/internal/msg"
)

// answer is /responder, and the buttons of a request.
func answer(c *command.Context) error {
	a, args, err := c.BeginRolling()
	if err != nil {
		return err
	}
	latest, err := request.Latest(c.Game)
	if err != nil {
		return err
	}
	waits := func(r request.Request) bool { _, err := answerer(c, r); return err == nil }
	at := len(latest) - 1
	for i, r := range latest {
		if waits(r) {
			at = i
		}
	}
	first, rest := args.First()
	n, numbered := first.Figure() // a request's own buttons give it, and a reminder's do not
	if numbered {
		named := slices.IndexFunc(latest, func(r request.Request) bool { return r.N == n })
		if _, merged := c.PressedOnMerged(); !merged || named < 0 || waits(latest[named]) {
			at = named
		}
		args = rest
	}
	if at < 0 {
		return msg.Refuse("request.none")
	}
	r := &latest[at]
	extra, err := args.Options()
	if err == nil && extra.HasDifficulty() {
		err = msg.Refuse("request.gms_difficulty")
	}
	if err != nil {
		return err
	}
	who, err := answerer(c, *r)
	if err != nil {
		return err
	}
	roll, fits := r.Roll.By(who.ID, c.State())
	if !fits {
		return msg.Refuse("request.outdated")
	}
	if c.Chat.Private && !roll.Secret {
		return msg.Refuse("request.in_the_open")
	}
	roll.Choices = roll.Plus(extra)
	request.Answer(c.Game, latest, at, a, roll.Who)
	if err := finishRoll(c, a, roll, nil); err != nil {
		return err
	}
	if numbered && c.MayRewrite() {
		c.Rewrite(requestText(c, *r), requestButtons(c, *r))
	}
	return nil
}

// answerer returns the sender's character that a request is still waiting for.
func answerer(c *command.Context, r request.Request) (*campaign.Character, error) {
	refusal := msg.Refuse("request.not_asked")
	for _, id := range r.Of {
		ch := c.State().Character(id)
		switch {
		case ch == nil || ch.Owner.ID != c.From.ID:
		case r.Done[id] != 0:
			refusal = msg.Refuse("request.answered")
		default:
			return ch, nil
		}
	}
	return nil, refusal
}
