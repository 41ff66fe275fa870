package rules

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules/tomldoc"
)

// The limits of a ruleset, far above what any game has.
const (
	maxAttributes = 12
	maxEntries    = 300
	maxAliases    = 20
	maxName       = 60
	maxLetter     = 4
	maxHelp       = 400
	maxFormula    = 10
	maxLevel      = 100
	maxFigure     = 1000
	maxMetres     = 100_000
)

// fault is something wrong with a ruleset. The mechanics can run with a harmless one.
type fault struct {
	cause    msg.Message
	harmless bool
}

// validator keeps the first fault that is not excused. With no document, faults have no line.
type validator struct {
	r       *Ruleset
	doc     *tomldoc.Document
	root    tomldoc.Path
	excused func(fault) bool
	err     error
}

func newValidator(r *Ruleset, doc *tomldoc.Document, excused func(fault) bool) *validator {
	if doc == nil {
		return &validator{r: r, root: tomldoc.Nowhere, excused: excused}
	}
	return &validator{r: r, doc: doc, root: root, excused: excused}
}

// run takes steps until one finds a fault.
func (v *validator) run(steps ...func()) error {
	for _, step := range steps {
		if v.err == nil {
			step()
		}
	}
	return v.err
}

func (v *validator) report(at tomldoc.Path, f fault) {
	if v.err == nil && !v.excused(f) {
		v.err = v.doc.Refuse(at, f.cause)
	}
}

// require checks what the mechanics rely on. It also refuses imports, so it must never come to
// refuse what an earlier release accepted: a new or tighter check uses expect.
func (v *validator) require(ok bool, at tomldoc.Path, id string, args ...any) {
	if !ok {
		v.report(at, fault{cause: msg.New(id, slices.Clone(args)...)})
	}
}

// expect checks for a mistake that is harmless to the program.
func (v *validator) expect(ok bool, at tomldoc.Path, id string, args ...any) {
	if !ok {
		v.report(at, fault{cause: msg.New(id, slices.Clone(args)...), harmless: true})
	}
}

// refused is expect for the refusal, if there is one, of something that is written as it would be typed.
func (v *validator) refused(at tomldoc.Path, err error) {
	if refusal, ok := errors.AsType[*msg.Refusal](err); ok {
		v.expect(false, at, refusal.ID, refusal.Args...)
	}
}

func (v *validator) between(in tomldoc.Path, key string, value, low, high int) {
	if value < low || value > high {
		v.require(false, in.At(key), "rules.invalid.range", "Key", key, "Min", low, "Max", high, "Value", value)
	}
}

// needsDice refuses a bare number, since a check with no dice would throw the target die instead.
func (v *validator) needsDice(in tomldoc.Path, key string, e dice.Expr, mayBeEmpty bool) {
	v.require(len(e.Pools) > 0 || mayBeEmpty && e.IsZero(), in.At(key), "rules.invalid.needs_dice", "Key", key)
}

// checkSizes comes before any work that grows faster than the lists do.
func (r *Ruleset) checkSizes(doc *tomldoc.Document) error {
	v := newValidator(r, doc, allChecks.excuses)
	return v.run(v.sizes)
}

func (v *validator) sizes() {
	r := v.r
	for key, field := range tomldoc.Fields(reflect.ValueOf(r).Elem()) {
		limit := maxEntries
		if key == "atributos" {
			limit = maxAttributes
		}
		if field.Kind() == reflect.Slice {
			v.require(field.Len() <= limit, v.root.At(key).Item(limit), "rules.invalid.too_many", "Key", key, "Max", limit)
		}
	}
	for i, a := range r.Attributes[:min(len(r.Attributes), maxAttributes)] {
		v.maxLength(v.root.At("atributos").Item(i), "letra", a.Letter, maxLetter)
	}
	for _, f := range formulas {
		fits := f.list == nil || len(*f.list(&r.Formulas)) <= maxFormula
		v.require(fits, v.root.At("formulas").At(f.key), "rules.invalid.too_many", "Key", f.key, "Max", maxFormula)
	}
}

// validate refuses a ruleset for its first fault that is not excused.
func (r *Ruleset) validate(doc *tomldoc.Document, excused func(fault) bool) error {
	v := newValidator(r, doc, excused)
	return v.run(append(v.amendable(), v.templates, v.states, v.modes, v.worlds)...)
}

// amendable lists the steps that a house rule can fail. None spoils a template.
func (v *validator) amendable() []func() {
	return []func(){v.sizes, v.names, v.traits, v.options, v.difficulties, v.bands, v.grenade, v.weapons, v.gear, v.spells, v.gifts}
}

