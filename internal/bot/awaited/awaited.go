// Package awaited works out whom a table is waiting for, and reminds them.
//
// What is owed is read from the game each time, so an answer, an undo or an absence ends a wait
// without any handler having to say so.
package awaited

import (
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/bot/request"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/side"
)

// Kind is what is owed.
type Kind string

// The kinds.
const (
	Turn Kind = "turn"
	Roll Kind = "roll"
	// Post is an answer to the GM's latest.
	Post Kind = "post"
)

// Debt is one thing that a table is waiting for. The same wait always gives an equal Debt.
type Debt struct {
	Kind      Kind              `json:"kind"`
	Character event.CharacterID `json:"character"`
	// Round and Phase are a turn's, Request is the number of a roll's, and After is the GM's post.
	Round   int            `json:"round,omitempty"`
	Phase   int            `json:"phase,omitempty"`
	Request int            `json:"request,omitempty"`
	After   event.ActionID `json:"after,omitempty"`
}

// waivers are those whose debts would otherwise still stand.
const waivers = side.Value[[]waiver]("waivers")

// waiver is a debt that a GM has let go, with an action that can be undone.
type waiver struct {
	Debt
	Action event.ActionID `json:"action"`
}

// Debts returns what the table is waiting for: the turn, then rolls, then posts.
func Debts(c *command.Context) ([]Debt, error) {
	all, err := owed(c)
	if err != nil {
		return nil, err
	}
	waived, _ := waivers.Get(c.Game.Side)
	for _, w := range waived {
		if undone, err := c.Game.Undone(w.Action); err != nil {
			return nil, err
		} else if !undone {
			all = slices.DeleteFunc(all, func(d Debt) bool { return d == w.Debt })
		}
	}
	return all, nil
}

func owed(c *command.Context) ([]Debt, error) {
	s := c.State()
	players := slices.DeleteFunc(s.Present(c.Time), func(ch *campaign.Character) bool { return ch.Owner.ID == 0 || c.IsOut(ch.Owner.ID) })
	debts, err := rollsOwed(c, players)
	switch {
	case err != nil:
		return nil, err
	case s.Fight.Running(): // the others are waiting for their turn, and owe no post
		return append(turnOwed(c), debts...), nil
	case !s.Open:
		return debts, nil
	}
	posts, err := postsOwed(c, players)
	return append(debts, posts...), err
}

// turnOwed leaves out a fight that was broken off by the end of a session.
func turnOwed(c *command.Context) []Debt {
	fight := c.State().Fight
	if fight.Current() == 0 || !c.State().Open && fight.Moment <= c.Game.Period().Since {
		return nil
	}
	return []Debt{{Kind: Turn, Character: fight.Current(), Round: fight.Round, Phase: fight.Phase}}
}

func rollsOwed(c *command.Context, players []*campaign.Character) ([]Debt, error) {
	var debts []Debt
	open, err := request.Current(c.Game)
	for _, r := range open {
		for _, ch := range players {
			if !slices.Contains(r.Of, ch.ID) || r.Done[ch.ID] != 0 || ch.Condition.Status.Down() {
				continue
			}
			if _, possible := r.Roll.By(ch.ID, c.State()); possible {
				debts = append(debts, Debt{Kind: Roll, Character: ch.ID, Request: r.N})
			}
		}
	}
	return debts, err
}

// postsOwed counts a roll in the open as an answer too. A whisper is none, since that would give it away.
func postsOwed(c *command.Context, players []*campaign.Character) ([]Debt, error) {
	s := c.State()
	var prompt event.ActionID
	for _, gm := range s.GMs {
		latest := c.Game.LatestPost(gm.ID)
		for _, post := range []event.ActionID{latest.Action, latest.Previous} {
			if post <= prompt || post < c.Game.Period().Since {
				break
			}
			if past, err := c.Game.Recall(post); err != nil {
				return nil, err
			} else if !past.Retracted() {
				prompt = post
			}
		}
	}
	if prompt == 0 {
		return nil, nil
	}
	var debts []Debt
	for _, ch := range players {
		user := ch.Owner.ID
		if s.Active(user) == ch && !s.IsGM(user) && !ch.Condition.Status.Down() && c.Game.LatestPost(user).Action < prompt && !s.RolledSince(user, prompt) {
			debts = append(debts, Debt{Kind: Post, Character: ch.ID, After: prompt})
		}
	}
	return debts, nil
}

// Excuse has an action pass the turn of some characters, and waive whatever else they owe of some debts.
func Excuse(c *command.Context, a *campaign.Action, who []event.CharacterID, debts []Debt) error {
	all, err := owed(c)
	if err != nil {
		return err
	}
	waived, _ := waivers.Get(c.Game.Side)
	waived = slices.DeleteFunc(waived, func(w waiver) bool { return !slices.Contains(all, w.Debt) || slices.Contains(debts, w.Debt) })
	for _, d := range debts {
		if d.Kind != Turn && slices.Contains(who, d.Character) {
			waived = append(waived, waiver{d, a.ID()})
		}
	}
	waivers.Put(c.Game.Side, waived)
	return campaign.Each(who, func(id event.CharacterID) error {
		switch at := slices.IndexFunc(debts, func(d Debt) bool { return d.Character == id }); {
		case at < 0:
			return msg.Refuse("awaited.owes_nothing", "Name", c.State().Character(id).Name())
		case debts[at].Kind == Turn:
			return a.Pass()
		default:
			return a.Excuse(id)
		}
	})
}

// Debtor returns who has to act: the character's player or, if it has none in the group, a GM.
func (d Debt) Debtor(c *command.Context) event.User {
	if owner := c.State().Character(d.Character).Owner; owner.ID != 0 && !c.IsOut(owner.ID) {
		return owner
	}
	return leader(c)
}

// leader returns the senior GM among those still in the group.
func leader(c *command.Context) event.User {
	if gm := c.Lobby.Senior(c.Game.ID, c.State().GMs); gm.ID != 0 {
		return gm
	}
	return c.State().GMs[0]
}
