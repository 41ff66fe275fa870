package campaign

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// Limits on counters, which keep a list of them on one screen.
const (
	MaxCounters    = 20 // the table's, and as many secret ones
	MaxOwnCounters = 8  // on one sheet
	MaxCounter     = 1_000_000
)

// Counters are those that are on no sheet. The players' state has no Secret ones.
type Counters struct{ Open, Secret []event.Counter }

func (c Counters) clone() Counters { return Counters{slices.Clone(c.Open), slices.Clone(c.Secret)} }

// CounterRef names a counter: the table's, or that of a character, or a secret one about either.
type CounterRef struct {
	Of     event.CharacterID
	Name   string
	Secret bool
}

// CountersOf returns the open or the secret counters of a character or, for 0, of the table.
func (s *State) CountersOf(id event.CharacterID, secret bool) []event.Counter {
	switch {
	case secret:
		return slices.DeleteFunc(slices.Clone(s.Counters.Secret), func(c event.Counter) bool { return c.Of != id })
	case id == 0:
		return s.Counters.Open
	default:
		return s.Character(id).Condition.Counters
	}
}

// counterSlot is where a counter is kept, or would be.
type counterSlot struct {
	CounterRef
	who  *Character
	list *[]event.Counter
	// at is -1 if there is no such counter.
	at int
}

// slot finds a counter's place, for a sender who may change it: a GM, or the owner of the sheet that shows it.
func (a *Action) slot(ref CounterRef) (counterSlot, error) {
	s := counterSlot{CounterRef: ref, list: &a.counters.Open}
	var err error
	if ref.Of == 0 || ref.Secret {
		err = a.requireGM()
	}
	if err == nil && ref.Of != 0 {
		s.who, err = a.controlled(ref.Of)
	}
	switch {
	case err != nil:
		return s, err
	case ref.Secret:
		s.list = &a.counters.Secret
	case s.who != nil:
		s.list = &s.who.Condition.Counters
	}
	key := names.Key(ref.Name)
	s.at = slices.IndexFunc(*s.list, func(c event.Counter) bool { return names.Key(c.Name) == key && (!ref.Secret || c.Of == ref.Of) })
	return s, nil
}

func (a *Action) filledSlot(ref CounterRef) (counterSlot, error) {
	s, err := a.slot(ref)
	if err == nil && s.at < 0 {
		err = msg.Refuse("counter.unknown", "Typed", ref.Name)
	}
	return s, err
}

// SetCounter gives a counter a value, and makes it if it is new. With no top, it keeps the one that it has.
func (a *Action) SetCounter(ref CounterRef, value int, top *int) error {
	s, err := a.slot(ref)
	if err != nil {
		return err
	}
	if s.at < 0 {
		most, fresh := MaxCounters, event.Counter{Name: ref.Name, Value: value}
		if ref.Secret {
			fresh.Of = ref.Of
		} else if ref.Of != 0 {
			most = MaxOwnCounters
		}
		if s.at, *s.list = len(*s.list), append(*s.list, fresh); s.at >= most {
			return msg.Refuse("counter.too_many", "N", most)
		}
	}
	counter := &(*s.list)[s.at]
	if top != nil {
		counter.Max = *top
	}
	if value < 0 || value > MaxCounter || counter.Max < 0 || counter.Max > MaxCounter {
		return msg.Refuse("counter.range", "Max", MaxCounter)
	}
	a.count(s, value)
	return nil
}

// MoveCounter adds to a counter, as far as it can go.
func (a *Action) MoveCounter(ref CounterRef, by int) error {
	s, err := a.filledSlot(ref)
	if err == nil {
		a.count(s, (*s.list)[s.at].Value+by)
	}
	return err
}

func (a *Action) count(s counterSlot, value int) {
	counter := &(*s.list)[s.at]
	top := counter.Max
	if top == 0 {
		top = MaxCounter
	}
	was := min(counter.Value, top)
	counter.Value = min(max(value, 0), top)
	a.tellCounter(s, event.Effect{Kind: event.Counted, Subject: counter.Name, From: was, To: counter.Value, Max: counter.Max})
}

// RemoveCounter does away with a counter.
func (a *Action) RemoveCounter(ref CounterRef) error {
	s, err := a.filledSlot(ref)
	if err != nil {
		return err
	}
	a.tellCounter(s, event.Effect{Kind: event.CounterRemoved, Subject: (*s.list)[s.at].Name})
	*s.list = slices.Delete(*s.list, s.at, s.at+1)
	return nil
}

// RevealCounter makes a secret counter an open one.
func (a *Action) RevealCounter(ref CounterRef) error {
	ref.Secret = true
	s, err := a.filledSlot(ref)
	if err != nil {
		return err
	}
	counter := (*s.list)[s.at]
	*s.list = slices.Delete(*s.list, s.at, s.at+1)
	open, err := a.slot(CounterRef{Of: ref.Of, Name: counter.Name})
	if err == nil && open.at >= 0 {
		err = msg.Refuse("counter.already_open", "Typed", counter.Name)
	}
	if err != nil {
		return err
	}
	return a.SetCounter(open.CounterRef, counter.Value, &counter.Max)
}

func (a *Action) tellCounter(s counterSlot, e event.Effect) {
	switch {
	case s.Secret && s.who != nil:
		e.Character, e.Name = s.who.ID, s.who.Name()
		fallthrough
	case s.Secret:
		a.emit(event.ToGMs(), &e)
	case s.who != nil:
		a.tell(s.who, e)
	default:
		a.announce(e)
	}
}

func (a *Action) storeCounters() {
	if !slices.Equal(a.counters.Open, a.state.Counters.Open) {
		a.emit(event.ToTable(), &event.Counters{List: orNil(a.counters.Open)})
	}
	if !slices.Equal(a.counters.Secret, a.state.Counters.Secret) {
		a.emit(event.ToGMs(), &event.Counters{Secret: true, List: orNil(a.counters.Secret)})
	}
}

// orNil gives an emptied list the form that it has once stored and read back.
func orNil[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}

func (c *Counters) apply(data *event.Counters) {
	if data.Secret {
		c.Secret = data.List
	} else {
		c.Open = data.List
	}
}
