package chronicle

import (
	"strconv"
	"strings"

	"cronista/internal/event"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/told"
)

// storyPage returns one of a session's pages. The story comes first, and the recap follows it on the last.
func (b *book) storyPage(s *told.Session, c *chapter, i int) *page {
	parts, _ := b.out.paginate(s)
	pg := b.newPage(c.leaves[i].name, c.leaves[i].label)
	pg.links = b.linker()
	if pg.description = b.blurb(c); len(parts) > 1 {
		pg.moved = moved(s.N, c.breaks)
	}
	b.writeSessionTitle(pg, s, b.partNumber(i, len(parts)))
	if i == 0 {
		b.writeDateline(pg, s, storyPage(s.N, len(parts)-1))
	} else {
		pg.Add(markdown.Mark{Class: "dateline"}.Italic(markdown.Escape(b.p.Date(parts[i].Start.In(b.zone)))))
	}
	if b.writeScenes(pg, parts[i].Scenes); i+1 < len(parts) {
		return pg
	}
	if s.Empty && s.N > 0 {
		pg.Add(markdown.Mark{Class: "dateline"}.Italic(b.say("chronicle.empty_session")))
	}
	b.writeRecap(pg, s)
	b.writeLedger(pg, s.Ledger)
	return pg
}

// moved lists the page of each of a session's places, for reading.js.
func moved(session int, breaks told.Breaks) string {
	var entries []string
	for _, next := range append(told.Breaks{{From: told.Place{Seq: 1}}}, breaks...) {
		entries = append(entries, next.From.Anchor()+"="+HTML.file(storyPage(session, next.Page)))
	}
	return strings.Join(entries, " ")
}

func (b *book) writeSessionTitle(pg *page, s *told.Session, part string) {
	part = strings.ReplaceAll(part, " ", "\u00a0")
	if s.Title == "" {
		b.writeTitle(pg, markdown.Escape(part), b.sessionName(s.N))
	} else {
		b.writeTitle(pg, markdown.Join(" · ", b.say("recap.session", "Number", s.N), markdown.Escape(part)), s.Title)
	}
}

// writeDateline says when a session was played and by whom, and links to the recap on its last page.
func (b *book) writeDateline(pg *page, s *told.Session, lastPage string) {
	if s.N == 0 {
		pg.Add(markdown.Mark{Class: "dateline"}.Italic(b.say("chronicle.prologue_note")))
		return
	}
	when := markdown.Mark{Class: "dateline"}.Italic(markdown.Escape(b.hours(s.Session)))
	var skip markdown.Markup
	if hasRecap(s) && !s.Empty {
		skip = markdown.Link(b.say("chronicle.to_recap"), b.out.href(lastPage, recapAnchor(s.N)))
	}
	pg.Add(lines(when, b.attendance(s.Recap.Present), markdown.Escape(told.Provenance(b.p, s.Session)), skip))
}

// attendance says who was there: "Dirige Gema", and under it "Con Ana (Winston), Luis (Barry)".
func (b *book) attendance(present []told.Presence) markdown.Markup {
	var gms []string
	var players []markdown.Markup
	for _, person := range present {
		var played []markdown.Markup
		for _, name := range person.Newcomers {
			played = append(played, markdown.Escape(name))
		}
		for _, m := range person.Characters {
			played = append(played, b.characterLink(m))
		}
		switch {
		case len(played) > 0:
			players = append(players, markdown.Escape(person.Name)+" ("+markdown.Join(", ", played...)+")")
		case !person.GM:
			players = append(players, markdown.Escape(person.Name))
		}
		if person.GM {
			gms = append(gms, person.Name)
		}
	}
	var runs, play markdown.Markup
	if len(gms) > 0 {
		runs = b.say("chronicle.run_by", "N", len(gms), "Names", gms)
	}
	if len(players) > 0 {
		play = b.say("chronicle.with") + " " + markdown.Join(", ", players...)
	}
	return lines(runs, play)
}

func recapAnchor(session int) string { return "recap-" + strconv.Itoa(session) }

func hasRecap(s *told.Session) bool {
	r := s.Recap
	return s.N > 0 && len(s.Summary)+len(r.Scenes)+len(r.Met)+len(r.Highlights)+len(r.KeyMoments)+len(r.Changes) > 0
}

func (b *book) writeRecap(pg *page, s *told.Session) {
	if !hasRecap(s) {
		return
	}
	pg.Heading(2, recapAnchor(s.N), b.say("chronicle.recap"))
	if blocks := prose(s.Summary); len(blocks) > 0 {
		pg.Open(markdown.Mark{Class: "summary"})
		pg.Add(blocks...)
		pg.Close()
	}
	var scenes, met, changes []markdown.Markup
	for _, scene := range s.Recap.Scenes {
		scenes = append(scenes, markdown.Link(markdown.Escape(event.Masked(scene.Title)), b.placeHref(pg, s.N, scene.Place)))
	}
	if len(s.Recap.Met) > 0 {
		met = append(met, unbroken(b.p.List(s.Recap.Met)))
	}
	for _, change := range s.Recap.Changes {
		changes = append(changes, b.characterLink(change.Who)+": "+notes(change.Notes))
	}
	list := func(class, id string, items []markdown.Markup) {
		if len(items) > 0 {
			pg.Open(markdown.Mark{Class: markdown.Join(" ", "recap", class)})
			pg.Add(markdown.Mark{}.Bold(b.say(id)))
			pg.List(items)
			pg.Close()
		}
	}
	list("scenes", "recap.scenes", scenes)
	list("", "recap.met", met)
	list("", "recap.highlights", b.moments(pg, s.N, s.Recap.Highlights))
	list("", "recap.key_moments", b.moments(pg, s.N, s.Recap.KeyMoments))
	list("", "recap.changes", changes)
}

func (b *book) moments(pg *page, session int, all []told.Moment) []markdown.Markup {
	items := make([]markdown.Markup, len(all))
	for i, moment := range all {
		items[i] = b.moment(pg, session, moment)
	}
	return items
}

func (b *book) moment(pg *page, session int, m told.Moment) markdown.Markup {
	link := markdown.Link(markdown.Escape(m.Text), b.placeHref(pg, session, m.Place))
	return b.flag(markdown.Join(" ", markdown.Escape(m.Icon), link), m.Secret)
}

func (b *book) writeLedger(pg *page, ledger []*told.Effect) {
	if len(ledger) == 0 {
		return
	}
	items := make([]markdown.Markup, len(ledger))
	for i, entry := range ledger {
		items[i] = b.flag(markdown.Escape(entry.Text), entry.Secret)
	}
	pg.Fold(markdown.Mark{Class: "ledger"}, markdown.Plain(b.p.Text("chronicle.ledger")))
	pg.List(items)
	pg.EndFold()
}
