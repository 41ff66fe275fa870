package chronicle

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"cronista/internal/event"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/recap"
)

// passageKind says how some beats are set on the page.
type passageKind int

const (
	told     passageKind = iota // a post, or several in a row by one speaker
	reckoned                    // rolls and quiet effects
	marked                      // an effect that stands out
	fought                      // a fight, or the part of it in one scene
)

// passage is neighbouring beats that are set as one block.
type passage struct {
	kind  passageKind
	beats []*beat
}

func (b *beat) kind() passageKind {
	switch data := b.Data.(type) {
	case *event.Post:
		return told
	case *event.Effect:
		if b.turn != nil || data.Kind == event.NewDay {
			return marked
		}
	}
	return reckoned
}

// passages groups beats. With byFight, all those of one fight make a single passage.
func (b *book) passages(beats []*beat, byFight bool) []passage {
	var all []passage
	for i, next := range beats {
		kind := next.kind()
		if byFight && next.fight != nil {
			kind = fought
		}
		if last := len(all) - 1; last >= 0 && all[last].kind == kind && b.continues(kind, beats[i-1], next) {
			all[last].beats = beats[i-len(all[last].beats) : i+1]
		} else {
			all = append(all, passage{kind, beats[i : i+1]})
		}
	}
	return all
}

func (b *book) continues(kind passageKind, previous, next *beat) bool {
	switch kind {
	case fought:
		return previous.fight == next.fight
	case told:
		return b.sameSpeech(previous, next)
	default:
		return kind == reckoned
	}
}

func (b *book) writeScenes(pg *page, scenes []*scene) {
	// A story is laid out as a grid, and browsers limit a grid's rows.
	const mostPassages = 500
	for i, s := range scenes {
		switch {
		case s.aftermath:
			pg.Heading(2, "", b.say("chronicle.aftermath"))
		case s.title != "":
			pg.Heading(2, s.anchor, markdown.Escape(s.title))
		case i > 0:
			pg.Add("* * *")
		}
		class := "story"
		if len(s.beats) > 0 && b.takesInitial(s.beats[0]) {
			class = "story opening"
		}
		for some := range slices.Chunk(b.passages(s.beats, true), mostPassages) {
			pg.Open(markdown.Mark{Class: class})
			b.writePassages(pg, some)
			pg.Close()
			class = "story"
		}
	}
}

// takesInitial reports whether a scene's first beat is prose that can bear a large first letter.
func (b *book) takesInitial(first *beat) bool {
	const shortest = 120
	post, ok := first.Data.(*event.Post)
	if !ok || post.Kind != event.Narration || post.Media != "" || len(post.Text) == 0 {
		return false
	}
	span := post.Text[0]
	letter, _ := utf8.DecodeRuneInString(span.Text)
	return unicode.IsUpper(letter) && span.Style == (event.Style{}) && span.Roll == 0 && len(firstLine(post.Text.String())) >= shortest
}

func (b *book) writePassages(pg *page, all []passage) {
	for i, p := range all {
		switch p.kind {
		case told:
			b.writePosts(pg, p.beats)
		case marked:
			b.writeMarked(pg, p.beats[0])
		case fought:
			b.writeFight(pg, p.beats)
		case reckoned:
			pg.Open(markdown.Mark{Class: diceClass(all, i)})
			b.writeDice(pg, p.beats)
			pg.Close()
		}
	}
}

// diceClass puts a few rolls in the margin of the post before them, and lets them run on beside
// the next if that leaves its margin free. A long run of them stays in the column.
func diceClass(all []passage, i int) string {
	const mostInMargin = 4
	switch {
	case i == 0 || all[i-1].kind != told || len(all[i].beats) > mostInMargin:
		return "dice"
	case i+1 < len(all) && (i+2 == len(all) || all[i+2].kind != reckoned):
		return "dice margin tall"
	default:
		return "dice margin"
	}
}

func (b *book) writeDice(pg *page, beats []*beat) {
	pg.dice = true
	for _, next := range beats {
		switch data := next.Data.(type) {
		case *event.Roll:
			b.writeRoll(pg, next, data)
		case *event.SecretRoll:
			b.writeSecretRoll(pg, data)
		case *event.Effect:
			b.writeEffect(pg, next, data)
		}
	}
}

func (b *book) writeEffect(pg *page, next *beat, effect *event.Effect) {
	mark := markdown.Mark{Class: "effect"}
	if next.turn != nil {
		mark.ID = next.turn.Anchor
	}
	// The table knows of an NPC's wound, but not its figures.
	pg.Add(b.flag(mark.Italic(markdown.Escape(b.p.Effect(effect))), !next.Open()))
}

func (b *book) writeMarked(pg *page, next *beat) {
	effect, _ := next.Data.(*event.Effect)
	if next.turn == nil {
		pg.Add(markdown.Mark{Class: "dawn"}.Italic(markdown.Escape(b.p.Effect(effect))))
		return
	}
	if effect.Kind == event.Hurt && !effect.Veiled && next.fight == nil {
		pg.Open(markdown.Mark{Class: "dice"})
		b.writeDice(pg, []*beat{wound(next, effect)})
		pg.Close()
	}
	mark := markdown.Mark{Class: "turn", ID: next.turn.Anchor}
	if next.turn.Weight == recap.Grave {
		mark.Class = "turn grave"
	}
	pg.Add(b.flag(mark.Bold(markdown.Escape(next.turn.Icon+" "+next.turn.Text)), next.Secret))
}

// wound returns the figures of a blow that felled someone, without the fall.
func wound(fall *beat, effect *event.Effect) *beat {
	figures, quiet := *effect, *fall
	figures.Was = figures.Status
	quiet.Data, quiet.turn = &figures, nil
	return &quiet
}
