package told

import (
	"slices"

	"cronista/internal/campaign"
	"cronista/internal/event"
)

// Colours is how many a Voice can have.
const Colours = 8

// Voice tells one speaker from another.
type Voice struct {
	// Colour counts from 1, and is 0 for what is not speech.
	Colour int
	// NPC is set for a speaker who is no player's.
	NPC bool
}

// Fate is what has become of a player character.
type Fate int

// The fates.
const (
	InPlay Fate = iota
	Dead
	WithTheGM
	Retired
)

// Member is whoever has been a player character.
type Member struct {
	// Character is as it last stood in a player's hands.
	*campaign.Character
	Voice Voice
	Fate  Fate
	// Growth, Best and Worst are from the sessions told.
	Growth      []Growth
	Best, Worst []Feat

	// before is the character as the session found them. Comparing sheets, rather than adding up
	// effects, leaves out whatever was undone.
	before     *campaign.Character
	fateBefore Fate
	// arrived is the action that brought the character in, if it was in this session.
	arrived event.ActionID
}

// Growth is what one session changed.
type Growth struct {
	Session int
	Notes   []string
}

// Cast is everyone in the story.
type Cast struct {
	Members   []*Member
	Newcomers []Newcomer
	// Others names the NPCs and other speakers that the table has met, and Unseen the NPCs that it
	// has not. Neither names a Member.
	Others, Unseen []string
	// OthersCount is how many people Others names, copies included.
	OthersCount int
	// NPCs are those whose sheets the viewer may see.
	NPCs []*campaign.Character
}

// cast is what a teller remembers of its characters from one session to the next.
type cast struct {
	members []*Member
	byID    map[event.CharacterID]*Member
	voices  map[string]Voice
	// speakers are the names that have spoken in the open and are no player's.
	speakers  []string
	newcomers []Newcomer
}

func newCast() cast { return cast{byID: map[event.CharacterID]*Member{}, voices: map[string]Voice{}} }

// Cast returns the cast as of the last session yielded.
func (t *Teller) Cast() Cast {
	all := Cast{Members: t.cast.members, Newcomers: t.cast.newcomers}
	var known, unknown []*campaign.Character
	for _, c := range t.State.Characters {
		if c.NPC && !c.Veiled {
			all.NPCs = append(all.NPCs, c)
		}
		switch {
		case !c.NPC || t.cast.byID[c.ID] != nil:
		case t.State.Known(c):
			known = append(known, c)
		default:
			unknown = append(unknown, c)
		}
	}
	speakers := slices.DeleteFunc(slices.Clone(t.cast.speakers), func(name string) bool {
		return slices.ContainsFunc(all.Members, func(m *Member) bool { return m.Name() == name })
	})
	all.Others, all.Unseen = withSpeakers(known, speakers), Roster(unknown)
	all.OthersCount = max(len(known), len(all.Others))
	return all
}

// follow takes note of a character as an action has left them.
func (t *Teller) follow(action event.ActionID, id event.CharacterID) {
	c, now := &t.cast, t.State.Character(id)
	if now == nil || t.log.Undone(action) {
		return
	}
	m := c.byID[now.ID]
	switch {
	case now.NPC && m != nil:
		m.Fate = fateOf(m.Character, true)
		return
	case now.NPC:
		return
	case m == nil:
		m = &Member{Voice: c.voiceFor(now.Name()), arrived: action}
		c.byID[now.ID], c.members = m, append(c.members, m)
	}
	if m.Character, m.Fate = now, fateOf(now, false); m.arrived == action {
		m.before = now
	}
}

// review brings the members' fates up to date, and drops any that no longer exist.
func (c *cast) review(state *campaign.State) {
	c.members = slices.DeleteFunc(c.members, func(m *Member) bool {
		now := state.Character(m.ID)
		if now == nil {
			delete(c.byID, m.ID)
		} else {
			m.Fate = fateOf(m.Character, now.NPC)
		}
		return now == nil
	})
}

func fateOf(held *campaign.Character, npc bool) Fate {
	switch {
	case held.Condition.Status == event.Dead:
		return Dead
	case npc:
		return WithTheGM
	case held.Retired:
		return Retired
	default:
		return InPlay
	}
}

// voiceOf hands out colours from the start of the palette to players' characters, and from its end
// to everyone else.
func (c *cast) voiceOf(post *event.Post) Voice {
	if post.Kind != event.Speech {
		return Voice{}
	}
	if m := c.byID[post.Character]; m != nil {
		return m.Voice
	}
	if at := c.newcomer(post.Speaker); at >= 0 {
		return c.newcomers[at].Voice
	}
	if _, known := c.voices[post.Speaker]; !known {
		free := max(Colours-len(c.byID)-len(c.newcomers), 1)
		c.voices[post.Speaker] = Voice{Colour: Colours - len(c.voices)%free, NPC: true}
	}
	return c.voices[post.Speaker]
}

func (c *cast) remember(session int, changes []Change) {
	for _, change := range changes {
		change.Who.Growth = append(change.Who.Growth, Growth{session, change.Notes})
	}
}
