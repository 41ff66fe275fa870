package campaign

import (
	"cmp"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// Casting is a spell as a player asks for it.
type Casting struct {
	Who   event.CharacterID
	Spell *rules.Spell
	// With no Targets, a spell that harms hits nobody, and any other is cast on the caster.
	Targets []event.CharacterID
	// Mana is all that is spent, or nil for the spell's cost.
	Mana *int
	rules.Choices
}

// Spellwork is a casting that is ready to roll.
type Spellwork struct {
	Check rules.Check
	// Mana is what it spends.
	Mana    int
	targets []*Character
}

// PrepareCasting works out a casting without making it. Whatever can refuse one does so here, since
// a refusal after the roll would show how the dice fall.
func (a *Action) PrepareCasting(cast Casting) (Spellwork, error) {
	c, err := a.ableToAct(cast.Who)
	if err != nil {
		return Spellwork{}, err
	}
	r, spell := a.rules(), cast.Spell
	if c.Sheet.Skills[spell.Name] == 0 {
		return Spellwork{}, msg.Refuse("magic.not_learnt", "Name", c.Name(), "Spell", msg.Name(spell.Name))
	}
	if len(cast.Targets) == 0 && spell.Aimed() && !r.Harms(spell) {
		cast.Targets = []event.CharacterID{c.ID}
	}
	var work Spellwork
	if work.targets, err = a.spellTargets(spell, cast.Targets); err != nil {
		return work, err
	}
	cost := spell.Cost(len(work.targets))
	work.Mana = *cmp.Or(cast.Mana, &cost)
	if work.Mana < cost {
		return work, msg.Refuse("magic.under_cost", "Spell", msg.Name(spell.Name), "Cost", cost, "Mana", work.Mana)
	}
	if work.Check, err = r.CastCheck(c.Figure(), spell, work.Mana-cost, cast.Choices); err != nil {
		return work, err
	}
	switch left := r.Mana(c.Figure()); {
	case left >= work.Mana:
		return work, nil
	case c.NPC && !a.secret:
		return work, msg.Refuse("magic.npc_short", "Name", c.Name())
	default:
		return work, msg.Refuse("magic.short", "Name", c.Name(), "Left", left, "Mana", work.Mana)
	}
}

// spellTargets returns the drafts of characters on whom a spell can take its effect.
func (a *Action) spellTargets(spell *rules.Spell, ids []event.CharacterID) ([]*Character, error) {
	if len(ids) > MaxTargets {
		return nil, errTooManyTargets
	}
	state, err := a.rules().SpellState(spell)
	if err != nil {
		return nil, err
	}
	targets, err := a.allInPlay(ids)
	if err != nil {
		return nil, err
	}
	return targets, Each(targets, func(target *Character) error {
		switch {
		case !spell.Healing.IsZero() && healable(target) != nil:
			return healable(target)
		case spell.Aimed() && target.Condition.Status == event.Dead:
			return msg.Refuse("attack.dead", "Name", target.Name())
		case state != nil:
			return a.requireRoomFor(target, *state)
		default:
			return nil
		}
	})
}

// Cast spends the mana and rolls. On a success, the spell takes its effect on each target in turn.
func (a *Action) Cast(cast Casting) error {
	return a.takeAction(cast.Who, func(c *Character) error {
		work, err := a.PrepareCasting(cast)
		if err != nil {
			return err
		}
		c.Condition.ManaSpent += work.Mana
		roll, err := a.rollCheck(c, work.Check)
		if err != nil {
			return err
		}
		roll.Purpose = event.ForSpell
		a.aimAt(roll, c, work.targets...)
		if roll.Result.Succeeded() {
			err = a.takeEffect(c, cast.Spell, work.targets, roll.Margin())
		}
		if work.Mana > 0 {
			a.tellMana(c, event.ManaSpent, work.Mana)
		}
		return err
	})
}

func (a *Action) takeEffect(caster *Character, spell *rules.Spell, targets []*Character, margin int) error {
	state, err := a.rules().SpellState(spell)
	switch {
	case err != nil:
		return err
	case len(targets) == 0 && len(spell.Damage.Pools) > 0:
		d := a.rules().Dealt(a.rules().SpellDamage(spell, margin, event.NoResult), caster.Figure())
		_, err := a.throw(caster, d.Check())
		return err
	}
	return Each(targets, func(target *Character) error {
		var err error
		switch {
		case !spell.Damage.IsZero():
			err = a.blight(caster, target, spell, margin)
		case !spell.Healing.IsZero():
			var amount int
			amount, err = a.rollHealing(caster, target, "", spell.Healing, margin)
			a.heal(target, max(amount, 0))
		}
		if state != nil && target.Condition.Status != event.Dead {
			a.putUnder(target, *state)
		}
		return err
	})
}

// blight deals a spell's damage to one target, who first rolls to halve it if they can.
func (a *Action) blight(caster, target *Character, spell *rules.Spell, margin int) error {
	dodged := event.NoResult
	if spell.Dodgeable && target.Condition.Horde == nil && !target.Condition.Status.Down() {
		check, err := a.rules().SpellDodgeCheck(target.Figure())
		if err != nil {
			return err
		}
		dodge, err := a.rollCheck(target, check)
		if err != nil {
			return err
		}
		dodge.Purpose, dodged = event.ForSpellDodge, dodge.Result
	}
	damage := a.rules().SpellDamage(spell, margin, dodged)
	return a.dealDamage(caster, target, damage, margin, func(roll *event.Roll) { roll.Target = target.Name() })
}

// SetMana changes the mana that a character has left. A maximum that is not 0 is stated first, and
// so is a figure above the one that they have.
func (a *Action) SetMana(id event.CharacterID, change Change, amount, maximum int) error {
	c, err := a.controlled(id)
	switch {
	case err != nil:
		return err
	case !a.rules().HasMagic():
		return rules.ErrNoMagic
	case min(amount, maximum) < 0 || max(amount, maximum) > rules.MaxStatedMana:
		return msg.Refuse("sheet.value_range", "What", msg.New("card.row.mana"), "Min", 0, "Max", rules.MaxStatedMana)
	}
	left := a.rules().Mana(c.Figure())
	most, _ := a.rules().MaxMana(c.Sheet)
	switch change {
	case Lose:
		left -= amount
	case Gain:
		left += amount
	case Become:
		left, most = amount, max(most, amount)
	}
	if most = cmp.Or(maximum, most); most == a.rules().FormulaMana(c.Sheet) {
		c.Sheet.Mana = 0
	} else {
		c.Sheet.Mana = most
	}
	c.Condition.ManaSpent = most - min(max(left, 0), most)
	a.tellMana(c, event.ManaSet, 0)
	return nil
}

func (a *Action) tellMana(c *Character, kind event.EffectKind, spent int) {
	most, _ := a.rules().MaxMana(c.Sheet)
	e := event.Effect{Kind: kind, Amount: spent, To: a.rules().Mana(c.Figure()), Max: most}
	if kind == event.ManaSpent {
		a.aside(c, e)
	} else {
		a.tell(c, e)
	}
}
