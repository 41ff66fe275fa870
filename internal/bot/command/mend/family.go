// Package mend has the commands that change how the story is told, at any time after it was played.
// Those that both tell and mend it, such as /como and /escena, are in package story.
package mend

import (
	"cronista/internal/access"
	"cronista/internal/bot/command"
)

var (
	moveName  = command.NewName("mover", "move")
	titleName = command.NewName("titulo", "title")
)

// Family declares the commands. web is empty if the host serves none.
func Family(web access.Address) command.Family {
	return command.Family{Section: "editing", Commands: []*command.Spec{
		{Name: command.Correct, Aliases: []string{"editar"}, EnglishAliases: []string{"edit"}, Run: correct},
		{Name: titleName, GM: true, OneLine: true, Run: title},
		{Name: moveName, GM: true, OneLine: true, Run: move},
		{
			Name: command.Review, GM: true, OneLine: true, Menu: command.Ranks{GM: 135, Only: command.InPrivate},
			Run:    func(c *command.Context) error { return review(c, web) },
			Linked: func(n int) command.Arg { return command.Number(n) },
		},
	}}
}
