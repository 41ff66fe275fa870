package help

import (
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// help is /ayuda.
func help(c *command.Context, all *command.Set) error {
	typed := strings.TrimSpace(c.ArgText.String())
	if typed == "" {
		c.Reply(c.Text("help.intro"), sectionButtons(c, all))
		return nil
	}
	if name, isCommand := strings.CutPrefix(typed, "/"); isCommand && all.Lookup(names.Fold(name)) != nil {
		c.Reply(commandHelp(c, all.Lookup(names.Fold(name))), nil)
		return nil
	}
	index := topics(c, all)
	if page, exact := index.Exact(typed); exact {
		return page.Show()
	}
	args := (&parse.Scope{}).Args(c.ArgText.String())
	page, err := parse.Pick(args, index, func(t *command.Topic) string { return t.Label }, "help.unknown")
	if err != nil {
		return err
	}
	return page.Show()
}

func sectionButtons(c *command.Context, all *command.Set) chat.Keyboard {
	var choices []command.Choice
	for _, s := range all.Sections() {
		choices = append(choices, c.Choice("help.section."+string(s), command.Help.With(command.Words(s))))
	}
	if c.Game != nil {
		choices = append(choices, c.Choice("help.skills", command.Help.With(command.Words("skills"))), c.Choice("help.weapons", command.Help.With(command.Words("weapons"))))
	}
	return c.Buttons(choices...)
}

// pages collects topics. Where two share a name, the first added is meant.
type pages struct {
	c     *command.Context
	index names.Index[*command.Topic]
}

func (ps *pages) add(label string, text func(*command.Context) event.Text, aliases ...string) {
	show := func() error {
		ps.c.Reply(text(ps.c), nil)
		return nil
	}
	ps.index.Add(&command.Topic{Label: label, Show: show}, append(aliases, label)...)
}

// addWorded adds a topic whose title, and whose other names, are in both catalogues.
func (ps *pages) addWorded(id string, text func(*command.Context) event.Text, aliases ...string) {
	for _, lang := range []event.Language{event.Spanish, event.English} {
		aliases = append(aliases, locale.For(lang).Text(id))
	}
	ps.add(ps.c.P().Text(id), text, aliases...)
}

// sectionAliases are the questions that each section answers.
var sectionAliases = map[command.Section][]string{
	"rolls": {"como se tira", "opciones", "how to roll", "options"},
	"story": {"fuera de personaje", "fuera de rol", "off rol", "fotos", "out of character", "photos"},
	"magic": {"mana"},
	"audit": {"sello", "seal"},
}

func topics(c *command.Context, all *command.Set) *names.Index[*command.Topic] {
	ps := &pages{c: c}
	for _, s := range all.Sections() {
		ps.addWorded("help.section."+string(s), func(c *command.Context) event.Text { return sectionHelp(c, s, all.In(s)) }, append(sectionAliases[s], string(s))...)
	}
	ps.addWorded("help.dice", func(c *command.Context) event.Text { return c.Text("help.dice_text") }, "notacion", "1o3d10", "dado objetivo")
	if c.Game != nil {
		addRulesetTopics(c, ps)
	}
	for _, cmd := range all.All {
		ps.add("/"+cmd.Name.In(c.P().Language()), func(c *command.Context) event.Text { return commandHelp(c, cmd) }, cmd.Names()...)
	}
	for _, family := range all.Families {
		if family.Topics != nil {
			for _, t := range family.Topics(c) {
				ps.index.Add(&t, t.Names...)
			}
		}
	}
	return &ps.index
}

func useful(c *command.Context, cmd *command.Spec) bool {
	return c.Game == nil || cmd.UsefulIn(c.Rules())
}

func commandHelp(c *command.Context, cmd *command.Spec) event.Text {
	if useful(c, cmd) {
		return cmd.Help(c.P())
	}
	return view.Paragraphs(cmd.Help(c.P()), c.Text("help.unused_command"))
}

// sectionHelp lists a section's commands. Those that the ruleset has no use for are only named, with
// no slash to tap.
func sectionHelp(c *command.Context, s command.Section, specs []*command.Spec) event.Text {
	lines := []event.Text{view.Bold(c.P().Text("help.section." + string(s)))}
	var unused []string
	for _, cmd := range specs {
		if name := cmd.Name.In(c.P().Language()); useful(c, cmd) {
			lines = append(lines, event.Plain("/"+name+" · "+cmd.Describe(c.P())))
		} else {
			unused = append(unused, name)
		}
	}
	if len(unused) > 0 {
		lines = append(lines, view.Italic(c.P().Text("help.unused", "Names", unused)))
	}
	return view.Paragraphs(view.Lines(lines...), event.Plain(c.P().Say(msg.New("help.about."+string(s)))))
}
