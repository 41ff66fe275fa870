// Package shortcuts is /atajo: the commands that a character keeps under a name.
package shortcuts

import "cronista/internal/bot/command"

// Family declares /atajo. A shortcut can be for the commands of a set.
func Family(all *command.Set) command.Family {
	return command.Family{Section: "rolls", Commands: []*command.Spec{
		{
			Name: command.Shortcut, Aliases: []string{"atajos"}, EnglishAliases: []string{"shortcuts", "macro", "alias"}, OneLine: true,
			Run: func(c *command.Context) error { return shortcut(c, all) }, Menu: command.Ranks{Player: 220},
		},
	}}
}
