package chronicle

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cronista/internal/event"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/told"
)

// passage is the blocks that are laid out as one: a post with those that continue it, or any other alone.
type passage []told.Block

func passages(blocks []told.Block) []passage {
	var all []passage
	for i, block := range blocks {
		if post, ok := block.(*told.Post); ok && post.Continues {
			all[len(all)-1] = blocks[i-len(all[len(all)-1]) : i+1]
		} else {
			all = append(all, blocks[i:i+1])
		}
	}
	return all
}

func is[T told.Block](p passage) bool {
	_, ok := p[0].(T)
	return ok
}

func (b *book) writeScenes(pg *page, scenes []*told.Scene) {
	// A story is laid out as a grid, and browsers limit a grid's rows.
	const mostPassages = 500
	for i, s := range scenes {
		if !s.Continued {
			pg.links.NewScene()
		}
		switch {
		case s.Continued && i > 0:
		case s.Aftermath:
			pg.Heading(2, "", b.say("chronicle.aftermath"))
		case s.Continued && s.Title != "":
			pg.Heading(2, "", markdown.Title(b.p.Text("chronicle.continued", "Title", s.Title)))
		case s.Title != "":
			pg.Heading(2, s.Place.Anchor(), markdown.Title(s.Title))
		case i > 0:
			pg.Add("* * *")
		}
		class := "story"
		if len(s.Blocks) > 0 && !s.Continued && takesDropCap(s.Blocks[0]) {
			class = "story opening"
		}
		for some := range slices.Chunk(passages(s.Blocks), mostPassages) {
			pg.Open(markdown.Mark{Class: class})
			b.writePassages(pg, some)
			pg.Close()
			class = "story"
		}
	}
}

// takesDropCap reports whether a scene's first block is narration long and plain enough for a drop cap.
func takesDropCap(first told.Block) bool {
	const shortest = 120
	post, ok := first.(*told.Post)
	if !ok || post.Kind != event.Narration || hasMedia(post) || len(post.Parts[0].Text) == 0 {
		return false
	}
	text := post.Parts[0].Text
	firstLine, _, _ := strings.Cut(text.String(), "\n")
	letter, _ := utf8.DecodeRuneInString(text[0].Text)
	return unicode.IsUpper(letter) && text[0].Style == (event.Style{}) && text[0].Roll == 0 && len(firstLine) >= shortest
}

func (b *book) writePassages(pg *page, all []passage) {
	for i := range all {
		b.writePassage(pg, all, i)
	}
}

func (b *book) writePassage(pg *page, all []passage, i int) {
	switch block := all[i][0].(type) {
	case *told.Post:
		b.writePosts(pg, all[i])
	case *told.Moment:
		b.writeMoment(pg, block)
	case *told.Dawn:
		pg.Add(markdown.Mark{Class: "dawn"}.Italic(markdown.Escape(block.Text)))
	case *told.Fight:
		b.writeFight(pg, block)
	case *told.Exchange:
		b.writeExchange(pg, block)
	case *told.Dice:
		pg.Open(markdown.Mark{Class: diceClass(all, i, len(block.Lines))})
		b.writeLines(pg, block.Lines)
		pg.Close()
	}
}

// diceClass puts a few rolls in the margin of the post before them, and lets them run on beside
// the next if that leaves its margin free. A long run of them stays in the column.
func diceClass(all []passage, i, lines int) string {
	const mostInMargin = 4
	switch {
	case i == 0 || !is[*told.Post](all[i-1]) || lines > mostInMargin:
		return "dice"
	case i+1 < len(all) && (i+2 == len(all) || !is[*told.Dice](all[i+2])):
		return "dice margin tall"
	default:
		return "dice margin"
	}
}

func (b *book) writeLines(pg *page, all []told.Line) {
	pg.dice = true
	for _, next := range all {
		switch line := next.(type) {
		case *told.Roll:
			b.writeRoll(pg, line)
		case *told.Effect:
			pg.Add(b.flag(markdown.Mark{Class: "effect", ID: line.Place.Anchor()}.Italic(markdown.Escape(line.Text)), line.Secret))
		}
	}
}

func (b *book) writeMoment(pg *page, m *told.Moment) {
	mark := markdown.Mark{Class: "turn", ID: m.Place.Anchor()}
	if m.Weight.OfThePlayers() {
		mark.Class = "turn grave"
	}
	pg.Add(b.flag(mark.Bold(markdown.Escape(m.Icon+" "+m.Text)), m.Secret))
}
