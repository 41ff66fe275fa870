package told

import (
	"cmp"
	"slices"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal"
)

// Recap sums up a session. The GM's own summary is in the Session.
type Recap struct {
	Present []Presence
	// Scenes are those that have a title.
	Scenes []Outline
	// Thread quotes the story before the first of them, which may be all of it. Closing quotes how the
	// session ends, unless that has been quoted already.
	Thread  []string
	Closing string
	// Met names whoever came up in the open that is no player's.
	Met []string
	// Highlights are in the order played. KeyMoments are too, after the deaths.
	Highlights, KeyMoments []Moment
	Changes                []Change
}

// Presence is a person who took part, with the player characters that they played.
type Presence struct {
	event.User
	GM         bool
	Characters []*Member
	// Newcomers names those that had no sheet.
	Newcomers []string
}

// Outline is a scene in brief.
type Outline struct {
	Place Place
	// Title is as stored. Opening is its first lines, in quotation marks, or "".
	Title, Opening string
}

// recapNotes is what a recap takes from the entries as they are read.
type recapNotes struct {
	present             []Presence
	highlights, moments []Moment
	// npcs and speakers are who was met, with and without a sheet.
	npcs     []event.CharacterID
	speakers []string
}

func (t *Teller) recap(items []*item, changes []Change) Recap {
	notes := t.draft.notes
	r := Recap{Present: notes.present, Highlights: notes.highlights, KeyMoments: keyMoments(notes.moments), Changes: changes}
	var quoted *item
	var untitled []*item
	for _, s := range t.draft.scenes {
		if s.Title != "" {
			first := firstWords(s.items)
			r.Scenes, quoted = append(r.Scenes, Outline{s.Place, s.Title, t.quoteItem(first)}), cmp.Or(first, quoted)
		} else if len(r.Scenes) == 0 {
			untitled = append(untitled, s.items...)
		}
	}
	var threaded *item
	for _, threaded = range thread(quotable(untitled)) {
		r.Thread = append(r.Thread, t.quoteItem(threaded))
	}
	story, quoted := quotable(items), cmp.Or(quoted, threaded)
	if last := lastWords(story); last != nil && (quoted == nil || slices.Index(story, last) > slices.Index(story, quoted)) {
		r.Closing = t.quoteItem(last)
	}
	var npcs []*campaign.Character
	for _, id := range notes.npcs {
		if c := t.State.Character(id); c != nil && c.NPC && t.State.Known(c) && t.cast.byID[id] == nil {
			npcs = append(npcs, c)
		}
	}
	r.Met = withSpeakers(npcs, notes.speakers)
	return r
}

// attend notes an entry's author as present, and as playing a character if it is their own.
func (t *Teller) attend(e journal.Entry, as event.CharacterID) {
	user, present := e.By, &t.draft.notes.present
	if !e.InSession || user.ID == 0 || t.takesLeave(e) {
		return
	}
	at := slices.IndexFunc(*present, func(p Presence) bool { return p.ID == user.ID })
	if at < 0 {
		at = len(*present)
		*present = append(*present, Presence{User: user})
	}
	person := &(*present)[at]
	person.GM = person.GM || t.State.IsGM(user.ID)
	if m := t.cast.byID[as]; m != nil && m.Fate != WithTheGM && m.Owner.ID == user.ID && !slices.Contains(person.Characters, m) {
		person.Characters = append(person.Characters, m)
	}
}

// takesLeave reports an entry with which a player says that they will be away.
func (t *Teller) takesLeave(e journal.Entry) bool {
	switch data := e.Data.(type) {
	case *event.Effect:
		return data.Kind == event.WentAway
	case *event.Character:
		return data.Absence.Since == e.Action
	default:
		return false
	}
}

// meet notes that a character, or a speaker who may have no sheet, came up in an entry.
func (t *Teller) meet(e journal.Entry, id event.CharacterID, speaker string) {
	notes := &t.draft.notes
	if e.Secret || t.cast.byID[id] != nil {
		return
	}
	if id != 0 && !slices.Contains(notes.npcs, id) {
		notes.npcs = append(notes.npcs, id)
	}
	notes.speakers = addSpeaker(notes.speakers, speaker)
}

func (t *Teller) noteSpeaker(e journal.Entry, post *event.Post) {
	// Someone with no character, whose message a GM has adopted, speaks under their own name.
	if post.Kind == event.Speech && !e.Secret && post.Speaker != e.By.Name && t.cast.byID[post.Character] == nil && t.cast.newcomer(post.Speaker) < 0 {
		t.meet(e, post.Character, post.Speaker)
		t.cast.speakers = addSpeaker(t.cast.speakers, post.Speaker)
	}
}
