package chapter

import (
	"cmp"
	"slices"

	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/journal/told"
	"cronista/internal/locale"
)

// scene is blocks that stay in one message if they can. Its title is as stored, and is among them.
type scene struct {
	title  string
	blocks []chat.Block
}

func (w *writer) scenes(s *told.Session) []scene {
	var all []scene
	for _, page := range s.Pages {
		for _, next := range page.Scenes {
			switch {
			case next.Continued && len(all) > 0: // the site's pages are not ours
			case next.Aftermath:
				all = append(all, titled(w.p.Text("chronicle.aftermath")))
			case next.Title != "":
				all = append(all, titled(next.Title))
			case len(next.Blocks) == 0:
				continue
			case len(all) > 0:
				all = append(all, scene{blocks: []chat.Block{{Kind: chat.Divider}}})
			default:
				all = append(all, scene{})
			}
			last := &all[len(all)-1]
			last.blocks = append(last.blocks, w.blocks(next.Blocks)...)
		}
	}
	if summary := paragraphs(s.Summary); len(summary) > 0 {
		last := titled(w.p.Text("chronicle.recap"))
		last.blocks = append(last.blocks, summary...)
		all = append(all, last)
	}
	return all
}

func titled(title string) scene {
	return scene{title, []chat.Block{line(chat.Heading, event.Unmarked(title, plain))}}
}

func (w *writer) blocks(story []told.Block) []chat.Block {
	var all []chat.Block
	for _, next := range story {
		switch b := next.(type) {
		case *told.Post:
			all = w.appendPost(all, b)
		case *told.Dice:
			all = append(all, w.dice(b.Lines)...)
		case *told.Moment:
			all = append(all, line(chat.Paragraph, view.Bold(b.Icon+" "+b.Text)))
		case *told.Dawn:
			all = append(all, line(chat.Paragraph, view.Italic(b.Text)))
		case *told.Fight:
			all = append(all, w.fight(b)...)
		case *told.Exchange:
			summary := view.Bold(b.Round)
			if b.Round != "" && b.Summary != "" {
				summary = summary.Add(" · ", plain)
			}
			all = append(all, hold(chat.Fold, summary.Add(b.Summary, plain), w.lines(b.Lines))...)
		}
	}
	return all
}

// appendPost adds a post's pictures, and then its words: narration as prose, and anything else as a
// quotation that opens with whose it is.
func (w *writer) appendPost(all []chat.Block, post *told.Post) []chat.Block {
	var photos, words []chat.Block
	if post.Answers != nil {
		words = append(words, line(chat.Paragraph, view.Italic("↩ "+post.Answers.Text)))
		if post.Answers.Session != w.session {
			w.quotes = append(w.quotes, post.Answers.Place.Seq)
		}
	}
	for _, part := range post.Parts {
		for _, p := range part.Pictures {
			picture := &chat.Picture{Blob: p.SHA256, Covered: p.Covered, Missing: w.p.Text("chronicle.post.unreadable")}
			photos = append(photos, chat.Block{Kind: chat.Photo, Picture: picture})
		}
		text := view.Paragraphs(view.Italic(part.Missing), part.Text)
		if part.Retouched {
			text = text.Add(" ", plain).Add(w.p.Text("chronicle.post.retouched"), italic)
		}
		words = append(words, paragraphs(text)...)
	}
	if len(photos) > 1 {
		photos = hold(chat.Collage, nil, photos)
	}
	all = append(all, photos...)
	name := post.Name
	if post.Highlighted {
		name = "★ " + cmp.Or(name, w.p.Text("chronicle.post.highlight"))
	}
	if name == "" {
		return append(all, words...)
	}
	if last := len(all) - 1; post.Continues && last >= 0 && all[last].Kind == chat.Quotation {
		return append(all[:last], hold(chat.Quotation, nil, slices.Concat(all[last].Blocks, words))...)
	}
	if len(words) > 0 && words[0].Kind == chat.Paragraph {
		words[0].Text = view.Lines(view.Bold(name), words[0].Text)
	} else {
		words = slices.Insert(words, 0, line(chat.Paragraph, view.Bold(name)))
	}
	return append(all, hold(chat.Quotation, nil, words)...)
}

func (w *writer) fight(f *told.Fight) []chat.Block {
	all := slices.Concat([]chat.Block{line(chat.Subheading, event.Plain(f.Title))}, paragraphs(view.Italic(f.Sides)), w.blocks(f.Blocks))
	if f.End == nil {
		return all
	}
	outcome := view.Bold(f.End.Text)
	for _, sentence := range f.End.Toll {
		outcome = view.Lines(outcome, event.Plain(sentence))
	}
	return append(all, paragraphs(outcome)...)
}

// dice folds a run of rolls under their verdicts or, if there are many, under their number.
func (w *writer) dice(lines []told.Line) []chat.Block {
	const mostNamed = 3
	var rolls []*told.Roll
	for _, next := range lines {
		if roll, ok := next.(*told.Roll); ok && roll.Data != nil {
			rolls = append(rolls, roll)
		}
	}
	switch {
	case len(rolls) == 0:
		return w.lines(lines)
	case len(lines) == 1:
		return hold(chat.Fold, append(event.Plain("🎲 "), w.verdict(rolls[0])...), paragraphs(w.working(rolls[0])))
	case len(rolls) > mostNamed:
		return hold(chat.Fold, event.Plain("🎲 "+w.p.Text("publish.rolls", "N", len(rolls))), w.lines(lines))
	}
	summary := event.Plain("🎲 ")
	for i, roll := range rolls {
		if i > 0 {
			summary = summary.Add("; ", plain)
		}
		summary = append(summary, w.verdict(roll)...)
	}
	return hold(chat.Fold, summary, w.lines(lines))
}

func (w *writer) lines(lines []told.Line) []chat.Block {
	var all []chat.Block
	for _, next := range lines {
		var text event.Text
		switch l := next.(type) {
		case *told.Effect:
			text = view.Italic(l.Text)
		case *told.Roll:
			if text = view.Italic(w.p.Text("chronicle.roll.secret") + " " + w.p.RollNumber(l.N)); l.Data != nil {
				text = view.Lines(w.verdict(l), w.working(l))
			}
		}
		all = append(all, paragraphs(text)...)
	}
	return all
}

// verdict is "Winston · Escalar: éxito".
func (w *writer) verdict(roll *told.Roll) event.Text {
	r := roll.Data
	who, outcome := locale.Roller(r, roll.By), w.p.Outcome(r)
	if what := w.p.What(r); who == "" || what == "" {
		who += what
	} else {
		who += " · " + what
	}
	if r.Result.IsCritical() || r.Result == event.Fumble {
		outcome += " " + locale.Icon(r.Result)
	}
	text := event.Text{}.Add(who+": ", event.Style{Strike: roll.Undone}).Add(outcome, event.Style{Bold: true, Strike: roll.Undone})
	if roll.Undone {
		text = text.Add(" "+w.p.Text("chronicle.roll.undone"), plain)
	}
	if roll.Highlighted {
		text = text.Add(" ★", plain)
	}
	if r.Manual {
		text = text.Add(" ✋", plain)
	}
	return text
}

// working is a roll's motive and its sum, with the number that /auditar takes.
func (w *writer) working(roll *told.Roll) event.Text {
	r := roll.Data
	sum := w.p.Sum(r) + " = " + w.p.Score(r) + " · " + w.p.RollNumber(roll.N)
	return view.Lines(event.Unmarked(r.Motive, italic), event.Plain(sum), event.Plain(w.p.Remarks(r)))
}
