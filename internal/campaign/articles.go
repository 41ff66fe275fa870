package campaign

import (
	"cmp"
	"slices"

	"cronista/internal/event"
	"cronista/internal/names"
)

// Entry is an entry of the wiki as the state holds it. The state never changes one in place.
type Entry struct {
	event.Entry
	// Secret is set if the table cannot see it. Keeper is then the player whose secret it is, or 0 for the GMs'.
	Secret bool
	Keeper event.UserID

	// keys has the names.Key of its name, and then of each alias.
	keys derived[[]string]
}

func entryOf(data *event.Entry, to event.Audience) *Entry {
	e := &Entry{Entry: *data, Secret: !to.Open()}
	if e.Secret && len(to.Also) > 0 {
		e.Keeper = to.Also[0]
	}
	for _, name := range slices.Concat([]string{e.Name}, e.Aliases) {
		e.keys.value = append(e.keys.value, names.Key(name))
	}
	return e
}

func (e *Entry) audience() event.Audience {
	switch {
	case !e.Secret:
		return event.ToTable()
	case e.Keeper == 0:
		return event.ToGMs()
	default:
		return event.ToGMs(e.Keeper)
	}
}

// SeenBy reports whether a viewer may know of the entry.
func (e *Entry) SeenBy(v event.Viewer) bool {
	return !e.Secret || v.GM || e.Keeper != 0 && e.Keeper == v.User
}

func (s *State) entryPlace(id event.EntryID) (int, bool) {
	return slices.BinarySearchFunc(s.Entries, id, func(e *Entry, id event.EntryID) int { return cmp.Compare(e.ID, id) })
}

// Entry returns the entry with an id, whoever may see it, or nil.
func (s *State) Entry(id event.EntryID) *Entry {
	if at, found := s.entryPlace(id); found {
		return s.Entries[at]
	}
	return nil
}

func (s *State) applyEntry(data *event.Entry, to event.Audience) {
	switch at, found := s.entryPlace(data.ID); {
	case data.Removed && found:
		s.Entries = slices.Delete(s.Entries, at, at+1)
	case data.Removed:
	case found:
		s.Entries[at] = entryOf(data, to)
	default:
		s.Entries = slices.Insert(s.Entries, at, entryOf(data, to))
	}
}

// Speaker is someone with no sheet who has spoken in the story.
type Speaker struct {
	Name string
	// Post is one of theirs, or 0 if it is not known.
	Post event.ActionID
}

// Article is all that one viewer may know under a name: a character or a speaker, what the table has
// written of them or of anything else, and the secrets that the viewer holds.
type Article struct {
	Name string
	// Aliases are its other names, of which the first OpenAliases are known to the table.
	Aliases     []string
	OpenAliases int
	Kind        event.EntryKind
	// Open is set if the table has this article too, though without its Secrets.
	Open bool

	// Character is nil if it has no sheet. For numbered copies it is their original or, failing that, the first.
	Character *Character
	// Speaker is zero unless it has spoken with no sheet.
	Speaker Speaker
	// Public is what the table has written, or nil.
	Public *Entry
	// Secrets are the GMs' and the players' own, oldest first.
	Secrets []*Entry
}

// Text returns what the table has written, if anything.
func (a *Article) Text() event.Text {
	if a.Public == nil {
		return nil
	}
	return a.Public.Text
}

// Blurb returns the words that best say what it is in a list. They are a secret's only if it is all secret.
func (a *Article) Blurb() event.Text {
	switch {
	case len(a.Text()) > 0:
		return a.Text()
	case a.Character != nil && !a.Character.NPC:
		return event.Plain(a.Character.Sheet.Occupation)
	case !a.Open && len(a.Secrets) > 0:
		return a.Secrets[0].Text
	default:
		return nil
	}
}

// Picture returns the one that heads the article, or nil, and whether it was posted as a spoiler. A
// secret's picture heads only an article that is all secret.
func (a *Article) Picture() (photo *event.Photo, covered bool) {
	switch {
	case a.Public != nil && a.Public.Picture != nil:
		return a.Public.Picture, a.Public.Covered
	case a.Character != nil && a.Character.Portrait != nil:
		return a.Character.Portrait, false
	}
	for _, secret := range a.Secrets {
		if !a.Open && secret.Picture != nil {
			return secret.Picture, secret.Covered
		}
	}
	return nil, false
}

// Portrait returns the picture that goes beside its posts, or nil. It is never a secret's, nor a spoiler.
func (a *Article) Portrait() *event.Photo {
	switch {
	case a.Character != nil && a.Character.Portrait != nil:
		return a.Character.Portrait
	case a.Public != nil && !a.Public.Covered:
		return a.Public.Picture
	default:
		return nil
	}
}

// Listed reports whether the article is in the wiki. One that a GM has taken out still has its portrait.
func (a *Article) Listed() bool { return a.Public == nil || !a.Public.Unlisted || len(a.Secrets) > 0 }

// Subject names what a change to the article as a whole is about: what the table has or, if it is all secret, a secret.
func (a *Article) Subject() Subject {
	s := Subject{Name: a.Name, Secret: !a.Open}
	if !a.Open && len(a.Secrets) > 0 {
		s.ID = cmp.Or(a.SecretOf(0), a.Secrets[0]).ID
	}
	return s
}

// SecretOf returns the latest secret of a player's, or with 0 of the GMs', or nil.
func (a *Article) SecretOf(keeper event.UserID) *Entry {
	for _, secret := range slices.Backward(a.Secrets) {
		if secret.Keeper == keeper {
			return secret
		}
	}
	return nil
}

