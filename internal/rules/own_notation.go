package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// figuresKey stands for an item's own figures in a msg.RuleValue, so that readers get them in their language.
const figuresKey = "figures"

// maxFigures is the bytes of an item's figures as typed.
const maxFigures = 300

var (
	absorptionWords = strings.Fields("absorcion abs absorbe proteccion absorption absorbs protection")
	hindranceWords  = strings.Fields("estorbo hindrance encumbrance")
	shieldWords     = strings.Fields("defensa def defence defense")
	damageWords     = strings.Fields("dano danos damage dmg")
	fillerWords     = strings.Fields("de del y con al a la puntos of and with to the")

	figureMarks = strings.NewReplacer("(", " ", ")", " ", "[", " ", "]", " ", ":", " ", "=", " ", ";", " ", ", ", " ", "·", " ", "|", " ",
		"−", "-", "–", "-")
	numberFirst = regexp.MustCompile(`(?i)(^| )([+-]?\d+) (?:de |a la |al |of |to )(absorci[oó]n|estorbo|defensa|precisi[oó]n|absorption|hindrance|defen[cs]e|precision)`)
	roundsFirst = regexp.MustCompile(`(?i)(^| )(\d+) (?:balas|disparos|rounds|shots)\b`)
	shieldPair  = regexp.MustCompile(`^\+?(\d{1,4})(?:/\+?(\d{1,4}))?$`)
	plainDice   = regexp.MustCompile(`^\d*d\d+(?:[+−-]\d*d?\d+)*$`)
)

// SplitFigures parts "Cota de escamas (absorción 3)" into an item's name and its figures, which may be empty.
func SplitFigures(text string) (name, figures string) {
	words := strings.Fields(strings.NewReplacer("(", " (", "[", " [").Replace(text))
	for at := 1; at < len(words); at++ {
		first := strings.Trim(names.Fold(words[at]), "([]):,")
		rest := numberFirst.ReplaceAllString(names.Tidy(figureMarks.Replace(strings.Join(words[at:min(at+4, len(words))], " "))), "$3 $2")
		key, value, _ := strings.Cut(names.Fold(rest), " ")
		value, _, _ = strings.Cut(value, " ")
		keyed := slices.Contains(slices.Concat(absorptionWords, shieldWords, hindranceWords), key) && shieldPair.MatchString(value)
		if dice.Looks(first) || keyed || slices.Contains(damageWords, key) && dice.Looks(value) {
			return strings.TrimRight(strings.Join(words[:at], " "), ":,"), strings.Join(words[at:], " ")
		}
	}
	return text, ""
}

// figuresReader reads what is written beside an item, over what the ruleset says of it.
type figuresReader struct {
	weapon Weapon
	own    event.Own
	// detailed is set by a weapon's figure other than its damage.
	damaged, detailed bool
	unread            []string
}

// ReadFigures reads what is written beside an item: a weapon's figures, as in /arma, or "absorción 3 estorbo 1",
// or "defensa 2/4". They amend those of the ruleset's item of that name, and are zero if they change nothing.
// It also returns the words that it could not use.
func (r *Ruleset) ReadFigures(name, typed string) (event.Own, []string, error) {
	if len(typed) > maxFigures {
		return event.Own{}, nil, msg.Refuse("own.too_long", "Item", msg.Name(name))
	}
	listed := r.ListedFigures(name)
	f := figuresReader{own: listed}
	if w := r.Weapon(name); w != nil {
		f.weapon = *w
	}
	if err := f.read(typed); err != nil {
		return event.Own{}, nil, err
	}
	if f.damaged || f.detailed {
		if err := r.checkOwnWeapon(name, &f.weapon); err != nil {
			return event.Own{}, nil, err
		}
		f.own.Weapon = f.weapon.figures(event.Spanish)
	}
	switch own := f.own; {
	case own == listed:
		return event.Own{}, f.unread, nil
	case max(own.Absorbs, own.Melee, own.Ranged, own.Hindrance) > MaxStat:
		return event.Own{}, nil, msg.Refuse("own.figure_range", "Item", msg.Name(name), "Max", MaxStat)
	case own.Absorbs+own.Melee+own.Ranged == 0 && (own.Weapon == "" || own.Hindrance > 0):
		return event.Own{}, nil, msg.Refuse("own.form", "Item", msg.Name(name))
	default:
		return own, f.unread, nil
	}
}

