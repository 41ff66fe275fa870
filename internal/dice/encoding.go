package dice

import (
	"bytes"
	"encoding/json"

	"cronista/internal/names"
)

// MarshalText writes the notation, or "no" for the zero value.
func (e Expr) MarshalText() ([]byte, error) {
	if e.IsZero() {
		return []byte("no"), nil
	}
	return []byte(e.String()), nil
}

// UnmarshalText reads notation as Parse does, and "" or "no" as the zero value.
func (e *Expr) UnmarshalText(text []byte) error {
	if word := names.Fold(string(text)); word == "" || word == "no" {
		*e = Expr{}
		return nil
	}
	parsed, err := Parse(string(text))
	if err == nil {
		*e = parsed
	}
	return err
}

// storedRoll is the JSON of an expression that is more than a plain sum. Its text would take a
// ruleset to read back.
type storedRoll struct {
	Sum   Expr    `json:"sum"`
	Named []Named `json:"named,omitempty"`
	Scale Scale   `json:"scale,omitzero"`
}

// MarshalJSON writes a plain sum as its text, and anything else as an object.
func (e Expr) MarshalJSON() ([]byte, error) {
	if len(e.Named) > 0 || !e.Scale.IsZero() {
		return json.Marshal(storedRoll{Expr{Pools: e.Pools, Flat: e.Flat}, e.Named, e.Scale})
	}
	text, _ := e.MarshalText() // it never fails
	return json.Marshal(string(text))
}

// UnmarshalJSON reads both forms.
func (e *Expr) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte("{")) {
		var stored storedRoll
		err := json.Unmarshal(data, &stored)
		*e = Expr{Pools: stored.Sum.Pools, Flat: stored.Sum.Flat, Named: stored.Named, Scale: stored.Scale}
		return err
	}
	var text string
	if err := json.Unmarshal(data, &text); err != nil {
		return err
	}
	return e.UnmarshalText([]byte(text))
}
