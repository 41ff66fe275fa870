package rules

import (
	"slices"

	"cronista/internal/dice"
	"cronista/internal/event"
)

// Aspect is something about a character that modifiers can change.
type Aspect uint32

// The aspects.
const (
	// ToChecks is any roll of a skill or an attribute, attacks included.
	ToChecks Aspect = 1 << iota
	// ToAttacks adds to ToChecks for any attack of the character's, and ToBlows or ToShots to that.
	ToAttacks
	ToBlows
	ToShots
	// ToDamage is all the damage that the character deals. ToBlowDamage or ToShotDamage adds to it.
	ToDamage
	ToBlowDamage
	ToShotDamage
	ToDefence
	ToInitiative
	// ToBeShot is the difficulty of shots at the character.
	ToBeShot
	ToAbsorption
	// ToRoundDamage and ToRoundHealing are the hit points lost and regained as a round starts.
	ToRoundDamage
	ToRoundHealing
	// ToCasting adds to ToChecks for a spell.
	ToCasting
	ToHindrance
	// ToHealing is each healing that the character receives, and ToExperience a session's first award.
	ToHealing
	ToExperience

	targetDice = ToChecks | ToDefence | ToInitiative
	anyAttack  = ToAttacks | ToBlows | ToShots
	anyDamage  = ToDamage | ToBlowDamage | ToShotDamage
)

// aspectsOf returns what a stored modifier can reach. The rest are read by Ticks, Idle, factor and Grants.
func aspectsOf(on event.Aspect) Aspect { return storedAspects[on] }

var storedAspects = map[event.Aspect]Aspect{
	event.OnRolls: targetDice, event.OnTrait: ToChecks | ToDefence,
	event.OnAttack: ToAttacks, event.OnMeleeAttack: ToBlows, event.OnRangedAttack: ToShots,
	event.OnDamage: ToDamage, event.OnMeleeDamage: ToBlowDamage, event.OnRangedDamage: ToShotDamage,
	event.OnDefence: ToDefence, event.OnCover: ToBeShot, event.OnInitiative: ToInitiative, event.OnAbsorption: ToAbsorption,
	event.OnCasting: ToCasting, event.OnHindrance: ToHindrance, event.OnHealing: ToHealing, event.OnExperience: ToExperience,
}

// Modifiers is all that changes one aspect, in the order in which a roll shows it.
type Modifiers struct {
	// Terms add to the total, Steps move the target die, and Dice are thrown.
	Terms, Steps []event.Term
	Dice         dice.Expr
}

// modifier is one thing that a character's sheet or condition does to some aspects, unless it is off.
type modifier struct {
	aspects      Aspect
	off          bool
	source       event.Source
	value, steps int
	dice         dice.Expr
}

// Modifiers gathers what a character's condition, gear, gifts and states do to an aspect. Some apply only to
// certain attributes, so a check passes the terms of the attributes and skills that it adds up.
func (r *Ruleset) Modifiers(f Figure, aspect Aspect, traits ...event.Term) Modifiers {
	o, now := &r.Options, &f.Condition
	armour, shield := r.bestArmour(f.Sheet), r.bestShield(f.Sheet)
	dead := now.Status == event.Dead
	sanityTerms, physical := 0, false
	for _, trait := range traits {
		if trait.Source != event.FromAttribute {
			continue
		}
		if trait.Name == r.Formulas.Sanity {
			sanityTerms++
		}
		if known := r.Attribute(trait.Name); known != nil && known.Physical {
			physical = true
		}
	}

	under := r.under(f)
	burden := event.Sum(r.influenced(under, ToHindrance, nil).Terms)
	worn, borne := max(armour.Hindrance+burden, 0), max(armour.Hindrance+shield.Hindrance+burden, 0)
	_, statedInitiative := f.Sheet.Stated[event.StatInitiative]
	hampered := physical || aspect&ToCasting != 0
	spared := aspect&ToAttacks != 0 && !o.HindersFighting

	var all Modifiers
	for _, m := range []modifier{
		{aspects: targetDice, off: !f.wounded(), source: event.FromWounds, steps: -1},
		{aspects: targetDice, off: !o.Tokens || now.Token != event.TokenReturned, source: event.FromReturnedToken, steps: -1},
		// Demencia was taken off its attribute, and comes back each time that the attribute counts.
		{aspects: ToChecks, source: event.FromDementia, value: f.Sheet.Dementia * sanityTerms},
		{aspects: ToChecks, off: spared || !hampered, source: event.FromHindrance, value: -borne},
		{aspects: ToChecks, off: spared || hampered || !o.HindersAll, source: event.FromHindrance, value: -worn},
		{aspects: ToDefence, off: !o.HindersFighting, source: event.FromHindrance, value: -worn},
		{aspects: ToInitiative, off: !o.HindersInitiative || statedInitiative, source: event.FromHindrance, value: -borne},
		{aspects: ToDefence, source: event.FromShield, value: shield.Melee},
		{aspects: ToBeShot, source: event.FromShield, value: shield.Ranged},
		{aspects: ToAbsorption, value: armour.Absorbs},
		{aspects: ToShots, off: now.Aim.Turns == 0, source: event.FromAim, value: o.AimBonus},
		{aspects: ToRoundDamage, off: dead || now.Burning == 0, dice: o.FireDamage},
		{aspects: ToRoundHealing, off: dead || !f.Sheet.Journey || now.Horde != nil, value: o.JourneyRegeneration},
	} {
		if !m.off && m.aspects&aspect != 0 {
			all.Terms, all.Steps = addTerm(all.Terms, m.source, m.value), addTerm(all.Steps, m.source, m.steps)
			all.Dice = all.Dice.Plus(m.dice)
		}
	}
	more := r.influenced(under, aspect, traits)
	return Modifiers{Terms: append(all.Terms, more.Terms...), Steps: append(all.Steps, more.Steps...), Dice: all.Dice.Plus(more.Dice)}
}

