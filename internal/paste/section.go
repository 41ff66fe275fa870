package paste

import (
	"slices"
	"strings"
)

// outline is a sheet's text sorted by what each part is about.
type outline struct {
	titles     []title
	occupation string
	// stats holds every line of names and numbers, each with its lineEnd.
	stats     []token
	gear      []gearList
	languages [][]token
	// races and advantages are the text of those fields.
	races, advantages [][]token
	raceLabel         string
	story             []string
	// guessedStory and guessedOccupation are what was taken for either without a label.
	guessedStory      []string
	guessedOccupation string
	// greetings are the lines of chat above the sheet, except those that only introduce it.
	greetings []string
	opened    []label
	// printed is set for a card of the bot's own.
	printed bool
}

// label is what opened a field. key is its first word; it is marked if a colon or a tab follows, and
// alone if nothing else is on its line.
type label struct {
	field         term
	key           string
	marked, alone bool
}

// outliner walks a sheet's lines and knows which section it is in.
type outliner struct {
	lexicon
	outline
	// section is the field whose text is being read, or unknownTerm among the names and numbers.
	section term
	purpose purpose
	// filled is set once the section has any text; labelled, if a label opened it.
	filled, labelled bool
	// inline is set if its text began on the label's own line.
	inline            bool
	afterBlank, begun bool
	seenAttribute     bool
	seenSkill         bool
}

// outlineOf takes text through the stages that come before its entries are read. With mayHaveName, its
// first line can be a name with no label.
func (x lexicon) outlineOf(text string, mayHaveName bool) outline {
	return x.outlineLines(x.plainLines(text), mayHaveName)
}

func (x lexicon) plainLines(text string) []line {
	x.spend(perCleanedByte*len(text) + perLine*countLines(text))
	return x.respellBlocks(x.openBlocks(x.spellOutTiers(x.unwrap(x.flattenTables(clean(text))))))
}

func (x lexicon) outlineLines(lines []line, mayHaveName bool) outline {
	s := outliner{lexicon: x, begun: !mayHaveName}
	for _, l := range lines {
		tokens := x.tokenize(l.text)
		switch {
		case isCardHeader(l.raw):
			s.cardHeader(l.raw)
		case len(tokens) == 1:
			s.afterBlank = true
			if s.section == storyField && s.filled {
				s.story = append(s.story, l.raw)
			}
			continue
		default:
			s.line(l, tokens)
		}
		s.afterBlank = false
	}
	return s.outline
}

func (s *outliner) line(l line, tokens []token) {
	if s.isGreeting(tokens) {
		if !slices.ContainsFunc(tokens, s.namesTheSheet) {
			s.greetings = append(s.greetings, l.text)
		}
		return
	}
	if rest, ok := s.titleLine(tokens); ok {
		tokens = rest
	} else if field, _ := s.fieldAt(tokens, 0); field == unknownTerm && s.section == storyField && !s.endsStory(tokens) {
		s.story, s.filled = append(s.story, l.raw), true
		return
	}
	for len(tokens) > 0 {
		s.spend(perEntry)
		field, n := s.fieldAt(tokens, 0)
		if field != unknownTerm {
			s.section, s.filled, s.labelled = field, false, true
			s.purpose = purposeOf(tokens[0].key)
			s.opened = append(s.opened, label{field, tokens[0].key, kindAt(tokens, n-1).endsLabel(), kindAt(tokens, n) == lineEnd})
		}
		if field == raceField {
			s.raceLabel = tokens[0].text
		}
		end := s.nextField(tokens, max(n, 1))
		if field == detailField {
			n = 0 // the label is kept with its text
		}
		s.text(tokens[n:end], field != unknownTerm)
		if field != unknownTerm {
			s.inline = s.filled
		}
		tokens = tokens[end:]
	}
}

// text records a stretch of a line that has no label inside it.
func (s *outliner) text(tokens []token, afterLabel bool) {
	if !slices.ContainsFunc(tokens, func(t token) bool { return t.kind.isText() }) {
		return
	}
	if !afterLabel && s.endsSection(tokens) {
		s.section = unknownTerm
	}
	if s.section == unknownTerm {
		s.unlabelled(tokens)
		return
	}
	end := s.fieldEnd(tokens)
	s.field(beforeStats(tokens, end))
	s.filled, s.begun = true, s.begun || s.section == nameField
	if end < len(tokens) {
		s.section = unknownTerm
		s.unlabelled(tokens[end:])
	}
}

func (s *outliner) field(tokens []token) {
	switch s.section {
	case nameField:
		s.addTitle(source(tokens), labelledName)
	case occupationField:
		s.occupation = occupationOf(source(tokens))
	case gearField:
		s.addGear(tokens, s.purpose)
	case languagesField:
		s.languages = append(s.languages, tokens)
	case raceField:
		s.races = append(s.races, tokens)
	case advantageField:
		s.advantages = append(s.advantages, tokens)
	case storyField:
		if kindAt(tokens, 0) == quoted && kindAt(tokens, 1) == lineEnd {
			s.story = append(s.story, unquote(tokens[0].text))
			s.section = unknownTerm
		} else {
			s.story = append(s.story, source(tokens))
		}
	default:
		if last := len(tokens) - 2; kindAt(tokens, last) != colon || kindAt(tokens, last+1) != lineEnd {
			s.story = append(s.story, strings.TrimRight(strings.ReplaceAll(source(tokens), "\t", ": "), ",;·: "))
		}
	}
}

