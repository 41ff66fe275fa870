package rules

import (
	"strconv"
	"strings"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// MaxStat is the most that a sheet can state for any event.Stat.
const MaxStat = 99

// MaxStatedMana is the most mana that a sheet can state.
const MaxStatedMana = 999

// DefenceDie is the part of a stated Defence that stands for the die, where Defence is rolled.
const DefenceDie = 5

// statedCheck returns a roll of the target die plus one stated figure. It is never untrained.
func statedCheck(kind event.RollKind, label string, source event.Source, value int) Check {
	return Check{Kind: kind, Label: label, Terms: []event.Term{{Source: source, Value: value}}}
}

// statedAttack returns what a sheet says that it adds to a blow or to a shot, if it says.
func statedAttack(s event.Sheet, shot bool) (int, bool) {
	if value, stated := s.Stated[event.StatShot]; stated && shot {
		return value, true
	}
	value, stated := s.Stated[event.StatAttack]
	return value, stated
}

// Stat returns a figure in the form in which a sheet states it, whether this one does or not.
// An attack is that of the character's usual weapon.
func (r *Ruleset) Stat(s event.Sheet, stat event.Stat) int {
	if value, stated := s.Stated[stat]; stated {
		return value
	}
	rolled := func(skill string) int { return s.Attributes[r.AttributeOf(s, skill)] + s.Skills[skill] }
	switch stat {
	case event.StatInitiative:
		return r.InitiativeBase(s)
	case event.StatAttack:
		return rolled(r.UsualSkill(s))
	case event.StatShot:
		if value, stated := statedAttack(s, true); stated {
			return value
		}
		return rolled(r.Formulas.Ranged)
	case event.StatDefence:
		if r.Options.RolledDefence {
			return r.Defence(s) + DefenceDie
		}
		return r.Defence(s)
	case event.StatAbsorption:
		return r.bestArmour(s).Absorbs
	default:
		will, _ := r.Will(s)
		return will
	}
}

// UsualSkill returns the skill with which a sheet attacks when no weapon is named.
func (r *Ruleset) UsualSkill(s event.Sheet) string {
	return r.attackSkill(s, r.UsualWeapon(Figure{Sheet: s}), nil)
}

// ReadDamage reads a sheet's Damage, which is dice or a bare number, and returns its stored form.
func ReadDamage(typed string) (string, error) {
	damage, err := parseDamage(typed)
	switch {
	case err != nil:
		return "", err
	case len(damage.Pools) > 0:
		return damage.String(), nil
	case damage.Flat < 1 || damage.Flat > maxFigure:
		return "", msg.Refuse("own.damage_range", "Max", maxFigure)
	default:
		return strconv.Itoa(damage.Flat), nil
	}
}

func parseDamage(text string) (dice.Expr, error) {
	if n, err := strconv.Atoi(strings.TrimSpace(text)); err == nil {
		return dice.Expr{Flat: n}, nil
	}
	return dice.Parse(text)
}

// bareDamage returns what a character does with no weapon.
func (r *Ruleset) bareDamage(s event.Sheet) dice.Expr {
	if s.Damage != "" {
		if damage, err := parseDamage(s.Damage); err == nil {
			return damage
		}
	}
	return r.Options.BareHands
}
