package memo

import (
	"encoding/binary"
	"fmt"
	"slices"

	"cronista/internal/bot/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
)

// Each message that causes an action or tells of one is remembered, so that a reply can name it.
// Filing two a roll under their campaign would double the pages that a busy batch writes. So they are
// first appended to one list for all campaigns, which is filed away whenever it gets this long.
const maxUnfiled = 16_384

// The unfiled list has a note under each key. A campaign's own has, under each, all the notes that
// were filed together, without their campaign.
const unfiledShelf, filedShelf = "unfiled-messages", "messages"

// MessageKey names a message. Its id alone would not, since a group that gets a new id counts again.
type MessageKey struct {
	Chat    chat.ID
	Message int64
}

// Key returns a message's key.
func Key(in chat.ID, message chat.MessageID) MessageKey { return MessageKey{in, int64(message)} }

type note struct {
	campaign event.CampaignID
	message  MessageKey
	action   event.ActionID
}

// A note is stored as three big-endian numbers of 8 bytes, and then its campaign's id.
const noteHead = 24

func (n note) encode() []byte {
	stored := make([]byte, 0, noteHead+len(n.campaign))
	for _, number := range []uint64{uint64(n.message.Chat), uint64(n.message.Message), uint64(n.action)} {
		stored = binary.BigEndian.AppendUint64(stored, number)
	}
	return append(stored, n.campaign...)
}

func decodeNote(stored []byte) note {
	if len(stored) < noteHead {
		return note{}
	}
	number := func(i int) uint64 { return binary.BigEndian.Uint64(stored[8*i:]) }
	return note{event.CampaignID(stored[noteHead:]), MessageKey{chat.ID(number(0)), int64(number(1))}, event.ActionID(number(2))}
}

func (p *Pad) posts(id event.CampaignID) Shelf[MessageKey, event.ActionID] {
	return shelf[MessageKey, event.ActionID](p, id, "posts")
}

// NoteMessage remembers the action that a message caused or told of.
func (p *Pad) NoteMessage(id event.CampaignID, message MessageKey, action event.ActionID) {
	p.notes = append(p.notes, note{id, message, action})
}

// NotePost remembers the message that a post was taken from. That outranks any other note of it.
func (p *Pad) NotePost(id event.CampaignID, message MessageKey, action event.ActionID) {
	p.posts(id).Put(message, action)
}

// ActionOf returns the action first noted for a message, or 0. For all but posts it is a search, of
// 24 bytes a message, which only a reply or an edit asks for.
func (p *Pad) ActionOf(id event.CampaignID, message MessageKey) event.ActionID {
	if action, isPost := p.posts(id).Get(message); isPost {
		return action
	}
	for _, bundle := range p.side(id, filedShelf).All() {
		for stored := range slices.Chunk(bundle, noteHead) {
			if n := decodeNote(stored); n.message == message {
				return n.action
			}
		}
	}
	for _, stored := range p.side("", unfiledShelf).All() {
		if n := decodeNote(stored); n.message == message && n.campaign == id {
			return n.action
		}
	}
	return 0
}

// appendTo puts a value at the end of a side bucket, and returns its place.
func appendTo(side eventlog.Side, value []byte) (uint64, error) {
	place, err := side.Next()
	if err != nil {
		return 0, err
	}
	return place, side.Put(binary.BigEndian.AppendUint64(nil, place), value)
}

func (p *Pad) store(n note) error {
	place, err := appendTo(p.side("", unfiledShelf), n.encode())
	if err == nil && place >= maxUnfiled {
		err = p.fileAway()
	}
	if err != nil {
		return fmt.Errorf("note a message: %w", err)
	}
	return nil
}

func (p *Pad) fileAway() error {
	unfiled, bundles := p.side("", unfiledShelf), map[event.CampaignID][]byte{}
	for _, stored := range unfiled.All() {
		if id := decodeNote(stored).campaign; id != "" {
			bundles[id] = append(bundles[id], stored[:noteHead]...)
		}
	}
	for id, bundle := range bundles {
		if _, exists := p.Home(id).Get(The); !exists {
			continue // it has been erased
		}
		if _, err := appendTo(p.side(id, filedShelf), bundle); err != nil {
			return err
		}
	}
	return unfiled.Clear()
}
