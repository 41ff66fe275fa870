package rules

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules/tomldoc"
)

// WeaponKey is the house rule that adds or redefines a weapon.
const WeaponKey = "arma"

// weaponRule is /arma: a name, its damage, and then in any order its precision, ranges and flags.
func weaponRule() houseRule {
	rule := listRule(WeaponKey, "weapon", gearGroup, weaponList, func(value string) string {
		name, _ := splitWeapon(value)
		return name
	})
	rule.translate = func(r *Ruleset, value string, lang event.Language) string {
		w, err := r.storedWeapon(value)
		if err != nil {
			return value
		}
		w.Name, w.Skill = nameIn(r.file.Weapons, w.Name, lang), nameIn(r.file.Skills, w.Skill, lang)
		return w.notation(lang)
	}
	rule.read = func(r *Ruleset, typed string) (string, error) {
		w, err := readWeapon(typed)
		if err == nil && w.Skill != "" {
			w.Skill, err = r.readTrait(w.Skill, aSkill)
		}
		w.Name = storedName(r.Weapons, w.Name)
		return w.notation(event.Spanish), err
	}
	rule.apply = func(r *Ruleset, value string) error {
		w, err := r.storedWeapon(value)
		if err != nil {
			return err
		}
		r.readWeapons[value] = new(w)
		old := upsert(&r.Weapons, w.Name)
		w.Named = old.Named
		*old = w
		return nil
	}
	return rule
}

// storedWeapon is readWeapon for a stored value, which r may have read before.
func (r *Ruleset) storedWeapon(value string) (Weapon, error) {
	if w := r.readWeapons[value]; w != nil {
		return *w, nil
	}
	return readWeapon(value)
}

// weaponFlag is a word that sets a switch of a weapon. The first of its words is the stored one.
type weaponFlag struct {
	words []string
	on    *bool
}

func (w *Weapon) flags() []weaponFlag {
	return []weaponFlag{
		{[]string{"automática", "automático", "auto", "automatic"}, &w.Automatic},
		{[]string{"mira", "scope"}, &w.Scope},
		{[]string{"fuego", "incendiaria", "fire", "incendiary"}, &w.Incendiary},
		{[]string{"arrojadiza", "arrojadizo", "thrown"}, &w.Throwable},
		{[]string{"desechable", "disposable"}, &w.SingleUse},
		{[]string{"perforante", "ignora_armadura", "piercing"}, &w.IgnoresArmour},
		{[]string{"ligera", "ligero", "light"}, &w.Light},
		{[]string{"sacra", "sacred"}, &w.Sacred},
	}
}

var (
	// Spaces around a slash, around a lone sign and before "m" do not end a word: "2d6 + 1" is damage,
	// whereas in "2d6 +1" the +1 is precision.
	looseSpaces   = regexp.MustCompile(` ?(/) ?| ([+−-]) `)
	looseMetres   = regexp.MustCompile(`(?i)(\d) ?(?:m|metros|metres|meters)\b`)
	ignoresArmour = regexp.MustCompile(`(?i)ignora (?:la )?armadura|ignores armou?r`)
	rangeList     = regexp.MustCompile(`^\d+(?:[.,]\d+)?(?:m|(?:m?/\d+(?:[.,]\d+)?)+m?)$`)
)

// splitWeapon parts a weapon's name from its figures, which start at its dice.
func splitWeapon(text string) (name, figures string) {
	words := strings.Fields(text)
	at := min(1, len(words))
	for at < len(words) && !dice.Looks(words[at]) {
		at++
	}
	return strings.TrimRight(strings.Join(words[:at], " "), ":,"), strings.Join(words[at:], " ")
}

