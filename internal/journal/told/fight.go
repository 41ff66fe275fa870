package told

import (
	"slices"
	"strconv"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal"
)

// Fight is a fight, or the part of it that is in one scene of one page.
type Fight struct {
	// Title says whether it starts here or goes on, and Sides who began it.
	Title, Sides string
	// Blocks are in the order played.
	Blocks []Block
	// End is nil unless it ends here.
	End *Outcome
}

// Outcome is how a fight ended.
type Outcome struct {
	Place Place
	// Text says how long it took. Toll has a sentence each for the dead, the unconscious, each horde's
	// losses and those left standing.
	Text string
	Toll []string
}

// fight is what the items of one fight share.
type fight struct {
	round int
	// topics are those that it is fought in. The story goes on as usual in the rest.
	topics []int
	sides  string
	// felled is how many each horde has lost, and anyFell is set once anyone has gone down.
	felled  map[event.CharacterID]int
	anyFell bool
	outcome *Outcome
}

func (f *fight) spreadTo(topic int) {
	if !slices.Contains(f.topics, topic) {
		f.topics = append(f.topics, topic)
	}
}

func (f *fight) count(effect *event.Effect) {
	if effect.Kind == event.Felled {
		f.felled[effect.Character] += effect.Amount
	}
	f.anyFell = f.anyFell || effect.Kind == event.Felled || effect.Kind == event.Hurt && effect.Status.Down()
}

func (t *Teller) gatherFight(e journal.Entry, effect *event.Effect) {
	if t.fight == nil || effect.Kind == event.FightStarted {
		t.fight = &fight{felled: map[event.CharacterID]int{}}
	}
	t.fight.spreadTo(t.draft.sceneOf(e).topic)
	if effect.Kind == event.RoundStarted {
		t.fight.round = effect.To
		return
	}
	t.add(&item{Entry: e})
	if effect.Kind != event.FightEnded {
		return
	}
	outcome := &Outcome{Place: Place{Seq: e.Seq}, Text: t.p.Effect(effect), Toll: t.toll()}
	// Anyone else who fell has a key moment of their own.
	many := t.losses(func(c *campaign.Character) bool { return c.NPC && (c.CopyOf != "" || c.Condition.Horde != nil) })
	t.noteMoment(Moment{Place: outcome.Place, Icon: "⚔️", Text: join(" ", append([]string{outcome.Text}, many...)...), Weight: Notable})
	t.fight.outcome, t.fight = outcome, nil
}

func (t *Teller) followFight(now *event.Fight) {
	if !now.Running() {
		t.fight = nil
		return
	}
	if t.fight.sides != "" {
		return
	}
	party := Roster(t.fighters(func(c *campaign.Character) bool { return !c.NPC }))
	foes := Roster(t.fighters(func(c *campaign.Character) bool { return c.NPC }))
	t.fight.sides = t.p.List(slices.Concat(party, foes))
	if len(party) > 0 && len(foes) > 0 {
		t.fight.sides = t.p.Text("chronicle.fight.sides", "Party", party, "Others", foes)
	}
}

func (t *Teller) toll() []string {
	toll := t.losses(func(*campaign.Character) bool { return true })
	if len(toll) == 0 && !t.fight.anyFell {
		return []string{t.p.Text("chronicle.fight.nobody_falls")}
	}
	standing := t.fighters(func(c *campaign.Character) bool { return !c.Condition.Status.Down() && t.fight.felled[c.ID] == 0 })
	if len(standing) > 0 {
		toll = append(toll, t.p.Text("chronicle.fight.standing", "Names", Roster(standing)))
	}
	return toll
}

// losses words what the fight has cost those who pass a test.
func (t *Teller) losses(test func(*campaign.Character) bool) []string {
	var all []string
	left := func(status event.Status, id string) {
		fallen := t.fighters(func(c *campaign.Character) bool {
			return test(c) && c.Condition.Status == status && t.fight.felled[c.ID] == 0
		})
		if len(fallen) > 0 {
			all = append(all, t.p.Text(id, "N", len(fallen), "Names", Roster(fallen)))
		}
	}
	left(event.Dead, "chronicle.fight.dead")
	left(event.Unconscious, "chronicle.fight.unconscious")
	for _, horde := range t.State.Characters { // one that has fled is no longer among the fighters
		switch lost := t.fight.felled[horde.ID]; {
		case lost == 0 || horde.Condition.Horde == nil || !test(horde):
		case *horde.Condition.Horde == 0:
			all = append(all, t.p.Text("chronicle.fight.horde_gone", "Name", horde.Name(), "Lost", lost))
		default:
			all = append(all, t.p.Text("chronicle.fight.horde", "N", lost, "Name", horde.Name(), "Left", *horde.Condition.Horde))
		}
	}
	return all
}

// fighters returns those in the running fight who pass a test, the players' characters first.
func (t *Teller) fighters(test func(*campaign.Character) bool) []*campaign.Character {
	var party, others []*campaign.Character
	for _, fighter := range t.State.Fight.Order {
		switch c := t.State.Character(fighter.Character); {
		case c == nil || !test(c):
		case c.NPC:
			others = append(others, c)
		default:
			party = append(party, c)
		}
	}
	return append(party, others...)
}

func (t *Teller) composeFight(items []*item) *Fight {
	f := &Fight{Title: t.p.Text("chronicle.fight.continues"), Sides: items[0].fight.sides}
	named := -1 // the last round to have been named
	for len(items) > 0 {
		first, n := items[0], 1
		switch {
		case first.line != nil:
			n = run(items, func(next *item) bool { return next.line != nil && next.round == first.round })
			exchange := &Exchange{Summary: t.summarise(items[:n]), Lines: lines(items[:n])}
			if first.round != named {
				exchange.Round, named = t.roundName(first.round), first.round
			} else if exchange.Summary == "" {
				exchange.Summary = t.p.Text("chronicle.fight.more_dice")
			}
			f.Blocks = append(f.Blocks, exchange)
		case first.block != nil:
			f.Blocks = appendBlock(f.Blocks, first.block)
		case first.effect(event.FightStarted) != nil:
			f.Title = t.p.Text("chronicle.fight.title")
		default:
			f.End = first.fight.outcome
		}
		items = items[n:]
	}
	return f
}

func (t *Teller) roundName(round int) string {
	if round == 0 {
		return t.p.Text("kind.initiative")
	}
	return t.p.Text("chronicle.fight.round") + " " + strconv.Itoa(round)
}
