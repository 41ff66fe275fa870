package chronicle

import (
	"cmp"
	"slices"
	"strconv"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/recap"
	"cronista/internal/locale"
)

// fight is what the beats of one fight share.
type fight struct {
	round int
	// topics are those that it is fought in. The story goes on as usual in the rest.
	topics []int
	// sides says who began it, and outcome how they ended.
	sides, outcome string
}

func (f *fight) spreadTo(topic int) {
	if !slices.Contains(f.topics, topic) {
		f.topics = append(f.topics, topic)
	}
}

func (b *book) gatherFight(c *chapter, e journal.Entry, effect *event.Effect) {
	if b.fight == nil || effect.Kind == event.FightStarted {
		b.fight = &fight{}
	}
	b.fight.spreadTo(c.sceneOf(e).topic)
	if effect.Kind == event.RoundStarted {
		b.fight.round = effect.To
		return
	}
	b.add(c, &beat{Entry: e})
	if effect.Kind == event.FightEnded {
		b.fight.outcome, b.fight = b.fightOutcome(), nil
	}
}

func (b *book) followFight(now *event.Fight) {
	if !now.Running() {
		b.fight = nil
		return
	}
	if b.fight.sides != "" {
		return
	}
	party, foes := b.fighters(func(c *campaign.Character) bool { return c.NPC })
	b.fight.sides = b.p.List(slices.Concat(party, foes))
	if len(party) > 0 && len(foes) > 0 {
		b.fight.sides = b.p.Text("chronicle.fight.sides", "Party", party, "Others", foes)
	}
}

func (b *book) fightOutcome() string {
	standing, fallen := b.fighters(func(c *campaign.Character) bool { return c.Condition.Status.Down() })
	if len(fallen) == 0 {
		return b.p.Text("chronicle.fight.nobody_falls")
	}
	outcome := b.p.Text("chronicle.fight.fallen", "Names", fallen)
	if len(standing) > 0 {
		outcome += " " + b.p.Text("chronicle.fight.standing", "Names", standing)
	}
	return outcome
}

// fighters names those in the fight who fail a test, and those who pass it.
func (b *book) fighters(test func(*campaign.Character) bool) (fail, pass []string) {
	var failing, passing []*campaign.Character
	for _, fighter := range b.teller.State.Fight.Order {
		switch c := b.teller.State.Character(fighter.Character); {
		case c == nil:
		case test(c):
			passing = append(passing, c)
		default:
			failing = append(failing, c)
		}
	}
	return b.roster(failing), b.roster(passing)
}

// roster names characters, and copies of one NPC together: "Zombi ×8".
func (b *book) roster(characters []*campaign.Character) []string {
	copies := map[string]int{}
	for _, c := range characters {
		copies[c.CopyOf]++
	}
	var all []string
	for _, c := range characters {
		switch n := copies[c.CopyOf]; {
		case c.CopyOf == "" || n == 1:
			all = append(all, c.Name())
		case n > 1:
			all, copies[c.CopyOf] = append(all, b.p.Item(c.CopyOf, n)), 0
		}
	}
	return all
}

func (b *beat) effect(kind event.EffectKind) *event.Effect {
	if effect, ok := b.Data.(*event.Effect); ok && effect.Kind == kind {
		return effect
	}
	return nil
}

func (b *book) writeFight(pg *page, beats []*beat) {
	f, last := beats[0].fight, beats[len(beats)-1]
	title, ending := b.say("chronicle.fight.continues"), last.effect(event.FightEnded)
	if beats[0].effect(event.FightStarted) != nil {
		title, beats = b.say("chronicle.fight.title"), beats[1:]
	}
	if ending != nil {
		beats = beats[:len(beats)-1]
	}
	pg.Open(markdown.Mark{Class: "fight"})
	pg.Add(markdown.Join("\\\n", markdown.Mark{Class: "fight-title"}.Bold(title), markdown.Escape(f.sides)))
	for len(beats) > 0 {
		n := 1
		for n < len(beats) && beats[n].round == beats[0].round {
			n++
		}
		b.writeRound(pg, beats[:n])
		beats = beats[n:]
	}
	if ending != nil {
		end := markdown.Mark{Class: "outcome", ID: recap.Anchor(last.Seq)}.Bold(markdown.Escape(b.p.Effect(ending)))
		pg.Add(end + " " + markdown.Escape(f.outcome))
	}
	pg.Close()
}

// writeRound folds a round's dice, and leaves in view what was told during it and who fell.
func (b *book) writeRound(pg *page, beats []*beat) {
	var folded, shown []*beat
	for _, next := range beats {
		if next.kind() == reckoned || next.turn != nil && next.turn.Weight == recap.Slight {
			folded = append(folded, next)
			continue
		}
		if blow := next.effect(event.Hurt); blow != nil && !blow.Veiled {
			folded = append(folded, wound(next, blow))
		}
		shown = append(shown, next)
	}
	if len(folded) > 0 {
		name := b.p.Text("kind.initiative")
		if round := beats[0].round; round > 0 {
			name = b.p.Text("chronicle.fight.round") + " " + strconv.Itoa(round)
		}
		pg.Fold(markdown.Mark{Class: "round"}, markdown.Join(" ", "<b>"+markdown.Plain(name)+"</b>", markdown.Plain(b.gist(folded))))
		b.writeDice(pg, folded)
		pg.EndFold()
	}
	b.writePassages(pg, b.passages(shown, false))
}

// gist tells a round in a few short sentences, giving up plain hits first where there are too many.
func (b *book) gist(beats []*beat) string {
	const most = 4
	var all, notable []string
	var first *event.Roll
	attacks := 0
	for _, next := range beats {
		if next.Secret || b.log.Undone(next.Action) {
			continue
		}
		r, _ := next.Data.(*event.Roll)
		switch {
		case next.turn != nil:
			all, notable = append(all, next.turn.Text), append(notable, next.turn.Text)
		case r == nil:
		case r.Kind == event.KindInitiative && next.round == 0 && (first == nil || r.Total > first.Total):
			first = r
		case r.Result.IsCritical() || r.Result == event.Fumble:
			sentence := locale.Icon(r.Result) + " " + b.feat(r, next.By)
			all, notable = append(all, sentence), append(notable, sentence)
		case r.Kind == event.KindAttack && r.Result.Succeeded() && r.Target != "":
			all = append(all, b.p.Text("chronicle.fight.hit", "Name", r.Name, "Target", r.Target))
		case r.Kind == event.KindAttack:
			attacks++
		}
	}
	if len(all) > most && len(notable) > 0 {
		all = notable
	}
	switch {
	case len(all) > most:
		return markdown.Join(" ", all[:most]...) + " …"
	case len(all) == 0 && first != nil:
		return b.p.Text("chronicle.fight.first", "Name", first.Name, "Total", first.Total)
	case len(all) == 0 && attacks > 0:
		return b.p.Text("chronicle.fight.no_hits")
	default:
		return markdown.Join(" ", all...)
	}
}

// feat words a critical or a fumble.
func (b *book) feat(r *event.Roll, by event.User) string {
	id := "chronicle.fight.critical"
	switch {
	case r.Result == event.Fumble:
		id = "chronicle.fight.fumble"
	case r.Kind == event.KindAttack && r.Target != "":
		id = "chronicle.fight.critical_hit"
	}
	return b.p.Text(id, "Name", cmp.Or(r.Name, by.Name), "Target", r.Target)
}
