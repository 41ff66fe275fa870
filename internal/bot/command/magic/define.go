package magic

import (
	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/play"
	"cronista/internal/rules"
)

// define is /hechizo. Someone who gives it no figures most likely means to cast.
func define(c *command.Context) error {
	typed := c.ArgText.String()
	if !c.Rules().HasMagic() {
		return rules.ErrNoMagic
	}
	if name, removes := c.Args().Cut("quitar", "borrar", "eliminar", "remove", "delete"); removes && !name.Empty() && !rules.DefinesSpell(typed) {
		a := c.Game.Begin()
		return announce.Finish(c, a, a.Amend(rules.RemoveSpellKey, name.String()))
	}
	if !rules.DefinesSpell(typed) {
		if _, err := c.Args().Cast(); err == nil || !c.IsGM() {
			call := command.Cast.With(command.Words(typed))
			return &command.Question{Message: msg.New("magic.cast_instead"), Choices: []command.Choice{call.Labelled(call.In(c.P().Language()).String())}}
		}
	}
	if typed == "" {
		return parse.ErrIncomplete
	}
	a := c.Game.Begin()
	return announce.FinishWith(c, a, a.Amend(rules.SpellKey, typed), func(play.Result) announce.Extra {
		name := names.Capitalised(rules.SpellName(typed))
		after := c.Text("magic.how_to_learn", "Spell", name)
		if spell, found := c.Rules().SpellIndex().Exact(name); found && spell.Help != "" {
			after = view.Lines(c.Text("magic.only_words", "Text", names.Clip(spell.Help, 60)), after)
		}
		return announce.Extra{After: after}
	})
}
