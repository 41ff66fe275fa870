package parse

import (
	"errors"

	"cronista/internal/campaign"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// rivalAt finds the "contra" that brings in a rival, rather than a difficulty.
func (a Args) rivalAt() int {
	for i := range a.words {
		rest := a.words[i+1:]
		if a.words[i:].starts(againstWords...) == 0 || len(rest) == 0 || rest[0].bareNumber() && !a.scope.opensDice(rest) {
			continue
		}
		if _, level := longest(a.scope, rest, a.scope.Rules.DifficultyIndex()); level == 0 && rest.starts(difficultyWords...) == 0 {
			return i
		}
	}
	return -1
}

// rivals reads all that follows "contra": one rival, "Ana, Luis: buscar", or "Ana: buscar y Luis: oír".
func (a Args) rivals(roll *campaign.Roll) error {
	parts, count := a.rivalParts(), 0
	for _, part := range parts {
		who, rest, colon := part.AtColon()
		if !colon {
			who, rest = part, part.with(nil)
		}
		if !who.namesSeveral() {
			if err := part.rival(roll); err != nil {
				return err
			}
			count++
			continue
		}
		group, err := who.Group(Target, a.scope.State.Sharers(a.scope.Now))
		if err == nil {
			err = campaign.Each(group, func(c *campaign.Character) error { return rest.rivalRoll(c, roll) })
		}
		if count += len(group); err != nil {
			return err
		}
	}
	if roll.Sways != 0 && count > 1 {
		return msg.Refuse("parse.one_will")
	}
	return nil
}

// namesSeveral is IsGroup for words that may also be a roll, as "Bruno buscar" is.
func (a Args) namesSeveral() bool {
	if !a.IsGroup() {
		return false
	}
	parts := a.Parts()
	for _, part := range parts[min(1, len(parts)):] {
		if part.MatchCharacters(Target).Quality < max(part.MatchTraits(nil).Quality+1, names.Prefix) {
			return false
		}
	}
	return true
}

// rivalParts splits before each "y Nombre:" that follows a colon.
func (a Args) rivalParts() []Args {
	var parts []Args
	from, colon := 0, false
	for i := 0; i < len(a.words) && len(parts) <= campaign.MaxRivals; i++ {
		colon = colon || a.words[i].text == ":"
		if !colon || a.words[i:].starts(andWords...) == 0 {
			continue
		}
		if name, _, named := a.with(a.words[i+1:]).AtColon(); named && (name.MatchCharacters(Target).Quality != names.None || name.namesSeveral()) {
			parts, from, colon = append(parts, a.with(a.words[from:i])), i+1, false
		}
	}
	return append(parts, a.with(a.words[from:]))
}

// rival reads one rival, with or without a colon.
func (a Args) rival(roll *campaign.Roll) error {
	c, rest, err := a.named(Target)
	switch at := a.words.index(willWords...); {
	case err != nil || c != nil:
	case at >= 0: // "contra Ortega voluntad" and "contra la voluntad de Ortega"
		name, _ := a.Pluck(willWords...)
		c, err = name.Character(Target)
		rest = a.with(a.words[at:][:1])
	case a.scope.characters(a.words, Target).Quality != names.None:
		c, err = a.Character(Target)
		rest = a.with(nil)
	}
	if err != nil {
		return err
	}
	return rest.rivalRoll(c, roll)
}

// rivalRoll reads what a rival, who may be nil, sets against a roll. With nothing said, it is their
// Voluntad against a skill that sways, and otherwise the same roll.
func (a Args) rivalRoll(c *campaign.Character, roll *campaign.Roll) error {
	tail, isWill := a.Cut(willWords...)
	switch {
	case c == nil:
	case isWill, a.Empty() && a.scope.Rules.Sways(roll.Trait):
		more, err := tail.Options()
		roll.Sways, roll.Choices = c.ID, roll.Plus(more)
		if err == nil && more.HasDifficulty() {
			err = msg.Refuse("action.will_is_difficulty")
		}
		return err
	case a.Empty():
		roll.Rivals = append(roll.Rivals, campaign.Attempt{Who: c.ID, Trait: roll.Trait, Dice: roll.Dice})
		return nil
	}
	theirs, err := a.side(c)
	if errors.Is(err, ErrNoActor) || err == nil && (theirs.Special != campaign.Ordinary || roll.Special != campaign.Ordinary) {
		return msg.Refuse("parse.rival")
	}
	if c != nil {
		theirs.Who = c.ID
	}
	roll.Rivals, roll.Secret = append(roll.Rivals, theirs.Attempt), roll.Secret || theirs.Secret
	return err
}
