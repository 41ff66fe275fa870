package told

import (
	"maps"
	"slices"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// Change is how a player character differs at the end of a session from its start. One that passed to
// the GM is taken as the player left it.
type Change struct {
	Who *Member
	// Notes are short phrases, such as "Sigilo 3 → 4".
	Notes []string
}

// changes returns what the session has done to each member, and starts the count again.
func (t *Teller) changes() []Change {
	t.cast.review(&t.State)
	var changes []Change
	for _, m := range t.cast.members {
		d := difference{p: t.p}
		if m.before != m.Character || m.fateBefore != m.Fate || m.arrived != 0 {
			d.status(m)
			d.growth(m.before.Sheet, m.Sheet)
			d.health(t.State.Rules, m.before, m.Character)
			d.belongings(m.before.Sheet, m.Sheet)
			d.note(m.fateBefore != WithTheGM && m.Fate == WithTheGM, "recap.change.to_gm")
		}
		if len(d.notes) > 0 {
			changes = append(changes, Change{m, d.notes})
		}
		m.before, m.fateBefore, m.arrived = m.Character, m.Fate, 0
	}
	return changes
}

type difference struct {
	p     locale.Printer
	notes []string
}

func (d *difference) note(applies bool, id string, args ...any) {
	if applies {
		d.notes = append(d.notes, d.p.Text(id, args...))
	}
}

func (d *difference) number(what string, from, to int) {
	d.note(from != to, "recap.change.value", "What", what, "From", from, "To", to)
}

func (d *difference) status(m *Member) {
	was, now := m.before, m.Character
	d.note(m.arrived != 0, "recap.change.arrives")
	d.note(was.Name() != now.Name(), "recap.change.renamed", "Name", was.Name())
	returned := m.fateBefore == WithTheGM && m.Fate == InPlay
	d.note((was.Owner.ID != now.Owner.ID || returned) && now.Owner.ID != 0, "recap.change.owner", "Name", now.Owner.Name)
	d.note(!was.Retired && now.Retired, "recap.change.leaves")
	d.note(was.Retired && !now.Retired, "recap.change.returns")
	d.note(!was.Sheet.Journey && now.Sheet.Journey, "recap.change.journey")
}

func (d *difference) growth(was, now event.Sheet) {
	for _, name := range keys(was.Attributes, now.Attributes) {
		d.number(d.p.Name(name), was.Attributes[name], now.Attributes[name])
	}
	for _, name := range keys(was.Skills, now.Skills) {
		d.number(d.p.Name(name), was.Skills[name], now.Skills[name])
	}
	var marked []string
	marks := 0
	for _, name := range keys(was.Marks, now.Marks) {
		if gained := now.Marks[name] - was.Marks[name]; gained > 0 {
			marked, marks = append(marked, d.p.Item(name, gained)), marks+gained
		}
	}
	d.note(marks > 0, "recap.change.marks", "N", marks, "Skills", marked)
	d.note(was.Speciality != now.Speciality && now.Speciality != "", "recap.change.speciality", "Skill", msg.Name(now.Speciality))
	for _, name := range now.Advantages {
		d.note(!slices.Contains(was.Advantages, name), "recap.change.advantage", "Advantage", msg.Name(name))
	}
	d.number(d.p.Text("recap.change.xp"), was.XP, now.XP)
}

func (d *difference) health(r *rules.Ruleset, was, now *campaign.Character) {
	if now.Condition.Status != event.Dead {
		d.number(d.p.Text("recap.change.hp"), was.Condition.HP, now.Condition.HP)
	}
	if was.Condition.Status != now.Condition.Status {
		d.notes = append(d.notes, d.p.Status(now.Condition.Status))
	}
	if most, ok := r.MaxSanity(now.Sheet); ok {
		former, _ := r.MaxSanity(was.Sheet)
		d.number(d.p.Text("detail.sanity"), former-was.Condition.SanityLost, most-now.Condition.SanityLost)
		d.number(d.p.Text("detail.dementia"), was.Sheet.Dementia, now.Sheet.Dementia)
		d.note(r.Mad(now.Sheet) && !r.Mad(was.Sheet), "recap.change.mad")
	}
}

func (d *difference) belongings(was, now event.Sheet) {
	had, has := gearCounts(was), gearCounts(now)
	var gained, lost []string
	for _, name := range keys(had, has) {
		switch {
		case had[name] == 0:
			gained = append(gained, d.p.Item(name, has[name]))
		case has[name] == 0:
			lost = append(lost, d.p.Item(name, had[name]))
		default:
			d.number(d.p.Name(name), had[name], has[name])
		}
	}
	d.note(len(gained) > 0, "recap.change.gained", "Items", gained)
	d.note(len(lost) > 0, "recap.change.lost", "Items", lost)
	d.note(was.Purse != now.Purse, "recap.change.value",
		"What", d.p.Text("recap.change.purse"), "From", msg.Money(was.Purse), "To", msg.Money(now.Purse))
}

func gearCounts(sheet event.Sheet) map[string]int {
	counts := map[string]int{}
	for _, item := range sheet.Gear {
		counts[item.Name] += item.Count
	}
	return counts
}

// keys returns the names in either map, sorted.
func keys(a, b map[string]int) []string {
	all := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(all)
	return slices.Compact(all)
}