// checkedHouse returns r with other house rules, not yet indexed. It refuses them only for faults
// that r does not have. Faults are compared by their cause, since removing an entry moves those after it.
func (r *Ruleset) checkedHouse(house []event.HouseRule) (*Ruleset, error) {
	if err := checkGrowth(r.house, house); err != nil {
		return nil, err
	}
	amended, err := r.amendedBy(house)
	if err != nil {
		return nil, err
	}
	had := sync.OnceValue(r.amended.countFaults)
	v := newValidator(amended, nil, func(f fault) bool {
		had()[fmt.Sprint(f)]--
		return had()[fmt.Sprint(f)] >= 0
	})
	if err := v.run(v.amendable()...); err != nil {
		return nil, markTranslatable(err)
	}
	return inForce(house, amended), nil
}

func (r *Ruleset) countFaults() map[string]int {
	faults := map[string]int{}
	v := newValidator(r, nil, func(f fault) bool {
		faults[fmt.Sprint(f)]++
		return true
	})
	_ = v.run(v.amendable()...) // every fault is excused
	return faults
}

func (v *validator) names() {
	r := v.r
	v.require(r.ID != "", v.root.At("id"), "rules.invalid.no_id")
	v.maxLength(v.root, "id", r.ID, maxName)
	v.named(v.root, r.Named)
	traits, combatGear := map[string]bool{}, map[string]bool{}
	v.list("atributos", namePointers(r.Attributes), traits)
	v.list("habilidades", namePointers(r.Skills), traits)
	v.list("hechizos", namePointers(r.Spells), traits)
	v.list("dificultades", namePointers(r.Difficulties), map[string]bool{})
	v.list("alcances", namePointers(r.Bands), map[string]bool{})
	v.list("coberturas", namePointers(r.Covers), map[string]bool{})
	v.list("armas", namePointers(r.Weapons), combatGear)
	v.list("armaduras", namePointers(r.Armours), combatGear)
	v.list("escudos", namePointers(r.Shields), combatGear)
	v.list("precios", namePointers(r.Goods), map[string]bool{})
	v.list("monedas", namePointers(r.Coins), map[string]bool{})
	v.list("estados", namePointers(r.States), map[string]bool{})
	v.list("ventajas", namePointers(r.Advantages), map[string]bool{})
	v.list("razas", namePointers(r.Races), map[string]bool{})
	v.list("modos", namePointers(r.Modes), map[string]bool{})
	v.list("ambientaciones", namePointers(r.Worlds), map[string]bool{})
	v.list("arquetipos", namePointers(r.Archetypes), map[string]bool{})
	v.list("pnj", namePointers(r.StockNPCs), map[string]bool{})
}

func (v *validator) list(key string, list []*Named, seen map[string]bool) {
	for i, n := range list {
		at := v.root.At(key).Item(i)
		v.require(strings.ContainsFunc(n.Name, unicode.IsLetter), at.At("nombre"), "rules.invalid.no_name")
		v.named(at, *n)
		if seen[n.key()] {
			v.require(false, at.At("nombre"), "rules.invalid.repeated_name", "Name", n.Name)
		}
		seen[n.key()] = true
	}
}

func (v *validator) named(at tomldoc.Path, n Named) {
	v.maxLength(at, "nombre", n.Name, maxName)
	v.maxLength(at, "en", n.English, maxName)
	v.maxLength(at, "ayuda", n.Help, maxHelp)
	v.maxLength(at, "ayuda_en", n.HelpEnglish, maxHelp)
	v.require(len(n.Aliases) <= maxAliases, at.At("alias"), "rules.invalid.too_many", "Key", "alias", "Max", maxAliases)
	for _, alias := range n.Aliases {
		v.maxLength(at, "alias", alias, maxName)
	}
}

func (v *validator) maxLength(in tomldoc.Path, key, text string, longest int) {
	if len(text) > longest && utf8.RuneCountInString(text) > longest {
		v.require(false, in.At(key), "rules.invalid.too_long", "Key", key, "Max", longest)
	}
}

