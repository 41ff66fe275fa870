package told

import (
	"cmp"
	"math"
	"slices"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/locale"
)

// keptFeats is how many best moments a member has, and how many worst.
const keptFeats = 4

// Feat is one of a character's best or worst moments.
type Feat struct {
	Moment
	Session int

	// The higher its degree, the earlier it is listed.
	degree int
	// what names the thing rolled, so that a list does not repeat it.
	what string
}

// rankRoll ranks a roll by its verdict, and then by its margin.
func (c *cast) rankRoll(p locale.Printer, e journal.Entry, roll *event.Roll) {
	m := c.byID[roll.Character]
	if m == nil || roll.Player.ID == 0 || roll.Result == event.NoResult || roll.Result == event.Tie {
		return
	}
	goal, _ := roll.Difficulty()
	if roll.Rival != nil {
		goal = *roll.Rival
	}
	const step = 1000
	list, degree := &m.Worst, min(goal-roll.Total, step-1)
	if roll.Result.Succeeded() {
		list, degree = &m.Best, min(roll.Total-goal, step-1)
	}
	switch roll.Result {
	case event.DoubleCritical:
		degree += 2 * step
	case event.Critical, event.Fumble:
		degree += step
	}
	if len(*list) < keptFeats || degree > (*list)[keptFeats-1].degree {
		moment := rollMoment(p, e, roll)
		moment.Text = join(" — ", p.What(roll)+": "+p.Outcome(roll)+", "+p.Score(roll), event.Masked(roll.Motive))
		if roll.Result == event.Success || roll.Result == event.Failure {
			moment.Icon = ""
		}
		*list = rank(*list, Feat{moment, e.Session, degree, p.What(roll) + "\n" + roll.Motive})
	}
}

// rankMoment ranks a fall or a madness above any roll.
func (c *cast) rankMoment(e journal.Entry, effect *event.Effect, moment Moment) {
	if m := c.byID[effect.Character]; m != nil && moment.Weight.OfThePlayers() && effect.Kind != event.JourneyMade {
		m.Worst = rank(m.Worst, Feat{moment, e.Session, math.MaxInt - int(Final-moment.Weight), moment.Place.Anchor()})
	}
}

func rank(ranked []Feat, next Feat) []Feat {
	switch at := slices.IndexFunc(ranked, func(m Feat) bool { return m.what == next.what }); {
	case at < 0:
		ranked = append(ranked, next)
	case next.degree > ranked[at].degree:
		ranked[at] = next
	}
	slices.SortStableFunc(ranked, func(a, b Feat) int { return cmp.Compare(b.degree, a.degree) })
	return ranked[:min(len(ranked), keptFeats)]
}
