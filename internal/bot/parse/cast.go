package parse

import (
	"slices"
	"strconv"
	"strings"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// Role is the part that a named character plays in a command. It settles which of several is meant.
type Role int

// The roles.
const (
	// Anyone is any character in play.
	Anyone Role = iota
	// Actor prefers the sender's own.
	Actor
	// Target prefers the living, and an NPC's copies to a model that has never appeared.
	Target
	// Ever takes retired characters too.
	Ever
)

// Ref is how a button names a character: short, unchanged by a new name, and giving nothing away.
func Ref(id event.CharacterID) string { return "§" + strconv.Itoa(int(id)) }

// everyName indexes every character, since anyone may name one in full.
func (s *Scope) everyName() *names.Index[*campaign.Character] {
	if s.everyone == nil {
		s.everyone = &names.Index[*campaign.Character]{}
		s.everyone.Grow(len(s.State.Characters))
		for _, c := range s.State.Characters {
			s.everyone.AddKeys(c, c.NameKey())
		}
	}
	return s.everyone
}

// castIndex has the characters whom the sender may also reach by a prefix or a typo, and the names
// that their copies are numbered from.
type castIndex struct {
	loose    names.Index[*campaign.Character]
	families names.Index[string]
}

func (s *Scope) index() *castIndex {
	if s.cast == nil {
		s.cast = &castIndex{}
		s.cast.loose.Grow(len(s.State.Characters))
		family := ""
		for _, c := range s.State.Characters {
			if !s.reaches(c) {
				continue
			}
			s.cast.loose.AddKeys(c, c.NameKey())
			if c.CopyOf != "" && c.CopyOf != family { // copies come in runs
				family = c.CopyOf
				s.cast.families.Add(family, family)
			}
		}
	}
	return s.cast
}

func (s *Scope) reaches(c *campaign.Character) bool { return s.State.Known(c) || s.State.IsGM(s.User) }

// Mentionable reports whether the answer may name a character that the sender did not.
func (s *Scope) Mentionable(c *campaign.Character) bool {
	return s.State.Known(c) || !s.Public && s.State.IsGM(s.User)
}

// leadingCharacter returns the character whose exact name or Ref starts ws, and its length in words.
func (s *Scope) leadingCharacter(ws words) (*campaign.Character, int) {
	if digits, isRef := strings.CutPrefix(ws.at(0).text, "§"); isRef {
		id, _ := strconv.Atoi(digits) // 0 is nobody
		if c := s.State.Character(event.CharacterID(id)); c != nil && s.reaches(c) {
			return c, 1
		}
		return nil, 0
	}
	return longest(s, ws, s.everyName())
}

// Copies returns the living copies of an NPC that are in play.
func (s *Scope) Copies(name string) []*campaign.Character {
	s.budget().Spend(perCharacter * len(s.State.Characters))
	var copies []*campaign.Character
	for _, c := range s.State.Characters {
		if c.CopyOf == name && !c.Retired && c.Condition.Status != event.Dead {
			copies = append(copies, c)
		}
	}
	return copies
}

func (s *Scope) characters(ws words, role Role) names.Match[*campaign.Character] {
	type match = names.Match[*campaign.Character]
	for _, typed := range []words{ws, ws.bare()} {
		if c, n := s.leadingCharacter(typed); n > 0 && n == len(typed) {
			if role == Target && !s.State.Known(c) {
				copies := slices.DeleteFunc(s.Copies(c.Name()), func(c *campaign.Character) bool { return !s.State.Known(c) })
				if len(copies) > 0 {
					return match{Values: copies, Quality: names.Prefix}
				}
			}
			return match{Values: []*campaign.Character{c}, Quality: names.Exact}
		}
	}
	found := find(s, ws, &s.index().loose)
	s.budget().Spend(2 * perScannedWord * len(found.Values))
	if s.Public {
		// A slip of the GM's thumb must not unveil an NPC.
		const shortest = 3
		unsure := found.Risky || len(ws.bare().String()) < shortest
		found.Values = slices.DeleteFunc(found.Values, func(c *campaign.Character) bool {
			return !s.State.Known(c) && (c.Retired || unsure)
		})
		if len(found.Values) == 0 {
			return match{}
		}
	}
	prefer := func(keep func(*campaign.Character) bool) {
		if slices.ContainsFunc(found.Values, keep) {
			found.Values = slices.DeleteFunc(found.Values, func(c *campaign.Character) bool { return !keep(c) })
		}
	}
	if role != Ever {
		prefer(func(c *campaign.Character) bool { return !c.Retired })
	}
	if role == Actor {
		prefer(func(c *campaign.Character) bool { return s.State.Controls(s.User, c) })
	}
	if role == Target {
		prefer(func(c *campaign.Character) bool { return c.Condition.Status != event.Dead })
	}
	return found
}

// Character reads all that is left as one character's name.
func (a Args) Character(role Role) (*campaign.Character, error) {
	for len(a.words) > 0 && a.words[len(a.words)-1].Mark() {
		a.words = a.words[:len(a.words)-1]
	}
	match := a.scope.characters(a.words, role)
	if c, one := match.One(); one {
		return c, a.overLimit()
	}
	if match.Quality == names.None {
		match.Values = a.scope.index().loose.Near(a.words.bare().String(), 3)
	}
	var choices []Choice
	for _, c := range match.Values {
		if len(choices) < maxChoices && a.scope.Mentionable(c) && (!c.Retired || role == Ever) {
			choices = append(choices, Choice{Label: c.Name(), Text: Ref(c.ID)})
		}
	}
	id := "parse.no_character"
	switch {
	case match.Quality != names.None && len(choices) == 0:
		id = "parse.spell_character"
	case match.Quality != names.None:
		id = "parse.which_character"
	}
	return nil, a.Doubt(msg.New(id, "Typed", a.Quoted()), choices...)
}

// WholeName returns the character whose whole name is all that is left, or nil.
func (a Args) WholeName() *campaign.Character {
	if c, n := a.scope.leadingCharacter(a.words); n == len(a.words) {
		return c
	}
	return nil
}

// AtColon parts what is left at its first colon.
func (a Args) AtColon() (before, after Args, found bool) {
	colon := a.words.index(":")
	if colon < 0 {
		return a.with(nil), a, false
	}
	return a.with(a.words[:colon]), a.with(a.words[colon+1:]), true
}

// named takes "Quién:" off the front. It returns nil if there is no colon.
func (a Args) named(role Role) (*campaign.Character, Args, error) {
	name, rest, found := a.AtColon()
	if !found || name.Empty() {
		return nil, rest, nil
	}
	c, err := name.Character(role)
	return c, rest, err
}

// Who takes "Quién:", or a whole name with no colon, off the front. With neither, it is the scope's
// actor, who may be nil.
func (a Args) Who() (*campaign.Character, Args, error) {
	if c, rest, err := a.named(Actor); c != nil || err != nil {
		return c, rest, err
	}
	if c, rest := a.LeadingCharacter(); c != nil {
		return c, rest, nil
	}
	return a.scope.Actor, a, nil
}

// LeadingCharacter takes a character's whole name off the front. With none, it returns nil.
func (a Args) LeadingCharacter() (*campaign.Character, Args) {
	c, n := a.scope.leadingCharacter(a.words)
	return c, a.with(a.words[n:])
}

// Parts splits a list at its commas and "y", but never inside a character's name. Whole names need
// nothing between them.
func (a Args) Parts() []Args {
	var parts []Args
	for ws := a.withSiblings().words; len(ws) > 0; {
		if ws.starts(andWords...) > 0 || ws[0].Mark() {
			ws = ws[1:]
			continue
		}
		_, spelt := a.scope.leadingCharacter(ws)
		n := max(spelt, 1)
		for n < len(ws) && ws[n:].starts(andWords...) == 0 && !ws[n].Mark() {
			if _, next := a.scope.leadingCharacter(ws[n:]); next > 0 && spelt > 0 {
				break
			}
			n++
		}
		parts, ws = append(parts, a.with(ws[:n])), ws[n:]
	}
	return parts
}

// withSiblings spells out a list of copies: "Zombi 1, 2 y 3" names three of them.
func (a Args) withSiblings() Args {
	var out, family words
	start := 0
	for i, w := range a.words {
		follows := i > 1 && a.words[i-1:].starts(andWords...) > 0 && a.words[i-2].bareNumber()
		switch {
		case !w.bareNumber() || a.words[i+1:].starts(metreWords...) > 0:
			if a.words[i:].starts(slices.Concat(andWords, dodgeWords)...) > 0 || w.Mark() {
				start = i + 1
			}
		case follows && len(family) > 0 && a.scope.budget().Spend(perSiftedWord*len(family)):
			for _, part := range family {
				out = append(out, Word{text: part.text, from: w.from, to: w.to})
			}
		case find(a.scope, a.words[start:i], &a.scope.index().families).Quality != names.None:
			family = a.words[start:i].bare()
		default:
			family = nil
		}
		out = append(out, w)
	}
	return a.with(out)
}

// Characters reads all that is left as a list of characters, each once.
func (a Args) Characters(role Role) ([]event.CharacterID, error) {
	var ids []event.CharacterID
	for _, part := range a.Parts() {
		c, err := part.Character(role)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(ids, c.ID) {
			ids = append(ids, c.ID)
		}
	}
	return ids, nil
}

// Players reads a list of player characters, each of which may go by its player's name.
// "Todos" is an empty list.
func (a Args) Players() ([]event.CharacterID, error) {
	var players names.Index[event.UserID]
	added := map[event.User]bool{}
	for _, c := range a.scope.State.Party() {
		if !added[c.Owner] && !c.Companion {
			added[c.Owner] = true
			players.Add(c.Owner.ID, c.Owner.Name)
		}
	}
	if a.Is(everyoneWords...) {
		return nil, nil
	}
	var ids []event.CharacterID
	add := func(id event.CharacterID) {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	for _, part := range a.Parts() {
		byPlayer := players.FindWithin(a.scope.budget(), part.String())
		if user, one := byPlayer.One(); one && byPlayer.Quality > a.scope.characters(part.words, Anyone).Quality {
			a.scope.budget().Spend(perCharacter * len(a.scope.State.Characters))
			add(a.scope.State.Active(user).ID)
			continue
		}
		c, err := part.Character(Anyone)
		if err != nil {
			return nil, err
		}
		add(c.ID)
	}
	return ids, a.overLimit()
}

// MatchCharacters returns the characters that all that is left may name.
func (a Args) MatchCharacters(role Role) names.Match[*campaign.Character] {
	return a.scope.characters(a.words, role)
}
