package view

import (
	"slices"
	"strings"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/locale"
)

// Party words the player characters on one screen.
func Party(p locale.Printer, s *campaign.State, absent func(*campaign.Character) bool) event.Text {
	const most = 16
	party := s.Party()
	slices.SortStableFunc(party, func(a, b *campaign.Character) int { return partyRank(a, absent) - partyRank(b, absent) })
	lines := []event.Text{Bold(p.Text("party.heading"))}
	for _, c := range party[:min(len(party), most)] {
		facts := []string{Health(p, c, event.Viewer{})}
		alive := c.Condition.Status != event.Dead
		if most, _ := s.Rules.MaxMana(c.Sheet); alive && s.Rules.UsesMana(c.Figure()) {
			facts = append(facts, "🔮 "+locale.Number(s.Rules.Mana(c.Figure()))+"/"+locale.Number(most))
		}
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
