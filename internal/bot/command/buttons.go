package command

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// Choice returns a button whose label is in the catalogue.
func (c *Context) Choice(id string, call Call) Choice { return call.Labelled(c.P().Text(id)) }

// Buttons returns buttons that anyone may press, any number of times.
func (c *Context) Buttons(choices ...Choice) chat.Keyboard { return c.Offer(Terms{}, choices...) }

// CharacterChoices offers a call for each character in play that fits and that the reply may name.
func (c *Context) CharacterChoices(call func(event.CharacterID) Call, fits func(*campaign.Character) bool) []Choice {
	const most = 24
	var choices []Choice
	scope := c.Scope()
	for _, ch := range c.State().Characters {
		if !ch.Retired && scope.Mentionable(ch) && fits(ch) {
			choices = append(choices, call(ch.ID).Labelled(ch.Name()))
		}
	}
	if len(choices) > most {
		// The first to be made are the party, and the last are those on stage.
		choices = slices.Delete(choices, most/3, len(choices)-most*2/3)
	}
	return choices
}

// Choose answers a bare command with a question, and a button for each character that fits it. With
// none, the answer is the command's usage.
func (c *Context) Choose(id string, fits func(*campaign.Character) bool) error {
	choices := c.CharacterChoices(func(ch event.CharacterID) Call { return c.Again(Character(ch), Words(parse.Rolling(c.ArgText))) }, fits)
	if len(choices) == 0 {
		return parse.ErrIncomplete
	}
	return &Question{Message: msg.New(id), Choices: choices}
}

// SkillButtons rolls each trained skill with a tap, the best first. For /t, the shortcuts and
// the spells come before them.
func (c *Context) SkillButtons(ch *campaign.Character, roll Name) chat.Keyboard {
	if ch.Retired || ch.Condition.Status == event.Dead {
		return nil
	}
	skills := slices.SortedFunc(maps.Keys(ch.Sheet.Skills), func(a, b string) int {
		return cmp.Or(ch.Sheet.Skills[b]-ch.Sheet.Skills[a], strings.Compare(names.Fold(a), names.Fold(b)))
	})
	skills = slices.DeleteFunc(skills, func(skill string) bool { return c.Rules().Spell(skill) != nil })
	if len(skills) == 0 && !ch.Sheet.Flat() {
		for _, attribute := range c.Rules().Attributes {
			if _, has := ch.Sheet.Attributes[attribute.Name]; has || len(ch.Sheet.Stated) == 0 {
				skills = append(skills, attribute.Name)
			}
		}
	}
	choices := make([]Choice, len(skills))
	for i, skill := range skills {
		choices[i] = roll.As(ch.ID, Words(skill)).Labelled(c.P().Name(skill))
	}
	if roll == Roll {
		choices = slices.Concat(shortcutChoices(ch), c.SpellChoices(ch, c.Rules().KnownSpells(ch.Sheet)), choices)
	}
	return c.Buttons(choices...)
}

// SpellChoices casts each of some spells with a tap.
func (c *Context) SpellChoices(ch *campaign.Character, spells []*rules.Spell) []Choice {
	const most = 24
	choices := make([]Choice, min(len(spells), most))
	for i := range choices {
		choices[i] = Cast.As(ch.ID, Words(spells[i].Name)).Labelled("🔮 " + c.P().Name(spells[i].Name))
	}
	return choices
}

// CreateButton leads to the making of a character, which is done in private.
func (c *Context) CreateButton() chat.Keyboard {
	if c.Chat.Private {
		return c.Buttons(c.Choice("button.create", Create.With()))
	}
	return c.Link("button.create", Create, 0)
}

// Repeat returns a call of the same command, with what was typed and then more. A whole name before
// the colon becomes an id, so that the call is still for that character after a change of names.
func (c *Context) Repeat(typed string, more ...Arg) Call {
	call := c.forShortcut(c.Again(), typed)
	if name, rest, found := strings.Cut(typed, ":"); found && c.Game != nil {
		if ch := c.Scope().Args(name).WholeName(); ch != nil && c.Scope().Mentionable(ch) {
			call.Actor, typed = ch.ID, rest
		}
	}
	call.Args = append([]Arg{Words(typed)}, more...)
	return call
}
