package shortcuts

import (
	"strings"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/names"
)

var removeWords = []string{"quitar", "borrar", "eliminar", "remove", "delete"}

// shortcut is /atajo. It saves, removes, runs or lists.
func shortcut(c *command.Context, all *command.Set) error {
	if head, body, saves := cutDefinition(c.ArgText); saves {
		return save(c, all, head, body)
	}
	use, err := c.FindShortcut(c.Scope(), parse.Rolling(c.ArgText))
	if err != nil {
		return err
	}
	if use != nil {
		return c.RunShortcut(use, command.NewName(use.Shortcut.Command, use.Shortcut.Command))
	}
	ch, rest, err := whose(c, c.Args())
	if err != nil {
		return err
	}
	name, removes := rest.Cut(removeWords...)
	if rest.At(0).String()[0] == '-' {
		name, removes = rest.Unsigned(), true
	}
	switch typed := strings.TrimSpace(name.String()); {
	case typed == "", !removes && rest.Is("lista", "list"):
		list(c, all, ch, removes)
		return nil
	case removes:
		a := c.Game.Begin()
		return announce.Finish(c, a, a.RemoveShortcut(ch.ID, typed))
	default:
		return campaign.NoShortcut(ch, typed)
	}
}

// whose takes the character off the front. Only a GM learns anything of an NPC's shortcuts.
func whose(c *command.Context, args parse.Args) (*campaign.Character, parse.Args, error) {
	ch, rest, err := args.Who()
	switch {
	case err != nil:
	case ch == nil && args.Empty():
		err = parse.ErrIncomplete
	case ch == nil:
		err = parse.ErrNoActor
	case ch.NPC:
		err = c.Game.Begin().MayActFor(ch)
	}
	return ch, rest, err
}

// list shows a character's shortcuts, with buttons to run them or to remove them.
func list(c *command.Context, all *command.Set, ch *campaign.Character, toRemove bool) {
	text := view.Paragraphs(c.Text("shortcut.none", "Name", ch.Name()), c.Command.Help(c.P()))
	var removals []command.Choice
	if len(ch.Shortcuts) > 0 {
		lines := []event.Text{view.Bold(c.P().Text("shortcut.heading", "Name", ch.Name()))}
		for _, s := range ch.Shortcuts {
			lines = append(lines, line(c, all, s, maxListed))
			removals = append(removals, command.Shortcut.As(ch.ID, command.Words("-"+s.Name)).Labelled("🗑 "+s.Name))
		}
		who := ""
		if ch != c.Actor() {
			who = ch.Name() + ": "
		}
		text = view.Paragraphs(view.Lines(lines...), c.Text("shortcut.hint", "Who", who, "Shortcut", ch.Shortcuts[0].Name))
	}
	buttons := c.ShortcutButtons(ch)
	if toRemove {
		buttons = c.Offer(command.Terms{Only: c.From.ID, Once: true}, removals...)
	}
	if ch.NPC {
		c.Confide(text, buttons, c.Text("secret.sent"), c.Link("button.open_private", command.Start, 0))
	} else {
		c.Reply(text, buttons)
	}
}

// maxListed is how much of each command a list shows, so that a full one fits a phone.
const maxListed = 50

// line words a shortcut, with so many characters of its command at most.
func line(c *command.Context, all *command.Set, s event.Shortcut, most int) event.Text {
	name := s.Command
	if spec := all.Lookup(name); spec != nil {
		name = spec.Name.In(c.P().Language())
	}
	// As code, it cannot be tapped, which would send the command without its arguments.
	return view.Inline(view.Bold(s.Name), event.Plain(" = "), view.Code(names.Clip("/"+name+" "+event.Masked(s.Args), most)))
}
