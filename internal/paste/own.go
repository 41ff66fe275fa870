package paste

import (
	"errors"
	"slices"
	"strings"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// purpose is what a label says that the gear under it is for.
type purpose int

const (
	anyGear purpose = iota
	forAttack
	forArmour
)

// gearList is a line of gear, or several whose later ones only add figures.
type gearList struct {
	tokens  []token
	purpose purpose
}

// purposeOf reads the label of a field of gear.
func purposeOf(label string) purpose {
	switch {
	case weaponLabels[label]:
		return forAttack
	case armourLabels[label]:
		return forArmour
	default:
		return anyGear
	}
}

// figureWordAt reports a word that names a figure of an item and has its value: "absorción 3", "3 de absorción".
func figureWordAt(tokens []token, i int) bool {
	if kindAt(tokens, i) == number {
		return kindAt(tokens, i+2) == word && linkWords[tokens[i+1].key] && isFigureWord(tokens[i+2].key)
	}
	if kindAt(tokens, i) != word || !isFigureWord(tokens[i].key) {
		return false
	}
	i++
	for kindAt(tokens, i).endsLabel() || kindAt(tokens, i) == plus {
		i++
	}
	return kindAt(tokens, i) == number || kindAt(tokens, i) == diceRoll || kindAt(tokens, i) == oddNumber
}

func isFigureWord(key string) bool { return statWords[key] || shieldWords[key] }

// hasDice reports dice among some tokens or inside their brackets.
func hasDice(tokens []token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.kind == diceRoll || hasDice(t.inner) })
}

// hasFigures reports what makes an item a weapon, an armour or a shield.
func hasFigures(tokens []token) bool {
	for i, t := range tokens {
		if t.kind == diceRoll || figureWordAt(tokens, i) || hasFigures(t.inner) {
			return true
		}
	}
	return false
}

// takesFigure reports whether the last item of a list is one that a damage or an absorption after it
// could belong to. Otherwise that figure is the character's.
func (x lexicon) takesFigure(list []token, t term) bool {
	all := splitList(list, false)
	at := len(all) - 1
	for at > 0 && len(itemName(all[at])) == 0 {
		at--
	}
	if at < 0 {
		return false
	}
	x.spend(perLookUp * len(list))
	item := slices.Concat(all[at:]...)
	name, _ := x.r.GearIndex().Exact(source(itemName(all[at])))
	switch t {
	case absorptionTerm:
		return !hasDice(item) && x.r.Weapon(name) == nil && !slices.ContainsFunc(item, func(t token) bool { return hasFigures(t.inner) })
	case damageTerm:
		return !hasDice(item) && (x.r.Weapon(name) != nil || name == "" && !hasFigures(item))
	default:
		return t == defenceTerm && kindAt(list, len(list)-1) != separator && !hasFigures(item) && isShield(item)
	}
}

func isShield(item []token) bool {
	return slices.ContainsFunc(item, func(t token) bool { return shieldNames[t.key] })
}

// ownFigures reads what is written beside an item. It warns of all that it cannot keep, and reports
// false if that is everything.
func (d *draft) ownFigures(name, written string) (event.Own, bool) {
	d.spend(perLine + perCleanedByte*len(written) + perGlance*len(d.r.Weapons))
	own, unread, err := d.r.ReadFigures(name, written)
	if refusal, refused := errors.AsType[*msg.Refusal](err); refused {
		d.warn("own.kept_as_words", "Why", refusal.Message)
		return own, false
	}
	if len(unread) > 0 {
		d.skip(strings.Join(unread, " ") + " (" + name + ")")
	}
	return own, true
}

// IsRemedy reports an item whose dice are not those of an attack, as in "Poción (cura 2d6)".
func IsRemedy(item string) bool {
	return slices.ContainsFunc(strings.Fields(names.Key(item)), func(key string) bool { return remedyWords[key] })
}

// checkGear warns of the own figures that are new to a sheet and may not do what their writer expects.
func (d *draft) checkGear(s, old event.Sheet, n *feedback) {
	var useless []string
	for _, item := range s.Gear {
		had, carried := old.Item(item.Name)
		listed, w := d.r.ListedFigures(item.Name), d.r.AsWeapon(item)
		switch {
		case d.printed || carried && had.Own == item.Own:
		case item.Own.IsZero():
			if listed.IsZero() && has(d.meantFor, item.Name) && (s.Damage == "" || d.meantFor[item.Name] == forArmour) {
				useless = append(useless, item.Name)
			}
		case !listed.IsZero():
			n.warn("paste.warning.own_differs", "Name", msg.Name(item.Name), "Listed", d.r.FiguresValue(listed), "Figures", d.r.FiguresValue(item.Own))
		case w != nil && len(w.Ranges) == 0 && !isHandWeapon(item.Name):
			n.warn("paste.warning.own_melee", "Name", msg.Name(item.Name), "Damage", w.Damage.String())
		}
	}
	if useless != nil {
		n.warn("paste.warning.no_figures", "Names", nameList(useless))
	}
}

func isHandWeapon(name string) bool {
	return rules.IsNatural(name) || slices.ContainsFunc(strings.Fields(names.Key(name)), func(key string) bool {
		return handWeapons[key] || handWeapons[strings.TrimSuffix(key, "s")]
	})
}

// applyGear replaces a sheet's gear with what the paste lists. An item that is listed again with no
// figures keeps those that it had.
func (d *draft) applyGear(s *event.Sheet, old event.Sheet, n *feedback) {
	if d.sheet.Gear == nil {
		return
	}
	s.Gear = slices.Clone(d.sheet.Gear)
	for i, item := range s.Gear {
		if had, _ := old.Item(item.Name); item.Own.IsZero() && !d.figured[item.Name] {
			s.Gear[i].Own = had.Own
		}
	}
	var dropped []string
	for _, item := range old.Gear {
		if _, kept := s.Item(item.Name); !kept {
			dropped = append(dropped, item.Name)
		}
	}
	if dropped != nil {
		n.warn("paste.warning.dropped_gear", "Names", nameList(dropped))
	}
}

// WithoutFiguresOf drops the warnings that tell of an item's own figures, for when those are not kept after all.
func WithoutFiguresOf(warnings []msg.Message, item string) []msg.Message {
	return slices.DeleteFunc(slices.Clone(warnings), func(m msg.Message) bool {
		return (m.ID == "paste.warning.own_differs" || m.ID == "paste.warning.own_melee") && m.Args[1] == msg.Name(item)
	})
}
