package told

import (
	"cmp"
	"strings"

	"cronista/internal/locale"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// HouseRule is a change to the rules, worded for someone who has never typed /regla.
type HouseRule struct{ Name, Value string }

// HouseRules returns those in force as of the last entry read.
func (t *Teller) HouseRules() []HouseRule {
	var all []HouseRule
	for _, rule := range t.State.Rules.HouseRules() {
		if rule.Changed {
			all = append(all, t.rules.wordAs(rule.Key, rule.Value, rule.Shown))
		}
	}
	return all
}

// ruleWords words house rules. Most are named by their help, which says what they govern. Those whose
// help says how to set them have a name of their own, and some values mean more than they say.
type ruleWords struct {
	p   locale.Printer
	own map[string]string
}

func newRuleWords(p locale.Printer) ruleWords {
	return ruleWords{p: p, own: p.Templates("chronicle.rule", "chronicle.rule_value")}
}

// word returns false for a setting of the table, which is no rule of the game.
func (w ruleWords) word(key, value string) (HouseRule, bool) {
	if rules.IsSetting(key) {
		return HouseRule{}, false
	}
	return w.wordAs(key, value, msg.New("rules.value.plain", "Value", msg.ValueOf(key, value))), true
}

func (w ruleWords) wordAs(key, value string, shown msg.Message) HouseRule {
	name := cmp.Or(w.own["chronicle.rule."+key], strings.TrimSuffix(w.p.Text("rules.help."+key), "."))
	return HouseRule{name, cmp.Or(w.own["chronicle.rule_value."+key+"."+value], w.p.Say(shown))}
}
