package campaign

import (
	"maps"
	"reflect"
	"slices"

	"cronista/internal/event"
)

// Outcome is what a finished action leaves to be stored and applied.
type Outcome struct {
	Events []event.Event
	// Seeds are those of a new seal, if the action made one. They are stored outside the log.
	Seeds *Seeds
	// Crises are the characters for whom a GM may now make the reality roll.
	Crises []event.CharacterID
}

// Finish completes the action. It brings the drafts into line with the rules, moves the fight on
// if whoever has the turn can no longer take it, and adds the new value of all that changed.
func (a *Action) Finish() (Outcome, error) {
	if err := a.MayPlay(); err != nil {
		return Outcome{}, err
	}
	if !a.undoing {
		a.welcomeBack()
		for _, c := range a.drafts {
			a.settle(c)
		}
		if err := a.settleFight(); err != nil {
			return Outcome{}, err
		}
	}
	if err := a.UsedAllDice(); err != nil {
		return Outcome{}, err
	}
	a.events = a.splitRolls()
	told := len(a.events)
	a.storeRules()
	for _, id := range slices.Sorted(maps.Keys(a.drafts)) {
		a.storeCharacter(a.drafts[id])
	}
	if !reflect.DeepEqual(&a.fight, &a.state.Fight) {
		a.emit(event.ToTable(), &a.fight)
	}
	a.storeCounters()
	trail := a.state.trail
	for i := range a.events {
		a.events[i].Seq = a.state.Seq + uint64(i) + 1
		if a.events[i].OnTrail() {
			a.events[i].Prior, trail = trail, a.events[i].Seq
		}
		if i >= told && a.secret && a.rolls > a.state.Rolls {
			a.events[i].By = event.User{} // a changed value must not say who rolled in secret
		}
	}
	outcome := Outcome{Events: a.events, Crises: a.crises}
	if a.renewed {
		outcome.Seeds = a.ctx.Seeds
	}
	return outcome, nil
}

// splitRolls gives each part of a roll an event for its own audience.
func (a *Action) splitRolls() []event.Event {
	events := make([]event.Event, 0, len(a.events)+2)
	for _, e := range a.events {
		roll, isRoll := e.Data.(*event.Roll)
		if isRoll && roll.Secret {
			header := event.Header{Action: e.Action, Time: e.Time, Audience: event.ToTable()}
			events = append(events, event.Event{Header: header, Data: &event.SecretRoll{N: roll.N, Seal: roll.Seal}})
		}
		events = append(events, e)
		if isRoll && roll.Veiled {
			e.Audience, e.Data = event.ToGMs(), &event.RollTerms{N: roll.N, Steps: roll.Steps, Terms: roll.Terms}
			roll.Steps, roll.Terms = nil, nil
			events = append(events, e)
		}
	}
	return events
}

func (a *Action) storeRules() {
	was, now := a.state.Rulebook, a.book
	if was.Rules == nil || now.Source == was.Source && now.Settings == was.Settings && slices.Equal(now.House, was.House) {
		return
	}
	stored := &event.Rules{House: now.House, Settings: now.Settings}
	if now.Source != was.Source {
		stored.Ruleset = now.Source
	}
	a.emit(event.ToTable(), stored)
}

func (a *Action) storeCharacter(c *Character) {
	was := a.state.Character(c.ID)
	c.Condition.States, c.Condition.Counters = orNil(c.Condition.States), orNil(c.Condition.Counters)
	// An NPC who becomes a player character, or the reverse, is stored whole for the new audience.
	whole := was == nil || was.NPC != c.NPC
	audience := event.ToTable()
	if c.NPC {
		audience = event.ToGMs()
	}
	if whole || !sameCharacter(c.Character, was.Character) {
		a.emit(audience, &c.Character)
	}
	if !c.Removed && (whole || !reflect.DeepEqual(&c.Condition, &was.Condition)) {
		a.emit(audience, &c.Condition)
	}
	if !c.Removed && was != nil && !maps.Equal(c.SecretMarks, was.SecretMarks) {
		a.emit(a.withGMs(c.Owner.ID), &event.SecretMarks{Character: c.ID, Marks: c.SecretMarks})
	}
	if !c.NPC || !a.known(c) && (was == nil || was.NPC) {
		return
	}
	seen := event.NPC{
		ID: c.ID, Name: c.Name(), CopyOf: c.CopyOf, Status: c.Condition.Status, Horde: c.Condition.Horde,
		Retired: c.Retired, Removed: c.Removed, States: stateNames(c.Condition.States), Portrait: c.Portrait,
	}
	if !reflect.DeepEqual(seen, a.state.Shown[c.ID]) {
		a.emit(event.ToTable(), &seen)
	}
}

// sameCharacter avoids reflection for the two large maps, since it runs on every roll.
func sameCharacter(a, b event.Character) bool {
	same := maps.Equal(a.Sheet.Attributes, b.Sheet.Attributes) && maps.Equal(a.Sheet.Skills, b.Sheet.Skills)
	a.Sheet.Attributes, a.Sheet.Skills, b.Sheet.Attributes, b.Sheet.Skills = nil, nil, nil, nil
	return same && reflect.DeepEqual(&a, &b)
}
