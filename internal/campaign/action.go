package campaign

import (
	"io"
	"maps"
	"slices"
	"time"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// Context is the circumstances of an action.
type Context struct {
	By    event.User
	Time  time.Time
	Topic int
	// Secret is set for an action taken away from the table. Its rolls are secret.
	Secret bool
	// Admin is set if the sender is known to administer the place where the campaign is played.
	Admin bool
	// Author is set if the sender, though not named, is known to have written the post in question.
	Author bool
	// Seeds are those of the seal in force, or nil if they are lost. Unless Trusted, they may have
	// been seen, and the first roll renews the seal.
	Seeds   *Seeds
	Trusted bool
	// Chance is where new seeds come from.
	Chance io.Reader
	// Speakers, if set, says who has spoken with no sheet, which the state does not know.
	Speakers Speakers
}

// Action is one command in the making. It works on drafts and leaves the state alone, so an action
// that is refused halfway is simply dropped. After any error it must not be used again.
type Action struct {
	state *State
	ctx   Context

	events []event.Event
	// drafts are copies of the characters looked at so far. Finish stores those that changed.
	drafts   map[event.CharacterID]*Character
	shown    map[event.CharacterID]bool
	fight    event.Fight
	book     Rulebook
	counters Counters
	crises   []event.CharacterID

	lastCharacter event.CharacterID
	addedBytes    int
	rolls         int
	seal          uint64
	renewed       bool
	secret        bool
	undoing       bool
	hand          *dice.Table
	motive        string
}

// Begin starts an action. The state must not change until the action is finished or dropped.
func (s *State) Begin(ctx Context) *Action {
	fight := s.Fight
	fight.Order = slices.Clone(fight.Order)
	return &Action{
		state: s, ctx: ctx, fight: fight, book: s.Rulebook, counters: s.Counters.clone(),
		drafts: map[event.CharacterID]*Character{}, shown: map[event.CharacterID]bool{},
		lastCharacter: s.lastCharacter, rolls: s.Rolls, seal: s.Seal, secret: ctx.Secret,
	}
}

// ID returns the id that the action's events will have.
func (a *Action) ID() event.ActionID { return event.ActionID(a.state.Seq + 1) }

func (a *Action) rules() *rules.Ruleset { return a.book.Rules }

func (a *Action) byGM() bool { return a.state.IsGM(a.ctx.By.ID) }

func (a *Action) requireGM() error {
	if !a.byGM() {
		return msg.Refuse("action.gm_only")
	}
	return nil
}

func (a *Action) emit(to event.Audience, data event.Payload) {
	header := event.Header{Action: a.ID(), Time: a.ctx.Time, Audience: to, By: a.ctx.By, Topic: a.ctx.Topic}
	a.events = append(a.events, event.Event{Header: header, Data: data})
}

// withGMs is the audience of a secret that the GMs share with some people, who may be GMs too.
func (a *Action) withGMs(people ...event.UserID) event.Audience {
	players := slices.DeleteFunc(slices.Clone(people), func(id event.UserID) bool { return id == 0 || a.state.IsGM(id) })
	slices.Sort(players)
	return event.ToGMs(slices.Compact(players)...)
}

// Character returns the action's draft of a character, or nil if there is none.
func (a *Action) Character(id event.CharacterID) *Character {
	if draft, ok := a.drafts[id]; ok {
		return draft
	}
	stored := a.state.Character(id)
	if stored == nil {
		return nil
	}
	a.drafts[id] = stored.clone()
	return a.drafts[id]
}

func (c *Character) clone() *Character {
	draft := *c
	draft.Sheet, draft.Condition, draft.SecretMarks = c.Sheet.Clone(), c.Condition.Clone(), maps.Clone(c.SecretMarks)
	return &draft
}

// cast returns every character as the action has left them so far, to read and not to change.
func (a *Action) cast() []*Character {
	cast := make([]*Character, 0, len(a.state.Characters)+int(a.lastCharacter-a.state.lastCharacter))
	cast = append(cast, a.state.Characters...)
	for id, draft := range a.drafts {
		if id <= a.state.lastCharacter {
			cast[a.state.place(id)] = draft
		}
	}
	for id := a.state.lastCharacter + 1; id <= a.lastCharacter; id++ {
		cast = append(cast, a.drafts[id])
	}
	return cast
}

// inPlay returns the draft of a character who has not been retired.
func (a *Action) inPlay(id event.CharacterID) (*Character, error) {
	c := a.Character(id)
	switch {
	case c == nil:
		return nil, msg.Refuse("action.gone")
	case c.Retired:
		return nil, msg.Refuse("action.retired", "Name", c.Name())
	default:
		return c, nil
	}
}

// controlled returns the draft of a character in play for whom the sender may act.
func (a *Action) controlled(id event.CharacterID) (*Character, error) {
	c, err := a.inPlay(id)
	if err != nil {
		return nil, err
	}
	return c, a.MayActFor(c)
}

// commanded is inPlay for what only a GM may do.
func (a *Action) commanded(id event.CharacterID) (*Character, error) {
	if err := a.requireGM(); err != nil {
		return nil, err
	}
	return a.inPlay(id)
}

// Controls reports whether a person may act for a character.
func (s *State) Controls(user event.UserID, c *Character) bool {
	return s.IsGM(user) || !c.NPC && c.Owner.ID == user
}

// MayActFor refuses a sender who does not control a character.
func (a *Action) MayActFor(c *Character) error {
	switch {
	case a.state.Controls(a.ctx.By.ID, c):
		return nil
	case c.NPC || c.Owner.ID == 0:
		return msg.Refuse("action.gms_character", "Name", c.Name())
	default:
		return msg.Refuse("action.not_yours", "Name", c.Name(), "Owner", c.Owner.Name)
	}
}

// use marks an NPC as having appeared, unless the action is hidden from the table.
func (a *Action) use(c *Character) {
	if c != nil && !a.secret {
		a.shown[c.ID] = true
	}
}

func (a *Action) known(c *Character) bool { return a.shown[c.ID] || a.state.Known(c) }

// Each takes one step of an action for each item, up to the first that is refused.
func Each[T any](items []T, step func(T) error) error {
	for _, item := range items {
		if err := step(item); err != nil {
			return err
		}
	}
	return nil
}