// influence is a gift or a state that a character is under.
type influence struct {
	source event.Source
	event.State
}

func (r *Ruleset) under(f Figure) []influence {
	var all []influence
	for _, gift := range r.Gifts(f.Sheet) {
		all = append(all, influence{event.FromGift, gift})
	}
	for _, state := range f.Condition.States {
		all = append(all, influence{event.FromState, state})
	}
	return all
}

// influenced gathers what some influences do to an aspect.
func (r *Ruleset) influenced(under []influence, aspect Aspect, traits []event.Term) Modifiers {
	var all Modifiers
	for _, each := range under {
		all.addNamed(event.Term{Source: each.source, Name: each.Name}, r.reaching(each.Modifiers, aspect, traits))
	}
	return all
}

// Grants returns the name of a gift or a state that gives a character an effect with no figure, if any does.
func (r *Ruleset) Grants(f Figure, effect event.Aspect) (string, bool) {
	for _, each := range r.under(f) {
		if slices.ContainsFunc(each.Modifiers, func(m event.Modifier) bool { return m.On == effect }) {
			return each.Name, true
		}
	}
	return "", false
}

// IsNamed reports a term that comes from a gift or a state.
func IsNamed(t event.Term) bool { return t.Source == event.FromState || t.Source == event.FromGift }

// reaching returns those of some modifiers that change an aspect, in a check of some traits.
func (r *Ruleset) reaching(modifiers []event.Modifier, aspect Aspect, traits []event.Term) []event.Modifier {
	var found []event.Modifier
	for _, m := range modifiers {
		ofTrait := func(t event.Term) bool {
			return t.Name == m.Trait && (t.Source == event.FromAttribute || t.Source == event.FromSkill)
		}
		switch {
		case aspectsOf(m.On)&aspect == 0:
		case aspect == ToDefence && m.On != event.OnDefence && !r.Options.RolledDefence: // a fixed defence is no roll
		case m.On != event.OnTrait || slices.ContainsFunc(traits, ofTrait):
			found = append(found, m)
		}
	}
	return found
}

// addNamed adds the modifiers of one named thing, such as a state, as a single term and a single step.
func (all *Modifiers) addNamed(name event.Term, modifiers []event.Modifier) {
	term, step := name, name
	for _, m := range modifiers {
		term.Value, step.Value = term.Value+m.Value, step.Value+m.Steps
		all.Dice = all.Dice.Plus(diceOf(m))
	}
	all.Terms, all.Steps = mergeTerms(all.Terms, term), mergeTerms(all.Steps, step)
}

// mergeTerms appends terms, but adds each of a gift or a state to the one that it already has.
func mergeTerms(terms []event.Term, more ...event.Term) []event.Term {
	for _, term := range more {
		same := func(t event.Term) bool { return IsNamed(t) && t.Source == term.Source && t.Name == term.Name }
		if at := slices.IndexFunc(terms, same); at >= 0 {
			term.Value += terms[at].Value
			terms = slices.Delete(terms, at, at+1)
		}
		if term.Value != 0 {
			terms = append(terms, term)
		}
	}
	return terms
}

func (f Figure) wounded() bool {
	return f.Condition.Status == event.Wounded || f.Condition.Status.Down()
}

// modify adds a character's modifiers for an aspect to a check.
func (r *Ruleset) modify(c *Check, f Figure, aspect Aspect) {
	m := r.Modifiers(f, aspect, c.Terms...)
	c.Terms, c.Steps = mergeTerms(c.Terms, m.Terms...), mergeTerms(c.Steps, m.Steps...)
}
