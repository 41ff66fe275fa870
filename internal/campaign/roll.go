package campaign

import (
	"slices"
	"strings"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// Attempt is a roll as a player asks for it.
type Attempt struct {
	// Who may be 0 for dice that are nobody's.
	Who event.CharacterID `json:"who,omitempty"`
	// Trait is a skill or an attribute. With none, Dice are rolled.
	Trait string    `json:"trait,omitempty"`
	Dice  dice.Expr `json:"dice,omitzero"`
	rules.Choices
	// Sways, if not 0, is a character whose Voluntad is the difficulty.
	Sways event.CharacterID `json:"sways,omitempty"`
	// Motive is the words that followed the dice.
	Motive string `json:"motive,omitempty"`
}

// InSecret makes the action's rolls secret.
func (a *Action) InSecret() { a.secret = true }

// Because gives the motive of the action's next roll.
func (a *Action) Because(motive string) { a.motive = motive }

// Also puts the words that followed some dice before the motive of the action's next roll.
func (a *Action) Also(words string) { a.motive = strings.TrimSpace(words + " " + a.motive) }

// ByHand supplies dice thrown at the table, for the action's rolls to use up in order.
func (a *Action) ByHand(faces []int) error {
	if !a.book.Settings.TableDice {
		return msg.Refuse("action.no_table_dice")
	}
	a.hand = dice.NewTable(faces)
	return nil
}

// UsedAllDice refuses dice thrown by hand that no roll has taken.
func (a *Action) UsedAllDice() error {
	if a.hand != nil && a.hand.Left() > 0 {
		return msg.Refuse("action.dice_left_over", "N", a.hand.Left())
	}
	return nil
}

// NextRoll returns the number that the action's next roll will have.
func (a *Action) NextRoll() int { return a.rolls + 1 }

// Prepare works out an attempt by one of the sender's characters, without rolling it.
func (a *Action) Prepare(at Attempt) (rules.Check, error) {
	if at.Who != 0 {
		if _, err := a.controlled(at.Who); err != nil {
			return rules.Check{}, err
		}
	}
	return a.prepare(at)
}

func (a *Action) prepare(at Attempt) (rules.Check, error) {
	var f rules.Figure
	if at.Who != 0 {
		c, err := a.inPlay(at.Who)
		if err != nil {
			return rules.Check{}, err
		}
		f = c.Figure()
	}
	var check rules.Check
	var err error
	switch {
	case at.Trait == "" && at.Who == 0 && (at.Token || at.Speciality || len(at.Dice.Named) > 0):
		err = msg.Refuse("action.needs_character")
	case at.Trait == "":
		check, err = a.rules().FreeCheck(f, at.Dice, at.Choices)
	case f.Condition.Status == event.Dead:
		err = msg.Refuse("action.dead", "Name", f.Sheet.Name)
	default:
		check, err = a.rules().TraitCheck(f, at.Trait, at.Choices)
	}
	if err == nil && at.Sways != 0 && at.HasDifficulty() {
		err = msg.Refuse("action.will_is_difficulty")
	}
	if err == nil && at.Sways != 0 {
		check.Against, err = a.will(at.Sways)
	}
	return check, err
}

func (a *Action) will(id event.CharacterID) ([]event.Term, error) {
	target, err := a.inPlay(id)
	if err != nil {
		return nil, err
	}
	will, exists := a.rules().Will(target.Sheet)
	if !exists {
		return nil, msg.Refuse("action.no_will")
	}
	if _, stated := target.Sheet.Stated[event.StatWill]; target.Sheet.Flat() && !stated {
		return nil, msg.Refuse("own.no_will", "Name", target.Name())
	}
	return []event.Term{{Source: event.FromWill, Value: will}}, nil
}

// Roll makes an unopposed roll.
func (a *Action) Roll(at Attempt) error {
	check, err := a.Prepare(at)
	if err != nil {
		return err
	}
	roll, err := a.rollCheck(a.Character(at.Who), check)
	if err == nil {
		a.setTarget(roll, a.Character(at.Sways))
	}
	return err
}

// RollInitiative rolls a character's initiative for its own sake, with no place in any fight.
func (a *Action) RollInitiative(id event.CharacterID) error {
	c, err := a.controlled(id)
	if err == nil {
		_, err = a.throw(c, a.rules().InitiativeCheck(c.Figure()))
	}
	return err
}

// RollDamage rolls dice that all explode, and hurts nobody.
func (a *Action) RollDamage(who event.CharacterID, e dice.Expr) error {
	if _, err := a.Prepare(Attempt{Who: who, Dice: e}); err != nil {
		return err
	}
	c, d := a.Character(who), rules.Damage{Dice: e}
	if c != nil {
		d = a.rules().Dealt(d, c.Figure())
	}
	_, err := a.throw(c, d.Check())
	return err
}

// rollCheck rolls an unopposed check for a character, who may be nil, and gives its verdict.
func (a *Action) rollCheck(c *Character, check rules.Check) (*event.Roll, error) {
	roll, err := a.throw(c, check)
	if err != nil {
		return nil, err
	}
	reading := rules.Read(roll)
	roll.Result, roll.Triple = a.rules().Judge(check, reading), a.rules().OpenTriple(check, reading)
	a.markCritical(c, roll)
	return roll, nil
}

// rollAmount rolls dice that only give a number. With no dice in e, nothing is rolled.
func (a *Action) rollAmount(c *Character, kind event.RollKind, purpose event.Purpose, e dice.Expr) (int, error) {
	if len(e.Pools) == 0 {
		return e.Flat, nil
	}
	roll, err := a.throw(c, rules.PlainCheck(kind, e))
	if err != nil {
		return 0, err
	}
	roll.Purpose = purpose
	return roll.Total, nil
}

// throw makes and records the next roll. The caller may still fill it in, until the action ends.
func (a *Action) throw(c *Character, check rules.Check) (*event.Roll, error) {
	src, manual, err := a.diceSource(a.NextRoll())
	if err != nil {
		return nil, err
	}
	if c != nil {
		if check, err = check.For(c.Figure()); err != nil {
			return nil, err
		}
	}
	roll, err := a.rules().Throw(check, src)
	if err != nil {
		return nil, err
	}
	a.rolls++
	roll.N, roll.Seal, roll.Secret, roll.Manual = a.rolls, a.seal, a.secret, manual
	roll.Motive, a.motive = a.motive, ""
	if c != nil {
		roll.Character, roll.Name, roll.Player, roll.Veiled = c.ID, c.Name(), c.Owner, c.NPC
		spendSteps(c, check)
		a.use(c)
	}
	if a.secret {
		a.emit(a.withGMs(a.ctx.By.ID), roll)
	} else {
		a.emit(event.ToTable(), roll)
	}
	return roll, nil
}

// setTarget names a roll's target, who may be nil.
func (a *Action) setTarget(roll *event.Roll, target *Character) {
	if target != nil {
		roll.Target = target.Name()
		a.use(target)
	}
}

// aimAt names the targets of a character's roll.
func (a *Action) aimAt(roll *event.Roll, c *Character, targets ...*Character) {
	var all []string
	for _, target := range targets {
		a.use(target)
		all = append(all, target.Name())
	}
	if !slices.Equal(targets, []*Character{c}) {
		roll.Target = strings.Join(all, ", ")
	}
	a.noteTargets(roll, c, targets...)
}

// spendSteps uses up the token or the speciality that moved a character's target die.
func spendSteps(c *Character, check rules.Check) {
	switch {
	case check.Moved(event.FromToken):
		c.Condition.Token = event.TokenSpent
	case check.Moved(event.FromReturnedToken):
		c.Condition.Token = event.TokenHeld
	}
	if check.Moved(event.FromSpeciality) {
		c.Condition.SpecialityUsed = true
	}
}
