package rules

import (
	"slices"
	"strings"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// WeaponOf returns the weapon of this name as a sheet has it: its own, else the ruleset's, else nil.
func (r *Ruleset) WeaponOf(s event.Sheet, name string) *Weapon {
	if item, carried := s.Item(name); carried {
		return r.AsWeapon(item)
	}
	return r.Weapon(name)
}

// AsWeapon returns an item's figures as a weapon, or nil if it is none.
func (r *Ruleset) AsWeapon(item event.Item) *Weapon {
	listed := r.Weapon(item.Name)
	if item.Own.Weapon == "" {
		return listed
	}
	w, err := readWeapon("_ " + item.Own.Weapon)
	if err != nil || len(w.Damage.Pools) == 0 {
		return listed
	}
	w.Named, w.own = Named{Name: item.Name}, item.Own
	if listed != nil {
		w.Named = listed.Named
	}
	return &w
}

// Item returns one of a weapon, as a piece of gear.
func (w *Weapon) Item() event.Item { return event.Item{Name: w.Name, Count: 1, Own: w.own} }

// IsOwn reports a weapon whose figures come from a sheet.
func (w *Weapon) IsOwn() bool { return !w.own.IsZero() }

func (r *Ruleset) asArmour(item event.Item) *Armour {
	if item.Own.Absorbs > 0 {
		return &Armour{Absorbs: item.Own.Absorbs, Hindrance: item.Own.Hindrance}
	}
	return r.Armour(item.Name)
}

func (r *Ruleset) asShield(item event.Item) *Shield {
	if own := item.Own; own.Melee+own.Ranged > 0 {
		shield := &Shield{Melee: own.Melee, Ranged: own.Ranged}
		if own.Absorbs == 0 { // otherwise it hinders as an armour
			shield.Hindrance = own.Hindrance
		}
		return shield
	}
	return find(r.Shields, item.Name)
}

// ListedFigures returns the figures that the ruleset gives an item, which may be none.
func (r *Ruleset) ListedFigures(name string) event.Own {
	if w := r.Weapon(name); w != nil {
		return event.Own{Weapon: w.figures(event.Spanish)}
	}
	if a := r.Armour(name); a != nil {
		return event.Own{Absorbs: a.Absorbs, Hindrance: a.Hindrance}
	}
	if s := find(r.Shields, name); s != nil {
		return event.Own{Melee: s.Melee, Ranged: s.Ranged, Hindrance: s.Hindrance}
	}
	return event.Own{}
}

// naturalWeapons begin the folded names of the weapons that are part of a body.
var naturalWeapons = strings.Fields(`mordis morded dentell colmill diente fauces garra zarpa cuerno cornada cola coletazo pico
	aguijon tentacul pinza pezun coz embest pisoton puno punet patada cabezazo bite fang claw talon horn gore tail beak sting
	tentacle pincer hoof slam fist punch kick`)

// IsNatural reports a weapon's name, such as Mordisco, that is of a part of the body.
func IsNatural(name string) bool {
	return slices.ContainsFunc(strings.Fields(names.Key(name)), func(word string) bool {
		return slices.ContainsFunc(naturalWeapons, func(start string) bool { return strings.HasPrefix(word, start) })
	})
}

// The least that a player may give their own gear, in a ruleset whose lists are short or empty.
const playersDamage, playersPrecision, playersAbsorption, playersShield = 24, 2, 4, 4

// CheckPlayersGear refuses own figures that only a GM may give: those above the best of the ruleset's lists.
func (r *Ruleset) CheckPlayersGear(item event.Item) error {
	damage, precision, absorption, melee, ranged := playersDamage, playersPrecision, playersAbsorption, playersShield, playersShield
	for i := range r.Weapons {
		damage, precision = max(damage, r.Weapons[i].highestDamage()), max(precision, r.Weapons[i].Precision)
	}
	for _, a := range r.Armours {
		absorption = max(absorption, a.Absorbs)
	}
	for _, s := range r.Shields {
		melee, ranged = max(melee, s.Melee), max(ranged, s.Ranged)
	}
	w, own := r.AsWeapon(item), item.Own
	if own.Absorbs > absorption || own.Melee > melee || own.Ranged > ranged ||
		own.Weapon != "" && w != nil && (w.highestDamage() > damage || w.Precision > precision) {
		return msg.Refuse("own.too_strong", "Item", msg.Name(item.Name), "Figures", r.FiguresValue(own))
	}
	return nil
}

// highestDamage returns the most that a weapon does before any die explodes. A flat bonus counts
// twice, since it comes with every hit and a die gives about half of its most.
func (w *Weapon) highestDamage() int {
	highest := 0
	for _, e := range append([]dice.Expr{w.Damage}, w.DamageByRange...) {
		sum := 2 * e.Flat
		for _, pool := range e.Pools {
			if !pool.Negative {
				sum += pool.Count * pool.Sides
			}
		}
		highest = max(highest, sum)
	}
	return highest
}
