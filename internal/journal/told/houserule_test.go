package told

import (
	"regexp"
	"testing"

	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/rules"
)

func TestNoHouseRuleIsWordedAsHelp(t *testing.T) {
	help := regexp.MustCompile(`[/_(:.⟦]|^(Añade|Quita|Cambia|Adds|Removes|Changes|Takes) `)
	for _, language := range []event.Language{event.Spanish, event.English} {
		for _, r := range rules.Bundled() {
			words := newRuleWords(locale.For(language).With(r))
			for _, rule := range r.HouseRules() {
				if worded, _ := words.word(rule.Key, rule.Value); help.MatchString(worded.Name) {
					t.Errorf("%s needs a chronicle.rule in %s: %q", rule.Key, language, worded.Name)
				}
			}
		}
	}
}
