package bot

import (
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// rulesetKey is the name under which /regla takes up a bundled ruleset.
const rulesetKey = "reglamento"

// setting is a choice of the table's that /regla changes like a house rule.
type setting struct {
	key, english string
	// get words the value in the form that set takes.
	get func(locale.Printer, event.Settings) string
	set func(s *event.Settings, typed string) bool
}

var settings = []setting{
	{
		key: "idioma", english: "language",
		get: func(_ locale.Printer, s event.Settings) string { return string(s.Language) },
		set: func(s *event.Settings, typed string) bool {
			english := isOneOf(typed, "en", "english", "ingles")
			s.Language = either(english, event.English, event.Spanish)
			return english || isOneOf(typed, "es", "espanol", "castellano", "spanish")
		},
	},
	{
		key: "zona", english: "zone",
		get: func(_ locale.Printer, s event.Settings) string { return s.Zone },
		set: func(s *event.Settings, typed string) (ok bool) {
			s.Zone, ok = findZone(typed)
			return ok
		},
	},
	{
		key: "registro", english: "recording",
		get: func(p locale.Printer, s event.Settings) string {
			return either(s.MarkedOnly, p.Text("setting.marked"), p.Text("setting.all"))
		},
		set: func(s *event.Settings, typed string) bool {
			s.MarkedOnly = isOneOf(typed, "marcado", "marked")
			return s.MarkedOnly || isOneOf(typed, "todo", "all", "normal", "completo")
		},
	},
	{
		key: "dados_de_mesa", english: "table_dice",
		get: func(p locale.Printer, s event.Settings) string {
			return either(s.TableDice, p.Text("setting.yes"), p.Text("setting.no"))
		},
		set: func(s *event.Settings, typed string) (ok bool) {
			s.TableDice, ok = rules.ReadSwitch(typed)
			return ok
		},
	},
}

func isOneOf(typed string, keys ...string) bool { return slices.Contains(keys, names.Key(typed)) }

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func findSetting(key string) *setting {
	if at := slices.IndexFunc(settings, func(s setting) bool { return s.key == key }); at >= 0 {
		return &settings[at]
	}
	return nil
}

func settingKeys() []string {
	keys := make([]string, len(settings))
	for i, s := range settings {
		keys[i] = s.key
	}
	return keys
}

// ruleNames finds settings and house rules alike.
var ruleNames = sync.OnceValue(func() *names.Index[string] {
	index := rules.RuleIndex().Clone()
	for _, s := range settings {
		index.Add(s.key, s.key, s.english)
	}
	index.Add("zona", "zona horaria", "time zone", "timezone")
	index.Add(rulesetKey, rulesetKey, "ruleset")
	return index
})

// choices are the values that the catalogue lists for a setting; the first is its example.
func (s *setting) choices(p locale.Printer) []string {
	return strings.Fields(p.Text("setting." + s.english + "_choices"))
}

func (s *setting) rule(c *call) rules.Rule {
	value, choices := s.get(c.p, c.state().Settings), s.choices(c.p)
	return rules.Rule{
		Key: s.key, English: s.english, Value: value, Shown: msg.New("setting.value", "Value", value),
		Help: msg.New("setting." + s.english), Group: msg.New("setting.group"), Choices: choices, Example: choices[0],
	}
}

func (c *call) configure(s *setting, typed string) error {
	next := c.state().Settings
	if !s.set(&next, typed) {
		rule := s.rule(c)
		q := &question{message: msg.New("setting.bad_value", "Name", c.ruleName(rule), "Example", rule.Example)}
		for _, value := range rule.Choices {
			q.choices = append(q.choices, choice{value, "/regla " + s.key + " " + value})
		}
		return q
	}
	a, p := c.begin(), locale.For(next.Language)
	return c.finish(a, a.Configure(next, either(next.Language == event.English, s.english, s.key), s.get(p, next)))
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
