package sheets

import (
	"regexp"
	"sync"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/paste"
	"cronista/internal/play"
	"cronista/internal/rules"
)

// set is /poner.
func set(c *command.Context) error {
	a, args, err := c.BeginRolling()
	if err != nil {
		return err
	}
	if isGift, err := setGift(c, a, args); isGift {
		return err
	}
	v, err := readValue(args)
	switch {
	case err != nil:
		return err
	case v.Item != "":
		return announce.Finish(c, a, defineGear(a, v.Who, v.Item, v.Rest))
	case isStated(v.Detail):
		return announce.Finish(c, a, setStated(a, v))
	case v.Detail == event.DetailLanguages:
		return announce.FinishWith(c, a, setDetail(a, v), func(play.Result) announce.Extra {
			if v.Who.NPC {
				return announce.Extra{}
			}
			return announce.Extra{After: warningText(c, c.Rules().LanguageWarnings(c.State().Character(v.Who.ID).Sheet))}
		})
	case v.Detail != "":
		return announce.Finish(c, a, setDetail(a, v))
	default:
		return announce.Finish(c, a, a.SetValue(v.Who.ID, v.Trait, v.Attribute, v.Level))
	}
}

func setDetail(a *campaign.Action, v value) error {
	id, typed := v.Who.ID, v.Rest.String()
	switch {
	case v.Rest.Empty() && v.Detail == event.DetailBeauty:
		return a.RollBeauty(id)
	case v.Rest.Empty():
		return parse.ErrIncomplete
	}
	switch v.Detail {
	case event.DetailName:
		name, err := parse.Name(typed)
		if err != nil {
			return err
		}
		return a.Rename(id, name)
	case event.DetailOccupation:
		occupation, err := parse.Title(typed)
		if err != nil {
			return err
		}
		return a.SetOccupation(id, occupation)
	case event.DetailSpeciality:
		skill, err := v.Rest.Trait(v.Who)
		if err != nil {
			return err
		}
		return a.SetSpeciality(id, skill.Name)
	case event.DetailLanguages:
		return setLanguages(a, id, v.Rest)
	case event.DetailTough:
		tough, ok := rules.ReadSwitch(typed)
		if !ok {
			return parse.ErrIncomplete
		}
		return a.SetTough(id, tough)
	default:
		n, ok := v.Rest.Figure()
		if !ok {
			return parse.ErrIncomplete
		}
		return a.SetNumber(id, v.Detail, n)
	}
}

func setLanguages(a *campaign.Action, id event.CharacterID, args parse.Args) error {
	var languages []string
	for _, part := range args.Parts() {
		language, err := parse.Name(part.String())
		if err != nil {
			return err
		}
		languages = append(languages, language)
	}
	if len(languages) > paste.MaxLanguages {
		return msg.Refuse("sheet.too_many_languages", "N", paste.MaxLanguages)
	}
	return a.SetLanguages(id, languages)
}

// value is one change to a sheet, as typed after /poner.
type value struct {
	Who *campaign.Character
	// Detail, if set, is what changes, and Rest is its new value.
	Detail event.Detail
	Rest   parse.Args
	// Item, if set, is the gear whose figures are in Rest.
	Item string
	// Otherwise Trait becomes Level. Attribute is set for a skill that the ruleset lacks.
	Trait, Attribute string
	Level            int
}

var details = sync.OnceValue(func() *names.Index[event.Detail] {
	var index names.Index[event.Detail]
	index.Add(event.DetailName, "nombre", "name")
	index.Add(event.DetailOccupation, "ocupacion", "profesion", "occupation")
	index.Add(event.DetailSpeciality, parse.SpecialityWords...)
	index.Add(event.DetailLanguages, "lenguas", "habla", "speaks")
	index.Add(event.DetailHP, "pv", "pv maximos", "puntos de vida", "hp", "maximum hp")
	index.Add(event.DetailSanity, parse.SanityWords...)
	index.Add(event.DetailMadness, parse.MadnessWords...)
	index.Add(event.DetailDementia, "demencia", "dementia")
	index.Add(event.DetailBeauty, parse.BeautyWords...)
	index.Add(event.DetailTough, "tio duro", "tough")
	return &index
})

var customPattern = regexp.MustCompile(`^\(([^()]+)\)(.+)$|^(.+)\(([^()]+)\)$`)

// readValue reads "[Quién:] Sigilo 4", "(D) Lanzar 3" or a detail such as "especialidad Sigilo".
func readValue(a parse.Args) (value, error) {
	v, rest := value{Who: a.Scope().Actor}, a
	// In "Sigilo: 4" and "nombre: Ana" the colon follows no character.
	before, after, hasColon := a.AtColon()
	_, isDetail := details().Exact(before.String())
	_, isStat := statDetails().Exact(before.String())
	if _, isNumber := after.Figure(); !hasColon || !isDetail && !isNumber && !isStat && !dice.Looks(after.At(0).String()) {
		var err error
		if v.Who, rest, err = a.Who(); err != nil {
			return v, err
		}
	}
	if rest.Empty() {
		return v, parse.ErrIncomplete
	}
	if v.Who == nil {
		return v, parse.ErrNoActor
	}
	trait, level, hasLevel := rest.CutLast()
	if trait.MatchTraits(v.Who).Quality < names.Exact {
		if v.Detail, v.Rest, isDetail = parse.Leading(rest, details()); isDetail {
			return v, nil
		}
	}
	if isOwn, err := readOwn(rest, &v); isOwn {
		return v, err
	}
	if skill, more, ok := parse.Leading(rest, a.Scope().Rules.Traits()); ok && !hasLevel && skill.Name == a.Scope().Rules.Formulas.Languages {
		v.Detail, v.Rest = event.DetailLanguages, more
		return v, nil
	}
	if !hasLevel || trait.Empty() {
		return v, parse.ErrIncomplete
	}
	v.Level = level
	if rest.At(rest.Len() - 1).Signed() {
		return v, msg.Refuse("parse.level_not_change")
	}
	return v, readTrait(trait, &v)
}

func readTrait(a parse.Args, v *value) error {
	parts := customPattern.FindStringSubmatch(a.String())
	if parts != nil && a.MatchTraits(v.Who).Quality < names.Exact {
		return customSkill(a, v, parts[1]+parts[4], parts[2]+parts[3])
	}
	if a.Is("experiencia", "px", "experience", "xp", "dinero", "bolsa", "money", "purse") {
		return msg.Refuse("parse.not_set_here")
	}
	if a.MatchTraits(v.Who).Quality == names.None {
		var choices []parse.Choice
		for _, attribute := range a.Scope().Rules.Attributes {
			choices = append(choices, parse.Choice{Label: attribute.Name, Text: "(" + attribute.Name + ") " + a.String()})
		}
		return a.Doubt(msg.New("parse.new_skill", "Typed", a.Quoted()), choices...)
	}
	trait, err := a.Trait(v.Who)
	v.Trait = trait.Name
	return err
}

func customSkill(a parse.Args, v *value, typedAttribute, typedName string) error {
	typed := a.Scope().Args(typedAttribute)
	attribute, exists := typed.Attribute()
	if !exists {
		return msg.Refuse("parse.no_attribute", "Typed", typed.Quoted())
	}
	v.Attribute = attribute
	if known := a.Scope().Args(typedName).MatchTraits(v.Who); known.Quality == names.Exact {
		v.Trait = known.Values[0].Name
		return nil
	}
	name, err := parse.Name(typedName)
	if err == nil {
		v.Trait = names.Capitalised(name)
	}
	return err
}