func readWeapon(text string) (Weapon, error) {
	name, rest := splitWeapon(text)
	if rest == "" {
		return Weapon{}, msg.Refuse("rules.house.weapon_form", "Example", exampleOf(WeaponKey))
	}
	w := Weapon{Named: Named{Name: name}}
	rest = looseSpaces.ReplaceAllString(looseMetres.ReplaceAllString(rest, "${1}m"), "$1$2")
	words := strings.Fields(strings.ReplaceAll(ignoresArmour.ReplaceAllString(rest, "perforante"), ", ", " "))
	err := w.readDamage(words[0])
	for words = words[1:]; err == nil && len(words) > 0; {
		words, err = w.readDetail(words[0], words[1:])
	}
	return w, err
}

func (w *Weapon) readDamage(word string) error {
	for part := range strings.SplitSeq(word, "/") {
		damage, err := dice.Parse(part)
		if err != nil {
			return err
		}
		w.DamageByRange = append(w.DamageByRange, damage)
	}
	if w.Damage = w.DamageByRange[0]; len(w.DamageByRange) == 1 {
		w.DamageByRange = nil
	}
	return nil
}

// readDetail reads one word, with the value that it takes, and returns the words that are left.
func (w *Weapon) readDetail(typed string, rest []string) ([]string, error) {
	word := names.Fold(typed)
	for _, flag := range w.flags() {
		if slices.ContainsFunc(flag.words, func(known string) bool { return names.Fold(known) == word }) {
			*flag.on = true
			return rest, nil
		}
	}
	if n, err := strconv.Atoi(word); err == nil && (n == 0 || word[0] == '+' || word[0] == '-') {
		w.Precision = n
		return rest, nil
	}
	if rangeList.MatchString(word) && w.Ranges == nil {
		for part := range strings.SplitSeq(strings.NewReplacer("m", "", ",", ".").Replace(word), "/") {
			metres, _ := strconv.ParseFloat(part, 64) // only too large a number fails, and validate refuses that
			w.Ranges = append(w.Ranges, metres)
		}
		return rest, nil
	}
	unknown := msg.Refuse("rules.house.weapon_word", "Text", tomldoc.Excerpt(typed), "Example", exampleOf(WeaponKey))
	if len(rest) == 0 {
		return nil, unknown
	}
	var err error
	switch word {
	case "alcance", "range", "con", "with":
		return rest, nil
	case "habilidad", "skill":
		w.Skill = strings.Join(rest, " ")
		return nil, nil
	case "cargador", "balas", "magazine":
		w.Magazine, err = strconv.Atoi(rest[0])
	case "precision":
		w.Precision, err = strconv.Atoi(names.Fold(rest[0]))
	case "apuntar", "aim":
		w.AimTime, err = dice.Parse(rest[0])
	case "rotura", "breaks":
		w.Breaks, err = dice.Parse(rest[0])
	default:
		err = unknown
	}
	if err != nil {
		return nil, unknown
	}
	return rest[1:], nil
}

// notation writes a weapon as readWeapon reads it. The Spanish is the stored form.
func (w *Weapon) notation(lang event.Language) string {
	words := []string{w.Name, w.Damage.String()}
	for _, damage := range w.DamageByRange[min(1, len(w.DamageByRange)):] {
		words[1] += "/" + damage.String()
	}
	add := func(given bool, more ...string) {
		if given {
			words = append(words, more...)
		}
	}
	add(w.Precision > 0, "+"+strconv.Itoa(w.Precision))
	add(w.Precision < 0, strconv.Itoa(w.Precision))
	ranges := make([]string, len(w.Ranges))
	for i, metres := range w.Ranges {
		ranges[i] = strconv.FormatFloat(metres, 'f', -1, 64)
	}
	add(len(ranges) > 0, strings.Join(ranges, "/")+"m")
	add(w.Magazine != 0, keyword("cargador", lang), strconv.Itoa(w.Magazine))
	for _, flag := range w.flags() {
		add(*flag.on, keyword(flag.words[0], lang))
	}
	add(!w.AimTime.IsZero(), keyword("apuntar", lang), w.AimTime.String())
	add(!w.Breaks.IsZero(), keyword("rotura", lang), w.Breaks.String())
	add(w.Skill != "", keyword("habilidad", lang), w.Skill)
	return strings.Join(words, " ")
}
