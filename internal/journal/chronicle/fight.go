package chronicle

import (
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/told"
)

func (b *book) writeFight(pg *page, f *told.Fight) {
	pg.Open(markdown.Mark{Class: "fight"})
	pg.Add(lines(markdown.Mark{Class: "fight-title"}.Bold(markdown.Escape(f.Title)), unbroken(f.Sides)))
	b.writePassages(pg, passages(f.Blocks))
	if f.End != nil {
		outcome := []markdown.Markup{markdown.Mark{Class: "outcome", ID: f.End.Place.Anchor()}.Bold(markdown.Escape(f.End.Text))}
		for _, sentence := range f.End.Toll {
			outcome = append(outcome, unbroken(sentence))
		}
		pg.Add(lines(outcome...))
	}
	pg.Close()
}

// writeExchange folds the dice under what came of them.
func (b *book) writeExchange(pg *page, x *told.Exchange) {
	mark, summary := markdown.Mark{Class: "round later"}, markdown.Plain(x.Summary)
	if x.Round != "" {
		mark.Class, summary = "round", markdown.Join(" ", "<b>"+markdown.Plain(x.Round)+"</b>", summary)
	}
	pg.Fold(mark, summary)
	b.writeLines(pg, x.Lines)
	pg.EndFold()
}
