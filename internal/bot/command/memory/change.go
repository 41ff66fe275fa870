package memory

import (
	"regexp"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/event"
)

// changes are what /wiki can do to an entry besides writing it. Each gets what follows its word, and what follows a colon.
var changes = map[string]func(c *command.Context, rest string, text event.Text) error{
	"alias":     setAliases,
	"renombrar": rename, "rename": rename,
	"unir": merge, "fusionar": merge, "merge": merge,
	"quitar": remove, "borrar": remove, "eliminar": remove, "remove": remove, "delete": remove,
}

func setAliases(c *command.Context, name string, typed event.Text) error {
	aliases := campaign.SplitAliases(typed.String())
	a, subject := c.Game.Begin(), subjectOf(c, name)
	if err := a.SetAliases(subject, aliases); err != nil {
		return err
	}
	if len(aliases) == 0 {
		return edits.Finish(c, a, c.Text("wiki.no_aliases", "Name", subject.Name))
	}
	return edits.Finish(c, a, c.Text("wiki.aliased", "Name", subject.Name, "Names", aliases))
}

var arrow = regexp.MustCompile(`^(.+?) ?(?:[-=—–]?>|→) ?(.+)$`)

func rename(c *command.Context, typed string, _ event.Text) error {
	pair := arrow.FindStringSubmatch(typed)
	if pair == nil {
		return parse.ErrIncomplete
	}
	a, subject := c.Game.Begin(), subjectOf(c, pair[1])
	if err := a.RenameEntry(subject, pair[2]); err != nil {
		return err
	}
	return edits.Finish(c, a, c.Text("wiki.renamed", "Name", subject.Name, "Other", pair[2]))
}

func merge(c *command.Context, typed string, _ event.Text) error {
	pair := arrow.FindStringSubmatch(typed)
	if pair == nil {
		return parse.ErrIncomplete
	}
	a, from, into := c.Game.Begin(), subjectOf(c, pair[1]), subjectOf(c, pair[2])
	if err := a.MergeEntries(from, into); err != nil {
		return err
	}
	return edits.Finish(c, a, c.Text("wiki.merged", "Name", from.Name, "Other", into.Name))
}

var pictureOf = regexp.MustCompile(`(?i)^(?:la |the )?(?:foto|imagen|photo|picture) (?:de |of )?(.+)$`)

func remove(c *command.Context, typed string, _ event.Text) error {
	a, subject := c.Game.Begin(), subjectOf(c, typed)
	apply, done := a.RemoveEntry, "wiki.removed"
	if of := pictureOf.FindStringSubmatch(typed); of != nil && c.Game.Articles(c.Game.Viewer(), typed).Named(typed) == nil {
		subject, apply, done = subjectOf(c, of[1]), a.RemoveEntryPicture, "wiki.picture_removed"
	} else if subject.Secret {
		done = "wiki.secret_removed"
	}
	if err := apply(subject); err != nil {
		return err
	}
	return edits.Finish(c, a, c.Text(done, "Name", subject.Name))
}
