package paste

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// warnUncertain warns of a name that was guessed, and of words in brackets beside it that mean nothing.
func (d *draft) warnUncertain(e entry) {
	if e.guessed {
		d.guess(e.label, e.trait.Name)
	}
	for _, note := range e.notes {
		if !remarkWords[note.inner[0].key] && d.find(source(note.inner)).trait != e.trait {
			d.skip(note.text)
		}
	}
}

// takeSkills records the skills, and returns the entries that are neither skills nor attributes.
func (d *draft) takeSkills(entries []entry) []entry {
	var rest []entry
	var group string
	var family []rules.Trait
	grouped := isGrouped(entries)
	d.zeroBareSubtotals(entries)
	for i := range entries {
		e := d.disambiguate(entries, i)
		switch {
		case e.isAttribute():
			if group = ""; grouped || !e.figure.written() {
				group = e.trait.Name
			}
		case e.isSkill() && e.choices != nil:
			family = e.choices
			d.warnAmbiguous(e)
		case e.isSkill():
			// Under "Pilotar:", "moto" is not a guess, and may be left blank.
			if slices.Contains(family, e.trait) {
				e.guessed, e.mayBeBlank = false, true
			}
			for _, e.trait = range append([]rules.Trait{e.trait}, e.also...) {
				d.takeSkill(e, e.trait.Name)
			}
		case len(d.sheet.Custom) > MaxCustomSkills: // the sheet will be refused
		case d.isCustom(e):
			d.takeCustom(e, group)
		default:
			if e.term == headingTerm {
				group = ""
			}
			rest = append(rest, e)
		}
	}
	return rest
}

// isGrouped reports a sheet that lists each attribute's skills under it.
func isGrouped(entries []entry) bool {
	groups := 0
	for i := 1; i < len(entries); i++ {
		if entries[i-1].isAttribute() && !entries[i].isAttribute() && (entries[i].isSkill() || !entries[i].known()) {
			groups++
		}
	}
	return groups > 1
}

func (d *draft) warnAmbiguous(e entry) {
	if e.figure.first() == 0 {
		return
	}
	var choices msg.Names
	for _, choice := range e.choices {
		choices = append(choices, choice.Name)
	}
	d.warn("paste.warning.doubt", "Text", excerpt(e.text()), "Names", choices, "Name", msg.Name(choices[0]), "Value", e.figure.numbers[0])
}

func (d *draft) isCustom(e entry) bool {
	if e.known() || e.label == "" {
		return false
	}
	if len(e.figure.numbers) == 0 {
		return e.starred() && d.customName(e) != "" && has(d.sheet.Custom, d.customName(e))
	}
	if utf8.RuneCountInString(e.label) > MaxName {
		return false
	}
	return e.attribute != "" || e.words <= longestCustomName && e.figure.numbers[0] > 0 &&
		e.figure.numbers[0] <= d.r.Options.SkillMax && !d.knownGear(d.tokenize(e.label)) &&
		!statWords[names.Key(e.label)] && !e.isSupply() && !hasFigures(d.tokenize(e.withNotes()))
}

// customName returns a custom skill's name as it was first written, with a capital.
func (d *draft) customName(e entry) string {
	name := names.Tidy(e.label)
	if e.literal {
		return name
	}
	key := names.Key(name)
	for known := range d.sheet.Custom {
		if d.spend(names.Cost(known)); names.Key(known) == key {
			return known
		}
	}
	return names.Capitalised(name)
}

func (d *draft) takeCustom(e entry, group string) {
	name := d.customName(e)
	if trait, taken := d.r.Traits().Exact(name); taken && !trait.IsAttribute {
		d.takeSkill(e, trait.Name)
		return
	} else if taken || name == "" {
		d.skip(e.text())
		return
	}
	isNew := !has(d.sheet.Custom, name)
	if isNew {
		d.sheet.Custom[name] = cmp.Or(e.attribute, group, d.likeliestAttribute())
	}
	d.takeSkill(e, name)
	switch {
	case !has(d.sheet.Skills, name):
		delete(d.sheet.Custom, name)
	case isNew && e.attribute == "":
		d.guessedCustom = append(d.guessedCustom, name)
	}
}

// likeliestAttribute is the best guess for a custom skill: the attribute with the most skills that
// are not physical.
func (x lexicon) likeliestAttribute() string {
	x.spend(perLookUp * len(x.r.Skills))
	skills := map[string]int{}
	for _, s := range x.r.Skills {
		if !x.r.Attribute(s.Attribute).Physical {
			skills[s.Attribute]++
		}
	}
	return slices.MaxFunc(x.attributeNames(), func(a, b string) int { return cmp.Compare(skills[a], skills[b]) })
}

func (d *draft) takeSkill(e entry, name string) {
	skill := d.r.Skill(name)
	starred := e.starAfter || e.starBefore && (skill == nil || !skill.Restricted)
	if starred {
		d.takeSpeciality(name)
	}
	switch {
	case e.figure.odd:
		d.skip(e.text())
		return
	case len(e.figure.numbers) == 0 && e.guessed && !starred:
		d.skip(e.label)
		return
	case len(e.figure.numbers) == 0:
		if (!e.mayBeBlank || e.ticked) && !starred && !e.denied {
			d.blank = append(d.blank, name)
		}
		d.warnUncertain(e)
		return
	}
	attribute := d.r.AttributeOf(d.sheet, name)
	value := d.level(e, d.sheet.Attributes[attribute])
	if !d.within(e, value, 0, MaxLevel) || !d.within(e, e.marks, 0, MaxLevel) {
		return
	}
	d.warnUncertain(e)
	// Comparing initials lets "(P)" stand for Personalidad as well as for Percepción.
	if e.attribute != "" && !strings.HasPrefix(attribute, e.attribute[:1]) {
		d.warn("paste.warning.own_attribute", "Name", msg.Name(name), "Attribute", msg.Name(attribute), "Written", msg.Name(e.attribute))
	}
	if kept, repeated := d.sheet.Skills[name]; repeated {
		d.repeat(name, kept, value)
		return
	}
	d.sheet.Skills[name] = value
	if e.marks > 0 {
		d.sheet.Marks[name] = e.marks
	}
}

func (d *draft) takeSpeciality(name string) {
	switch kept := d.sheet.Speciality; {
	case !d.r.Options.Specialities:
		d.warn("paste.warning.no_specialities", "Name", msg.Name(name))
	case kept == "":
		d.sheet.Speciality = name
	case kept != name:
		d.warn("paste.warning.specialities", "Kept", msg.Name(kept), "Dropped", msg.Name(name))
	}
}

func has[K comparable, V any](m map[K]V, key K) bool {
	_, ok := m[key]
	return ok
}
