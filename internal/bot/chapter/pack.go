package chapter

import (
	"slices"

	"cronista/internal/chat"
	"cronista/internal/event"
)

// size is what some blocks take of a rich message. Text is in bytes, which is the strictest way to
// read Telegram's "characters".
type size struct{ text, blocks, pictures int }

var (
	// partSize leaves room for a part's number and its link. Its pictures are in memory together, so
	// they are fewer than Telegram allows.
	partSize = size{chat.MaxRichText - 2500, chat.MaxRichBlocks - 10, 20}
	// heldSize is the most that one block holds, so that any fits in a part.
	heldSize = size{14_000, 100, 10}
)

func measure(blocks ...chat.Block) (s size) {
	for b := range (chat.Content{Blocks: blocks}).All() {
		s.blocks++
		for _, span := range b.Text {
			s.text += len(span.Text)
		}
		if b.Picture != nil {
			s.text, s.pictures = s.text+len(b.Picture.Missing), s.pictures+1
		}
	}
	return s
}

func (s size) plus(other size) size {
	return size{s.text + other.text, s.blocks + other.blocks, s.pictures + other.pictures}
}

func (s size) within(limit size) bool {
	return s.text <= limit.text && s.blocks <= limit.blocks && s.pictures <= limit.pictures
}

// hold puts blocks inside one of a kind or, if they are too many, inside several.
func hold(kind chat.BlockKind, summary event.Text, blocks []chat.Block) []chat.Block {
	var all []chat.Block
	var used size
	for _, b := range blocks {
		next := measure(b)
		if used = used.plus(next); len(all) == 0 || !used.within(heldSize) {
			all, used = append(all, line(kind, summary)), next
		}
		last := &all[len(all)-1]
		last.Blocks = append(last.Blocks, b)
	}
	return all
}

// pack shares scenes out among rich messages. It cuts inside a scene only if no message could hold it.
func (w *writer) pack(front []chat.Block, scenes []scene) [][]chat.Block {
	parts, used := [][]chat.Block{slices.Clone(front)}, measure(front...)
	add := func(b chat.Block) {
		parts[len(parts)-1], used = append(parts[len(parts)-1], b), used.plus(measure(b))
	}
	turn := func() { parts, used = append(parts, nil), size{} }
	for i, s := range scenes {
		if i > 0 && !used.plus(measure(s.blocks...)).within(partSize) {
			turn()
		}
		for _, b := range s.blocks {
			if !used.plus(measure(b)).within(partSize) {
				if turn(); s.title != "" {
					add(line(chat.Heading, event.Unmarked(w.p.Text("chronicle.continued", "Title", s.title), plain)))
				}
			}
			add(b)
		}
	}
	return parts
}
