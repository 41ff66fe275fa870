// Package command is what the bot and the families of commands share: how a command is declared
// (Spec), how one is asked for (Call), and what its handler is given (Context).
//
// Each family is a package under this one, with its declarations, parsers, handlers and transcripts.
// Families do not import one another.
package command

import (
	"slices"

	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// Section groups commands in the help and in the reference. Its texts are in the catalogue.
type Section string

// Family is the commands that a package adds to a section.
type Family struct {
	Section  Section
	Commands []*Spec
	// Topics, if set, returns pages of help beyond its commands'.
	Topics func(*Context) []Topic
}

// Topic is a page of help.
type Topic struct {
	Label string
	// Names are what people may type for it.
	Names []string
	Show  func() error
}

// Spec declares a command. Its help and its words of meaning are in the catalogue, under its English name.
type Spec struct {
	Name                    Name
	Aliases, EnglishAliases []string
	// Glued lists the names that may have dice right after them, as in /t1d6.
	Glued []string
	// GM commands are the GM's alone, and Anywhere ones work with no campaign.
	GM, Anywhere bool
	// Needs, if set, says whether a ruleset has a use for it. Where it has none, the command is not
	// offered, but still runs if typed. It is asked on every update, so it must be quick.
	Needs func(*rules.Ruleset) bool
	Menu  Ranks
	// Drastic commands are explained to someone who may have meant them, and never offered as a button.
	Drastic bool
	// FreeTaps leaves its buttons in a private chat out of the rate limit.
	FreeTaps bool
	// Tells marks a command that records a post. Like a plain message, it counts towards the rate limit
	// only if it rolls, and never loses its text to it.
	Tells bool
	// OneLine marks a command that takes no free text, so that a sentence under it is a post.
	OneLine bool
	// Repeatable marks a command that sets words, so that an edit of its message gets a button to run it again.
	Repeatable bool
	// ForAdmins lets the barred use it, since an admin of the group may take the campaign over.
	ForAdmins bool

	Run func(*Context) error
	// Reword, if set, reads the command's edited message as a new wording of an event that it
	// recorded. It returns nil if the command does not word that event, or nothing has changed.
	Reword func(*Context, event.Event) (*event.Edit, error)
	// Linked, if set, lets a link run the command in private. It gives the arguments for the link's number.
	Linked func(n int) Arg
}

// OneLine sets that field of all of a family's commands.
func OneLine(specs []*Spec) []*Spec {
	for _, spec := range specs {
		spec.OneLine = true
	}
	return specs
}

// Ranks place a command in Telegram's menus. Each menu lists the lowest ranks first, and is cut when
// it is full. With no rank, a command is not in that menu.
type Ranks struct {
	Player, GM, NoCampaign int
	// Only keeps it to the menus of one kind of chat.
	Only Place
}

// Place is a kind of chat.
type Place int

// The places.
const (
	InGroup Place = iota + 1
	InPrivate
)

// UsefulIn reports whether a ruleset has a use for the command.
func (s *Spec) UsefulIn(r *rules.Ruleset) bool { return s.Needs == nil || s.Needs(r) }

// Names returns all that the command answers to.
func (s *Spec) Names() []string {
	return slices.Concat([]string{s.Name.Spanish, s.Name.English}, s.Aliases, s.EnglishAliases)
}

// Language returns the language of one of its names.
func (s *Spec) Language(name string) event.Language {
	if name != s.Name.Spanish && (name == s.Name.English || slices.Contains(s.EnglishAliases, name)) {
		return event.English
	}
	return event.Spanish
}

// Brief says in a line what it does.
func (s *Spec) Brief() msg.Message { return msg.New("command." + s.Name.English + ".brief") }

// Usage gives examples.
func (s *Spec) Usage() msg.Message { return msg.New("command." + s.Name.English + ".usage") }

// Help words its name, what it does and how it is used.
func (s *Spec) Help(p locale.Printer) event.Text {
	heading := view.Inline(view.Bold("/"+s.Name.In(p.Language())), event.Plain(" · "+p.Say(s.Brief())))
	return view.Lines(heading, event.Plain(p.Say(s.Usage())))
}

// Describe words what it does for a list of commands, with a mark if it is the GM's.
func (s *Spec) Describe(p locale.Printer) string {
	if s.GM {
		return p.Text("help.gm_mark") + p.Say(s.Brief())
	}
	return p.Say(s.Brief())
}
