package parse

import (
	"maps"
	"slices"
	"strings"

	"cronista/internal/campaign"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// ownSkills indexes the skills that only a character, who may be nil, has.
func (s *Scope) ownSkills(c *campaign.Character) *names.Index[rules.Trait] {
	if c == nil || len(c.Sheet.Custom) == 0 {
		return &noSkills
	}
	if s.own == nil {
		s.own = map[*campaign.Character]*names.Index[rules.Trait]{}
	}
	if s.own[c] == nil {
		s.own[c] = &names.Index[rules.Trait]{}
		for _, skill := range slices.Sorted(maps.Keys(c.Sheet.Custom)) {
			s.budget().Spend(2 * names.Cost(skill))
			s.own[c].Add(rules.Trait{Name: skill}, skill)
		}
	}
	return s.own[c]
}

var noSkills names.Index[rules.Trait]

// traits finds what ws names among the ruleset's traits and a character's own. An NPC's own skills
// are part of its sheet, so where the table is listening they must be spelt in full.
func (s *Scope) traits(ws words, c *campaign.Character) names.Match[rules.Trait] {
	match, own := find(s, ws, s.Rules.Traits()), find(s, ws, s.ownSkills(c))
	hidden := c != nil && c.NPC && (s.Public || !s.State.IsGM(s.User))
	switch {
	case hidden && own.Quality < names.Exact:
	case own.Quality > match.Quality, own.Quality == names.Exact: // its name may have become another's alias
		return own
	case own.Quality == match.Quality && own.Quality < names.Exact:
		match.Values = append(match.Values, own.Values...)
	}
	return match
}

// Trait reads all that is left as a skill or an attribute of a character, who may be nil.
func (a Args) Trait(c *campaign.Character) (rules.Trait, error) {
	match := a.scope.traits(a.words, c)
	if match.Quality == names.None {
		match.Values = a.scope.Rules.Traits().Near(a.words.String(), 3)
	}
	return settle(a, match, func(t rules.Trait) Choice { return Choice{Label: t.Name, Text: t.Name} }, "parse.no_trait")
}

func (a Args) special() campaign.Special {
	switch {
	case a.Is(SanityWords...), a.Is(MadnessWords...) && a.scope.Rules.HasSanity():
		return campaign.SanityRoll
	case a.Is(initiativeWords...):
		return campaign.InitiativeRoll
	case a.Is(BeautyWords...):
		return campaign.BeautyRoll
	default:
		return campaign.Ordinary
	}
}

// subject reads what is rolled, which may have beside it who rolls it, if mayName, or an attribute
// to roll it with, or a mistyped difficulty. It returns who rolls.
func (a Args) subject(roll *campaign.Roll, actor *campaign.Character, mayName bool) (*campaign.Character, error) {
	whole := a.scope.traits(a.words, actor).Quality
	if whole < names.Exact && a.special() != campaign.Ordinary {
		roll.Special = a.special()
		return actor, nil
	}
	if whole < names.Prefix {
		if beside, what, found := a.parted(actor, mayName); found {
			return what.besides(beside, roll, actor, mayName)
		}
	}
	trait, err := a.Trait(actor)
	roll.Trait = trait.Name
	return actor, err
}

// motive asks, of a trait followed by words that mean nothing here, whether they say why it is rolled.
// It returns nil for anything else.
func (a Args) motive(actor *campaign.Character) error {
	for n := min(len(a.words)-1, maxNameWords); n > 0; n-- {
		trait, rest := a.scope.traits(a.words[:n], actor), a.with(a.words[n:])
		if trait.Quality < names.Exact || len(a.words[:n].bare()) < n || a.scope.traits(a.words, actor).Quality != names.None {
			continue
		}
		if strings.TrimSpace(a.text[rest.words[len(rest.words)-1].to:]) != "" || len(split(rest.String())) != len(rest.words) {
			return nil // there are options among them, or after
		}
		yes := Choice{Message: msg.New("parse.as_motive", "Skill", msg.Name(trait.Values[0].Name)), Text: "# " + rest.String()}
		return rest.Doubt(msg.New("parse.is_motive", "Typed", rest.Quoted()), yes)
	}
	return nil
}

// parted finds the best way to part the words into a trait and something beside it.
func (a Args) parted(actor *campaign.Character, mayName bool) (beside, what Args, found bool) {
	best := names.None
	for i := 1; i < min(len(a.words), 2*maxNameWords) && a.scope.budget().Spend(perSiftedWord); i++ {
		for _, pair := range [][2]words{{a.words[:i], a.words[i:]}, {a.words[i:], a.words[:i]}} {
			quality, owner := a.scope.besideQuality(pair[0], actor, mayName)
			trait := a.scope.traits(pair[1], owner).Quality
			if a.with(pair[1]).special() != campaign.Ordinary {
				trait = names.Exact
			}
			if trait == names.None && mayName && quality != names.None {
				// A name, and then a trait with something else beside it.
				if _, _, parts := a.with(pair[1]).parted(owner, false); parts {
					trait = names.Typo
				}
			}
			if quality != names.None && trait != names.None && quality+trait > best {
				best, beside, what = quality+trait, a.with(pair[0]), a.with(pair[1])
			}
		}
	}
	return beside, what, best != names.None
}

func (s *Scope) besideQuality(ws words, actor *campaign.Character, mayName bool) (names.Quality, *campaign.Character) {
	best := max(s.attributes(ws).Quality, find(s, ws, s.Rules.DifficultyIndex()).Quality)
	if who := s.characters(ws, Actor); mayName && who.Quality >= best && who.Quality != names.None {
		return who.Quality, who.Values[0]
	}
	return best, actor
}

func (s *Scope) attributes(ws words) names.Match[rules.Trait] {
	match := find(s, ws, s.Rules.Traits())
	if trait, one := match.One(); !one || !trait.IsAttribute {
		return names.Match[rules.Trait]{}
	}
	return match
}

func (a Args) besides(beside Args, roll *campaign.Roll, actor *campaign.Character, mayName bool) (*campaign.Character, error) {
	quality, _ := a.scope.besideQuality(beside.words, actor, mayName)
	attribute, err := a.scope.attributes(beside.words), a.scope.Err()
	switch {
	case err != nil:
	case mayName && a.scope.characters(beside.words, Actor).Quality == quality:
		actor, err = beside.Character(Actor)
	case attribute.Quality == quality:
		roll.With = attribute.Values[0].Name
	case roll.HasDifficulty():
		err = msg.Refuse("parse.two_difficulties")
	default:
		name := func(d *rules.Difficulty) string { return d.Name }
		roll.Level, err = Pick(beside, a.scope.Rules.DifficultyIndex(), name, "parse.no_option")
	}
	if err != nil {
		return nil, err
	}
	return a.subject(roll, actor, false)
}

// Rollable reports whether all that is left is the whole name of something that /t rolls.
func (a Args) Rollable() bool {
	return a.special() != campaign.Ordinary || a.scope.traits(a.words, nil).Quality == names.Exact
}

// MatchTraits returns the traits of a character, who may be nil, that all that is left may name.
func (a Args) MatchTraits(c *campaign.Character) names.Match[rules.Trait] {
	return a.scope.traits(a.words, c)
}

// Attribute reads all that is left as an attribute, by its letter or its name.
func (a Args) Attribute() (string, bool) {
	if byLetter := a.scope.Rules.AttributeByLetter(strings.ToUpper(a.String())); byLetter != nil {
		return byLetter.Name, true
	}
	byName, ok := a.scope.attributes(a.words).One()
	return byName.Name, ok
}