// Articles is the wiki of one viewer. Nothing in it depends on what they may not see.
type Articles struct {
	// All are in no useful order, and include those that are not Listed.
	All []*Article

	byKey       map[string]*Article
	byCharacter map[event.CharacterID]*Article
	byEntry     map[event.EntryID]*Article
	portraits   map[event.CharacterID]*event.Photo
}

// Articles joins by name the characters, the entries and some speakers, as far as a viewer may see them.
// The state holds no posts, so the caller says who has spoken.
func (s *State) Articles(v event.Viewer, speakers ...Speaker) *Articles {
	x := &Articles{
		byKey:       make(map[string]*Article, len(s.Characters)+len(s.Entries)),
		byCharacter: make(map[event.CharacterID]*Article, len(s.Characters)),
		byEntry:     make(map[event.EntryID]*Article, len(s.Entries)),
		portraits:   map[event.CharacterID]*event.Photo{},
	}
	// What the table sees is joined first, so that a secret never changes it.
	x.addCast(s, true)
	public := slices.DeleteFunc(slices.Clone(s.Entries), func(e *Entry) bool { return e.Secret })
	x.addPublic(public)
	for _, speaker := range speakers {
		a := x.under(names.Key(speaker.Name), speaker.Name, true)
		a.Speaker, a.Kind = cmp.Or(a.Speaker, speaker), cmp.Or(a.Kind, event.Person)
	}
	if v.GM {
		x.addCast(s, false)
	}
	x.addSecrets(slices.DeleteFunc(slices.Clone(s.Entries), func(e *Entry) bool { return !e.Secret || !e.SeenBy(v) }))
	return x
}

// under returns the article that has a name, and starts it if there is none.
func (x *Articles) under(key, name string, open bool) *Article {
	if x.byKey[key] == nil {
		x.byKey[key] = x.start(name, open)
	}
	return x.byKey[key]
}

func (x *Articles) start(name string, open bool) *Article {
	x.All = append(x.All, &Article{Name: name, Open: open})
	return x.All[len(x.All)-1]
}

// addCast adds the characters that the table knows of, or else the rest.
func (x *Articles) addCast(s *State, known bool) {
	for _, c := range s.Characters {
		if s.Known(c) != known {
			continue
		}
		name, key := c.Name(), c.NameKey()
		if c.CopyOf != "" {
			name, key = c.CopyOf, names.Key(c.CopyOf)
		}
		a := x.under(key, name, known)
		if a.Character == nil || a.Character.CopyOf != "" && c.CopyOf == "" {
			a.Character = c
		}
		a.Kind, x.byCharacter[c.ID] = cmp.Or(a.Kind, event.Person), a
		x.byKey[c.NameKey()] = cmp.Or(x.byKey[c.NameKey()], a)
		if c.Portrait != nil {
			x.portraits[c.ID] = c.Portrait
		}
	}
}

func (x *Articles) addPublic(entries []*Entry) {
	place := func(e *Entry, a *Article) {
		if a.Public != nil { // a character has taken the name of another entry
			a = x.start(e.Name, true)
		}
		a.Public, a.Kind, x.byEntry[e.ID] = e, cmp.Or(e.Kind, a.Kind), a
	}
	for _, e := range entries {
		if a := x.byCharacter[e.Character]; a != nil {
			place(e, a)
		}
	}
	for _, e := range entries {
		if x.byEntry[e.ID] == nil {
			place(e, x.under(e.keys.value[0], e.Name, true))
		}
	}
	for _, e := range entries {
		a := x.addNames(e)
		a.OpenAliases = len(a.Aliases)
	}
}

func (x *Articles) addSecrets(entries []*Entry) {
	for _, e := range entries {
		a := x.byCharacter[e.Character]
		if a == nil {
			a = x.under(e.keys.value[0], e.Name, false)
		}
		a.Secrets, a.Kind, x.byEntry[e.ID] = append(a.Secrets, e), cmp.Or(a.Kind, e.Kind), a
	}
	for _, e := range entries {
		x.addNames(e)
	}
}

// addNames gives an entry's article those of the entry's names that are still free, and returns it.
func (x *Articles) addNames(e *Entry) *Article {
	a := x.byEntry[e.ID]
	for i, key := range e.keys.value {
		if x.byKey[key] != nil {
			continue
		}
		name := e.Name
		if i > 0 {
			name = e.Aliases[i-1]
		}
		x.byKey[key], a.Aliases = a, append(a.Aliases, name)
	}
	return a
}

// Named returns the article with exactly this name or alias, whatever its case and accents, or nil.
func (x *Articles) Named(name string) *Article { return x.byKey[names.Key(name)] }

// OfCharacter returns a character's article, or nil.
func (x *Articles) OfCharacter(id event.CharacterID) *Article { return x.byCharacter[id] }

// PortraitOf returns a character's own portrait or else their article's, which a numbered copy shares, or nil.
func (x *Articles) PortraitOf(id event.CharacterID) *event.Photo {
	if a := x.byCharacter[id]; a != nil {
		return cmp.Or(x.portraits[id], a.Portrait())
	}
	return nil
}

// OfEntry returns the article that has an entry, or nil.
func (x *Articles) OfEntry(id event.EntryID) *Article { return x.byEntry[id] }

// Index returns the listed articles by name and alias, for finding what someone has typed.
func (x *Articles) Index() *names.Index[*Article] {
	index := &names.Index[*Article]{}
	index.Grow(len(x.byKey))
	for _, a := range x.All {
		if a.Listed() {
			index.Add(a, a.Name)
			index.Add(a, a.Aliases...)
		}
	}
	return index
}
