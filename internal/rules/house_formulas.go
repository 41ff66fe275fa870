package rules

import (
	"cmp"
	"strings"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules/tomldoc"
)

// formulaSeparator separates the names of a stored formula.
const formulaSeparator = " + "

// formulaRules makes a house rule of each field of Formulas.
func formulaRules() []houseRule {
	var all []houseRule
	for _, f := range formulas {
		all = append(all, houseRule{
			key: f.rule, english: f.english, group: f.group,
			value: f.format, example: f.example, read: f.read, apply: f.apply, translate: f.translate,
		})
	}
	return all
}

func (f formula) format(r *Ruleset) string {
	if f.one != nil {
		return cmp.Or(*f.one(&r.Formulas), no)
	}
	return cmp.Or(strings.Join(*f.list(&r.Formulas), formulaSeparator), no)
}

func (f formula) example(r *Ruleset) msg.Message {
	if current := f.format(r); current != no && !r.amended.outOfPlay(strings.Split(current, formulaSeparator)[0]) {
		return valueMessage(f.rule, current)
	}
	if f.usual != "" {
		return valueMessage(f.rule, r.attributeLike(f.usual))
	}
	return valueMessage(f.rule, r.traitsOf(f.kind)[0].Name)
}

func (f formula) translate(r *Ruleset, value string, lang event.Language) string {
	traits, parts := r.file.traitsOf(f.kind), strings.Split(value, formulaSeparator)
	for i, name := range parts {
		parts[i] = nameIn(traits, name, lang)
	}
	return strings.Join(parts, formulaSeparator)
}

func (f formula) read(r *Ruleset, typed string) (string, error) {
	if f.mayBeEmpty && saysNo(typed) {
		return no, nil
	}
	if on, _ := ReadSwitch(typed); on && f.usual != "" {
		return r.attributeLike(f.usual), nil
	}
	parts := strings.FieldsFunc(typed, func(c rune) bool { return c == '+' || c == ',' })
	if on, _ := ReadSwitch(typed); on || len(parts) == 0 || len(parts) > 1 && f.one != nil {
		return "", badValue(f.rule, typed, f.example(r))
	}
	if len(parts) > maxFormula {
		return "", msg.Refuse("rules.invalid.too_many", "Key", msg.RuleKey(f.rule), "Max", maxFormula)
	}
	for i, part := range parts {
		var err error
		if parts[i], err = r.readTrait(part, f.kind); err != nil {
			return "", err
		}
	}
	return strings.Join(parts, formulaSeparator), nil
}

func (f formula) apply(r *Ruleset, value string) error {
	switch {
	case f.one != nil && value == no:
		*f.one(&r.Formulas) = ""
	case f.one != nil:
		*f.one(&r.Formulas) = value
	case value == no:
		*f.list(&r.Formulas) = nil
	default:
		*f.list(&r.Formulas) = strings.Split(value, formulaSeparator)
	}
	return nil
}

// readTrait returns the exact name of the attribute or skill that a GM typed.
func (r *Ruleset) readTrait(typed string, kind traitKind) (string, error) {
	if a := r.AttributeByLetter(typed); a != nil && kind&anAttribute != 0 {
		return a.Name, nil
	}
	return pick(typed, kind.message(), r.traitsOf(kind))
}

// pick returns the one name of a list that typed means.
func pick(typed string, kind msg.Message, among []Named) (string, error) {
	match := newIndex(among).Find(typed)
	if name, ok := match.One(); ok {
		return name, nil
	}
	if len(match.Values) > 1 {
		return "", msg.Refuse("rules.house.doubt", "Text", tomldoc.Excerpt(typed), "Names", msg.Names(match.Values))
	}
	return "", &msg.Refusal{Message: unknownName(typed, kind, among)}
}
