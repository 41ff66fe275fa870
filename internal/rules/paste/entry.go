package paste

import (
	"slices"
	"strings"
)

// entry is one name on a sheet with all that is written for it. A number with no name is one too.
type entry struct {
	label string
	words int
	meaning
	figure figure
	// attribute is the one written beside a skill, as in "(I) Runas".
	attribute string
	notes     []token
	marks     int
	// starBefore and starAfter are kept apart because a form prints one before a restricted skill.
	starBefore, starAfter bool
	ticked, denied        bool
	// slot marks a name written as on a form, where it may be left blank.
	slot    bool
	literal bool
}

func newEntry(words []token, m meaning) entry {
	return entry{label: source(words), words: len(words), meaning: m}
}

func (e entry) text() string { return strings.TrimSpace(e.label + " " + e.figure.text) }

// states reports a known name with a number.
func (e entry) states() bool {
	return len(e.figure.numbers) > 0 && (e.known() && !e.term.isField() || e.attribute != "")
}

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
	// carried is set while the last entry of the previous clause waits for its number.
	carried bool
}

// entries reads the names and numbers of one or more lines.
func (x lexicon) entries(tokens []token) []entry {
	p := pairer{lexicon: x}
	tokens = x.unbracket(tokens)
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(t token) bool { return t.kind == separator || t.kind == lineEnd })
		if end < 0 {
			end = len(tokens)
		}
		p.clause(tokens[:end])
		if kindAt(tokens, end) == lineEnd {
			p.lineFirst = len(p.entries)
		}
		tokens = tokens[min(end+1, len(tokens)):]
	}
	return p.entries
}

// unbracket opens the brackets that hold entries of their own: "Destreza 8 (Sigilo 4, Nadar 2)".
func (x lexicon) unbracket(tokens []token) []token {
	var out []token
	for _, t := range tokens {
		if t.kind != brackets || count(t.inner, number) == 0 || x.isAside(t) ||
			!slices.ContainsFunc(x.entries(t.inner), func(e entry) bool { return e.isSkill() && e.states() }) {
			out = append(out, t)
			continue
		}
		out = append(append(append(out, token{kind: separator}), t.inner...), token{kind: separator})
	}
	return out
}

