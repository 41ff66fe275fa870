package event

// EntryID identifies an entry of the wiki. It is the action that first wrote it, and so says nothing
// of how many there are.
type EntryID ActionID

// EntryKind says what an entry is about. It is empty if nobody has said.
type EntryKind string

// The kinds of entry.
const (
	Person   EntryKind = "person"
	Place    EntryKind = "place"
	Thing    EntryKind = "thing"
	Group    EntryKind = "group"
	Clue     EntryKind = "clue"
	Document EntryKind = "document"
)

// EntryKinds lists them in the order in which they are shown.
func EntryKinds() []EntryKind { return []EntryKind{Person, Place, Thing, Group, Clue, Document} }

// Entry holds what one audience has written under a name, from here on, and hides its earlier versions
// from players. An entry never changes audience. The secret part of a public entry is another entry
// with its name, so that nothing which the table sees refers to it.
type Entry struct {
	ID EntryID `json:"id"`
	// Written is the action that made this version, and Replaces the one that made the version before,
	// or 0. An undo stores an older version again, with both as they were.
	Written  ActionID `json:"written"`
	Replaces ActionID `json:"replaces,omitempty"`

	Name    string    `json:"name,omitempty"`
	Aliases []string  `json:"aliases,omitempty"`
	Kind    EntryKind `json:"kind,omitempty"`
	// Character is whom it is about, whatever they come to be called, or 0.
	Character CharacterID `json:"character,omitempty"`
	Text      Text        `json:"text,omitempty"`
	Picture   *Photo      `json:"picture,omitempty"`
	// Covered is set if the picture was posted as a spoiler.
	Covered bool `json:"covered,omitempty"`
	Author  User `json:"author,omitzero"`

	// Unlisted keeps a character or a voice, who would have an entry unasked, out of the wiki.
	Unlisted bool `json:"unlisted,omitempty"`
	// Removed ends the entry. It then has only its id and versions.
	Removed bool `json:"removed,omitempty"`
}

// The effects of giving a character a portrait, and of taking it away.
const (
	Portrayed   EffectKind = "portrait"
	Unportrayed EffectKind = "no-portrait"
)

// PhotoOf returns the stored photo that an event names, or nil.
func PhotoOf(p Payload) *Photo {
	switch data := p.(type) {
	case *Photo:
		return data
	case *Entry:
		return data.Picture
	case *Character:
		return data.Portrait
	case *NPC:
		return data.Portrait
	default:
		return nil
	}
}
