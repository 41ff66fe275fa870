package dice

import (
	"regexp"

	"cronista/internal/msg"
)

// notations are what people bring from Roll20, Foundry, Avrae and Dice Maiden, or write out in words.
var notations = []struct {
	refusal string
	pattern *regexp.Regexp
}{
	{"dice.unsupported.counting", notation(`(?:cs|cf|f)? ?[<>=≤≥]+ ?\d*|(?:cs|cf|t|f|b) ?\d+`)},
	{"dice.unsupported.reroll", notation(`(?:r|ro|rr|ra|ir)(?: ?[<>=]* ?\d+|$)|re-?roll`)},
	{"dice.unsupported.explosion", notation(`![!pi]?[<>=]*\d*|(?:e|ie)(?: ?[<>=]* ?\d+|$)|xo?(?:[<>=]+\d+|$)|explode`)},
	{"dice.unsupported.times", notation(`x ?\d+|(?:por|times) \d+|\d* ?(?:veces|times)$`)},
	{"dice.unsupported.keep", notation(`(?:k[hlm]?|d[hl]?|p[hl]?)[<>]?\d+|(?:keep|drop) ?(?:\d+|highest|lowest)|(?:k[hl]?|d[hl])$`)},
	{"dice.unsupported.advantage", notation(`(?:con |with )?(?:e?adv|dis|disadv|(?:dis)?advantage|(?:des)?ventaja)`)},
	{"dice.unsupported.fate", notation(`\d*df`)},
	{"dice.unsupported.label", notation(`\[[^\]]*\]?`)},
	{"dice.unsupported.decimal", notation(`[.,]\d+`)},
	{"dice.unsupported.words", notation(`(?:mas|menos|entre|plus|minus) \d+|(?:(?:a )?la )?mitad$|(?:el )?doble$|(?:half|halved|doubled?)$`)},
	{"dice.unsupported.unknown", notation(`(?:mi|ma|min|max|mt?|c) ?\d+|(?:s|sa|sd|mt|ul|nr|p)$|(?:floor|ceil|round|abs|min|max|repeat)\(|[{}^%*/\\]\S*`)},
}

// notation matches at the start of a text, and not as the start of a longer word.
func notation(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`^(` + pattern + `)(?:$|\PL|\b)`)
}

// Unsupported refuses, by its name, a folded text that starts with a notation that is not read here.
// For ordinary words it returns nil.
func Unsupported(text string) error {
	for _, n := range notations {
		if m := n.pattern.FindStringSubmatch(text); m != nil {
			return msg.Refuse(n.refusal, "Text", excerpt(m[1]))
		}
	}
	return nil
}
