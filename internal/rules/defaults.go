package rules

import (
	"cmp"
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"cronista/internal/names"
	"cronista/internal/rules/tomldoc"
)

//go:embed base.toml
var baseFile string

// base is what a file gets for each thing that it leaves out.
var base = sync.OnceValue(func() *Ruleset {
	var r Ruleset
	doc, err := tomldoc.Parse(baseFile, storedShape)
	if err == nil {
		err = doc.Decode(&r)
	}
	if err != nil {
		panic("base.toml: " + err.Error())
	}
	r.noteKeys()
	return &r
})

// fillIn completes a file from the base game.
func (r *Ruleset) fillIn() {
	r.ID, r.Name = cmp.Or(r.ID, r.Name), cmp.Or(r.Name, r.ID)
	if len(r.Difficulties) == 0 {
		r.Difficulties = slices.Clone(base().Difficulties)
	}
	if len(r.Bands) == 0 {
		r.Bands = slices.Clone(base().Bands)
	}
	if len(r.States) == 0 {
		r.States = slices.Clone(base().States)
	}
	for i, a := range r.Attributes {
		if a.Letter == "" {
			r.Attributes[i].Letter = r.freeLetter(a.Name)
		}
	}
	o, required := &r.Options, len(r.requiredAttributes())
	if rule, ok := readFumbleRule(string(o.Fumble)); ok {
		o.Fumble = rule
	}
	if pyramids, ok := readPyramids(string(o.Pyramids)); ok {
		o.Pyramids = pyramids
	}
	if o.AttributePoints == 0 { // three quarters of the way up the scale: 8 each from 2 to 10
		o.AttributePoints = required * (o.AttributeMin + 3*o.AttributeMax) / 4
	}
	for i := range r.Weapons {
		if w := &r.Weapons[i]; w.Damage.IsZero() && len(w.DamageByRange) > 0 {
			w.Damage = w.DamageByRange[0]
		}
	}
	if required > 0 {
		r.fillFormulas()
	}
}

func (r *Ruleset) requiredAttributes() []Attribute {
	return slices.DeleteFunc(slices.Clone(r.Attributes), func(a Attribute) bool { return a.Optional })
}

// freeLetter returns the shortest start of a name that no attribute has as its letter.
func (r *Ruleset) freeLetter(name string) string {
	var letter string
	for _, c := range name {
		if !unicode.IsLetter(c) {
			continue
		}
		letter += string(c)
		if r.AttributeByLetter(letter) == nil {
			break
		}
	}
	return letter
}

func (r *Ruleset) fillFormulas() {
	f, usual := &r.Formulas, base().Formulas
	f.HitPoints = cmp.Or(f.HitPoints, r.attributeLike(usual.HitPoints))
	f.DefenceAttribute = cmp.Or(f.DefenceAttribute, r.attributeLike(usual.DefenceAttribute))
	if len(f.Initiative) == 0 {
		f.Initiative = slices.Compact([]string{r.attributeLike(usual.Initiative[0]), r.attributeLike(usual.Initiative[1])})
	}
	if f.Melee == "" {
		f.Melee = r.skillLikeOrAdded(usual.Melee)
	}
	if f.Ranged == "" {
		f.Ranged = r.skillLikeOrAdded(usual.Ranged)
	}
	f.Unarmed = cmp.Or(f.Unarmed, r.skillLike(usual.Unarmed), f.Melee)
	f.DefenceSkill = cmp.Or(f.DefenceSkill, r.skillLike(usual.DefenceSkill), f.Unarmed)
}

// attributeLike returns the attribute that plays the part of one of the base game's, or else the first.
func (r *Ruleset) attributeLike(model string) string {
	required := r.requiredAttributes()
	return cmp.Or(namedLike(required, find(base().Attributes, model).Named), required[0].Name)
}

func (r *Ruleset) skillLike(model string) string {
	return namedLike(r.Skills, find(base().Skills, model).Named)
}

func (r *Ruleset) skillLikeOrAdded(model string) string {
	if name := r.skillLike(model); name != "" {
		return name
	}
	usual := find(base().Skills, model)
	r.Skills = append(r.Skills, Skill{
		Named: Named{Name: usual.Name, English: usual.English}, Attribute: r.attributeLike(usual.Attribute),
	})
	return usual.Name
}

func namedLike[T any, P entryPointer[T]](list []T, model Named) string {
	for _, name := range model.All() {
		if at := position[T, P](list, name); at >= 0 {
			return P(&list[at]).self().Name
		}
	}
	return ""
}

// resolveNames turns each mention of an attribute, a skill or a piece of gear into its exact name, so
// that a file may say "destreza" or "D". It leaves what it does not know for validate to refuse.
func (r *Ruleset) resolveNames() {
	traits := newIndex(slices.Concat(r.traitsOf(anyTrait), namesOf(r.Spells)))
	for _, a := range r.Attributes {
		traits.Add(a.Name, a.Letter)
	}
	gear := newIndex(slices.Concat(r.combatGear(), namesOf(r.Goods)))
	for _, m := range r.mentions(tomldoc.Nowhere) {
		*m.name = exactName(traits, *m.name)
	}
	for _, templates := range [][]Template{r.Archetypes, r.StockNPCs} {
		for i := range templates {
			t := &templates[i]
			t.Attributes, t.Skills = resolveKeys(traits, t.Attributes), resolveKeys(traits, t.Skills)
			resolveAll(gear, t.Gear)
		}
	}
	advantages := newIndex(namesOf(r.Advantages))
	for i := range r.Races {
		race := &r.Races[i]
		race.Limits = resolveKeys(traits, race.Limits)
		resolveAll(advantages, race.Advantages)
	}
	r.resolveWorlds()
}

// newIndex finds the exact names of a list. Every name goes in before any alias, so that Exact prefers names.
func newIndex(list []Named) *names.Index[string] {
	var index names.Index[string]
	for _, n := range list {
		index.AddKeys(n.Name, n.key())
	}
	for _, n := range list {
		index.AddKeys(n.Name, n.allKeys()[1:]...)
	}
	return &index
}

// exactName returns the name that typed stands for, or else typed.
func exactName(index *names.Index[string], typed string) string {
	name, _ := index.Exact(typed)
	return cmp.Or(name, strings.TrimSpace(typed))
}

func resolveAll(index *names.Index[string], typed []string) {
	for i, name := range typed {
		typed[i] = exactName(index, name)
	}
}

func resolveKeys(index *names.Index[string], levels map[string]int) map[string]int {
	if len(levels) == 0 {
		return nil
	}
	exact := make(map[string]int, len(levels))
	for _, name := range slices.Sorted(maps.Keys(levels)) {
		exact[exactName(index, name)] = levels[name]
	}
	return exact
}
