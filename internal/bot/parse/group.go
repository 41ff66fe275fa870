package parse

import (
	"slices"
	"strings"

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
		return family.copies(), nil
	}
	c, err := a.Character(role)
	if last := a.words.at(len(a.words) - 1).text; err != nil && strings.HasSuffix(last, "s") {
		if copies := a.copies(); len(copies) > 1 { // as in "los lobos"
			return copies, nil
		}
	}
	return []*campaign.Character{c}, err
}

// copies returns the living copies of the NPC that all that is left names.
func (a Args) copies() []*campaign.Character {
	s := a.scope
	name, one := find(s, a.words, &s.index().families).One()
	if !one {
		return nil
	}
	return slices.DeleteFunc(s.Copies(name), func(c *campaign.Character) bool { return !s.Mentionable(c) })
}