func (p *pairer) clause(tokens []token) {
	if len(tokens) == 0 {
		return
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

// open settles how a clause is laid out, from how it begins and ends.
func (p *pairer) open(tokens []token) {
	var last entry
	if n := len(p.entries); n > 0 {
		last = p.entries[n-1]
	}
	p.carried = last.label != "" && !last.figure.written() && last.takesNumber()
	// A name alone on its line, above a list that puts its numbers first, is a heading.
	wrapped := p.carried && len(p.entries)-p.first > 1
	p.first = len(p.entries)
	end := tokens[len(tokens)-1]
	p.attributeLast = end.kind == brackets && p.attribute(source(end.inner)) != "" && tokens[0].kind != brackets
	p.numberFirst = !wrapped && p.leadsWithNumber(tokens)
}

func (e entry) takesNumber() bool {
	return !slices.Contains([]term{headingTerm, statusTerm, toughTerm, journeyTerm, specialityTerm}, e.term)
}

func (p *pairer) leadsWithNumber(tokens []token) bool {
	if m, n := p.opening(wordsAt(tokens, 0, longestName)); m.term == headingTerm {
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
	if p.carried && p.last() == nil && p.entries[p.first-1].figure.written() {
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
		p.entries = append(p.entries, entry{meaning: meaning{term: purseTerm}, figure: figure{text: t.text, numbers: []int{t.value}}})
	case colon:
		p.current().slot = true
	case star:
		p.star(tokens)
	case tick:
		if kindAt(tokens, 1) == number && tokens[1].gap == "" {
			p.current().marks = tokens[1].value
			return 2
		}
		p.current().ticked = true
	default:
		if f, n := p.figureAt(tokens); n > 0 {
			p.number(f, tokens[n:])
			return n
		}
		if t.kind == brackets {
			p.aside(t)
		}
	}
	return 1
}

func (p *pairer) name(tokens []token) int {
	run := wordsAt(tokens, 0, len(tokens))
	n := len(run)
	for _, e := range p.labels(run) {
		switch {
		case e.term == yesTerm:
			p.current().ticked = true
		case e.term == noTerm:
			p.current().denied = true
		case e.term == specialityTerm && (p.last() == nil || kindAt(tokens, n) == colon):
			p.next.starAfter = true
		case e.term == specialityTerm:
			p.last().starAfter = true
		default:
			p.add(e)
		}
	}
	last := p.last()
	if last == nil || p.numberFirst || last.figure.written() {
		return n
	}
	at := n
	for ; kindAt(tokens, at) == colon || kindAt(tokens, at) == cell || kindAt(tokens, at) == brackets && !p.isAside(tokens[at]); at++ {
	}
	if last.term.isDerived() {
		var length int
		last.figure, length = p.formulaAt(tokens[at:])
		return at + length
	}
	// In "Sigilo: Destreza + 4", the attribute is part of the skill's figure.
	if skill := p.r.Skill(last.trait.Name); skill != nil && kindAt(tokens, at) == word && p.attribute(tokens[at].text) == skill.Attribute &&
		(kindAt(tokens, at+1) == plus || kindAt(tokens, at+1) == number && kindAt(tokens, at+2) == plus) {
		return at + 1
	}
	return n
}

// add takes a name, with whatever was read for it beforehand.
func (p *pairer) add(e entry) {
	if e.term != headingTerm {
		e.figure, e.attribute, e.ticked = p.next.figure, p.next.attribute, p.next.ticked
		e.starBefore, e.starAfter, e.notes = p.next.starBefore, p.next.starAfter, p.next.notes
		e.slot = e.attribute != ""
		p.next = entry{}
	}
	p.entries = append(p.entries, e)
}

func (p *pairer) number(f figure, rest []token) {
	last := p.last()
	switch {
	case p.numberFirst && len(rest) > 0 && (last == nil || !strings.HasPrefix(f.text, "(") || len(f.numbers) > 1):
		p.next.figure = p.next.figure.and(f)
	case last != nil && last.term == headingTerm && !f.odd:
		// The points that a section adds up to.
	case last != nil && (!last.figure.written() || !f.odd && !last.figure.odd):
		last.figure = last.figure.and(f)
	case last == nil && p.carried:
		p.entries[p.first-1].figure = f
	case last == nil && len(f.numbers) == 1 && p.first == p.lineFirst && count(rest, word) > 0 && count(rest, number) == 1:
		// The line's number in a list, as in "1 Físico 7".
	default:
		p.entries = append(p.entries, entry{figure: f})
	}
}

func (p *pairer) star(tokens []token) {
	hugsNext := len(tokens) > 1 && tokens[0].gap != "" && tokens[1].gap == "" && (tokens[1].kind == word || tokens[1].kind == brackets)
	if e := p.current(); e == &p.next || hugsNext {
		p.next.starBefore = true
	} else {
		e.starAfter = true
	}
}

// aside reads brackets with words in them.
func (p *pairer) aside(t token) {
	e, text := p.current(), source(t.inner)
	if last := p.last(); last != nil && (last.term == headingTerm || last.term.isDerived()) && p.attribute(text) == "" {
		return
	}
	switch m := p.exact(text); {
	case len(t.inner) == 0 || m.term == statusTerm:
	case m.isAttribute() || m.term == foreignTerm || len(text) == 1 && isCapital(text) && m.term != yesTerm:
		p.letter(e, m)
	case m.term == yesTerm || t.inner[0].kind == tick:
		e.ticked = true
	case m.term == specialityTerm || len(t.inner) == 1 && t.inner[0].kind == star:
		e.starAfter = true
	case len(t.inner) == 2 && t.inner[0].kind == number && markWords[t.inner[1].key]:
		e.marks = t.inner[0].value
	default:
		e.notes = append(e.notes, t)
	}
}

// letter gives an attribute in brackets to the name before it or to the one after it.
func (p *pairer) letter(e *entry, m meaning) {
	closed := e.figure.written() || e.slot || e.attribute != ""
	if e != &p.next && closed && !p.attributeLast {
		e = &p.next
	}
	e.attribute, e.slot = m.trait.Name, true
}
