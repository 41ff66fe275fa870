package rules

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// RulesetKey is the rule whose value is the ruleset itself. Neither Amend nor Configure sets it.
const RulesetKey = "reglamento"

var rulesetRule = Named{Name: RulesetKey, English: "ruleset"}

// The stored values of the setting "registro".
const recordAll, recordMarked = "todo", "marcado"

// setting is a field of event.Settings, which a GM changes as if it were a house rule.
type setting struct {
	Named
	// get returns the stored value, and set reads one in either language.
	get func(event.Settings) string
	set func(s *event.Settings, typed string) bool
}

var settings = []setting{
	{
		Named: Named{Name: "idioma", English: "language"},
		get:   func(s event.Settings) string { return string(s.Language) },
		set: func(s *event.Settings, typed string) bool {
			if s.Language = event.Spanish; isOneOf(typed, "en", "english", "ingles") {
				s.Language = event.English
			}
			return s.Language == event.English || isOneOf(typed, "es", "espanol", "castellano", "spanish")
		},
	},
	{
		Named: Named{Name: "zona", English: "zone"},
		get:   func(s event.Settings) string { return s.Zone },
		set: func(s *event.Settings, typed string) (ok bool) {
			s.Zone, ok = findZone(typed)
			return ok
		},
	},
	{
		Named: Named{Name: "registro", English: "recording"},
		get: func(s event.Settings) string {
			if s.MarkedOnly {
				return recordMarked
			}
			return recordAll
		},
		set: func(s *event.Settings, typed string) bool {
			word := keyword(typed, event.Spanish)
			s.MarkedOnly = word == recordMarked
			return s.MarkedOnly || isOneOf(word, recordAll, "normal", "completo")
		},
	},
	{
		Named: Named{Name: "rayas", English: "dashes"},
		get:   func(s event.Settings) string { return WriteSwitch(s.Dashes) },
		set: func(s *event.Settings, typed string) (ok bool) {
			s.Dashes, ok = ReadSwitch(typed)
			return ok
		},
	},
	{
		Named: Named{Name: "dados_de_mesa", English: "table_dice"},
		get:   func(s event.Settings) string { return WriteSwitch(s.TableDice) },
		set: func(s *event.Settings, typed string) (ok bool) {
			s.TableDice, ok = ReadSwitch(typed)
			return ok
		},
	},
	{
		Named: Named{Name: "recordar", English: "remind"},
		get:   func(s event.Settings) string { return WritePeriod(s.RemindMinutes) },
		set: func(s *event.Settings, typed string) (ok bool) {
			s.RemindMinutes, ok = ReadPeriod(typed)
			return ok && s.RemindMinutes <= longestWait
		},
	},
}

func isOneOf(typed string, keys ...string) bool { return slices.Contains(keys, names.Key(typed)) }

// IsSetting reports whether a key is for Configure rather than for Amend.
func IsSetting(key string) bool { return find(settings, key) != nil }

// Configure changes one setting to what a GM typed. It returns the change as stored, and the settings that result.
func Configure(now event.Settings, key, typed string) (event.HouseRule, event.Settings, error) {
	s, next := find(settings, key), now
	if s == nil {
		return event.HouseRule{}, now, unknownRule(key)
	}
	if isTooLong(typed) || !s.set(&next, typed) {
		return event.HouseRule{}, now, msg.Refuse("rules.house.bad_setting", "Key", msg.RuleKey(key), "Example", exampleOf(key))
	}
	return event.HouseRule{Name: key, Value: s.get(next)}, next, nil
}

// TableRules describes a table's settings, and then its choice of ruleset.
func (r *Ruleset) TableRules(now event.Settings) []Rule {
	var all []Rule
	for _, s := range settings {
		rule := newRule(s.Name, s.English, tableGroup, s.get(now))
		rule.Example, rule.Choices = exampleOf(s.Name), msg.New("rules.choices."+s.Name)
		all = append(all, rule)
	}
	var ids []string
	for _, b := range bundled() {
		ids = append(ids, b.ID)
	}
	rule := newRule(RulesetKey, rulesetRule.English, tableGroup, r.Name)
	rule.Example, rule.Choices = valueMessage(RulesetKey, ids[len(ids)-1]), valueMessage(RulesetKey, ids...)
	return append(all, rule)
}

// findZone reads an IANA zone in any case, or just its city.
func findZone(typed string) (string, bool) {
	letters, start := []rune(strings.ReplaceAll(names.Fold(typed), " ", "_")), true
	for i, letter := range letters {
		if start {
			letters[i] = unicode.ToUpper(letter)
		}
		start = !unicode.IsLetter(letter)
	}
	candidates := []string{strings.TrimSpace(typed), string(letters), strings.ToUpper(typed)}
	for _, region := range []string{"Europe/", "America/", "America/Argentina/", "Atlantic/", "Africa/", "Asia/", "Australia/", "Pacific/"} {
		candidates = append(candidates, region+string(letters))
	}
	for _, name := range candidates {
		if _, err := time.LoadLocation(name); err == nil && name != "" && !strings.EqualFold(name, "local") && name != "localtime" {
			return name, true
		}
	}
	return "", false
}
