package parse

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// MaxGroup is how many characters one command can name.
const MaxGroup = campaign.MaxFighters

var (
	partyWords = slices.Concat(everyoneWords, []string{"grupo", "el grupo", "party", "the party"})
	foeWords   = []string{"enemigos", "los enemigos", "todos los enemigos", "enemies", "all enemies", "the enemies"}
)

// IsGroup reports whether all that is left is meant for Group rather than as one name.
func (a Args) IsGroup() bool {
	return a.WholeName() == nil && (a.Is(partyWords...) || a.Is(foeWords...) || a.words.starts(everyoneWords...) > 0 || len(a.Parts()) > 1)
}

// Group reads all that is left as one character or several, each once. Beside names, it takes "todos" for
// everyone, "enemigos" for the living NPCs of the fight, and "todos los zombis" for the living copies of one.
func (a Args) Group(role Role, everyone []*campaign.Character) ([]*campaign.Character, error) {
	var group []*campaign.Character
	for _, part := range a.Parts() {
		more, err := part.members(role, everyone)
		if err != nil {
			return nil, err
		}
		if len(more) == 0 {
			return nil, msg.Refuse("party.nobody", "Typed", part.Quoted())
		}
		for _, c := range more {
			if !slices.Contains(group, c) {
				group = append(group, c)
			}
			if len(group) > MaxGroup {
				return nil, msg.Refuse("party.too_many", "N", MaxGroup)
			}
		}
	}
	if len(group) == 0 {
		return nil, ErrIncomplete
	}
	return group, nil
}

func (a Args) members(role Role, everyone []*campaign.Character) ([]*campaign.Character, error) {
	s := a.scope
	family, all := a.Cut(everyoneWords...)
	switch {
	case a.WholeName() != nil:
	case a.Is(partyWords...):
		return everyone, nil
	case a.Is(foeWords...):
		var foes []*campaign.Character
		for _, fighter := range s.State.Fight.Order {
			if c := s.State.Character(fighter.Character); c.NPC && c.Condition.Status != event.Dead {
				foes = append(foes, c)
			}
		}
		return foes, nil
	case all:
		name, one := find(s, family.words, &s.index().families).One()
		if !one {
			return nil, nil
		}
		return slices.DeleteFunc(s.Copies(name), func(c *campaign.Character) bool { return !s.Mentionable(c) }), nil
	}
	c, err := a.Character(role)
	return []*campaign.Character{c}, err
}

// PersonRef is how a button names a person.
func PersonRef(id event.UserID) string { return "@" + strconv.FormatInt(int64(id), 10) }

// Person looks among all the people that the campaign knows for the one whose name or first name, or
// their character's, is all that is left.
func (a Args) Person() (event.User, bool) {
	state, typed := a.scope.State, a.String()
	found, key := map[event.UserID]event.User{}, names.Key(typed)
	consider := func(p event.User, name string) {
		first, _, _ := strings.Cut(name, " ")
		if p.ID != 0 && (typed == PersonRef(p.ID) || key != "" && (key == names.Key(name) || key == names.Key(first))) {
			found[p.ID] = p
		}
	}
	for _, ch := range state.Party() {
		consider(ch.Owner, ch.Owner.Name)
		consider(ch.Owner, ch.Name())
	}
	for _, p := range slices.Concat(state.Barred, state.GMs) {
		consider(p, p.Name)
	}
	if people := slices.Collect(maps.Values(found)); len(people) == 1 {
		return people[0], true
	}
	return event.User{}, false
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
