package campaign

import (
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// Pass gives up the turn. A GM may pass for anyone, or move the round on when nobody can act.
func (a *Action) Pass() error {
	if err := a.requireFight(); err != nil {
		return err
	}
	c := a.Character(a.fight.Current())
	switch {
	case c == nil && !a.byGM():
		return msg.Refuse("action.gm_only")
	case c == nil:
	case !a.state.Controls(a.ctx.By.ID, c):
		return msg.Refuse("fight.not_your_turn", "Name", c.Name())
	case c.Condition.Horde == nil:
		a.tell(c, event.Effect{Kind: event.Passed})
	}
	return a.nextTurn()
}

// takeAction has a character do something that takes an action. Suppressive fire hits them first, and may
// stop them. In a fight the turn then passes, if it was theirs; a horde keeps it until it is passed.
func (a *Action) takeAction(id event.CharacterID, do func(*Character) error) error {
	c, err := a.ableToAct(id)
	if err != nil {
		return err
	}
	a.use(c)
	place := a.fight.Place(id)
	if place >= 0 && place != a.fight.Turn {
		a.aside(c, event.Effect{Kind: event.OutOfTurn})
	}
	a.expire(c, rules.ActionStart)
	motive := a.motive
	a.motive = ""
	if _, err := a.takeSuppression(c); err != nil {
		return err
	}
	a.motive = motive
	aim := c.Condition.Aim
	if !c.Condition.Status.Down() {
		if err := do(c); err != nil {
			return err
		}
	}
	newAim := c.Condition.Aim
	a.expire(c, rules.ActionEnd)
	if newAim != aim {
		c.Condition.Aim = newAim // the action was to aim, which lasts for the next one
	}
	if place < 0 {
		return nil
	}
	a.fight.Order[place].Acted, a.fight.Moment = true, a.ID()
	if place == a.fight.Turn && c.Condition.Horde == nil {
		return a.nextTurn()
	}
	return nil
}

// ableToAct returns the draft of a character of the sender's who is in a state to act.
func (a *Action) ableToAct(id event.CharacterID) (*Character, error) {
	c, err := a.controlled(id)
	switch {
	case err != nil:
		return nil, err
	case c.Condition.Status == event.Dead:
		return nil, msg.Refuse("action.dead", "Name", c.Name())
	case c.Condition.Status == event.Unconscious:
		return nil, msg.Refuse("action.unconscious", "Name", c.Name())
	}
	if state, idle := rules.Idle(c.Condition); idle && a.fight.Place(id) >= 0 {
		return nil, msg.Refuse("state.idle", "Name", c.Name(), "State", msg.Name(state))
	}
	return c, nil
}

// settleFight moves the turn on if it is with nobody, or with someone who can no longer take it.
func (a *Action) settleFight() error {
	switch {
	case !a.fight.Running():
	case a.fight.Turn < 0:
		a.findTurn(0)
	case a.skips(a.fight.Turn):
		return a.nextTurn()
	}
	return nil
}

// nextTurn finds the next fighter who can act, starting at most one new round to do so.
func (a *Action) nextTurn() error {
	if a.findTurn(a.fight.Turn + 1) {
		return nil
	}
	if err := a.newRound(); err != nil {
		return err
	}
	a.findTurn(0)
	return nil
}

// findTurn gives the turn to the first fighter who can act in what is left of the round: from a place
// in this phase, or in a later one. States end on the way, as the order comes to their places.
func (a *Action) findTurn(from int) bool {
	lastPhase, expiring := 0, a.expiring()
	for _, fighter := range a.fight.Order {
		lastPhase = max(lastPhase, fighter.Actions)
	}
	for phase := a.fight.Phase; phase <= lastPhase; phase, from = phase+1, 0 {
		for place := from; place < len(a.fight.Order); place++ {
			for _, c := range expiring {
				a.outlast(c, rules.ExpireAtTurn(c.Condition, a.fight, phase, place))
			}
			if fighter := a.fight.Order[place]; fighter.Actions >= phase && !a.skips(place) {
				a.fight.Phase, a.fight.Turn, a.fight.Moment = phase, place, a.ID()
				a.expire(a.Character(fighter.Character), rules.TurnStart)
				return true
			}
		}
	}
	return false
}

// skips reports whether the fighter at a place cannot take a turn. If a state is the cause, it says
// so, once a round.
func (a *Action) skips(place int) bool {
	fighter := &a.fight.Order[place]
	now := a.condition(fighter.Character)
	state, idle := rules.Idle(*now)
	if idle && !fighter.Acted && !now.Status.Down() {
		fighter.Acted = true
		a.tell(a.Character(fighter.Character), event.Effect{Kind: event.Skipped, Subject: state})
	}
	return idle || now.Status.Down()
}

// condition reads a character's condition without drafting them.
func (a *Action) condition(id event.CharacterID) *event.Condition {
	if draft, ok := a.drafts[id]; ok {
		return &draft.Condition
	}
	return &a.state.Character(id).Condition
}

func (a *Action) newRound() error {
	f := &a.fight
	f.Round, f.Phase, f.Turn, f.Moment = f.Round+1, 1, -1, a.ID()
	a.announce(event.Effect{Kind: event.RoundStarted, To: f.Round})
	for i := range f.Order {
		f.Order[i].Acted = false
		if err := a.startRound(a.Character(f.Order[i].Character)); err != nil {
			return err
		}
	}
	return nil
}

// startRound has fire burn a fighter, ends what has run out, applies their other states, and then lets
// them regenerate.
func (a *Action) startRound(c *Character) error {
	if damage, burns := a.rules().RoundDamage(c.Figure()); burns {
		if err := a.dealDamage(c, c, damage, 0, func(roll *event.Roll) { roll.Purpose = event.ForFire }); err != nil {
			return err
		}
	}
	a.expire(c, rules.RoundStart)
	if err := a.tick(c); err != nil {
		return err
	}
	if regained := a.rules().Regeneration(c.Figure()); regained > 0 {
		a.heal(c, regained)
	}
	return nil
}
