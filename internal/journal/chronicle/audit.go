package chronicle

import (
	"fmt"
	"io"
	"strconv"

	"cronista/internal/event"
	"cronista/internal/journal/markdown"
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
	pg := b.newPage(auditPage, title)
	b.writeTitle(pg, "", title)
	pg.insert(func(w io.Writer) error { return verify.WriteForm(w, b.p, b.outline) })
	pg.Heading(2, rollsAnchor, b.say("verify.page.all_rolls"))
	pg.insert(func(w io.Writer) error { return verify.WriteIndex(w, b.log, b.Viewer, b.outline) })
	pg.script = verify.Script(b.p)

	var lists []markdown.Markup
	for _, n := range b.listed {
		lists = append(lists, markdown.Link(markdown.Escape(b.sessionName(n)), b.href(listPage(n), "")))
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

// noteRoll keeps a roll's place in the story, for the roll index and for its chapter's list.
func (b *book) noteRoll(c *chapter, roll *item, in *scene) {
	n, title := roll.rollNumber(), in.title
	if !b.has(roll.Session) {
		title = ""
	}
	if title != b.lastScene {
		b.outline.Scenes[n], b.lastScene = title, title
	}
	b.outline.Rolls, c.rolls = n, append(c.rolls, roll)
}

// rollList returns a chapter's rolls as a plain list, for a reader with no JavaScript.
func (b *book) rollList(c *chapter, session int) *page {
	b.listed = append(b.listed, session)
	pg := b.newPage(listPage(session), markdown.Join(" · ", b.p.Text("verify.page.list"), b.sessionName(session)))
	pg.appendix = true
	b.writeTitle(pg, markdown.Link(b.say("verify.page.list"), b.href(auditPage, listsAnchor)), b.sessionName(session))
	note := b.say("verify.page.list_note") + " " + markdown.Link(b.say("verify.page.title"), b.href(auditPage, ""))
	pg.Add(markdown.Mark{Class: "dateline"}.Italic(note))
	rows := make([]markdown.Markup, len(c.rolls))
	for i, next := range c.rolls {
		n := next.rollNumber()
		roll, _ := next.Data.(*event.Roll)
		line := b.p.RollNumber(n) + " · " + verify.RollLine(b.p, roll, next.By, b.log.Undone(next.Action))
		rows[i] = b.flag(markdown.Link(markdown.Escape(line), b.sessionHref(session, markdown.RollAnchor(n))), next.Secret)
		if b.Single { // where a link to the proof leads if no script runs
			rows[i] = markdown.Anchor(proofAnchor(n)) + rows[i]
		}
	}
	pg.List(rows)
	return pg
}

// proofHref returns the address of a roll's proof, or "" if this edition has no audit page.
func (b *book) proofHref(roll int) string {
	switch {
	case !b.appendices:
		return ""
	case b.Single:
		return "#" + proofAnchor(roll)
	default: // the script shows a proof, so the Markdown has none to link to
		return HTML.file(auditPage) + "#" + proofAnchor(roll)
	}
}
