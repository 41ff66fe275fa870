package chronicle

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"

	"cronista/internal/campaign"
	"cronista/internal/card"
	"cronista/internal/event"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/told"
)

func characterPage(id event.CharacterID) string { return "character-" + strconv.Itoa(int(id)) }

func (b *book) characterLink(m *told.Member) markdown.Markup {
	name := markdown.Escape(m.Name())
	if !b.front {
		return name
	}
	return markdown.Link(name, b.out.href(characterPage(m.ID), ""))
}

func (b *book) character(m *told.Member) *page {
	pg := b.newPage(characterPage(m.ID), m.Name())
	player, fate := m.Billing(b.p)
	pg.description = cmp.Or(markdown.Join(" · ", m.Sheet.Occupation, player), pg.description)
	b.writeTitle(pg, "", m.Name())
	if line := markdown.Join(" · ", m.Sheet.Occupation, player, fate); line != "" {
		pg.Add(markdown.Mark{Class: "dateline"}.Italic(markdown.Escape(line)))
	}
	a := b.wiki.OfCharacter(m.ID)
	if a != nil && isPlayed(a) {
		b.writeArticleBody(pg, a)
	} else {
		b.writePicture(pg, &pg.Doc, told.Picture{Photo: b.portraitOf(m.ID), Alt: m.Name()})
	}
	pg.Add(markdown.Blocks(event.Plain(m.Sheet.Story))...)
	pg.Heading(2, "", b.say("chronicle.character.sheet"))
	writeSheet(pg, card.Sections(b.p, b.teller.State.Rules, m.Figure(), false))

	var steps []markdown.Markup
	for _, g := range m.Growth {
		when := markdown.Link(markdown.Escape(b.sessionName(g.Session)), b.placeHref(pg, g.Session, told.Place{}))
		if g.Session == 0 && b.chapter(0) == nil {
			when = b.say("chronicle.prologue_note")
		}
		steps = append(steps, when+" — "+notes(g.Notes))
	}
	b.writeList(pg, "chronicle.character.growth", steps)
	b.writeList(pg, "chronicle.character.best", b.feats(pg, m.Best))
	b.writeList(pg, "chronicle.character.worst", b.feats(pg, m.Worst))
	if a != nil && isPlayed(a) {
		b.writeTrail(pg, a)
	}
	return pg
}

// npcs returns the page of the NPCs' sheets. Copies whose sheets are alike share one.
func (b *book) npcs(all []*campaign.Character) *page {
	title := b.p.Text("chronicle.npcs")
	pg := b.newPage(npcsPage, title)
	b.writeTitle(pg, "", title)
	for _, group := range alike(all) {
		pg.Heading(2, "", b.flag(b.face(pg, b.portraitOf(group[0].ID))+unbroken(told.Roster(group)[0]), true))
		b.writeNPC(pg, group)
	}
	return pg
}

// writeNPC writes the sheet of an NPC, or of copies that are alike.
func (b *book) writeNPC(pg *page, group []*campaign.Character) {
	sheetOf := func(c *campaign.Character) []card.Section {
		sheet := card.Sections(b.p, b.teller.State.Rules, c.Figure(), true)
		sheet[0].Rows = slices.DeleteFunc(sheet[0].Rows, func(row card.Row) bool { return row.Label == b.p.Text("card.row.npc") })
		return sheet
	}
	first, sheet := group[0], sheetOf(group[0])
	var retired string
	if first.Retired {
		retired = b.p.Text("chronicle.retired")
	}
	if line := markdown.Join(" · ", first.Sheet.Occupation, retired); line != "" {
		pg.Add(markdown.Mark{Class: "dateline"}.Italic(markdown.Escape(line)))
	}
	pg.Add(markdown.Blocks(event.Plain(first.Sheet.Story))...)
	if len(group) > 1 { // the first section is the state, which is each one's own
		sheet[0].Rows = nil
		for _, c := range group {
			for _, row := range sheetOf(c)[0].Rows {
				sheet[0].Rows = append(sheet[0].Rows, card.Row{Label: c.Name() + " · " + row.Label, Value: row.Value})
			}
		}
	}
	writeSheet(pg, sheet)
}

// alike groups the copies of an NPC that differ only in name and condition.
func alike(npcs []*campaign.Character) [][]*campaign.Character {
	var groups [][]*campaign.Character
	for _, c := range npcs {
		at := slices.IndexFunc(groups, func(group []*campaign.Character) bool {
			first, renamed := group[0], c.Sheet
			renamed.Name = first.Name()
			return c.CopyOf != "" && c.CopyOf == first.CopyOf && c.Retired == first.Retired && reflect.DeepEqual(renamed, first.Sheet)
		})
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], c)
	}
	return groups
}

func writeSheet(pg *page, sections []card.Section) {
	pg.Open(markdown.Mark{Class: "sheet"})
	for _, section := range sections {
		if section.Kind == card.Story {
			continue
		}
		rows := make([]markdown.Markup, len(section.Rows))
		for i, row := range section.Rows {
			if rows[i] = markdown.Escape(row.Label); row.Value != "" {
				rows[i] += " " + markdown.Mark{}.Bold(markdown.Escape(row.Value))
			}
		}
		pg.Heading(3, "", markdown.Escape(section.Title))
		pg.List(rows)
	}
	pg.Close()
}

func (b *book) feats(pg *page, all []told.Feat) []markdown.Markup {
	items := make([]markdown.Markup, len(all))
	for i, feat := range all {
		when := markdown.Mark{Class: "when"}.Italic(markdown.Escape(b.sessionName(feat.Session)))
		items[i] = b.moment(pg, feat.Session, feat.Moment) + " " + when
	}
	return items
}

// writeList writes a list under a heading, unless it is empty.
func (b *book) writeList(pg *page, heading string, items []markdown.Markup) {
	if len(items) > 0 {
		pg.Heading(2, "", b.say(heading))
		pg.List(items)
	}
}
