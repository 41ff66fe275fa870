package verify

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"cronista/internal/event"
	"cronista/internal/journal/markdown"
	"cronista/internal/locale"
)

// rollWords knows what a chronicle may say of a roll. It compares words, figures and signs, in their
// order, and not punctuation, the hour or the notes on who may see it.
type rollWords struct {
	p     locale.Printer
	notes []string
}

func newRollWords(p locale.Printer) rollWords {
	w := rollWords{p: p}
	for _, id := range []string{"chronicle.hidden.gm", "chronicle.hidden.player", "chronicle.roll.revealed", "chronicle.roll.proof"} {
		w.notes = append(w.notes, bare(p.Text(id)))
	}
	return w
}

// RollLine words a roll for a list, after its number: "Winston · Escalar: éxito, 15 contra 15 — el muro".
// r is nil for a secret roll.
func RollLine(p locale.Printer, r *event.Roll, by event.User, undone bool) string {
	if r == nil {
		return p.Text("chronicle.roll.secret")
	}
	line := markdown.Join(" · ", locale.Roller(r, by), p.What(r)) + ": " + p.Outcome(r)
	if r.Result != event.NoResult {
		line += ", " + p.Score(r)
	}
	return markdown.Join(" — ", markdown.Join(" · ", line, undoneMark(p, undone)), event.Masked(r.Motive))
}

func undoneMark(p locale.Printer, undone bool) string {
	if !undone {
		return ""
	}
	return p.Text("chronicle.roll.undone")
}

func (w rollWords) line(roll loggedRoll, undone bool) string {
	return RollLine(w.p, roll.data, roll.by, undone)
}

// tells reports whether a text is a roll in full, with its dice.
func (w rollWords) tells(text string, roll loggedRoll, undone bool) bool {
	p, r, number := w.p, roll.data, w.p.RollNumber(roll.Roll)
	if r == nil {
		return w.gist(text) == w.gist(w.line(roll, undone), number)
	}
	icon := ""
	if r.Result.IsCritical() || r.Result == event.Fumble {
		icon = locale.Icon(r.Result)
	}
	// A motive that has a spoiler is given again among the dice, where it can be tapped.
	motive, covered := event.Masked(r.Motive), ""
	if motive != r.Motive {
		covered = event.Unmarked(r.Motive, event.Style{}).String()
	}
	return w.gist(text) == w.gist(locale.Roller(r, roll.by), p.What(r), p.Outcome(r), icon, undoneMark(p, undone), motive,
		p.Sum(r), p.Score(r), p.Remarks(r), covered, number)
}

// mentions reports whether a text is one of those that link to a roll: in a list, in the post that
// asked for it, in a recap or on its character's page.
func (w rollWords) mentions(text string, roll loggedRoll, undone bool) bool {
	p, r, number, said := w.p, roll.data, w.p.RollNumber(roll.Roll), w.gist(text)
	forms := [][]string{{number, w.line(roll, undone)}}
	if r == nil {
		forms = append(forms, []string{w.line(roll, undone), number})
	} else {
		forms = append(forms,
			[]string{p.Outcome(r), undoneMark(p, undone)},
			[]string{locale.Roller(r, roll.by), p.What(r), p.Outcome(r), event.Masked(r.Motive)},
			[]string{p.What(r), p.Outcome(r), p.Score(r), event.Masked(r.Motive)})
	}
	return slices.ContainsFunc(forms, func(form []string) bool { return said == w.gist(form...) })
}

var hour = regexp.MustCompile(`\d\d:\d\d`)

// gist returns what is compared of some text.
func (w rollWords) gist(parts ...string) string {
	text := bare(hour.ReplaceAllString(strings.Join(parts, " "), " "))
	for _, note := range w.notes {
		text = strings.ReplaceAll(text, note, " ")
	}
	// The page has each die of "[3 4]" in a box of its own.
	return strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "] [", " ")
}

func bare(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		telling := unicode.In(r, unicode.L, unicode.N, unicode.So, unicode.Sm) || strings.ContainsRune("[]!", r)
		return !telling || strings.ContainsRune("=★✋🎲\ufffd", r)
	}), " ")
}
