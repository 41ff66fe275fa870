package paste

import (
	"cmp"
	"slices"

	"cronista/internal/event"
	"cronista/internal/rules"
)

// leadingGift returns the race or else the advantage that some tokens start with, and its length.
func (x lexicon) leadingGift(tokens []token) (*rules.Race, *rules.Advantage, int) {
	run := wordsAt(tokens, 0, longestName)
	for n := len(run); n > 0 && len(x.r.Races)+len(x.r.Advantages) > 0; n-- {
		x.spend(2 * perLookUp)
		key := keyOf(run[:n])
		if race, ok := x.r.RaceIndex().Exact(key); ok {
			return race, nil, n
		}
		if advantage, ok := x.r.AdvantageIndex().Exact(key); ok {
			return nil, advantage, n
		}
	}
	return nil, nil, 0
}

func (x lexicon) namesGift(text string) bool {
	_, isRace := x.r.RaceIndex().Exact(text)
	_, isAdvantage := x.r.AdvantageIndex().Exact(text)
	return isRace || isAdvantage
}

func (x lexicon) startsWithGift(tokens []token) bool {
	_, _, n := x.leadingGift(tokens)
	return n > 0
}

// isGift reports a line that has nothing but a race or an advantage.
func (x lexicon) isGift(tokens []token) bool {
	race, _, n := x.leadingGift(tokens)
	if race != nil && kindAt(tokens, n) == brackets && x.isGift(tokens[n].inner) {
		n++
	}
	return n > 0 && kindAt(tokens, n) == lineEnd
}

// explainsGift reports the text of a field such as "Muro: PV × 5", whose figures are not the sheet's.
func explainsGift(tokens []token) bool {
	n := len(wordsAt(tokens, 0, longestName))
	return n > 0 && kindAt(tokens, n) == colon && count(tokens, colon) == 1
}

// takeGifts records the race and the advantages, and returns the story. A race that the ruleset lacks is part of that.
func (d *draft) takeGifts(o outline) []string {
	story := o.story
	for _, tokens := range o.races {
		if text := source(tokens); !d.takeGift(tokens) && d.exact(text).term != noTerm {
			d.warn("paste.warning.unknown_race", "Text", excerpt(text))
			story = append(story, o.raceLabel+": "+text)
		}
	}
	for _, tokens := range o.advantages {
		pieces := splitList(tokens, true)
		if explainsGift(tokens) {
			pieces = [][]token{tokens}
		}
		for _, piece := range pieces {
			if text := source(piece); !d.takeGift(piece) && d.exact(text).term != noTerm {
				d.warn("paste.warning.unknown_advantage", "Text", excerpt(text))
			}
		}
		if d.sheet.Advantages == nil && len(pieces) == 1 && d.exact(source(pieces[0])).term == noTerm {
			d.sheet.Advantages = []string{} // stated to be none
		}
	}
	return story
}

// takeGift records the race or the advantage that some tokens start with, whole or mistyped, and reports whether there was one.
func (d *draft) takeGift(tokens []token) bool {
	race, advantage, n := d.leadingGift(tokens)
	if run := wordsAt(tokens, 0, longestName); n == 0 && len(run) > 0 {
		if advantage, _ = search(d.lexicon, d.r.AdvantageIndex(), keyOf(run)).One(); advantage != nil {
			d.guess(source(run), advantage.Name)
		} else if race, _ = search(d.lexicon, d.r.RaceIndex(), keyOf(run)).One(); race != nil {
			d.guess(source(run), race.Name)
		}
	}
	switch {
	case race != nil:
		d.sheet.Race = race.Name
		d.takeLaterAdvantage(tokens[max(n, 1):])
	case advantage != nil:
		d.addAdvantage(advantage.Name)
	}
	return race != nil || advantage != nil
}

// takeLaterAdvantage records the first that follows a race, as in "Elfo del bosque (Certero)" or "Enano con Suerte".
func (d *draft) takeLaterAdvantage(tokens []token) {
	const reach = 4
	for at := range min(len(tokens), reach) {
		rest := tokens[at:]
		if kindAt(rest, 0) == brackets {
			rest = rest[0].inner
		}
		if _, advantage, _ := d.leadingGift(rest); advantage != nil {
			d.addAdvantage(advantage.Name)
			return
		}
	}
}

func (d *draft) addAdvantage(name string) {
	switch {
	case slices.Contains(d.sheet.Advantages, name):
	case len(d.sheet.Advantages) >= rules.MaxAdvantages-1: // a race may add one
		d.skip(name)
	default:
		d.sheet.Advantages = append(d.sheet.Advantages, name)
	}
}

// applyGifts gives a sheet the race and the advantages that were pasted, and warns of those that have no effect.
func (d *draft) applyGifts(s *event.Sheet, n *feedback) {
	if d.sheet.Race == "" && d.sheet.Advantages == nil {
		return
	}
	race, inborn := d.r.Race(cmp.Or(d.sheet.Race, s.Race)), d.r.Inborn(*s)
	if d.sheet.Advantages != nil {
		s.Race, s.Advantages = "", slices.Clone(d.sheet.Advantages)
		if race != nil {
			inborn = cmp.Or(d.r.Inborn(event.Sheet{Race: race.Name, Advantages: s.Advantages}), inborn)
		}
	}
	*s = d.r.WithRace(*s, race, inborn)
	for _, name := range d.sheet.Advantages {
		if advantage := d.r.Advantage(name); !d.r.InEffect(*s, name) && !advantage.Suits(*s) {
			n.warn("paste.warning.unmet", "Why", advantage.Unmet(*s))
		}
	}
}
