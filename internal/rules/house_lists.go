package rules

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules/tomldoc"
)

// removePrefix makes the key of the rule that takes an entry off a list.
const removePrefix = "quitar_"

func attributeList(r *Ruleset) *[]Attribute { return &r.Attributes }
func weaponList(r *Ruleset) *[]Weapon       { return &r.Weapons }

// listRules are the house rules that add, change or remove an entry of a list.
func listRules() []houseRule {
	difficulties := func(r *Ruleset) *[]Difficulty { return &r.Difficulties }
	return []houseRule{
		attributeRule(),
		removal("atributo", "attribute", creationGroup, attributeList),
		skillRule(),
		removal("habilidad", "skill", creationGroup, func(r *Ruleset) *[]Skill { return &r.Skills }),
		advantageRule(),
		removal("ventaja", "advantage", creationGroup, advantageList),
		raceRule(),
		removal("raza", "race", creationGroup, raceList),
		spellRule(),
		removal(SpellKey, "spell", magicGroup, spellList),
		figureRule("dificultad", "difficulty", rollsGroup, difficulties,
			func(d *Difficulty) []*int { return []*int{&d.Skill, &d.Attribute} }),
		removal("dificultad", "difficulty", rollsGroup, difficulties),
		weaponRule(),
		removal("arma", "weapon", gearGroup, weaponList),
		figureRule("alcance", "range", gearGroup, func(r *Ruleset) *[]Band { return &r.Bands },
			func(b *Band) []*int { return []*int{&b.Difficulty} }),
		figureRule("cobertura", "cover", gearGroup, func(r *Ruleset) *[]Cover { return &r.Covers },
			func(c *Cover) []*int { return []*int{&c.Value} }),
		figureRule("armadura", "armour", gearGroup, func(r *Ruleset) *[]Armour { return &r.Armours },
			func(a *Armour) []*int { return []*int{&a.Absorbs, &a.Hindrance} }),
		figureRule("escudo", "shield", gearGroup, func(r *Ruleset) *[]Shield { return &r.Shields },
			func(s *Shield) []*int { return []*int{&s.Melee, &s.Ranged, &s.Hindrance} }),
		figureRule("precio", "price", gearGroup, func(r *Ruleset) *[]Good { return &r.Goods },
			func(g *Good) []*int { return []*int{&g.Price} }),
	}
}

// listRule starts a rule about one entry of a list, which entryName finds in a stored value.
func listRule[T entry, P entryPointer[T]](key, english, group string, list func(*Ruleset) *[]T, entryName func(string) string) houseRule {
	rule := houseRule{key: key, english: english, group: group, entryName: entryName}
	rule.example = func(*Ruleset) msg.Message { return exampleOf(key) }
	rule.translate = func(r *Ruleset, value string, lang event.Language) string {
		name := entryName(value)
		return strings.Replace(value, name, nameIn[T, P](*list(r.file), name, lang), 1)
	}
	return rule
}

// upsert returns the entry with a name, which it adds to the list if need be.
func upsert[T entry, P entryPointer[T]](list *[]T, name string) *T {
	at := position[T, P](*list, name)
	if at < 0 {
		var added T
		*P(&added).self() = Named{Name: name, keys: []string{names.Key(name)}}
		at, *list = len(*list), append(*list, added)
	}
	return &(*list)[at]
}

// storedName returns the exact name of the entry that typed names in either language, or else typed.
func storedName[T entry](list []T, typed string) string {
	all, key := namesOf(list), names.Key(typed)
	if at := position(all, typed); at >= 0 {
		return all[at].Name
	}
	for _, n := range all {
		if n.English != "" && n.allKeys()[1] == key {
			return n.Name
		}
	}
	return typed
}

var nameAndFigures = regexp.MustCompile(`^(.*?\pL.*?)[ :=]+([+-]?\d{1,9}(?:[ /,]+[+-]?\d{1,9})*)$`)