// addGear records a line of gear. One that starts with figures goes on about the item before.
func (s *outliner) addGear(tokens []token, p purpose) {
	if last := len(s.gear) - 1; last >= 0 && len(itemName(tokens)) == 0 {
		s.spend(perToken * len(tokens))
		s.gear[last].tokens = append(append(s.gear[last].tokens, token{kind: lineEnd}), tokens...)
		return
	}
	s.gear = append(s.gear, gearList{slices.Clone(tokens), p})
}

// statsAfterGear is statsStart for a line of gear, whose items have figures of their own.
func (x lexicon) statsAfterGear(tokens []token) int {
	for from := 0; ; {
		at := x.statsStart(tokens[from:])
		if at < 0 {
			return at
		}
		at += from
		m, n := x.nameAt(tokens, at)
		if n == 0 || !x.takesFigure(tokens[:at], m.term) {
			return at
		}
		from = at + n
	}
}

// fieldEnd returns where a field's text gives way to names and numbers on the same line.
func (s *outliner) fieldEnd(tokens []token) int {
	at := s.statsStart(tokens)
	if s.section == advantageField && explainsGift(tokens) {
		at = -1
	}
	if at >= 0 && s.section == gearField {
		at = s.statsAfterGear(tokens)
	}
	if at < 0 {
		return len(tokens)
	}
	switch tally := s.tally(tokens[at:]); s.section {
	case storyField:
		if s.seenAttribute || tally.attributes < 2 {
			return len(tokens)
		}
	case gearField, languagesField:
		if tally.stated < 2 && tally.skills > 0 || !tally.onlyStats() {
			return len(tokens)
		}
	}
	return at
}

// endsSection reports whether a line with no label is no longer part of the field above it.
func (s *outliner) endsSection(tokens []token) bool {
	switch tally := s.tally(tokens); s.section {
	case gearField, languagesField:
		if s.section == gearField && (s.knownGear(tokens) || s.opensWithFigures(tokens)) {
			return false
		}
		return tally.heading || s.statsStart(tokens) == 0 || tally.stated > 0 && tally.onlyStats() || tally.feats > 0 ||
			s.filled && (s.afterBlank || s.inline && count(tokens, separator) == 0) && s.isProse(tokens)
	case raceField, advantageField:
		return !s.startsWithGift(tokens)
	case nameField, occupationField:
		return s.filled || tally.heading || s.statsStart(tokens) == 0 || tally.stated > 0 && tally.onlyStats()
	default:
		return true
	}
}

// endsStory is stricter than endsSection, since a story may well mention a skill.
func (s *outliner) endsStory(tokens []token) bool {
	tally := s.tally(tokens)
	if !s.labelled {
		return !s.isProse(tokens) && (tally.heading || tally.stated+tally.feats > 0 || s.afterBlank || isCapital(tokens[0].text))
	}
	// A form's blank for the skill Historia is followed by another skill.
	if m, n := s.nameAt(tokens, 0); tally.heading || !s.filled && m.isSkill() && kindAt(tokens, n) == colon {
		return true
	}
	return tally.onlyStats() && (tally.stated > tally.skills || tally.skills > 1 || tally.skills == 1 && (!s.seenSkill || !s.filled))
}

// unlabelled records text that no label explains, sentence by sentence.
func (s *outliner) unlabelled(tokens []token) {
	if !s.begun || len(s.stats) == 0 && !s.isGift(tokens) {
		tokens = s.readHeader(tokens)
	}
	if s.begun && s.isGift(tokens) {
		s.advantages = append(s.advantages, tokens)
		return
	}
	if s.knownGear(tokens) && (s.tally(tokens).stated == 0 || s.statsAfterGear(tokens) < 0 && hasFigures(tokens)) || s.opensWithFigures(tokens) {
		s.addGear(tokens, anyGear)
		return
	}
	for len(tokens) > 0 {
		end := 1
		for end < len(tokens) && !endsSentence(tokens, end) {
			end++
		}
		if s.isProse(tokens[:end]) && (s.section == storyField || !s.pairAt(tokens, 0)) {
			s.prose(tokens[:end])
		} else {
			s.addStats(tokens[:end])
		}
		tokens = tokens[end:]
	}
}

// endsSentence is startsSentence without the dots of abbreviations and leaders.
func endsSentence(tokens []token, i int) bool {
	const longestAbbreviation = 4
	before := tokens[i-1]
	return startsSentence(tokens, i) && (before.kind != word || len(before.key) > longestAbbreviation)
}

func (s *outliner) prose(tokens []token) {
	text := source(tokens)
	if s.section != storyField {
		s.guessedStory = append(s.guessedStory, text)
	}
	s.story = append(s.story, text)
	s.section, s.filled, s.labelled = storyField, true, false
}

func (s *outliner) addStats(tokens []token) {
	tally := s.tally(tokens)
	s.seenAttribute, s.seenSkill = s.seenAttribute || tally.attributes > 0, s.seenSkill || tally.skills > 0
	s.spend(perToken * len(tokens))
	s.stats, s.section = append(s.stats, tokens...), unknownTerm
	if kindAt(tokens, len(tokens)-1) != lineEnd {
		s.stats = append(s.stats, token{kind: lineEnd})
	}
}
