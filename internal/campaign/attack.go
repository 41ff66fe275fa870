package campaign

import (
	"cmp"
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

	// paired is the lesser of two light weapons, once the better is the only one in Weapons.
	paired *rules.Weapon
}

// PrepareAttack works out an attack's first strike without making it.
func (a *Action) PrepareAttack(as Assault) (rules.Strike, error) {
	c, err := a.ableToAct(as.Who)
	if err != nil {
		return rules.Strike{}, err
	}
	target, err := a.checkAssault(c, &as)
	if err != nil {
		return rules.Strike{}, err
	}
	return a.prepareStrike(c, target.Figure(), as, 0)
}

// Attack makes an attack with each weapon, and applies all that follows from it.
func (a *Action) Attack(as Assault) error {
	return a.takeAction(as.Who, func(c *Character) error {
		target, err := a.checkAssault(c, &as)
		if err != nil {
			return err
		}
		// Two weapons strike at once, so both attack the target as it was before either hit.
		stood := rules.Figure{Sheet: target.Sheet, Condition: target.Condition.Clone()}
		for hand := range as.Weapons {
			strike, err := a.prepareStrike(c, stood, as, hand)
			if err != nil {
				return err
			}
			if err := a.rollStrike(c, target, strike); err != nil {
				return err
			}
			if strike.Band != nil && (as.Distance != nil || !as.HasDifficulty()) {
				a.noteDistance(c, as)
			}
			as.Token, as.Speciality, stood.Condition.Token = false, false, target.Condition.Token
		}
		if first := as.Weapons[0]; first != nil {
			c.Condition.Weapon = first.Name
		}
		return a.pair(c, as.paired)
	})
}

// pair makes sure that a character carries the second of two light weapons, which may be nil, and remembers it.
func (a *Action) pair(c *Character, w *rules.Weapon) error {
	if c.Condition.Paired = ""; w == nil {
		return nil
	}
	if c.Condition.Paired = w.Name; carriesPair(c) {
		return nil
	}
	return a.gainItem(c, w.Item())
}

func carriesPair(c *Character) bool {
	item, carried := c.Sheet.Item(c.Condition.Paired)
	return carried && (item.Name != c.Condition.Weapon || item.Count > 1)
}

