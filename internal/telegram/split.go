package telegram

import (
	"strings"
	"unicode/utf16"

	"cronista/internal/chat"
	"cronista/internal/event"
)

// maxText is the length of a message, in UTF-16 units.
const maxText = 4096

// Split implements relay.Network. The first part has the quote, the document and the fallback, and
// the last has the buttons.
func (c *Client) Split(s chat.Send) []chat.Send {
	limit := maxText
	if s.Document != nil || s.Photo != nil {
		limit = chat.MaxCaption
	}
	if _, whole := chat.Fit(s.Text, limit); whole {
		return []chat.Send{s}
	}
	var parts []chat.Send
	part := s
	part.Buttons = nil
	for rest := s.Text.TrimSpace(); len(rest) > 0 || len(parts) == 0; limit = maxText {
		end, _ := chat.Fit(rest, limit)
		part.Text = rest.Slice(0, end).TrimSpace()
		parts = append(parts, part)
		rest = rest.Slice(end, len(rest.String())).TrimSpace()
		part = chat.Send{Chat: s.Chat, Topic: s.Topic, Tag: s.Tag}
	}
	parts[len(parts)-1].Buttons = s.Buttons
	return parts
}

// shorten cuts s to at most limit units, ending it with an ellipsis if it was longer.
func shorten(s string, limit int) string {
	if _, whole := chat.Fit(event.Plain(s), limit); whole {
		return s
	}
	units := utf16.Encode([]rune(s))[:limit-1]
	return strings.TrimSuffix(string(utf16.Decode(units)), "\ufffd") + "…"
}
