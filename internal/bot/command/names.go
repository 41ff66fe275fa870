package command

import (
	"cronista/internal/event"
)

// Name is what a command is called in each language, with no slash.
type Name struct{ Spanish, English string }

// NewName returns a Name.
func NewName(spanish, english string) Name { return Name{spanish, english} }

// In returns the name in a language.
func (n Name) In(lang event.Language) string {
	if lang == event.English {
		return n.English
	}
	return n.Spanish
}

// The commands that are called from outside their own family.
var (
	Aim       = Name{"apuntar", "aim"}
	Answer    = Name{"responder", "answer"}
	Attack    = Name{"atacar", "attack"}
	Awaited   = Name{"pendientes", "pending"}
	Campaign  = Name{"partida", "campaign"}
	Cast      = Name{"conjurar", "cast"}
	Correct   = Name{"corregir", "correct"}
	Create    = Name{"crear", "create"}
	Fight     = Name{"combate", "fight"}
	Gear      = Name{"equipo", "gear"}
	Help      = Name{"ayuda", "help"}
	Narrate   = Name{"n", "narrate"}
	Note      = Name{"nota", "note"}
	NPC       = Name{"pnj", "npc"}
	Pass      = Name{"turno", "pass"}
	PastRolls = Name{"tiradas", "rolls"}
	Peek      = Name{"ver", "peek"}
	Publish   = Name{"publicar", "publish"}
	Reality   = Name{"rotura", "reality"}
	Reload    = Name{"recargar", "reload"}
	Reroll    = Name{"repetir", "reroll"}
	Retract   = Name{"borrar", "retract"}
	Reveal    = Name{"revelar", "reveal"}
	Review    = Name{"revisar", "review"}
	Roll      = Name{"t", "roll"}
	Rules     = Name{"reglas", "rules"}
	Session   = Name{"sesion", "session"}
	Sheet     = Name{"ficha", "sheet"}
	SpeakAs   = Name{"como", "as"}
	Start     = Name{"start", "start"}
	Undo      = Name{"deshacer", "undo"}
	Whisper   = Name{"susurro", "whisper"}
)

// The keywords that such calls take.
const (
	Confirm Words = "confirmar"
	// End ends a fight.
	End Words = "fin"
	// Action precedes the action that an undo is meant for.
	Action Words = "acción"
	// Entry precedes the id of an entry of the wiki.
	Entry Words = "entrada"
	// Page precedes the page of a list, from 1.
	Page Words = "página"
	// Before precedes the roll that a page of past rolls stops short of.
	Before Words = "antes"
	// Attributes is the screen at which a half-made character is taken up again.
	Attributes Words = "atributos"
)
