package campaign

import (
	"slices"
	"strings"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// spendAmmo spends rounds of a weapon's ammunition.
func (a *Action) spendAmmo(c *Character, w *rules.Weapon, rounds int) {
	if rounds > 0 {
		put(&c.Condition.Fired, w.Name, c.Condition.Fired[w.Name]+rounds)
		a.aside(c, event.Effect{Kind: event.AmmoSpent, Subject: w.Name, To: a.rules().Ammo(c.Figure(), w), Max: w.Magazine})
	}
}

// weaponFor returns the weapon named, else the usual one if it fits, else the first carried that does.
func (a *Action) weaponFor(c *Character, named *rules.Weapon, fits func(*rules.Weapon) bool) *rules.Weapon {
	if named != nil {
		return named
	}
	if usual := a.rules().UsualWeapon(c.Figure()); usual != nil && fits(usual) {
		return usual
	}
	carried := a.rules().Carried(c.Sheet)
	if at := slices.IndexFunc(carried, fits); at >= 0 {
		return carried[at]
	}
	return nil
}

// Reload fills a weapon's magazine. With no weapon named, it picks one that needs it.
func (a *Action) Reload(id event.CharacterID, named *rules.Weapon) error {
	return a.takeAction(id, func(c *Character) error {
		w := a.weaponFor(c, named, func(w *rules.Weapon) bool { return c.Condition.Fired[w.Name] > 0 })
		switch {
		case w != nil && w.Magazine == 0:
			return msg.Refuse("attack.no_magazine", "Weapon", msg.Name(w.Name))
		case w == nil || c.Condition.Fired[w.Name] == 0:
			return msg.Refuse("attack.nothing_to_reload", "Name", c.Name())
		}
		delete(c.Condition.Fired, w.Name)
		a.tell(c, event.Effect{Kind: event.Reloaded, Subject: w.Name})
		return nil
	})
}

// Aim spends an action aiming: for the ruleset's bonus to the next shot, or towards the time that a
// weapon needs, which its first turn of aiming rolls.
func (a *Action) Aim(id event.CharacterID, named *rules.Weapon) error {
	return a.takeAction(id, func(c *Character) error {
		slow := func(w *rules.Weapon) bool { return w != nil && !w.AimTime.IsZero() }
		if w := a.weaponFor(c, named, slow); slow(w) {
			return a.aimSlowly(c, w)
		}
		switch bonus := a.rules().Options.AimBonus; {
		case bonus == 0:
			return msg.Refuse("attack.no_aiming")
		case named != nil && len(named.Ranges) == 0:
			return msg.Refuse("attack.aim_needs_weapon")
		case c.Condition.Aim.Turns > 0:
			return msg.Refuse("attack.already_aimed", "Name", c.Name())
		default:
			c.Condition.Aim = event.Aim{Turns: 1}
			a.tell(c, event.Effect{Kind: event.Aimed, Amount: bonus})
		}
		if named == nil {
			return nil
		}
		return a.wield(c, named)
	})
}

func (a *Action) aimSlowly(c *Character, w *rules.Weapon) error {
	aim := &c.Condition.Aim
	if aim.Weapon != w.Name {
		needed, err := a.rollAmount(c, event.KindOther, event.ForAimTime, w.AimTime)
		if err != nil {
			return err
		}
		*aim = event.Aim{Weapon: w.Name, Needed: max(needed, 1)}
	}
	if aim.Turns >= aim.Needed {
		return msg.Refuse("attack.already_aimed", "Name", c.Name())
	}
	aim.Turns++
	a.tell(c, event.Effect{Kind: event.Aimed, Subject: w.Name, To: aim.Turns, Max: aim.Needed})
	return a.wield(c, w)
}

// Suppress lays fire on some characters until the shooter's next turn.
func (a *Action) Suppress(id event.CharacterID, targets []event.CharacterID, named *rules.Weapon) error {
	return a.takeAction(id, func(c *Character) error {
		w := a.weaponFor(c, named, func(w *rules.Weapon) bool { return w.Automatic })
		rounds, err := a.rules().SuppressionRounds(c.Figure(), w)
		if err != nil {
			return err
		}
		if len(targets) > MaxTargets {
			return errTooManyTargets
		}
		pinned := make([]string, len(targets))
		for i, id := range targets {
			target, err := a.target(c, id)
			if err != nil {
				return err
			}
			a.use(target)
			pinned[i] = target.Name()
		}
		c.Condition.Suppression = event.Suppression{Weapon: w.Name, Targets: targets}
		a.aside(c, event.Effect{Kind: event.Suppressing, Subject: w.Name, Value: strings.Join(pinned, ", ")})
		a.spendAmmo(c, w, rounds)
		return a.wield(c, w)
	})
}

// Expose has a character show themselves to the suppressive fire that is on them.
func (a *Action) Expose(id event.CharacterID) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	hit, err := a.takeSuppression(c)
	if err == nil && !hit {
		return msg.Refuse("attack.not_suppressed", "Name", c.Name())
	}
	return err
}

// Suppressors returns those whose suppressive fire is on a character.
func Suppressors(cast []*Character, id event.CharacterID) []*Character {
	var suppressors []*Character
	for _, c := range cast {
		if !c.Retired && slices.Contains(c.Condition.Suppression.Targets, id) {
			suppressors = append(suppressors, c)
		}
	}
	return suppressors
}

// takeSuppression applies the damage of everyone who is suppressing a character, and reports if anyone was.
func (a *Action) takeSuppression(c *Character) (bool, error) {
	hit := false
	for _, shooter := range Suppressors(a.cast(), c.ID) {
		w := a.rules().WeaponOf(shooter.Sheet, shooter.Condition.Suppression.Weapon)
		if w == nil || c.Condition.Status == event.Dead {
			continue
		}
		hit = true
		err := a.dealDamage(a.Character(shooter.ID), c, a.rules().SuppressionDamage(w), 0, func(roll *event.Roll) {
			roll.Purpose, roll.Weapon = event.ForSuppression, w.Name
		})
		if err != nil {
			return hit, err
		}
	}
	return hit, nil
}
