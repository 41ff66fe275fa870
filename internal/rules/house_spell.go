package rules

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules/tomldoc"
)

// SpellKey is the house rule that adds or redefines a spell.
const SpellKey = "hechizo"

// RemoveSpellKey is the house rule that takes a spell away.
const RemoveSpellKey = removePrefix + SpellKey

func spellList(r *Ruleset) *[]Spell { return &r.Spells }

// spellPart is what a word of a spell's definition opens.
type spellPart int

const (
	noPart spellPart = iota
	difficultyPart
	manaPart
	damagePart
	healingPart
	statePart
	areaPart
	dodgePart
)

var spellWords = map[string]spellPart{
	"dif": difficultyPart, "dificultad": difficultyPart, "difficulty": difficultyPart, "diff": difficultyPart,
	"mana": manaPart, "coste": manaPart, "pm": manaPart, "cost": manaPart,
	"dano": damagePart, "damage": damagePart,
	"cura": healingPart, "curacion": healingPart, "heals": healingPart, "heal": healingPart, "healing": healingPart,
	"estado": statePart, "state": statePart, "area": areaPart, "esquivable": dodgePart, "dodgeable": dodgePart,
}

var (
	// gluedFigure is a word with its figure right after it, as in "dif14" and "maná:2".
	gluedFigure = regexp.MustCompile(`(?i)\b(dif|dificultad|difficulty|man[aá]|da[ñn]o|cura)[:=.]?(\d)`)
	// figureFirst is the order of "2d6 de daño", and pointsAfter the unit of "cura 3d6 PV".
	figureFirst = regexp.MustCompile(`(?i)(?:\b(?:hace|causa|inflige|cuesta) )?\b(\d[\dd+-]*) (?:puntos )?de (da[ñn]o|man[aá]|curaci[oó]n)`)
	pointsAfter = regexp.MustCompile(`(?i)\b((?:cura|heals) \d[\dd+-]*) (?:pv|hp)\b`)
	// spellWordsMark leads to the words that say what a spell does.
	spellWordsMark = " — "
)

func partOf(word string) spellPart { return spellWords[strings.Trim(names.Fold(word), ",;:=.()")] }

func hasFigureAt(words []string, i int) bool {
	return i < len(words) && words[i][0] >= '0' && words[i][0] <= '9'
}

// splitSpell parts a spell's name from the rest, which starts at the first word that has a figure after it.
func splitSpell(text string) (name string, rest []string) {
	text = pointsAfter.ReplaceAllString(figureFirst.ReplaceAllString(text, "$2 $1"), "$1")
	words := strings.Fields(gluedFigure.ReplaceAllString(text, "$1 $2"))
	at := min(1, len(words))
	for at < len(words) && (partOf(words[at]) == noPart || !hasFigureAt(words, at+1)) {
		at++
	}
	return strings.TrimRight(strings.Join(words[:at], " "), ":,( "), words[at:]
}

// SpellName returns the name that a spell's definition starts with.
func SpellName(definition string) string {
	name, _ := splitSpell(definition)
	return name
}

// DefinesSpell reports whether some text has a difficulty, and so is meant to define a spell.
func DefinesSpell(text string) bool {
	_, rest := splitSpell(text)
	return slices.ContainsFunc(rest, func(word string) bool { return partOf(word) == difficultyPart })
}

// readSpell reads "Chispa dif 14 maná 2 daño 1d6+2". A state, or words of no other meaning, take the rest of the line.
func readSpell(text string) (Spell, error) {
	text, help, _ := strings.Cut(text, spellWordsMark)
	name, words := splitSpell(text)
	s := Spell{Named: Named{Name: name, Help: help}, Mana: -1}
	var err error
	for len(words) > 0 && err == nil {
		words, err = s.readPart(words)
	}
	if err == nil && (s.Difficulty == 0 || s.Mana < 0) {
		err = msg.Refuse("magic.spell_form", "Example", exampleOf(SpellKey))
	}
	return s, err
}

