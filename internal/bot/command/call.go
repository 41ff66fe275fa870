package command

import (
	"strconv"
	"strings"

	"cronista/internal/bot/parse"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// Call is a command with its arguments: what a button stands for. It runs as if whoever pressed the
// button had typed it, so that one path checks authority.
type Call struct {
	Name Name
	// Language chooses which of its names is used. That decides the language of a new campaign.
	Language event.Language
	// Actor, if not 0, is the character that it is for.
	Actor event.CharacterID
	Args  []Arg
}

// Arg is an argument of a Call: Words, a Number or a Character.
type Arg interface{ typed() string }

// Words are a keyword, a name from the ruleset, or what someone typed.
type Words string

// Key returns the words as parse.Args compares them.
func (w Words) Key() string { return names.Key(string(w)) }

// Number is a figure with no sign.
type Number uint64

// Character names a character by id, so that a new name does not change who is meant.
type Character event.CharacterID

func (w Words) typed() string     { return string(w) }
func (n Number) typed() string    { return strconv.FormatUint(uint64(n), 10) }
func (c Character) typed() string { return parse.Ref(event.CharacterID(c)) }

// With returns a call of the command.
func (n Name) With(args ...Arg) Call { return Call{Name: n, Args: args} }

// As returns a call of the command for a character.
func (n Name) As(actor event.CharacterID, args ...Arg) Call {
	return Call{Name: n, Actor: actor, Args: args}
}

// Typed returns the call of a line as it was written, whether or not there is such a command.
func Typed(line parse.Line) Call { return Name{line.Name, line.Name}.With(Words(line.Args.String())) }

// In returns the call under its name in a language.
func (c Call) In(lang event.Language) Call {
	c.Language = lang
	return c
}

// String returns the call as it would be typed. Buttons and the database hold it in this form, so
// whatever a release has written must stay readable.
func (c Call) String() string {
	parts := []string{"/" + c.Name.In(c.Language)}
	if c.Actor != 0 {
		parts = append(parts, parse.Ref(c.Actor)+":")
	}
	for _, arg := range c.Args {
		if arg != nil && arg.typed() != "" {
			parts = append(parts, arg.typed())
		}
	}
	return strings.Join(parts, " ")
}

// MaxLabel is the length of a button's label, in characters.
const MaxLabel = 40

// Choice is a button before it is encoded.
type Choice struct {
	Label string
	Call  Call
	// Meant, in a Question, becomes the Input's.
	Meant event.ActionID
}

// Labelled returns the button for a call.
func (c Call) Labelled(label string) Choice { return Choice{Label: label, Call: c} }

// Terms restrict a set of buttons. With none, anyone may press them, any number of times.
type Terms struct {
	// Only, if set, is the one person who may press.
	Only event.UserID `json:"only,omitempty"`
	// GM leaves the buttons to the GMs.
	GM bool `json:"gm,omitempty"`
	// Once allows a single press of any of the buttons.
	Once bool `json:"once,omitempty"`
	// Moment, if set, is the fight's when they were offered. They go stale with it.
	Moment event.ActionID `json:"moment,omitempty"`
}

// Question is a refusal with buttons for what would work. The sender may press one, in place of the
// message that was refused.
type Question struct {
	Message msg.Message
	Choices []Choice
	// Open leaves the buttons to anyone, any number of times.
	Open bool
}

func (q *Question) Error() string { return "asked: " + q.Message.ID }
