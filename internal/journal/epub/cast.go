package epub

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/journal/told"
)

// writeCast follows the story, since it says who has died. A session's book has only who was in it.
func (b *book) writeCast() {
	cast := b.teller.Cast()
	if b.Session != 0 {
		recap := b.latest.Recap
		cast = told.Cast{Others: recap.Met, OthersCount: len(recap.Met), Members: slices.DeleteFunc(slices.Clone(cast.Members), func(m *told.Member) bool {
			return !slices.ContainsFunc(recap.Present, func(person told.Presence) bool { return slices.Contains(person.Characters, m) })
		})}
	}
	if len(cast.Members)+len(cast.Newcomers)+len(cast.Others) == 0 {
		return
	}
	pg, title := b.newPage("cast", nil), b.p.Text("chronicle.cast")
	pg.block(element("header", "", element("h1", "", escape(title))))
	for _, m := range cast.Members {
		player, fate := m.Billing(b.p)
		pg.block(`<div class="member">` + element("h2", "", escape(m.Name())))
		pg.block(element("p", "billing", join(" · ", escape(m.Sheet.Occupation), escape(player), escape(fate))))
		pg.paragraphs(pg.prose(event.Plain(m.Sheet.Story))...)
		pg.block("</div>")
	}
	for _, n := range cast.Newcomers {
		pg.block(element("div", "member", element("h2", "", escape(n.Name))+element("p", "billing", escape(n.Billing))))
	}
	if len(cast.Others) > 0 {
		pg.block(element("p", "others", b.say("chronicle.others", "N", cast.OthersCount, "Names", cast.Others)))
	}
	pg.finish(title, "backmatter")
	b.contents = append(b.contents, heading{Label: title, Href: fileOf(pg.name)})
}
