package chronicle

import (
	"cmp"
	"strconv"

	"cronista/internal/journal"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/told"
)

// index returns the front page, whose cover may be nil. Call it after writeChapters.
func (b *book) index(cover *told.Picture) *page {
	state := &b.teller.State
	pg := b.newPage(indexPage, "")
	b.writeTitle(pg, markdown.Escape(state.Rules.In(b.p.Language())), cmp.Or(b.log.Title(), b.title()))
	gms := state.Credits()
	dateline := markdown.Mark{Class: "dateline"}.Italic(markdown.Escape(told.Days(b.p, b.zone, b.span())))
	if len(gms) > 0 {
		dateline += "\\\n" + b.say("chronicle.run_by", "N", len(gms), "Names", gms)
	}
	pg.Add(lines(dateline, markdown.Escape(told.Imported(b.log))))
	if cover != nil {
		pg.Open(markdown.Mark{Class: "figure frontispiece"})
		pg.Add(b.photo(pg, *cover))
		pg.Close()
	}

	pg.Heading(2, "", b.say("chronicle.sessions"))
	for _, entry := range b.contents {
		b.writeEntry(pg, entry)
	}
	if len(b.log.Sessions()) == 0 {
		pg.Add(b.say("recap.no_sessions"))
	} else if len(b.contents) == 0 {
		pg.Add(b.say("chronicle.nothing_yet"))
	}
	b.writeCast(pg)
	if b.hasWiki() {
		pg.Add(markdown.Link(b.say("wiki.title"), b.out.href(wikiPage, "")) + ": " + b.say("wiki.blurb", "N", len(b.wiki.Articles)))
	}
	b.writeHouseRules(pg)
	if b.appendices {
		pg.Heading(2, "", b.say("chronicle.the_dice"))
		pg.List([]markdown.Markup{
			markdown.Link(b.say("verify.page.all_rolls"), b.out.href(auditPage, rollsAnchor)) + ": " + b.say("chronicle.audit.rolls_blurb"),
			markdown.Link(b.say("luck.title"), b.out.href(luckPage, "")) + ": " + b.say("chronicle.luck.blurb"),
			markdown.Link(b.say("chronicle.audit.name"), b.out.href(auditPage, "")) + ": " + b.say("chronicle.audit.blurb"),
		})
	}
	if b.live {
		b.offerDownloads(pg)
	}
	return pg
}

// span returns the stretch of time that the edition covers, as a session.
func (b *book) span() journal.Session {
	started, _ := b.log.Span()
	whole := journal.Session{Start: started}
	for _, entry := range b.contents {
		if entry.N > 0 && whole.N == 0 {
			whole = entry.Session
		}
		whole.End = cmp.Or(entry.End, entry.Start)
	}
	return whole
}

// writeEntry gives a chapter's first lines. The GM's summary tells how it ends, and so is folded.
func (b *book) writeEntry(pg *page, entry *chapter) {
	title, when := b.sessionName(entry.N), b.p.Text("chronicle.prologue_note")
	if entry.N > 0 {
		when = told.Days(b.p, b.zone, entry.Session)
	}
	if entry.N > 0 && entry.End.IsZero() {
		when += " · " + b.p.Text("recap.open")
	}
	pg.Heading(3, "", markdown.Link(markdown.Escape(title), b.out.href(storyPage(entry.N, 0), "")))
	pg.Add(lines(markdown.Mark{Class: "entry"}.Italic(markdown.Escape(when)), markdown.Escape(entry.opening)))
	var parts []markdown.Markup
	for i, part := range entry.leaves {
		parts = append(parts, markdown.Link(markdown.Escape(strconv.Itoa(i+1)+".\u00a0"+part.title), b.out.href(part.name, "")))
	}
	if len(parts) > 1 {
		pg.Add(markdown.Mark{Class: "parts"}.Italic(markdown.Join(" · ", parts...)))
	}
	if summary := prose(entry.Summary); len(summary) > 0 {
		pg.Fold(markdown.Mark{Class: "synopsis"}, markdown.Plain(b.p.Text("chronicle.synopsis")))
		pg.Add(summary...)
		pg.EndFold()
	}
}

func (b *book) writeCast(pg *page) {
	cast := b.teller.Cast()
	if len(cast.Members)+len(cast.Newcomers)+len(cast.Others)+len(cast.Unseen) == 0 {
		return
	}
	pg.Heading(2, "", b.say("chronicle.cast"))
	pg.Open(markdown.Mark{Class: "cast"})
	for _, m := range cast.Members {
		name := markdown.Mark{Class: voiceClass(m.Voice)}.Bold(b.face(pg, b.portraitOf(m.ID)) + b.characterLink(m))
		player, fate := m.Billing(b.p)
		pg.Add(lines(name, markdown.Escape(m.Sheet.Occupation), markdown.Escape(player), markdown.Escape(fate)))
	}
	for _, n := range cast.Newcomers {
		pg.Add(lines(markdown.Mark{Class: voiceClass(n.Voice)}.Bold(markdown.Escape(n.Name)), markdown.Escape(n.Billing)))
	}
	pg.Close()
	if len(cast.Others) > 0 && b.appendices { // an edition of some sessions does not say who is in the rest
		pg.Add(unbroken(b.p.Text("chronicle.others", "N", cast.OthersCount, "Names", cast.Others)))
	}
	if len(cast.Unseen) > 0 {
		pg.Add(b.flag(unbroken(b.p.Text("chronicle.unseen_others", "Names", cast.Unseen)), true))
	}
	if len(cast.NPCs) > 0 {
		pg.Add(b.flag(markdown.Link(b.say("chronicle.npcs"), b.out.href(npcsPage, "")), true))
	}
}

func (b *book) writeHouseRules(pg *page) {
	var items []markdown.Markup
	for _, rule := range b.teller.HouseRules() {
		items = append(items, markdown.Escape(rule.Name)+": "+markdown.Mark{}.Bold(markdown.Escape(rule.Value)))
	}
	b.writeList(pg, "chronicle.house_rules", items)
}
