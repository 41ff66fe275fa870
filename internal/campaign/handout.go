package campaign

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/msg"
)

// RevealEntry makes a secret public, and tells it in the story as a handout: a post with its name, its
// text and its picture. What the table had under that name stays, and the secret follows it.
//
// A name means the GMs' secrets under it or, if they have none, its only secret.
func (a *Action) RevealEntry(s Subject) error {
	if err := a.requireGM(); err != nil {
		return err
	}
	s.Secret = true
	held, err := a.ownEntry(s)
	if err != nil {
		return err
	}
	secrets := slices.DeleteFunc(slices.Clone(held.article.Secrets), func(e *Entry) bool {
		return s.ID != 0 && e.ID != s.ID || s.ID == 0 && held.stored != nil && e.Keeper != 0
	})
	switch {
	case len(secrets) == 0:
		return msg.Refuse("wiki.no_secret", "Name", held.article.Name)
	case len(secrets) > 1 && held.stored == nil:
		return msg.Refuse("wiki.which_secret")
	}
	handout := &entryDraft{}
	handout.Name = held.article.Name
	for _, secret := range secrets {
		handout.absorb(&secret.Entry)
	}
	if c := held.article.Character; c != nil && handout.Picture == nil && !held.article.Open {
		handout.Picture = c.Portrait
	}
	public, err := a.draftEntry(Subject{Name: handout.Name})
	if err != nil {
		return err
	}
	handout.Aliases = slices.DeleteFunc(handout.Aliases, func(alias string) bool { return public.wiki.Named(alias) != nil })
	public.absorb(&handout.Entry.Entry)
	if public.Unlisted = false; public.stored == nil {
		public.Author = secrets[0].Author
	}
	public.Written = 0 // a new version, even if a picture is all that is revealed and the entry keeps its own
	if err := a.storeEntry(public); err != nil {
		return err
	}
	for _, secret := range secrets {
		a.dropEntry(secret)
	}
	a.handOut(public.ID, &handout.Entry.Entry)
	return nil
}

// RevealVersion is RevealEntry for one secret, unless it has changed since the action that wrote what the GM has read.
func (a *Action) RevealVersion(id event.EntryID, written event.ActionID) error {
	if err := a.requireGM(); err != nil {
		return err
	}
	switch e := a.state.Entry(id); {
	case e == nil || !e.Secret:
		return msg.Refuse("wiki.no_longer_secret")
	case e.Written != written:
		return msg.Refuse("wiki.secret_changed")
	}
	return a.RevealEntry(Subject{ID: id})
}

// handOut posts an entry. Between sessions it ends the last one's story, as opening one is the GM's to say.
func (a *Action) handOut(id event.EntryID, e *event.Entry) {
	if a.state.Session == 0 {
		a.EnsureSession()
	}
	post := &event.Post{Kind: event.Narration, Handout: id, Text: event.Text{}.Add(e.Name, event.Style{Bold: true})}
	if len(e.Text) > 0 {
		post.Text = slices.Concat(post.Text, event.Plain("\n"), e.Text)
	}
	a.emit(event.ToTable(), post)
	if e.Picture != nil {
		photo := *e.Picture
		photo.Post, post.Media, post.Covered = a.ID(), event.MediaPhoto, e.Covered
		a.emit(event.ToTable(), &photo)
	}
}
