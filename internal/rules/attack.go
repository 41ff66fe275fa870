package rules

import (
	"slices"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// Hand says which of two weapons an attack is made with.
type Hand int

// The hands.
const (
	OnlyWeapon Hand = iota
	MainHand
	OffHand
	// BothHands is the one attack of two light weapons.
	BothHands
)

// LightPair returns the better and the lesser of two weapons, if they strike as one.
func (r *Ruleset) LightPair(weapons []*Weapon, d *event.Distance) (better, lesser *Weapon, paired bool) {
	unfit := func(w *Weapon) bool { return w == nil || !w.Light || Shoots(w, d) }
	if r.Options.LightPairBonus == 0 || len(weapons) != 2 || slices.ContainsFunc(weapons, unfit) {
		return nil, nil, false
	}
	if weapons[1].highestDamage() > weapons[0].highestDamage() {
		return weapons[1], weapons[0], true
	}
	return weapons[0], weapons[1], true
}

// RefuseTwoWeapons says why two weapons cannot be used at once, and which could.
func (r *Ruleset) RefuseTwoWeapons() error {
	var light msg.Names
	for _, w := range GearIn(r, r.TableWorld(), r.Weapons) {
		if w.Light && r.Options.LightPairBonus > 0 {
			light = append(light, w.Name)
		}
	}
	if len(light) == 0 {
		return msg.Refuse("attack.no_two_weapons")
	}
	return msg.Refuse("attack.only_light_pairs", "Weapons", light)
}

// Tactics is what a player says about an attack.
type Tactics struct {
	Choices
	// Distance is nil for none. A weapon that shoots must have one.
	Distance *event.Distance
	// Cover lists the target's cover and posture, each as how much harder it makes the shot.
	Cover []event.Term
	Burst bool
	// Positions is how many places the target is being shot at from.
	Positions int
}

// Strike is one attack with one weapon, ready to roll.
type Strike struct {
	Check Check
	// Defence is the target's roll, where they make one. Otherwise Check has its difficulty.
	Defence *Check
	// Weapon is nil for bare hands, and Band is nil in melee.
	Weapon *Weapon
	Band   *Band
	Burst  bool
	// Rounds is the ammunition that it spends.
	Rounds int
	// bare is the attacker's damage with no weapon.
	bare dice.Expr
}

// Spends reports whether the attacker is left without the weapon.
func (s Strike) Spends() bool {
	return s.Weapon != nil && (s.Weapon.SingleUse || s.Weapon.Throwable && s.Band != nil)
}

// Shoots reports whether an attack with w, which may be nil, is a shot or a throw.
func Shoots(w *Weapon, d *event.Distance) bool {
	return w != nil && len(w.Ranges) > 0 && (d != nil || !w.Throwable)
}

// Strike prepares an attack with a weapon, or with bare hands if w is nil.
func (r *Ruleset) Strike(attacker, target Figure, w *Weapon, hand Hand, t Tactics) (Strike, error) {
	check, err := r.attackCheck(attacker, w, t)
	if err != nil {
		return Strike{}, err
	}
	check.Kind = event.KindAttack
	if w != nil {
		check.Terms = addTerm(check.Terms, event.FromPrecision, w.Precision)
	}
	switch hand {
	case MainHand:
		check.Terms = addTerm(check.Terms, event.FromTwoHands, -r.Options.MainHand)
	case OffHand:
		check.Terms = addTerm(check.Terms, event.FromTwoHands, -r.Options.OffHand)
	case BothHands:
		check.Terms = addTerm(check.Terms, event.FromTwoHands, r.Options.LightPairBonus)
	case OnlyWeapon:
	}
	s := Strike{Check: check, Weapon: w, bare: r.bareDamage(attacker.Sheet)}
	if Shoots(w, t.Distance) {
		return r.rangedStrike(s, attacker, target, t)
	}
	r.modify(&s.Check, attacker, ToBlows)
	return r.meleeStrike(s, target, t)
}

// attackCheck prepares the roll of an attack's skill, or of the figure that the sheet states in its place.
func (r *Ruleset) attackCheck(f Figure, w *Weapon, t Tactics) (Check, error) {
	skill := r.attackSkill(f.Sheet, w, t.Distance)
	value, stated := statedAttack(f.Sheet, Shoots(w, t.Distance))
	if !stated || t.With != "" {
		return r.skillCheck(f, r.AttributeOf(f.Sheet, skill), skill, t.Choices, ToAttacks)
	}
	c := statedCheck(event.KindAttack, skill, event.FromAttack, value)
	r.modify(&c, f, ToChecks|ToAttacks)
	return r.withChoices(c, f, t.Choices)
}

func (r *Ruleset) attackSkill(s event.Sheet, w *Weapon, d *event.Distance) string {
	switch {
	case w == nil:
		return r.Formulas.Unarmed
	case w.Skill != "":
		return w.Skill
	case w.IsOwn() && s.Custom[w.Name] != "":
		return w.Name
	case Shoots(w, d):
		return r.Formulas.Ranged
	case w.IsOwn() && s.Skills[r.Formulas.Unarmed] > s.Skills[r.Formulas.Melee] && IsNatural(w.Name):
		return r.Formulas.Unarmed
	default:
		return r.Formulas.Melee
	}
}

// ForTheOtherHand returns the tactics of a melee attack made in the same action as a shot. Cover and
// bursts apply only to the shot. So does a short distance: the default band, or a few metres.
func (r *Ruleset) ForTheOtherHand(t Tactics) Tactics {
	blow := Tactics{Choices: t.Choices, Distance: t.Distance}
	if d := t.Distance; d != nil && (d.Band == r.DefaultBand().Name || d.Band == "" && d.Metres <= reachWithShot) {
		blow.Distance = nil
	}
	return blow
}

// WithinReach reports whether a distance, which may be nil, allows a blow.
func (r *Ruleset) WithinReach(d *event.Distance) bool {
	if d == nil || d.Band == "" {
		return d == nil || d.Metres <= meleeReach
	}
	return d.Band == r.Bands[0].Name && len(r.Bands[0].Weights) == 0
}

func (r *Ruleset) meleeStrike(s Strike, target Figure, t Tactics) (Strike, error) {
	switch {
	case !r.WithinReach(t.Distance) && s.Weapon != nil && s.Weapon.IsOwn():
		return Strike{}, msg.Refuse("own.no_ranges")
	case !r.WithinReach(t.Distance):
		return Strike{}, msg.Refuse("attack.out_of_reach")
	case t.Burst || t.Positions > 0 || len(t.Cover) > 0:
		return Strike{}, msg.Refuse("attack.shots_only")
	case t.HasDifficulty():
	case target.Condition.Status.Down():
		s.Check.Against = []event.Term{{Source: event.FromDefence}}
	case r.Options.RolledDefence:
		s.Check.Opposed = true
		s.Defence = new(r.defenceCheck(target))
	default:
		s.Check.Against = r.fixedDefence(target)
	}
	return s, nil
}

func (r *Ruleset) rangedStrike(s Strike, attacker, target Figure, t Tactics) (Strike, error) {
	var err error
	if s.Band, err = r.BandAt(s.Weapon, *t.Distance); err != nil {
		return Strike{}, err
	}
	if s.Rounds, err = r.roundsFor(attacker, s.Weapon, t.Burst); err != nil {
		return Strike{}, err
	}
	if aim, w := attacker.Condition.Aim, s.Weapon; !w.AimTime.IsZero() && (aim.Weapon != w.Name || aim.Turns < aim.Needed) {
		return Strike{}, &Unready{Weapon: w, refusal: msg.Refuse("attack.needs_aim", "Weapon", msg.Name(w.Name))}
	}
	if t.Positions > 0 && r.Options.FlankBonus == 0 {
		return Strike{}, msg.Refuse("attack.no_flanking")
	}
	c := &s.Check
	r.modify(c, attacker, ToShots)
	flank := max(t.Positions-1, 0) * r.Options.FlankBonus
	if !r.Options.FlankEases {
		c.Terms = addTerm(c.Terms, event.FromFlank, flank)
	}
	if s.Burst = t.Burst; s.Burst {
		c.Terms = addTerm(c.Terms, event.FromBurst, -r.Options.BurstPenalty)
	}
	if !t.HasDifficulty() {
		c.Against = []event.Term{{Source: event.FromRange, Name: s.Band.Name, Value: s.Band.Difficulty}}
		c.Against = append(c.Against, r.Modifiers(target, ToBeShot).Terms...)
	}
	for _, cover := range t.Cover {
		if r.Options.CoverLowersRoll {
			cover.Value = -cover.Value
			c.Terms = append(c.Terms, cover)
		} else {
			c.Against = append(c.Against, cover)
		}
	}
	if r.Options.FlankEases {
		c.Against = addTerm(c.Against, event.FromFlank, -flank)
	}
	return s, nil
}

// StrikeOf returns as much of the strike behind a stored attack as decides its damage. The band of a
// shot at a difficulty that was given by hand is not stored, and is taken to be the default.
func (r *Ruleset) StrikeOf(attacker event.Sheet, attack *event.Roll) Strike {
	s := Strike{Weapon: r.WeaponOf(attacker, attack.Weapon), bare: r.bareDamage(attacker)}
	s.Burst = slices.ContainsFunc(attack.Terms, func(t event.Term) bool { return t.Source == event.FromBurst })
	if len(attack.Against) > 0 && attack.Against[0].Source == event.FromRange {
		s.Band = r.Band(attack.Against[0].Name)
	} else if Shoots(s.Weapon, nil) {
		s.Band = r.DefaultBand()
	}
	return s
}
