package story

import (
	"slices"
	"strconv"
	"strings"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/lobby"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/posts"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/play"
)

var keepName = command.NewName("conservar", "keep")

// anew has /conservar open the next session.
const anew command.Words = "nueva"

// keepButtons take offer n.
func keepButtons(c *command.Context, n int) chat.Keyboard {
	state, call := c.State(), keepName.With(command.Number(n))
	if state.Open {
		return c.Buttons(c.Choice("record.button.keep", call))
	}
	next := keepName.With(command.Number(n), anew).Labelled(c.P().Text("record.button.open", "N", state.Session+1))
	if state.Session == 0 {
		return c.Buttons(next)
	}
	return c.Buttons(call.Labelled(c.P().Text("record.button.append", "N", state.Session)), next)
}

// keep is /conservar. It records the held messages of an offer, or of the latest: for a GM all of them,
// and for a player their own.
func keep(c *command.Context) error {
	n, opens, err := keepArgs(c.ArgText.String())
	if err != nil {
		return err
	}
	h := current(c)
	at := len(h.Offers) - 1
	for at >= 0 && (h.Offers[at].Chat != c.Chat.ID || n != 0 && h.Offers[at].N != n) {
		at--
	}
	if at < 0 {
		return msg.Refuse("record.nothing_held")
	}
	o := &h.Offers[at]
	c.Game.Caller.Topic = o.Topic
	var others []heldKey
	kept := 0
	for _, key := range o.Messages {
		held, _ := heldMessages.Get(c.Game.Side, key)
		if _, plays := c.State().Voice(c.From.ID); !c.IsGM() && (held.From.ID != c.From.ID || !plays) {
			others = append(others, key)
			continue
		}
		heldMessages.Delete(c.Game.Side, key)
		if recorded, err := keepOne(c, &held.Message, opens || c.State().Session == 0); err != nil {
			return err
		} else if recorded {
			kept++
		}
	}
	if len(others) == len(o.Messages) {
		return msg.Refuse("record.not_yours")
	}
	if o.Messages, h.ToGMs, h.ToOthers = others, 0, 0; len(others) == 0 {
		h.Offers = slices.Delete(h.Offers, at, at+1)
	}
	h.store(c, c.Game.Side, c.Game.ID)
	confirmKept(c, kept, len(others))
	return nil
}

func keepArgs(typed string) (n int, opens bool, err error) {
	for word := range strings.FieldsSeq(names.Fold(typed)) {
		if word == string(anew) || word == "new" {
			opens = true
		} else if n, err = strconv.Atoi(word); err != nil {
			return 0, false, parse.ErrIncomplete
		}
	}
	return n, opens, nil
}

// keepOne records a held message, unless it has been added with /n or emptied by an edit meanwhile.
// Its [[rolls]] were made when it came.
func keepOne(c *command.Context, m *chat.Message, opens bool) (recorded bool, err error) {
	earlier, err := c.Recall(&chat.Message{ID: m.ID})
	if _, post := earlier.Post(); err != nil || post != nil && m.Part == 0 || c.State().IsBarred(m.From.ID) {
		return false, err
	}
	author, text := m.From.User, m.Text
	post, plays := c.State().Voice(author.ID)
	switch speech, said, quoted := npcSpeech(c, author.ID, text); {
	case m.From.Anonymous:
		post, author = event.Post{Kind: event.Narration}, c.From.User
	case quoted:
		post, text = speech, said
	case !plays:
		post = event.Post{Kind: event.Speech, Speaker: author.Name}
	}
	if len(text) == 0 && m.Media == nil {
		return false, nil
	}
	if post, err = posts.Fill(c, post, m, text); err != nil {
		return false, err
	}
	a := c.Game.Begin()
	if opens {
		a.EnsureSession()
	}
	return true, announce.FinishWith(c, a, a.TellLate(author, post), func(result play.Result) announce.Extra {
		if m.Part > 0 {
			c.Lobby.ChangePart(c.Game.ID, m, func(p *lobby.Part) { p.Action = result.Action })
		}
		return posts.Recorded(c, result, m, false)
	})
}

// confirmKept rewrites the offer once nothing is left of it, so that keeping adds no message to the chat.
func confirmKept(c *command.Context, kept, left int) {
	text := c.Text("record.kept", "N", kept, "Session", c.State().Session)
	if kept == 0 {
		text = c.Text("record.kept_already")
	}
	switch {
	case c.Press == nil:
		c.Reply(text, nil)
	case left == 0 && c.MayRewrite():
		c.Rewrite(text, nil)
	default:
		c.Answer(text.String(), false)
	}
}
