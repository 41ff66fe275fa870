package chronicle

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/recap"
)

// chapter is a session and whatever followed it before the next, sorted into scenes. Chapter 0 is
// what came before the first session.
type chapter struct {
	scenes []*scene
	// topics holds the running scene of each forum topic that is recorded.
	topics map[int]*scene
	// latest is the scene last added to. It takes what comes from any other topic or chat.
	latest *scene
	albums map[string]*item
	// rolls are in the order made.
	rolls []*item
}

func newChapter() *chapter {
	return &chapter{topics: map[int]*scene{}, latest: &scene{}, albums: map[string]*item{}}
}

// scene is a stretch of one topic's story. It has no title before the first /escena or after one ends.
type scene struct {
	title  string
	anchor string
	topic  int
	// aftermath holds what came once the session had closed.
	aftermath bool
	listed    bool
	items     []*item
}

// item is one thing to tell: a post, a roll or an effect.
type item struct {
	journal.Entry
	// fight is the one that the item is part of, if any. Round 0 is the initiative.
	fight *fight
	round int

	// turningPoint is set for an effect that is a turning point.
	turningPoint *recap.Moment
	// npc is set for an NPC's roll, and inPost for one that a post asked for.
	npc, inPost bool

	// For a post, inside has the rolls made in it, and album the other posts sent with it.
	speakerClass  speakerClass
	inside, album []*item
}

func (b *book) gather(c *chapter, e journal.Entry) {
	switch data := e.Data.(type) {
	case *event.Session:
		if c.topics[e.Topic] == nil {
			c.open(&scene{topic: e.Topic})
		}
	case *event.Scene:
		c.open(&scene{title: data.Title, anchor: recap.Anchor(e.Seq), topic: e.Topic})
	case *event.SessionEnd:
		clear(c.topics)
		c.latest = &scene{aftermath: true, topic: -1}
	case *event.Post:
		b.gatherPost(c, e, data)
	case *event.SecretRoll:
		b.add(c, &item{Entry: e})
	case *event.Roll:
		b.gatherRoll(c, e, data)
	case *event.Effect:
		if !b.log.Undone(e.Action) {
			b.gatherEffect(c, e, data)
		}
	case *event.Character:
		b.cast.introduce(data)
	case *event.Fight:
		if b.fight != nil && !b.log.Undone(e.Action) {
			b.followFight(data)
		}
	}
}

func (c *chapter) open(s *scene) {
	c.topics[s.topic], c.latest = s, s
	if s.title != "" {
		c.list(s)
	}
}

// list adds a scene to the chapter, once. An untitled scene is added only with its first item.
func (c *chapter) list(s *scene) {
	if !s.listed {
		s.listed, c.scenes = true, append(c.scenes, s)
	}
}

func (c *chapter) sceneOf(e journal.Entry) *scene {
	if s := c.topics[e.Topic]; s != nil {
		c.latest = s
	}
	return c.latest
}

func (b *book) add(c *chapter, next *item) *scene {
	s := c.sceneOf(next.Entry)
	c.list(s)
	if b.fight != nil && slices.Contains(b.fight.topics, s.topic) {
		next.fight, next.round = b.fight, b.fight.round
	}
	s.items = append(s.items, next)
	if next.rollNumber() != 0 {
		b.noteRoll(c, next, s)
	}
	return s
}

func (b *book) gatherPost(c *chapter, e journal.Entry, post *event.Post) {
	next := &item{Entry: e, speakerClass: b.cast.speakerClassOf(post)}
	if !e.Secret && b.has(e.Session) {
		b.noteForFront(next, post)
	}
	if first := c.albums[post.Album]; first != nil && first.Secret == e.Secret && first.By.ID == e.By.ID && !asksRolls(post) {
		first.album = append(first.album, next)
		return
	}
	if post.Album != "" {
		c.albums[post.Album] = next
	}
	// The log has a post after its rolls; the story has it before.
	items := b.add(c, next).items
	last := len(items) - 1
	first := last
	for first > 0 && items[first-1].Action == e.Action {
		first--
		items[first].inPost = true
	}
	next.inside = slices.Clone(items[first:last])
	copy(items[first+1:], next.inside)
	items[first] = next
}

func asksRolls(post *event.Post) bool {
	return slices.ContainsFunc(post.Text, func(s event.Span) bool { return s.Roll != 0 })
}

func (b *book) gatherRoll(c *chapter, e journal.Entry, r *event.Roll) {
	if b.fight != nil && (r.Kind == event.KindAttack || r.Kind == event.KindInitiative) {
		b.fight.spreadTo(c.sceneOf(e).topic)
	}
	who := b.state.Character(r.Character)
	b.add(c, &item{Entry: e, npc: who != nil && who.NPC})
	if b.front && b.has(e.Session) && !b.log.Undone(e.Action) {
		b.cast.rankRoll(b.p, e, r)
	}
}

func (b *book) gatherEffect(c *chapter, e journal.Entry, effect *event.Effect) {
	switch effect.Kind {
	case event.Picked, event.Passed, event.OutOfTurn, event.RangeAssumed, event.AmmoSpent: // bookkeeping
		return
	case event.Created:
		if e.Secret { // an NPC being prepared; the front page lists those yet to appear
			return
		}
	case event.FightStarted, event.RoundStarted, event.FightEnded:
		b.gatherFight(c, e, effect)
		return
	}
	next := &item{Entry: e}
	if turningPoint, ok := recap.TurningPoint(b.p, b.state, e); ok {
		next.turningPoint = &turningPoint
		if b.has(e.Session) {
			b.cast.rankTurningPoint(e, effect, turningPoint)
		}
	}
	b.add(c, next)
}

// worthAPrologue reports whether chapter 0 needs a page. Once there are sessions, it does not if it
// has only changes to sheets, which the characters' own pages show.
func (c *chapter) worthAPrologue(hasSessions bool) bool {
	return slices.ContainsFunc(c.scenes, func(s *scene) bool {
		return !hasSessions || slices.ContainsFunc(s.items, func(it *item) bool {
			_, isEffect := it.Data.(*event.Effect)
			return !isEffect || it.turningPoint != nil
		})
	})
}

// blurb returns a few words on the chapter that anyone may see: the GM's summary, or how it begins.
func (c *chapter) blurb(summary recap.Recap) string {
	const length = 200
	if len(summary.Summary) > 0 {
		return recap.Excerpt(summary.Summary, length)
	}
	for _, s := range c.scenes {
		for _, it := range s.items {
			if post, ok := it.Data.(*event.Post); ok && !it.Secret && post.Kind == event.Narration && len(post.Text) > 0 {
				return recap.Excerpt(post.Text, length)
			}
		}
	}
	return ""
}
