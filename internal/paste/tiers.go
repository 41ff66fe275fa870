package paste

import (
	"regexp"
	"strings"
)

// tierHeading is what opens a list of skills that share a level: "2 habilidades de nivel 5:", "Tres a 4:", "Nivel 3 (x2):".
var tierHeading = regexp.MustCompile(`(?i)(?:^|[.;,] +)(?:` +
	`(?:(?:\d{1,2}|\pL{3,6}) +)?(?:habilidad(?:es)?|habs?\.?|skills?) +(?:(?:de|a|al|con|en|at|of) +)?(?:(?:nivel|nv\.?|level) *)?` +
	`|(?:\d{1,2}|una|dos|tres|cuatro|cinco|seis|one|two|three|four|five|six) +(?:de|a|al|at) +(?:(?:nivel|nv\.?|level) *)?` +
	`|\d ?[x×] ?(?:(?:nivel|level) *)?|(?:nivel|nv\.?|level) *` +
	`)\+?(\d|10)(?: +(?:puntos?|points?))?(?: *\([x×]? ?\d[\pL ]*\))? *(?::|=|→| [–—-] |$)`)

// spellOutTiers writes the level of a tier beside each of its skills, which follow on its line or below.
func (x lexicon) spellOutTiers(lines []line) []line {
	below := ""
	for i, l := range lines {
		x.spend(perLookUp * len(l.text))
		found := tierHeading.FindAllStringSubmatchIndex(l.text, -1)
		if found == nil || isCardHeader(l.raw) {
			if strings.ContainsAny(l.text, "0123456789:") || !x.listsSkill(l.text, below) {
				below = ""
			} else {
				lines[i].text = x.withLevel(l.text, below)
			}
			continue
		}
		parts, listed := []string{l.text[:found[0][0]]}, false
		for k, at := range found {
			end := len(l.text)
			if k+1 < len(found) {
				end = found[k+1][0]
			}
			level, skills := l.text[at[2]:at[3]], strings.TrimSpace(l.text[at[1]:end])
			if below = ""; skills == "" && k == 0 && at[0] == 0 && i+1 < len(lines) && !strings.ContainsAny(lines[i+1].text, "0123456789:") && x.listsSkill(lines[i+1].text, level) {
				below = level
			}
			parts, listed = append(parts, x.withLevel(skills, level)), listed || below != "" || x.listsSkill(skills, level)
		}
		if listed {
			lines[i].text = strings.Trim(strings.Join(parts, ", "), ", ")
		}
	}
	return lines
}

// listsSkill reports a tier's list that has one of the ruleset's skills in it.
func (x lexicon) listsSkill(text, level string) bool {
	if level == "" {
		return false
	}
	for _, e := range x.entries(x.tokenize(text)) {
		if e.isSkill() {
			return true
		}
	}
	return false
}

func (x lexicon) withLevel(skills, level string) string {
	var spelt []string
	for _, piece := range splitList(x.tokenize(skills), false) {
		parts := [][]token{piece}
		if !x.exact(source(piece)).known() {
			parts = splitList(piece, true)
		}
		for _, part := range parts {
			text := source(part)
			if count(part, number) == 0 {
				text += " " + level
			}
			spelt = append(spelt, text)
		}
	}
	return strings.Join(spelt, ", ")
}
