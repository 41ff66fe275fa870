// Package story has the commands that tell the story, mark its sessions and scenes, mend it and read it back.
package story

import (
	"cronista/internal/bot/command"
	"cronista/internal/bot/posts"
)

var (
	narrateName   = command.Narrate
	speakName     = command.SpeakAs
	endName       = command.NewName("fin", "end")
	recapName     = command.NewName("resumen", "recap")
	chronicleName = command.NewName("cronica", "chronicle")
)

// Family declares the commands.
func Family() command.Family {
	return command.Family{Section: "story", Commands: []*command.Spec{
		{Name: narrateName, Aliases: []string{"narrar"}, Tells: true, Run: narrate, Reword: posts.Reword},
		{Name: speakName, Menu: command.Ranks{GM: 50, Only: command.InGroup}, Tells: true, Run: speakAs, Reword: rewordSpeech},
		{
			Name: command.Session, GM: true, OneLine: true, Run: openSession, Reword: rewordSession,
			Menu: command.Ranks{GM: 10, Only: command.InGroup},
		},
		{
			Name: command.NewName("escena", "scene"), GM: true, OneLine: true, Run: scene, Reword: rewordScene,
			Menu: command.Ranks{GM: 20, Only: command.InGroup},
		},
		{Name: endName, GM: true, Menu: command.Ranks{GM: 130, Only: command.InGroup}, Run: closeSession, Reword: rewordSummary},
		{
			Name: command.Retract, EnglishAliases: []string{"delete"}, Run: retract,
			Menu: command.Ranks{GM: 240, Only: command.InGroup},
		},
		{Name: keepName, OneLine: true, Run: keep},
		{Name: command.NewName("destacar", "highlight"), Run: highlight},
		{Name: recapName, EnglishAliases: []string{"summary"}, Menu: command.Ranks{Player: 140, GM: 200}, Run: recapOrSummary, Linked: linkedRecap},
		{Name: chronicleName, Menu: command.Ranks{Player: 180, GM: 210}, Run: sendChronicle, Linked: linkedSession},
	}}
}
