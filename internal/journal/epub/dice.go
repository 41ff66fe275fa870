package epub

import (
	"cmp"
	"slices"
	"strconv"

	"cronista/internal/journal/told"
	"cronista/internal/locale"
)

// roll returns the session's roll n, or nil.
func (pg *page) roll(n int) *told.Roll {
	if n == 0 || pg.session == nil {
		return nil
	}
	at, found := slices.BinarySearchFunc(pg.session.Rolls, n, func(r *told.Roll, n int) int { return cmp.Compare(r.N, n) })
	if !found {
		return nil
	}
	return pg.session.Rolls[at]
}

// noteRoll makes a note of a roll that a post mentions, and returns the reference.
func (pg *page) noteRoll(roll *told.Roll) markup {
	pg.noted[roll.N] = true
	return pg.noteDice(pg.rollLine(roll))
}

func (pg *page) noteDice(content markup) markup {
	return element("sup", "", pg.note(&pg.dice, markup(strconv.Itoa(pg.dice.count+1)), content))
}

// writeDice makes one note of the lines that have none yet, and hangs it on the paragraph before them.
func (pg *page) writeDice(all []told.Line) {
	var content []markup
	for _, next := range all {
		switch line := next.(type) {
		case *told.Roll:
			if !pg.noted[line.N] {
				content = append(content, pg.rollLine(line))
			}
		case *told.Effect:
			content = append(content, element("p", "effect", pg.flag(escape(line.Text), line.Secret)))
		}
	}
	if len(content) == 0 {
		return
	}
	if pg.mark == 0 {
		pg.paragraphs(paragraph{inner: pg.say("epub.dice"), class: "remark"})
	}
	pg.annotate(pg.noteDice(join("", content...)))
}

// rollLine gives a roll's verdict, and under it the dice. Its number is what /auditar takes.
func (pg *page) rollLine(roll *told.Roll) markup {
	r, number := roll.Data, escape(pg.p.RollNumber(roll.N))
	if r == nil {
		return element("p", "effect", pg.say("chronicle.roll.secret")+" "+number)
	}
	line := join(" · ", escape(locale.Roller(r, roll.By)), escape(pg.p.What(r))) + ": " + element("b", "", escape(pg.p.Outcome(r)))
	if roll.Undone {
		line = element("s", "", line) + " " + pg.say("chronicle.roll.undone")
	}
	line = join(" — ", pg.flag(line, roll.Secret), element("i", "", pg.motive(r.Motive)))
	sum := pg.flag(escape(pg.p.Sum(r)+" = "+pg.p.Score(r)), roll.SecretTerms)
	return element("p", "", line+"<br/>"+element("small", "", join(" · ", sum, escape(pg.p.Remarks(r)), number)))
}

// motive returns a roll's motive for its note, which is then where a spoiler in it leads back to.
func (pg *page) motive(stored string) markup {
	pg.citing = pg.fileOfNotes(&pg.dice)
	defer func() { pg.citing = fileOf(pg.name) }()
	return pg.title(stored)
}