// usualWeapons returns what a character attacks with when they do not say.
func (a *Action) usualWeapons(c *Character, d *event.Distance) []*rules.Weapon {
	both := []*rules.Weapon{a.rules().UsualWeapon(c.Figure()), a.rules().WeaponOf(c.Sheet, c.Condition.Paired)}
	if _, _, paired := a.rules().LightPair(both, d); paired && carriesPair(c) {
		return both
	}
	return both[:1]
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

// checkAssault checks an assault's target and fills in its weapon.
func (a *Action) checkAssault(c *Character, as *Assault) (*Character, error) {
	if len(as.Weapons) == 0 {
		as.Weapons = a.usualWeapons(c, as.Distance)
	}
	if better, lesser, paired := a.rules().LightPair(as.Weapons, as.Distance); paired {
		as.Weapons, as.paired = []*rules.Weapon{better}, lesser
	}
	if len(as.Weapons) > 1 && !a.rules().Options.TwoWeapons {
		return nil, a.rules().RefuseTwoWeapons()
	}
	if w := as.Weapons[0]; len(as.Weapons) > 1 && w != nil && as.Weapons[1] != nil && w.Name == as.Weapons[1].Name && w.Magazine == 1 {
		return nil, msg.Refuse("attack.fires_once", "Weapon", msg.Name(w.Name))
	}
	return a.target(c, as.Target)
}

// prepareStrike prepares the attack of one of an assault's weapons.
func (a *Action) prepareStrike(c *Character, target rules.Figure, as Assault, index int) (rules.Strike, error) {
	weapon, hand := as.Weapons[index], rules.OnlyWeapon
	if len(as.Weapons) > 1 {
		hand = []rules.Hand{rules.MainHand, rules.OffHand}[index]
	} else if as.paired != nil {
		hand = rules.BothHands
	}
	if len(as.Weapons) > 1 && !rules.Shoots(weapon, as.Distance) && rules.Shoots(as.Weapons[1-index], as.Distance) {
		as.Tactics = a.rules().ForTheOtherHand(as.Tactics)
	}
	if rules.Shoots(weapon, as.Distance) {
		if a.rules().DefaultBand() == nil {
			return rules.Strike{}, msg.Refuse("attack.no_bands")
		}
		distance, _ := a.distance(c, as)
		as.Distance = &distance
	}
	s, err := a.rules().Strike(c.Figure(), target, weapon, hand, as.Tactics)
	if a.Character(as.Target).NPC {
		s.Check.Against = veilDifficulty(s.Check.Against)
	}
	return s, err
}

// distance returns the distance of a shot: the one given, else that of the last shot at the same
// target, else the ruleset's default band. It also reports whether there was such a last shot.
func (a *Action) distance(c *Character, as Assault) (event.Distance, bool) {
	last, again := c.Condition.Distances[as.Target]
	switch {
	case as.Distance != nil:
		return *as.Distance, again
	case again && (last.Band == "" || a.rules().Band(last.Band) != nil):
		return last, true
	default:
		return event.Distance{Band: a.rules().DefaultBand().Name}, false
	}
}

// noteDistance remembers the distance of a shot or, if none was given, says which was used.
func (a *Action) noteDistance(c *Character, as Assault) {
	distance, again := a.distance(c, as)
	if as.Distance != nil {
		if c.Condition.Distances == nil {
			c.Condition.Distances = map[event.CharacterID]event.Distance{}
		}
		c.Condition.Distances[as.Target] = distance
		return
	}
	assumed := event.Effect{Kind: event.RangeAssumed, Subject: cmp.Or(distance.Band, strconv.FormatFloat(distance.Metres, 'f', -1, 64)+" m")}
	if again {
		assumed.Amount = 1
	}
	a.aside(c, assumed)
}

// rollStrike rolls a strike, in this order: attack, defence, damage, then fire and breakage.
func (a *Action) rollStrike(c, target *Character, s rules.Strike) error {
	roll, err := a.throw(c, s.Check)
	if err != nil {
		return err
	}
	a.aimAt(roll, c, target)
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
	a.markCritical(c, roll)
	if s.Spends() {
		if !a.loseItem(c, event.Item{Name: s.Weapon.Name, Count: 1}) && !c.NPC {
			a.aside(c, event.Effect{Kind: event.NotCarried, Subject: s.Weapon.Name})
		}
		return nil
	}
	if err := a.wield(c, s.Weapon); err != nil || s.Weapon == nil {
		return err
	}
	a.spendAmmo(c, s.Weapon, s.Rounds)
	return a.rollBreakage(c, s.Weapon)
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
	a.markCritical(target, defence)
	return nil
}

func (a *Action) hit(c, target *Character, s rules.Strike, attack *event.Roll) error {
	margin := attack.Margin()
	damage := a.rules().StrikeDamage(s, attack.Result, margin)
	if err := a.dealDamage(c, target, damage, margin, func(roll *event.Roll) { roll.Weapon = attack.Weapon }); err != nil {
		return err
	}
	if s.Weapon == nil || !s.Weapon.Incendiary || target.Condition.Horde != nil {
		return nil
	}
	return a.ignite(c, target, 0)
}

// rollBreakage rolls for a brittle weapon to break.
func (a *Action) rollBreakage(c *Character, w *rules.Weapon) error {
	if w.Breaks.IsZero() {
		return nil
	}
	face, err := a.rollAmount(c, event.KindOther, event.ForBreakage, w.Breaks)
	if err == nil && face == 1 {
		removeItem(c, event.Item{Name: w.Name, Count: 1})
		a.tell(c, event.Effect{Kind: event.WeaponBroke, Subject: w.Name})
	}
	return err
}
