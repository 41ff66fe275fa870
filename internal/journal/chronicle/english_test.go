package chronicle_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"cronista/internal/card"
	"cronista/internal/event"
	"cronista/internal/journal/chronicle"
	"cronista/internal/locale"
	"cronista/internal/rules"
)

var word = regexp.MustCompile(`[\pL_]+`)

// spanishWords returns the stored words of a ruleset's rules that have another spelling in English.
func spanishWords(r *rules.Ruleset, all []rules.Rule) map[string]bool {
	words := map[string]bool{}
	for _, w := range strings.Fields("sí unos uno_y_bajo todo marcado cargador automática mira fuego arrojadiza perforante sacra apuntar rotura") {
		words[w] = true
	}
	for _, rule := range all {
		words[rule.Key] = rule.Key != "token" // an English word too
		for _, name := range word.FindAllString(rule.Value, -1) {
			words[name] = r.Translate(name, event.English) != name
		}
	}
	return words
}

func TestAnEnglishTableReadsNoSpanishRule(t *testing.T) {
	for _, r := range rules.Bundled() {
		t.Run(r.ID, func(t *testing.T) {
			t.Parallel()
			table := newTable(t)
			table.Play("gm: /partida " + r.ID + " Ashes\ngm: /sesion\ngm: Dawn.\ngm: /regla registro marcado\ngm: /regla pifia unos\n" +
				"gm: /arma Luger 2d6 25m cargador 8 automática\ngm: /regla idioma en\n")
			p, script := locale.For(event.English).With(r), ""
			all := append(r.TableRules(event.Settings{}), r.HouseRules()...)
			for _, rule := range all {
				values := append(card.RuleChoices(p, rule), p.Say(rule.Example))
				if rule.Key == "idioma" || rule.Key == rules.RulesetKey {
					values = nil
				}
				for _, value := range append(values, "", "?", "9999") {
					script += fmt.Sprintf("gm (after 1m): /rule %s %s\n", rule.English, value)
				}
			}
			read := build(t, logOf(t, table), t.TempDir(), chronicle.Options{})
			chat := table.Play(script + "gm: /rules\ngm: /undo\ngm: /log\ngm: /recap\n")
			inOrder(t, read["index.md"], "Luger 2d6 25m magazine 8 automatic")
			inOrder(t, read["session-001.md"], "House rule. What fumbles: three ones.")

			spanish, pages := spanishWords(r, all), build(t, logOf(t, table), t.TempDir(), chronicle.Options{})
			for line := range strings.Lines(chat + text(pages["index.html"]) + text(pages["session-001.html"])) {
				for _, w := range word.FindAllString(line, -1) {
					if spanish[w] {
						t.Errorf("%q in: %s", w, line)
					}
				}
			}
		})
	}
}
