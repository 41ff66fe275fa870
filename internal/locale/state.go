package locale

import (
	"strings"

	"cronista/internal/event"
	"cronista/internal/names"
)

// State writes a state with all that it does: "veneno (PV −2, 3 asaltos)".
func (p Printer) State(s event.State) string {
	if facts := p.StateFacts(s); facts != "" {
		return p.Name(s.Name) + " (" + facts + ")"
	}
	return p.Name(s.Name)
}

// StateFacts writes a state's effects and how long it has left. It may be empty.
func (p Printer) StateFacts(s event.State) string {
	facts := make([]string, 0, len(s.Modifiers)+1)
	for _, m := range s.Modifiers {
		facts = append(facts, p.Modifier(m))
	}
	switch {
	case s.Lasts == event.LastsRounds && s.Rounds == 0:
		facts = append(facts, p.Text("state.last_round"))
	case s.Lasts != "":
		facts = append(facts, p.Text("state.lasts."+string(s.Lasts), "N", s.Rounds))
	}
	return strings.Join(facts, ", ")
}

// Modifier writes one effect: "+2 ataque", "PV −1d6 por asalto".
func (p Printer) Modifier(m event.Modifier) string {
	amount := Signed(m.Value)
	switch {
	case m.Steps > 0:
		amount = p.Text("source.high")
	case m.Steps < 0:
		amount = p.Text("source.low")
	case m.Dice != "" && m.Value == 0:
		amount = "+" + m.Dice
	case m.Dice != "":
		amount = "+" + m.Dice + amount
	}
	switch {
	case m.On == event.OnHPFactor || m.On == event.OnManaFactor:
		amount = "× " + Number(m.Value)
	case m.On == event.OnLoss && m.Dice != "" && m.Value != 0:
		amount = "−(" + amount[1:] + ")"
	case m.On == event.OnLoss:
		amount = "−" + strings.TrimPrefix(amount, "+")
	case m.Steps != 0 && m.On == event.OnRolls:
		return amount
	case m.Steps != 0:
		amount = p.Text("state.step_in", "Step", amount)
	}
	return p.Text("state.on."+string(m.On), "Amount", amount, "Trait", p.Name(m.Trait))
}

// Count writes a counter's value, as a clock if it has a top that is small enough to draw: "●●○○ 2/4".
func Count(c event.Counter) string {
	const mostSegments = 12
	figures := Number(c.Value) + "/" + Number(c.Max)
	switch {
	case c.Max == 0:
		return Number(c.Value)
	case c.Max > mostSegments || c.Value < 0 || c.Value > c.Max:
		return figures
	default:
		return strings.Repeat("●", c.Value) + strings.Repeat("○", c.Max-c.Value) + " " + figures
	}
}

func (p Printer) counted(e *event.Effect) string {
	text := e.Subject + ": " + Count(event.Counter{Value: e.To, Max: e.Max})
	if e.Name != "" {
		text = e.Name + " · " + text
	}
	if e.To != e.From {
		text += " (" + Signed(e.To-e.From) + ")"
	}
	if e.Name == "" && e.Max > 0 && e.To == e.Max && e.From < e.To {
		return text + ". " + p.Text("counter.full")
	}
	return text + "."
}

// causedBy puts before a sentence the state that was its cause, if one was.
func (p Printer) causedBy(state, sentence string) string {
	if state == "" {
		return sentence
	}
	return names.Capitalised(p.Name(state)) + ": " + sentence
}
