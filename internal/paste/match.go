package paste

import (
	"slices"
	"strings"

	"cronista/internal/names"
	"cronista/internal/rules"
)

// The most words in any name that is looked up, and in a custom skill that comes without its attribute.
const longestName, longestCustomName = 6, 4

// lexicon gives words their meaning under one ruleset.
type lexicon struct {
	r      *rules.Ruleset
	budget *names.Budget
	// exactCache and findCache keep the answers of exact and find: every stage asks about the same words.
	exactCache, findCache map[string]meaning
}

func (x lexicon) cached(answers map[string]meaning, text string, ask func(string) meaning) meaning {
	x.spend(perLookUp + len(text))
	m, ok := answers[text]
	if !ok {
		m = ask(text)
		answers[text] = m
	}
	return m
}

// meaning is what some words stand for.
type meaning struct {
	term  term
	trait rules.Trait
	// choices is set when the words fit several traits. The first of them is in trait.
	choices []rules.Trait
	// guessed marks a match that the writer should be told of.
	guessed bool
}

func (m meaning) known() bool       { return m.term != unknownTerm }
func (m meaning) isAttribute() bool { return m.term == traitTerm && m.trait.IsAttribute }
func (m meaning) isSkill() bool     { return m.term == traitTerm && !m.trait.IsAttribute }

func traitMeaning(choices ...rules.Trait) meaning {
	m := meaning{term: traitTerm, trait: choices[0]}
	if len(choices) > 1 {
		m.choices = choices
	}
	return m
}

// fullName looks text up among the ruleset's traits and in the vocabulary. A trait wins, unless text is
// only its alias and also names a derived value.
func (x lexicon) fullName(text string) meaning {
	x.spend(2 * names.Cost(text))
	t := x.termOf(text)
	if trait, ok := x.r.Traits().Exact(text); ok && (!t.isDerived() || names.Key(trait.Name) == names.Key(text)) {
		return traitMeaning(trait)
	}
	return meaning{term: t}
}

// exact is like fullName, but also accepts the attributes' letters and known abbreviations.
func (x lexicon) exact(text string) meaning { return x.cached(x.exactCache, text, x.lookUp) }

func (x lexicon) lookUp(text string) meaning {
	x.spend(perToken + names.Cost(text))
	key := names.Key(text)
	m := x.fullName(key)
	if m.known() && m.term != otherGameTerm && !m.isAttribute() && len(key) > 2 {
		return m
	}
	if attributes := x.abbreviated(key); len(attributes) > 0 && (!fillers[key] || isCapital(text)) {
		return traitMeaning(attributes...)
	}
	if full, ok := abbreviations[key]; ok && !m.known() {
		return x.fullName(full)
	}
	return m
}

// abbreviated returns the attributes that key is the letter or the beginning of, likeliest first.
func (x lexicon) abbreviated(key string) []rules.Trait {
	const longestAbbreviation = 6
	if key == "" || len(key) > longestAbbreviation {
		return nil
	}
	var found []rules.Trait
	for _, a := range x.r.Attributes {
		x.spend(names.Cost(a.Letter) + names.Cost(a.Name) + names.Cost(a.English))
		trait := rules.Trait{Name: a.Name, IsAttribute: true}
		switch {
		case names.Key(a.Letter) == key:
			found = slices.Insert(found, 0, trait)
		case strings.HasPrefix(names.Key(a.Name), key), len(key) > 2 && strings.HasPrefix(names.Key(a.English), key):
			found = append(found, trait)
		}
	}
	return found
}

// attribute returns the attribute that text names exactly, or "".
func (x lexicon) attribute(text string) string {
	if m := x.exact(text); m.isAttribute() {
		return m.trait.Name
	}
	return ""
}

// find is like exact, but also accepts shortened names and typos.
func (x lexicon) find(text string) meaning { return x.cached(x.findCache, text, x.lookUpLoosely) }

func (x lexicon) lookUpLoosely(text string) meaning {
	const shortest, shortestTerm = 3, 7
	key := names.Key(text)
	x.spend(perToken + names.Cost(text))
	if m := x.exact(text); m.known() || len(key) < shortest || fillers[key] {
		return m
	}
	if match := search(x, x.r.Traits(), key); match.Quality != names.None {
		m := traitMeaning(match.Values...)
		m.guessed = match.Quality == names.Typo || match.Quality != names.Exact && !strings.Contains(key, " ")
		return m
	}
	if match := search(x, vocabulary(), key); len(key) >= shortestTerm && (match.Quality == names.Typo || match.Quality == names.Exact) {
		if t, ok := match.One(); ok && (t.isDerived() && t != manaTerm || t == headingTerm || t == xpTerm) {
			return meaning{term: t}
		}
	}
	return meaning{}
}

