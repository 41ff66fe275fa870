package campaign

import (
	"slices"
	"unicode/utf8"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// The limits of a character's shortcuts. Lengths are in characters.
const (
	MaxShortcuts    = 12
	MaxShortcutName = 20
	MaxShortcutArgs = 200
)

// Shortcut returns the character's shortcut of a name, in any case and with any accents, or nil.
func (c *Character) Shortcut(name string) *event.Shortcut {
	if at := c.shortcutAt(name); at >= 0 {
		return &c.Shortcuts[at]
	}
	return nil
}

func (c *Character) shortcutAt(name string) int {
	key := names.Key(name)
	return slices.IndexFunc(c.Shortcuts, func(s event.Shortcut) bool { return names.Key(s.Name) == key })
}

// SaveShortcut adds a shortcut to a character's, or replaces the one of its name.
func (a *Action) SaveShortcut(id event.CharacterID, s event.Shortcut) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	s.ByGM = a.byGM()
	kind := event.ShortcutSaved
	switch at := c.shortcutAt(s.Name); {
	case s.Name == "" || utf8.RuneCountInString(s.Name) > MaxShortcutName:
		return msg.Refuse("shortcut.bad_name", "N", MaxShortcutName)
	case utf8.RuneCountInString(s.Args) > MaxShortcutArgs:
		return msg.Refuse("shortcut.too_long", "N", MaxShortcutArgs)
	case at >= 0:
		kind, c.Shortcuts = event.ShortcutReplaced, slices.Clone(c.Shortcuts)
		c.Shortcuts[at] = s
	case len(c.Shortcuts) >= MaxShortcuts:
		return msg.Refuse("shortcut.too_many", "Name", c.Name(), "N", MaxShortcuts, "First", c.Shortcuts[0].Name)
	default:
		c.Shortcuts = append(slices.Clip(c.Shortcuts), s)
	}
	a.tell(c, event.Effect{Kind: kind, Value: s.Name})
	return nil
}

// RemoveShortcut takes a shortcut from a character.
func (a *Action) RemoveShortcut(id event.CharacterID, name string) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	at := c.shortcutAt(name)
	if at < 0 {
		return NoShortcut(c, name)
	}
	a.tell(c, event.Effect{Kind: event.ShortcutRemoved, Value: c.Shortcuts[at].Name})
	c.Shortcuts = slices.Concat(c.Shortcuts[:at], c.Shortcuts[at+1:])
	return nil
}

// NoShortcut is the refusal of a name that none of a character's shortcuts has.
func NoShortcut(c *Character, name string) error {
	return msg.Refuse("shortcut.unknown", "Name", c.Name(), "Typed", names.Clip(name, MaxShortcutName))
}
