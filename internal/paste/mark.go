package paste

import "strings"

// star gives a star to the name before it, unless it is written against the name after it.
func (p *pairer) star(tokens []token) {
	touchesNext := len(tokens) > 1 && tokens[0].gap != "" && tokens[1].gap == "" && (tokens[1].kind == word || tokens[1].kind == brackets)
	if e := p.current(); e == &p.next || touchesNext {
		p.next.starBefore = true
	} else {
		e.starAfter = true
	}
}

// bracketedWords reads the brackets beside an entry that have words in them.
func (p *pairer) bracketedWords(e *entry, t token) {
	text := source(t.inner)
	if isAttackNote(*e, t) {
		e.notes = append(e.notes, t)
		return
	}
	if last := p.last(); last != nil && (last.term == headingTerm || last.term.isDerived()) && p.attribute(text) == "" {
		return
	}
	switch m := p.exact(text); {
	case len(t.inner) == 0 || m.term == statusTerm:
	case m.isAttribute() || m.term == otherGameTerm || len(text) == 1 && isCapital(text) && m.term != yesTerm:
		p.bracketedAttribute(e, m)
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

// isAttackNote reports brackets beside an attack or a damage that may give its dice or its weapon.
func isAttackNote(e entry, t token) bool {
	return len(t.inner) > 0 && (e.term == damageTerm || e.term == attackTerm && hasDice(t.inner) && !strings.Contains(t.text, "3d10") && !isFormula(t.inner))
}

// bracketedAttribute gives an attribute in brackets to the name before it or to the one after it.
func (p *pairer) bracketedAttribute(e *entry, m meaning) {
	closed := e.figure.written() || e.mayBeBlank || e.attribute != ""
	if e != &p.next && closed && !p.attributeLast {
		e = &p.next
	}
	e.attribute, e.mayBeBlank = m.trait.Name, true
}
