// Package publish has /publicar, which posts a session in a channel or in the group, and /enlace, which
// gives the live chronicle's link. Package publication does the posting.
package publish

import (
	"cronista/internal/access"
	"cronista/internal/bot/command"
)

// Family declares the commands. web is empty if the host serves none.
func Family(web access.Address) command.Family {
	return command.Family{Section: "story", Commands: []*command.Spec{
		{Name: command.Publish, GM: true, OneLine: true, Menu: command.Ranks{GM: 136, Only: command.InPrivate}, Run: publish, Linked: linked},
		{Name: linkName, OneLine: true, Run: func(c *command.Context) error { return link(c, web) }},
	}}
}
