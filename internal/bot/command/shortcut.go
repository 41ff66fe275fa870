package command

import (
	"strings"

	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// The commands that shortcuts have to do with.
var (
	Shortcut   = Name{"atajo", "shortcut"}
	SecretRoll = Name{"ts", "secret"}
)

// FindShortcut returns the shortcut that some arguments ask for, or nil. One never leads to another.
func (c *Context) FindShortcut(scope *parse.Scope, typed string) (*parse.Use, error) {
	if c.shortcutOf != nil {
		return nil, nil
	}
	use, err := scope.Shortcut(typed)
	if use != nil && err == nil {
		err = c.Game.Begin().MayActFor(use.Who)
	}
	return use, err
}

// IsRoll reports a shortcut for /t or /ts.
func IsRoll(s event.Shortcut) bool {
	return s.Command == Roll.Spanish || s.Command == SecretRoll.Spanish
}

// NeedsReading reports a shortcut that the sender, a GM, must read before it runs: one that a player
// wrote, unless it is only a roll of their own character's.
func (c *Context) NeedsReading(use *parse.Use) bool {
	if !c.IsGM() || use.Shortcut.ByGM {
		return false
	}
	scope := c.Scope()
	scope.Actor = use.Who
	typed, _, _ := parse.SplitTail(use.Args)
	_, args, _ := scope.Args(typed).Times()
	roll, err := args.Roll()
	return !IsRoll(use.Shortcut) || err != nil || roll.Who != use.Who.ID || len(roll.Rivals) > 0 || roll.Sways != 0
}

// RunShortcut hands the sender over to a command, as if they had typed it while playing the
// shortcut's character.
func (c *Context) RunShortcut(use *parse.Use, name Name) error {
	call := name.With(Words(use.Args))
	c.shortcutOf = use.Who
	if c.NeedsReading(use) {
		acting, _, _ := strings.Cut(call.String(), "#") // shown whole, spoilers or not
		question := msg.New("shortcut.players", "Shortcut", use.Shortcut.Name, "Name", use.Who.Name(), "Command", acting)
		return &Question{Message: question, Choices: []Choice{c.Choice("button.do_it", c.forShortcut(call, use.Args))}}
	}
	return c.Run(call)
}

// forShortcut names the character of the running shortcut in a call that outlives it, unless the
// arguments name someone, or that character is meant anyway.
func (c *Context) forShortcut(call Call, typed string) Call {
	if c.shortcutOf != nil && c.shortcutOf != c.usualActor() {
		if before, _, named := c.Scope().Args(typed).AtColon(); !named || before.Opposed() {
			call.Actor = c.shortcutOf.ID
		}
	}
	return call
}

// shortcutChoices runs each of a character's shortcuts with a tap.
func shortcutChoices(ch *campaign.Character) []Choice {
	choices := make([]Choice, len(ch.Shortcuts))
	for i, s := range ch.Shortcuts {
		choices[i] = Shortcut.As(ch.ID, Words(s.Name)).Labelled("⚡ " + s.Name)
	}
	return choices
}

// ShortcutButtons returns those choices as buttons.
func (c *Context) ShortcutButtons(ch *campaign.Character) chat.Keyboard {
	return c.Buttons(shortcutChoices(ch)...)
}