func (f *figuresReader) read(typed string) error {
	typed = names.Tidy(figureMarks.Replace(ignoresArmour.ReplaceAllString(typed, "perforante") + " "))
	typed = roundsFirst.ReplaceAllString(numberFirst.ReplaceAllString(typed, "$1$3 $2"), "${1}cargador $2")
	words := strings.Fields(looseSpaces.ReplaceAllString(looseMetres.ReplaceAllString(typed, "${1}m"), "$1$2"))
	listedRanges := f.weapon.Ranges
	f.weapon.Ranges = nil
	for len(words) > 0 {
		word, rest := strings.TrimRight(words[0], ".,"), words[1:]
		switch key := names.Fold(word); {
		case key == "" || slices.Contains(damageWords, key) || slices.Contains(fillerWords, key):
		case len(rest) > 0 && f.readProtection(key, rest[0]):
			rest = rest[1:]
		case dice.Looks(word) && !f.damaged:
			if err := f.readDamage(word); err != nil {
				return err
			}
		default:
			before := f.weapon
			if left, err := f.weapon.readDetail(word, rest); err == nil {
				rest, f.detailed = left, true
			} else {
				f.weapon, f.unread = before, append(f.unread, word)
			}
		}
		words = rest
	}
	if f.weapon.Ranges == nil {
		f.weapon.Ranges = listedRanges
	}
	return nil
}

func (f *figuresReader) readDamage(word string) error {
	var written Weapon
	if err := written.readDamage(word); err != nil {
		return err
	}
	f.damaged = true
	// A shotgun's first damage alone says nothing new of it.
	if written.DamageByRange != nil || written.Damage.String() != f.weapon.damageAt(nil).String() {
		f.weapon.Damage, f.weapon.DamageByRange = written.Damage, written.DamageByRange
	}
	return nil
}

// readProtection reports whether a folded word and the next are a figure of an armour or a shield.
func (f *figuresReader) readProtection(key, value string) bool {
	if slices.Contains(hindranceWords, key) {
		value = strings.TrimPrefix(value, "-")
	}
	pair := shieldPair.FindStringSubmatch(strings.TrimRight(value, ".,"))
	if pair == nil {
		return false
	}
	first, _ := strconv.Atoi(pair[1]) // the pattern has matched the digits
	second, missing := strconv.Atoi(pair[2])
	var main, other *int
	switch {
	case slices.Contains(absorptionWords, key):
		main, other = &f.own.Absorbs, &f.own.Hindrance
	case slices.Contains(shieldWords, key):
		main, other = &f.own.Melee, &f.own.Ranged
	case slices.Contains(hindranceWords, key) && missing != nil:
		main = &f.own.Hindrance
	default:
		return false
	}
	if *main = first; missing == nil {
		*other = second
	}
	return true
}

// checkOwnWeapon holds a weapon to what a ruleset's must be, and gives its skill the ruleset's name.
func (r *Ruleset) checkOwnWeapon(name string, w *Weapon) error {
	w.Named = Named{Name: name}
	for _, damage := range append([]dice.Expr{w.Damage}, w.DamageByRange...) {
		if !plainDice.MatchString(damage.String()) {
			return msg.Refuse("own.form", "Item", msg.Name(name))
		}
	}
	var err error
	if w.Skill != "" {
		w.Skill, err = r.readTrait(w.Skill, aSkill)
	}
	v := newValidator(&Ruleset{Bands: r.Bands, Weapons: []Weapon{*w}}, nil, allChecks.excuses)
	return cmp.Or(err, v.run(v.weapons))
}

// figures writes a weapon's notation without its name.
func (w *Weapon) figures(lang event.Language) string {
	nameless := *w
	nameless.Name = ""
	return strings.TrimSpace(nameless.notation(lang))
}

// Figures writes an item's own figures as ReadFigures reads them.
func (r *Ruleset) Figures(own event.Own, lang event.Language) string {
	var parts []string
	add := func(given bool, spanish, english, value string) {
		if given {
			parts = append(parts, Named{Name: spanish, English: english}.In(lang)+" "+value)
		}
	}
	if w := r.AsWeapon(event.Item{Own: own}); w != nil {
		precision := w.Precision
		w.Precision, w.Skill = 0, r.Translate(w.Skill, lang)
		damage, details, _ := strings.Cut(w.figures(lang), " ")
		parts = append(parts, damage)
		add(precision != 0, "precisión", "precision", strings.Replace("+"+strconv.Itoa(precision), "+-", "-", 1))
		parts = append(parts, details)
	}
	weapon := parts
	parts = nil
	add(own.Absorbs > 0, "absorción", "absorption", strconv.Itoa(own.Absorbs))
	add(own.Melee+own.Ranged > 0, "defensa", "defence", strconv.Itoa(own.Melee)+"/"+strconv.Itoa(own.Ranged))
	add(own.Hindrance > 0, "estorbo", "hindrance", strconv.Itoa(own.Hindrance))
	// A weapon's skill takes all the words after it, so the weapon goes last.
	return strings.Join(slices.DeleteFunc(append(parts, weapon...), func(part string) bool { return part == "" }), ", ")
}

// FiguresValue is Figures for a message whose language is not yet known.
func (r *Ruleset) FiguresValue(own event.Own) msg.RuleValue {
	return msg.ValueOf(figuresKey, r.Figures(own, event.Spanish))
}

func (r *Ruleset) translateFigures(stored string, lang event.Language) string {
	if own, _, err := r.ReadFigures("", stored); err == nil && lang != event.Spanish {
		return r.Figures(own, lang)
	}
	return stored
}
