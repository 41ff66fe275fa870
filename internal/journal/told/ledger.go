package told

import (
	"cronista/internal/event"
	"cronista/internal/journal"
)

// role is what a kind of effect is to the story.
type role int

const (
	// quiet is told in its place, beside the dice.
	quiet role = iota
	// bookkeeping goes in the session's ledger.
	bookkeeping
	// unsaid only mattered at the table.
	unsaid
	fightMark
)

func roleOf(kind event.EffectKind) role {
	switch kind {
	case event.Picked, event.Passed, event.OutOfTurn, event.RangeAssumed, event.NotCarried, event.AmmoSpent, event.ManaSet, event.Portrayed, event.Unportrayed,
		event.WentAway, event.Excused, event.CameBack, event.ShortcutSaved, event.ShortcutReplaced, event.ShortcutRemoved:
		return unsaid
	case event.Created, event.Rewritten, event.ValueSet, event.DetailSet, event.Assigned, event.Retired, event.BecameNPC,
		event.GearGained, event.GearLost, event.PurseChanged, event.Bought, event.Experience, event.Raised, event.Marked,
		event.GearDefined, event.TokenGiven, event.HordeFormed, event.RuleSet, event.RulesetLoaded,
		event.GearGiven, event.MoneyGiven, event.SharedOut, event.Accompanies, event.CounterRemoved:
		return bookkeeping
	case event.FightStarted, event.RoundStarted, event.FightEnded:
		return fightMark
	default:
		return quiet
	}
}

// enter adds an effect to the ledger. It leaves out an NPC being prepared, and the table's settings.
func (t *Teller) enter(e journal.Entry, effect *event.Effect) {
	if !t.draft.wanted || effect.Kind == event.Created && e.Secret {
		return
	}
	text := ""
	if effect.Kind != event.RuleSet {
		text = t.p.Effect(effect)
	} else if rule, ok := t.rules.word(effect.Subject, effect.Value); ok {
		text = t.p.Text("chronicle.rule_changed", "Name", rule.Name, "Value", rule.Value)
	}
	if text != "" {
		t.draft.ledger = append(t.draft.ledger, &Effect{Text: text, Secret: !e.Open()})
	}
}
