package told

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/locale"
	"cronista/internal/names"
)

// Newcomer is a player's character who speaks in imported story, and has no sheet yet.
type Newcomer struct {
	Name string
	// Billing says whose they are, unless they go by their player's name.
	Billing string
	Voice   Voice

	key string
}

// newcomer returns the place of the one with a name, or -1.
func (c *cast) newcomer(name string) int {
	if at := slices.IndexFunc(c.newcomers, func(n Newcomer) bool { return n.Name == name }); at >= 0 || len(c.newcomers) == 0 {
		return at
	}
	key := names.Key(name)
	return slices.IndexFunc(c.newcomers, func(n Newcomer) bool { return n.key == key && key != "" })
}

// nextVoice is that of the next player character.
func (c *cast) nextVoice() Voice { return Voice{Colour: (len(c.byID)+len(c.newcomers))%Colours + 1} }

// voiceFor returns the voice of a new Member, who takes over that of a newcomer of the same name.
func (c *cast) voiceFor(name string) Voice {
	at := c.newcomer(name)
	if at < 0 {
		return c.nextVoice()
	}
	voice := c.newcomers[at].Voice
	c.newcomers = slices.Delete(c.newcomers, at, at+1)
	return voice
}

// noteNewcomer takes a post that is its author's Own.
func (t *Teller) noteNewcomer(e journal.Entry, post *event.Post) {
	c, present := &t.cast, t.draft.notes.present
	if c.newcomer(post.Speaker) < 0 && len(c.newcomers) < mostSpeakers {
		n := Newcomer{Name: post.Speaker, Voice: c.nextVoice(), key: names.Key(post.Speaker)}
		if post.Speaker != e.By.Name {
			n.Billing = t.p.Text("chronicle.played_by", "Name", e.By.Name)
		}
		c.newcomers = append(c.newcomers, n)
	}
	if at := slices.IndexFunc(present, func(p Presence) bool { return p.ID == e.By.ID }); at >= 0 && post.Speaker != e.By.Name {
		present[at].Newcomers = addSpeaker(present[at].Newcomers, post.Speaker)
	}
}

// Provenance says that a session was imported, or returns "".
func Provenance(p locale.Printer, s journal.Session) string {
	if !s.Imported {
		return ""
	}
	return p.Text("imported.session")
}

// Imported says which of a campaign's sessions were, or returns "". They are always the first.
func Imported(l *journal.Log) string {
	last := 0
	for _, s := range l.Sessions() {
		if s.Imported {
			last = s.N
		}
	}
	if last == 0 {
		return ""
	}
	return l.Printer().Text("imported.sessions", "N", last)
}
