package event

import (
	"maps"
	"slices"
	"time"
)

// CharacterID identifies a character within its campaign, from 1. It is never reused.
type CharacterID int

// Item is a piece of gear: one of the ruleset's, under the ruleset's name, or free text.
type Item struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
	Own   Own    `json:"own,omitzero"`
}

// Sheet is what is written on a character sheet. Attributes and skills go by the ruleset's names.
type Sheet struct {
	Name       string         `json:"name"`
	Occupation string         `json:"occupation,omitempty"`
	Story      string         `json:"story,omitempty"`
	Attributes map[string]int `json:"attributes,omitempty"`
	// Skills holds only those above 0.
	Skills map[string]int `json:"skills,omitempty"`
	// Custom gives the attribute of each skill that the ruleset does not have.
	Custom     map[string]string `json:"custom,omitempty"`
	Speciality string            `json:"speciality,omitempty"`
	Languages  []string          `json:"languages,omitempty"`
	// HP is a printed maximum that stands in place of the formula, or 0.
	HP int `json:"hp,omitempty"`
	// Mana is the same for mana.
	Mana int `json:"mana,omitempty"`
	// Race and Advantages go by the ruleset's names. Advantages includes the one that the race gives.
	Race       string   `json:"race,omitempty"`
	Advantages []string `json:"advantages,omitempty"`
	// Stated holds the figures that stand in place of their formulas, and Damage, if set, is the
	// notation of what the character does with no weapon. Only a GM gives either.
	Stated map[Stat]int `json:"stated,omitempty"`
	Damage string       `json:"damage,omitempty"`
	// Tough is the feat Tío duro; Journey, having made el Viaje.
	Tough   bool `json:"tough,omitempty"`
	Journey bool `json:"journey,omitempty"`
	Beauty  int  `json:"beauty,omitempty"`
	// Dementia has already been taken off its attribute.
	Dementia int            `json:"dementia,omitempty"`
	Gear     []Item         `json:"gear,omitempty"`
	Marks    map[string]int `json:"marks,omitempty"`
	XP       int            `json:"xp,omitempty"`
	// Purse is in the ruleset's smallest coin.
	Purse int `json:"purse,omitempty"`
}

// Clone returns a deep copy.
func (s Sheet) Clone() Sheet {
	s.Attributes, s.Skills = maps.Clone(s.Attributes), maps.Clone(s.Skills)
	s.Custom, s.Marks, s.Stated = maps.Clone(s.Custom), maps.Clone(s.Marks), maps.Clone(s.Stated)
	s.Languages, s.Gear, s.Advantages = slices.Clone(s.Languages), slices.Clone(s.Gear), slices.Clone(s.Advantages)
	return s
}

// Character holds a character's sheet and standing from here on. An NPC's is for the GMs.
type Character struct {
	ID  CharacterID `json:"id"`
	NPC bool        `json:"npc,omitempty"`
	// Owner is zero for an NPC and for a character waiting to be claimed.
	Owner User `json:"owner,omitzero"`
	// Picked is when the owner last chose it. Their latest choice is their active character.
	Picked ActionID `json:"picked,omitempty"`
	// CopyOf is the name of the NPC that this one is a numbered copy of.
	CopyOf  string `json:"copy_of,omitempty"`
	Retired bool   `json:"retired,omitempty"`
	// Barred is set if it was not the owner who retired it, and so only a GM can bring it back.
	Barred bool `json:"barred,omitempty"`
	// Companion is set for one who acts for their owner, but is never their active character.
	Companion bool    `json:"companion,omitempty"`
	Absence   Absence `json:"absence,omitzero"`
	// Removed is set when the character's creation is undone.
	Removed bool  `json:"removed,omitempty"`
	Sheet   Sheet `json:"sheet"`
	// Portrait is not part of the sheet, so that pasting a new one keeps it.
	Portrait *Photo `json:"portrait,omitempty"`
	// Shortcuts outlast a new sheet. The list is replaced, and never changed in place.
	Shortcuts []Shortcut `json:"shortcuts,omitempty"`
}

// Absence is a player character's time away from the table. The zero value is none.
type Absence struct {
	// Since is the action that began it, and Until the Unix time at which it ends by itself, or 0.
	Since ActionID `json:"since"`
	Until int64    `json:"until,omitempty"`
}

// At reports whether the absence holds at some time.
func (a Absence) At(now time.Time) bool {
	return a.Since != 0 && (a.Until == 0 || now.Unix() < a.Until)
}

