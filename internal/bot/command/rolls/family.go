// Package rolls has the commands that roll dice, ask for a roll and give its odds.
package rolls

import (
	"io"

	"cronista/internal/bot/command"
	"cronista/internal/rules"
)

// Family declares the commands. Dice outside any campaign are drawn from chance.
func Family(chance io.Reader) command.Family {
	orUnrecorded := func(run func(*command.Context) error, asDamage bool) func(*command.Context) error {
		return func(c *command.Context) error {
			if c.Game == nil {
				return rollUnrecorded(c, chance, asDamage)
			}
			return run(c)
		}
	}
	return command.Family{Section: "rolls", Commands: command.OneLine([]*command.Spec{
		{
			Name: command.Roll, Aliases: []string{"r", "tirar", "ryf", "tira", "dados"}, Anywhere: true,
			Glued: []string{"", "t", "r", "roll", "tirar"}, Run: orUnrecorded(orShortcut(roll, asSaved), false),
			Menu: command.Ranks{Player: 10, GM: 40, NoCampaign: 30},
		},
		{
			Name: command.NewName("dano", "damage"), Anywhere: true, Run: orUnrecorded(harm, true),
			Menu: command.Ranks{GM: 330, Only: command.InGroup},
		},
		{
			Name: command.NewName("cordura", "sanity"), Run: sanity,
			Needs: (*rules.Ruleset).HasSanity, Menu: command.Ranks{Player: 100, GM: 170, Only: command.InGroup},
		},
		{
			Name: command.NewName("pedir", "request"), EnglishAliases: []string{"ask"}, GM: true, Run: ask,
			Menu: command.Ranks{GM: 30, Only: command.InGroup},
		},
		{Name: command.Answer, Run: answer},
		{Name: command.Reroll, Needs: hasAdvantages, Run: reroll},
		{
			Name: command.NewName("prob", "odds"), Aliases: []string{"probabilidad"}, Run: orShortcut(showOdds, asOdds),
			Menu: command.Ranks{Player: 190, GM: 320},
		},
	})}
}

// InSecret declares /ts, which the help lists with the secrets.
func InSecret() command.Family {
	return command.Family{Section: "secrets", Commands: command.OneLine([]*command.Spec{
		{
			Name: command.SecretRoll, EnglishAliases: []string{"sr"}, Glued: []string{"ts"}, Run: orShortcut(secretRoll, asThis),
			Menu: command.Ranks{Player: 160, GM: 160, Only: command.InGroup},
		},
	})}
}
