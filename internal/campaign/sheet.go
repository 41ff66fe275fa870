package campaign

import (
	"strconv"
	"strings"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// Limits on a sheet, well above real play.
const (
	// MaxValue is the most that a GM can give an attribute or a skill; players stop at the ruleset's.
	MaxValue  = 99
	MaxCustom = 40
	MaxHP     = 9999
)

// SetValue changes an attribute or a skill. With an attribute named, it adds a skill of the character's own.
func (a *Action) SetValue(id event.CharacterID, trait, attribute string, value int) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	isAttribute := a.rules().Attribute(trait) != nil
	low, high, values := 0, a.rules().Options.SkillMax, &c.Sheet.Skills
	if isAttribute {
		low, high, values = 1, a.rules().Options.AttributeMax, &c.Sheet.Attributes
	}
	if a.byGM() {
		high = MaxValue
	}
	if value < low || value > high {
		return msg.Refuse("sheet.value_range", "What", msg.Name(trait), "Min", low, "Max", high)
	}
	if race := a.rules().Race(c.Sheet.Race); race != nil && isAttribute && !a.byGM() {
		if refusal := a.rules().OverLimit(event.Sheet{Attributes: map[string]int{trait: value}}, race); refusal != nil {
			return refusal
		}
	}
	if !isAttribute && a.rules().Skill(trait) == nil {
		if err := keepCustom(&c.Sheet, trait, attribute, value); err != nil {
			return err
		}
	}
	a.tell(c, event.Effect{Kind: event.ValueSet, Subject: trait, From: (*values)[trait], To: value})
	put(values, trait, value)
	return a.requireRoom(c)
}

// keepCustom keeps a skill of the character's own on the sheet for as long as it has a level.
func keepCustom(s *event.Sheet, skill, attribute string, level int) error {
	switch {
	case level == 0:
		delete(s.Custom, skill)
		delete(s.Marks, skill)
		if s.Speciality == skill {
			s.Speciality = ""
		}
	case s.Custom[skill] == "" && len(s.Custom) >= MaxCustom:
		return msg.Refuse("sheet.too_many_custom", "N", MaxCustom)
	case attribute != "":
		put(&s.Custom, skill, attribute)
	}
	return nil
}

// SetNumber changes a figure that is neither attribute nor skill: DetailHP, DetailSanity,
// DetailMadness, DetailDementia or DetailBeauty. A maximum of 0 hit points goes back to the formula.
func (a *Action) SetNumber(id event.CharacterID, detail event.Detail, value int) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	sanity, hasSanity := a.rules().MaxSanity(c.Sheet)
	low, high, shown := 0, MaxValue+1, value
	switch {
	case detail == event.DetailHP:
		high, c.Sheet.HP = MaxHP, value
		shown = a.rules().MaxHP(c.Sheet)
	case detail == event.DetailBeauty:
		c.Sheet.Beauty = value
	case !hasSanity:
		return msg.Refuse("sanity.not_in_ruleset")
	case detail == event.DetailSanity:
		low, high, c.Condition.SanityLost = 1, sanity, sanity-value
	case detail == event.DetailMadness:
		high, c.Condition.SanityLost = sanity-1, value
	default:
		c.Sheet.Dementia = value
	}
	if value < low || value > high {
		return msg.Refuse("sheet.value_range", "What", msg.New("detail."+string(detail)), "Min", low, "Max", high)
	}
	a.tellDetail(c, detail, strconv.Itoa(shown))
	return nil
}

// Rename gives a character a name that nobody else has.
func (a *Action) Rename(id event.CharacterID, name string) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	if other := a.Named(name); other != nil && other != c {
		return a.requireFreeName(name)
	}
	a.tellDetail(c, event.DetailName, name)
	c.Sheet.Name, c.CopyOf = name, ""
	return nil
}

// SetOccupation changes what a character does for a living.
func (a *Action) SetOccupation(id event.CharacterID, occupation string) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	c.Sheet.Occupation = occupation
	a.tellDetail(c, event.DetailOccupation, occupation)
	return a.requireRoom(c)
}

// SetSpeciality chooses the one skill whose die a character can raise once a day.
func (a *Action) SetSpeciality(id event.CharacterID, skill string) error {
	c, err := a.controlled(id)
	switch {
	case err != nil:
		return err
	case !a.rules().Options.Specialities:
		return msg.Refuse("check.no_specialities")
	case c.Sheet.Skills[skill] == 0:
		return msg.Refuse("sheet.speciality_untrained", "Name", c.Name(), "Skill", msg.Name(skill))
	}
	c.Sheet.Speciality = skill
	a.tellDetail(c, event.DetailSpeciality, skill)
	return nil
}

// SetLanguages lists the languages that a character speaks.
func (a *Action) SetLanguages(id event.CharacterID, languages []string) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	c.Sheet.Languages = languages
	a.tellDetail(c, event.DetailLanguages, strings.Join(languages, ", "))
	return a.requireRoom(c)
}

// SetTough gives or takes the feat Tío duro.
func (a *Action) SetTough(id event.CharacterID, tough bool) error {
	c, err := a.commanded(id)
	if err != nil {
		return err
	}
	if a.rules().Options.ToughFactor == 0 {
		return msg.Refuse("sheet.no_tough")
	}
	c.Sheet.Tough = tough
	a.tellDetail(c, event.DetailTough, rules.WriteSwitch(tough))
	return nil
}

// RollBeauty rolls a character's Belleza, once, and notes it on the sheet.
func (a *Action) RollBeauty(id event.CharacterID) error {
	c, err := a.controlled(id)
	switch {
	case err != nil:
		return err
	case a.rules().Options.Beauty.IsZero():
		return msg.Refuse("sheet.no_beauty")
	case c.Sheet.Beauty != a.state.Character(id).Sheet.Beauty:
		// The figure is this action's own roll, which a refusal must not show.
		return msg.Refuse("sheet.beauty_twice")
	case c.Sheet.Beauty != 0 && !a.byGM():
		return msg.Refuse("sheet.beauty_rolled", "Name", c.Name(), "N", c.Sheet.Beauty)
	}
	if c.Sheet.Beauty, err = a.rollAmount(c, event.KindOther, event.ForBeauty, a.rules().Options.Beauty); err != nil {
		return err
	}
	a.tellDetail(c, event.DetailBeauty, strconv.Itoa(c.Sheet.Beauty))
	return nil
}

func (a *Action) tellDetail(c *Character, detail event.Detail, value string) {
	a.tell(c, event.Effect{Kind: event.DetailSet, Subject: string(detail), Value: value})
}
