package event

// Counter is a number with a name. It stays between 0 and Max, if it has one, and is then a clock.
type Counter struct {
	Name  string `json:"name"`
	Value int    `json:"value"`
	Max   int    `json:"max,omitempty"`
	// Of is the character that a secret counter is about, or 0.
	Of CharacterID `json:"of,omitempty"`
}

// Counters holds the table's counters from here on or, if Secret, the GMs'. Those on a character's
// sheet are in their Condition.
type Counters struct {
	Secret bool      `json:"secret,omitempty"`
	List   []Counter `json:"list,omitempty"`
}
