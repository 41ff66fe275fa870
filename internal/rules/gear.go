package rules

import (
	"slices"

	"cronista/internal/event"
)

// Carried returns the weapons that a sheet lists: the ruleset's and its own.
func (r *Ruleset) Carried(s event.Sheet) []*Weapon {
	var weapons []*Weapon
	for _, item := range s.Gear {
		if weapon := r.AsWeapon(item); weapon != nil {
			weapons = append(weapons, weapon)
		}
	}
	return weapons
}

// UsualWeapon returns what a character attacks with when they do not say: the weapon last used,
// else the only one carried, else nil for bare hands. A sheet that states its damage attacks with
// that, and one with other figures of its own takes the first of several weapons.
func (r *Ruleset) UsualWeapon(f Figure) *Weapon {
	carried := r.Carried(f.Sheet)
	for _, weapon := range carried {
		if weapon.Name == f.Condition.Weapon {
			return weapon
		}
	}
	if len(carried) == 0 || f.Condition.Weapon == r.Formulas.Unarmed || f.Sheet.Damage != "" {
		return nil
	}
	if len(carried) == 1 || len(f.Sheet.Stated) > 0 || slices.ContainsFunc(carried, (*Weapon).IsOwn) {
		return carried[0]
	}
	return nil
}

// IsMelee reports whether a weapon can be used hand to hand.
func (w *Weapon) IsMelee() bool { return len(w.Ranges) == 0 || w.Throwable }

// Ammo returns the rounds left in a character's weapon.
func (r *Ruleset) Ammo(f Figure, w *Weapon) int { return max(w.Magazine-f.Condition.Fired[w.Name], 0) }

// bestArmour returns the best armour that a sheet lists: armour does not stack. With none, it is zero.
// A stated absorption stands in place of the armour's.
func (r *Ruleset) bestArmour(s event.Sheet) Armour {
	var best Armour
	for _, item := range s.Gear {
		if armour := r.asArmour(item); armour != nil {
			if armour.Absorbs > best.Absorbs || armour.Absorbs == best.Absorbs && armour.Hindrance < best.Hindrance {
				best = *armour
			}
		}
	}
	if absorbs, stated := s.Stated[event.StatAbsorption]; stated {
		best.Absorbs = absorbs
	}
	return best
}

// bestShield returns the best shield that a sheet lists. With none, it is zero.
func (r *Ruleset) bestShield(s event.Sheet) Shield {
	var best Shield
	for _, item := range s.Gear {
		if shield := r.asShield(item); shield != nil && shield.Melee+shield.Ranged > best.Melee+best.Ranged {
			best = *shield
		}
	}
	return best
}

func (r *Ruleset) armed(s event.Sheet) bool {
	return slices.ContainsFunc(r.Carried(s), (*Weapon).IsMelee)
}
