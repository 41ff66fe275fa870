package edits

import (
	"cmp"
	"strings"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/told"
	"cronista/internal/locale"
)

// A card shows one part to be mended, and a sheet lists a session's. Each starts with its mark.
const (
	CardMark  = "✏️"
	SheetMark = "🧹"
)

// AnswersCard reports a reply to one of the bot's cards or sheets, which is meant as a correction.
func AnswersCard(m *chat.Message) bool {
	if m.ReplyTo == nil || !m.ReplyTo.From.Bot || m.Media != nil || m.Forwarded {
		return false
	}
	answered := m.ReplyTo.Text.String()
	return strings.HasPrefix(answered, CardMark) || strings.HasPrefix(answered, SheetMark)
}

// Excerpt returns about length characters of a text on one line, from a little before a byte offset,
// with its spoilers masked.
func Excerpt(text event.Text, from, length int) string {
	whole := text.String()
	start := strings.LastIndexAny(whole[:max(min(from, len(whole))-length/4, 0)], " \n") + 1
	if start == 0 || len(whole) <= length {
		return told.Excerpt(text, length)
	}
	return "…" + told.Excerpt(text.Slice(start, len(whole)), length)
}

// Label says what a part is: who speaks, or which heading.
func Label(p locale.Printer, part Part) string {
	switch {
	case part.Post == nil:
		return p.Text("mend.label." + string(part.Of))
	case part.Post.Kind == event.Speech:
		return part.Post.Speaker
	default:
		return p.Text("mend.label." + string(part.Post.Kind))
	}
}

// Line words a part in about length characters, from a little before a byte offset.
func Line(p locale.Printer, part Part, from, length int) string {
	words := Excerpt(part.Text, from, length)
	if part.Post != nil && part.Post.Media != "" {
		words = markdown.Join(" ", "["+told.Media(p, part.Post.Media)+"]", words)
	}
	return Label(p, part) + ": " + cmp.Or(words, "…")
}
