package campaign

import (
	"strconv"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// Assault is an attack as a player asks for it.
type Assault struct {
	Who, Target event.CharacterID
	// Weapons has one entry, or two for a weapon in each hand; nil is bare hands. With none, the
	// character uses their usual weapon.
	Weapons []*rules.Weapon
	rules.Tactics
}

// PrepareAttack works out an attack's first strike without making it.
func (a *Action) PrepareAttack(as Assault) (rules.Strike, error) {
	c, err := a.able(as.Who)
	if err != nil {
		return rules.Strike{}, err
	}
	target, err := a.engage(c, &as)
	if err != nil {
		return rules.Strike{}, err
	}
	return a.strike(c, target.Figure(), as, 0)
}

// Attack makes an attack with each weapon, and applies all that follows from it.
func (a *Action) Attack(as Assault) error {
	return a.act(as.Who, func(c *Character) error {
		target, err := a.engage(c, &as)
		if err != nil {
			return err
		}
		// Two weapons strike at once, so both meet the target as they stood.
		stood := rules.Figure{Sheet: target.Sheet, Condition: target.Condition.Clone()}
		for hand := range as.Weapons {
			strike, err := a.strike(c, stood, as, hand)
			if err != nil {
				return err
			}
			if err := a.resolve(c, target, strike); err != nil {
				return err
			}
			as.Token, as.Speciality, stood.Condition.Token = false, false, target.Condition.Token
		}
		if first := as.Weapons[0]; first != nil {
			c.Condition.Weapon = first.Name
		}
		return nil
	})
}

// target returns the draft of someone whom c can attack.
func (a *Action) target(c *Character, id event.CharacterID) (*Character, error) {
	target, err := a.inPlay(id)
	switch {
	case err != nil:
		return nil, err
	case target == c:
		return nil, msg.Refuse("attack.self", "Name", c.Name())
	case target.Condition.Status == event.Dead:
		return nil, msg.Refuse("attack.dead", "Name", target.Name())
	default:
		return target, nil
	}
}

// engage checks an assault's target and fills in its weapon.
func (a *Action) engage(c *Character, as *Assault) (*Character, error) {
	if len(as.Weapons) == 0 {
		as.Weapons = []*rules.Weapon{a.rules().UsualWeapon(c.Figure())}
	}
	if len(as.Weapons) > 1 && !a.rules().Options.TwoWeapons {
		return nil, msg.Refuse("attack.no_two_weapons")
	}
	return a.target(c, as.Target)
}

// strike prepares the attack of one of an assault's weapons.
func (a *Action) strike(c *Character, target rules.Figure, as Assault, index int) (rules.Strike, error) {
	weapon, hand := as.Weapons[index], rules.OnlyWeapon
	if len(as.Weapons) > 1 {
		hand = []rules.Hand{rules.MainHand, rules.OffHand}[index]
	}
	if rules.Shoots(weapon, as.Distance) {
		distance, err := a.distance(c, as)
		if err != nil {
			return rules.Strike{}, err
		}
		as.Distance = &distance
	}
	return a.rules().Strike(c.Figure(), target, weapon, hand, as.Tactics)
}

// distance returns how far a shot goes: as the player said, else as their last at that target, else
// the ruleset's default band.
func (a *Action) distance(c *Character, as Assault) (event.Distance, error) {
	band := a.rules().DefaultBand()
	if band == nil {
		return event.Distance{}, msg.Refuse("attack.no_bands")
	}
	if as.Distance != nil {
		if c.Condition.Distances == nil {
			c.Condition.Distances = map[event.CharacterID]event.Distance{}
		}
		c.Condition.Distances[as.Target] = *as.Distance
		return *as.Distance, nil
	}
	last, shotBefore := c.Condition.Distances[as.Target]
	assumed := event.Effect{Kind: event.RangeAssumed, Subject: last.Band, Amount: 1}
	switch {
	case !shotBefore:
		last, assumed.Subject, assumed.Amount = event.Distance{Band: band.Name}, band.Name, 0
	case last.Band == "":
		assumed.Subject = strconv.FormatFloat(last.Metres, 'f', -1, 64) + " m"
	}
	a.aside(c, assumed)
	return last, nil
}

// resolve rolls a strike, in this order: attack, defence, damage, then fire and breakage.
func (a *Action) resolve(c, target *Character, s rules.Strike) error {
	roll, err := a.throw(c, s.Check)
	if err != nil {
		return err
	}
	a.aimAt(roll, target)
	if s.Weapon != nil {
		roll.Weapon = s.Weapon.Name
	}
	if err := a.defend(target, s, roll); err != nil {
		return err
	}
	if roll.Result.Succeeded() {
		if err := a.hit(c, target, s, roll); err != nil {
			return err
		}
	}
	a.reward(c, roll)
	if err := a.wield(c, s.Weapon); err != nil || s.Weapon == nil {
		return err
	}
	a.fire(c, s.Weapon, s.Rounds)
	return a.wear(c, s.Weapon)
}

// defend gives an attack its verdict, rolling the target's defence where they make one.
func (a *Action) defend(target *Character, s rules.Strike, attack *event.Roll) error {
	if s.Defence == nil {
		attack.Result = a.rules().Judge(s.Check, rules.Read(attack))
		return nil
	}
	defence, err := a.throw(target, *s.Defence)
	if err != nil {
		return err
	}
	attack.Against = []event.Term{{Source: event.FromDefence, Value: defence.Total}}
	defence.Rival = &attack.Total
	attack.Result, defence.Result = a.rules().Contest(s.Check, rules.Read(attack), *s.Defence, rules.Read(defence))
	a.reward(target, defence)
	return nil
}

func (a *Action) hit(c, target *Character, s rules.Strike, attack *event.Roll) error {
	difficulty, _ := attack.Difficulty()
	margin := attack.Total - difficulty
	damage := a.rules().StrikeDamage(s, attack.Result, margin)
	if err := a.harm(c, target, damage, margin, func(roll *event.Roll) { roll.Weapon = attack.Weapon }); err != nil {
		return err
	}
	if s.Weapon == nil || !s.Weapon.Incendiary || target.Condition.Horde != nil {
		return nil
	}
	rounds, err := a.amount(c, event.KindOther, event.ForFireRounds, a.rules().Options.FireRounds)
	if err == nil && rounds > 0 && target.Condition.Status != event.Dead {
		target.Condition.Burning = max(target.Condition.Burning, rounds)
		a.tell(target, event.Effect{Kind: event.CaughtFire, Amount: target.Condition.Burning})
	}
	return err
}

// wear rolls for a brittle weapon to break.
func (a *Action) wear(c *Character, w *rules.Weapon) error {
	if w.Breaks.IsZero() {
		return nil
	}
	face, err := a.amount(c, event.KindOther, event.ForBreakage, w.Breaks)
	if err == nil && face == 1 {
		discard(c, event.Item{Name: w.Name, Count: 1})
		a.tell(c, event.Effect{Kind: event.WeaponBroke, Subject: w.Name})
	}
	return err
}
