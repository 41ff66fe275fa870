package paste

import "slices"

// tally counts what a line holds, to judge what kind of line it is.
type tally struct {
	// stated counts the known names that have a number; attributes and skills are among them.
	stated, attributes, skills int
	feats                      int
	// unknownWords counts the words outside any known name, and longestUnknown is their longest run.
	unknownWords, longestUnknown int
	// bareNames counts the unknown names that have no number, and bareWords their words.
	bareNames, bareWords int
	// customs counts the unknown names whose number could be a skill's.
	customs int
	heading bool
	// oddNumber is set by a number that no skill could have, such as a year or a height.
	oddNumber bool
}

// onlyStats reports a line with nothing unknown in it but custom skills.
func (t tally) onlyStats() bool {
	return t.bareNames == 0 && !t.oddNumber && t.unknownWords <= 2*t.stated
}

func (x lexicon) tally(tokens []token) tally {
	var t tally
	entries := x.entries(tokens)
	for _, e := range entries {
		switch {
		case e.states() && !e.guessed || e.term.isDerived() && e.figure.written():
			t.count(e)
		case e.states():
			t.count(e)
			t.unknownWords++
		case e.term == toughTerm || e.term == journeyTerm:
			t.feats++
		case e.known() && !e.guessed || e.attribute != "":
			t.oddNumber = t.oddNumber || e.figure.odd
		default:
			t.countUnknown(e, x.r.Options.SkillMax)
		}
	}
	if t.unknownWords > 0 {
		t.feats = 0
	}
	t.heading = len(entries) > 0 && entries[0].term == headingTerm && t.bareNames == 0
	return t
}

func (t *tally) count(e entry) {
	t.stated++
	switch {
	case e.isAttribute():
		t.attributes++
	case e.isSkill() || !e.known():
		t.skills++
	}
}

func (t *tally) countUnknown(e entry, skillMax int) {
	t.unknownWords, t.longestUnknown = t.unknownWords+e.words, max(t.longestUnknown, e.words)
	switch {
	case !e.figure.written():
		t.bareNames, t.bareWords = t.bareNames+1, t.bareWords+e.words
	case len(e.figure.numbers) == 0 || slices.Max(e.figure.numbers) > skillMax:
		t.oddNumber = true
	case isCapital(e.label):
		t.customs++
	}
}

// isProse tells a sentence of the story, whose numbers mean nothing, from names and numbers.
func (x lexicon) isProse(tokens []token) bool {
	const wordsPerEntry = 3
	if m, n := x.nameAt(tokens, 0); m.term == attackTerm && kindAt(tokens, n) == colon && x.weaponWithBonus(tokens[n+1:]) {
		return false
	}
	t := x.tally(tokens)
	words, long := count(tokens, word), t.longestUnknown > longestCustomName
	switch {
	case t.heading || t.unknownWords == 0 && t.stated > 0 || !long && (count(tokens, diceRoll) > 0 || t.stated > 0 && hasFigures(tokens)):
		return false
	case t.stated+t.customs > 1:
		return t.unknownWords > wordsPerEntry*(t.stated+t.customs) && (long || t.bareNames > 0)
	case t.stated == 1:
		return long || t.bareWords > 1
	case count(tokens, oddNumber) > 0:
		return true
	case count(tokens, number) == 0:
		return t.unknownWords > 2 || t.unknownWords > 0 && (words > 3 || kindAt(tokens, 1) == colon && words > 1)
	default:
		// "Tiene 2 hermanos" opens with a filler, which no skill does.
		return long || t.oddNumber && words > 1 || t.bareNames > 0 || t.unknownWords > 0 && t.customs == 0 && fillers[tokens[0].key]
	}
}

// statsStart returns where the names and numbers begin on a line that may open with other text,
// such as a character's name, or -1.
func (x lexicon) statsStart(tokens []token) int {
	for i, t := range tokens {
		if t.kind != word {
			continue
		}
		m, n := x.nameAt(tokens, i)
		if m.term == headingTerm && (kindAt(tokens, i+n) == colon || kindAt(tokens, i+n) == brackets || x.pairAt(tokens, i+n)) {
			return i
		}
		if x.pairAt(tokens, i) {
			return x.extendStatsBack(tokens, i)
		}
		if at := numberBefore(tokens, i, n); at >= 0 && (m.isAttribute() || m.term.isDerived() && x.opensBlock(tokens[at:])) {
			return at
		}
	}
	return -1
}

// pairAt reports a known name with its number at i. A letter needs another pair after it, or
// "Walther P38" would be an attribute.
func (x lexicon) pairAt(tokens []token, i int) bool {
	m, n := x.nameAt(tokens, i)
	if !m.term.hasNumber() {
		return false
	}
	at := i + n
	for kindAt(tokens, at).endsLabel() || kindAt(tokens, at) == plus ||
		kindAt(tokens, at) == brackets && !x.isBracketedFigure(tokens[at]) {
		at++
	}
	if k := kindAt(tokens, at); k != number && k != money && k != brackets && (k != diceRoll || m.term != damageTerm) {
		return false
	}
	if len(tokens[i].key) > 1 || n > 1 {
		return true
	}
	const lookahead = 12
	return x.tally(tokens[i:min(i+lookahead, len(tokens))]).stated > 1 || i == 0 && kindAt(tokens, at+1) == lineEnd
}

// numberBefore returns the place of a number written before the name at i, as in "9 de Físico", or -1.
func numberBefore(tokens []token, i, length int) int {
	if len(tokens[i].key) == 1 || kindAt(tokens, i+length) == word && !conjunctions[tokens[i+length].key] {
		return -1
	}
	if i--; i > 0 && fillers[tokens[i].key] {
		i--
	}
	if kindAt(tokens, i) != number {
		return -1
	}
	return i
}

// extendStatsBack moves the start of the stats back over what belongs to them: a letter in brackets, a
// misspelt name with its number, or the first number of a list that puts its numbers first.
func (x lexicon) extendStatsBack(tokens []token, at int) int {
	if kindAt(tokens, at-1) == brackets && x.attribute(source(tokens[at-1].inner)) != "" {
		return at - 1
	}
	i := at - 1
	if kindAt(tokens, i) == separator {
		i--
	}
	if kindAt(tokens, i) != number {
		return at
	}
	if entries := x.entries(tokens[at:]); i == at-1 && len(entries) > 1 && !entries[len(entries)-1].figure.written() && entries[len(entries)-1].term == traitTerm ||
		i == at-1 && x.opensBlock(tokens[i:]) && kindAt(tokens, i-1) != word {
		return i
	}
	if i--; kindAt(tokens, i) == colon {
		i--
	}
	if kindAt(tokens, i) == word && x.find(tokens[i].text).isAttribute() {
		return i
	}
	return at
}
