package chronicle

import (
	"fmt"
	"io"
	"maps"
	"strconv"

	"cronista/internal/journal/markdown"
	"cronista/internal/journal/told"
	"cronista/internal/journal/verify"
)

// The parts of the audit page that other pages link to.
const (
	rollsAnchor = "every-roll"
	listsAnchor = "roll-lists"
)

func listPage(session int) string { return fmt.Sprintf("rolls-%03d", session) }

func proofAnchor(roll int) string { return "proof-" + strconv.Itoa(roll) }

// audit returns the page that checks the rolls and finds one. Call it after writeChapters.
func (b *book) audit() *page {
	title := b.p.Text("verify.page.title")
	outline := b.outline()
	pg := b.newPage(auditPage, title)
	b.writeTitle(pg, "", title)
	pg.insert(func(w io.Writer) error { return verify.WriteForm(w, b.p, outline) })
	pg.Heading(2, rollsAnchor, b.say("verify.page.all_rolls"))
	pg.insert(func(w io.Writer) error { return verify.WriteIndex(w, b.log, b.Viewer, outline) })
	pg.script = verify.Script(b.p)

	var lists []markdown.Markup
	for _, c := range b.contents {
		if c.hasRolls() {
			lists = append(lists, markdown.Link(markdown.Escape(b.sessionName(c.N)), b.out.href(listPage(c.N), "")))
		}
	}
	if len(lists) > 0 {
		pg.Heading(3, listsAnchor, b.say("verify.page.by_session"))
		pg.List(lists)
	}
	pg.Heading(2, "", b.say("verify.page.how_title"))
	for _, id := range []string{"verify.page.scheme", "verify.page.seeds", "verify.page.how", "verify.limits"} {
		pg.Add(markdown.Markup(b.p.Text(id)))
	}
	return pg
}

// noteRolls keeps the place of a chapter's rolls in the story, for the roll index.
func (c *chapter) noteRolls(rolls []*told.Roll) {
	c.rollScenes, c.rollPages = map[int]string{}, map[int]string{}
	current := 0
	for i, roll := range rolls {
		if i == 0 || roll.Scene != rolls[i-1].Scene {
			c.rollScenes[roll.N] = roll.Scene
		}
		if page := c.breaks.Page(roll.Place()); page != current {
			c.rollPages[roll.N], current = storyPage(c.N, page), page
		}
	}
	if len(rolls) > 0 { // the next may be of a session that this edition lacks
		c.rollScenes[rolls[len(rolls)-1].N+1] = ""
	}
}

func (c *chapter) hasRolls() bool { return len(c.rollScenes) > 0 }

func (b *book) outline() verify.Outline {
	o := verify.Outline{
		Single: b.Single, Rolls: b.teller.State.Rolls,
		Chapters: map[int]verify.Chapter{}, Scenes: map[int]string{}, Pages: map[int]string{},
	}
	for _, c := range b.contents {
		o.Chapters[c.N] = verify.Chapter{Session: c.N, Title: b.sessionName(c.N), Page: storyPage(c.N, 0)}
		maps.Copy(o.Scenes, c.rollScenes)
		maps.Copy(o.Pages, c.rollPages)
	}
	return o
}

// rollList returns a chapter's rolls as a plain list, for a reader with no JavaScript.
func (b *book) rollList(s *told.Session) *page {
	pg := b.newPage(listPage(s.N), markdown.Join(" · ", b.p.Text("verify.page.list"), b.sessionName(s.N)))
	pg.appendix = true
	b.writeTitle(pg, markdown.Link(b.say("verify.page.list"), b.out.href(auditPage, listsAnchor)), b.sessionName(s.N))
	note := b.say("verify.page.list_note") + " " + markdown.Link(b.say("verify.page.title"), b.out.href(auditPage, ""))
	pg.Add(markdown.Mark{Class: "dateline"}.Italic(note))
	rows := make([]markdown.Markup, len(s.Rolls))
	for i, roll := range s.Rolls {
		line := b.p.RollNumber(roll.N) + " · " + verify.RollLine(b.p, roll.Data, roll.By, roll.Undone)
		// In one file, a link to the proof leads here if no script runs.
		rows[i] = b.out.landing(proofAnchor(roll.N)) + b.flag(markdown.Link(markdown.Escape(line), b.placeHref(pg, s.N, roll.Place())), roll.Secret)
	}
	pg.List(rows)
	return pg
}

// proofHref returns the address of a roll's proof, or "" if this edition has no audit page.
func (b *book) proofHref(roll int) string {
	if !b.appendices {
		return ""
	}
	return b.out.scriptHref(auditPage, proofAnchor(roll))
}
