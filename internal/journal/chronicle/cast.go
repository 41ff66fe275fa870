package chronicle

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/recap"
	"cronista/internal/locale"
)

const (
	// colours is how many the style sheet has for speakers.
	colours = 8
	// keptMoments is how many best moments a character's page has, and how many worst.
	keptMoments = 4
)

// voice is the classes that tell a speaker apart.
type voice string

// cast is what a book remembers of its characters from one chapter to the next.
type cast struct {
	// roles are those that have a page: whoever was a player character when some chapter ended.
	roles   []*role
	players map[event.CharacterID]*role
	others  map[string]voice
}

// role is a player character's part in the story.
type role struct {
	// Character is as it last stood in a player's hands.
	*campaign.Character
	voice       voice
	growth      []growth
	best, worst []feat
}

// growth is what one session changed.
type growth struct {
	session int
	notes   []string
}

// feat is a moment with how far it stands out.
type feat struct {
	recap.Moment
	session, degree int
	// what was rolled. A list has each thing once.
	what string
}

func characterPage(id event.CharacterID) string { return "character-" + strconv.Itoa(int(id)) }

func colour(n int) voice { return voice("voice-" + strconv.Itoa(n%colours+1)) }

func (c *cast) introduce(who *event.Character) {
	if who.NPC || c.players[who.ID] != nil {
		return
	}
	if c.players == nil {
		c.players = map[event.CharacterID]*role{}
	}
	c.players[who.ID] = &role{voice: colour(len(c.players))}
}

// voiceOf gives players' characters the colours from the first, and everyone else from the last.
func (c *cast) voiceOf(post *event.Post) voice {
	if post.Kind != event.Speech {
		return ""
	}
	if r := c.players[post.Character]; r != nil {
		return r.voice
	}
	if c.others == nil {
		c.others = map[string]voice{}
	}
	if c.others[post.Speaker] == "" {
		free := max(colours-len(c.players), 1)
		c.others[post.Speaker] = "npc " + colour(colours-1-len(c.others)%free)
	}
	return c.others[post.Speaker]
}

func (c *cast) update(state *campaign.State) {
	for _, who := range state.Characters {
		if r := c.players[who.ID]; r != nil && !who.NPC {
			if r.Character == nil {
				c.roles = append(c.roles, r)
			}
			r.Character = who
		}
	}
}

// billed returns the role of a character who has a page, or nil.
func (c *cast) billed(id event.CharacterID) *role {
	if r := c.players[id]; r != nil && r.Character != nil {
		return r
	}
	return nil
}

func (c *cast) remember(summary recap.Recap) {
	for _, change := range summary.Changes {
		if r := c.players[change.Character]; r != nil {
			r.growth = append(r.growth, growth{summary.N, change.Notes})
		}
	}
}

// weighRoll ranks a roll by its verdict, and then by its margin.
func (c *cast) weighRoll(p locale.Printer, e journal.Entry, roll *event.Roll) {
	r := c.players[roll.Character]
	if r == nil || roll.Player.ID == 0 || roll.Result == event.NoResult || roll.Result == event.Tie {
		return
	}
	goal, _ := roll.Difficulty()
	if roll.Rival != nil {
		goal = *roll.Rival
	}
	const step = 1000
	list, degree := &r.worst, min(goal-roll.Total, step-1)
	if roll.Result.Succeeded() {
		list, degree = &r.best, min(roll.Total-goal, step-1)
	}
	switch roll.Result {
	case event.DoubleCritical:
		degree += 2 * step
	case event.Critical, event.Fumble:
		degree += step
	}
	if len(*list) < keptMoments || degree > (*list)[keptMoments-1].degree {
		moment := recap.RollMoment(p, e, roll)
		moment.Text = rollFeat(p, roll)
		if roll.Result == event.Success || roll.Result == event.Failure {
			moment.Icon = ""
		}
		*list = rank(*list, feat{moment, e.Session, degree, p.What(roll) + "\n" + roll.Motive})
	}
}

// weighTurn ranks a fall or a madness above any roll.
func (c *cast) weighTurn(e journal.Entry, effect *event.Effect, turn recap.Moment) {
	r := c.players[effect.Character]
	if r == nil || turn.Weight != recap.Grave || effect.Kind == event.JourneyMade {
		return
	}
	degree := math.MaxInt - 1
	if effect.Status == event.Dead || effect.Kind == event.Maddened {
		degree++
	}
	r.worst = rank(r.worst, feat{turn, e.Session, degree, turn.Anchor})
}

func rank(feats []feat, next feat) []feat {
	switch at := slices.IndexFunc(feats, func(f feat) bool { return f.what == next.what }); {
	case at < 0:
		feats = append(feats, next)
	case next.degree > feats[at].degree:
		feats[at] = next
	}
	slices.SortStableFunc(feats, func(a, b feat) int { return cmp.Compare(b.degree, a.degree) })
	return feats[:min(len(feats), keptMoments)]
}
