package paste

import (
	"slices"
	"strings"
)

// pairer gives each name its number. It reads clause by clause, since each may put its numbers
// before or after its names.
type pairer struct {
	lexicon
	entries []entry
	// first is the first entry of the clause; lineFirst, that of the line.
	first, lineFirst int
	// next holds what has been read for a name that is still to come.
	next                       entry
	numberFirst, attributeLast bool
	// attributeFirst is set once any name has had its attribute written before it.
	attributeFirst bool
	// awaitingNumber is set while the last entry of the previous clause has no number. wrapped is set
	// if that is because a line broke there.
	awaitingNumber, wrapped bool
}

// entries reads the names and numbers of one or more lines.
func (x lexicon) entries(tokens []token) []entry {
	x.spend(perToken * len(tokens))
	p := pairer{lexicon: x}
	tokens = x.openBrackets(tokens)
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(t token) bool { return t.kind == separator || t.kind == lineEnd })
		if end < 0 {
			end = len(tokens)
		}
		p.clause(tokens[:end])
		if kindAt(tokens, end) == lineEnd {
			shareLevels(p.entries[p.lineFirst:])
			p.lineFirst = len(p.entries)
		}
		tokens = tokens[min(end+1, len(tokens)):]
	}
	return p.entries
}

// openBrackets opens the brackets that hold entries of their own: "Destreza 8 (Sigilo 4, Nadar 2)".
func (x lexicon) openBrackets(tokens []token) []token {
	out := make([]token, 0, len(tokens))
	for _, t := range tokens {
		if t.kind != brackets || count(t.inner, number) == 0 || x.isBracketedFigure(t) || isFormula(t.inner) ||
			!slices.ContainsFunc(x.entries(t.inner), func(e entry) bool { return e.isSkill() && e.states() }) {
			out = append(out, t)
			continue
		}
		out = append(append(append(out, token{kind: separator}), t.inner...), token{kind: separator})
	}
	return out
}

// isFormula reports a sum with a name in it, as in "Destreza + Esquivar + 5".
func isFormula(tokens []token) bool {
	for i, t := range tokens {
		if t.kind == plus && kindAt(tokens, i+1) == word {
			return true
		}
	}
	return false
}

func (p *pairer) clause(tokens []token) {
	if len(tokens) == 0 {
		return
	}
	if at := p.trailingAmount(tokens); at > 0 {
		p.clause(tokens[:at])
		tokens = tokens[at:]
	}
	p.open(tokens)
	for len(tokens) > 0 {
		tokens = tokens[p.step(tokens):]
	}
	if p.next.figure.written() {
		p.entries = append(p.entries, entry{figure: p.next.figure})
	}
	p.next = entry{}
}

// trailingAmount returns where a number-first amount ends a name-first clause, as in "Pelea 3. 24 PV", or 0.
func (p *pairer) trailingAmount(tokens []token) int {
	at := len(tokens) - 2
	if before := kindAt(tokens, at-1); before != number && before != brackets || tokens[at].kind != number {
		return 0
	}
	if t := p.exact(tokens[at+1].text).term; t != hpTerm && t != xpTerm {
		return 0
	}
	return at
}

// open decides how a clause is laid out, from how it begins and ends.
func (p *pairer) open(tokens []token) {
	var last entry
	if n := len(p.entries); n > 0 {
		last = p.entries[n-1]
	}
	p.awaitingNumber = last.label != "" && !last.figure.written() && last.takesNumber()
	// An attribute alone on its line, above a list that puts its numbers first, is a heading.
	p.wrapped = p.awaitingNumber && (len(p.entries)-p.first > 1 || p.wrapped || last.isSkill() || last.term.isDerived())
	p.first = len(p.entries)
	end := tokens[len(tokens)-1]
	p.attributeLast = !p.attributeFirst && end.kind == brackets && p.attribute(source(end.inner)) != "" && tokens[0].kind != brackets
	p.numberFirst = !p.wrapped && p.leadsWithNumber(tokens)
}

func (e entry) takesNumber() bool {
	return !slices.Contains([]term{headingTerm, statusTerm, toughTerm, journeyTerm, specialityTerm}, e.term)
}

func (p *pairer) leadsWithNumber(tokens []token) bool {
	if m, n := p.nameAt(tokens, 0); m.term == headingTerm {
		tokens = tokens[n:]
	}
	var kinds []kind
	for _, t := range tokens {
		if t.kind == number || t.kind == word && (!fillers[t.key] || p.attribute(t.text) != "") {
			kinds = append(kinds, t.kind)
		}
	}
	return len(kinds) > 1 && kinds[0] == number && kinds[len(kinds)-1] == word
}

// last returns the latest entry of the clause, or nil.
func (p *pairer) last() *entry {
	if len(p.entries) == p.first {
		return nil
	}
	return &p.entries[len(p.entries)-1]
}

// current returns the entry that a mark is for: the latest, or else the one to come.
func (p *pairer) current() *entry {
	if last := p.last(); last != nil && last.term != headingTerm && !p.next.figure.written() {
		return last
	}
	if p.awaitingNumber && p.last() == nil && p.entries[p.first-1].figure.written() {
		return &p.entries[p.first-1]
	}
	return &p.next
}

