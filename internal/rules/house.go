package rules

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules/tomldoc"
)

// Rule describes a house rule or a setting as it stands.
type Rule struct {
	Key, English string
	// Value is in the stored form, and Shown is the same for reading. For a rule that adds or
	// removes entries they list the table's own, and Value may be empty.
	Value       string
	Shown       msg.Message
	Help, Group msg.Message
	// Changed is set if the table has moved the rule from what its ruleset file says.
	Changed bool
	// Example is a value that works. Choices lists those to offer, between semicolons; it is
	// the zero Message if there are none.
	Example, Choices msg.Message
}

func newRule(key, english, group string, values ...string) Rule {
	rule := Rule{
		Key: key, English: english, Value: strings.Join(values, "; "), Shown: valueMessage(key, values...),
		Help: msg.New("rules.help." + key), Group: msg.New(group),
	}
	if rule.Value == "" {
		rule.Shown = msg.New("rules.value.unchanged")
	}
	return rule
}

// houseRule is one thing that a GM can change. Its key and values are stored in Spanish, whatever
// was typed. read runs once and may guess at names; apply runs on every load, and never guesses.
type houseRule struct {
	key, english, group string
	// read turns what was typed into the value to store.
	read func(r *Ruleset, typed string) (string, error)
	// apply changes a ruleset that is not yet validated.
	apply func(r *Ruleset, value string) error
	// value returns the value in force. It is nil for a rule about the entries of a list.
	value func(r *Ruleset) string
	// translate returns a stored value in a language. It is nil if a value is at most one keyword.
	translate func(r *Ruleset, value string, lang event.Language) string
	// entryName, for a rule about a list, returns the name of the entry that a value is about.
	entryName func(value string) string
	// when, if set, says whether the rule has any effect in a ruleset.
	when func(r *Ruleset) bool
	// choices, if set, returns the stored values to offer.
	choices func(r *Ruleset) []string
	example func(r *Ruleset) msg.Message
}

var houseRules = sync.OnceValue(func() []houseRule {
	all := slices.Concat([]houseRule{modeRule()}, optionRules(), formulaRules(), listRules())
	slices.SortStableFunc(all, func(a, b houseRule) int { return slices.Index(groups, a.group) - slices.Index(groups, b.group) })
	return all
})

func ruleFor(key string) (houseRule, error) {
	all := houseRules()
	for i := range all {
		if all[i].key == key {
			return all[i], nil
		}
	}
	return houseRule{}, unknownRule(key)
}

func unknownRule(key string) error {
	return msg.Refuse("rules.house.unknown", "Name", tomldoc.Excerpt(key))
}

// House returns the house rules in force, in the form to store and to give to Load.
func (r *Ruleset) House() []event.HouseRule { return slices.Clone(r.house) }

// apply applies house rules, in order, to a ruleset that is not yet in force.
func (r *Ruleset) apply(house []event.HouseRule) error {
	for _, h := range house {
		rule, err := ruleFor(h.Name)
		if err == nil {
			err = rule.apply(r, h.Value)
		}
		if err != nil {
			return err
		}
	}
	r.pruneTemplates()
	return nil
}

// Amend sets a house rule from what a GM typed, and returns it as stored with the ruleset that
// results. The word "original" takes a setting back to what the ruleset file says.
func (r *Ruleset) Amend(key, typed string) (event.HouseRule, *Ruleset, error) {
	set, next, err := r.amend(key, typed)
	if err != nil {
		return set, nil, err
	}
	return set, next.shared(), nil
}

// amend is Amend without the indexes, which it neither reads nor builds.
func (r *Ruleset) amend(key, typed string) (event.HouseRule, *Ruleset, error) {
	rule, err := ruleFor(key)
	if err == nil && isTooLong(typed) {
		err = errValueTooLong
	}
	if err != nil {
		return event.HouseRule{}, nil, err
	}
	typed = strings.TrimSpace(strings.TrimLeft(names.Tidy(typed), "=:"))
	restore := rule.value != nil && slices.Contains([]string{"original", "por defecto", "default"}, names.Key(typed))
	set := event.HouseRule{Name: key}
	if !restore {
		if set.Value, err = rule.read(r, typed); err != nil {
			return event.HouseRule{}, nil, err
		}
	}
	house := slices.DeleteFunc(r.House(), rule.replacedBy(set.Value))
	if !restore {
		house = append(house, set)
	}
	amended, err := r.checkedHouse(house)
	if err != nil {
		return event.HouseRule{}, nil, err
	}
	if restore {
		set.Value = rule.value(amended.amended)
	}
	return set, amended, nil
}

// Inherit returns the ruleset with those of another's house rules that fit it, and lists the rest.
func (r *Ruleset) Inherit(house []event.HouseRule) (next *Ruleset, dropped []event.HouseRule) {
	next = r
	for _, h := range house {
		if _, amended, err := next.amend(h.Name, h.Value); err == nil {
			next = amended
		} else {
			dropped = append(dropped, h)
		}
	}
	if next != r {
		next = next.shared()
	}
	return next, dropped
}

func isTooLong(typed string) bool { return utf8.RuneCountInString(typed) > MaxRuleValue }

// replacedBy returns a test for the earlier rules that a value takes the place of: those about the
// same setting, or the same entry of a list.
func (rule houseRule) replacedBy(value string) func(event.HouseRule) bool {
	if rule.entryName == nil {
		return func(old event.HouseRule) bool { return old.Name == rule.key }
	}
	list, entry := strings.TrimPrefix(rule.key, removePrefix), names.Key(rule.entryName(value))
	return func(old event.HouseRule) bool {
		if strings.TrimPrefix(old.Name, removePrefix) != list {
			return false
		}
		oldRule, err := ruleFor(old.Name)
		return err == nil && names.Key(oldRule.entryName(old.Value)) == entry
	}
}

// HouseRules lists, group by group, every rule that has an effect in this ruleset or has been changed.
func (r *Ruleset) HouseRules() []Rule {
	var list []Rule
	for _, rule := range houseRules() {
		if shown := r.describe(rule); shown.Changed || rule.when == nil || rule.when(r.amended) {
			list = append(list, shown)
		}
	}
	return list
}

// HouseRule describes one rule by its key, even if it has no effect in this ruleset.
func (r *Ruleset) HouseRule(key string) (Rule, bool) {
	rule, err := ruleFor(key)
	if err != nil {
		return Rule{}, false
	}
	return r.describe(rule), true
}

func (r *Ruleset) describe(rule houseRule) Rule {
	var values []string
	for _, h := range r.house {
		if h.Name == rule.key {
			values = append(values, h.Value)
		}
	}
	changed := len(values) > 0
	if rule.value != nil {
		values = []string{rule.value(r.amended)}
		changed = values[0] != rule.value(r.file)
	}
	shown := newRule(rule.key, rule.english, rule.group, values...)
	shown.Changed, shown.Example = changed, rule.example(r)
	if rule.choices != nil && len(rule.choices(r)) > 0 {
		shown.Choices = valueMessage(rule.key, rule.choices(r)...)
	}
	return shown
}

// badValue refuses what was typed for a rule, and shows a value that works.
func badValue(key, typed string, example msg.Message) error {
	if typed == "" {
		return msg.Refuse("rules.house.no_value", "Key", msg.RuleKey(key), "Example", example)
	}
	return msg.Refuse("rules.house.bad_value", "Key", msg.RuleKey(key), "Text", tomldoc.Excerpt(typed), "Example", example)
}