// leadingName returns the meaning and the length of the longest exact name that a run of words begins with.
func (x lexicon) leadingName(run []token) (meaning, int) {
	for n := min(len(run), longestName); n > 0; n-- {
		x.spend(n * perLookUp)
		if m := x.exact(source(run[:n])); m.known() {
			return m, n
		}
	}
	return meaning{}, 0
}

// nameAt is leadingName for the words that begin at token i.
func (x lexicon) nameAt(tokens []token, i int) (meaning, int) {
	return x.leadingName(wordsAt(tokens, i, longestName))
}

// splitNames splits a run of words into names. There is usually one, but blanks, headings and chatter
// can stand before it with nothing in between.
func (x lexicon) splitNames(run []token) []entry {
	var found []entry
	for len(run) > 0 {
		x.spend(perEntry)
		if e, ok := x.asOneName(run); ok {
			return append(found, e)
		}
		m, n := x.leadingName(run)
		switch {
		case n > 0 && (m.term == headingTerm || m.term == specialityTerm || x.nameFollows(run[n:])):
			found = append(found, newEntry(run[:n], m))
		case fillers[run[0].key]:
			n = 1
		default:
			n = x.unknownWords(run)
			found = append(found, newEntry(trimFillers(run[:n]), meaning{}))
		}
		run = run[n:]
	}
	return found
}

// asOneName reads a run as one name, with or without the fillers at its end.
func (x lexicon) asOneName(run []token) (entry, bool) {
	if len(run) > longestName {
		return entry{}, false
	}
	for _, words := range [][]token{run, trimFillers(run)} {
		if m := x.exact(source(words)); m.known() {
			return newEntry(words, m), true
		}
	}
	if fillers[run[0].key] {
		return entry{}, false
	}
	words := trimFillers(run)
	if e, ok := x.slashed(words); ok {
		return e, true
	}
	m := x.find(source(words))
	return newEntry(words, m), m.known()
}

// slashed reads "Supervivencia/Cazar" and "Nadar/Navegar" as each skill that the ruleset has among them.
func (x lexicon) slashed(words []token) (entry, bool) {
	halves := strings.Split(source(words), "/")
	if len(halves) == 1 || strings.Contains(source(words), " /") || x.find(source(words)).isSkill() {
		return entry{}, false
	}
	var skills []rules.Trait
	for _, half := range halves {
		switch m := x.exact(half); {
		case m.isSkill() && m.choices == nil && !slices.Contains(skills, m.trait):
			skills = append(skills, m.trait)
		case m.isAttribute() || !m.known() && strings.Contains(half, " "): // it may hold other names
			return entry{}, false
		}
	}
	if skills == nil {
		return entry{}, false
	}
	e := newEntry(words, meaning{term: traitTerm, trait: skills[0], guessed: true})
	e.also = skills[1:]
	return e, true
}

// nameFollows tells "Artillería Sigilo", two names, from "Medicina forense", one that is unknown.
func (x lexicon) nameFollows(rest []token) bool {
	for len(rest) > 0 {
		if _, n := x.leadingName(rest); n > 0 {
			return true
		}
		// A slip away from a label is too little to part a name, as in "Navegación Espacial".
		if e, ok := x.asOneName(rest); ok && e.term != headingTerm {
			return true
		}
		if !fillers[rest[0].key] {
			return false
		}
		rest = rest[1:]
	}
	return true
}

// unknownWords returns how many words come before the next name that is plainly one of its own.
func (x lexicon) unknownWords(run []token) int {
	for n := 1; n < len(run); n++ {
		m, length := x.leadingName(run[n:])
		last := n+length == len(run)
		if length > 0 && !linkWords[run[n-1].key] && (isCapital(run[n].text) || last && m.isAttribute()) && (last || m.term == traitTerm) {
			return n
		}
	}
	return len(run)
}

// trimFillers drops the fillers that end a run, but never its first word.
func trimFillers(run []token) []token {
	for len(run) > 1 && fillers[run[len(run)-1].key] {
		run = run[:len(run)-1]
	}
	return run
}
