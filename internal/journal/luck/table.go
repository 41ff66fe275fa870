package luck

import (
	"io"
	"strconv"

	"cronista/internal/journal/terminal"
	"cronista/internal/locale"
)

// Table writes the report for a terminal, with a row for each kind of die.
func (r Report) Table(w io.Writer, p locale.Printer) error {
	table := terminal.NewTable(w)
	if len(r.Players) > 0 {
		heading := r.playerCells(p.Text("luck.column.player"), p.Text("luck.column.rolls"),
			p.Text("luck.column.criticals"), p.Text("luck.column.fumbles"))
		table.Row(append(heading, p.Text("luck.column.die"), p.Text("luck.column.thrown"),
			p.Text("luck.column.mean"), p.Text("luck.column.expected"), p.Text("luck.column.verdict"))...)
		for _, player := range r.Players {
			r.writeRows(table, p, player)
		}
		table.Row()
	}
	for _, sentence := range r.Method(p) {
		table.Row(sentence)
	}
	return table.Flush()
}

func (r Report) writeRows(table terminal.Table, p locale.Printer, player Player) {
	cells := r.playerCells(player.User.Name, strconv.Itoa(player.Rolls), strconv.Itoa(player.Criticals), strconv.Itoa(player.Fumbles))
	for at, die := range player.Dice {
		table.Row(append(cells, die.Name(), strconv.Itoa(die.Count),
			p.Decimal(die.Mean(), 2), p.Decimal(die.Expected(), 2), player.verdictCell(p, at))...)
		cells = r.playerCells("", "", "", "")
	}
}

// playerCells returns the cells that open a row, without the columns that the game has no use for.
func (r Report) playerCells(name, rolls, criticals, fumbles string) []string {
	cells := []string{name, rolls}
	if r.HasCriticals {
		cells = append(cells, criticals)
	}
	if r.HasFumbles {
		cells = append(cells, fumbles)
	}
	return cells
}

// verdictCell has the verdict in a player's first row, and marks the rows of its other drivers.
func (pl Player) verdictCell(p locale.Printer, at int) string {
	switch {
	case at == 0 && pl.Verdict == Uneven:
		return pl.VerdictText(p) + "; " + pl.why(p, pl.Dice[at])
	case at == 0:
		return pl.VerdictText(p)
	case at < pl.Drivers:
		return pl.why(p, pl.Dice[at])
	default:
		return ""
	}
}
