package view

import (
	"reflect"
	"slices"
	"strings"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/locale"
)

// StateNames lists a character's states in brief, with the rounds left to each unless they are an NPC's secret.
func StateNames(p locale.Printer, c *campaign.Character, viewer event.Viewer) []string {
	var all []string
	for _, state := range c.Condition.States {
		name := p.Name(state.Name)
		if state.Rounds > 0 && (!c.NPC || viewer.GM) {
			name += " (" + locale.Number(state.Rounds) + ")"
		}
		all = append(all, name)
	}
	if c.Condition.Burning > 0 {
		all = append(all, p.Text("view.burning"))
	}
	return all
}

// inBrief cuts a list of states down to what fits beside a name.
func inBrief(states []string) []string {
	const most = 3
	if len(states) <= most+1 {
		return states
	}
	return append(states[:most:most], "+"+locale.Number(len(states)-most))
}

// Party words the player characters on one screen.
func Party(p locale.Printer, s *campaign.State, absent func(*campaign.Character) bool) event.Text {
	const most = 16
	party := s.Party()
	slices.SortStableFunc(party, func(a, b *campaign.Character) int { return partyRank(a, absent) - partyRank(b, absent) })
	lines := []event.Text{Bold(p.Text("party.heading"))}
	for _, c := range party[:min(len(party), most)] {
		facts := []string{Health(p, c, event.Viewer{})}
		alive := c.Condition.Status != event.Dead
		if s.Rules.Options.Tokens && alive && !c.Companion {
			facts = append(facts, p.Text("party.token."+string(c.Condition.Token)))
		}
		if c.Sheet.Purse != 0 || len(s.Rules.Coins) > 0 && alive && !c.Companion {
			facts = append(facts, "💰 "+p.Money(c.Sheet.Purse))
		}
		var notes []string
		if absent(c) {
			notes = append(notes, "💤 "+p.Text("party.away"))
		}
		if c.Companion {
			notes = append(notes, p.Text("party.companion", "Player", c.Owner.Name))
		}
		if alive {
			notes = append(notes, inBrief(StateNames(p, c, event.Viewer{}))...)
		}
		lines = append(lines, Inline(Bold(c.Name()), plain(" · "+strings.Join(facts, " · "))))
		if len(notes) > 0 {
			lines = append(lines, plain("   ↳ "+strings.Join(notes, " · ")))
		}
	}
	if len(party) > most {
		lines = append(lines, plain(p.Text("party.more", "N", len(party)-most)))
	}
	return Lines(lines...)
}

// partyRank puts the absent after those present, and the dead last.
func partyRank(c *campaign.Character, absent func(*campaign.Character) bool) int {
	switch {
	case c.Condition.Status == event.Dead:
		return 2
	case absent(c):
		return 1
	default:
		return 0
	}
}

// Counters words some counters, one to a line, each after a mark.
func Counters(mark string, counters []event.Counter) event.Text {
	lines := make([]event.Text, len(counters))
	for i, c := range counters {
		lines[i] = plain(mark + " " + c.Name + ": " + locale.Count(c))
	}
	return Lines(lines...)
}

// maxTicks is how many lines a round spends on states that hurt or heal without changing anyone's status,
// and how many on states that end.
const maxTicks = 6

// fewerStates returns an action's events with what states do told in fewer lines: one for all who get, lose
// or sit out the same state, and no more than maxTicks. It also returns how many effects it left out.
func fewerStates(p locale.Printer, events []event.Event) ([]event.Event, int) {
	if !slices.ContainsFunc(events, ofStates) {
		return events, 0
	}
	var kept []event.Event
	sharers := map[*event.Effect][]string{}
	var groups []*event.Effect
	ticks, ends, dropped := 0, 0, 0
	for _, e := range events {
		effect, _ := e.Data.(*event.Effect)
		switch {
		case !ofStates(e):
			if effect != nil && effect.Kind == event.RoundStarted {
				groups = nil
			}
		case effect.Kind == event.Hurt || effect.Kind == event.Healed:
			if ticks++; ticks > maxTicks && effect.Was == effect.Status {
				if dropped++; isTickRoll(kept[len(kept)-1]) {
					kept = kept[:len(kept)-1]
				}
				continue
			}
		default:
			at := slices.IndexFunc(groups, func(first *event.Effect) bool {
				return first.Kind == effect.Kind && first.Subject == effect.Subject && reflect.DeepEqual(first.State, effect.State)
			})
			if at >= 0 {
				sharers[groups[at]] = append(sharers[groups[at]], effect.Name)
				continue
			}
			if effect.Kind == event.StateEnded {
				if ends++; ends > maxTicks {
					dropped++
					continue
				}
			}
			first := *effect
			groups, sharers[&first], e.Data = append(groups, &first), []string{first.Name}, &first
		}
		kept = append(kept, e)
	}
	for effect, names := range sharers {
		if most := 8; len(names) > most+1 {
			names = append(names[:most], p.Text("party.others", "N", len(names)-most))
		}
		effect.Name = p.List(names)
	}
	return kept, dropped
}

// ofStates reports an effect that a state had, or one on a state.
func ofStates(e event.Event) bool {
	effect, ok := e.Data.(*event.Effect)
	return ok && effect.Subject != "" &&
		slices.Contains([]event.EffectKind{event.StateSet, event.StateEnded, event.Skipped, event.Hurt, event.Healed}, effect.Kind)
}

func isTickRoll(e event.Event) bool {
	roll, ok := e.Data.(*event.Roll)
	return ok && roll.Purpose == event.ForState
}

// tickDice words the roll of a state's dice, to follow what they did on the same line.
func tickDice(p locale.Printer, roll *event.Roll) event.Text {
	parts := slices.DeleteFunc([]string{p.Sum(roll), p.RollNumber(roll.N), p.Remarks(roll)}, func(s string) bool { return s == "" })
	return plain(" " + strings.Join(parts, " · "))
}
