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
	const rolls = 27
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
gm: /regla magia sí
gm: /regla auxilios 1d4
gm: /regla curacion Medicina
gm: /regla ventaja Suerte: repetir tirada, +1 conjurar
gm: /hechizo Chispa dif 10 maná 1 daño 1d6 esquivable
ana: /poner Chispa 4
ana: /poner ventaja Suerte
ana: /conjurar Chispa a Lobo maná 3 dados 1,1,9
ana: /repetir dados 5,6,7
luis: /auxilios Lobo dados 9,9,9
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
