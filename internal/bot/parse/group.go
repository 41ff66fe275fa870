package parse

import (
	"slices"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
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