// readPart reads what the first of some words opens, and returns the words that are left.
func (s *Spell) readPart(words []string) (rest []string, err error) {
	part := partOf(words[0])
	switch {
	case part == areaPart:
		s.Area = true
		return words[1:], nil
	case part == dodgePart:
		s.Dodgeable = true
		return words[1:], nil
	case part == statePart && len(words) > 1:
		// Only what no state could end with comes after it.
		end := len(words)
		for i := len(words) - 1; i > 1; i-- {
			if p := partOf(words[i]); i == end-1 && p >= areaPart || i == end-2 && (p == difficultyPart || p == manaPart) && hasFigureAt(words, i+1) {
				end = i
			}
		}
		s.State = strings.TrimRight(strings.Join(words[1:end], " "), ",;")
		return words[end:], nil
	case part == noPart && len(words) > 1 && partOf(words[1]) != noPart && slices.Contains(linkWords, names.Fold(words[0])):
		return words[1:], nil // as in "en área"
	case slices.Contains([]string{"efecto:", "effect:"}, names.Fold(words[0])):
		return words[1:], nil
	case opensEffects(words):
		return append([]string{"estado", "«" + s.Name + "»"}, words...), nil
	case part == noPart || !hasFigureAt(words, 1):
		return nil, s.readWords(words)
	}
	figure, rest := words[1], words[2:]
	for part >= damagePart && len(rest) > 0 && (strings.ContainsAny(names.Fold(rest[0])[:1], "+-") || strings.HasSuffix(figure, "+")) {
		figure, rest = figure+rest[0], rest[1:]
	}
	figure = strings.TrimRight(figure, ",;.)")
	switch part {
	case difficultyPart:
		s.Difficulty, err = strconv.Atoi(figure)
	case manaPart:
		s.Mana, err = strconv.Atoi(figure)
	case damagePart:
		s.Damage, err = parseDamage(figure)
		return rest, err
	default:
		s.Healing, err = parseDamage(figure)
		return rest, err
	}
	if err != nil {
		err = msg.Refuse("magic.spell_word", "Text", tomldoc.Excerpt(words[0]+" "+figure), "Example", exampleOf(SpellKey))
	}
	return rest, err
}

// opensEffects reports words that start as a state's effects do, such as "+3 absorción" or "dado bajo".
func opensEffects(words []string) bool {
	effects := splitEffects(strings.Join(words, " "))
	_, step := phrase(effects, among(stepWords))
	return len(effects) > 0 && effects[0].signed() || step > 1
}

// readWords takes the words that say what a spell does. It refuses dice among them, or a figure that
// has its own word, since those would be taken for an effect that the spell does not have.
func (s *Spell) readWords(words []string) error {
	for i, word := range words {
		if dice.Looks(word) || partOf(word) != noPart && (len(words) == 1 || hasFigureAt(words, i+1)) {
			return msg.Refuse("magic.spell_word", "Text", tomldoc.Excerpt(strings.Join(words[:i+1], " ")), "Example", exampleOf(SpellKey))
		}
	}
	s.Help = strings.TrimSpace(strings.TrimLeft(strings.Join(words, " "), ":-—– ") + " " + s.Help)
	return nil
}

// writeSpell writes a spell as readSpell reads it. The Spanish is the stored form.
func (r *Ruleset) writeSpell(s Spell, lang event.Language) (string, error) {
	words := []string{nameIn(r.file.Spells, s.Name, lang), keyword("dif", lang), strconv.Itoa(s.Difficulty), keyword("maná", lang), strconv.Itoa(s.Mana)}
	add := func(given bool, word string, more ...string) {
		if given {
			words = append(append(words, keyword(word, lang)), more...)
		}
	}
	add(!s.Damage.IsZero(), "daño", s.Damage.String())
	add(!s.Healing.IsZero(), "cura", s.Healing.String())
	add(s.Area, "área")
	add(s.Dodgeable, "esquivable")
	if s.State != "" {
		state, err := r.readState(s.State, r.exactTraits())
		if err != nil {
			return "", err
		}
		add(true, "estado", strings.TrimSpace("«"+nameIn(r.States, state.Name, lang)+"» "+strings.Join(r.writeEffects(state, lang), ", ")))
	}
	return strings.TrimSuffix(strings.Join(words, " ")+spellWordsMark+s.Help, spellWordsMark), nil
}

// spellRule is /hechizo.
func spellRule() houseRule {
	rule := listRule(SpellKey, "spell", magicGroup, spellList, SpellName)
	rule.when = (*Ruleset).HasMagic
	rule.read = func(r *Ruleset, typed string) (string, error) {
		if !r.HasMagic() {
			return "", ErrNoMagic
		}
		s, err := readSpell(typed)
		if err != nil {
			return "", err
		}
		if strings.ContainsAny(s.Name, ":#§,|0123456789") {
			return "", msg.Refuse("magic.spell_word", "Text", tomldoc.Excerpt(s.Name), "Example", exampleOf(SpellKey))
		}
		s.Name = names.Capitalised(storedName(r.Spells, s.Name))
		return r.writeSpell(s, event.Spanish)
	}
	rule.translate = func(r *Ruleset, value string, lang event.Language) string {
		if s, err := readSpell(value); err == nil {
			if written, err := r.writeSpell(s, lang); err == nil {
				return written
			}
		}
		return value
	}
	rule.apply = func(r *Ruleset, value string) error {
		s, err := readSpell(value)
		if err != nil {
			return err
		}
		old := upsert(&r.Spells, s.Name)
		old.Help, old.HelpEnglish = s.Help, ""
		s.Named = old.Named
		*old = s
		return nil
	}
	return rule
}
