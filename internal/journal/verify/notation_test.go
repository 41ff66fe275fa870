package verify_test

import (
	"testing"

	"cronista/internal/bot/bottest"
	"cronista/internal/console/consoletest"
	"cronista/internal/event"
	"cronista/internal/journal"
)

// everyForm is a game with each way in which a roll can be typed or changed.
func everyForm(t *testing.T) *journal.Log {
	const rolls = 21
	table := consoletest.New(t, bottest.SeededGame(0))
	replies := table.Play(`gm: /partida apoptosis Formas
gm: /regla dados_de_mesa sí
ana: /ficha Lola
| F8 R8 D8 I8 P8
luis: /ficha Bruno
| F8 R8 D8 I8 P8
gm: /pnj Lobo Ini 40 Ata 40 Def 13 PV 90 Daño 1d6+1
gm: /sesion
ana: /t 1d12 - (1d4 + 3)
ana: /t 4d6dl1
ana: /t 4d6dh1 hachazo
ana: /t (1d6+2)*3
ana: /t 3d6/2 5
ana: /dano (1d10+destreza)*3/2
ana: /t 3x sigilo 15
ana: /t buscar dados 6,6,6
gm: /estado Lola: veneno -2 bajo +1 defensa pv -1d6
gm: /estado Lobo: furia +2 ataque +1d6 daño pv -1d4
ana: /t sigilo contra Bruno: buscar y Lobo: 1o3d10+9
gm: /combate Lobo
gm: /atacar Lobo: Lola dados 4,5,6
gm: /dano 1d6 a Bruno
`)
	logs, err := table.DB.Logs()
	must(t, err)
	l := bottest.OpenLog(t, table.DB, event.CampaignID(logs[0]))
	state, err := l.State(gm)
	if must(t, err); state.Rolls != rolls {
		t.Fatalf("%d rolls, want %d:\n%s", state.Rolls, rolls, replies)
	}
	return l
}
