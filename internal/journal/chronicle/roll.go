package chronicle

import (
	"cmp"
	"strconv"
	"strings"

	"cronista/internal/event"
	"cronista/internal/journal/markdown"
	"cronista/internal/locale"
)

// rollNumber returns 0 for an item that is no roll.
func (it *item) rollNumber() int {
	switch roll := it.Data.(type) {
	case *event.Roll:
		return roll.N
	case *event.SecretRoll:
		return roll.N
	default:
		return 0
	}
}

// writeRoll writes one line that unfolds to show the dice. The anchor is inside, so a link opens it too.
func (b *book) writeRoll(pg *page, next *item, r *event.Roll) {
	class, undone := "roll", b.undone(next)
	switch {
	case undone != "":
		class += " undone"
	case r.Result.IsCritical():
		class += " critical"
	case r.Result != event.NoResult:
		class += " " + string(r.Result)
	}
	pg.Fold(markdown.Mark{Class: class}, b.rollLine(next, r, undone))

	anchor := markdown.RollAnchor(r.N)
	stamp := markdown.Anchor(anchor) + markdown.Link(markdown.Escape(b.p.RollNumber(r.N)), "#"+anchor) +
		" · " + markdown.Markup(next.Time.In(b.zone).Format("15:04"))
	if r.Secret && !next.Secret {
		stamp += " · " + b.say("chronicle.roll.revealed")
	}
	if proof := b.proofHref(r.N); proof != "" {
		stamp += " · " + markdown.Link(b.say("chronicle.roll.proof"), proof)
	} else {
		stamp += " · " + b.say("chronicle.roll.command") + markdown.Markup(" "+strconv.Itoa(r.N))
	}
	sum := b.flag(b.sum(r), next.npc && !next.Secret && !r.Veiled && len(r.Terms)+len(r.Steps) > 0)
	pg.Add(markdown.Join("\\\n", sum, markdown.Escape(b.p.Remarks(r)), stamp))
	pg.EndFold()
}

func (b *book) rollLine(next *item, r *event.Roll, undone string) markdown.Label {
	outcome := b.p.Outcome(r)
	if r.Result.IsCritical() || r.Result == event.Fumble {
		outcome += " " + locale.Icon(r.Result)
	}
	line := markdown.Plain(markdown.Join(" · ", locale.Roller(r, next.By), b.p.What(r))) + ": <b>" + markdown.Plain(outcome) + "</b>"
	if undone != "" {
		line = "<del>" + line + "</del> " + markdown.Plain(undone)
	}
	if b.log.Highlighted(next.Action) && !next.inPost {
		line += " ★"
	}
	if r.Manual {
		line += " ✋"
	}
	if next.Secret {
		line += ` <i class="flag">` + markdown.Plain(b.hidden()) + "</i>"
	}
	if r.Motive != "" {
		line += " <i>" + markdown.Plain(r.Motive) + "</i>"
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

// writeSecretRoll gives the number and nothing else, not even whether it was undone.
func (b *book) writeSecretRoll(pg *page, r *event.SecretRoll) {
	anchor := markdown.RollAnchor(r.N)
	line := markdown.Link(markdown.Escape(b.secretRoll(r)), cmp.Or(b.proofHref(r.N), "#"+anchor))
	pg.Add(markdown.Mark{Class: "unseen", ID: anchor}.Italic(line))
}

func (b *book) secretRoll(r *event.SecretRoll) string {
	return b.p.Text("chronicle.roll.secret") + " " + b.p.RollNumber(r.N)
}

// undone words the mark on a roll that was undone, or returns "".
func (b *book) undone(roll *item) string {
	if !b.log.Undone(roll.Action) {
		return ""
	}
	return b.p.Text("chronicle.roll.undone")
}

// rollMomentText tells a roll on its character's page: "Escalar: crítico, 31 contra 15 (media) — el muro".
func rollMomentText(p locale.Printer, r *event.Roll) string {
	return markdown.Join(" — ", p.What(r)+": "+p.Outcome(r)+", "+p.Score(r), r.Motive)
}
