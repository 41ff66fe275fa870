package bot

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"cronista/internal/bot/command"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/names"
	"cronista/internal/side"
)

// A button's data is CAMPAIGN|GUARD|CALL, where the guard is empty or the fight's moment. A call that
// is too long for it, or that has other terms, is stored, and the data is CAMPAIGN|oOFFER|INDEX.
const (
	// rowWidth is about how many characters of labels fit across a phone.
	rowWidth   = 32
	maxPerRow  = 4
	maxButtons = 60
	// offerLife is how long a stored offer is kept.
	offerLife = 30 * 24 * time.Hour
	// maxOfferBytes is what a campaign's stored offers may take, before the oldest go early.
	maxOfferBytes = 8 << 20
)

// offers are keyed by when they were made, in nanoseconds. Those made outside any campaign are shared.
const offers = side.Bucket[int64, offer]("offers")

// offerBytes is the size of a scope's offers.
const offerBytes = side.Value[int]("offer-bytes")

// offer is a stored set of buttons.
type offer struct {
	// Commands has each command.Call as typed.
	Commands []string `json:"commands"`
	// Meant has each choice's, if they have one.
	Meant []event.ActionID `json:"meant,omitempty"`
	command.Terms
	// Styled is the arguments of the command that it answers, if they had formatting. A call that ends
	// with those words gets it back.
	Styled event.Text `json:"styled,omitempty"`
	// Source is the message that the calls stand in for, with its attachment and what it answered.
	Source *chat.Message `json:"source,omitempty"`
}

// size is about what the offer takes in the database.
func (o offer) size() int {
	size := 400
	for _, span := range o.Styled {
		size += 40 + len(span.Text) + len(span.URL)
	}
	for _, typed := range o.Commands {
		size += len(typed)
	}
	return size
}

// command returns the text of call i.
func (o offer) command(i int) event.Text {
	if head, ends := strings.CutSuffix(o.Commands[i], o.Styled.String()); ends {
		return append(event.Plain(head), o.Styled...)
	}
	return event.Plain(o.Commands[i])
}

func dropOffer(scope side.Scope, key int64, o offer) {
	total, _ := offerBytes.Get(scope)
	offerBytes.Put(scope, max(total-o.size(), 0))
	offers.Delete(scope, key)
}

func encode(label string, id event.CampaignID, guard, rest string) chat.Button {
	return chat.Button{Label: names.Clip(label, command.MaxLabel), Data: string(id) + "|" + guard + "|" + rest}
}

// campaign returns the id of the Game, or "".
func (c *conversation) campaign() event.CampaignID {
	if c.Game == nil {
		return ""
	}
	return c.Game.ID
}

func (c *conversation) Offer(terms command.Terms, choices ...command.Choice) chat.Keyboard {
	if terms != (command.Terms{Moment: terms.Moment}) {
		return c.store(offer{Terms: terms}, choices)
	}
	guard := ""
	if terms.Moment != 0 {
		guard, terms.Once = strconv.FormatUint(uint64(terms.Moment), 10), true
	}
	buttons := make([]chat.Button, len(choices))
	for i, choice := range choices {
		if buttons[i] = encode(choice.Label, c.campaign(), guard, choice.Call.String()); len(buttons[i].Data) > chat.MaxData {
			return c.store(offer{Terms: terms}, choices)
		}
		buttons[i].Fleeting = terms.Moment != 0
	}
	return rows(buttons)
}

// ask returns buttons of which the sender may press one, in place of the message being handled.
func (c *conversation) ask(choices ...command.Choice) chat.Keyboard {
	o := offer{Terms: command.Terms{Only: c.From.ID, Once: true, Moment: c.moment}}
	if c.Message != nil {
		source := *c.Message
		source.Text, source.Edited = nil, false
		source.ReplyTo = identityOf(source.ReplyTo) // talk out of character is not to be stored
		o.Source = &source
	}
	return c.store(o, choices)
}

// store keeps an offer of some choices, drops those that have expired, and returns its buttons.
func (c *conversation) store(o offer, choices []command.Choice) chat.Keyboard {
	if len(choices) == 0 {
		return nil
	}
	id, scope := max(time.Now().UnixNano(), c.bot.lastOffer+1), c.work.Side.Of(c.campaign())
	c.bot.lastOffer = id
	dropOldOffers(scope, id)
	if slices.ContainsFunc(c.ArgText, func(span event.Span) bool { return span.Style != event.Style{} }) {
		o.Styled = c.ArgText
	}
	buttons := make([]chat.Button, len(choices))
	for i, choice := range choices {
		o.Commands = append(o.Commands, choice.Call.String())
		buttons[i] = encode(choice.Label, c.campaign(), "o"+strconv.FormatInt(id, 36), strconv.Itoa(i))
		buttons[i].Fleeting = o.Moment != 0
		if choice.Meant != 0 {
			o.Meant = append(o.Meant, choice.Meant)
		}
	}
	total, _ := offerBytes.Get(scope)
	offerBytes.Put(scope, total+o.size())
	offers.Put(scope, id, o)
	return rows(buttons)
}

// dropOldOffers makes room for an offer. It drops only so many at a time, to keep the update quick.
func dropOldOffers(scope side.Scope, now int64) {
	left := 100
	for key, o := range offers.All(scope) {
		if total, _ := offerBytes.Get(scope); left == 0 || time.Duration(now-key) < offerLife && total < maxOfferBytes {
			break
		}
		dropOffer(scope, key, o)
		left--
	}
}

// outdateButtons tells the relay, if the fight has moved on, that the buttons of its earlier turns are stale.
func (c *conversation) outdateButtons() {
	if c.Game == nil || c.State().Fight.Moment == c.opened {
		return
	}
	var told []chat.ID
	for _, task := range c.tasks {
		if s := task.Send; s != nil && !slices.Contains(told, s.Chat) {
			s.Outdates, told = true, append(told, s.Chat)
		}
	}
}

// rows packs buttons into rows whose labels, each as wide as the widest, fit a phone.
func rows(buttons []chat.Button) chat.Keyboard {
	var keyboard chat.Keyboard
	widest := 0
	for _, button := range buttons[:min(len(buttons), maxButtons)] {
		width := len([]rune(button.Label))
		last := len(keyboard) - 1
		if widest = max(widest, width); last < 0 || len(keyboard[last]) == maxPerRow || widest*(len(keyboard[last])+1) > rowWidth {
			keyboard, widest, last = append(keyboard, nil), width, last+1
		}
		keyboard[last] = append(keyboard[last], button)
	}
	return keyboard
}
