package campaign

import (
	"cmp"
	"slices"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// Reroll is a roll that its character can repeat. Only those that have not succeeded, and damage, can
// be, so that nothing but a wound has to be taken back.
type Reroll struct {
	Roll *event.Roll
	// Thanks is the name of the gift or the state that allows it.
	Thanks string
}

// isOwn reports a roll that a character makes by choice.
func isOwn(roll *event.Roll) bool {
	switch roll.Kind {
	case event.KindSkill, event.KindAttribute:
		return true
	case event.KindAttack, event.KindDamage:
		return roll.Purpose == ""
	default:
		return false
	}
}

func (u *Undoable) noteRoller(roll *event.Roll) {
	rollers := &u.rollers
	if roll.Secret {
		rollers = &u.secretRollers
	}
	if isOwn(roll) && roll.Character != 0 && !slices.Contains(*rollers, roll.Character) {
		*rollers = append(*rollers, roll.Character)
	}
}

// LastRolled returns the latest action of the scene in which a character rolled, or 0. Of the secret
// ones, it counts only a person's own.
func (s *State) LastRolled(id event.CharacterID, by event.UserID) event.ActionID {
	for _, u := range slices.Backward(s.Undoable()) {
		if u.Action < s.history.scene {
			break
		}
		if slices.Contains(u.rollers, id) || u.By == by && slices.Contains(u.secretRollers, id) {
			return u.Action
		}
	}
	return 0
}

// noteTargets keeps the ids that repeating a roll would need. The roller may be nil.
func (a *Action) noteTargets(roll *event.Roll, c *Character, targets ...*Character) {
	if c == nil || len(targets) == 0 {
		return
	}
	// Every NPC's roll has them, or the table could tell which can repeat one.
	if _, has := a.rules().Grants(c.Figure(), rerollFor(roll)); has || c.NPC && len(a.rules().Advantages) > 0 {
		roll.Targets = IDs(targets)
	}
}

func rerollFor(roll *event.Roll) event.Aspect {
	if roll.Kind == event.KindDamage {
		return event.OnDamageReroll
	}
	return event.OnReroll
}

// Rerolls returns the rolls among an action's events that can be repeated now, if it is their character's latest.
func (s *State) Rerolls(events []event.Event) []Reroll {
	var all []Reroll
	for roll := range event.Payloads[*event.Roll](events) {
		if c := s.Character(roll.Character); c != nil && isOwn(roll) {
			if thanks, has := s.Rules.Grants(c.Figure(), rerollFor(roll)); has && s.mayReroll(c, roll) == nil {
				all = append(all, Reroll{roll, thanks})
			}
		}
	}
	return all
}

// mayReroll refuses a roll that a character who has a way to repeat its kind cannot repeat now.
func (s *State) mayReroll(c *Character, roll *event.Roll) error {
	lacksTargets := len(roll.Targets) == 0 && (roll.Purpose == event.ForTreatment || roll.Target != "" && roll.Kind != event.KindSkill && roll.Rival == nil)
	gone := func(id event.CharacterID) bool {
		target := s.Character(id)
		return target == nil || target.Retired || target.Condition.Status == event.Dead || roll.Kind == event.KindDamage && target.Condition.Status.Down()
	}
	switch {
	case roll.Kind == event.KindDamage && (!s.Rules.Options.Tokens || c.Condition.Token != event.TokenHeld):
		return msg.Refuse("reroll.needs_token", "Name", c.Name())
	case roll.Kind != event.KindDamage && c.Condition.Rerolled:
		return msg.Refuse("reroll.used", "Name", c.Name())
	case roll.Result.Succeeded():
		return msg.Refuse("reroll.succeeded")
	case roll.Repeat != 0:
		return msg.Refuse("reroll.series")
	case c.Condition.Status.Down() || lacksTargets || slices.ContainsFunc(roll.Targets, gone) || slices.Contains(roll.Targets, c.ID) && roll.Kind == event.KindDamage,
		roll.Purpose == event.ForSpell && (s.Rules.Spell(roll.Label) == nil || roll.Target != "" && len(roll.Targets) == 0),
		roll.Weapon != "" && s.Rules.WeaponOf(c.Sheet, roll.Weapon) == nil:
		return msg.Refuse("reroll.late")
	default:
		return nil
	}
}

// Reroll repeats a roll of a character's latest action, whose events it is given whole: the one with
// a number or, for 0, the first that can be. The new roll stands, with all that follows from it. The
// turn, the mana and the rounds are not spent again.
func (a *Action) Reroll(id event.CharacterID, events []event.Event, n int) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	first, thanks, err := a.pickReroll(c, events, n)
	if err != nil {
		return err
	}
	a.secret, a.motive = first.Secret, cmp.Or(a.motive, first.Motive)
	targets, err := a.allInPlay(first.Targets)
	if err == nil && first.Purpose == event.ForSpell {
		targets, err = a.spellTargets(a.rules().Spell(first.Label), first.Targets)
	}
	if err != nil {
		return err
	}
	told := event.Effect{Kind: event.Rerolled, Subject: thanks}
	if first.Kind == event.KindDamage {
		told.Amount, c.Condition.Token = 1, event.TokenSpent
		a.aside(c, told)
		return a.rerollDamage(c, first, targets, events)
	}
	c.Condition.Rerolled = true
	a.aside(c, told)
	return a.rerollCheck(c, first, targets, events)
}

