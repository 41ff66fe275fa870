package paste

import (
	"maps"
	"slices"
)

// part is a line, or the part of one that is about one character.
type part struct {
	line
	// states has the attributes and the figures that every sheet has only one of.
	states map[string]bool
	name   nameSign
}

// nameSign is how surely a line begins with a character's name.
type nameSign int

const (
	noName    nameSign = iota
	loneWords          // which may also be an occupation or an item
	plainName          // labelled, after a blank line, or followed by figures
)

// sheetsOf parts the lines of several sheets. The next sheet is known by a figure that the one before
// has already, and begins at the last name before that.
func (x lexicon) sheetsOf(lines []line) [][]line {
	var sheets [][]line
	parts := x.partsOf(lines)
	seen := map[string]bool{}
	from, next, settled := 0, 0, false
	for i, p := range parts {
		if p.name != noName && len(seen) > 0 && (!settled || p.name == plainName) {
			next, settled = i, p.name == plainName
		}
		if len(p.states) == 0 {
			continue
		}
		if settled = false; next > from && slices.ContainsFunc(slices.Collect(maps.Keys(p.states)), func(key string) bool { return seen[key] }) {
			if from == 0 && next > 1 && parts[0].name == loneWords && next == i {
				moveHeading(parts[:next])
			}
			sheets, from = append(sheets, linesOf(parts[from:next])), next
			clear(seen)
			for _, earlier := range parts[from:i] {
				maps.Copy(seen, earlier.states)
			}
		}
		maps.Copy(seen, p.states)
	}
	return append(sheets, linesOf(parts[from:]))
}

// moveHeading puts the heading of a list, whose sheets have their names beside their figures, under the
// first of them. There it is reported like any other stray line, and not taken for a name.
func moveHeading(first []part) {
	if at := slices.IndexFunc(first, func(p part) bool { return len(p.states) > 0 }); at > 0 && first[at].name == plainName {
		first[0], first[at] = first[at], first[0]
	}
}

func linesOf(parts []part) []line {
	lines := make([]line, len(parts))
	for i, p := range parts {
		lines[i] = p.line
	}
	return lines
}

func (x lexicon) partsOf(lines []line) []part {
	var parts []part
	for i, l := range lines {
		if isCardHeader(l.raw) {
			parts = append(parts, part{line: l, name: plainName})
			continue
		}
		pieces := x.cutAtNames(x.tokenize(l.text))
		for _, tokens := range pieces {
			p := part{line: l, states: x.statesOf(tokens), name: x.nameSignOf(tokens)}
			if len(pieces) > 1 {
				p.line = line{source(tokens), source(tokens)}
			}
			if p.name == loneWords && i > 0 && lines[i-1].text == "" {
				p.name = plainName
			}
			parts = append(parts, p)
		}
	}
	return parts
}

// keyAt returns the attribute or the figure that is named at i with its number, or "".
func (x lexicon) keyAt(tokens []token, i int) string {
	if tokens[i].kind != word || !x.pairAt(tokens, i) {
		return ""
	}
	m, _ := x.nameAt(tokens, i)
	return m.onceKey()
}

// onceKey names what a sheet states only once, and is "" for anything else.
func (m meaning) onceKey() string {
	switch {
	case m.isAttribute() && m.choices == nil:
		return m.trait.Name
	case m.term == hpTerm || m.term == initiativeTerm || m.term == attackTerm || m.term == defenceTerm:
		return termWords[m.term]
	default:
		return ""
	}
}

func (x lexicon) statesOf(tokens []token) map[string]bool {
	states := map[string]bool{}
	for _, e := range x.entries(tokens) {
		if key := e.onceKey(); key != "" && e.states() && !e.guessed {
			states[key] = true
		}
	}
	return states
}

func (x lexicon) nameSignOf(tokens []token) nameSign {
	const longest = 8
	m, n := x.nameAt(tokens, 0)
	at := x.statsStart(tokens)
	switch {
	case kindAt(tokens, 0) != word:
		return noName
	case m.term == nameField || sheetWords[tokens[0].key] || npcWords[tokens[0].key] && kindAt(tokens, 1) != lineEnd && kindAt(tokens, 1) != separator:
		return plainName
	case at == 0 || m.known() && (kindAt(tokens, n) != word && !m.isSkill() || m.term == headingTerm):
		return noName
	case at > 0 && len(x.statesOf(tokens[at:])) > 0 && !hasFigures(tokens[:at]):
		return plainName
	case at < 0 && !hasFigures(tokens) && !x.knownGear(tokens) && count(splitList(tokens, false)[0], word) <= longest:
		return loneWords
	default:
		return noName
	}
}

// cutAtNames parts a line that has several blocks, as in "Lobo PV 9 Def 13. Oso PV 30 Def 12".
func (x lexicon) cutAtNames(tokens []token) [][]token {
	var pieces [][]token
	seen := map[string]int{}
	from, name, words := 0, 0, 0
	for i, t := range tokens {
		key := x.keyAt(tokens, i)
		switch {
		case key != "":
			if words > from && len(seen) > 0 {
				name = words
			}
			if at, again := seen[key]; again && at >= from && name > at {
				pieces, from = append(pieces, append(slices.Clone(tokens[from:name]), token{kind: lineEnd})), name
			}
			seen[key], words = i, 0
		case t.kind == number || t.kind == diceRoll:
			words = 0
		case t.kind == word && words == 0 && kindAt(tokens, i-1) != word && !x.pairAt(tokens, i) && !x.exact(t.text).known():
			words = i
		}
	}
	return append(pieces, tokens[from:])
}
