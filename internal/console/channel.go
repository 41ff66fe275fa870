package console

import (
	"context"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/relay"
)

// pickedChannel is the one that a picker gives.
const pickedChannel = "@cronicas"

// channelsSide holds the names of the channels that the bot has asked about.
const channelsSide = "console-channels"

// channel returns the channel with a name or an id. Any name is one, and is opened if need be.
func (c *Console) channel(name string) *room {
	username, named := strings.CutPrefix(strings.ToLower(name), "@")
	if !named {
		id, _ := strconv.ParseInt(name, 10, 64) // no chat has the id 0
		return c.rooms[chat.ID(id)]
	}
	sum := fnv.New32a()
	sum.Write([]byte(username))
	id := -event.FirstConsoleID/2 - chat.ID(sum.Sum32())
	if c.rooms[id] == nil {
		c.rooms[id] = &room{Chat: chat.Chat{ID: id, Title: username}, channel: username}
	}
	return c.rooms[id]
}

// Channel finds that the bot and the admin of the groups run every channel.
func (n network) Channel(_ context.Context, q chat.ChannelQuery) (chat.Channel, error) {
	r := n.channel(q.Name)
	if r == nil {
		return chat.Channel{Access: chat.Unseen}, nil
	}
	found := chat.Channel{ID: r.ID, Title: r.Title, Username: r.channel, Access: chat.Granted}
	if r.channel == "" {
		found.Access = chat.NotAChannel
	} else if q.User != UserID(admin) {
		found.Access = chat.PersonMayNot
	}
	// The game asks by id from now on, even of a later console.
	return found, n.config.Store.Update(func(tx *eventlog.Tx) error {
		if r.channel == "" {
			return nil
		}
		return tx.Side(channelsSide).Put([]byte("@"+r.channel), []byte{1})
	})
}

func (c *Console) pick(ctx context.Context, r *room, from *chat.Person, picker *chat.Picker) error {
	return c.step(ctx, chat.Update{Message: &chat.Message{
		Chat: r.Chat, ID: chat.MessageID(c.nextID()), From: *from, Time: c.Now(),
		Pick: &chat.Pick{Channel: c.channel(pickedChannel).ID, Request: picker.Request},
	}})
}

func (n network) Post(_ context.Context, p chat.Post) (chat.MessageID, error) {
	r, err := n.writable(p.Chat)
	if err != nil {
		return 0, err
	}
	notes := n.destination(r, p.Topic)
	at := slices.IndexFunc(r.messages, func(m *message) bool { return m.ID == p.Message })
	switch {
	case p.Message == 0:
		p.Message = chat.MessageID(n.nextID())
		r.messages = append(r.messages, &message{who: botName, Message: chat.Message{Chat: r.Chat, Topic: p.Topic, ID: p.Message, From: botPerson, Time: n.Now()}})
		notes = append(notes, n.screen.words.Text("console.published"))
	case at < 0:
		return 0, relay.ErrGone
	case p.Remove:
		r.messages = slices.Delete(r.messages, at, at+1)
		n.screen.note(append(notes, n.screen.words.Text("console.deleted")))
		return 0, nil
	case p.Content.Form == "":
		return p.Message, nil
	default:
		notes = append(notes, n.screen.words.Text("console.edited"))
	}
	n.show(r, notes, n.draw(p.Content.Blocks, "", "\n\n"), nil)
	return p.Message, nil
}

// blockMarks start the first line of a block, and insideMarks each line of those that it holds.
var (
	blockMarks  = map[chat.BlockKind]string{chat.Title: "# ", chat.Heading: "## ", chat.Subheading: "### ", chat.Divider: "⁂", chat.Footer: "— ", chat.Fold: "▾ "}
	insideMarks = map[chat.BlockKind]string{chat.Quotation: "│ ", chat.Fold: "  "}
)

// draw writes the blocks of a rich message as lines of text, with every fold open.
func (n network) draw(blocks []chat.Block, margin, between string) event.Text {
	var text event.Text
	for i, b := range blocks {
		if i > 0 {
			text = text.Add(between, event.Style{})
		}
		mark := blockMarks[b.Kind]
		if b.Picture != nil {
			mark = n.pictureMark(b.Picture) + " "
		}
		own := mark != "" || len(b.Text) > 0
		if own {
			text = text.Add(margin+mark, event.Style{})
		}
		for _, span := range b.Text {
			span.Text = strings.ReplaceAll(span.Text, "\n", "\n"+margin)
			text = append(text, span)
		}
		if own && len(b.Blocks) > 0 {
			text = text.Add("\n", event.Style{})
		}
		text = append(text, n.draw(b.Blocks, margin+insideMarks[b.Kind], "\n")...)
	}
	return text
}

func (n network) pictureMark(p *chat.Picture) string {
	if p.Covered {
		return n.screen.words.Text("console.covered_picture")
	}
	return n.screen.words.Text("console.picture")
}
