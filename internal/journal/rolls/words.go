package rolls

import (
	"cronista/internal/event"
	"cronista/internal/journal/markdown"
	"cronista/internal/locale"
)

var bold = event.Style{Bold: true}

// Line words a roll in one line: "nº 12 · Winston · Escalar: ✅ éxito, 15 contra 15".
func Line(p locale.Printer, row Row) event.Text {
	number := event.Text{}.Add(p.RollNumber(row.N), bold)
	roll := row.Roll
	if roll == nil {
		return number.Add(" · "+p.Text("rolls.secret"), event.Style{})
	}
	line := headline(p, row)
	if roll.Result != event.NoResult {
		line += ", " + score(p, roll)
	}
	manual := ""
	if roll.Manual {
		manual = p.Text("roll.manual")
	}
	return number.Add(" · "+dotted(line, manual, flags(p, row)), event.Style{})
}

// Full words a roll with its dice, every term, who made it and when.
func Full(p locale.Printer, row Row) event.Text {
	when := p.DateTime(row.Time)
	if row.Session > 0 {
		when = dotted(p.Text("rolls.session", "N", row.Session), when)
	}
	roll := row.Roll
	if roll == nil {
		return Line(p, row).Add("\n"+when+"\n"+p.Text("rolls.secret_why"), event.Style{})
	}
	against, by := "", ""
	if roll.Result != event.NoResult {
		against = p.Score(roll)
	}
	if roll.Name != "" && row.By.Name != "" {
		by = p.Text("rolls.by", "Name", row.By.Name)
	}
	body := markdown.Join("\n", against, p.Sum(roll), remarks(p, row), motive(roll), dotted(by, when))
	return event.Text{}.Add("🎲 "+dotted(p.RollNumber(row.N), headline(p, row)), bold).Add("\n"+body, event.Style{})
}

func headline(p locale.Printer, row Row) string {
	roll := row.Roll
	return dotted(locale.Roller(roll, row.By), p.What(roll)) + ": " + markdown.Join(" ", locale.Icon(roll.Result), p.Outcome(roll))
}

// who names the character and, in brackets, the person who acted.
func who(row Row) string {
	if row.Roll.Name == "" || row.By.Name == "" {
		return locale.Roller(row.Roll, row.By)
	}
	return row.Roll.Name + " (" + row.By.Name + ")"
}

// score is the printer's Score without the difficulty's terms.
func score(p locale.Printer, roll *event.Roll) string {
	bare := event.Roll{Total: roll.Total, Rival: roll.Rival}
	if n, ok := roll.Difficulty(); ok {
		bare.Against = []event.Term{{Source: event.FromNumber, Value: n}}
	}
	return p.Score(&bare)
}

func remarks(p locale.Printer, row Row) string { return dotted(p.Remarks(row.Roll), flags(p, row)) }

// flags says whether a roll is or was secret, and whether it was undone.
func flags(p locale.Printer, row Row) string {
	var secrecy, undone string
	switch {
	case row.Secret:
		secrecy = p.Text("rolls.secret")
	case row.Roll.Secret:
		secrecy = p.Text("rolls.revealed")
	}
	if row.Undone {
		undone = p.Text("rolls.undone")
	}
	return dotted(secrecy, undone)
}

func motive(roll *event.Roll) string {
	if roll.Motive == "" {
		return ""
	}
	return "# " + event.Masked(roll.Motive)
}

func dotted(parts ...string) string { return markdown.Join(" · ", parts...) }
