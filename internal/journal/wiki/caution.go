package wiki

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"cronista/internal/event"
	"cronista/internal/names"
)

// caution says how like a name a word must look to be taken for it. People type "anatole" and "oran", but
// "una rosa" is not Rosa, nor "marcó" Marco.
type caution int

const (
	// anyCase is for a name of several words, which is seldom met by chance.
	anyCase caution = iota
	// oneWord needs a capital only where its accents are not the name's.
	oneWord
	// someone needs a capital after "un" and the like, too: "un cuervo" is not Cuervo, though "el cuervo" is.
	someone
	// hero, a player's character, needs one after any article.
	hero
	// everyday always needs a capital.
	everyday
	// grammar needs a capital in the middle of a sentence.
	grammar
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// The word lists hold keys, in Spanish and then in English.
var (
	definite   = setOf("el la los las al del mi tu su mis tus sus este esta ese esa aquel aquella the my your his her their this that")
	indefinite = setOf("un una unos unas otro otra cada algun alguna ningun ninguna an another each any some")
	// everydayWords are names that are more often something else.
	everydayWords = setOf(`alba alma amparo angel aurora bella blanca blanco bruno cara casa celeste cesar clara consuelo cosa cruz
		delgado diana dolores esperanza estrella feliz felix flor franco gloria gracia hombre justo leal lucia luna luz mano marco marina
		mercedes mira modesto moreno mujer nieves noche olmo paloma paris pena perla pilar puerta remedios rico rocio rosa rosario rubio
		salvador santos serena sierra socorro soledad sombra tomas vera victoria violeta
		bill dawn door faith frank grace hope hunter jack light mark miles night rich rose will`)
	grammarWords = setOf(`el ella ellos ellas yo tu nosotros uno una otro otra nadie nada alguien algo todo todos todas quien como
		cuando donde para pero si no ya mas eso esto he she they it we you one nobody someone everyone all who the`)
)

func cautionOf(p *pattern) caution {
	const shortWord = 3
	key, c := p.keys[len(p.keys)-1], p.article.Character
	switch {
	case len(p.keys) == 2 && definite[p.keys[0]] && everydayWords[key]:
		return everyday
	case len(p.keys) > 1:
		return anyCase
	case grammarWords[key]:
		return grammar
	case everydayWords[key], len(key) <= shortWord:
		return everyday
	case c != nil && !c.NPC:
		return hero
	case p.article.Kind == event.Person:
		return someone
	default:
		return oneWord
	}
}

// allows reports whether a mention, which has the keys of a pattern, is likely to mean its article.
func (c caution) allows(s *scan, p *pattern, previous word, m Mention) bool {
	if c == anyCase {
		return true
	}
	typed := s.whole[m.From:m.To]
	if len(p.keys) > 1 {
		// "La luz" may only be how a sentence starts, but it is also how the name is written.
		return strings.ContainsFunc(typed, unicode.IsUpper)
	}
	first, _ := utf8.DecodeRuneInString(typed)
	capital := !unicode.IsLower(first)
	switch {
	case !spellsAlike(typed, p.words[0], capital):
		return false
	case c == grammar:
		return capital && previous.to > 0 && strings.Trim(s.whole[previous.to:m.From], " ,") == ""
	case capital || c == oneWord:
		return true
	case c == everyday:
		return false
	case strings.TrimSpace(s.whole[previous.to:m.From]) != "":
		return true
	}
	before := names.Fold(s.of(previous))
	return !indefinite[before] && (c != hero || !definite[before])
}

// spellsAlike reports whether a word that differs from a name only in case and accents is still that name.
// Accents are often left out. One that is added, or an ñ that is lost, more likely makes another word.
func spellsAlike(typed, name string, capital bool) bool {
	if strings.EqualFold(typed, name) {
		return true
	}
	have, want := []rune(strings.ToLower(norm.NFC.String(typed))), []rune(strings.ToLower(name))
	if len(have) != len(want) || slices.Equal(have, want) {
		return true
	}
	for i, r := range have {
		switch {
		case r == want[i]:
		case r == 'ó' && i == len(have)-1: // a past tense
			return false
		case !capital && (r >= utf8.RuneSelf || want[i] == 'ñ'):
			return false
		}
	}
	return true
}
