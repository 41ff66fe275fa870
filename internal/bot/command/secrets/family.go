// Package secrets has the commands that keep something from the table, and those that show it.
package secrets

import (
	"cronista/internal/bot/command"
	"cronista/internal/bot/posts"
	"cronista/internal/rules"
)

// Family declares the commands.
func Family() command.Family {
	return command.Family{Section: "secrets", Commands: []*command.Spec{
		{
			Name: command.Whisper, Tells: true, Run: whisper, Reword: rewordWhisper,
			Menu: command.Ranks{Player: 30, GM: 20, Only: command.InPrivate},
		},
		{Name: command.Peek, Run: bookmarks{}.peek, Linked: func(n int) command.Arg { return command.Number(n) }},
		{Name: command.Note, GM: true, Menu: command.Ranks{GM: 10, Only: command.InPrivate}, Tells: true, Run: note, Reword: posts.Reword},
		{Name: command.Reveal, GM: true, Menu: command.Ranks{GM: 230}, Run: reveal},
		{
			Name: command.Reality, GM: true, Run: reality,
			Needs: (*rules.Ruleset).HasSanity, Menu: command.Ranks{GM: 170, Only: command.InPrivate},
		},
	}}
}