func (a *Action) pickReroll(c *Character, events []event.Event, n int) (*event.Roll, string, error) {
	_, lucky := a.rules().Grants(c.Figure(), event.OnReroll)
	if _, ruthless := a.rules().Grants(c.Figure(), event.OnDamageReroll); !lucky && !ruthless {
		return nil, "", msg.Refuse("reroll.cannot", "Name", c.Name())
	}
	var why error
	if len(events) > 0 && events[0].Action == a.state.LastRolled(c.ID, a.ctx.By.ID) {
		for roll := range event.Payloads[*event.Roll](events) {
			thanks, has := a.rules().Grants(c.Figure(), rerollFor(roll))
			if !has || roll.Character != c.ID || !isOwn(roll) || n != 0 && roll.N != n {
				continue
			}
			if why = a.state.mayReroll(c, roll); why == nil {
				return roll, thanks, nil
			}
		}
	}
	return nil, "", cmp.Or(why, msg.Refuse("reroll.not_latest", "Name", c.Name()))
}

// throwAgain makes a roll just like another. What moved the first one's die is not spent again.
func (a *Action) throwAgain(c *Character, first *event.Roll) (*event.Roll, error) {
	token := c.Condition.Token
	roll, err := a.throw(c, rules.CheckOf(first))
	if err != nil {
		return nil, err
	}
	c.Condition.Token = token
	roll.Purpose, roll.Weapon, roll.Target, roll.Targets, roll.Replaces = first.Purpose, first.Weapon, first.Target, first.Targets, first.N
	roll.Factors, roll.Halved = first.Factors, first.Halved
	roll.Total = roll.Reckon()
	return roll, nil
}

func (a *Action) rerollCheck(c *Character, first *event.Roll, targets []*Character, events []event.Event) error {
	roll, err := a.throwAgain(c, first)
	if err != nil {
		return err
	}
	check, reading := rules.CheckOf(first), rules.Read(roll)
	roll.Result, roll.Triple = a.rules().Judge(check, reading), a.rules().OpenTriple(check, reading)
	for i, rival := range rivalsOf(first, events) {
		result, _ := a.rules().Oppose(check, reading, rules.CheckOf(rival), rules.Read(rival))
		if i == 0 || merit(result) < merit(roll.Result) {
			roll.Result, roll.Rival, roll.Triple = result, new(rival.Total), false
		}
	}
	a.markCritical(c, roll)
	switch {
	case !roll.Result.Succeeded():
		return nil
	case roll.Purpose == event.ForSpell:
		return a.takeEffect(c, a.rules().Spell(roll.Label), targets, roll.Margin())
	case roll.Purpose == event.ForTreatment:
		return a.applyFirstAid(c, targets[0], roll.Margin())
	case roll.Kind == event.KindAttack:
		return a.hit(c, targets[0], a.rules().StrikeOf(c.Sheet, roll), roll)
	default:
		return nil
	}
}

// rivalsOf returns the other side of an opposed roll, which keeps its dice.
func rivalsOf(roll *event.Roll, events []event.Event) []*event.Roll {
	sides := slices.DeleteFunc(slices.Collect(event.Payloads[*event.Roll](events)), func(r *event.Roll) bool { return r.Rival == nil })
	switch {
	case roll.Rival == nil:
		return nil
	case len(sides) == 1: // it is itself a reroll, and only the rival's total is at hand
		return []*event.Roll{{Total: *roll.Rival}}
	case sides[0] == roll:
		return sides[1:]
	default:
		return sides[:1]
	}
}

// rerollDamage gives the victim, if there is one, what the first roll took, and then applies the new one.
func (a *Action) rerollDamage(c *Character, first *event.Roll, victims []*Character, events []event.Event) error {
	roll, err := a.throwAgain(c, first)
	if err != nil || len(victims) == 0 {
		return err
	}
	victim := victims[0]
	at := slices.IndexFunc(events, func(e event.Event) bool { return e.Data == event.Payload(first) })
	for wound := range event.Payloads[*event.Effect](events[at:]) {
		if wound.Kind == event.Hurt && wound.Character == victim.ID {
			victim.Condition.HP = min(victim.Condition.HP+wound.From-wound.To, victim.Condition.MaxHP)
			a.noteCost(victim, wound.To-wound.From)
			break
		}
	}
	weapon := a.rules().WeaponOf(c.Sheet, roll.Weapon)
	lost, stopped := a.rules().Absorb(victim.Figure(), rules.Damage{IgnoresArmour: weapon != nil && weapon.IgnoresArmour}, roll.Total)
	a.wound(victim, lost, stopped)
	return nil
}
