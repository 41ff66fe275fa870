package told

import (
	"maps"
	"slices"

	"cronista/internal/journal"
)

// Resume tells session n without reading the earlier ones, and returns it with a teller that has read
// it. t is new if n is 0, and otherwise what Resume returned for the session before. It is not changed,
// and so can tell n again from a later log, as long as no edit has reached back past it.
func (t *Teller) Resume(l *journal.Log, n int) (*Session, *Teller, error) {
	next := t.fork()
	next.log = l
	next.begin(n)
	for e, err := range l.SessionEntries(t.options.Viewer, n) {
		if err == nil {
			err = next.read(e)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	s := next.finish()
	return s, next.fork(), nil
}

// fork returns a copy of what t keeps from one session to the next, and of nothing else.
func (t *Teller) fork() *Teller {
	fork := *t
	fork.log, fork.draft = nil, nil
	fork.State, fork.cast = t.State.Fork(), t.cast.fork()
	if t.fight != nil {
		fork.fight = new(*t.fight)
		fork.fight.topics, fork.fight.felled = slices.Clone(t.fight.topics), maps.Clone(t.fight.felled)
	}
	return &fork
}

func (c *cast) fork() cast {
	fork := *c
	fork.members, fork.byID = slices.Clone(c.members), maps.Clone(c.byID)
	fork.voices, fork.speakers = maps.Clone(c.voices), slices.Clone(c.speakers)
	fork.newcomers = slices.Clone(c.newcomers)
	for i, m := range c.members {
		own := *m
		own.Growth, own.Best, own.Worst = slices.Clip(m.Growth), slices.Clone(m.Best), slices.Clone(m.Worst)
		fork.members[i], fork.byID[m.ID] = &own, &own
	}
	return fork
}