// Status is how badly hurt a character is.
type Status string

// The statuses.
const (
	Healthy     Status = "ok"
	Wounded     Status = "wounded"
	Unconscious Status = "unconscious"
	Dead        Status = "dead"
)

// Down reports a character who cannot act.
func (s Status) Down() bool { return s == Unconscious || s == Dead }

// Token is where a character's death token is.
type Token string

// The places of a token. A returned one lowers its owner's next target die.
const (
	TokenHeld     Token = "held"
	TokenSpent    Token = "spent"
	TokenReturned Token = "returned"
)

// Distance is how far a target is: in metres, or by the name of a range band.
type Distance struct {
	Metres float64 `json:"metres,omitempty"`
	Band   string  `json:"band,omitempty"`
}

// Aim is time spent aiming. Needed is set for a weapon that cannot fire without it.
type Aim struct {
	Weapon string `json:"weapon,omitempty"`
	Turns  int    `json:"turns"`
	Needed int    `json:"needed,omitempty"`
}

// Suppression is covering fire that a character keeps up until their next turn.
type Suppression struct {
	Weapon  string        `json:"weapon"`
	Targets []CharacterID `json:"targets"`
}

// Condition holds what changes in play, from here on. It has the audience of its Character.
type Condition struct {
	Character CharacterID `json:"character"`
	HP        int         `json:"hp"`
	MaxHP     int         `json:"hp_max"`
	Status    Status      `json:"status"`
	Token     Token       `json:"token"`
	// SanityLost and ManaSpent count down from the maximums that the sheet gives.
	SanityLost int `json:"sanity_lost,omitempty"`
	ManaSpent  int `json:"mana_spent,omitempty"`
	// FightCost is the hit points that the latest fight has cost, where that limits a breather.
	FightCost int `json:"fight_cost,omitempty"`
	// Horde is how many are left, for an NPC that is a horde.
	Horde *int `json:"horde,omitempty"`

	// Weapon is the one last used, and Paired a light one used with it. Fired is the rounds gone from each magazine.
	Weapon      string                   `json:"weapon,omitempty"`
	Paired      string                   `json:"paired,omitempty"`
	Fired       map[string]int           `json:"fired,omitempty"`
	Distances   map[CharacterID]Distance `json:"distances,omitempty"`
	Aim         Aim                      `json:"aim,omitzero"`
	Suppression Suppression              `json:"suppression,omitzero"`
	// Burning is how many more rounds of fire damage are due.
	Burning int `json:"burning,omitempty"`

	States   []State   `json:"states,omitempty"`
	Counters []Counter `json:"counters,omitempty"`

	SpecialityUsed bool `json:"speciality_used,omitempty"`
	Aided          bool `json:"aided,omitempty"`
	Breathed       bool `json:"breathed,omitempty"`
	// Treated is set once first aid has been rolled for today, Rerolled once this scene's reroll is
	// used, and Rewarded once this session's extra experience is given.
	Treated  bool `json:"treated,omitempty"`
	Rerolled bool `json:"rerolled,omitempty"`
	Rewarded bool `json:"rewarded,omitempty"`
}

// Clone returns a deep copy.
func (c Condition) Clone() Condition {
	c.Fired, c.Distances = maps.Clone(c.Fired), maps.Clone(c.Distances)
	c.Suppression.Targets = slices.Clone(c.Suppression.Targets)
	c.States, c.Counters = slices.Clone(c.States), slices.Clone(c.Counters)
	if c.Horde != nil {
		c.Horde = new(*c.Horde)
	}
	return c
}

// SecretMarks holds the marks that a character earned with secret criticals. They count like any
// other, but on the open sheet they would give the rolls away.
type SecretMarks struct {
	Character CharacterID    `json:"character"`
	Marks     map[string]int `json:"marks,omitempty"`
}

// NPC is all that the table knows of an NPC. The first is written at its first public use.
type NPC struct {
	ID      CharacterID `json:"id"`
	Name    string      `json:"name"`
	CopyOf  string      `json:"copy_of,omitempty"`
	Status  Status      `json:"status"`
	Horde   *int        `json:"horde,omitempty"`
	Retired bool        `json:"retired,omitempty"`
	Removed bool        `json:"removed,omitempty"`
	// States has only their names.
	States []string `json:"states,omitempty"`

	Portrait *Photo `json:"portrait,omitempty"`
}
