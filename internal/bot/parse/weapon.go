package parse

import (
	"slices"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// arsenal finds the ruleset's weapons and those of a character's own. The character may be nil. Their
// own are left out for a sender who does not control them, who could otherwise try names against an NPC's sheet.
func (s *Scope) arsenal(c *campaign.Character) *names.Index[*rules.Weapon] {
	isOwn := func(item event.Item) bool { return item.Own.Weapon != "" }
	if c == nil || !slices.ContainsFunc(c.Sheet.Gear, isOwn) || !s.State.Controls(s.User, c) {
		return s.Rules.WeaponIndex()
	}
	if s.armed == c {
		return s.weapons
	}
	s.armed, s.weapons = c, &names.Index[*rules.Weapon]{}
	add := func(w *rules.Weapon) {
		for _, name := range w.All() {
			s.budget().Spend(2 * names.Cost(name))
		}
		s.weapons.Add(w, w.All()...)
	}
	for _, w := range s.Rules.Carried(c.Sheet) {
		if w.IsOwn() {
			add(w)
		}
	}
	for i, w := range s.Rules.Weapons {
		if item, _ := c.Sheet.Item(w.Name); !isOwn(item) {
			add(&s.Rules.Weapons[i])
		}
	}
	return s.weapons
}

// MatchWeapons returns the weapons, a character's own among them, that all that is left may name.
func (a Args) MatchWeapons(c *campaign.Character) names.Match[*rules.Weapon] {
	return find(a.scope, a.words, a.scope.arsenal(c))
}

// Weapon reads all that is left as a weapon, or as nil for bare hands. Of several that fit, one that
// the character carries is meant.
func (a Args) Weapon(c *campaign.Character) (*rules.Weapon, error) {
	a, _ = a.Cut(withWords...)
	r, match := a.scope.Rules, a.MatchWeapons(c)
	if match.Quality < names.Exact && a.scope.bareHands(a.words) == len(a.words) {
		return nil, nil
	}
	if match.Quality == names.None && r.HasGrenades() && a.with(a.words.bare()).Is("granada", "granadas", "grenade") {
		return nil, msg.Refuse("parse.grenade_command")
	}
	a.scope.budget().Spend(perCharacter * len(c.Sheet.Gear) * len(r.Weapons))
	carried := slices.DeleteFunc(slices.Clone(match.Values), func(w *rules.Weapon) bool { _, has := c.Sheet.Item(w.Name); return !has })
	if len(carried) == 1 {
		return carried[0], a.scope.Err()
	}
	offered := a.scope.arsenal(c)
	if c.NPC && a.scope.Public {
		offered = r.WeaponIndex() // the table would read the buttons
	}
	w, err := Pick(a, offered, func(w *rules.Weapon) string { return w.Name }, "parse.no_weapon")
	if err != nil {
		return nil, err
	}
	return r.WeaponOf(c.Sheet, w.Name), nil
}
