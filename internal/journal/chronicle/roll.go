package chronicle

import (
	"cmp"
	"strconv"
	"strings"

	"cronista/internal/event"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/told"
	"cronista/internal/locale"
)

// writeRoll writes one line that unfolds to show the dice. The anchor is inside, so a link opens it too.
// Package verify checks these words against the log.
func (b *book) writeRoll(pg *page, roll *told.Roll) {
	r, anchor := roll.Data, roll.Place().Anchor()
	if r == nil { // the number and nothing else, not even whether it was undone
		line := markdown.Link(b.say("chronicle.roll.secret")+" "+markdown.Escape(b.p.RollNumber(roll.N)), cmp.Or(b.proofHref(roll.N), "#"+anchor))
		pg.Add(markdown.Mark{Class: "unseen", ID: anchor}.Italic(line))
		return
	}
	class := "roll"
	switch {
	case roll.Undone:
		class += " undone"
	case r.Result.IsCritical():
		class += " critical"
	case r.Result != event.NoResult:
		class += " " + string(r.Result)
	}
	pg.Fold(markdown.Mark{Class: class}, b.rollLine(roll))

	stamp := markdown.Anchor(anchor) + markdown.Link(markdown.Escape(b.p.RollNumber(r.N)), "#"+anchor) +
		" · " + markdown.Markup(roll.Time.In(b.zone).Format("15:04"))
	if r.Secret && !roll.Secret {
		stamp += " · " + b.say("chronicle.roll.revealed")
	}
	if proof := b.proofHref(r.N); proof != "" {
		stamp += " · " + markdown.Link(b.say("chronicle.roll.proof"), proof)
	} else {
		stamp += " · " + b.say("chronicle.roll.command") + markdown.Markup(" "+strconv.Itoa(r.N))
	}
	var covered markdown.Markup // a tap on the line would only unfold it
	if event.Masked(r.Motive) != r.Motive {
		covered = markdown.Title(r.Motive)
	}
	pg.Add(lines(b.flag(b.sum(r), roll.SecretTerms), markdown.Escape(b.p.Remarks(r)), covered, stamp))
	pg.EndFold()
}

func (b *book) rollLine(roll *told.Roll) markdown.Label {
	r := roll.Data
	outcome := b.p.Outcome(r)
	if r.Result.IsCritical() || r.Result == event.Fumble {
		outcome += " " + locale.Icon(r.Result)
	}
	line := markdown.Plain(markdown.Join(" · ", locale.Roller(r, roll.By), b.p.What(r))) + ": <b>" + markdown.Plain(outcome) + "</b>"
	if roll.Undone {
		line = "<del>" + line + "</del> " + markdown.Plain(b.p.Text("chronicle.roll.undone"))
	}
	if roll.Highlighted {
		line += " ★"
	}
	if r.Manual {
		line += " ✋"
	}
	if roll.Secret {
		line += ` <i class="flag">` + markdown.Plain(b.hidden()) + "</i>"
	}
	if r.Motive != "" {
		line += " <i>" + markdown.Plain(event.Masked(r.Motive)) + "</i>"
	}
	return line
}

// sum writes a roll's dice and terms, with the dice that count in <kbd>.
func (b *book) sum(r *event.Roll) markdown.Markup {
	whole := b.p.Sum(r) + " = " + b.p.Score(r)
	dice := b.p.Sum(&event.Roll{Pools: r.Pools})
	before, after, found := strings.Cut(whole, dice)
	if !found || dice == "" {
		return markdown.Escape(whole)
	}
	// What comes before the dice is at most a bracket, and they hold only figures and signs.
	sum := []byte(before)
	inside := false
	for _, c := range []byte(dice) {
		switch {
		case c == '[':
			sum, inside = append(sum, "<kbd>"...), true
		case c == ']':
			sum, inside = append(sum, "</kbd>"...), false
		case c == ' ' && inside:
			sum = append(sum, "</kbd> <kbd>"...)
		default:
			sum = append(sum, c)
		}
	}
	rest, spaced := strings.CutPrefix(after, " ")
	if spaced {
		sum = append(sum, ' ')
	}
	return markdown.Markup(sum) + markdown.EscapeAfter(rest)
}
