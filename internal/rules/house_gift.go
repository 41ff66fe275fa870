package rules

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

func advantageList(r *Ruleset) *[]Advantage { return &r.Advantages }
func raceList(r *Ruleset) *[]Race           { return &r.Races }

// giftForm is an advantage or a race as it is typed: "Nombre: clause, clause".
type giftForm struct {
	name    string
	effects []string
	// needs and limits are attributes with their figures. gives has the advantages of which a race gives one.
	needs, limits map[string]int
	gives         []string
}

var (
	boundClause = regexp.MustCompile(`(?i)^(?:(requiere|necesita|needs|requires)|m[aá]ximo|m[aá]x\.?|maximum) (?:de |of )?(.+?) (\d{1,3})$`)
	// bareHitPoints would be read as so many each round, which few mean.
	bareHitPoints = regexp.MustCompile(`(?i)^(?:[+-] ?\d+ (?:de |a |al |los )*(?:pv|hp|vida)|(?:pv|hp|vida) [+-] ?\d+)\.?$`)
	either        = regexp.MustCompile(`(?i) (?:o|u|or) `)
)

func giftName(value string) string {
	name, _, _ := strings.Cut(value, ":")
	return strings.TrimSpace(name)
}

// splitGift sorts a form's clauses. It takes names exactly, so a stored value always reads the same.
func (r *Ruleset) splitGift(text string) giftForm {
	_, rest, _ := strings.Cut(text, ":")
	form := giftForm{name: giftName(text), needs: map[string]int{}, limits: map[string]int{}}
	for clause := range strings.FieldsFuncSeq(rest, func(c rune) bool { return c == ',' || c == ';' }) {
		clause = strings.TrimSpace(clause)
		m, choices := boundClause.FindStringSubmatch(clause), either.Split(clause, maxAliases)
		for i, typed := range choices {
			choices[i] = storedName(r.Advantages, typed)
		}
		switch {
		case m != nil && m[1] != "":
			form.needs[storedName(r.Attributes, m[2])], _ = strconv.Atoi(m[3]) // the pattern has matched the digits
		case m != nil:
			form.limits[storedName(r.Attributes, m[2])], _ = strconv.Atoi(m[3])
		case slices.ContainsFunc(choices, func(name string) bool { return r.Advantage(name) != nil }):
			form.gives = append(form.gives, choices...)
		case clause != "":
			form.effects = append(form.effects, clause)
		}
	}
	return form
}

// writeGift writes a form as splitGift reads it. The Spanish is the stored form.
func (r *Ruleset) writeGift(form giftForm, lang event.Language) (string, error) {
	modifiers, err := readGift(strings.Join(form.effects, ", "), r.exactTraits())
	var clauses, gives []string
	for _, name := range form.gives {
		gives = append(gives, nameIn(r.Advantages, name, lang))
	}
	if len(gives) > 0 {
		clauses = append(clauses, strings.Join(gives, " "+keyword("o", lang)+" "))
	}
	for _, m := range modifiers {
		state := event.State{Modifiers: []event.Modifier{m}}
		if clauses = append(clauses, r.writeEffects(state, lang)...); len(Ticks(state)) > 0 {
			clauses[len(clauses)-1] += Named{Name: " por asalto", English: " per round"}.In(lang)
		}
	}
	bounds := func(word string, figures map[string]int) {
		for _, name := range slices.Sorted(maps.Keys(figures)) {
			clauses = append(clauses, keyword(word, lang)+" "+nameIn(r.Attributes, name, lang)+" "+strconv.Itoa(figures[name]))
		}
	}
	bounds("requiere", form.needs)
	bounds("máximo", form.limits)
	return strings.TrimSuffix(form.name+": "+strings.Join(clauses, ", "), ": "), err
}

// giftRule starts the rule that adds an advantage or a race. fits says whether a form has only what that kind can.
func giftRule[T entry, P entryPointer[T]](key, english string, list func(*Ruleset) *[]T, fits func(giftForm) bool) houseRule {
	rule := listRule[T, P](key, english, creationGroup, list, giftName)
	rule.read = func(r *Ruleset, typed string) (string, error) {
		form := r.amended.splitGift(typed)
		if form.name == "" || strings.ContainsAny(form.name, ",+0123456789") || !fits(form) {
			return "", badValue(key, typed, exampleOf(key))
		}
		form.name = names.Capitalised(storedName(*list(r.amended), form.name))
		if !strings.Contains(typed, ":") && position[T, P](*list(r.amended), form.name) >= 0 {
			return "", msg.Refuse("gift.exists", "Name", msg.Name(form.name), "Key", msg.RuleKey(key), "Example", exampleOf(key))
		}
		if slices.ContainsFunc(form.effects, bareHitPoints.MatchString) {
			return "", msg.Refuse("gift.hit_points")
		}
		return r.amended.writeGift(form, event.Spanish)
	}
	rule.translate = func(r *Ruleset, value string, lang event.Language) string {
		form := r.amended.splitGift(value)
		form.name = nameIn[T, P](*list(r.file), form.name, lang)
		if written, err := r.amended.writeGift(form, lang); err == nil {
			return written
		}
		return value
	}
	return rule
}

// redefined returns a gift with other effects, and without the help that told of the old ones.
func (g Gift) redefined(form giftForm) Gift {
	g.Effects, g.Help, g.HelpEnglish = strings.Join(form.effects, ", "), "", ""
	return g
}

func advantageRule() houseRule {
	rule := giftRule("ventaja", "advantage", advantageList, func(form giftForm) bool {
		return len(form.needs) <= 1 && len(form.limits)+len(form.gives) == 0
	})
	rule.apply = func(r *Ruleset, value string) error {
		form := r.splitGift(value)
		a := upsert(&r.Advantages, form.name)
		*a = Advantage{Gift: a.redefined(form)}
		for attribute, least := range form.needs {
			a.Attribute, a.Least = attribute, least
		}
		return nil
	}
	return rule
}

func raceRule() houseRule {
	rule := giftRule("raza", "race", raceList, func(form giftForm) bool { return len(form.needs) == 0 })
	rule.apply = func(r *Ruleset, value string) error {
		form := r.splitGift(value)
		race := upsert(&r.Races, form.name)
		if *race = (Race{Gift: race.redefined(form), Advantages: form.gives}); len(form.limits) > 0 {
			race.Limits = form.limits
		}
		return nil
	}
	return rule
}
