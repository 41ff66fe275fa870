package wiki

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cronista/internal/event"
	"cronista/internal/names"
)

// titles go before a name, and are no part of it.
var titles = setOf(`don dona senor senora senorita sra srta doctor doctora dra padre madre hermano hermana fray sor san santa tio tia
	abuelo abuela rey reina conde condesa capitan capitana teniente sargento cabo coronel general comandante soldado agente inspector
	inspectora profesor profesora maestro maestra viejo vieja gran del los las
	mrs miss sir lord lady father mother brother sister uncle aunt king queen captain lieutenant sergeant colonel agent professor old the`)

// shortNames returns the words by which people with longer names are known, such as "Inés" and "Robledo",
// where only one of them has the word. "Guardia alemán" is no proper name, and has none.
func shortNames(articles []*Article) map[string]*Article {
	short, seen := map[string]*Article{}, map[string]string{}
	for _, a := range articles {
		words := slices.DeleteFunc(strings.Fields(a.Name), func(word string) bool { return utf8.RuneCountInString(names.Key(word)) < 3 })
		proper := func(word string) bool {
			first, _ := utf8.DecodeRuneInString(word)
			return titles[names.Key(word)] || unicode.IsUpper(first) && !strings.ContainsFunc(word, func(r rune) bool { return !inWord(r) })
		}
		if a.Kind != event.Person || !strings.Contains(a.Name, " ") || slices.ContainsFunc(words, func(word string) bool { return !proper(word) }) {
			continue
		}
		for _, word := range words {
			switch key := names.Key(word); {
			case titles[key] || grammarWords[key]:
			case seen[key] != "":
				delete(short, seen[key])
			default:
				short[word], seen[key] = a, word
			}
		}
	}
	return short
}
