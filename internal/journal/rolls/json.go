package rolls

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"time"
	"unicode"

	"cronista/internal/event"
	"cronista/internal/journal/terminal"
)

// jsonRow is the published form of a Row. A secret roll has no details.
type jsonRow struct {
	N       int       `json:"n"`
	Session *int      `json:"session"`
	Time    time.Time `json:"time"`
	Secret  bool      `json:"secret"`
	*jsonDetails
}

type jsonDetails struct {
	User       string         `json:"user"`
	Character  *string        `json:"character"`
	Label      string         `json:"label"`
	Motive     string         `json:"motive"`
	Kind       event.RollKind `json:"kind"`
	Dice       []event.Die    `json:"dice"`
	Keep       *string        `json:"keep"`
	Total      int            `json:"total"`
	Difficulty *int           `json:"difficulty"`
	Result     event.Result   `json:"result"`
	Manual     bool           `json:"manual"`
	Undone     bool           `json:"undone"`
	Commitment string         `json:"commitment"`
	Seed       *string        `json:"seed"`

	Record   uint64        `json:"record"`
	Player   string        `json:"player,omitempty"`
	Purpose  event.Purpose `json:"purpose,omitempty"`
	Weapon   string        `json:"weapon,omitempty"`
	Target   string        `json:"target,omitempty"`
	Rival    *int          `json:"rival,omitempty"`
	Steps    []event.Term  `json:"steps,omitempty"`
	Terms    []event.Term  `json:"terms,omitempty"`
	Veiled   bool          `json:"veiled,omitempty"`
	Factors  []event.Term  `json:"factors,omitempty"`
	Halved   bool          `json:"halved,omitempty"`
	Replaces int           `json:"replaces,omitempty"`
}

func writeJSON(w *bufio.Writer, rows rowSeq) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	before, end := "[\n", "[]\n"
	for row, err := range rows {
		if err != nil {
			return err
		}
		line.Reset()
		if err := encoder.Encode(published(row)); err != nil {
			return err
		}
		out := append(w.AvailableBuffer(), before...)
		if _, err := w.Write(terminal.AppendJSON(out, bytes.TrimSpace(line.Bytes()), unicode.Cf)); err != nil {
			return err
		}
		before, end = ",\n", "\n]\n"
	}
	_, err := io.WriteString(w, end)
	return err
}

func published(row Row) jsonRow {
	out := jsonRow{N: row.N, Session: orNull(row.Session), Time: row.Time, Secret: row.Secret}
	roll := row.Roll
	if roll == nil {
		return out
	}
	out.jsonDetails = &jsonDetails{
		User: row.By.Name, Character: orNull(roll.Name), Label: roll.Label, Motive: roll.Motive, Kind: roll.Kind,
		Dice: append([]event.Die{}, roll.Dice()...), Keep: orNull(keep(roll)), Total: roll.Total,
		Difficulty: difficulty(roll), Result: roll.Result, Manual: roll.Manual, Undone: row.Undone,
		Commitment: row.Commitment, Seed: orNull(row.Seed),
		Record: row.Seq, Player: roll.Player.Name, Purpose: roll.Purpose, Weapon: roll.Weapon, Target: roll.Target,
		Rival: roll.Rival, Steps: roll.Steps, Terms: roll.Terms, Veiled: roll.Veiled,
		Factors: roll.Factors, Halved: roll.Halved, Replaces: roll.Replaces,
	}
	return out
}

func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// keep says whether the target die is the middle one, or lower or higher. It is "" for a roll with no target die.
func keep(roll *event.Roll) string {
	for _, pool := range roll.Pools {
		switch middle := pool.Count / 2; {
		case pool.Mode != event.ModeTarget:
		case pool.Keep < middle:
			return "low"
		case pool.Keep > middle:
			return "high"
		default:
			return "mid"
		}
	}
	return ""
}

func difficulty(roll *event.Roll) *int {
	if n, ok := roll.Difficulty(); ok {
		return &n
	}
	return nil
}
