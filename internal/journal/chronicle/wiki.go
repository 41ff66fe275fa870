package chronicle

import (
	"cmp"
	"slices"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/search"
	"cronista/internal/journal/told"
	"cronista/internal/journal/wiki"
)

// hasWiki is false for an edition of some sessions, which does not say who is in the rest.
func (b *book) hasWiki() bool { return b.appendices && len(b.wiki.Articles) > 0 }

// isPlayed reports an article whose page is its character's.
func isPlayed(a *wiki.Article) bool { return a.Character != nil && !a.Character.NPC }

// ArticleFile returns the name of an article's page in a site.
func ArticleFile(w *wiki.Wiki, a *wiki.Article) string { return HTML.file(articlePage(w, a)) }

func articlePage(w *wiki.Wiki, a *wiki.Article) string {
	if isPlayed(a) {
		return characterPage(a.Character.ID)
	}
	return wikiPage + "-" + w.Slug(a)
}

func (b *book) articleHref(a *wiki.Article) string { return b.out.href(articlePage(b.wiki, a), "") }

// linker returns nil if the edition has no pages to link to.
func (b *book) linker() *wiki.Linker {
	if !b.hasWiki() {
		return nil
	}
	return b.wiki.Linker(b.articleHref)
}

// wikiContents returns the page that lists the articles by kind.
func (b *book) wikiContents() *page {
	const blurbLength = 110
	title := b.p.Text("wiki.title")
	pg := b.newPage(wikiPage, title)
	b.writeTitle(pg, "", title)
	for kind, articles := range b.wiki.ByKind() {
		pg.Heading(2, "", markdown.Escape(wiki.Heading(b.p, kind)))
		pg.Open(markdown.Mark{Class: "articles"})
		for _, a := range articles {
			name := b.face(pg, a.Portrait()) + markdown.Link(markdown.Escape(a.Name), b.articleHref(a))
			pg.Add(lines(b.flag(markdown.Mark{}.Bold(name), !a.Open), markdown.Escape(told.Excerpt(a.Blurb(), blurbLength))))
		}
		pg.Close()
	}
	return pg
}

// article returns the page of an article that is no player's character.
func (b *book) article(a *wiki.Article) *page {
	const descriptionLength = 160
	pg := b.newPage(articlePage(b.wiki, a), a.Name)
	pg.description = cmp.Or(told.Excerpt(a.Text(), descriptionLength), pg.description)
	b.writeTitle(pg, markdown.Link(b.say("wiki.title"), b.out.href(wikiPage, "")), a.Name)
	line := markdown.Escape(markdown.Join(" · ", wiki.KindName(b.p, a.Kind), wiki.AlsoCalled(b.p, a)))
	if line = b.flag(line, !a.Open); line != "" {
		pg.Add(markdown.Mark{Class: "dateline"}.Italic(line))
	}
	b.writeArticleBody(pg, a)
	if a.Character != nil {
		if c := b.teller.State.Character(a.Character.ID); c != nil && !c.Veiled {
			pg.Heading(2, "", b.flag(b.say("chronicle.character.sheet"), true))
			b.writeNPC(pg, []*campaign.Character{c})
		}
	}
	b.writeTrail(pg, a)
	return pg
}

// writeArticleBody writes an article's picture, its text and its secrets, with links to the others that they name.
func (b *book) writeArticleBody(pg *page, a *wiki.Article) {
	links := b.linker()
	links.Skip(a)
	heading, covered := a.Picture()
	b.writePicture(pg, &pg.Doc, told.Picture{Photo: heading, Alt: a.Name, Covered: covered})
	pg.Add(prose(links.Link(a.Text()))...)
	for _, secret := range a.Secrets {
		var body markdown.Doc
		if secret.Picture != heading {
			b.writePicture(pg, &body, told.Picture{Photo: secret.Picture, Alt: a.Name, Covered: secret.Covered})
		}
		body.Add(prose(links.Link(secret.Text))...)
		label := markdown.Mark{Class: "aside secret"}.Bold(markdown.Escape(wiki.SecretOf(b.p, secret)))
		pg.Add(markdown.Quote(b.flag(label, true), body.Markup()))
	}
}

// writePicture writes one that stands alone, if there is one.
func (b *book) writePicture(pg *page, body *markdown.Doc, p told.Picture) {
	if p.Photo != nil {
		b.writeFigure(pg, body, &told.Post{Parts: []told.Part{{Pictures: []told.Picture{p}}}})
	}
}

// writeTrail lists where an article comes up, with a line of each of a session's first places.
func (b *book) writeTrail(pg *page, a *wiki.Article) {
	const lineLength = 140
	trail, err := b.trail(a)
	b.fail(err)
	stays := slices.DeleteFunc(slices.Clone(trail.Stays), func(s search.Stay) bool { return b.chapter(s.Session) == nil })
	if len(stays) == 0 {
		return
	}
	pg.Heading(2, "", b.say("wiki.trail"))
	pg.Open(markdown.Mark{Class: "trail"})
	for _, stay := range stays {
		var items []markdown.Markup
		for _, s := range stay.Sightings {
			who := markdown.Link(markdown.Escape(s.Who), b.placeHref(pg, s.Session, s.Place))
			items = append(items, b.flag(who+": "+markdown.Line(s.Snippet(lineLength)), s.Secret))
		}
		if rest := stay.Count - len(items); rest > 0 {
			items = append(items, markdown.Mark{Class: "when"}.Italic(b.say("wiki.trail_more", "N", rest)))
		}
		pg.Heading(3, "", markdown.Escape(b.sessionName(stay.Session)))
		pg.List(items)
	}
	pg.Close()
}

// portraitOf returns a character's, or nil.
func (b *book) portraitOf(id event.CharacterID) *event.Photo {
	return b.wiki.Portrait(&event.Post{Character: id})
}
