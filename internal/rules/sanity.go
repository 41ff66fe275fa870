package rules

import (
	"cronista/internal/event"
	"cronista/internal/msg"
)

// HasSanity reports whether the ruleset has sanity rules.
func (r *Ruleset) HasSanity() bool {
	return r.Options.SanityFactor > 0 && r.Attribute(r.Formulas.Sanity) != nil
}

// MaxSanity returns a character's full Cordura, where the ruleset has it.
func (r *Ruleset) MaxSanity(s event.Sheet) (int, bool) {
	return s.Attributes[r.Formulas.Sanity] * r.Options.SanityFactor, r.HasSanity()
}

// Mad reports whether Demencia has reached the current value of the sanity attribute.
func (r *Ruleset) Mad(s event.Sheet) bool {
	return r.HasSanity() && s.Dementia > 0 && s.Dementia >= s.Attributes[r.Formulas.Sanity]
}

// SanityCheck prepares the sanity roll, the only one of its attribute that does not add Demencia back.
func (r *Ruleset) SanityCheck(f Figure, ch Choices) (Check, error) {
	if !r.HasSanity() {
		return Check{}, msg.Refuse("sanity.not_in_ruleset")
	}
	if !ch.HasDifficulty() {
		ch.Number = &r.Options.SanityDifficulty
	}
	f.Sheet.Dementia = 0
	c, err := r.attributeCheck(f, r.Formulas.Sanity, ch, 0)
	c.Kind = event.KindSanity
	return c, err
}

// LoseSanity returns a character after a loss. At 0 Cordura or less, one point of the attribute
// becomes Demencia and Cordura refills; the excess is dropped.
func (r *Ruleset) LoseSanity(f Figure, loss int) Figure {
	f.Condition.SanityLost += loss
	if maximum, _ := r.MaxSanity(f.Sheet); f.Condition.SanityLost >= maximum {
		f.Sheet = f.Sheet.Clone()
		f.Sheet.Dementia++
		f.Sheet.Attributes[r.Formulas.Sanity] = max(f.Sheet.Attributes[r.Formulas.Sanity]-1, 0)
		f.Condition.SanityLost = 0
	}
	return f
}

// RealityCheck prepares the roll for reality to break: Demencia and the middle die, whatever the wounds.
func (r *Ruleset) RealityCheck(f Figure, ch Choices) (Check, error) {
	if !r.HasSanity() {
		return Check{}, msg.Refuse("sanity.not_in_ruleset")
	}
	if !ch.HasDifficulty() {
		ch.Number = &r.Options.RealityDifficulty
	}
	c := Check{Kind: event.KindReality, OfAttribute: true}
	c.Terms = []event.Term{{Source: event.FromDementia, Value: f.Sheet.Dementia}}
	c.Label = r.Dice(c).String()
	return r.withChoices(c, Figure{Sheet: event.Sheet{Name: f.Sheet.Name}}, ch)
}
