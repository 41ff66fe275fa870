package rules

import (
	"cmp"
	"slices"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// targetSides is the die of 1o3d10.
const targetSides = 10

// Check is a roll that is ready to throw: all that is known before the dice.
type Check struct {
	Kind event.RollKind
	// Label is the skill, the attribute or the notation.
	Label string
	// Pools are the dice of a free roll. With none, the check throws the ruleset's target die.
	Pools []dice.Pool
	// Named are the attributes among those dice, until For makes terms of them.
	Named []dice.Named
	// Scale applies to the dice and the terms together.
	Scale dice.Scale
	// Terms add to the dice, Steps move the target die, and Against is the difficulty, if any.
	Terms, Steps, Against []event.Term
	// OfAttribute marks a roll of an attribute alone, which has difficulties and rules of its own.
	OfAttribute bool
	Opposed     bool
	// Unjudged rolls, such as initiative and damage, never have a verdict.
	Unjudged bool
}

// Moved reports whether a source of steps, such as a token, had a part in the check.
func (c Check) Moved(by event.Source) bool {
	return slices.ContainsFunc(c.Steps, func(step event.Term) bool { return step.Source == by })
}

// For returns the check with the attributes that its notation names, as a character has them.
func (c Check) For(f Figure) (Check, error) {
	var terms []event.Term
	for _, named := range c.Named {
		if _, has := f.Sheet.Attributes[named.Attribute]; !has {
			return Check{}, msg.Refuse("check.no_attribute", "Name", f.Sheet.Name, "Attribute", msg.Name(named.Attribute))
		}
		term := attributeTerm(f.Sheet, named.Attribute)
		if named.Negative {
			term.Value = -term.Value
		}
		terms = append(terms, term)
	}
	if len(terms) > 0 {
		c.Named, c.Terms = nil, append(terms, c.Terms...)
	}
	return c, nil
}

// Choices is what a player says about a roll.
type Choices struct {
	Modifier int `json:"modifier,omitempty"`
	// The difficulty is a Level of the ruleset, or a Number, or neither. A Level is stored by its name, apart.
	Level  *Difficulty `json:"-"`
	Number *int        `json:"number,omitempty"`
	// With replaces a skill's usual attribute.
	With       string `json:"with,omitempty"`
	High       bool   `json:"high,omitempty"`
	Low        bool   `json:"low,omitempty"`
	Token      bool   `json:"token,omitempty"`
	Speciality bool   `json:"speciality,omitempty"`
	TwoAtOnce  bool   `json:"two_at_once,omitempty"`
}

// HasDifficulty reports whether the player named one.
func (ch Choices) HasDifficulty() bool { return ch.Level != nil || ch.Number != nil }

// Plus returns the choices with the modifier, attribute and steps of others added.
func (ch Choices) Plus(more Choices) Choices {
	ch.Modifier, ch.With = ch.Modifier+more.Modifier, cmp.Or(more.With, ch.With)
	ch.High, ch.Low, ch.TwoAtOnce = ch.High || more.High, ch.Low || more.Low, ch.TwoAtOnce || more.TwoAtOnce
	ch.Token, ch.Speciality = ch.Token || more.Token, ch.Speciality || more.Speciality
	return ch
}

// TraitCheck prepares a roll of a skill or an attribute.
func (r *Ruleset) TraitCheck(f Figure, name string, ch Choices) (Check, error) {
	if r.Attribute(name) != nil {
		return r.attributeCheck(f, name, ch, 0)
	}
	return r.skillCheck(f, r.AttributeOf(f.Sheet, name), name, ch, 0)
}

// skillCheck prepares a roll of a skill. also is ToAttacks for an attack, and otherwise 0.
func (r *Ruleset) skillCheck(f Figure, attribute, skill string, ch Choices, also Aspect) (Check, error) {
	if ch.With != "" {
		attribute = ch.With
	}
	if r.Spell(skill) != nil {
		also |= ToCasting
	}
	return r.withAttribute(skillRoll(event.KindSkill, f.Sheet, attribute, skill), f, attribute, ch, also)
}

// skillRoll returns a check of an attribute plus a skill, with no modifiers yet.
func skillRoll(kind event.RollKind, s event.Sheet, attribute, skill string) Check {
	c := Check{Kind: kind, Label: skill, Terms: []event.Term{attributeTerm(s, attribute), skillTerm(s, skill)}}
	if s.Skills[skill] == 0 {
		c.Steps = addTerm(c.Steps, event.FromUntrained, -1)
	}
	return c
}

func (r *Ruleset) attributeCheck(f Figure, attribute string, ch Choices, also Aspect) (Check, error) {
	if ch.With != "" && ch.With != attribute {
		return Check{}, msg.Refuse("check.with_needs_skill", "Attribute", msg.Name(ch.With))
	}
	c := Check{Kind: event.KindAttribute, Label: attribute, OfAttribute: true}
	for range max(r.Options.AttributeFactor, 1) {
		c.Terms = append(c.Terms, attributeTerm(f.Sheet, attribute))
	}
	return r.withAttribute(c, f, attribute, ch, also)
}

// withAttribute completes a check of an attribute that the character must have.
func (r *Ruleset) withAttribute(c Check, f Figure, attribute string, ch Choices, also Aspect) (Check, error) {
	if _, has := f.Sheet.Attributes[attribute]; !has {
		return Check{}, msg.Refuse("check.no_attribute", "Name", f.Sheet.Name, "Attribute", msg.Name(attribute))
	}
	r.modify(&c, f, ToChecks|also)
	return r.withChoices(c, f, ch)
}

func (r *Ruleset) withChoices(c Check, f Figure, ch Choices) (Check, error) {
	if err := r.checkChoices(f, c.Label, ch); err != nil {
		return Check{}, err
	}
	c.Terms = addTerm(c.Terms, event.FromModifier, ch.Modifier)
	for _, step := range []struct {
		taken  bool
		source event.Source
		value  int
	}{
		{ch.Token, event.FromToken, 1},
		{ch.Speciality, event.FromSpeciality, 1},
		{ch.High, event.FromHigh, 1},
		{ch.Low, event.FromLow, -1},
		{ch.TwoAtOnce, event.FromTwoAtOnce, -1},
	} {
		if step.taken {
			c.Steps = addTerm(c.Steps, step.source, step.value)
		}
	}
	switch {
	case ch.Number != nil:
		c.Against = Fixed(*ch.Number)
	case ch.Level != nil:
		value := ch.Level.Skill
		if c.OfAttribute {
			value = ch.Level.Attribute
		}
		if value == 0 {
			return Check{}, msg.Refuse("check.level_unfit", "Level", msg.Name(ch.Level.Name), "Label", msg.Name(c.Label))
		}
		c.Against = []event.Term{{Source: event.FromLevel, Name: ch.Level.Name, Value: value}}
	}
	return c, nil
}

// checkChoices refuses choices that the character, or the ruleset, does not have.
func (r *Ruleset) checkChoices(f Figure, label string, ch Choices) error {
	name := f.Sheet.Name
	switch {
	case ch.Token && !r.Options.Tokens:
		return msg.Refuse("check.no_tokens")
	case ch.Token && f.Condition.Token == event.TokenReturned:
		return msg.Refuse("check.token_returned", "Name", name)
	case ch.Token && f.Condition.Token != event.TokenHeld:
		return msg.Refuse("check.token_spent", "Name", name)
	case ch.Speciality && !r.Options.Specialities:
		return msg.Refuse("check.no_specialities")
	case ch.Speciality && f.Sheet.Speciality != label:
		return msg.Refuse("check.not_speciality", "Name", name, "Label", msg.Name(label))
	case ch.Speciality && f.Condition.SpecialityUsed:
		return msg.Refuse("check.speciality_used", "Name", name)
	case ch.TwoAtOnce && f.wounded() && !r.Options.WoundedTwoAtOnce:
		return msg.Refuse("check.wounded_two_at_once", "Name", name)
	default:
		return nil
	}
}

// FreeCheck prepares a roll of the dice as written. The notation says which die to keep, so only
// the player's own choices move it.
func (r *Ruleset) FreeCheck(f Figure, e dice.Expr, ch Choices) (Check, error) {
	if ch.With != "" {
		return Check{}, msg.Refuse("check.with_needs_skill", "Attribute", msg.Name(ch.With))
	}
	if ch.Modifier != 0 && !e.Scale.IsZero() {
		return Check{}, msg.Refuse("dice.scaled_modifier", "Dice", e.String())
	}
	c, err := PlainCheck(event.KindFree, e).For(f)
	if err != nil {
		return Check{}, err
	}
	c, err = r.withChoices(c, f, ch)
	c.Unjudged = false
	if err == nil && len(c.Steps) > 0 && !slices.ContainsFunc(e.Pools, isTarget) {
		err = msg.Refuse("check.steps_need_target")
	}
	return c, err
}

// PlainCheck prepares dice that only give a number, such as damage or healing.
func PlainCheck(kind event.RollKind, e dice.Expr) Check {
	return Check{
		Kind: kind, Label: e.String(), Pools: e.Pools, Named: e.Named, Scale: e.Scale,
		Terms: addTerm(nil, event.FromNumber, e.Flat), Unjudged: true,
	}
}

func isTarget(p dice.Pool) bool { return p.Mode == dice.Target }
