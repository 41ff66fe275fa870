package rolls

import (
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/msg"
)

// orShortcut lets a command's arguments name a shortcut. For each, through gives the command to run, or
// false if this command has no use for it.
func orShortcut(run func(*command.Context) error, through func(*command.Context, *parse.Use) (command.Name, bool)) func(*command.Context) error {
	return func(c *command.Context) error {
		use, err := c.FindShortcut(c.Scope(), parse.Rolling(c.ArgText))
		switch {
		case err != nil:
			return err
		case use == nil:
			return run(c)
		}
		name, fits := through(c, use)
		if !fits {
			return msg.Refuse("shortcut.no_roll", "Shortcut", use.Shortcut.Name)
		}
		return c.RunShortcut(use, name)
	}
}

// asSaved is for /t, which runs any shortcut.
func asSaved(_ *command.Context, use *parse.Use) (command.Name, bool) {
	return command.NewName(use.Shortcut.Command, use.Shortcut.Command), true
}

// asThis gives a saved roll to the command that was typed, such as /ts.
func asThis(c *command.Context, use *parse.Use) (command.Name, bool) {
	return c.Command.Name, command.IsRoll(use.Shortcut)
}

// asOdds is asThis for /prob, which takes attacks too.
func asOdds(c *command.Context, use *parse.Use) (command.Name, bool) {
	if use.Shortcut.Command == command.Attack.Spanish {
		use.Args = command.Attack.Spanish + " " + use.Args
		return c.Command.Name, true
	}
	return asThis(c, use)
}
