package chronicle

import (
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/verify"
)

func (b *book) audit() *page {
	title := b.p.Text("verify.page.title")
	pg := b.newPage(auditPage, title)
	b.writeTitle(pg, "", title)
	pg.Add(markdown.Markup(verify.Explanation(b.p)))
	pg.auditForm = true
	return pg
}
