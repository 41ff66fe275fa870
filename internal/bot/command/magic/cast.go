package magic

import (
	"errors"
	"slices"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/card"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/play"
	"cronista/internal/rules"
)

// cast is /conjurar.
func cast(c *command.Context) error {
	if !c.Rules().HasMagic() {
		return rules.ErrNoMagic
	}
	a, args, err := c.BeginRolling()
	if err != nil {
		return err
	}
	typed, err := args.Cast()
	switch {
	case errors.Is(err, parse.ErrNoActor) && args.Empty():
		c.Reply(card.Spells(c.P(), c.Rules(), nil), nil)
		return nil
	case errors.Is(err, parse.ErrIncomplete) && typed.Spell == nil:
		return showSpells(c, c.State().Character(typed.Who))
	case err != nil:
		return err
	}
	if typed.Secret {
		a.InSecret()
	}
	if _, err := a.PrepareCasting(typed.Casting); err != nil {
		return err
	}
	if choices := whom(c, &typed, args); len(choices) > 0 {
		return &command.Question{Message: msg.New("magic.on_whom", "Spell", msg.Name(typed.Spell.Name)), Choices: choices}
	}
	return announce.FinishWith(c, a, a.Cast(typed.Casting), func(result play.Result) announce.Extra {
		for roll := range event.Payloads[*event.Roll](result.Events) {
			if roll.Purpose == event.ForSpell && roll.Result.Succeeded() && !typed.Spell.Aimed() && !roll.Secret {
				return announce.Extra{After: view.Italic(typed.Spell.HelpIn(c.P().Language()))}
			}
		}
		return announce.Extra{}
	})
}

// showSpells lists the spells of a caster, each with its button. An NPC's are for its GM, in private.
func showSpells(c *command.Context, caster *campaign.Character) error {
	if err := c.Game.Begin().MayActFor(caster); err != nil && caster.NPC {
		return err
	}
	r := c.Rules()
	known := r.KnownSpells(caster.Sheet)
	text := view.Paragraphs(c.Text("magic.knows_none", "Name", caster.Name()), card.Spells(c.P(), r, nil))
	if len(known) > 0 {
		most, _ := r.MaxMana(caster.Sheet)
		heading := view.Bold(c.P().Text("magic.spells_of", "Name", caster.Name(), "Mana", r.Mana(caster.Figure()), "Max", most))
		text = view.Lines(heading, card.Spells(c.P(), r, known))
	}
	buttons := c.Buttons(c.SpellChoices(caster, known)...)
	if caster.NPC {
		c.Confide(text, buttons, c.Text("secret.sent"), c.Link("button.open_private", command.Start, 0))
	} else {
		c.Reply(text, buttons)
	}
	return nil
}

// whom returns the buttons that ask for the target of a casting that names none, if there is a doubt.
// Typed outside a fight, or typed with a spell that does good, it is taken as it is.
func whom(c *command.Context, typed *parse.Cast, args parse.Args) []command.Choice {
	caster, harms := c.State().Character(typed.Who), c.Rules().Harms(typed.Spell)
	if typed.Aimed || !typed.Spell.Aimed() || c.Press == nil && (!harms || !c.State().Fight.Running()) {
		return nil
	}
	targets := announce.Targets(c, caster)
	if !harms {
		targets = allies(c, caster, typed.Spell)
	}
	if len(targets) == 0 || len(targets) == 1 && targets[0] == caster {
		return nil
	}
	on := func(more ...command.Arg) command.Call {
		call := c.Repeat(args.String(), append([]command.Arg{command.Words(",")}, append(more, c.Tail(args))...)...)
		if _, _, named := args.AtColon(); !named && caster == c.Actor() {
			call.Actor = caster.ID // the turn may pass before the press
		}
		return call
	}
	var choices []command.Choice
	var all []command.Arg
	for _, target := range targets {
		choices, all = append(choices, on(command.Character(target.ID)).Labelled(target.Name())), append(all, command.Character(target.ID))
	}
	if typed.Spell.Area && len(targets) > 1 {
		choices = slices.Insert(choices, 0, c.Choice("magic.button.all", on(all...)))
	}
	if harms {
		choices = append(choices, c.Choice("magic.button.nobody", on(command.Words(parse.NobodyWord))))
	}
	return choices
}

// allies returns those of a caster's side whom a spell could do good.
func allies(c *command.Context, caster *campaign.Character, spell *rules.Spell) []*campaign.Character {
	const most = 16
	side := slices.DeleteFunc(c.State().Allies(caster, c.Time), func(ch *campaign.Character) bool {
		unhurt := ch.Condition.Horde != nil || !ch.NPC && ch.Condition.HP >= ch.Condition.MaxHP
		return !spell.Healing.IsZero() && unhurt && ch != caster
	})
	return side[:min(len(side), most)]
}
