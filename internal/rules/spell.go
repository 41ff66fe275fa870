package rules

import (
	"slices"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// Spell is a skill of Formulas.Magic that costs mana to roll. With no damage, healing or state, its
// help says what it does.
type Spell struct {
	Named
	Difficulty int `toml:"dificultad"`
	// Mana is the cost for each target, or for all of them if the spell covers an Area.
	Mana    int       `toml:"mana"`
	Damage  dice.Expr `toml:"dano,omitempty"`
	Healing dice.Expr `toml:"cura,omitempty"`
	// State is a name with its effects and duration, as they would be typed after /estado.
	State string `toml:"estado,omitempty"`
	Area  bool   `toml:"area,omitempty"`
	// Dodgeable lets each target roll to halve the damage.
	Dodgeable bool `toml:"esquivable,omitempty"`
}

// ErrNoMagic refuses what needs magic, where there is none.
var ErrNoMagic = msg.Refuse("magic.none")

// HasMagic reports whether the ruleset has mana and spells.
func (r *Ruleset) HasMagic() bool { return r.Formulas.Magic != "" }

// OffersMagic is HasMagic, unless the table plays in a setting that has none.
func (r *Ruleset) OffersMagic() bool { return r.HasMagic() && r.TableWorld().isFantasy() }

// Spell returns the spell in play with exactly this name, or nil.
func (r *Ruleset) Spell(name string) *Spell { return find(r.Spells, name) }

// KnownSpells returns the spells that a sheet has a point in, the best known first.
func (r *Ruleset) KnownSpells(s event.Sheet) []*Spell {
	var known []*Spell
	for i := range r.Spells {
		if s.Skills[r.Spells[i].Name] > 0 {
			known = append(known, &r.Spells[i])
		}
	}
	slices.SortStableFunc(known, func(a, b *Spell) int { return s.Skills[b.Name] - s.Skills[a.Name] })
	return known
}

// FormulaMana returns the mana that a sheet's attribute gives.
func (r *Ruleset) FormulaMana(s event.Sheet) int {
	return s.Attributes[r.Formulas.Magic] * r.factor(s, event.OnManaFactor, r.Options.ManaFactor)
}

// MaxMana returns a character's mana when rested, where there is magic. A figure on the sheet overrides the formula.
func (r *Ruleset) MaxMana(s event.Sheet) (int, bool) {
	switch {
	case !r.HasMagic():
		return 0, false
	case s.Mana > 0:
		return s.Mana, true
	default:
		return r.FormulaMana(s), true
	}
}

// Mana returns the mana that a character has left.
func (r *Ruleset) Mana(f Figure) int {
	most, _ := r.MaxMana(f.Sheet)
	return max(most-f.Condition.ManaSpent, 0)
}

// UsesMana reports whether a character's mana is worth showing.
func (r *Ruleset) UsesMana(f Figure) bool {
	return r.HasMagic() && (f.Sheet.Mana > 0 || f.Condition.ManaSpent > 0 || len(r.KnownSpells(f.Sheet)) > 0)
}

// Cost returns the least mana that casting a spell on so many targets takes.
func (s *Spell) Cost(targets int) int {
	if s.Area {
		return s.Mana
	}
	return s.Mana * max(targets, 1)
}

// CastCheck prepares the roll to cast a spell, with so much mana spent beyond its cost.
func (r *Ruleset) CastCheck(f Figure, s *Spell, extra int, ch Choices) (Check, error) {
	switch step := r.Options.ManaStep; {
	case extra > 0 && step == 0:
		return Check{}, msg.Refuse("magic.no_extra")
	case extra > 0:
		extra /= step
	}
	if !ch.HasDifficulty() {
		ch.Number = &s.Difficulty
	}
	c, err := r.TraitCheck(f, s.Name, ch)
	c.Terms = addTerm(c.Terms, event.FromMana, extra)
	return c, err
}

// SpellState returns the state that a spell puts its targets under, or nil.
func (r *Ruleset) SpellState(s *Spell) (*event.State, error) {
	if s.State == "" {
		return nil, nil
	}
	state, err := r.ReadState(s.State, event.Sheet{})
	return &state, err
}

// Harms reports a spell that is meant for enemies.
func (r *Ruleset) Harms(s *Spell) bool {
	state, _ := r.SpellState(s) // one that cannot be read is refused when it is cast
	return !s.Damage.IsZero() || state != nil && slices.ContainsFunc(state.Modifiers, func(m event.Modifier) bool {
		return m.On == event.OnLoss || m.On == event.OnTurns || m.Steps < 0 || m.Value != 0 && (m.Value < 0) != (m.On == event.OnHindrance)
	})
}

// Aimed reports a spell that does something to whoever it is cast on.
func (s *Spell) Aimed() bool { return !s.Damage.IsZero() || !s.Healing.IsZero() || s.State != "" }

// SpellDodgeCheck prepares the roll that halves a spell's damage.
func (r *Ruleset) SpellDodgeCheck(f Figure) (Check, error) {
	return r.dodge(f, r.Formulas.DefenceAttribute, r.Options.SpellDodge)
}

// SpellDamage returns the damage of a spell cast by a margin, after a dodge that may be NoResult.
// Over an area, each of its dice fells one of a horde.
func (r *Ruleset) SpellDamage(s *Spell, margin int, dodge event.Result) Damage {
	d := Damage{Dice: r.withMargin(s.Damage, margin), Halved: dodge.Succeeded()}
	if s.Area {
		d.Sweep = max(countDice(s.Damage)-1, 0)
	}
	return d
}

func (v *validator) spells() {
	traits := v.r.exactTraits()
	for i, s := range v.r.Spells {
		at := v.root.At("hechizos").Item(i)
		v.between(at, "dificultad", s.Difficulty, 1, maxFigure)
		v.between(at, "mana", s.Mana, 0, maxFigure)
		v.require(len(s.Damage.Named)+len(s.Healing.Named) == 0 && s.Damage.Scale.IsZero() && s.Healing.Scale.IsZero() &&
			countDice(s.Damage)+countDice(s.Healing) <= maxSpellDice, at, "magic.plain_dice", "Max", maxSpellDice)
		v.expect(s.Damage.IsZero() || s.Healing.IsZero(), at, "magic.hurts_and_heals")
		v.expect(!s.Dodgeable || !s.Damage.IsZero(), at, "rules.invalid.needs", "Key", "esquivable", "Needed", "dano")
		if v.doc != nil && v.err == nil && s.State != "" {
			_, err := v.r.readState(s.State, traits)
			v.refused(at.At("estado"), err)
		}
	}
}

// maxSpellDice keeps a spell on every fighter within one reply.
const maxSpellDice = 20

func countDice(e dice.Expr) int {
	count := 0
	for _, pool := range e.Pools {
		count += pool.Count
	}
	return count
}
