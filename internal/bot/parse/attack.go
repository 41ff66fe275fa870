package parse

import (
	"slices"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// order is a fight command sifted into who acts, whom it names and with what.
type order struct {
	*options
	// actor is nil if nobody was named before a colon.
	actor            *campaign.Character
	targets, dodging []Args
	weapons          []Args
}

func (a Args) order() (order, error) {
	actor, rest, err := a.named(Actor)
	if err != nil {
		return order{}, err
	}
	o := order{options: rest.fightOptions(), actor: actor}
	if err := o.sift(); err != nil {
		return o, err
	}
	list := &o.targets
	for _, r := range o.runs {
		_, isWeapon := a.scope.Rules.WeaponIndex().Exact(r.words.bare().String())
		switch {
		case slices.Contains(withWords, r.lead), isWeapon && r.Spelt() == nil:
			list = &o.weapons
		case slices.Contains(dodgeWords, r.lead):
			list = &o.dodging
		case list == &o.weapons && !slices.Contains(andWords, r.lead):
			list = &o.targets
		}
		if weapon, target, both := r.weaponThenTarget(); both && list == &o.weapons {
			o.weapons, o.targets = append(o.weapons, weapon), append(o.targets, target)
			continue
		}
		*list = append(*list, r.Args)
	}
	return o, nil
}

// weaponThenTarget parts "la pistola a Alemán 2", where the words are not one weapon's name.
func (a Args) weaponThenTarget() (weapon, target Args, both bool) {
	weapons := a.scope.Rules.WeaponIndex()
	for n := 1; n < min(len(a.words), maxNameWords) && find(a.words, weapons).Quality == names.None; n++ {
		isWeapon := find(a.words[:n], weapons).Quality != names.None || a.scope.bareHands(a.words) == n
		if isWeapon && a.scope.characters(a.words[n:], Target).Quality != names.None {
			return a.with(a.words[:n]), a.with(a.words[n:]), true
		}
	}
	return a, a, false
}

func (o order) who() (*campaign.Character, error) {
	switch {
	case o.actor != nil:
		return o.actor, nil
	case o.scope.Actor != nil:
		return o.scope.Actor, nil
	default:
		return nil, ErrNoActor
	}
}

// Attack reads "[Quién:] objetivo [con arma [y arma]] [options]". With ErrIncomplete, it names no
// target but says who attacks.
func (a Args) Attack() (campaign.Assault, bool, error) {
	o, err := a.order()
	if err != nil {
		return campaign.Assault{}, false, err
	}
	if err := o.untangle(); err != nil {
		return campaign.Assault{}, false, err
	}
	actor, err := o.who()
	if err != nil {
		return campaign.Assault{}, false, err
	}
	as := campaign.Assault{Who: actor.ID, Tactics: o.Tactics}
	for _, typed := range o.weapons {
		weapon, err := typed.Weapon(actor)
		if err != nil {
			return as, false, err
		}
		as.Weapons = append(as.Weapons, weapon)
	}
	switch {
	case len(o.targets) == 0:
		return as, false, ErrIncomplete
	case len(as.Weapons) > 2:
		return as, false, msg.Refuse("parse.three_weapons")
	case len(o.targets) > 1 || len(o.dodging) > 0:
		return as, false, slices.Concat(o.targets, o.dodging)[1].surplus()
	}
	target, err := o.targets[0].Character(Target)
	if err == nil {
		as.Target = target.ID
	}
	return as, o.secret, err
}

// untangle parts a first run that holds more than the target: the attacker with no colon before it,
// or a weapon with no "con" or a stray word after it.
func (o *order) untangle() error {
	if len(o.targets) == 0 || o.scope.characters(o.targets[0].words, Target).Quality != names.None {
		return nil
	}
	ws := o.targets[0].words.bare()
	first, n := o.scope.leadingCharacter(ws)
	if n == 0 || ws.at(n).bareNumber() {
		return nil
	}
	name, rest := o.with(ws[:n]), o.with(ws[n:])
	switch {
	case o.actor == nil && (rest.startsWithCharacter() || o.scope.characters(rest.words, Target).Quality != names.None):
		o.actor, o.targets[0] = first, rest
		return o.untangle()
	case find(rest.words, o.scope.Rules.WeaponIndex()).Quality != names.None:
		o.targets[0], o.weapons = name, append([]Args{rest}, o.weapons...)
	default:
		return rest.surplus()
	}
	return nil
}

func (a Args) startsWithCharacter() bool {
	c, _ := a.with(a.words.bare()).LeadingCharacter()
	return c != nil
}

func (a Args) surplus() error {
	if a.scope.characters(a.words, Target).Quality != names.None {
		return msg.Refuse("parse.one_target")
	}
	return msg.Refuse("parse.no_attack_option", "Typed", a.quoted())
}

// Weapon reads all that is left as a weapon, or as nil for bare hands. Of several that fit, one that
// the character carries is meant.
func (a Args) Weapon(c *campaign.Character) (*rules.Weapon, error) {
	a, _ = a.Cut(withWords...)
	match := find(a.words, a.scope.Rules.WeaponIndex())
	if match.Quality < names.Exact && a.scope.bareHands(a.words) == len(a.words) {
		return nil, nil
	}
	if match.Quality == names.None && a.scope.Rules.HasGrenades() && a.with(a.words.bare()).Is("granada", "granadas", "grenade") {
		return nil, msg.Refuse("parse.grenade_command")
	}
	carried := slices.DeleteFunc(a.scope.Rules.Carried(c.Sheet), func(w *rules.Weapon) bool { return !slices.Contains(match.Values, w) })
	if len(carried) == 1 {
		return carried[0], nil
	}
	return Pick(a, a.scope.Rules.WeaponIndex(), func(w *rules.Weapon) string { return w.Name }, "parse.no_weapon")
}

func characterIDs(lists []Args) ([]event.CharacterID, error) {
	var ids []event.CharacterID
	for _, list := range lists {
		more, err := list.Characters(Target)
		if err != nil {
			return nil, err
		}
		ids = append(ids, more...)
	}
	return ids, nil
}

// Grenade reads "[Quién:] A, B 10m [esquivan C, D] [options]".
func (a Args) Grenade() (campaign.Lob, error) {
	o, err := a.order()
	if err != nil {
		return campaign.Lob{}, err
	}
	lob := campaign.Lob{Choices: o.Choices, Obstacles: o.Cover}
	if lob.Caught, err = characterIDs(o.targets); err != nil {
		return lob, err
	}
	if lob.Dodging, err = characterIDs(o.dodging); err != nil {
		return lob, err
	}
	switch {
	case len(lob.Caught)+len(lob.Dodging) == 0 || len(o.weapons) > 0:
		return lob, ErrIncomplete
	case o.Distance != nil && o.Distance.Band == "":
		lob.Metres = o.Distance.Metres
	case o.Distance != nil:
		return lob, msg.Refuse("parse.grenade_metres")
	case !o.HasDifficulty():
		return lob, a.howFar()
	}
	actor, err := o.who()
	if err != nil {
		return lob, err
	}
	lob.Who = actor.ID
	return lob, noTactics(o.Tactics)
}

func (a Args) howFar() error {
	var choices []Choice
	for _, throw := range a.scope.Rules.Grenade.Throws {
		metres := int(throw.UpTo)
		choices = append(choices, Choice{Message: msg.New("parse.up_to_metres", "N", metres), Text: " " + itoa(metres) + "m"})
	}
	return a.with(nil).doubt(msg.New("parse.grenade_metres"), choices...)
}

// Volley is suppressive fire as typed.
type Volley struct {
	Who     event.CharacterID
	Targets []event.CharacterID
	// Weapon is nil if none was named.
	Weapon *rules.Weapon
}

// Suppression reads "[Quién:] A, B [con arma]".
func (a Args) Suppression() (Volley, error) {
	o, err := a.order()
	if err != nil {
		return Volley{}, err
	}
	actor, err := o.who()
	if err != nil {
		return Volley{}, err
	}
	v := Volley{Who: actor.ID}
	if v.Targets, err = characterIDs(o.targets); err != nil {
		return v, err
	}
	if len(v.Targets) == 0 || len(o.weapons) > 1 || len(o.dodging) > 0 || o.Choices != (rules.Choices{}) {
		return v, ErrIncomplete
	}
	if len(o.weapons) == 1 {
		v.Weapon, err = o.weapons[0].Weapon(actor)
	}
	return v, err
}
