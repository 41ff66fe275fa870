package paste

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// applyTo applies the draft to a sheet, which for a new character is almost empty.
func (d *draft) applyTo(old event.Sheet, npc bool) (event.Sheet, []msg.Message) {
	n := d.feedback
	n.warnings = slices.Clone(n.warnings)
	s := old.Clone()
	s.Name = cmp.Or(old.Name, d.sheet.Name)
	s.Occupation = cmp.Or(d.sheet.Occupation, old.Occupation)
	s.Story = cmp.Or(d.sheet.Story, old.Story)
	if old.Story != "" && !strings.Contains(s.Story, old.Story) {
		n.warn("paste.warning.replaced_story", "Text", excerpt(old.Story))
	}
	d.applyGear(&s, old, &n)
	if d.sheet.Languages != nil {
		s.Languages = slices.Clone(d.sheet.Languages)
		if dropped := slices.DeleteFunc(slices.Clone(old.Languages), func(name string) bool { return slices.Contains(s.Languages, name) }); len(dropped) > 0 {
			n.warn("paste.warning.dropped_languages", "Names", nameList(dropped))
		}
	}
	for t, field := range map[term]*int{dementiaTerm: &s.Dementia, xpTerm: &s.XP, purseTerm: &s.Purse, beautyTerm: &s.Beauty} {
		if value, stated := d.amounts[t]; stated {
			*field = value
		}
	}
	for t, field := range map[term]*bool{toughTerm: &s.Tough, journeyTerm: &s.Journey} {
		if value, stated := d.feats[t]; stated {
			*field = value
		}
	}
	flat := d.isBlock() && len(old.Attributes) == 0
	complete := !flat && d.applyAttributes(&s, &n)
	d.applySkills(&s, old, &n)
	d.applyGifts(&s, &n)
	if mana, stated := d.amounts[manaTerm]; stated {
		if s.Mana = mana; mana == d.r.FormulaMana(s) {
			s.Mana = 0
		}
	}
	if hp, stated := d.amounts[hpTerm]; stated {
		if s.HP = hp; !flat && hp == d.r.FormulaHP(s) {
			s.HP = 0
		}
	}
	printed := d.derived
	if npc {
		printed = d.applyStated(&s, complete && !d.isBlock(), &n)
	} else if damage, _ := rules.ReadDamage(d.damage.text); d.damage.written() && damage != cmp.Or(s.Damage, d.r.Options.BareHands.String()) {
		n.warn("paste.warning.gms_damage", "Text", excerpt(d.damage.text))
	}
	if flat && !old.Flat() {
		d.completeBlock(&s, &n)
	}
	if complete {
		d.checkDerived(s, printed, &n)
	}
	d.checkGear(s, old, &n)
	d.warnReplaced(s, old, &n)
	return s, n.all()
}

// applyAttributes reports whether every attribute has a value that is not a default.
func (d *draft) applyAttributes(s *event.Sheet, n *feedback) bool {
	o := d.r.Options
	var missing msg.Names
	if s.Attributes == nil {
		s.Attributes = map[string]int{}
	}
	for _, name := range d.attributeNames() {
		before, had := s.Attributes[name]
		switch value, stated := d.sheet.Attributes[name]; {
		case stated:
			// A low value gets no warning here: weak NPCs have them, and CreationWarnings covers players.
			if (value > o.AttributeMax || value == 0) && (!had || value != before) {
				n.warn("paste.warning.attribute_range", "Name", msg.Name(name), "Value", value, "Min", o.AttributeMin, "Max", o.AttributeMax)
			}
			s.Attributes[name] = value
		case !had:
			s.Attributes[name] = o.AttributeMin
			missing = append(missing, name)
		}
	}
	if missing != nil {
		n.warn("paste.warning.missing_attributes", "Names", missing, "Value", o.AttributeMin,
			"Name", msg.Name(missing[0]), "Example", (o.AttributeMin+o.AttributeMax)/2)
	}
	return missing == nil
}

func (d *draft) applySkills(s *event.Sheet, old event.Sheet, n *feedback) {
	whole := len(d.sheet.Attributes) == len(d.r.Attributes) && len(d.sheet.Skills) > 0
	if whole {
		dropped := slices.DeleteFunc(slices.Sorted(maps.Keys(old.Skills)), func(name string) bool { return has(d.sheet.Skills, name) })
		if len(dropped) > 0 {
			n.warn("paste.warning.dropped_skills", "Names", nameList(dropped))
		}
		s.Skills = nil
	}
	s.Skills, s.Custom, s.Marks = merged(s.Skills, d.sheet.Skills), merged(s.Custom, d.sheet.Custom), merged(s.Marks, d.sheet.Marks)
	s.Speciality = cmp.Or(d.sheet.Speciality, old.Speciality)
	d.applyCustom(s, old, n)
	for _, name := range slices.Sorted(maps.Keys(d.sheet.Skills)) {
		if value, most := s.Skills[name], d.r.Options.SkillMax; value > most && value != old.Skills[name] {
			attribute := d.r.AttributeOf(*s, name)
			n.warn("paste.warning.subtotal", "Name", msg.Name(name), "Value", value, "Max", most,
				"Attribute", msg.Name(attribute), "Level", max(value-s.Attributes[attribute], 0))
		}
	}
	maps.DeleteFunc(s.Custom, func(name, _ string) bool { return s.Skills[name]+s.Marks[name] == 0 && name != s.Speciality })
}

// applyCustom warns of the custom skills whose attribute is a guess, with one warning for each attribute.
func (d *draft) applyCustom(s *event.Sheet, old event.Sheet, n *feedback) {
	guessed := map[string][]string{}
	for _, name := range d.guessedCustom {
		if attribute, known := old.Custom[name]; known {
			s.Custom[name] = attribute
		} else {
			guessed[s.Custom[name]] = append(guessed[s.Custom[name]], name)
		}
	}
	for _, a := range d.r.Attributes {
		skills := guessed[a.Name]
		if len(skills) == 0 {
			continue
		}
		id := "paste.warning.custom"
		if len(skills) > 1 {
			id = "paste.warning.customs"
		}
		n.warn(id, "Names", nameList(skills), "Name", skills[0], "Attribute", msg.Name(a.Name), "Letter", a.Letter, "Value", s.Skills[skills[0]])
	}
}

// merged returns old overwritten by stated, without the zero values.
func merged[V comparable](old, stated map[string]V) map[string]V {
	var zero V
	out := map[string]V{}
	maps.Copy(out, old)
	maps.Copy(out, stated)
	maps.DeleteFunc(out, func(_ string, value V) bool { return value == zero })
	return out
}
