package parse

import (
	"cmp"
	"slices"

	"cronista/internal/campaign"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// Order is a fight command sifted into who acts, whom it names and with what.
type Order struct {
	*options
	// actor is nil if nobody was named before a colon.
	actor                     *campaign.Character
	Targets, Dodging, Weapons []Args
}

// Order reads what every fight command has: "[Quién:] A, B [con arma] [esquivan C] [options]".
func (a Args) Order() (Order, error) {
	actor, rest, err := a.named(Actor)
	if err != nil {
		return Order{}, err
	}
	o := Order{options: rest.fightOptions(cmp.Or(actor, rest.wielder())), actor: actor}
	if err := o.sift(); err != nil {
		return o, err
	}
	list := &o.Targets
	for _, r := range o.runs {
		_, isWeapon := o.arsenal().Exact(r.words.bare().String())
		switch {
		case slices.Contains(withWords, r.lead), isWeapon && r.WholeName() == nil:
			list = &o.Weapons
		case slices.Contains(dodgeWords, r.lead):
			list = &o.Dodging
		case list == &o.Weapons && !slices.Contains(andWords, r.lead):
			list = &o.Targets
		}
		if list == &o.Weapons {
			if weapon, target, both := r.weaponThenTarget(o.arsenal()); both {
				o.Weapons, o.Targets = append(o.Weapons, weapon), append(o.Targets, target)
				continue
			}
		}
		*list = append(*list, r.Args)
	}
	return o, a.scope.Err()
}

// weaponThenTarget parts "la pistola a Alemán 2", where the words are not one weapon's name.
func (a Args) weaponThenTarget(weapons *names.Index[*rules.Weapon]) (weapon, target Args, both bool) {
	if find(a.scope, a.words, weapons).Quality != names.None {
		return a, a, false
	}
	for n := 1; n < min(len(a.words), maxNameWords); n++ {
		isWeapon := find(a.scope, a.words[:n], weapons).Quality != names.None || a.scope.bareHands(a.words) == n
		if isWeapon && a.scope.characters(a.words[n:], Target).Quality != names.None {
			return a.with(a.words[:n]), a.with(a.words[n:]), true
		}
	}
	return a, a, false
}

// Who returns who acts.
func (o Order) Who() (*campaign.Character, error) {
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
	o, err := a.Order()
	if err != nil {
		return campaign.Assault{}, false, err
	}
	if err := o.untangle(); err != nil {
		return campaign.Assault{}, false, err
	}
	actor, err := o.Who()
	if err != nil {
		return campaign.Assault{}, false, err
	}
	as := campaign.Assault{Who: actor.ID, Tactics: o.Tactics}
	for _, typed := range o.Weapons {
		one, twice := typed.Cut("dos", "las dos", "mis dos", "sus dos", "two", "both")
		if twice = twice && typed.MatchWeapons(actor).Quality < names.Exact && !one.Is("manos"); twice {
			typed = one
		}
		weapon, err := typed.Weapon(actor)
		if err != nil {
			return as, false, err
		}
		if as.Weapons = append(as.Weapons, weapon); twice {
			as.Weapons = append(as.Weapons, weapon)
		}
	}
	switch {
	case len(o.Targets) == 0:
		return as, false, ErrIncomplete
	case len(as.Weapons) > 2:
		return as, false, msg.Refuse("parse.three_weapons")
	case len(o.Targets) > 1 || len(o.Dodging) > 0:
		return as, false, slices.Concat(o.Targets, o.Dodging)[1].surplus()
	}
	target, err := o.Targets[0].Character(Target)
	if err == nil {
		as.Target = target.ID
	}
	return as, o.secret, err
}

// untangle parts a first run that holds more than the target: the attacker with no colon before it,
// or a weapon with no "con" or a stray word after it.
func (o *Order) untangle() error {
	if len(o.Targets) == 0 || o.scope.characters(o.Targets[0].words, Target).Quality != names.None {
		return nil
	}
	ws := o.Targets[0].words.bare()
	first, n := o.scope.leadingCharacter(ws)
	if n == 0 || ws.at(n).bareNumber() {
		return nil
	}
	name, rest := o.with(ws[:n]), o.with(ws[n:])
	switch {
	case o.actor == nil && (rest.startsWithCharacter() || o.scope.characters(rest.words, Target).Quality != names.None):
		o.actor, o.Targets[0] = first, rest
		return o.untangle()
	case find(o.scope, rest.words, o.arsenal()).Quality != names.None:
		o.Targets[0], o.Weapons = name, append([]Args{rest}, o.Weapons...)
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
	if err := a.scope.Err(); err != nil {
		return err
	}
	if a.scope.characters(a.words, Target).Quality != names.None {
		return msg.Refuse("parse.one_target")
	}
	return msg.Refuse("parse.no_attack_option", "Typed", a.Quoted())
}

// wielder returns whose weapons a fight command with no colon may name: the first of two characters
// that it starts with, or else the scope's actor.
func (a Args) wielder() *campaign.Character {
	if first, rest := a.LeadingCharacter(); first != nil && rest.startsWithCharacter() {
		return first
	}
	return a.scope.Actor
}
