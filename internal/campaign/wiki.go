package campaign

import (
	"cmp"
	"slices"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// Speakers finds someone with no sheet who has spoken in the story, and returns their name as written.
type Speakers interface {
	Speaker(name string) (string, bool)
}

// Subject names the entry that an action is about: by its ID, or else by a whole name or alias.
type Subject struct {
	ID   event.EntryID
	Name string
	// Secret, with a Name, means the sender's secret under it, and not what the table has. The GMs share theirs.
	Secret bool
}

// Writing is what WriteEntry writes. Whatever it leaves out stays as it was.
type Writing struct {
	Text    event.Text
	Kind    event.EntryKind
	Picture *event.Photo
	Covered bool
}

// entryDraft is an entry about to change, in the wiki of those who may see it. An action on a public
// entry looks only at the table's, so that no answer depends on a secret.
type entryDraft struct {
	Entry
	wiki *Articles
	// article is nil if nothing has the name yet, and stored if this audience has written nothing under it.
	article *Article
	stored  *Entry
}

func (a *Action) viewer() event.Viewer { return event.Viewer{GM: a.byGM(), User: a.ctx.By.ID} }

// speakers returns those of some names that have spoken with no sheet.
func (a *Action) speakers(among ...string) (found []Speaker) {
	for _, name := range among {
		if a.ctx.Speakers == nil {
			break
		}
		if written, spoke := a.ctx.Speakers.Speaker(name); spoke {
			found = append(found, Speaker{Name: written})
		}
	}
	return found
}

// draftEntry returns a subject's entry, or a blank one in its place.
func (a *Action) draftEntry(s Subject) (*entryDraft, error) {
	d := &entryDraft{}
	if s.ID != 0 {
		if d.stored = a.state.Entry(s.ID); d.stored == nil || !d.stored.SeenBy(a.viewer()) {
			return nil, msg.Refuse("wiki.gone")
		}
		s.Name, s.Secret = d.stored.Name, d.stored.Secret
	}
	var viewer event.Viewer
	if d.Secret = s.Secret; s.Secret {
		viewer = a.viewer()
		if !viewer.GM {
			d.Keeper = viewer.User
		}
	}
	d.wiki = a.state.Articles(viewer, a.speakers(s.Name)...)
	switch d.article = cmp.Or(d.wiki.OfEntry(s.ID), d.wiki.Named(s.Name)); {
	case d.article == nil:
		name, err := EntryName(s.Name)
		d.Name, d.Author = name, a.ctx.By
		return d, err
	case d.stored != nil:
	case s.Secret:
		d.stored = d.article.SecretOf(d.Keeper)
	default:
		d.stored = d.article.Public
	}
	if d.Name, d.Author = d.article.Name, a.ctx.By; d.stored != nil {
		d.Entry = *d.stored
		d.Aliases = slices.Clone(d.Aliases)
	}
	if c := d.article.Character; c != nil {
		d.Character = c.ID
	}
	return d, nil
}

// ownEntry is draftEntry for an article that exists, and that the sender may change.
func (a *Action) ownEntry(s Subject) (*entryDraft, error) {
	d, err := a.draftEntry(s)
	switch {
	case err != nil:
		return nil, err
	case d.article == nil || !d.article.Listed():
		return nil, msg.Refuse("wiki.unknown", "Name", names.Clip(s.Name, MaxEntryName))
	default:
		return d, a.mayChange(d)
	}
}

// mayChange leaves a public entry to its author, the player whose character it is about, and the GMs.
func (a *Action) mayChange(d *entryDraft) error {
	switch c := d.article.Character; {
	case d.Secret, a.byGM(), c != nil && a.state.Controls(a.ctx.By.ID, c):
		return nil
	case d.stored == nil:
		return msg.Refuse("wiki.unasked", "Name", d.article.Name)
	case d.stored.Author.ID != a.ctx.By.ID:
		return msg.Refuse("wiki.not_yours", "Name", d.article.Name, "Author", d.stored.Author.Name)
	default:
		return nil
	}
}

// mayRevoice keeps for the GMs the changes that say who a speaker with no sheet is.
func (a *Action) mayRevoice(d *entryDraft, among ...string) error {
	if spoke := a.speakers(among...); len(spoke) > 0 && !d.Secret && !a.byGM() {
		return msg.Refuse("wiki.unasked", "Name", spoke[0].Name)
	}
	return nil
}

// WriteEntry writes an entry, or replaces its text. Anyone may write one that has no text yet.
func (a *Action) WriteEntry(s Subject, w Writing) error {
	d, err := a.draftEntry(s)
	if err != nil {
		return err
	}
	blank := len(d.Text) == 0 && len(w.Text) > 0 && (w.Picture == nil || d.Picture == nil)
	if d.article != nil && !blank {
		if err := a.mayChange(d); err != nil {
			return err
		}
	}
	if w.Kind != "" && !slices.Contains(event.EntryKinds(), w.Kind) {
		return msg.Refuse("wiki.bad_kind", "Typed", names.Clip(string(w.Kind), MaxEntryName))
	}
	if len(w.Text) > 0 {
		d.Text, d.Author = w.Text, a.ctx.By
	}
	if w.Picture != nil {
		// It would stand in for the portrait.
		if c := a.state.Character(d.Character); c != nil && !d.Secret {
			if err := a.MayActFor(c); err != nil {
				return err
			}
		}
		d.Picture, d.Covered = w.Picture, w.Covered
	}
	d.Kind, d.Unlisted = cmp.Or(w.Kind, d.Kind), false
	return a.storeEntry(d)
}

// RemoveEntryPicture takes an entry's picture away.
func (a *Action) RemoveEntryPicture(s Subject) error {
	d, err := a.ownEntry(s)
	if err != nil {
		return err
	}
	if d.Picture == nil {
		return msg.Refuse("wiki.no_picture", "Name", d.article.Name)
	}
	d.Picture, d.Covered = nil, false
	return a.storeEntry(d)
}

// SetAliases replaces an entry's other names.
func (a *Action) SetAliases(s Subject, aliases []string) error {
	d, err := a.ownEntry(s)
	if err != nil {
		return err
	}
	if len(aliases) > MaxAliases {
		return msg.Refuse("wiki.many_aliases", "Name", d.article.Name, "N", MaxAliases)
	}
	was := d.Aliases
	d.Name, d.Aliases = d.article.Name, nil
	for _, typed := range aliases {
		alias, err := d.freeName(typed)
		if err != nil {
			return err
		}
		d.addAliases(alias)
	}
	changed := slices.DeleteFunc(slices.Concat(was, d.Aliases), func(name string) bool {
		return slices.Contains(was, name) && slices.Contains(d.Aliases, name)
	})
	return cmp.Or(a.mayRevoice(d, changed...), a.storeEntry(d))
}

// freeName tidies a name, and refuses one that another article has.
func (d *entryDraft) freeName(typed string) (string, error) {
	name, err := EntryName(typed)
	if other := d.wiki.Named(name); err == nil && other != nil && other != d.article {
		return "", msg.Refuse("wiki.name_taken", "Typed", name, "Other", other.Name, "Name", d.article.Name)
	}
	return name, err
}

// addAliases adds the names that the entry does not have yet.
func (d *entryDraft) addAliases(aliases ...string) {
	for _, alias := range aliases {
		key := names.Key(alias)
		if key != names.Key(d.Name) && !slices.ContainsFunc(d.Aliases, func(has string) bool { return names.Key(has) == key }) {
			d.Aliases = append(d.Aliases, alias)
		}
	}
}

// RenameEntry gives an entry a new name. The old one becomes an alias, since the story still uses it and
// secrets are joined to the entry by it.
func (a *Action) RenameEntry(s Subject, typed string) error {
	d, err := a.ownEntry(s)
	if err != nil {
		return err
	}
	if d.article.Character != nil {
		return msg.Refuse("wiki.rename_character", "Name", d.article.Name)
	}
	name, err := d.freeName(typed)
	if err != nil {
		return err
	}
	former := slices.Concat(d.Aliases, []string{d.Name})
	d.Name, d.Aliases = name, nil
	d.addAliases(former...)
	return cmp.Or(a.mayRevoice(d, append(former, name)...), a.storeEntry(d))
}

// MergeEntries adds one entry to another of the same audience: its text after the other's, its names as
// aliases, and its kind and picture where the other has none.
func (a *Action) MergeEntries(from, into Subject) error {
	source, err := a.ownEntry(from)
	if err != nil {
		return err
	}
	target, err := a.ownEntry(into)
	switch {
	case err != nil:
		return err
	case source.Secret != target.Secret || source.Keeper != target.Keeper:
		return msg.Refuse("wiki.merge_audiences")
	case source.stored == target.stored && source.article.Name == target.article.Name:
		return msg.Refuse("wiki.merge_itself", "Name", source.article.Name)
	case source.article.Character != nil:
		return msg.Refuse("wiki.merge_character", "Name", source.article.Name, "Other", target.article.Name)
	}
	if err := a.mayRevoice(source, append(source.Aliases, source.Name)...); err != nil {
		return err
	}
	target.absorb(&source.Entry.Entry)
	if err := a.storeEntry(target); err != nil {
		return err
	}
	a.dropEntry(source.stored)
	return nil
}

func (d *entryDraft) absorb(other *event.Entry) {
	d.addAliases(other.Name)
	d.addAliases(other.Aliases...)
	if len(d.Text) > 0 && len(other.Text) > 0 {
		d.Text = slices.Concat(d.Text, event.Plain("\n\n"))
	}
	d.Text, d.Kind = slices.Concat(d.Text, other.Text), cmp.Or(d.Kind, other.Kind)
	if d.Picture == nil {
		d.Picture, d.Covered = other.Picture, other.Covered
	}
}

// RemoveEntry removes what one audience has written under a name. A character or a speaker would still
// have an article, so a GM's removal unlists them too.
func (a *Action) RemoveEntry(s Subject) error {
	d, err := a.ownEntry(s)
	if err != nil {
		return err
	}
	unasked := d.article.Character != nil || len(a.speakers(append(d.Aliases, d.Name)...)) > 0
	switch {
	case unasked && !d.Secret && a.byGM():
		d.Entry.Entry = event.Entry{Name: d.Name, Aliases: d.Aliases, Character: d.Character, Author: a.ctx.By, Unlisted: true}
		return a.storeEntry(d)
	case d.stored == nil:
		return msg.Refuse("wiki.nothing_written", "Name", d.article.Name)
	default:
		a.dropEntry(d.stored)
		return nil
	}
}

// SetPortrait gives a character a portrait or, with nil, takes it away. The table sees an NPC's once it
// has appeared.
func (a *Action) SetPortrait(id event.CharacterID, portrait *event.Photo) error {
	c := a.Character(id)
	if c == nil {
		return msg.Refuse("action.gone")
	}
	if err := a.MayActFor(c); err != nil {
		return err
	}
	if portrait == nil && c.Portrait == nil {
		return msg.Refuse("wiki.no_portrait", "Name", c.Name())
	}
	if c.Portrait = portrait; portrait == nil {
		a.tell(c, event.Effect{Kind: event.Unportrayed})
	} else {
		a.tell(c, event.Effect{Kind: event.Portrayed})
	}
	return nil
}
