package lobby

import (
	"slices"

	"cronista/internal/chat"
	"cronista/internal/side"
)

// refusals holds each speaker's latest refused commands, which they may mend by editing them.
const (
	refusals     = side.Bucket[chat.Seat, []refused]("refusals")
	keptRefusals = 5
)

type refused struct {
	Message chat.MessageID `json:"message"`
	// Sum tells a real edit from one that changed nothing.
	Sum uint32 `json:"sum"`
}

func refusalOf(m *chat.Message) (chat.Seat, refused) {
	return chat.Seat{Chat: m.Chat.ID, User: m.From.ID}, refused{m.ID, Sum(m.Text)}
}

// NoteRefusal remembers that a message was refused.
func (l *Lobby) NoteRefusal(m *chat.Message) {
	if speaker, r := refusalOf(m); !m.Edited && speaker.User != 0 {
		latest, _ := refusals.Get(l.Shared(), speaker)
		refusals.Put(l.Shared(), speaker, append(latest[max(len(latest)-keptRefusals+1, 0):], r))
	}
}

// NoteEdit remembers a refused message's new text, and reports whether the edit gave it one.
func (l *Lobby) NoteEdit(m *chat.Message) bool {
	speaker, now := refusalOf(m)
	latest, _ := refusals.Get(l.Shared(), speaker)
	at := slices.IndexFunc(latest, func(r refused) bool { return r.Message == m.ID })
	if at < 0 || latest[at] == now {
		return false
	}
	latest[at] = now
	refusals.Put(l.Shared(), speaker, latest)
	return true
}
