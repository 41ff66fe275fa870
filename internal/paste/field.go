package paste

import (
	"strings"

	"cronista/internal/names"
)

// fieldAt returns the field whose label is at i, and where the label ends. Only at the start of a
// line can a label do without its colon.
func (s *outliner) fieldAt(tokens []token, i int) (term, int) {
	run := wordsAt(tokens, i, longestName)
	m, n := s.leadingName(run)
	field := s.termOf(keyOf(run[:n]))
	if !field.isField() || field == detailField && s.section == storyField && s.labelled {
		return unknownTerm, 0
	}
	end := i + n
	if kindAt(tokens, end) == brackets && kindAt(tokens, end+1) == colon && field != detailField {
		end++
	}
	marked := kindAt(tokens, end).endsLabel()
	// A first line with no colon is the character's name, even if that is "Armadura".
	bare := i == 0 && (s.begun || field == nameField)
	alone := bare && kindAt(tokens, end) == lineEnd
	if marked {
		end++
	}
	switch rest := tokens[end:]; {
	case (field == raceField || field == advantageField) && s.section != storyField && s.startsWithGift(rest):
		return field, end
	case m.term == traitTerm && (!alone && !marked || s.isSkillLabel(field, run[:n], rest)):
	case field == gearField && s.startsWithNumber(rest) && (len(rest) <= 2 || armourLabels[run[0].key] && kindAt(rest, 1) != times && (kindAt(rest, 1) != word || s.pairAt(rest, 1))): // "Armas: 4"
	case marked, alone, bare && s.section != storyField && s.labelsWithoutColon(field, run, rest):
		return field, end
	}
	return unknownTerm, 0
}

func (s *outliner) labelsWithoutColon(field term, run, rest []token) bool {
	switch {
	case s.find(source(run)).term == traitTerm:
		return false
	case field == nameField || field == occupationField || strings.ContainsAny(rest[0].gap, "-–—.>→"):
		return true
	case field == gearField:
		return carryWords[run[0].key] || s.knownGear(rest)
	default:
		return field == detailField && rest[0].kind != word
	}
}

// isSkillLabel tells the skills Historia and Idiomas from the fields of those names.
func (s *outliner) isSkillLabel(field term, label, rest []token) bool {
	if field == storyField {
		return s.startsWithNumber(rest) && !s.isProse(rest) || s.statsStart(rest) == 0
	}
	// Languages under the skill's own name are read with the entries, since its level may follow.
	skill := s.r.Skill(s.fullName(keyOf(label)).trait.Name)
	return skill == nil || s.startsWithNumber(rest) || keyOf(label) == names.Key(skill.Name) || keyOf(label) == names.Key(skill.English)
}

func (s *outliner) startsWithNumber(tokens []token) bool {
	f, _ := s.figureAt(tokens)
	return len(f.numbers) > 0
}

// nextField returns where the next label on a line begins, or the line's length.
func (s *outliner) nextField(tokens []token, from int) int {
	for i := from; i < len(tokens); i++ {
		if tokens[i].kind != word || s.section == storyField && !startsSentence(tokens, i) {
			continue
		}
		if kindAt(tokens, i-1) == word && (linkWords[tokens[i-1].key] || !isCapital(tokens[i].text) && !strings.Contains(tokens[i].gap, ".")) {
			continue
		}
		if field, _ := s.fieldAt(tokens, i); field != unknownTerm && !s.endsName(tokens, i) {
			return i
		}
	}
	return len(tokens)
}

// endsName reports a word that completes a longer name, as in "Melee Weapons:", and so is not a label.
func (s *outliner) endsName(tokens []token, i int) bool {
	for from := i - 1; from > i-longestName && kindAt(tokens, from) == word; from-- {
		if _, n := s.nameAt(tokens, from); from+n > i {
			return true
		}
	}
	return false
}

func startsSentence(tokens []token, i int) bool {
	return strings.ContainsAny(tokens[i].gap, ".!?") && isCapital(tokens[i].text)
}
