package rules

import "cronista/internal/event"

// maxActions bounds a round against an initiative that explodes without end.
const maxActions = 20

// InitiativeBase returns what a character adds to the initiative die. It also breaks ties.
func (r *Ruleset) InitiativeBase(s event.Sheet) int {
	return event.Sum(r.InitiativeCheck(Figure{Sheet: s}).Terms)
}

// InitiativeCheck prepares the initiative roll, which is never untrained and has no verdict.
func (r *Ruleset) InitiativeCheck(f Figure) Check {
	c := Check{Kind: event.KindInitiative, Terms: r.terms(f.Sheet, r.Formulas.Initiative), Unjudged: true}
	if value, stated := f.Sheet.Stated[event.StatInitiative]; stated {
		c.Terms = []event.Term{{Source: event.FromInitiative, Value: value}}
	}
	r.modify(&c, f, ToInitiative)
	c.Label = r.Dice(c).String()
	return c
}

// Actions returns how many actions a round an initiative gives.
func (r *Ruleset) Actions(initiative int) int {
	o := r.Options
	switch {
	case !o.ExtraActions || initiative < o.SecondActionAt:
		return 1
	case o.ActionEvery <= 0:
		return 2
	default:
		return min(2+(initiative-o.SecondActionAt)/o.ActionEvery, maxActions)
	}
}
