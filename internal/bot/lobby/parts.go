package lobby

import (
	"hash/crc32"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/side"
)

// parts holds what came of each message that had several posts or commands. It has none of their text.
const parts = side.Bucket[messageKey, Parts]("message-parts")

// Parts are those of one message, in order.
type Parts []Part

// Part is one post or command of a message.
type Part struct {
	// Command is the Spanish name of one that is no post. It is empty for plain text too.
	Command string `json:"command,omitempty"`
	// Aside is set for plain text that was wholly out of character.
	Aside bool `json:"aside,omitempty"`
	// Sum tells whether an edit has changed it.
	Sum    uint32         `json:"sum,omitempty"`
	Action event.ActionID `json:"action,omitempty"`
}

// Sum returns the Sum of a part with some text.
func Sum(text event.Text) uint32 { return crc32.ChecksumIEEE([]byte(text.String())) }

// At returns part n, counted from 1, or the zero Part.
func (ps Parts) At(n int) Part {
	if n > len(ps) {
		return Part{}
	}
	return ps[n-1]
}

// Actions returns those that the parts caused.
func (ps Parts) Actions() []event.ActionID {
	var actions []event.ActionID
	for _, p := range ps {
		if p.Action != 0 {
			actions = append(actions, p.Action)
		}
	}
	return actions
}

// Parts returns those of a message, or nil if it was all one.
func (l *Lobby) Parts(id event.CampaignID, in chat.ID, message chat.MessageID) Parts {
	all, _ := parts.Get(l.work.Side.Of(id), messageKey{in, int64(message)})
	return all
}

// SetParts replaces those of a message.
func (l *Lobby) SetParts(id event.CampaignID, m *chat.Message, all Parts) {
	parts.Put(l.work.Side.Of(id), messageKey{m.Chat.ID, int64(m.ID)}, all)
}

// ChangePart changes what is remembered of m, which is a part.
func (l *Lobby) ChangePart(id event.CampaignID, m *chat.Message, change func(*Part)) {
	all := l.Parts(id, m.Chat.ID, m.ID)
	all = append(all, make(Parts, max(m.Part-len(all), 0))...)
	change(&all[m.Part-1])
	l.SetParts(id, m, all)
}

// NoteCause remembers the action that a message, or a part of one, caused. Of several, the first stands.
func (l *Lobby) NoteCause(tag chat.Tag, m *chat.Message) {
	l.NoteMessage(tag, m.Chat.ID, m.ID)
	if m.Part > 0 && l.Parts(tag.Campaign, m.Chat.ID, m.ID).At(m.Part).Action == 0 {
		l.ChangePart(tag.Campaign, m, func(p *Part) { p.Action = tag.Action })
	}
}