// splitFigures reads "Coraza 4/2". A stored value has no spaces among its figures, so its name may end in a number.
func splitFigures(text string, stored bool) (string, []int) {
	m := nameAndFigures.FindStringSubmatch(strings.ReplaceAll(text, "−", "-"))
	if m == nil {
		return text, nil
	}
	name, digits := m[1], m[2]
	if last := strings.LastIndexByte(text, ' '); stored && last >= 0 {
		name, digits = text[:last], text[last+1:]
	}
	var figures []int
	for word := range strings.FieldsFuncSeq(digits, func(c rune) bool { return strings.ContainsRune(" /,+-", c) }) {
		n, _ := strconv.Atoi(word) // the pattern allows only nine digits
		figures = append(figures, n)
	}
	return name, figures
}

// figureRule is a rule whose value is a name and some numbers. Those left out stay as they were.
// Signs are ignored, since the books print the same cover as −4 or as +4.
func figureRule[T entry, P entryPointer[T]](
	key, english, group string, list func(*Ruleset) *[]T, fields func(*T) []*int,
) houseRule {
	rule := listRule[T, P](key, english, group, list, func(value string) string {
		name, _ := splitFigures(value, true)
		return name
	})
	rule.apply = func(r *Ruleset, value string) error {
		name, figures := splitFigures(value, true)
		targets := fields(upsert[T, P](list(r), name))
		if len(figures) != len(targets) {
			return badValue(key, value, exampleOf(key))
		}
		for i, target := range targets {
			*target = figures[i]
		}
		return nil
	}
	rule.read = func(r *Ruleset, typed string) (string, error) {
		name, figures := splitFigures(typed, false)
		scratch := slices.Clone(*list(r))
		name = exactName(newIndex(namesOf(scratch)), name)
		if key == "alcance" && position[T, P](scratch, name) < 0 { // a new band needs limits, which only a file can give
			return "", &msg.Refusal{Message: unknownName(name, msg.New("rules.kind.band"), namesOf(scratch))}
		}
		targets := fields(upsert[T, P](&scratch, name))
		if len(figures) == 0 || len(figures) > len(targets) {
			return "", badValue(key, typed, exampleOf(key))
		}
		if key == "dificultad" && len(figures) == 1 {
			figures = append(figures, r.attributeDifficulty(figures[0]))
		}
		stored := make([]string, len(targets))
		for i, target := range targets {
			if i < len(figures) {
				*target = figures[i]
			}
			stored[i] = strconv.Itoa(*target)
		}
		return name + " " + strings.Join(stored, "/"), nil
	}
	return rule
}

// attributeDifficulty carries a skill difficulty over to the scale that the ruleset's file uses for attributes.
func (r *Ruleset) attributeDifficulty(skill int) int {
	both := slices.DeleteFunc(slices.Clone(r.file.Difficulties), func(d Difficulty) bool { return d.Skill == 0 || d.Attribute == 0 })
	if len(both) == 0 || both[0].Skill == both[len(both)-1].Skill {
		return skill
	}
	first, last := both[0], both[len(both)-1]
	slope := float64(last.Attribute-first.Attribute) / float64(last.Skill-first.Skill)
	return max(first.Attribute+int(math.Round(slope*float64(skill-first.Skill))), 1)
}

// removal is the rule that takes an entry off a list. It is stored in place of any rule that added
// the entry, so applying it to a list that lacks the entry does nothing.
func removal[T entry, P entryPointer[T]](of, english, group string, list func(*Ruleset) *[]T) houseRule {
	rule := listRule[T, P](removePrefix+of, "remove_"+english, group, list, func(value string) string { return value })
	rule.when = func(r *Ruleset) bool { return len(*list(r)) > 0 }
	rule.example = func(r *Ruleset) msg.Message {
		used := map[string]bool{}
		for _, m := range r.amended.mentions(tomldoc.Nowhere) {
			used[*m.name] = true
		}
		for _, n := range slices.Backward(*list(r)) {
			if n := n.named(); !used[n.Name] && find[T, P](*list(r.amended), n.Name) != nil {
				return valueMessage(rule.key, n.Name)
			}
		}
		return valueMessage(rule.key, "…")
	}
	rule.read = func(r *Ruleset, typed string) (string, error) {
		if typed == "" {
			return "", badValue(rule.key, typed, rule.example(r))
		}
		// A spell is among the skills in force, but not on their list.
		listed := slices.DeleteFunc(namesOf(*list(r)), func(n Named) bool { return find[T, P](*list(r.amended), n.Name) == nil })
		name, err := pick(typed, msg.New("rules.kind."+english), listed)
		if users := r.usersOf(name); err == nil && group == creationGroup && len(users) > 0 {
			err = msg.Refuse("rules.house.in_use", "Name", msg.Name(name), "Users", users)
		}
		return name, err
	}
	rule.apply = func(r *Ruleset, value string) error {
		if at := position[T, P](*list(r), value); at >= 0 {
			*list(r) = slices.Delete(*list(r), at, at+1)
			r.noteRemoval(value)
		}
		return nil
	}
	return rule
}

