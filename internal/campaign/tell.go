package campaign

import "cronista/internal/event"

// announce tells the table of an effect that has no character.
func (a *Action) announce(e event.Effect) { a.emit(event.ToTable(), &e) }

// tell records an effect on a character, for those who may know of it. The table learns everything
// about a player character, and about an NPC what anyone present could see.
func (a *Action) tell(c *Character, e event.Effect) {
	e.Character, e.Name = c.ID, c.Name()
	switch {
	case !c.NPC:
		a.emit(event.ToTable(), &e)
	case !a.known(c) || !inPlainSight(e.Kind) || a.secret && e.Was == e.Status && e.Kind != event.StateSet && e.Kind != event.StateEnded:
		a.emit(event.ToGMs(), &e)
	case e.Kind == event.Hurt || e.Kind == event.Healed || e.Kind == event.StateSet:
		veiled := event.Effect{Kind: e.Kind, Character: c.ID, Name: e.Name, Veiled: true, Subject: e.Subject, Was: e.Was, Status: e.Status}
		a.emit(event.ToTable(), &veiled)
		a.emit(event.ToGMs(), &e)
	default:
		a.emit(event.ToTable(), &e)
	}
}

// aside records a remark about the action's rolls, which is as secret as they are.
func (a *Action) aside(c *Character, e event.Effect) {
	if !a.secret {
		a.tell(c, e)
		return
	}
	e.Character, e.Name = c.ID, c.Name()
	audience := a.withGMs(a.ctx.By.ID)
	if c.NPC {
		audience = event.ToGMs()
	}
	a.emit(audience, &e)
}

func inPlainSight(kind event.EffectKind) bool {
	switch kind {
	case event.Hurt, event.Healed, event.HordeFormed, event.Felled, event.Joined, event.Left, event.Passed,
		event.OutOfTurn, event.RangeAssumed, event.Aimed, event.Reloaded, event.Suppressing, event.CaughtFire,
		event.WeaponBroke, event.Scattered, event.BecameNPC, event.Retired,
		event.StateSet, event.StateEnded, event.Skipped, event.FireOut, event.InitiativeSet:
		return true
	default:
		return false
	}
}
