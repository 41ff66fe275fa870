package rules

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// keywords gives the English for each stored word of a rule's value, where the two differ.
// Both spellings are accepted at any table.
var keywords = map[string]string{
	yes: "yes", string(TripleOnes): "ones", string(OneAndLow): "one_and_low", recordAll: "all", recordMarked: "marked",
	"cargador": "magazine", "apuntar": "aim", "rotura": "breaks", "habilidad": "skill", "automática": "automatic",
	"mira": "scope", "fuego": "fire", "arrojadiza": "thrown", "desechable": "disposable", "perforante": "piercing", "sacra": "sacred",
	"ligera": "light", ownMode: "custom", "alto": "high", "bajo": "low", "requiere": "needs", "máximo": "maximum", "o": "or",
	"dif": "difficulty", "maná": "mana", "daño": "damage", "cura": "heals", "estado": "state", "área": "area", "esquivable": "dodgeable",
}

// keyword returns a language's spelling of a keyword given in either. Any other text is unchanged.
func keyword(word string, lang event.Language) string {
	key := names.Key(word)
	for stored, english := range keywords {
		if key == names.Key(stored) || key == names.Key(english) {
			return Named{Name: stored, English: english}.In(lang)
		}
	}
	return word
}

// nameIn returns a stored name in a language, or unchanged if the list lacks it.
func nameIn[T any, P entryPointer[T]](list []T, name string, lang event.Language) string {
	if found := find[T, P](list, name); found != nil {
		return P(found).self().In(lang)
	}
	return name
}

// ruleNames lists the key and the English name of every house rule and setting.
var ruleNames = sync.OnceValue(func() []Named {
	var all []Named
	for _, rule := range houseRules() {
		all = append(all, Named{Name: rule.key, English: rule.english})
	}
	return slices.Concat(all, namesOf(settings), []Named{rulesetRule})
})

// RuleIndex finds the key of a house rule or a setting by its Spanish or English name.
func RuleIndex() *names.Index[string] { return ruleIndex() }

var ruleIndex = sync.OnceValue(func() *names.Index[string] {
	var index names.Index[string]
	for _, n := range ruleNames() {
		index.Add(n.Name, n.Name, n.English, strings.Replace(n.English, "defence", "defense", 1))
	}
	index.Add(WorldKey, "ambiente", "época", "escenario")
	index.Add("recordar", "recordatorio", "recordatorios", "reminder", "reminders")
	index.Add("zona", "zona horaria", "time zone", "timezone")
	return &index
})

// RuleName returns the name of a house rule or a setting in a language, and translates any other name.
// The key may be the English name, which is what older logs of English tables hold.
func (r *Ruleset) RuleName(key string, lang event.Language) string {
	if at := slices.IndexFunc(ruleNames(), func(n Named) bool { return n.Name == key || n.English == key }); at >= 0 {
		return ruleNames()[at].In(lang)
	}
	return r.Translate(key, lang)
}

// RuleValue returns a rule's stored value in a language, in a form that can be typed back.
// Names come from the ruleset's file, which still has those that a house rule has removed.
func (r *Ruleset) RuleValue(key, value string, lang event.Language) string {
	if key == figuresKey {
		return r.translateFigures(value, lang)
	}
	if key == RulesetKey {
		return nameIn(namesOf(append(Bundled(), r)), value, lang)
	}
	if rule, err := ruleFor(r.RuleName(key, event.Spanish)); err == nil && rule.translate != nil {
		return rule.translate(r, value, lang)
	}
	return keyword(value, lang)
}

// valueMessage shows stored values of a rule in the reader's language.
func valueMessage(key string, values ...string) msg.Message {
	return msg.New("rules.value.plain", "Value", msg.ValueOf(key, values...))
}

// exampleOf is the catalogue's example for a rule whose values the ruleset cannot supply.
func exampleOf(key string) msg.Message { return msg.New("rules.example." + key) }

// markTranslatable makes the keys and names in the refusal of a house rule show in the table's
// language. The refusal of an uploaded file keeps them as the file spells them.
func markTranslatable(err error) error {
	if refusal, ok := errors.AsType[*msg.Refusal](err); ok {
		for arg := range slices.Chunk(refusal.Args, 2) {
			switch text, isText := arg[1].(string); {
			case isText && arg[0] == "Name":
				arg[1] = msg.Name(text)
			case isText && arg[0] != "Letter":
				arg[1] = msg.RuleKey(text)
			}
		}
	}
	return err
}
