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

// excused are the debts that a GM has waived, and that would otherwise still stand.
const excused = side.Value[[]Debt]("excused")

// Debts returns what the table is waiting for: the turn, then rolls, then posts.
func Debts(c *command.Context) ([]Debt, error) {
	all, err := owed(c)
	waived, _ := excused.Get(c.Game.Side)
	return slices.DeleteFunc(all, func(d Debt) bool { return slices.Contains(waived, d) }), err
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
		prompt = max(prompt, c.Game.LatestPost(gm.ID).Action)
	}
	if prompt == 0 || prompt < c.Game.Period().Since {
		return nil, nil
	}
	if past, err := c.Game.Recall(prompt); err != nil || past.Visibility.Retracted(prompt) {
		return nil, err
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

// Excuse waives the rolls and the post that a character owes, and reports whether they owe the turn.
// It refuses one who owes nothing.
func Excuse(c *command.Context, ch *campaign.Character) (turn bool, err error) {
	all, err := owed(c)
	if err != nil {
		return false, err
	}
	before, _ := excused.Get(c.Game.Side)
	theirs := func(d Debt) bool { return d.Character == ch.ID && !slices.Contains(before, d) }
	if !slices.ContainsFunc(all, theirs) {
		return false, msg.Refuse("awaited.owes_nothing", "Name", ch.Name())
	}
	turn = all[0].Kind == Turn && theirs(all[0])
	excused.Put(c.Game.Side, slices.DeleteFunc(all, func(d Debt) bool { return d.Kind == Turn || !theirs(d) && !slices.Contains(before, d) }))
	return turn, nil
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
