// Package chapter renders a told session as messages that read inside Telegram. It is always the
// players' edition. Each chapter comes twice: as rich messages, and as ordinary ones to fall back on.
package chapter

import (
	"strings"

	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/recap"
	"cronista/internal/journal/told"
	"cronista/internal/locale"
	"cronista/internal/msg"
)

// maxParts bounds what one session can cost: about two novels, or 800 pictures.
const maxParts = 40

// Chapter is a session, or its recap, ready to post. Each message has room left for a link to the next.
type Chapter struct {
	Rich, Ordinary []chat.Content
	// Heading names the session, and Opening is its first line, with spoilers masked.
	Heading, Opening string
	Pictures         int
	// Quotes has the Seq of each post of an earlier session that it quotes.
	Quotes []uint64
}

// Story renders session n. One that does not exist, is empty or is far too long is a refusal.
func Story(l *journal.Log, n int) (Chapter, error) {
	s, err := tell(l, n)
	if err != nil {
		return Chapter{}, err
	}
	w := &writer{p: l.Printer(), session: n}
	return w.compose(s, w.front(l, s), w.scenes(s))
}

// Recap is Story for the session's recap alone.
func Recap(l *journal.Log, n int) (Chapter, error) {
	s, err := tell(l, n)
	if err != nil {
		return Chapter{}, err
	}
	text, err := recap.Chat(l, event.Viewer{}, n)
	if err != nil {
		return Chapter{}, err
	}
	whole := text.String()
	heading, _, _ := strings.Cut(whole, "\n")
	front := []chat.Block{line(chat.Title, text.Slice(0, len(heading))), line(chat.Paragraph, event.Unmarked(l.Title(), italic))}
	w := &writer{p: l.Printer(), session: n}
	return w.compose(s, front, []scene{{blocks: paragraphs(text.Slice(len(heading), len(whole)))}})
}

func tell(l *journal.Log, n int) (*told.Session, error) {
	s, err := told.One(l, event.Viewer{}, n)
	if err == nil && s.Empty {
		return nil, msg.Refuse("publish.empty", "N", n)
	}
	return s, err
}

type writer struct {
	p       locale.Printer
	session int
	quotes  []uint64
}

var plain, bold, italic = event.Style{}, event.Style{Bold: true}, event.Style{Italic: true}

func (w *writer) compose(s *told.Session, front []chat.Block, scenes []scene) (Chapter, error) {
	heading := told.Heading(w.p, s.Session)
	c := Chapter{Heading: event.Masked(heading), Opening: s.Opening, Quotes: w.quotes}
	parts := w.pack(front, scenes)
	if len(parts) > maxParts {
		return c, msg.Refuse("publish.too_long", "N", s.N, "Most", maxParts)
	}
	for i, blocks := range parts {
		if i > 0 {
			number := w.p.Text("chronicle.part", "Number", i+1, "All", len(parts))
			blocks = append([]chat.Block{line(chat.Footer, event.Unmarked(heading, plain).Add(" · "+number, plain))}, blocks...)
		}
		c.Rich, c.Pictures = append(c.Rich, chat.Content{Form: chat.AsRich, Blocks: blocks}), c.Pictures+measure(blocks...).pictures
	}
	c.Ordinary = ordinary(front, scenes)
	return c, nil
}

// front is the title, and under it the campaign, the date and who was there.
func (w *writer) front(l *journal.Log, s *told.Session) []chat.Block {
	dateline := event.Unmarked(l.Title(), italic).Add(" · "+recap.Dateline(l, s), italic)
	return []chat.Block{line(chat.Title, event.Unmarked(told.Heading(w.p, s.Session), plain)), line(chat.Paragraph, dateline)}
}

// Linked returns a message that ends with a link to the next. A photo has no room for one.
func Linked(c chat.Content, p locale.Printer, url string) chat.Content {
	link := event.Text{}.Add(p.Text("publish.next"), event.Style{URL: url})
	switch c.Form {
	case chat.AsRich:
		c.Blocks = append(c.Blocks[:len(c.Blocks):len(c.Blocks)], chat.Block{Kind: chat.Paragraph, Text: link})
	case chat.AsText:
		c.Blocks = []chat.Block{{Kind: chat.Paragraph, Text: view.Paragraphs(c.Blocks[0].Text, link)}}
	}
	return c
}

// Stub returns what takes the place of a message that is too old to delete.
func Stub(form chat.Form, p locale.Printer) chat.Content {
	if form == chat.AsPhoto {
		return chat.Content{Form: form, Blocks: []chat.Block{{Kind: chat.Photo, Picture: &chat.Picture{Missing: p.Text("publish.stub")}}}}
	}
	return chat.Content{Form: form, Blocks: []chat.Block{{Kind: chat.Paragraph, Text: view.Italic(p.Text("publish.stub"))}}}
}
