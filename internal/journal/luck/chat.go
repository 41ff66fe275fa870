package luck

import (
	"slices"
	"strings"

	"cronista/internal/event"
	"cronista/internal/locale"
)

const (
	// chatDice is how many kinds of die a player gets a line for, unless the verdict names more.
	chatDice = 3
	// chatBytes is the room for players in one message of 4,096 characters, beside the method.
	chatBytes = 3300
)

// Chat words the report for a phone, in one message.
func (r Report) Chat(p locale.Printer) event.Text {
	method := strings.Join(r.Method(p), " ")
	if len(r.Players) == 0 {
		return event.Plain(method)
	}
	bold, plain := event.Style{Bold: true}, event.Style{}
	text := event.Text{}.Add("🍀 "+p.Text("luck.title"), bold)
	shown := r.fitting(p)
	for _, player := range shown {
		text = text.Add("\n\n", plain).Add(player.User.Name, bold).Add(r.afterName(p, player), plain)
	}
	if missing := len(r.Players) - len(shown); missing > 0 {
		text = text.Add("\n\n"+p.Text("luck.more_players", "N", missing), plain)
	}
	return text.Add("\n\n", plain).Add(method, event.Style{Italic: true})
}

// fitting returns the players for whom a message has room, in order. Those whose dice do not look
// like chance have the first claim on it.
func (r Report) fitting(p locale.Printer) []Player {
	room, fits := chatBytes, map[event.UserID]bool{}
	for _, unusual := range []bool{true, false} {
		for _, player := range r.Players {
			if player.Verdict.unusual() == unusual && room > 0 {
				room -= len("\n\n" + player.User.Name + r.afterName(p, player))
				fits[player.User.ID] = room >= 0
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(r.Players), func(player Player) bool { return !fits[player.User.ID] })
}

func (r Report) afterName(p locale.Printer, player Player) string {
	lines := []string{": " + player.VerdictText(p)}
	shown := min(max(chatDice, player.Drivers), mostNamed, len(player.Dice))
	for at := range shown {
		lines = append(lines, player.Line(p, at))
	}
	if more := len(player.Dice) - shown; more > 0 {
		lines = append(lines, p.Text("luck.die.more", "N", more))
	}
	return strings.Join(append(lines, r.Totals(p, player)), "\n")
}
