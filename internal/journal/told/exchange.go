package told

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/locale"
)

// Exchange is the dice of a fight between two pieces of story, within one round.
type Exchange struct {
	// Round names the round, "Asalto 2", in the first exchange of each.
	Round string
	// Summary is what came of them, in a few short sentences that anyone may see.
	Summary string
	Lines   []Line
}

// sentence is one thing that came of an exchange: something notable, all the plain hits on a target
// or, with neither, all the misses.
type sentence struct {
	notable   string
	target    string
	attackers []string
	// felled adds up the losses of a horde that notable tells of.
	felled *event.Effect
}

// summarise drops plain hits and misses first, if there are too many sentences.
func (t *Teller) summarise(items []*item) string {
	const most = 4
	items = slices.DeleteFunc(slices.Clone(items), func(next *item) bool { return next.Secret || t.log.Undone(next.Action) })
	sentences := t.sentences(items)
	for _, dull := range []func(sentence) bool{
		func(s sentence) bool { return s.notable == "" && s.target == "" },
		func(s sentence) bool { return s.notable == "" },
	} {
		if len(sentences) > most && slices.ContainsFunc(sentences, func(s sentence) bool { return !dull(s) }) {
			sentences = slices.DeleteFunc(sentences, dull)
		}
	}
	var all []string
	for _, s := range sentences[:min(len(sentences), most)] {
		switch {
		case s.notable != "":
			all = append(all, s.notable)
		case s.target != "":
			all = append(all, t.p.Text("chronicle.fight.hit", "N", len(s.attackers), "Names", s.attackers, "Target", s.target))
		default:
			all = append(all, t.p.Text("chronicle.fight.miss", "N", len(s.attackers), "Names", s.attackers))
		}
	}
	switch {
	case len(all) == 0:
		return t.summariseLull(items)
	case len(sentences) > most:
		return join(" ", all...) + " …"
	default:
		return join(" ", all...)
	}
}

func (t *Teller) sentences(items []*item) []sentence {
	var all []sentence
	attack := func(attacker, target string) {
		at := slices.IndexFunc(all, func(s sentence) bool { return s.notable == "" && s.target == target })
		if at < 0 {
			all = append(all, sentence{target: target, attackers: []string{attacker}})
		} else if !slices.Contains(all[at].attackers, attacker) {
			all[at].attackers = append(all[at].attackers, attacker)
		}
	}
	for _, next := range items {
		r, _ := next.Data.(*event.Roll)
		switch felled := next.effect(event.Felled); {
		case next.moment != nil:
			all = append(all, sentence{notable: next.moment.Text})
		case felled != nil:
			sum := *felled
			if at := slices.IndexFunc(all, func(s sentence) bool { return s.felled != nil && s.felled.Character == sum.Character }); at >= 0 {
				sum.Amount += all[at].felled.Amount
				all = slices.Delete(all, at, at+1)
			}
			all = append(all, sentence{notable: t.p.Effect(&sum), felled: &sum})
		case r == nil:
		case r.Result.IsCritical() || r.Result == event.Fumble:
			all = append(all, sentence{notable: locale.Icon(r.Result) + " " + t.criticalOrFumble(r, next.By)})
		case r.Purpose == event.ForSpell && r.Result.Succeeded():
			all = append(all, sentence{notable: t.p.Text("chronicle.fight.cast", "Name", r.Name, "Spell", t.p.What(r))})
		case r.Purpose == event.ForSpell:
			attack(r.Name, "")
		case r.Kind != event.KindAttack || r.Result == event.NoResult || r.Name == "":
		case !r.Result.Succeeded():
			attack(r.Name, "")
		case r.Target != "":
			attack(r.Name, r.Target)
		}
	}
	return all
}

// summariseLull tells an exchange with no blows, by the best initiative or else by its first line.
func (t *Teller) summariseLull(items []*item) string {
	var quickest *event.Roll
	var first string
	for _, next := range items {
		switch data := next.Data.(type) {
		case *event.Roll:
			if data.Kind == event.KindInitiative && next.round == 0 && (quickest == nil || data.Total > quickest.Total) {
				quickest = data
			}
			if first == "" {
				first = headline(t.p, data, next.By) + "."
			}
		case *event.Effect:
			if first == "" && next.Open() {
				first = next.line.(*Effect).Text
			}
		}
	}
	if quickest != nil {
		return t.p.Text("chronicle.fight.first", "Name", quickest.Name, "Total", quickest.Total)
	}
	return first
}

func (t *Teller) criticalOrFumble(r *event.Roll, by event.User) string {
	id := "chronicle.fight.critical"
	switch {
	case r.Result == event.Fumble:
		id = "chronicle.fight.fumble"
	case r.Kind == event.KindAttack && r.Target != "":
		id = "chronicle.fight.critical_hit"
	}
	return t.p.Text(id, "Name", locale.Roller(r, by), "Target", r.Target)
}
