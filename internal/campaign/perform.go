package campaign

import (
	"cronista/internal/event"
	"cronista/internal/msg"
)

// Special is a roll that has a rule of its own, though people ask for it like a skill.
type Special string

// The special rolls.
const (
	Ordinary       Special = ""
	SanityRoll     Special = "sanity"
	InitiativeRoll Special = "initiative"
	BeautyRoll     Special = "beauty"
)

// Roll is a roll of any kind, as someone asks for it. A pending request stores its JSON.
type Roll struct {
	Attempt
	Special Special `json:"special,omitempty"`
	// Stakes are those given for a sanity roll, or nil.
	Stakes *Stakes `json:"stakes,omitempty"`
	// Rivals are the other side of an opposed roll.
	Rivals []Attempt `json:"rivals,omitempty"`
	Secret bool      `json:"secret,omitempty"`
}

// Perform makes a roll of any kind.
func (a *Action) Perform(roll Roll) error {
	if roll.Secret {
		a.InSecret()
	}
	a.Also(roll.Motive)
	switch {
	case roll.Special == SanityRoll:
		return a.Sanity(roll.Who, roll.Choices, roll.Stakes)
	case roll.Special == InitiativeRoll:
		return a.RollInitiative(roll.Who)
	case roll.Special == BeautyRoll:
		return a.RollBeauty(roll.Who)
	case len(roll.Rivals) > 0:
		return a.Oppose(roll.Attempt, roll.Rivals...)
	default:
		return a.Roll(roll.Attempt)
	}
}

// MaxRepeats is how many rolls one command can make by repeating itself. An opposed roll is two.
const MaxRepeats = 20

// Repeat makes a roll so many times. What can be spent only once, and the special rolls, cannot be repeated.
func (a *Action) Repeat(times int, roll Roll) error {
	if err := roll.Repeatable(times); err != nil {
		return err
	}
	return a.series(times, func() error { return a.Perform(roll) })
}

// RepeatDamage is RollDamage so many times.
func (a *Action) RepeatDamage(times int, at Attempt) error {
	if err := (Roll{Attempt: at}).Repeatable(times); err != nil {
		return err
	}
	a.Also(at.Motive)
	return a.series(times, func() error { return a.RollDamage(at.Who, at.Dice) })
}

// Repeatable refuses a roll that cannot be made so many times at once.
func (r Roll) Repeatable(times int) error {
	most, spends := MaxRepeats, r.Token || r.Speciality
	for _, rival := range r.Rivals {
		most, spends = most/2, spends || rival.Token || rival.Speciality
	}
	switch {
	case times == 1:
		return nil
	case len(r.Rivals) > 1:
		return msg.Refuse("action.too_many_rivals", "N", MaxRivals)
	case times < 1 || times > most:
		return msg.Refuse("repeat.how_many", "Max", MaxRepeats, "Opposed", MaxRepeats/2)
	case spends:
		return msg.Refuse("repeat.spends")
	case r.Special != Ordinary:
		return msg.Refuse("repeat.special")
	default:
		return nil
	}
}

// series takes a step that rolls so many times, with the same motive, and gives each roll its place.
func (a *Action) series(times int, step func() error) error {
	motive := a.motive
	for place := 1; place <= times; place++ {
		from := len(a.events)
		a.motive = motive
		if err := step(); err != nil || times == 1 {
			return err
		}
		for roll := range event.Payloads[*event.Roll](a.events[from:]) {
			roll.Repeat = place
		}
	}
	return nil
}