func (v *validator) traits() {
	r := v.r
	v.require(len(r.requiredAttributes()) > 0, v.root.At("atributos"), "rules.invalid.no_attributes")
	for i, a := range r.Attributes {
		at := v.root.At("atributos").Item(i)
		lettersOnly := !strings.ContainsFunc(a.Letter, func(c rune) bool { return !unicode.IsLetter(c) })
		unique := r.AttributeByLetter(a.Letter) == &r.Attributes[i]
		v.require(lettersOnly && unique, at.At("letra"), "rules.invalid.letter", "Letter", a.Letter, "Name", a.Name)
	}
	for _, m := range r.mentions(v.root) {
		name := *m.name
		if name == "" {
			v.require(m.mayBeEmpty, m.at, "rules.invalid.mention_missing", "User", m.user, "Kind", m.kind.message())
			continue
		}
		v.needsTrait(m.at, name, m.kind)
		attribute := name
		if skill := r.Skill(name); skill != nil {
			attribute = skill.Attribute
		}
		v.require(m.mayBeOutOfPlay || !r.outOfPlay(attribute), m.at, "rules.invalid.benched",
			"User", m.user, "Name", msg.Name(name), "Key", "carisma")
	}
}

func (v *validator) needsTrait(at tomldoc.Path, name string, kind traitKind) {
	found := kind&anAttribute != 0 && v.r.Attribute(name) != nil || kind&aSkill != 0 && v.r.Skill(name) != nil
	if !found && v.err == nil {
		v.report(at, fault{cause: unknownName(name, kind.message(), v.r.traitsOf(kind))})
	}
}

// unknownName says that a name is none of a list, and offers the nearest.
func unknownName(name string, kind msg.Message, among []Named) msg.Message {
	index := newIndex(among)
	name = tomldoc.Excerpt(name)
	if near := slices.Concat(index.Find(name).Values, index.Near(name, 1)); len(near) > 0 {
		return msg.New("rules.invalid.unknown_near", "Name", name, "Kind", kind, "Near", msg.Name(near[0]))
	}
	return msg.New("rules.invalid.unknown", "Name", name, "Kind", kind)
}

func (v *validator) options() {
	o, at := &v.r.Options, v.root.At("reglas")
	for _, option := range options {
		switch value := option.field(o).(type) {
		case *int:
			v.between(at, option.key, *value, option.min, option.max)
		case *dice.Expr:
			if option.dice != diceOrNumber {
				v.needsDice(at, option.key, *value, option.dice == diceOrNone)
			}
		}
	}
	v.require(o.TargetDice%2 == 1, at.At("dados_objetivo"), "rules.invalid.target_dice", "Key", "dados_objetivo")
	v.require(slices.Contains(fumbleRules, string(o.Fumble)), at.At("pifia"), "rules.invalid.choice",
		"Key", "pifia", "Choices", strings.Join(fumbleRules, ", "))
	v.pyramids()
	v.ordered("atributo_minimo", o.AttributeMin, "atributo_maximo", o.AttributeMax)
	v.ordered("habilidad_maxima_inicial", o.SkillStartMax, "habilidad_maxima", o.SkillMax)
	v.ordered("px_por_defecto", o.DefaultXP, "px_maximo", o.MaxXP)
	v.needs(o.MarginStep > 0, "margen_dano_cada", !o.MarginDamage.IsZero(), "margen_dano")
	v.needs(o.PointsPerLanguage > 0, "puntos_por_idioma", v.r.Formulas.Languages != "", "habilidad_de_idiomas")
	v.expect(!o.Charisma || hasOptional(v.r), at.At("carisma"), "rules.invalid.no_optional", "Key", "carisma")

	playing := slices.DeleteFunc(slices.Clone(v.r.Attributes), func(a Attribute) bool { return v.r.outOfPlay(a.Name) })
	points, _ := v.r.Budget()
	v.require(points >= len(playing)*o.AttributeMin, at.At("puntos_atributo"), "rules.invalid.budget",
		"Points", points, "Count", len(playing), "Min", o.AttributeMin, "Key", "puntos_atributo", "MinKey", "atributo_minimo")
}

func (v *validator) ordered(lowKey string, low int, highKey string, high int) {
	v.require(low <= high, v.root.At("reglas").At(lowKey), "rules.invalid.order",
		"Low", lowKey, "LowValue", low, "High", highKey, "HighValue", high)
}

func (v *validator) needs(on bool, key string, met bool, other string) {
	v.expect(!on || met, v.root.At("reglas").At(key), "rules.invalid.needs", "Key", key, "Needed", other)
}

func (v *validator) difficulties() {
	v.require(len(v.r.Difficulties) > 0, v.root.At("dificultades"), "rules.invalid.no_difficulties")
	for i, d := range v.r.Difficulties {
		at := v.root.At("dificultades").Item(i)
		v.between(at, "habilidad", d.Skill, 0, maxFigure)
		v.between(at, "atributo", d.Attribute, 0, maxFigure)
		v.expect(d.Skill+d.Attribute > 0, at, "rules.invalid.missing", "Name", d.Name, "Key", "habilidad")
	}
}
