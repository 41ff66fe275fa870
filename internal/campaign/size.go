package campaign

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/msg"
)

// The limits on what a state keeps in memory. Sizes are estimates from the values alone, so that a
// replay comes to the same as the game did.
const (
	// MaxCast is the characters of a campaign, retired ones included, and MaxCastBytes their sheets.
	// An ordinary sheet is some 2 KB.
	MaxCast      = 5000
	MaxCastBytes = 24 << 20
	// MaxUndoBytes is the old values that undo keeps. Past it, the oldest actions can no longer be undone.
	MaxUndoBytes = 12 << 20
)

// The bytes of a struct such as Character or of a small map, and of one entry of a map or a list.
const structBytes, entryBytes = 500, 56

func sheetSize(s *event.Sheet) int {
	size := structBytes + len(s.Name) + len(s.Occupation) + len(s.Story) +
		mapSize(s.Attributes) + mapSize(s.Skills) + 2*mapSize(s.Custom) + mapSize(s.Marks) + entryBytes*len(s.Stated) + len(s.Damage)
	for _, item := range s.Gear {
		size += entryBytes + len(item.Name) + len(item.Own.Weapon)
	}
	for _, name := range slices.Concat(s.Languages, s.Advantages) {
		size += entryBytes + len(name)
	}
	return size
}

func mapSize[V any](m map[string]V) int {
	size := 0
	for key := range m {
		size += entryBytes + len(key)
	}
	return size
}

// conditionSize is all of a character but the sheet, which its versions share until it changes.
func conditionSize(c *Character) int {
	now := &c.Condition
	entries := len(now.Distances) + len(now.Suppression.Targets) + 2*len(now.Counters)
	for _, state := range now.States {
		entries += 2 + 2*len(state.Modifiers)
	}
	return structBytes + mapSize(now.Fired) + mapSize(c.SecretMarks) + entryBytes*entries
}

func houseSize(house []event.HouseRule) int {
	size := 0
	for _, rule := range house {
		size += entryBytes + len(rule.Name) + len(rule.Value)
	}
	return size
}

// requireRoom refuses a draft whose sheet has grown past what is left of MaxCastBytes.
func (a *Action) requireRoom(c *Character) error {
	growth := sheetSize(&c.Sheet)
	if stored := a.state.Character(c.ID); stored != nil {
		growth -= sheetSize(&stored.Sheet)
	}
	if growth > 0 && a.state.castBytes.value+a.addedBytes+growth > MaxCastBytes {
		return msg.Refuse("cast.no_room", "MB", MaxCastBytes>>20)
	}
	return nil
}
