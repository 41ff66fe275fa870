// Package campaign is the state that a campaign's events fold into, the actions that produce
// events, and who may take each.
package campaign

import (
	"cmp"
	"fmt"
	"slices"

	"cronista/internal/event"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// Character is a character as the state holds it. The state never changes one in place.
type Character struct {
	event.Character
	Condition   event.Condition
	SecretMarks map[string]int
	// Veiled is set in the players' state for an NPC, of which only the name, the status, the
	// names of its states and the size of a horde are known.
	Veiled bool

	nameKey derived[keyedName]
}

type keyedName struct{ name, key string }

// derived holds what follows from the rest of a state, and is kept only to save working it out.
type derived[T any] struct{ value T }

// Equal leaves derived values out of the comparison of two states.
func (derived[T]) Equal(derived[T]) bool { return true }

// NameKey returns the names.Key of the character's name. Most commands need everyone's.
func (c *Character) NameKey() string {
	if known := c.nameKey.value; known.name == c.Name() {
		return known.key
	}
	return names.Key(c.Name())
}

func (c *Character) noteKey() { c.nameKey.value = keyedName{c.Name(), c.NameKey()} }

// Name returns the character's name.
func (c *Character) Name() string { return c.Sheet.Name }

// Figure returns what the rules need to know of the character.
func (c *Character) Figure() rules.Figure {
	return rules.Figure{Sheet: c.Sheet, Condition: c.Condition}
}

// Rulebook is the rules and settings that a campaign plays by.
type Rulebook struct {
	// Source is the TOML file, and House the changes made to it since.
	Source   string
	House    []event.HouseRule
	Settings event.Settings
	// Rules is Source with House applied.
	Rules *rules.Ruleset
}

// State is a campaign as it stands. It holds no past posts or rolls.
//
// The zero value is ready for a campaign's first event. Folding only the events that players may
// see gives the players' state.
type State struct {
	ID    event.CampaignID
	Title string
	Rulebook
	// GMs are in order of appointment.
	GMs []event.User
	// Barred may do nothing in the campaign, and are sent none of its secrets.
	Barred []event.User
	// Characters are in order of appearance, retired ones included.
	Characters []*Character
	// Shown is what the table has been told of each NPC that has appeared.
	Shown map[event.CharacterID]event.NPC
	Fight event.Fight
	// Entries are the wiki's, secret or not, in order of id. Articles joins them.
	Entries  []*Entry
	Counters Counters

	// Session is the number of the latest session, and Open whether it is still running.
	Session      int
	SessionTitle string
	Open         bool
	// Awarded is set once experience has been given since it opened.
	Awarded bool
	// Scenes has an entry for each topic that the open session records: its scene's title, or "".
	Scenes map[int]string

	// Seq is the last event applied, Rolls the number of the last roll, and Seal the event that
	// holds Commitments.
	Seq         uint64
	Rolls       int
	Seal        uint64
	Commitments event.Seal

	// trail is the latest record on the audit's trail.
	trail         uint64
	lastCharacter event.CharacterID
	castBytes     derived[int]
	history       history
	// withdrawn is the session that was last taken back, until another opens.
	withdrawn *withdrawnSession
}

// Apply folds the next event into the state, which keeps the payload and never changes it.
func (s *State) Apply(e event.Event) error {
	if _, first := e.Data.(*event.Campaign); first != (s.Rules == nil) {
		return fmt.Errorf("record %d: a log must begin with its campaign, and name it only once", e.Seq)
	}
	s.Seq = e.Seq
	if e.ExtendsTrail() {
		s.trail = e.Seq
	}
	s.history.note(s, e)
	switch data := e.Data.(type) {
	case *event.Campaign:
		s.ID, s.Title, s.GMs = data.ID, data.Title, []event.User{e.By}
		s.Shown = map[event.CharacterID]event.NPC{}
		return s.applyRules(&event.Rules{Ruleset: data.Ruleset, Settings: data.Settings})
	case *event.Rules:
		return s.applyRules(data)
	case *event.Master:
		s.GMs, s.Barred = ApplyMaster(s.GMs, data), relist(s.Barred, data.User, false)
	case *event.Ban:
		s.Barred = relist(s.Barred, data.User, !data.Lifted)
	case *event.Session:
		s.applySession(data, e.Header)
	case *event.Withdraw:
		s.applyWithdraw(data)
	case *event.Title:
		s.Title = data.Title
	case *event.Effect:
		s.Awarded = s.Awarded || data.Kind == event.Experience && e.Open()
	case *event.SessionEnd:
		s.Open, s.Scenes = false, nil
	case *event.Scene:
		if s.Open {
			s.Scenes[e.Topic] = data.Title
		}
	case *event.Seal:
		s.Seal, s.Commitments, s.Rolls = e.Seq, *data, max(s.Rolls, data.Rolls)
	case *event.Roll:
		s.Rolls = max(s.Rolls, data.N)
	case *event.SecretRoll:
		s.Rolls = max(s.Rolls, data.N)
	case *event.Entry:
		s.applyEntry(data, e.Audience)
	case *event.Fight:
		s.Fight = *data
	case *event.Counters:
		s.Counters.apply(data)
	default:
		s.applyToCast(e.Data)
	}
	return nil
}

func (s *State) applySession(data *event.Session, h event.Header) {
	if !s.Open || data.N != s.Session {
		s.Session, s.SessionTitle, s.Open, s.Awarded, s.Scenes = data.N, "", true, false, map[int]string{}
		s.withdrawn = nil
	}
	s.SessionTitle = cmp.Or(data.Title, s.SessionTitle)
	// A player's post may open a session, but only a GM picks the topics that it records.
	if _, recording := s.Scenes[h.Topic]; !recording && (h.Topic == 0 || s.IsGM(h.By.ID)) {
		s.Scenes[h.Topic] = ""
	}
}

func (s *State) applyRules(data *event.Rules) error {
	r, err := s.rulesOf(data)
	if err != nil {
		return fmt.Errorf("record %d holds rules that cannot be read: %w", s.Seq, err)
	}
	s.Rulebook = Rulebook{Source: r.Source(), House: data.House, Settings: data.Settings, Rules: r}
	return nil
}

func (s *State) rulesOf(data *event.Rules) (*rules.Ruleset, error) {
	if data.Ruleset == "" && s.Rules != nil {
		return s.Rules.WithHouse(data.House)
	}
	return rules.Restore(data.Ruleset, data.House)
}

func (s *State) applyToCast(data event.Payload) {
	switch data := data.(type) {
	case *event.Character:
		if old := s.Character(data.ID); old != nil {
			s.castBytes.value -= sheetSize(&old.Sheet)
		}
		if !data.Removed {
			s.castBytes.value += sheetSize(&data.Sheet)
		}
		s.replace(data.ID, data.Removed, func(c *Character) { c.Character, c.Veiled = *data, false })
		if !data.NPC {
			delete(s.Shown, data.ID)
		}
	case *event.Condition:
		s.replace(data.Character, false, func(c *Character) { c.Condition = *data })
	case *event.SecretMarks:
		s.replace(data.Character, false, func(c *Character) { c.SecretMarks = data.Marks })
	case *event.NPC:
		s.Shown[data.ID] = *data
		if data.Removed {
			delete(s.Shown, data.ID)
		}
		if known := s.Character(data.ID); known == nil || known.Veiled || !known.NPC {
			s.replace(data.ID, data.Removed, func(c *Character) { *c = veiled(*data) })
		}
	}
}

func veiled(npc event.NPC) Character {
	return Character{
		Character: event.Character{
			ID: npc.ID, NPC: true, CopyOf: npc.CopyOf, Retired: npc.Retired, Sheet: event.Sheet{Name: npc.Name},
			Portrait: npc.Portrait,
		},
		Condition: event.Condition{Character: npc.ID, Status: npc.Status, Horde: npc.Horde, States: namedOnly(npc.States)},
		Veiled:    true,
	}
}

// replace puts a changed copy in a character's place, adding or removing the character as needed.
func (s *State) replace(id event.CharacterID, remove bool, change func(*Character)) {
	s.lastCharacter = max(s.lastCharacter, id)
	at := s.place(id)
	var c Character
	switch {
	case remove && at >= 0:
		s.Characters = slices.Delete(s.Characters, at, at+1)
	case remove:
	case at >= 0:
		c = *s.Characters[at]
		change(&c)
		c.noteKey()
		s.Characters[at] = &c
	default:
		c.ID = id
		change(&c)
		c.noteKey()
		s.Characters = append(s.Characters, &c)
	}
}

// Character returns the character with an id, or nil.
func (s *State) Character(id event.CharacterID) *Character {
	if at := s.place(id); at >= 0 {
		return s.Characters[at]
	}
	return nil
}

// place returns where a character is in Characters, or -1. They are in order of id, but for NPCs in
// the players' state.
func (s *State) place(id event.CharacterID) int {
	if at, found := slices.BinarySearchFunc(s.Characters, id, func(c *Character, id event.CharacterID) int { return cmp.Compare(c.ID, id) }); found {
		return at
	}
	return slices.IndexFunc(s.Characters, func(c *Character) bool { return c.ID == id })
}

// Known reports whether the table knows that a character exists.
func (s *State) Known(c *Character) bool {
	_, shown := s.Shown[c.ID]
	return !c.NPC || shown
}

// Active returns the character that a person is playing, or nil.
func (s *State) Active(user event.UserID) *Character {
	var active *Character
	for _, c := range s.Characters {
		if !c.NPC && !c.Retired && !c.Companion && c.Owner.ID == user && (active == nil || c.Picked >= active.Picked) {
			active = c
		}
	}
	return active
}

// Party returns the player characters who are in play.
func (s *State) Party() []*Character {
	return slices.DeleteFunc(slices.Clone(s.Characters), func(c *Character) bool { return c.NPC || c.Retired })
}
