package bot

import (
	"strconv"
	"strings"

	"cronista/internal/bot/parse"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
)

func (c *conversation) onPress(press *chat.Press) error {
	parts := strings.SplitN(press.Data, "|", 3)
	if len(parts) < 3 {
		return msg.Refuse("press.stale")
	}
	id, guard, typed := event.CampaignID(parts[0]), parts[1], event.Plain(parts[2])
	line, _ := parse.Command(typed)
	if spec := c.bot.commands.Lookup(line.Name); !c.Chat.Private || spec == nil || !spec.FreeTaps {
		if err := c.Charge(); err != nil {
			return err
		}
	}
	if err := c.enterFor(id); err != nil {
		return err
	}
	var err error
	switch key, stored := strings.CutPrefix(guard, "o"); {
	case stored:
		typed, err = c.accept(id, key, parts[2])
	case guard != "":
		var moment uint64
		if moment, err = strconv.ParseUint(guard, 10, 64); err != nil {
			return msg.Refuse("press.stale")
		}
		c.moment = event.ActionID(moment)
	}
	if err != nil {
		return err
	}
	if c.moment != 0 && (c.Game == nil || c.moment != c.State().Fight.Moment) {
		return msg.Refuse("press.turn_over")
	}
	line, ok := parse.Command(typed)
	if !ok {
		return msg.Refuse("press.stale")
	}
	return c.run(line)
}

// accept returns the command of a stored offer's button, and uses the offer up if it is for one press.
func (c *conversation) accept(id event.CampaignID, key, index string) (event.Text, error) {
	at, _ := strconv.ParseInt(key, 36, 64) // no offer has the key 0
	offer, exists := offers.Get(c.work.Side.Of(id), at)
	i, err := strconv.Atoi(index)
	switch {
	case !exists:
		return nil, msg.Refuse("press.used")
	case err != nil || i < 0 || i >= len(offer.Commands) || offer.Source != nil && offer.Source.Chat.ID != c.Chat.ID:
		return nil, msg.Refuse("press.stale")
	case offer.Only != 0 && offer.Only != c.From.ID:
		return nil, msg.Refuse("press.not_yours")
	case offer.GM && !c.IsGM():
		return nil, msg.Refuse("action.gm_only")
	}
	c.Message, c.moment = offer.Source, offer.Moment
	if i < len(offer.Meant) {
		c.Meant = offer.Meant[i]
	}
	if offer.Once {
		dropOffer(c.work.Side.Of(id), at, offer)
		c.Rewrite(nil, nil)
	}
	return offer.command(i), nil
}

// endPress stops the button's spinner.
func (c *conversation) endPress() {
	if c.Press != nil {
		c.answer.Press = c.Press.ID
		c.Queue(chat.Task{Answer: &c.answer})
	}
}
