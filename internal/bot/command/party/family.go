// Package party has the commands for what a table keeps track of as it plays: states, counters, who is
// there and whom it waits for.
package party

import "cronista/internal/bot/command"

// Family declares the commands.
func Family() command.Family {
	return command.Family{Section: "party", Commands: command.OneLine([]*command.Spec{
		{
			Name: command.NewName("estado", "state"), Aliases: []string{"estados"}, EnglishAliases: []string{"states", "condition"},
			Menu: command.Ranks{Player: 180, GM: 115}, Run: state,
		},
		{
			Name: command.NewName("contador", "counter"), Aliases: []string{"contadores", "reloj"}, EnglishAliases: []string{"counters", "clock"},
			Menu: command.Ranks{GM: 255}, Run: counter,
		},
		{Name: command.NewName("grupo", "party"), Menu: command.Ranks{Player: 147, GM: 105}, Run: party},
		{Name: command.NewName("ausente", "absent"), EnglishAliases: []string{"away"}, Run: absent},
		{Name: command.Awaited, Aliases: []string{"pendiente"}, EnglishAliases: []string{"waiting"}, Run: pending},
	})}
}
