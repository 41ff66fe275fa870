package campaign

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/msg"
)

// Undo reverts the last action, which must be the one named unless that is 0, and returns it.
// A player may undo only what they did themselves, and only if it rolled nothing.
func (a *Action) Undo(named event.ActionID) (Undoable, error) {
	actions := a.state.Undoable()
	at := slices.IndexFunc(actions, func(u Undoable) bool { return u.Action == named })
	switch {
	case named != 0 && at < 0:
		return Undoable{}, msg.Refuse("undo.out_of_reach")
	case len(actions) == 0:
		return Undoable{}, msg.Refuse("undo.nothing")
	case named != 0 && at < len(actions)-1:
		return Undoable{}, msg.Refuse("undo.not_last", "N", len(actions)-1-at)
	}
	last := actions[len(actions)-1]
	switch {
	case a.byGM():
	case last.By != a.ctx.By.ID:
		return Undoable{}, msg.Refuse("undo.not_yours")
	case len(last.Rolls) > 0:
		return Undoable{}, msg.Refuse("undo.rolled")
	}

	a.undoing = true
	if last.Open {
		a.emit(event.ToTable(), &event.Undo{Action: last.Action})
	} else {
		a.emit(event.ToGMs(), &event.Undo{Action: last.Action})
	}
	for _, former := range last.characters {
		if former.was != nil {
			a.drafts[former.id] = former.was.clone()
		} else if created := a.Character(former.id); created != nil {
			created.Removed = true
		}
	}
	if last.fight != nil {
		a.fight = *last.fight
	}
	if last.counters != nil {
		a.counters = *last.counters
	}
	if last.rulebook != nil {
		return last, a.restoreRules(*last.rulebook)
	}
	return last, nil
}

func (a *Action) restoreRules(book Rulebook) (err error) {
	if book.Rules == nil {
		book.Rules, err = a.rules().WithHouse(book.House)
	}
	a.book = book
	return err
}