// usersOf names the skills, weapons and formulas that need an attribute or a skill.
func (r *Ruleset) usersOf(name string) []msg.RuleKey {
	var users []msg.RuleKey
	for _, m := range r.amended.mentions(tomldoc.Nowhere) {
		if *m.name == name && !slices.Contains(users, msg.RuleKey(m.user)) {
			users = append(users, msg.RuleKey(m.user))
		}
	}
	return users
}

// The ways of writing a skill with its attribute, or an attribute with its letter. The first is the stored one.
var (
	tagAfter  = regexp.MustCompile(`^(.+?) ?\(([^()]+)\)$`)
	tagBefore = regexp.MustCompile(`^\(([^()]+)\) ?(.+)$`)
	tagJoined = regexp.MustCompile(`^(.+?)(?: ?[:,=] ?| con | with | )([^ ]+)$`)
)

func splitTag(text string) (name, tag string) {
	if m := tagAfter.FindStringSubmatch(text); m != nil {
		return m[1], strings.TrimSpace(m[2])
	}
	if m := tagBefore.FindStringSubmatch(text); m != nil {
		return m[2], strings.TrimSpace(m[1])
	}
	return text, ""
}

func untagged(value string) string {
	name, _ := splitTag(value)
	return name
}

func skillRule() houseRule {
	rule := houseRule{key: "habilidad", english: "skill", group: creationGroup, entryName: untagged}
	rule.example = func(r *Ruleset) msg.Message {
		return msg.New("rules.example.habilidad", "Letter", r.Attribute(r.Formulas.DefenceAttribute).Letter)
	}
	rule.translate = func(r *Ruleset, value string, lang event.Language) string {
		name, attribute := splitTag(value)
		if attribute == "" {
			return value
		}
		return nameIn(r.file.Skills, name, lang) + " (" + nameIn(r.file.Attributes, attribute, lang) + ")"
	}
	rule.read = func(r *Ruleset, typed string) (string, error) {
		name, tag := splitTag(typed)
		if m := tagJoined.FindStringSubmatch(typed); tag == "" && m != nil {
			if _, err := r.readTrait(m[2], anAttribute); err == nil {
				name, tag = m[1], m[2]
			}
		}
		if tag == "" {
			return "", badValue(rule.key, typed, rule.example(r))
		}
		attribute, err := r.readTrait(tag, anAttribute)
		return storedName(r.amended.Skills, name) + " (" + attribute + ")", err
	}
	rule.apply = func(r *Ruleset, value string) error {
		name, attribute := splitTag(value)
		upsert(&r.Skills, name).Attribute = attribute
		return nil
	}
	return rule
}

func attributeRule() houseRule {
	rule := listRule("atributo", "attribute", creationGroup, attributeList, untagged)
	rule.read = func(r *Ruleset, typed string) (string, error) {
		name, letter := splitTag(typed)
		if name == "" || strings.ContainsAny(name, "0123456789()") {
			return "", badValue(rule.key, typed, rule.example(r))
		}
		name = storedName(r.amended.Attributes, name)
		if old := r.amended.Attribute(name); old != nil {
			letter = cmp.Or(letter, old.Letter)
		}
		return name + " (" + cmp.Or(letter, r.amended.freeLetter(name)) + ")", nil
	}
	rule.apply = func(r *Ruleset, value string) error {
		name, letter := splitTag(value)
		a := upsert(&r.Attributes, name)
		a.Letter, a.Optional = letter, a.Optional && r.Options.Charisma
		return nil
	}
	return rule
}
