// Package magic has the commands that cast spells and define them.
package magic

import (
	"cronista/internal/bot/command"
	"cronista/internal/rules"
)

// Family declares the commands.
func Family() command.Family {
	return command.Family{Section: "magic", Commands: command.OneLine([]*command.Spec{
		{
			Name: command.Cast, Aliases: []string{"hechizos"}, EnglishAliases: []string{"spells"}, Run: cast,
			Needs: (*rules.Ruleset).OffersMagic, Menu: command.Ranks{Player: 35, GM: 225},
		},
		{Name: command.NewName("hechizo", "spell"), Needs: (*rules.Ruleset).OffersMagic, Run: define},
	})}
}
