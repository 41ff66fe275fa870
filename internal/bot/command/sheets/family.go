// Package sheets has the commands that make characters, show them and change them.
package sheets

import (
	"io"

	"cronista/internal/bot/command"
	"cronista/internal/rules"
)

var (
	pickName  = command.NewName("pj", "play")
	raiseName = command.NewName("subir", "raise")
)

// Family declares the commands. Random characters are drawn from chance.
func Family(chance io.Reader) command.Family {
	return command.Family{Section: "characters", Commands: []*command.Spec{
		{
			Name: command.Sheet, Aliases: []string{"personaje"},
			Run: sheet, Linked: func(n int) command.Arg { return command.Character(n) },
			Menu: command.Ranks{Player: 20, GM: 100},
		},
		{
			Name: command.Create, FreeTaps: true,
			Run: func(c *command.Context) error { return create(c, chance) }, Linked: func(int) command.Arg { return nil },
			Menu: command.Ranks{Player: 50},
		},
		{Name: pickName, EnglishAliases: []string{"pc", "switch"}, OneLine: true, Run: pick},
		{Name: command.NewName("poner", "set"), Menu: command.Ranks{Player: 200, GM: 290}, Run: set},
		{Name: command.NewName("pv", "hp"), Aliases: []string{"vida"}, Menu: command.Ranks{Player: 80, GM: 110}, OneLine: true, Run: hitPoints},
		{Name: command.Gear, Aliases: []string{"inventario"}, Menu: command.Ranks{Player: 90, GM: 220}, OneLine: true, Run: gear},
		{Name: command.NewName("dinero", "money"), Menu: command.Ranks{Player: 210, GM: 310}, OneLine: true, Run: money},
		{Name: command.NewName("dar", "give"), Menu: command.Ranks{Player: 175}, OneLine: true, Run: give},
		{Name: command.NewName("comprar", "buy"), Needs: hasPrices, Menu: command.Ranks{Player: 120}, OneLine: true, Run: buy},
		{Name: raiseName, Menu: command.Ranks{Player: 170}, OneLine: true, Run: raise},
		{Name: command.NewName("retirar", "retire"), Menu: command.Ranks{GM: 340}, Run: retire},
		{Name: command.NPC, GM: true, Menu: command.Ranks{GM: 90}, Run: npc},
		{Name: command.NewName("horda", "horde"), GM: true, Menu: command.Ranks{GM: 300}, Run: horde},
		{Name: command.NewName("asignar", "assign"), GM: true, Run: assign},
		{Name: command.NewName("px", "xp"), GM: true, Menu: command.Ranks{GM: 140}, OneLine: true, Run: experience},
		{
			Name: command.NewName("token", "token"), GM: true, OneLine: true, Run: token,
			Needs: hasTokens, Menu: command.Ranks{GM: 180, Only: command.InGroup},
		},
		{Name: command.NewName("viaje", "journey"), GM: true, Needs: hasJourney, Menu: command.Ranks{GM: 350}, Run: journey},
	}}
}

func hasPrices(r *rules.Ruleset) bool  { return len(r.Goods) > 0 }
func hasTokens(r *rules.Ruleset) bool  { return r.Options.Tokens }
func hasJourney(r *rules.Ruleset) bool { return len(r.Formulas.Journey) > 0 }
