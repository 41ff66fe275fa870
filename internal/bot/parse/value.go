package parse

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// MaxName is the length of a character's or a skill's name, in characters.
const MaxName = 48

// Name checks and tidies a name that someone typed. Commands give a meaning to the marks it refuses.
func Name(typed string) (string, error) {
	name := names.Tidy(typed)
	if name == "" || len([]rune(name)) > MaxName || strings.ContainsAny(name, ":#§,") || name[0] == '/' {
		return "", msg.Refuse("parse.bad_name", "N", MaxName)
	}
	return name, nil
}

// Value is one change to a sheet, as typed after /poner.
type Value struct {
	Who *campaign.Character
	// Detail, if set, is what changes, and Rest is its new value.
	Detail event.Detail
	Rest   Args
	// Otherwise Trait becomes Level. Attribute is set for a skill that the ruleset lacks.
	Trait, Attribute string
	Level            int
}

var details = sync.OnceValue(func() *names.Index[event.Detail] {
	var index names.Index[event.Detail]
	index.Add(event.DetailName, "nombre", "name")
	index.Add(event.DetailOccupation, "ocupacion", "profesion", "occupation")
	index.Add(event.DetailSpeciality, specialityWords...)
	index.Add(event.DetailLanguages, "lenguas", "habla", "speaks")
	index.Add(event.DetailHP, "pv", "pv maximos", "puntos de vida", "hp", "maximum hp")
	index.Add(event.DetailSanity, sanityWords...)
	index.Add(event.DetailDementia, "demencia", "dementia")
	index.Add(event.DetailBeauty, beautyWords...)
	index.Add(event.DetailTough, "tio duro", "tough")
	return &index
})

var customPattern = regexp.MustCompile(`^\(([^()]+)\)(.+)$|^(.+)\(([^()]+)\)$`)

// Value reads "[Quién:] Sigilo 4", "(D) Lanzar 3" or a detail such as "especialidad Sigilo".
func (a Args) Value() (Value, error) {
	v, rest := Value{Who: a.scope.Actor}, a
	// In "Sigilo: 4" and "nombre: Ana" the colon follows no character.
	before, after, hasColon := a.AtColon()
	_, isDetail := details().Exact(before.String())
	if _, isNumber := after.Figure(); !hasColon || !isDetail && !isNumber {
		var err error
		if v.Who, rest, err = a.Who(); err != nil {
			return v, err
		}
	}
	if rest.Empty() {
		return v, ErrIncomplete
	}
	if v.Who == nil {
		return v, ErrNoActor
	}
	trait, level, hasLevel := rest.CutLast()
	if a.scope.traits(trait.words, v.Who).Quality < names.Exact {
		if v.Detail, v.Rest, isDetail = Leading(rest, details()); isDetail {
			return v, nil
		}
	}
	if skill, more, ok := Leading(rest, a.scope.Rules.Traits()); ok && !hasLevel && skill.Name == a.scope.Rules.Formulas.Languages {
		v.Detail, v.Rest = event.DetailLanguages, more
		return v, nil
	}
	if !hasLevel || trait.Empty() {
		return v, ErrIncomplete
	}
	v.Level = level
	if rest.words[len(rest.words)-1].signed() {
		return v, msg.Refuse("parse.level_not_change")
	}
	return v, trait.trait(&v)
}

func (a Args) trait(v *Value) error {
	parts := customPattern.FindStringSubmatch(a.String())
	if parts != nil && a.scope.traits(a.words, v.Who).Quality < names.Exact {
		return a.customSkill(v, parts[1]+parts[4], parts[2]+parts[3])
	}
	if a.Is("experiencia", "px", "experience", "xp", "dinero", "bolsa", "money", "purse") {
		return msg.Refuse("parse.not_set_here")
	}
	if a.scope.traits(a.words, v.Who).Quality == names.None {
		var choices []Choice
		for _, attribute := range a.scope.Rules.Attributes {
			choices = append(choices, Choice{Label: attribute.Name, Text: "(" + attribute.Name + ") " + a.String()})
		}
		return a.doubt(msg.New("parse.new_skill", "Typed", a.quoted()), choices...)
	}
	trait, err := a.Trait(v.Who)
	v.Trait = trait.Name
	return err
}

func (a Args) customSkill(v *Value, typedAttribute, typedName string) error {
	if byLetter := a.scope.Rules.AttributeByLetter(strings.ToUpper(strings.TrimSpace(typedAttribute))); byLetter != nil {
		v.Attribute = byLetter.Name
	} else if byName, ok := a.scope.attributes(split(typedAttribute)).One(); ok {
		v.Attribute = byName.Name
	} else {
		return msg.Refuse("parse.no_attribute", "Typed", names.Clip(typedAttribute, maxQuoted))
	}
	if known := a.scope.traits(split(typedName), v.Who); known.Quality == names.Exact {
		v.Trait = known.Values[0].Name
		return nil
	}
	name, err := Name(typedName)
	if err == nil {
		letters := []rune(name)
		v.Trait = string(unicode.ToUpper(letters[0])) + string(letters[1:])
	}
	return err
}
