package told

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/journal"
)

// draft is the session being read, sorted into scenes.
type draft struct {
	journal.Session
	wanted bool

	scenes []*scene
	// topics holds the running scene of each forum topic that is recorded.
	topics map[int]*scene
	// latest is the scene last added to. It takes what comes from any other topic or chat.
	latest *scene

	// posts are by action, and albums has the first post of each.
	posts  map[event.ActionID]*item
	albums map[string]*item
	rolls  []*Roll
	ledger []*Effect
	notes  recapNotes
}

func newDraft(s journal.Session, wanted bool) *draft {
	return &draft{
		Session: s, wanted: wanted, topics: map[int]*scene{}, latest: &scene{},
		posts: map[event.ActionID]*item{}, albums: map[string]*item{},
	}
}

// scene is a Scene whose items are not yet grouped in blocks.
type scene struct {
	Scene
	topic  int
	listed bool
	items  []*item
}

// item is one thing to tell. It has a block or a line, unless it is the start or the end of a fight.
type item struct {
	journal.Entry
	block Block
	line  Line
	// moment is set for a key moment, however it is told.
	moment *Moment
	// fight is the one that the item is part of, if any. Round 0 is the initiative.
	fight *fight
	round int
}

func (it *item) post() *Post {
	post, _ := it.block.(*Post)
	return post
}

func (it *item) effect(kind event.EffectKind) *event.Effect {
	if effect, ok := it.Data.(*event.Effect); ok && effect.Kind == kind {
		return effect
	}
	return nil
}

// hasStory reports whether any of the items is a post, a roll or a key moment.
func hasStory(items []*item) bool {
	return slices.ContainsFunc(items, func(it *item) bool {
		_, isEffect := it.Data.(*event.Effect)
		return !isEffect || it.moment != nil
	})
}

// gather takes an entry that State has already taken.
func (t *Teller) gather(e journal.Entry) {
	d := t.draft
	switch data := e.Data.(type) {
	case *event.Session:
		if t.attend(e, 0); d.topics[e.Topic] == nil {
			d.open(&scene{topic: e.Topic})
		}
	case *event.Scene:
		next := &scene{topic: e.Topic}
		if t.attend(e, 0); data.Title != "" {
			next.Place, next.Action, next.Title = Place{Seq: e.Seq}, e.Action, data.Title
		}
		d.open(next)
	case *event.SessionEnd:
		t.attend(e, 0)
		clear(d.topics)
		d.latest = &scene{Scene: Scene{Aftermath: true}, topic: -1}
	case *event.Post:
		t.gatherPost(e, data)
	case *event.SecretRoll:
		t.addRoll(e, &Roll{N: data.N})
	case *event.Roll:
		t.gatherRoll(e, data)
	case *event.Effect:
		if t.attend(e, data.Character); !t.log.Undone(e.Action) {
			t.gatherEffect(e, data)
		}
	case *event.Character:
		t.follow(e.Action, data.ID)
		t.attend(e, data.ID)
	case *event.Condition:
		t.follow(e.Action, data.Character)
	case *event.Fight:
		if t.fight != nil && !t.log.Undone(e.Action) {
			t.followFight(data)
		}
	}
}

func (d *draft) open(s *scene) {
	d.topics[s.topic], d.latest = s, s
	if s.Title != "" {
		d.list(s)
	}
}

// list adds a scene to the session, once. An untitled scene is added only with its first item.
func (d *draft) list(s *scene) {
	if !s.listed {
		s.listed, d.scenes = true, append(d.scenes, s)
	}
}

func (d *draft) sceneOf(e journal.Entry) *scene {
	if s := d.topics[e.Topic]; s != nil {
		d.latest = s
	}
	return d.latest
}

func (t *Teller) add(next *item) *scene {
	s := t.draft.sceneOf(next.Entry)
	t.draft.list(s)
	if t.fight != nil && slices.Contains(t.fight.topics, s.topic) {
		next.fight, next.round = t.fight, t.fight.round
	}
	s.items = append(s.items, next)
	return s
}

func (t *Teller) addRoll(e journal.Entry, roll *Roll) {
	roll.Scene = event.Masked(t.add(&item{Entry: e, line: roll}).Title)
	t.draft.rolls = append(t.draft.rolls, roll)
}

func (t *Teller) gatherRoll(e journal.Entry, r *event.Roll) {
	if t.fight != nil && (r.Kind == event.KindAttack || r.Kind == event.KindInitiative) {
		t.fight.spreadTo(t.draft.sceneOf(e).topic)
	}
	who := t.State.Character(r.Character)
	roll := &Roll{
		N: r.N, Data: r, Action: e.Action, By: e.By, Time: e.Time, Secret: e.Secret,
		SecretTerms: who != nil && who.NPC && !e.Secret && !r.Veiled && len(r.Terms)+len(r.Steps) > 0,
		Undone:      t.log.Undone(e.Action), Highlighted: t.log.Highlighted(e.Action),
	}
	t.addRoll(e, roll)
	t.attend(e, r.Character)
	if t.draft.wanted && !roll.Undone {
		t.meet(e, r.Character, "")
		t.noteRoll(e, roll)
		t.cast.rankRoll(t.p, e, r)
	}
}

func (t *Teller) gatherEffect(e journal.Entry, effect *event.Effect) {
	switch roleOf(effect.Kind) {
	case unsaid:
	case bookkeeping:
		t.enter(e, effect)
	case fightMark:
		t.gatherFight(e, effect)
	case quiet:
		if t.fight != nil && !e.Secret {
			t.fight.count(effect)
		}
		if t.draft.wanted {
			t.meet(e, effect.Character, "")
			t.tellEffect(e, effect)
		}
	}
}

// tellEffect adds an effect as a quiet line or, if it is a key moment, as a block of its own.
func (t *Teller) tellEffect(e journal.Entry, effect *event.Effect) {
	// The table knows of an NPC's wound, but not its figures.
	line := func(place Place, of *event.Effect) *Effect { return &Effect{place, t.p.Effect(of), !e.Open()} }
	moment := t.keyMoment(e, effect)
	switch {
	case effect.Kind == event.NewDay:
		t.add(&item{Entry: e, block: &Dawn{t.p.Effect(effect)}})
	case moment == nil:
		t.add(&item{Entry: e, line: line(Place{}, effect)})
	case moment.Weight == Slight && t.fight != nil: // counted at the fight's end
		t.add(&item{Entry: e, line: line(moment.Place, effect), moment: moment})
	default:
		if effect.Kind == event.Hurt && !effect.Veiled {
			figures := *effect
			figures.Was = figures.Status
			t.add(&item{Entry: e, line: line(Place{}, &figures)})
		}
		t.add(&item{Entry: e, block: moment, moment: moment})
		t.noteMoment(*moment)
		t.cast.rankMoment(e, effect, *moment)
	}
}
