// Package publish has /publicar, which posts a session in a channel or in the group. Package
// publication does the posting.
package publish

import "cronista/internal/bot/command"

// Family declares the command.
func Family() command.Family {
	return command.Family{Section: "story", Commands: []*command.Spec{
		{Name: command.Publish, GM: true, OneLine: true, Menu: command.Ranks{GM: 136, Only: command.InPrivate}, Run: publish, Linked: linked},
	}}
}
