package campaign

import (
	"slices"

	"cronista/internal/event"
)

// MaxUndo is how many actions can be undone, so that an endless session does not grow the state.
const MaxUndo = 1000

// Undoable is an action that can still be undone, with the values that it replaced.
type Undoable struct {
	Action event.ActionID
	By     event.UserID
	Rolls  []int
	// Open is set if the table saw any of it.
	Open bool

	// awarded is the state's Awarded before the action.
	awarded bool
	// rollers are the characters who made a roll of their own in it, in the open or in secret.
	rollers, secretRollers []event.CharacterID
	characters             []previousCharacter
	fight                  *event.Fight
	counters               *Counters
	// rulebook has Rules only if the action changed the file. Otherwise they are quick to make again.
	rulebook *Rulebook
	// size is the bytes that all this keeps in memory.
	size int
}

type previousCharacter struct {
	id event.CharacterID
	// was is nil if the action created the character.
	was *Character
}

// history is the undoable actions since the session opened, oldest first.
type history struct {
	actions []Undoable
	size    int
	// exempt is an action that cannot be undone although it changes things: an undo, or the opening
	// of a session.
	exempt event.ActionID
	// scene is the action that last began one.
	scene event.ActionID
}

// Undoable returns the actions that can be undone, oldest first.
func (s *State) Undoable() []Undoable { return s.history.actions }

// RolledSince reports whether a person has made a roll in the open, in this session and after an action.
func (s *State) RolledSince(user event.UserID, action event.ActionID) bool {
	return slices.ContainsFunc(s.history.actions, func(u Undoable) bool { return u.Action > action && u.By == user && len(u.rollers) > 0 })
}

// note records what e is about to replace in s.
func (h *history) note(s *State, e event.Event) {
	if e.Action == h.exempt {
		return
	}
	switch data := e.Data.(type) {
	case *event.Session:
		if data.N != s.Session {
			h.actions, h.size, h.exempt = nil, 0, e.Action
		}
	case *event.Scene:
		h.scene = e.Action
	case *event.Undo:
		h.exempt = e.Action
		if at := slices.IndexFunc(h.actions, func(u Undoable) bool { return u.Action == data.Action }); at >= 0 {
			s.Awarded = h.actions[at].awarded
			h.size -= h.actions[at].size
			h.actions = slices.Delete(h.actions, at, at+1)
		}
	case *event.SecretRoll, *event.Effect:
		h.entry(s, e)
	case *event.Roll:
		entry := h.entry(s, e)
		entry.Rolls = append(entry.Rolls, data.N)
		entry.noteRoller(data)
	case *event.Character:
		if was := h.remember(s, e, data.ID); was != nil {
			h.grow(sheetSize(&was.Sheet))
		}
	case *event.Condition:
		h.remember(s, e, data.Character)
	case *event.SecretMarks:
		h.remember(s, e, data.Character)
	case *event.Fight:
		h.entry(s, e).fight = new(s.Fight)
		h.grow(entryBytes * len(s.Fight.Order))
	case *event.Counters:
		if entry := h.entry(s, e); entry.counters == nil {
			entry.counters = new(s.Counters)
			h.grow(2 * entryBytes * (len(s.Counters.Open) + len(s.Counters.Secret)))
		}
	case *event.Rules:
		h.rememberRules(s, e, data.Ruleset != "")
	}
}

func (h *history) entry(s *State, e event.Event) *Undoable {
	if n := len(h.actions); n == 0 || h.actions[n-1].Action != e.Action {
		h.actions = append(h.actions, Undoable{Action: e.Action, awarded: s.Awarded})
		h.grow(structBytes)
	}
	entry := &h.actions[len(h.actions)-1]
	entry.Open = entry.Open || e.Open()
	if e.By.ID != 0 {
		entry.By = e.By.ID
	}
	return entry
}

// grow adds to the size of the latest action, and forgets the oldest until the rest fit.
func (h *history) grow(size int) {
	h.actions[len(h.actions)-1].size += size
	h.size += size
	for len(h.actions) > MaxUndo || h.size > MaxUndoBytes && len(h.actions) > 1 {
		h.size -= h.actions[0].size
		h.actions[0] = Undoable{} // so that its values can be collected
		h.actions = h.actions[1:]
	}
}

// remember notes a character as it is before e, and returns it.
func (h *history) remember(s *State, e event.Event, id event.CharacterID) *Character {
	u, was := h.entry(s, e), s.Character(id)
	if !slices.ContainsFunc(u.characters, func(f previousCharacter) bool { return f.id == id }) {
		u.characters = append(u.characters, previousCharacter{id, was})
		if was != nil {
			h.grow(conditionSize(was))
		}
	}
	return was
}

func (h *history) rememberRules(s *State, e event.Event, newFile bool) {
	book, size := s.Rulebook, houseSize(s.House)
	if newFile {
		size += book.Rules.Size()
	} else {
		book.Rules = nil
	}
	h.entry(s, e).rulebook = &book
	h.grow(size)
}
