package rules

import (
	"slices"
	"strings"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules/tomldoc"
)

// Mode is a named set of options, such as the heroic or the realistic game. A ruleset does not note
// which is in force: it is the one whose options all hold.
type Mode struct {
	Named
	// Rules are options with their values, as they would be typed after /regla.
	Rules []string `toml:"reglas,omitempty"`
}

const (
	modeKey = "modo"
	// ownMode is the mode of options that are those of none.
	ownMode = "propio"
)

func (m Mode) applyTo(in *Options) error {
	for _, rule := range m.Rules {
		key, value, _ := strings.Cut(rule, " ")
		at := slices.IndexFunc(options, func(o option) bool { return o.key == key })
		if at < 0 {
			return unknownRule(key)
		}
		if err := options[at].set(in, value); err != nil {
			return err
		}
	}
	return nil
}

func (m Mode) holdsIn(now Options) bool {
	then := now
	return m.applyTo(&then) == nil && !slices.ContainsFunc(options, func(o option) bool { return o.format(&then) != o.format(&now) })
}

func modeRule() houseRule {
	rule := houseRule{key: modeKey, english: "mode", group: creationGroup}
	rule.when = func(r *Ruleset) bool { return len(r.Modes) > 0 }
	rule.choices = func(r *Ruleset) []string { return storedNames(r.Modes) }
	rule.value = func(r *Ruleset) string {
		if at := slices.IndexFunc(r.Modes, func(m Mode) bool { return m.holdsIn(r.Options) }); at >= 0 {
			return r.Modes[at].Name
		}
		return ownMode
	}
	rule.example = func(r *Ruleset) msg.Message { return anotherOf(rule, r) }
	rule.translate = func(r *Ruleset, value string, lang event.Language) string {
		return keyword(nameIn(r.file.Modes, value, lang), lang)
	}
	rule.read = func(r *Ruleset, typed string) (string, error) { return choose(rule.key, typed, r.Modes) }
	rule.apply = func(r *Ruleset, value string) error {
		if mode := find(r.Modes, value); mode != nil {
			return mode.applyTo(&r.Options)
		}
		return nil
	}
	return rule
}

func storedNames[T entry](list []T) []string {
	all := make([]string, len(list))
	for i, e := range list {
		all[i] = e.named().Name
	}
	return all
}

// anotherOf returns the first of a rule's choices that is not in force.
func anotherOf(rule houseRule, r *Ruleset) msg.Message {
	for _, choice := range rule.choices(r) {
		if choice != rule.value(r.amended) {
			return valueMessage(rule.key, choice)
		}
	}
	return valueMessage(rule.key, no)
}

// choose reads the value of a rule that names one entry of a list.
func choose[T entry](key, typed string, list []T) (string, error) {
	if len(list) == 0 {
		return "", msg.Refuse("rules.house.no_choices", "Key", msg.RuleKey(key))
	}
	if name, one := newIndex(namesOf(list)).Find(typed).One(); one {
		return name, nil
	}
	return "", msg.Refuse("rules.house.bad_choice", "Text", tomldoc.Excerpt(typed), "Key", msg.RuleKey(key),
		"Choices", valueMessage(key, storedNames(list)...))
}

func (v *validator) modes() {
	for i, mode := range v.r.Modes {
		at, scratch := v.root.At("modos").Item(i).At("reglas"), v.r.Options
		v.require(len(mode.Rules) <= len(options), at, "rules.invalid.too_many", "Key", "reglas", "Max", len(options))
		if v.err == nil {
			v.refused(at, mode.applyTo(&scratch))
		}
	}
}
