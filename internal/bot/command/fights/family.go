// Package fights has the commands of a fight: its order, attacks and firearms, and the healing after it.
package fights

import (
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/rules"
)

var breatherName = command.NewName("aire", "breather")

// Family declares the commands.
func Family() command.Family {
	return command.Family{Section: "fights", Commands: command.OneLine([]*command.Spec{
		{Name: command.Attack, Menu: command.Ranks{Player: 30, GM: 70, Only: command.InGroup}, Run: attack},
		{
			Name: command.Pass, Aliases: []string{"pasar"}, EnglishAliases: []string{"turn"}, Run: pass,
			Menu: command.Ranks{Player: 40, GM: 80, Only: command.InGroup},
		},
		{Name: command.Fight, EnglishAliases: []string{"combat"}, Menu: command.Ranks{GM: 60, Only: command.InGroup}, Run: fight},
		{Name: command.NewName("salir", "leave"), GM: true, Menu: command.Ranks{GM: 280, Only: command.InGroup}, Run: leave},
		{Name: command.NewName("iniciativa", "initiative"), Run: initiative},
		{Name: command.Aim, Needs: hasAiming, Run: aim},
		{Name: command.Reload, Needs: hasMagazines, Run: reload},
		{Name: command.NewName("granada", "grenade"), Needs: (*rules.Ruleset).HasGrenades, Run: grenade},
		{Name: command.NewName("suprimir", "suppress"), Needs: hasSuppression, Run: suppress},
		{
			Name: command.NewName("expuesto", "expose"), Aliases: []string{"expuesta"}, EnglishAliases: []string{"exposed"},
			Needs: hasSuppression, Run: expose,
		},
		{
			Name: command.NewName("auxilios", "aid"), EnglishAliases: []string{"firstaid"}, Run: firstAid,
			Needs: hasFirstAid, Menu: command.Ranks{Player: 110, Only: command.InGroup},
		},
		{Name: breatherName, Needs: hasBreather, Run: breathe},
		{Name: command.NewName("dia", "day"), GM: true, Menu: command.Ranks{GM: 190, Only: command.InGroup}, Run: newDay},
	})}
}

func hasSuppression(r *rules.Ruleset) bool { return r.Options.Suppression }
func hasFirstAid(r *rules.Ruleset) bool    { return !r.Options.FirstAid.IsZero() }
func hasBreather(r *rules.Ruleset) bool    { return !r.Options.Breather.IsZero() }

func hasAiming(r *rules.Ruleset) bool {
	return r.Options.AimBonus != 0 || slices.ContainsFunc(r.Weapons, func(w rules.Weapon) bool { return !w.AimTime.IsZero() })
}

func hasMagazines(r *rules.Ruleset) bool {
	return slices.ContainsFunc(r.Weapons, func(w rules.Weapon) bool { return w.Magazine > 0 })
}
