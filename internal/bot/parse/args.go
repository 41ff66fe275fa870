package parse

import (
	"slices"
	"time"
	"unicode/utf8"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// Scope is who is typing, and at what table. It serves one message, whose readings share its budget.
type Scope struct {
	Rules *rules.Ruleset
	// State may be empty, for dice outside any campaign.
	State *campaign.State
	User  event.UserID
	// Public is set where the table reads the answer, which then never suggests what it may not know.
	Public bool
	// Actor is the character meant when none is named, or nil.
	Actor *campaign.Character
	// ActorChosen is set if the Actor is as good as named, as for their own shortcut.
	ActorChosen bool
	// Now says who is absent.
	Now time.Time

	// The indexes are built when first needed.
	everyone *names.Index[*campaign.Character]
	cast     *castIndex
	own      map[*campaign.Character]*names.Index[rules.Trait]
	armed    *campaign.Character
	weapons  *names.Index[*rules.Weapon]
	steps    *names.Budget
}

// Args is a command's arguments, or what is left of them.
type Args struct {
	scope *Scope
	text  string
	words words
}

// Args prepares a command's arguments for reading.
func (s *Scope) Args(text string) Args {
	s.budget().Spend(perSplitByte * min(len(text), MaxArgBytes))
	return Args{s, text, split(text)}
}

func (a Args) with(ws words) Args { return Args{a.scope, a.text, ws} }

// Scope returns the setting in which the arguments are read.
func (a Args) Scope() *Scope { return a.scope }

// Len returns how many words are left.
func (a Args) Len() int { return len(a.words) }

// At returns word i or, out of range, one that matches nothing.
func (a Args) At(i int) Word { return a.words.at(i) }

// Slice returns the words from i up to j.
func (a Args) Slice(i, j int) Args { return a.with(a.words[i:j]) }

// Unsigned returns what is left without the sign that its first word starts with.
func (a Args) Unsigned() Args {
	rest := slices.Clone(a.words)
	_, size := utf8.DecodeRuneInString(a.text[rest[0].from:])
	rest[0].text, rest[0].from = rest[0].text[1:], rest[0].from+size
	return a.with(rest)
}

// Find looks up all that is left, as typed and failing that without words such as "el" and "de".
func Find[T comparable](a Args, index *names.Index[T]) names.Match[T] {
	return find(a.scope, a.words, index)
}

// Empty reports whether nothing is left.
func (a Args) Empty() bool { return len(a.words) == 0 }

// String returns what is left, as it was typed.
func (a Args) String() string {
	if a.Empty() {
		return ""
	}
	return a.text[a.words[0].from:a.words[len(a.words)-1].to]
}

// Quoted returns as much of what is left as a refusal repeats.
func (a Args) Quoted() string { return names.Clip(a.String(), maxQuoted) }

// Is reports whether all that is left is one of some folded phrases.
func (a Args) Is(phrases ...string) bool {
	return !a.Empty() && a.words.starts(phrases...) == len(a.words)
}

// Cut takes one of some folded phrases off the front.
func (a Args) Cut(phrases ...string) (Args, bool) {
	n := a.words.starts(phrases...)
	return a.with(a.words[n:]), n > 0
}

// Pluck takes the first of some folded words out, wherever it is.
func (a Args) Pluck(texts ...string) (Args, bool) {
	for at := range a.words {
		if n := a.words[at:].starts(texts...); n > 0 {
			return a.with(append(a.words[:at:at], a.words[at+n:]...)), true
		}
	}
	return a, false
}

// Figure reads all that is left as a number with no sign. "nº 12" is one too.
func (a Args) Figure() (int, bool) {
	a, _ = a.Cut("no", "n", "n°", "num", "numero")
	if len(a.words) != 1 || !a.words[0].bareNumber() {
		return 0, false
	}
	n, err := a.words[0].number()
	return n, err == nil
}

// CutLast takes a number off the end.
func (a Args) CutLast() (Args, int, bool) {
	last := len(a.words) - 1
	if w := a.words.at(last); w.Numeric() {
		if n, err := w.number(); err == nil {
			rest := a.words[:last]
			for len(rest) > 0 && rest[len(rest)-1].Mark() {
				rest = rest[:len(rest)-1]
			}
			return a.with(rest), n, true
		}
	}
	return a, 0, false
}

// Leading takes the longest exact name of an index off the front.
func Leading[T comparable](a Args, index *names.Index[T]) (T, Args, bool) {
	value, n := longest(a.scope, a.words, index)
	rest := a.words[n:]
	for n > 0 && len(rest) > 0 && rest[0].Mark() {
		rest = rest[1:]
	}
	return value, a.with(rest), n > 0
}

// Choice is one way to settle a Doubt.
type Choice struct {
	// Label is a name, which the ruleset may translate, unless there is a Message to word.
	Label   string
	Message msg.Message
	// Text takes the place of the doubtful words.
	Text string
}

// Doubt is a refusal that a tap can settle.
type Doubt struct {
	msg.Refusal
	// From and To are the bytes of the arguments that a choice replaces.
	From, To int
	Choices  []Choice
}

func (d *Doubt) Unwrap() error { return &d.Refusal }

// maxChoices keeps a doubt's buttons on one screen.
const maxChoices = 12

// Doubt asks about all that is left.
func (a Args) Doubt(m msg.Message, choices ...Choice) error {
	if err := a.overLimit(); err != nil {
		return err
	}
	d := &Doubt{Refusal: msg.Refusal{Message: m}, From: len(a.text), To: len(a.text), Choices: choices[:min(len(choices), maxChoices)]}
	if !a.Empty() {
		d.From, d.To = a.words[0].from, a.words[len(a.words)-1].to
	}
	return d
}

// Pick returns the one value of an index that all that is left names. Otherwise it asks which of
// several is meant, or refuses with the message unknown and offers the nearest.
func Pick[T comparable](a Args, index *names.Index[T], name func(T) string, unknown string) (T, error) {
	match := find(a.scope, a.words, index)
	if match.Quality == names.None {
		match.Values = index.Near(a.words.bare().String(), 3)
	}
	return settle(a, match, func(v T) Choice { return Choice{Label: name(v), Text: name(v)} }, unknown)
}

func settle[T comparable](a Args, match names.Match[T], choice func(T) Choice, unknown string) (T, error) {
	value, one := match.One()
	if one && match.Quality != names.None {
		return value, a.overLimit()
	}
	choices := make([]Choice, min(len(match.Values), maxChoices))
	for i, v := range match.Values[:len(choices)] {
		choices[i] = choice(v)
	}
	if match.Quality != names.None {
		unknown = "parse.which"
	}
	var none T
	return none, a.Doubt(msg.New(unknown, "Typed", a.Quoted()), choices...)
}

// First parts what is left after its first word.
func (a Args) First() (first, rest Args) {
	n := min(len(a.words), 1)
	return a.with(a.words[:n]), a.with(a.words[n:])
}

// From returns the part of text, which the arguments were read from, that starts where they now do.
func (a Args) From(text event.Text) event.Text {
	if a.Empty() {
		return nil
	}
	return text.Slice(a.words[0].from, len(a.text))
}

// AtWord parts what is left at the first of some folded words that is inside no character's name.
func (a Args) AtWord(texts ...string) (before, after Args, found bool) {
	for i := 0; i < len(a.words); {
		if slices.Contains(texts, a.words[i].text) {
			return a.with(a.words[:i]), a.with(a.words[i+1:]), true
		}
		_, n := a.scope.leadingCharacter(a.words[i:])
		i += max(n, 1)
	}
	return a, a.with(nil), false
}

// Rest returns all that was typed from where what is left starts, punctuation included.
func (a Args) Rest() string {
	if a.Empty() {
		return ""
	}
	return a.text[a.words[0].from:]
}

// Joined returns what is left, folded, with one space between its words.
func (a Args) Joined() string { return a.words.String() }

// Read returns how many bytes of a command's arguments these were read from.
func (a Args) Read() int { return len(a.text) }
