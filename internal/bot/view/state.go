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

// maxTicks is how many lines a round spends on states that hurt or heal without changing anyone's status,
// and how many on states that end.
const maxTicks = 6

// fewerStates returns an action's events with what states do told in fewer lines, and how many effects it left out.
func fewerStates(p locale.Printer, events []event.Event) ([]event.Event, int) {
	if !slices.ContainsFunc(events, ofStates) {
		return events, 0
	}
	var kept []event.Event
	ticks, ends, dropped := 0, 0, 0
	for _, e := range shareLines(p, events) {
		effect, _ := e.Data.(*event.Effect)
		surplus := false
		switch {
		case !ofStates(e):
		case isTick(effect):
			ticks++
			surplus = ticks > maxTicks && effect.Was == effect.Status
		case effect.Kind == event.StateEnded:
			ends++
			surplus = ends > maxTicks
		}
		if !surplus {
			kept = append(kept, e)
			continue
		}
		if dropped++; isTick(effect) && isTickRoll(kept[len(kept)-1]) {
			kept = kept[:len(kept)-1]
		}
	}
	return kept, dropped
}

// shareLines makes one effect of those with which several get, lose or sit out the same state at one point of a round.
func shareLines(p locale.Printer, events []event.Event) []event.Event {
	const mostNames = 8
	var kept []event.Event
	var run []*event.Effect
	sharers := map[*event.Effect][]string{}
	for _, e := range events {
		effect, _ := e.Data.(*event.Effect)
		if effect != nil && (effect.Kind == event.RoundStarted || ofStates(e) && len(run) > 0 && run[0].Kind != effect.Kind) {
			run = nil
		}
		if !ofStates(e) || isTick(effect) {
			kept = append(kept, e)
			continue
		}
		at := slices.IndexFunc(run, func(first *event.Effect) bool {
			return first.Kind == effect.Kind && first.Subject == effect.Subject && reflect.DeepEqual(first.State, effect.State)
		})
		if at < 0 {
			first := *effect
			e.Data = &first
			at, run, kept = len(run), append(run, &first), append(kept, e)
		}
		sharers[run[at]] = append(sharers[run[at]], effect.Name)
	}
	for effect, names := range sharers {
		if len(names) > mostNames+1 {
			names = append(names[:mostNames], p.Text("party.others", "N", len(names)-mostNames))
		}
		effect.Name = p.List(names)
	}
	return kept
}

func isTick(e *event.Effect) bool { return e.Kind == event.Hurt || e.Kind == event.Healed }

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