// step reads what tokens begin with, and returns how many of them that took.
func (p *pairer) step(tokens []token) int {
	switch t := tokens[0]; t.kind {
	case word:
		return p.name(tokens)
	case quoted:
		p.add(entry{label: unquote(t.text), words: 1, literal: true})
	case money:
		p.spend(perEntry)
		p.entries = append(p.entries, entry{meaning: meaning{term: purseTerm}, figure: figure{text: t.text, numbers: []int{t.value}}})
	case colon:
		p.current().mayBeBlank = true
	case star:
		p.star(tokens)
	case tick:
		if kindAt(tokens, 1) == number && tokens[1].gap == "" {
			p.current().marks = tokens[1].value
			return 2
		}
		p.current().ticked = true
	default:
		if n := p.addedAttribute(tokens); n > 0 {
			return n
		}
		if f, n := p.figureAt(tokens); n > 0 {
			p.number(f, tokens[n:])
			return n
		}
		switch {
		case t.kind != brackets:
		case p.awaitingNumber && p.last() == nil && kindAt(tokens, 1) == number:
			p.bracketedWords(&p.entries[p.first-1], t)
		default:
			p.bracketedWords(p.current(), t)
		}
	}
	return 1
}

// name reads a run of words, and the formula after it if it names a derived value.
func (p *pairer) name(tokens []token) int {
	run := wordsAt(tokens, 0, len(tokens))
	n := len(run)
	hasConjunction := slices.ContainsFunc(run, func(t token) bool { return conjunctions[t.key] })
	for i, e := range p.splitNames(run) {
		last := p.last()
		switch {
		case e.term == yesTerm:
			p.current().ticked = true
		case e.term == noTerm:
			p.current().denied = true
		case e.term == specialityTerm && (last == nil || kindAt(tokens, n) == colon):
			p.next.starAfter = true
		case e.term == specialityTerm:
			last.starAfter = true
		case e.isAttribute() && p.isBaseOfLast(e) && (i > 0 || kindAt(tokens, n) == plus || kindAt(tokens, n+1) == plus):
			// "Sigilo D 4", "Sigilo: Destreza + 4"
		default:
			e.joined = i > 0 && hasConjunction
			p.add(e)
		}
	}
	last := p.last()
	if last == nil || p.numberFirst && last.term != damageTerm || last.figure.written() || !last.term.isDerived() {
		return n
	}
	for kindAt(tokens, n).endsLabel() || kindAt(tokens, n) == brackets && !p.isBracketedFigure(tokens[n]) {
		if isAttackNote(*last, tokens[n]) {
			last.notes = append(last.notes, tokens[n])
		}
		n++
	}
	if last.term == attackTerm && p.weaponWithBonus(tokens[n:]) {
		return n
	}
	read := p.formulaAt
	if last.term == damageTerm {
		read = damageAt
	}
	var length int
	last.figure, length = read(tokens[n:])
	return n + length
}

// isBaseOfLast reports the attribute of a skill that still waits for its number.
func (p *pairer) isBaseOfLast(attribute entry) bool {
	last := p.last()
	return last != nil && !last.figure.written() && last.isSkill() && p.r.Skill(last.trait.Name).Attribute == attribute.trait.Name
}

// addedAttribute returns the length of a skill's attribute added to its level, "+ Destreza" in
// "Sigilo 4 + Destreza = 13", or 0.
func (p *pairer) addedAttribute(tokens []token) int {
	last := p.last()
	if last == nil || last.isAttribute() || !last.figure.written() || tokens[0].kind != plus || kindAt(tokens, 1) != word {
		return 0
	}
	if p.attribute(tokens[1].text) == "" {
		return 0
	}
	return 2
}

// shareLevels gives one number to a list of skills: "Sigilo, Nadar y Buscar 3" or "3: Sigilo, Nadar".
func shareLevels(entries []entry) {
	wants := func(i int) bool {
		return i >= 0 && i < len(entries) && entries[i].isSkill() && !entries[i].mayBeBlank && !entries[i].figure.written()
	}
	for i, e := range entries {
		if !e.isSkill() || !e.figure.written() {
			continue
		}
		for j := i + 1; e.numberFirst && wants(j); j++ {
			entries[j].figure = e.figure
		}
		for j := i - 1; e.joined && wants(j); j-- {
			entries[j].figure = e.figure
		}
	}
}

// add takes a name, with whatever was read for it beforehand.
func (p *pairer) add(e entry) {
	p.spend(perEntry)
	if e.term != headingTerm {
		e.figure, e.attribute, e.ticked = p.next.figure, p.next.attribute, p.next.ticked
		e.starBefore, e.starAfter, e.notes = p.next.starBefore, p.next.starAfter, p.next.notes
		e.mayBeBlank, e.numberFirst = e.attribute != "", e.figure.written()
		p.next, p.attributeFirst = entry{}, p.attributeFirst || e.mayBeBlank
	}
	p.entries = append(p.entries, e)
}

func (p *pairer) number(f figure, rest []token) {
	last := p.last()
	p.spend(perEntry + 2*len(p.next.figure.text))
	if last != nil {
		p.spend(2 * len(last.figure.text))
	}
	switch {
	case p.numberFirst && len(rest) > 0 && (last == nil || !strings.HasPrefix(f.text, "(") || len(f.numbers) > 1):
		p.next.figure = p.next.figure.and(f)
	case last != nil && last.term == headingTerm && !f.odd:
		// The points that a section adds up to.
	case last != nil && (!last.figure.written() || !f.odd && !last.figure.odd || last.figure.odd && rangesPattern.MatchString(f.text)):
		last.figure = last.figure.and(f)
	case last == nil && p.awaitingNumber:
		p.entries[p.first-1].figure = f
	case last == nil && len(f.numbers) == 1 && p.first == p.lineFirst && count(rest, word) > 0 && count(rest, number) == 1:
		// The line's number in a list, as in "1 Físico 7".
	default:
		p.entries = append(p.entries, entry{figure: f})
	}
}
