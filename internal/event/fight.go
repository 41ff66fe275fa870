package event

// Fighter is one place in the order of a fight.
type Fighter struct {
	Character  CharacterID `json:"character"`
	Initiative int         `json:"initiative"`
	Actions    int         `json:"actions"`
	// Acted is set once the fighter has done something this round.
	Acted bool `json:"acted,omitempty"`
}

// Fight holds the fight from here on. The zero value, with Round 0, means that there is none.
type Fight struct {
	Round int `json:"round"`
	// Phase counts from 1: everyone's first action, then every second action, and so on.
	Phase int `json:"phase,omitempty"`
	// Turn indexes Order. It is -1 while nobody can act.
	Turn  int       `json:"turn"`
	Order []Fighter `json:"order,omitempty"`
	// Moment is the action that last moved the fight on. A button offered at another is stale.
	Moment ActionID `json:"moment,omitempty"`
}

// Running reports whether there is a fight.
func (f Fight) Running() bool { return f.Round > 0 }

// Current returns whose turn it is, or 0.
func (f Fight) Current() CharacterID {
	if f.Turn < 0 || f.Turn >= len(f.Order) {
		return 0
	}
	return f.Order[f.Turn].Character
}

// Place returns a character's index in Order, or -1.
func (f Fight) Place(id CharacterID) int {
	for i, fighter := range f.Order {
		if fighter.Character == id {
			return i
		}
	}
	return -1
}
