package paste

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"cronista/internal/names"
)

// rank is how surely some text is the character's name.
type rank int

const (
	printedName rank = iota // at the head of the bot's own card, so that any name typed above it wins
	openingName             // on the first line
	titledName              // after "Ficha:"
	labelledName
)

// title is a candidate for the character's name.
type title struct {
	name, occupation string
	rank             rank
}

var (
	// nameEnd is a comma, or what people put in its place.
	nameEnd = regexp.MustCompile(`[,;\t]| [\p{Pd}·|] |: | (?:y soy|y es|and I am|and is|(?i:profesi[oó]n|ocupaci[oó]n)):? `)
	// bracketedOccupation is an occupation in brackets after the name.
	bracketedOccupation = regexp.MustCompile(`^([^,]+) \((\p{Ll}[\pL ]+)\)$`)
	roleTag             = regexp.MustCompile(`[(\[](\pL+)[)\]]`)
	version             = regexp.MustCompile(`^(?:\d+\.\d+|\d{4}|3)$`)
)

func (s *outliner) cardHeader(text string) {
	name, occupation, _ := strings.Cut(strings.TrimPrefix(text, Badge), ",")
	s.titles = append(s.titles, title{names.Tidy(name), names.Tidy(occupation), printedName})
	s.section, s.begun, s.printed = unknownTerm, true, true
}

// addTitle takes a name and, after a comma, an occupation.
func (s *outliner) addTitle(text string, r rank) {
	s.spend(perLine)
	text = roleTag.ReplaceAllStringFunc(text, func(tag string) string {
		if npcWords[names.Key(tag)] {
			return ""
		}
		return tag
	})
	parts := append(nameEnd.Split(bracketedOccupation.ReplaceAllString(trimEdges(text), "$1, $2"), 2), "")
	if name := trimEdges(parts[0]); name != "" {
		s.titles = append(s.titles, title{name, occupationOf(parts[1]), r})
		s.begun = true
	}
}

// trimEdges takes off the punctuation, blanks and emoji around a name.
func trimEdges(text string) string {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return !isAlphanumeric(r) && !strings.ContainsRune(`"'«“‘(¿¡`, r) })
	text = strings.TrimRightFunc(text, func(r rune) bool { return !isAlphanumeric(r) && !strings.ContainsRune(`"'»”’)?!`, r) })
	if inner := strings.Trim(text, `"`); len(inner) == len(text)-2 && !strings.Contains(inner, `"`) {
		text = inner
	}
	return names.Tidy(strings.ReplaceAll(text, "\t", ", "))
}

func isAlphanumeric(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.Is(unicode.Mc, r)
}

// titleLine reads a line such as "Hoja de Personaje v1.0" or "FICHA SIMPLIFICADA: soldado Winston",
// and returns what is left of it.
func (s *outliner) titleLine(tokens []token) ([]token, bool) {
	first := 0
	if !s.begun {
		// "Hola, esta es mi ficha"
		first = max(slices.IndexFunc(tokens[:min(len(tokens), 2*longestName)], func(t token) bool { return sheetWords[t.key] }), 0)
	}
	key := tokens[first].key
	if field, _ := s.fieldAt(tokens, 0); field != unknownTerm || !sheetWords[key] && !titleWords[key] && !npcWords[key] {
		return nil, false
	}
	n, sure := first+1, sheetWords[key] || !s.begun && npcWords[key]
	for ; titleTails[tokens[n].key] || version.MatchString(tokens[n].text); n++ {
		sure = sure || !linkWords[tokens[n].key]
	}
	r := openingName
	switch {
	case tokens[n].kind == colon:
		n, r = n+1, titledName
	case !sure || len(s.stats) > 0 || s.section == storyField:
		return nil, false
	}
	s.section = unknownTerm
	return s.takeTitle(tokens[n:], r), true
}

// takeTitle takes the name from the front of a line, and returns the rest of the line.
func (s *outliner) takeTitle(tokens []token, r rank) []token {
	if len(tokens) == 0 {
		return nil
	}
	end := s.nextField(tokens, 1)
	if field, _ := s.fieldAt(tokens, 0); field != unknownTerm {
		return tokens
	}
	from := min(s.numberedName(tokens), end)
	if at := s.statsStart(tokens[from:end]); at >= 0 {
		end = from + at
	}
	s.addTitle(source(beforeStats(tokens, end)), r)
	return tokens[end:]
}

// numberedName returns the length of a name such as "Tanque 2" or "Horda 1", which would otherwise
// read as a value, or 0.
func (s *outliner) numberedName(tokens []token) int {
	m := s.fullName(tokens[0].key)
	if kindAt(tokens, 1) == number && (m.term == hordeTerm || m.isSkill() && names.Key(m.trait.Name) != tokens[0].key) {
		return 2
	}
	return 0
}

// beforeStats returns a line up to end, without the words that lead into what follows: "y tiene".
func beforeStats(tokens []token, end int) []token {
	if end == len(tokens) {
		return tokens
	}
	for end > 1 && (tokens[end-1].kind == separator || isLeadIn(tokens, end-1)) {
		end--
	}
	return tokens[:end]
}

// isLeadIn reports a filler that is not part of a name. A capital makes it one, as in "Sr. Al".
func isLeadIn(tokens []token, i int) bool {
	return fillers[tokens[i].key] && (!isCapital(tokens[i].text) || startsSentence(tokens, i) && !linkWords[tokens[i].key])
}

// isGreeting reports a line above the sheet that greets the table and names nobody.
func (s *outliner) isGreeting(tokens []token) bool {
	mine := count(tokens, word) == 2 && fillers[tokens[0].key] && s.namesTheSheet(tokens[1]) // "Mi personaje"
	if s.begun || !mine && !greetingWords[tokens[0].key] || s.statsStart(tokens) >= 0 {
		return false
	}
	// "Hola, aquí va mi ficha: Ada", "Hola, esta es la ficha de Ada"
	for i, t := range tokens[:len(tokens)-1] {
		if sheetWords[t.key] {
			s.spend(perGlance * (len(tokens) - i))
		}
		if tokens[i+1].kind == word && (t.kind == colon || sheetWords[t.key] && slices.ContainsFunc(tokens[i+1:], isCapitalWord)) {
			return false
		}
	}
	return true
}

func (x lexicon) namesTheSheet(t token) bool {
	return sheetWords[t.key] || t.kind == word && x.exact(t.text).term == nameField
}

func isCapitalWord(t token) bool { return isCapital(t.text) }

func occupationOf(text string) string {
	text = trimEdges(text)
	if first, rest, ok := strings.Cut(text, " "); ok && beWords[names.Key(first)] {
		return rest
	}
	return text
}

// readHeader reads the unlabelled lines above the first numbers: the name, then perhaps an occupation.
func (s *outliner) readHeader(tokens []token) []token {
	const longestOccupation = 5
	t := s.tally(tokens)
	switch {
	case t.heading || !s.begun && t.attributes > 0 && t.unknownWords == 0 && s.statsStart(tokens) <= 0 && s.numberedName(tokens) == 0:
		s.begun = true
	case !s.begun:
		tokens = s.takeTitle(tokens, openingName)
		s.begun = true
	case len(s.titles) == 1 && s.titles[0].occupation+s.occupation+s.guessedOccupation == "" && len(s.story) == 0 &&
		t.bareNames > 0 && count(tokens, word) == len(tokens)-1 && len(tokens) <= longestOccupation+1:
		s.guessedOccupation = trimEdges(source(tokens))
		return nil
	}
	return tokens
}
