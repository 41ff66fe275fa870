package chronicle

import (
	"cmp"
	"slices"
	"strings"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/markdown"
)

// mostSpeakers is how many speakers with no sheet the front page names.
const mostSpeakers = 30

// contentsEntry is a chapter as the front page lists it.
type contentsEntry struct {
	journal.Session
	blurb string
}

// index returns the front page. Call it after writeChapters.
func (b *book) index() *page {
	pg := b.newPage(indexPage, "")
	b.writeTitle(pg, markdown.Escape(b.state.Rules.In(b.p.Language())), b.title())
	var gms []string
	for _, gm := range b.state.GMs {
		gms = append(gms, gm.Name)
	}
	dateline := markdown.Mark{Class: "dateline"}.Italic(markdown.Escape(b.days(b.span())))
	if len(gms) > 0 {
		dateline += "\\\n" + b.say("chronicle.run_by", "N", len(gms), "Names", gms)
	}
	pg.Add(dateline)
	if b.frontPhoto != nil && !b.Single { // a single file would hold the picture twice
		pg.Open(markdown.Mark{Class: "figure frontispiece"})
		pg.Add(b.pictures(pg, b.frontPhoto)...)
		pg.Close()
	}

	pg.Heading(2, "", b.say("chronicle.sessions"))
	for _, entry := range b.contents {
		b.writeEntry(pg, entry)
	}
	if len(b.log.Sessions()) == 0 {
		pg.Add(b.say("recap.no_sessions"))
	}
	b.writeCast(pg)
	b.writeHouseRules(pg)
	if b.appendices {
		pg.Heading(2, "", b.say("chronicle.the_dice"))
		pg.List([]markdown.Markup{
			markdown.Link(b.say("verify.page.all_rolls"), b.href(auditPage, rollsAnchor)) + ": " + b.say("chronicle.audit.rolls_blurb"),
			markdown.Link(b.say("luck.title"), b.href(luckPage, "")) + ": " + b.say("chronicle.luck.blurb"),
			markdown.Link(b.say("chronicle.audit.name"), b.href(auditPage, "")) + ": " + b.say("chronicle.audit.blurb"),
		})
	}
	return pg
}

// noteForFront keeps what the front page takes from a post that the table can see.
func (b *book) noteForFront(next *item, post *event.Post) {
	if b.frontPhoto == nil && post.Kind == event.Narration && !post.Covered && len(b.log.Photos(next.Action)) > 0 {
		b.frontPhoto = next
	}
	if post.Kind == event.Speech && post.Character == 0 && post.Speaker != "" && b.state.IsGM(next.By.ID) &&
		len(b.speakers) < mostSpeakers && !slices.Contains(b.speakers, post.Speaker) {
		b.speakers = append(b.speakers, post.Speaker)
	}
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

func (b *book) days(s journal.Session) string {
	start := b.p.Date(s.Start.In(b.zone))
	if end := b.p.Date(s.End.In(b.zone)); !s.End.IsZero() && end != start {
		return start + " – " + end
	}
	return start
}

func (b *book) writeEntry(pg *page, entry contentsEntry) {
	title, when := b.sessionName(entry.N), b.p.Text("chronicle.prologue_note")
	if entry.N > 0 {
		when = b.days(entry.Session)
	}
	if entry.N > 0 && entry.End.IsZero() {
		when += " · " + b.p.Text("recap.open")
	}
	pg.Heading(3, "", markdown.Link(markdown.Escape(title), b.sessionHref(entry.N, "")))
	pg.Add(markdown.Join("\\\n", markdown.Mark{Class: "entry"}.Italic(markdown.Escape(when)), markdown.Escape(entry.blurb)))
}

func (b *book) writeCast(pg *page) {
	var known, unknown []*campaign.Character
	for _, c := range b.state.Characters {
		if c.NPC && b.state.Known(c) {
			known = append(known, c)
		} else if c.NPC {
			unknown = append(unknown, c)
		}
	}
	others := roster(known)
	for _, name := range b.speakers {
		if !slices.Contains(others, name) {
			others = append(others, name)
		}
	}
	if len(b.cast.members)+len(others)+len(unknown) == 0 {
		return
	}
	pg.Heading(2, "", b.say("chronicle.cast"))
	pg.Open(markdown.Mark{Class: "cast"})
	for _, m := range b.cast.members {
		name := markdown.Mark{Class: string(m.speakerClass)}.Bold(b.characterLink(m))
		player, fate := b.playerAndFate(m)
		pg.Add(markdown.Join("\\\n", name, markdown.Escape(m.Sheet.Occupation), markdown.Escape(player), markdown.Escape(fate)))
	}
	pg.Close()
	if len(others) > 0 && b.appendices { // an edition of some sessions does not say who is in the rest
		pg.Add(b.say("chronicle.others", "N", max(len(known), len(others)), "Names", others))
	}
	if len(unknown) > 0 {
		pg.Add(b.flag(b.say("chronicle.unseen_others", "Names", roster(unknown)), true))
	}
}

// playerAndFate says who plays a character, and whether they are still in play.
func (b *book) playerAndFate(m *member) (player, fate string) {
	if m.Owner.Name != "" {
		player = b.p.Text("chronicle.played_by", "Name", m.Owner.Name)
	}
	now := b.state.Character(m.ID)
	switch {
	case m.Condition.Status == event.Dead:
		fate = "† " + b.p.Status(event.Dead)
	case now != nil && now.NPC:
		fate = b.p.Text("chronicle.now_npc")
	case m.Retired:
		fate = b.p.Text("chronicle.retired")
	}
	return player, fate
}

// writeHouseRules lists what each house rule governs, and its value.
func (b *book) writeHouseRules(pg *page) {
	var items []markdown.Markup
	for _, rule := range b.state.Rules.HouseRules() {
		if rule.Changed {
			meaning := strings.TrimSuffix(b.p.Say(rule.Help), ".")
			value := markdown.Mark{}.Bold(markdown.Escape(b.p.Say(rule.Shown)))
			items = append(items, markdown.Escape(meaning)+": "+value)
		}
	}
	b.writeList(pg, "chronicle.house_rules", items)
}
