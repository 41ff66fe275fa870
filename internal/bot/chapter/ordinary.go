package chapter

import (
	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
)

// ordinary renders a chapter as texts and photos. Headings are bold, and a fold is a quotation under
// its summary.
func ordinary(front []chat.Block, scenes []scene) []chat.Content {
	var m messages
	m.blocks(front)
	for _, s := range scenes {
		if len(m.text.String()) > chat.MaxText/2 {
			m.end()
		}
		m.blocks(s.blocks)
	}
	m.end()
	return m.done
}

type messages struct {
	done []chat.Content
	// text is the message being filled.
	text event.Text
}

func (m *messages) end() {
	if len(m.text) > 0 {
		m.done = append(m.done, chat.Content{Form: chat.AsText, Blocks: []chat.Block{{Kind: chat.Paragraph, Text: m.text}}})
	}
	m.text = nil
}

func (m *messages) add(text event.Text) {
	for _, piece := range cut(text) {
		if !fits(view.Paragraphs(m.text, piece)) {
			m.end()
		}
		m.text = view.Paragraphs(m.text, piece)
	}
}

func (m *messages) blocks(blocks []chat.Block) {
	for _, b := range blocks {
		switch b.Kind {
		case chat.Photo:
			m.end()
			m.done = append(m.done, chat.Content{Form: chat.AsPhoto, Blocks: []chat.Block{{Kind: chat.Photo, Picture: new(*b.Picture)}}})
		case chat.Quotation, chat.Collage:
			m.blocks(b.Blocks)
		case chat.Fold:
			var inside event.Text
			for _, held := range b.Blocks {
				inside = view.Lines(inside, held.Text)
			}
			m.add(view.Lines(b.Text, restyle(inside, func(s *event.Style) { s.Quote = true })))
		case chat.Title, chat.Heading, chat.Subheading:
			m.add(restyle(b.Text, func(s *event.Style) { s.Bold = true }))
		case chat.Divider:
			m.add(event.Plain("⁂"))
		default:
			m.add(b.Text)
		}
	}
}

func restyle(text event.Text, change func(*event.Style)) event.Text {
	changed := make(event.Text, len(text))
	for i, span := range text {
		change(&span.Style)
		changed[i] = span
	}
	return changed
}
