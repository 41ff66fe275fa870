package paste

import (
	"regexp"
	"strings"

	"cronista/internal/names"
)

var (
	lastWords  = regexp.MustCompile(`\pL[\pL ./]*$`)
	firstWords = regexp.MustCompile(`^/? ?\pL[\pL ./]*`)
	hyphenated = regexp.MustCompile(`\pL[-‐]$`)
	// openEnded is a line that stops in the middle of a formula, or before the name that a letter is for.
	openEnded = regexp.MustCompile(`(?: \+|^\*?\(\pL\pL?\)|\(\pL\pL?\) \pL.* \*?\(\pL\pL?\))$`)
	// endsBeforeName is a line that puts its numbers first and stops after one.
	endsBeforeName = regexp.MustCompile(`\d \pL[\pL /]*[,;] \d+$`)
	// formulaEnd is a line that can only be the end of a formula.
	formulaEnd = regexp.MustCompile(`^(?:[x×] ?\d(?:$| ?=| \p{Lu}\pL+:)|= ?\d|\+ ?1o\dd10)`)
)

// unwrap joins the lines that a page's margin has broken in the middle of a word or of a name.
func (x lexicon) unwrap(lines []line) []line {
	const longestJoined = 2000
	var out []line
	for _, l := range lines {
		if n := len(out) - 1; n >= 0 && len(out[n].text) < longestJoined && !isCardHeader(out[n].raw) {
			if text, ok := x.join(out[n].text, l.text); ok {
				out[n] = line{text, rawJoin(out[n].raw, l.raw)}
				continue
			}
		}
		out = append(out, l)
	}
	return out
}

func rawJoin(above, below string) string {
	if hyphenated.MatchString(ending(above)) {
		return strings.TrimRight(above, "-‐") + below
	}
	return above + "\n" + below
}

func (x lexicon) join(above, below string) (string, bool) {
	if above == "" || below == "" {
		return "", false
	}
	x.spend(2*perLine + 2*len(above))
	head := strings.Fields(names.Key(firstWords.FindString(below)))
	switch {
	case formulaEnd.MatchString(below), x.isOpenEnded(above):
		return above + " " + below, true
	case len(head) == 0:
		return above + " " + below, x.isBrokenValue(above, below)
	case endsBeforeName.MatchString(ending(above)):
		return above + " " + below, true
	case hyphenated.MatchString(ending(above)):
		stem := strings.TrimRight(above, "-‐")
		return stem + below, !isCapital(below) || x.isBrokenName(stem, head, "")
	case x.isBrokenName(above, head, " "):
		return above + " " + below, true
	case x.isBrokenName(above, head, ""):
		return above + below, true
	}
	// A name that the ruleset lacks, as in "Sigilo 4 Juegos de" and "azar 3".
	tail := strings.Fields(lastWords.FindString(ending(above)))
	return above + " " + below, len(tail) > 1 && linkWords[tail[len(tail)-1]] && strings.ContainsAny(above, "0123456789,:")
}

func (x lexicon) isOpenEnded(text string) bool {
	if !strings.ContainsAny(text[len(text)-1:], "+)") {
		return false
	}
	x.spend(perCleanedByte * len(text))
	return openEnded.MatchString(text)
}

// ending returns the last bytes of a line, enough to hold any name that the next line completes.
func ending(text string) string { return strings.ToValidUTF8(text[max(len(text)-80, 0):], "") }

// isBrokenValue reports a line break between a skill and its number, where the skill is also a label, as Historia is.
func (x lexicon) isBrokenValue(above, below string) bool {
	tail := strings.Fields(lastWords.FindString(strings.TrimRight(ending(above), ": ")))
	if len(tail) == 0 || !startsWithDigit(below) {
		return false
	}
	t, _ := vocabulary().Exact(tail[len(tail)-1])
	return t.isField() && x.exact(tail[len(tail)-1]).isSkill() && !x.isProse(x.tokenize(below))
}

// isBrokenName reports whether the end of a line and the first words of the next make a known name.
func (x lexicon) isBrokenName(above string, head []string, glue string) bool {
	tail := strings.Fields(names.Key(lastWords.FindString(ending(above))))
	for from := max(len(tail)-longestName+1, 0); from < len(tail); from++ {
		start := strings.Join(tail[from:], " ")
		for to := 1; to <= min(len(head), longestName-len(tail)+from); to++ {
			end := strings.Join(head[:to], " ")
			if m := x.exact(start + glue + end); m.known() && x.fullName(start+glue+end).known() && !x.standsAlone(start, end, m) ||
				x.namesGift(start+glue+end) {
				return true
			}
		}
	}
	return false
}

// standsAlone reports a heading above a name that is whole without it: "Armas", "Cuerpo a cuerpo 3".
func (x lexicon) standsAlone(start, end string, joined meaning) bool {
	return x.fullName(start).known() && x.fullName(end).known() && joined.term != traitTerm && !joined.term.isDerived()
}
