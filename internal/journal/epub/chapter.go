package epub

import (
	"cmp"
	"strconv"
	"strings"

	"cronista/internal/event"
	"cronista/internal/journal/told"
)

// writeChapter writes a session, as a document for each of its pages: e-readers are slow with long ones.
func (b *book) writeChapter(s *told.Session) {
	if b.span.N == 0 {
		b.span = s.Session
		b.span.Start = cmp.Or(s.Start, s.Pages[0].Start)
	}
	b.breaks[s.N], b.latest, b.span.End = s.Breaks, s, cmp.Or(s.End, s.Start)
	entry := heading{Label: event.Masked(told.Heading(b.p, s.Session)), Href: fileOf(storyPage(s.N, 0))}
	for i, part := range s.Pages {
		pg := b.newPage(storyPage(s.N, i), s)
		if i == 0 {
			pg.writeOpening()
		}
		for n, scene := range part.Scenes {
			id := "scene-" + strconv.Itoa(n+1)
			if pg.writeScene(scene, markup(id), i+n == 0); scene.Title != "" && !scene.Continued {
				entry.Under = append(entry.Under, heading{Label: event.Masked(scene.Title), Href: fileOf(pg.name) + "#" + id})
			}
		}
		if i == len(s.Pages)-1 {
			pg.writeClosing()
		}
		pg.finish(entry.Label, "chapter")
	}
	b.contents = append(b.contents, entry)
}

func (pg *page) writeOpening() {
	s := pg.session
	var kicker, dateline markup
	title := told.Heading(pg.p, s.Session)
	if s.Title != "" {
		kicker, title = pg.say("recap.session", "Number", s.N), s.Title
	}
	if s.N > 0 {
		dateline = join(" · ", escape(told.Days(pg.p, pg.zone, s.Session)), escape(told.Provenance(pg.p, s.Session)))
	}
	pg.block(element("header", "", element("p", "kicker", kicker)+element("h1", "", pg.title(title))+element("p", "dateline", dateline)))
}

// writeClosing ends a chapter with the GM's summary, which is all there is of a session played out loud.
func (pg *page) writeClosing() {
	if pg.session.Empty {
		pg.block(element("p", "remark", pg.say("chronicle.empty_session")))
	}
	if summary := pg.prose(pg.session.Summary); len(summary) > 0 {
		pg.block(`<div class="summary">` + element("h2", "", pg.say("chronicle.recap")))
		pg.paragraphs(summary...)
		pg.block("</div>")
	}
}

func (pg *page) writeScene(s *told.Scene, id markup, first bool) {
	switch {
	case s.Continued:
	case s.Title != "":
		pg.block(`<h2 id="` + id + `">` + pg.title(s.Title) + "</h2>")
	case s.Aftermath:
		pg.block(element("h2", "", pg.say("chronicle.aftermath")))
	case !first:
		pg.block("<hr/>")
	}
	pg.links.NewScene()
	pg.writeBlocks(s.Blocks)
}

func (pg *page) writeBlocks(all []told.Block) {
	for _, next := range all {
		switch block := next.(type) {
		case *told.Post:
			pg.writePost(block)
		case *told.Dice:
			pg.writeDice(block.Lines)
		case *told.Moment:
			pg.paragraphs(paragraph{inner: pg.flag(escape(block.Text), block.Secret), class: "moment"})
		case *told.Dawn:
			pg.paragraphs(paragraph{inner: escape(withoutIcon(block.Text)), class: "moment"})
		case *told.Fight:
			pg.writeFight(block)
		case *told.Exchange:
			pg.paragraphs(paragraph{inner: join(" ", element("b", "", escape(block.Round)), escape(verdictIcons.Replace(block.Summary))), class: "remark"})
			pg.writeDice(block.Lines)
		}
	}
}

func (pg *page) writeFight(f *told.Fight) {
	pg.paragraphs(paragraph{inner: join("<br/>", element("b", "", escape(withoutIcon(f.Title))), escape(f.Sides)), class: "fight"})
	pg.writeBlocks(f.Blocks)
	if f.End != nil {
		pg.paragraphs(paragraph{inner: escape(f.End.Text + " " + strings.Join(f.End.Toll, " ")), class: "remark outcome"})
	}
}
