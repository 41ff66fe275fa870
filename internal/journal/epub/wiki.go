package epub

import (
	"cmp"
	"slices"
	"strconv"

	"cronista/internal/event"
	"cronista/internal/journal/told"
	"cronista/internal/journal/wiki"
)

// articlesEach is how many a file has, since e-readers are slow with long ones.
const articlesEach = 40

func wikiPage(at int) string { return "wiki-" + strconv.Itoa(at/articlesEach+1) }

func (b *book) articleAnchor(a *wiki.Article) string { return "wiki-" + b.wiki.Slug(a) }

func (b *book) linker() *wiki.Linker {
	if b.wiki == nil {
		return nil
	}
	return b.wiki.Linker(func(a *wiki.Article) string {
		return fileOf(wikiPage(slices.Index(b.wiki.Articles, a))) + "#" + b.articleAnchor(a)
	})
}

// writeWiki writes the articles as an appendix, by kind.
func (b *book) writeWiki() {
	if b.wiki == nil || len(b.wiki.Articles) == 0 {
		return
	}
	title := b.p.Text("wiki.title")
	appendix := heading{Label: title, Href: fileOf(wikiPage(0))}
	pg := b.newPage(wikiPage(0), nil)
	pg.block(element("header", "", element("h1", "", escape(title))))
	for at, a := range b.wiki.Articles {
		if wikiPage(at) != pg.name {
			pg.finish(title, "backmatter")
			pg = b.newPage(wikiPage(at), nil)
		}
		if at == 0 || a.Kind != b.wiki.Articles[at-1].Kind {
			label, id := wiki.Heading(b.p, a.Kind), "kind-"+cmp.Or(string(a.Kind), "other")
			pg.block(`<h2 id="` + markup(id) + `">` + escape(label) + "</h2>")
			appendix.Under = append(appendix.Under, heading{Label: label, Href: fileOf(pg.name) + "#" + id})
		}
		pg.writeArticle(a)
	}
	pg.finish(title, "backmatter")
	b.contents = append(b.contents, appendix)
}

func (pg *page) writeArticle(a *wiki.Article) {
	pg.links.NewScene()
	pg.links.Skip(a)
	pg.block(`<div class="article" id="` + markup(pg.articleAnchor(a)) + `">` + element("h3", "", pg.flag(escape(a.Name), !a.Open)))
	pg.block(element("p", "billing", escape(wiki.AlsoCalled(pg.p, a))))
	heading, covered := a.Picture()
	show := func(photo *event.Photo, covered bool) {
		if photo != nil {
			pg.writePicture(told.Picture{Photo: photo, Alt: a.Name, Covered: covered})
		}
	}
	if show(heading, covered); a.Open {
		pg.paragraphs(pg.prose(pg.links.Link(a.Blurb()))...)
	}
	for _, secret := range a.Secrets {
		pg.block(`<div class="secret">` + element("p", "name", escape(wiki.SecretOf(pg.p, secret))))
		if secret.Picture != heading {
			show(secret.Picture, secret.Covered)
		}
		pg.paragraphs(pg.prose(pg.links.Link(secret.Text))...)
		pg.block("</div>")
	}
	var sessions []markup
	for _, stay := range pg.trails.Of(a).Stays {
		if breaks, written := pg.breaks[stay.Session]; written && stay.Session > 0 {
			href := fileOf(storyPage(stay.Session, breaks.Page(stay.Sightings[0].Place)))
			sessions = append(sessions, link(escape(strconv.Itoa(stay.Session)), href))
		}
	}
	if len(sessions) > 0 {
		pg.block(element("p", "billing", pg.say("wiki.in_sessions", "N", len(sessions))+" "+join(", ", sessions...)))
	}
	pg.block("</div>")
}
