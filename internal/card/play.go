package card

import "cronista/internal/locale"

// states lists what the character is under, fire included.
func (v view) states() []Row {
	var rows []Row
	for _, state := range v.Condition.States {
		rows = append(rows, Row{Label: v.p.State(state)})
	}
	if v.Condition.Burning > 0 {
		rows = append(rows, v.row("view.burning", ""))
	}
	return rows
}

func (v view) counters() []Row {
	var rows []Row
	for _, counter := range v.Condition.Counters {
		rows = append(rows, Row{Label: counter.Name, Value: locale.Count(counter)})
	}
	return rows
}
