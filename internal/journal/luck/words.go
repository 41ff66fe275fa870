package luck

import (
	"slices"
	"strconv"
	"strings"

	"cronista/internal/locale"
)

// mostNamed is how many of its drivers a verdict names. It counts the others.
const mostNamed = 5

// VerdictText words a player's verdict, with the dice that drive it.
func (pl Player) VerdictText(p locale.Printer) string {
	var names []string
	for _, die := range pl.Dice[:min(pl.Drivers, mostNamed)] {
		names = append(names, die.Name())
	}
	if pl.Drivers > mostNamed {
		names = append(names, p.Text("luck.die.others", "N", pl.Drivers-mostNamed))
	}
	return p.Text([...]string{
		TooFew: "luck.verdict.too_few", Chance: "luck.verdict.chance", High: "luck.verdict.high",
		Low: "luck.verdict.low", Uneven: "luck.verdict.uneven",
	}[pl.Verdict], "Dice", p.List(names))
}

// Name returns the die's notation: "d10".
func (d Die) Name() string { return "d" + strconv.Itoa(d.Sides()) }

// Summary words a die's average beside a fair one's.
func (d Die) Summary(p locale.Printer) string { return summary(p, []Die{d}) }

// summary words the average of some kinds of die, taken together, beside that of fair ones.
func summary(p locale.Printer, dice []Die) string {
	count, sum, expected := 0, 0.0, 0.0
	for _, die := range dice {
		count += die.Count
		sum += float64(die.Count) * die.Mean()
		expected += float64(die.Count) * die.Expected()
	}
	return p.Text("luck.die.mean", "N", count, "Die", p.List(runs(dice)),
		"Mean", p.Decimal(sum/float64(count), 1), "Expected", p.Decimal(expected/float64(count), 1))
}

// runs names dice in order of size, with consecutive sizes as one: "d6", "d21–d40".
func runs(dice []Die) []string {
	dice = slices.SortedFunc(slices.Values(dice), func(a, b Die) int { return a.Sides() - b.Sides() })
	var names []string
	first := 0
	for i, die := range dice {
		if i+1 < len(dice) && dice[i+1].Sides() == die.Sides()+1 {
			continue
		}
		name := die.Name()
		if i > first {
			name = dice[first].Name() + "–" + name
		}
		names, first = append(names, name), i+1
	}
	return names
}

// Line is the Summary of Dice[at] and, if it drives the verdict, a word on that.
func (pl Player) Line(p locale.Printer, at int) string {
	if at >= pl.Drivers {
		return pl.Dice[at].Summary(p)
	}
	return pl.Dice[at].Summary(p) + "; " + pl.why(p, pl.Dice[at])
}

// why marks a die as a driver. An average does not show what is uneven, so there it gives a face.
func (pl Player) why(p locale.Printer, driver Die) string {
	if pl.Verdict != Uneven {
		return p.Text("luck.die.drives")
	}
	face, times := driver.oddest()
	return p.Text("luck.die.oddest", "Face", face, "N", times,
		"Expected", p.Decimal(float64(driver.Count)/float64(driver.Sides()), 1))
}

// Lines words all of Dice[from:]. The first so many get a Line each. Of the rest, the drivers share
// one line and the others another.
func (pl Player) Lines(p locale.Printer, from, most int) []string {
	var lines []string
	end := min(from+most, len(pl.Dice))
	for at := from; at < end; at++ {
		lines = append(lines, pl.Line(p, at))
	}
	if end < pl.Drivers {
		lines = append(lines, summary(p, pl.Dice[end:pl.Drivers])+"; "+p.Text("luck.die.drives"))
	}
	if others := pl.Dice[max(end, pl.Drivers):]; len(others) > 0 {
		lines = append(lines, summary(p, others))
	}
	return lines
}

// Totals counts a player's rolls, and their criticals and fumbles if the game has them.
func (r Report) Totals(p locale.Printer, pl Player) string {
	totals := []string{p.Text("luck.rolls", "N", pl.Rolls)}
	if r.HasCriticals {
		totals = append(totals, p.Text("luck.criticals", "N", pl.Criticals))
	}
	if r.HasFumbles {
		totals = append(totals, p.Text("luck.fumbles", "N", pl.Fumbles))
	}
	return strings.Join(totals, " · ")
}
