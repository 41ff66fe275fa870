// Package memory has the commands that keep and find what a campaign knows: its wiki, its portraits and search.
package memory

import "cronista/internal/bot/command"

var (
	wikiName   = command.NewName("wiki", "wiki")
	searchName = command.NewName("buscar", "search")
)

// Family declares the commands.
func Family() command.Family {
	return command.Family{Section: "memory", Commands: []*command.Spec{
		{Name: wikiName, Menu: command.Ranks{Player: 145, GM: 202}, Repeatable: true, Run: runWiki},
		{Name: searchName, Menu: command.Ranks{Player: 185, GM: 205}, OneLine: true, Run: runSearch},
		{Name: command.NewName("retrato", "portrait"), OneLine: true, Run: portrait},
	}}
}
