// Package status writes a campaign's sheets and its fight as they stand, for journal state.
// It shows all that is in the state it is given, so that must be the viewer's own.
package status

import (
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal/terminal"
	"cronista/internal/rules"
)

type document struct {
	Campaign   event.CampaignID `json:"campaign"`
	Title      string           `json:"title"`
	Ruleset    string           `json:"ruleset"`
	Session    int              `json:"session"`
	InSession  bool             `json:"in_session"`
	Characters []character      `json:"characters"`
	Fight      *fight           `json:"fight"`
	Counters   map[string]int   `json:"counters"`
}

// character is all that the table knows of an NPC, and for anyone else the sheet too.
type character struct {
	Name      string         `json:"name"`
	NPC       bool           `json:"npc"`
	Retired   bool           `json:"retired"`
	Status    event.Status   `json:"status"`
	Horde     *int           `json:"horde,omitempty"`
	States    []event.State  `json:"states"`
	Counters  map[string]int `json:"counters"`
	Absent    bool           `json:"absent"`
	Companion bool           `json:"companion"`
	*sheet
}

type sheet struct {
	Player     string         `json:"player,omitempty"`
	Occupation string         `json:"occupation,omitempty"`
	HP         int            `json:"hp"`
	MaxHP      int            `json:"hp_max"`
	XP         int            `json:"xp"`
	Purse      int            `json:"purse"`
	Attributes map[string]int `json:"attributes"`
	Skills     map[string]int `json:"skills"`
	Marks      map[string]int `json:"marks"`
	Ammo       map[string]int `json:"ammo"`
	Gear       []event.Item   `json:"gear"`
	Token      event.Token    `json:"token,omitempty"`
	Defence    int            `json:"defence"`
	Speciality string         `json:"speciality,omitempty"`
	Race       string         `json:"race,omitempty"`
	Advantages []string       `json:"advantages,omitempty"`
	*sanity
	*mana
}

type mana struct {
	Mana    int `json:"mana"`
	MaxMana int `json:"mana_max"`
}

type sanity struct {
	Sanity    int  `json:"sanity"`
	MaxSanity int  `json:"sanity_max"`
	Dementia  int  `json:"dementia"`
	Mad       bool `json:"mad"`
}

type fight struct {
	Round int `json:"round"`
	// Turn is null while nobody can act.
	Turn  *string   `json:"turn"`
	Order []fighter `json:"order"`
}

type fighter struct {
	Name       string `json:"name"`
	Initiative int    `json:"initiative"`
	Actions    int    `json:"actions"`
}

// WriteJSON writes the state as one object, whose fields docs/journal.md lists.
func WriteJSON(w io.Writer, s *campaign.State) error {
	doc := document{
		Campaign: s.ID, Title: s.Title, Ruleset: s.Rules.ID, Session: s.Session, InSession: s.Open,
		Characters: []character{}, Fight: fightOf(s), Counters: counterValues(s, 0),
	}
	for _, c := range s.Characters {
		shown := character{Name: c.Name(), NPC: c.NPC, Retired: c.Retired, Status: c.Condition.Status, Horde: c.Condition.Horde}
		shown.States, shown.Counters = statesOf(c), counterValues(s, c.ID)
		shown.Absent, shown.Companion = s.Absent(c, time.Now()), c.Companion
		if !c.Veiled {
			shown.sheet = sheetOf(s.Rules, c)
		}
		doc.Characters = append(doc.Characters, shown)
	}
	text, err := json.MarshalIndent(doc, "", "  ")
	if err != nil {
		return err
	}
	_, err = w.Write(append(terminal.AppendJSON(nil, text, unicode.Bidi_Control), '\n'))
	return err
}

func statesOf(c *campaign.Character) []event.State {
	states := append([]event.State{}, c.Condition.States...)
	for i := range states {
		states[i].Name, states[i].Place = strings.ToLower(states[i].Name), event.Point{}
	}
	if rounds := c.Condition.Burning; rounds > 0 {
		states = append(states, event.State{Name: "fuego", Lasts: event.LastsRounds, Rounds: rounds})
	}
	return states
}

// counterValues returns a character's counters or, for 0, the table's. An open one hides a secret one of its name.
func counterValues(s *campaign.State, id event.CharacterID) map[string]int {
	values := map[string]int{}
	for _, counter := range slices.Concat(s.CountersOf(id, true), s.CountersOf(id, false)) {
		values[counter.Name] = counter.Value
	}
	return values
}

// withSecretMarks returns a character with any secret marks counted among the rest.
func withSecretMarks(c *campaign.Character) rules.Figure {
	f := c.Figure()
	f.Sheet.Marks = nonNil(c.Sheet.Marks)
	for skill, marks := range c.SecretMarks {
		f.Sheet.Marks[skill] += marks
	}
	return f
}

// nonNil returns a copy that is never nil, and so never null.
func nonNil(values map[string]int) map[string]int {
	copied := map[string]int{}
	maps.Copy(copied, values)
	return copied
}

func sheetOf(r *rules.Ruleset, c *campaign.Character) *sheet {
	f := withSecretMarks(c)
	s := &sheet{
		Player: c.Owner.Name, Occupation: f.Sheet.Occupation,
		HP: f.Condition.HP, MaxHP: f.Condition.MaxHP, XP: f.Sheet.XP, Purse: f.Sheet.Purse,
		Attributes: nonNil(f.Sheet.Attributes), Skills: nonNil(f.Sheet.Skills), Marks: f.Sheet.Marks,
		Ammo: map[string]int{}, Gear: append([]event.Item{}, f.Sheet.Gear...),
		Token: f.Condition.Token, Defence: r.DefenceNow(f), Speciality: f.Sheet.Speciality,
		Race: f.Sheet.Race, Advantages: f.Sheet.Advantages,
	}
	if most, ok := r.MaxMana(f.Sheet); ok {
		s.mana = &mana{Mana: r.Mana(f), MaxMana: most}
	}
	for _, weapon := range r.Carried(f.Sheet) {
		if weapon.Magazine > 0 {
			s.Ammo[weapon.Name] = r.Ammo(f, weapon)
		}
	}
	if most, ok := r.MaxSanity(f.Sheet); ok {
		s.sanity = &sanity{Sanity: most - f.Condition.SanityLost, MaxSanity: most, Dementia: f.Sheet.Dementia, Mad: r.Mad(f.Sheet)}
	}
	return s
}

func fightOf(s *campaign.State) *fight {
	if !s.Fight.Running() {
		return nil
	}
	f := &fight{Round: s.Fight.Round, Order: []fighter{}}
	for i, place := range s.Fight.Order {
		name := "?"
		if c := s.Character(place.Character); c != nil {
			name = c.Name()
		}
		f.Order = append(f.Order, fighter{Name: name, Initiative: place.Initiative, Actions: place.Actions})
		if i == s.Fight.Turn {
			f.Turn = &name
		}
	}
	return f
}
