package memory

import (
	"regexp"
	"slices"
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/posts"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal/wiki"
	"cronista/internal/locale"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// runWiki is /wiki. A colon or a second line makes it a writing, and a first word may name a change.
func runWiki(c *command.Context) error {
	whole := c.ArgText.String()
	head, text, writes := whole, event.Text(nil), false
	if at := strings.IndexAny(whole, ":\n"); at >= 0 {
		head, text, writes = whole[:at], c.ArgText.Slice(at+1, len(whole)).TrimSpace(), true
	}
	if len(head) > names.MaxQuery/2 {
		return msg.Refuse("wiki.bad_name", "N", campaign.MaxEntryName)
	}
	verb, rest, _ := strings.Cut(names.Tidy(head), " ")
	isName := rest == "" || c.Game.Articles(c.Game.Viewer(), head).Named(head) != nil
	if change := changes[names.Fold(verb)]; change != nil && !isName && writes == (names.Fold(verb) == "alias") {
		return change(c, rest, text)
	}
	name, kind, err := cutKind(head)
	switch photo := c.Message != nil && c.Message.Media != nil; {
	case err != nil:
		return err
	case writes || kind != "" || photo && name != "":
		return write(c, name, campaign.Writing{Text: text, Kind: kind})
	default:
		return show(c, name)
	}
}

var kindAfterName = regexp.MustCompile(`^(.*\S)\s*\(([^()]*)\)\s*$`)

// cutKind reads "Faro viejo (lugar)".
func cutKind(head string) (name string, kind event.EntryKind, err error) {
	match := kindAfterName.FindStringSubmatch(names.Tidy(head))
	if match == nil {
		return names.Tidy(head), "", nil
	}
	if kind, known := kindNamed(match[2]); known {
		return match[1], kind, nil
	}
	return "", "", msg.Refuse("wiki.bad_kind", "Typed", names.Clip(match[2], campaign.MaxEntryName))
}

// kindNamed reads a kind in either language, in the singular or the plural.
func kindNamed(typed string) (event.EntryKind, bool) {
	for _, kind := range event.EntryKinds() {
		for _, p := range []locale.Printer{locale.For(event.Spanish), locale.For(event.English)} {
			words := wiki.KindName(p, kind) + " " + wiki.Heading(p, kind) + " " + p.Text("wiki.kind_words."+string(kind))
			if slices.Contains(strings.Fields(names.Key(words)), names.Key(typed)) {
				return kind, true
			}
		}
	}
	return "", false
}

// write writes an entry: in private, the sender's secret under that name.
func write(c *command.Context, name string, w campaign.Writing) error {
	media, err := photoOf(c)
	if err != nil {
		return err
	}
	if name == "" || len(w.Text) == 0 && w.Kind == "" && media == nil {
		return parse.ErrIncomplete
	}
	subject := campaign.Subject{Name: name, Secret: c.Chat.Private}
	was := c.Game.Articles(c.Game.Viewer(), name).Named(name)
	a, err := posts.WithPhoto(c, media, func(a *campaign.Action, photo *event.Photo) error {
		w.Picture, w.Covered = photo, media != nil && media.Covered
		return a.WriteEntry(subject, w)
	})
	if err != nil {
		return err
	}
	if was != nil {
		name = was.Name
	}
	return edits.Finish(c, a, written(c, name, was, len(w.Text) > 0))
}

// written says what a writing has done, and who can read it.
func written(c *command.Context, name string, was *campaign.Article, hasText bool) event.Text {
	id := "wiki.written"
	if old := ownEntry(c, was); old != nil && hasText && len(old.Text) > 0 {
		id = "wiki.replaced"
	} else if old != nil {
		id = "wiki.changed"
	}
	said := c.Text(id, "Name", name)
	switch {
	case !c.Chat.Private:
		return said
	case c.IsGM():
		return view.Lines(said, c.Text("wiki.secret_for_gms", "Name", name))
	default:
		return view.Lines(said, c.Text("wiki.secret_for_you"))
	}
}

// ownEntry returns what a writing from this chat would replace in an article, which may be nil.
func ownEntry(c *command.Context, a *campaign.Article) *campaign.Entry {
	switch {
	case a == nil:
		return nil
	case !c.Chat.Private:
		return a.Public
	case c.IsGM():
		return a.SecretOf(0)
	default:
		return a.SecretOf(c.From.ID)
	}
}

// subjectOf returns what a change to a name is about: in private, the sender's secret if they have one.
func subjectOf(c *command.Context, name string) campaign.Subject {
	name = names.Tidy(name)
	a := c.Game.Articles(c.Game.Viewer(), name).Named(name)
	if secret := ownEntry(c, a); c.Chat.Private && secret != nil {
		return campaign.Subject{ID: secret.ID, Name: a.Name, Secret: true}
	}
	if a == nil {
		return campaign.Subject{Name: name}
	}
	return a.Subject()
}
