// Package request keeps the rolls that a GM has asked for, and who has answered each.
package request

import (
	"cmp"
	"slices"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/play"
	"cronista/internal/side"
)

// stored holds a campaign's latest requests, oldest first. Only those can still be answered.
const (
	stored = side.Value[[]Request]("roll-requests")
	kept   = 20
)

// Request is a roll that a GM has asked for.
type Request struct {
	N       int    `json:"n"`
	Session int    `json:"session,omitempty"`
	Roll    Roll   `json:"value"`
	Motive  string `json:"motive,omitempty"`
	// Of is who was asked, and Done the action with which each has answered.
	Of   []event.CharacterID                  `json:"of"`
	Done map[event.CharacterID]event.ActionID `json:"done,omitempty"`
}

// Add stores a request of some characters.
func Add(g *play.Game, roll campaign.Roll, motive string, of []event.CharacterID) Request {
	r := Request{N: 1, Session: sessionOf(g.State), Roll: storedRoll(roll), Motive: motive, Of: of}
	latest, _ := stored.Get(g.Side)
	if len(latest) > 0 {
		r.N = latest[len(latest)-1].N + 1
	}
	stored.Put(g.Side, append(latest[max(len(latest)-kept+1, 0):], r))
	return r
}

// sessionOf returns the session that is open or, between two, the next.
func sessionOf(s *campaign.State) int {
	if s.Open {
		return s.Session
	}
	return s.Session + 1
}

// Latest returns the requests without the answers that have since been undone.
func Latest(g *play.Game) ([]Request, error) {
	latest, _ := stored.Get(g.Side)
	for _, r := range latest {
		for who, action := range r.Done {
			if undone, err := g.Undone(action); err != nil {
				return nil, err
			} else if undone {
				delete(r.Done, who)
			}
		}
	}
	return latest, nil
}

// Current returns those of the latest requests that are of this session.
func Current(g *play.Game) ([]Request, error) {
	latest, err := Latest(g)
	return slices.DeleteFunc(latest, func(r Request) bool { return r.Session != sessionOf(g.State) }), err
}

// Answer notes that an action answers one of the latest requests for a character, and gives it the request's motive.
func Answer(g *play.Game, latest []Request, at int, a *campaign.Action, who event.CharacterID) {
	r := &latest[at]
	if r.Motive != "" {
		a.Because(r.Motive)
	}
	if r.Done == nil {
		r.Done = map[event.CharacterID]event.ActionID{}
	}
	r.Done[who] = a.ID()
	stored.Put(g.Side, latest)
}

// Roll is a roll as stored: characters go by id, and the ruleset's things by name. The zero
// value fits nobody.
type Roll struct {
	campaign.Roll
	LevelName string `json:"level,omitempty"`
}

func storedRoll(roll campaign.Roll) Roll {
	level := roll.Level
	for _, rival := range roll.Rivals {
		level = cmp.Or(level, rival.Level) // on either side, it has the roll refused
	}
	if level == nil {
		return Roll{Roll: roll}
	}
	return Roll{roll, level.Name}
}

// Name says what is rolled.
func (r Roll) Name(p locale.Printer) string {
	switch {
	case r.Special == campaign.SanityRoll:
		return p.Text("kind.sanity")
	case r.Special == campaign.InitiativeRoll:
		return p.Text("kind.initiative")
	case r.Special == campaign.BeautyRoll:
		return p.Text("purpose.beauty")
	case r.Trait == "":
		return r.Dice.String()
	default:
		return p.Name(r.Trait)
	}
}

// By returns the roll as a character makes it, and whether all that it names is still in the game.
func (r Roll) By(who event.CharacterID, s *campaign.State) (campaign.Roll, bool) {
	exists := func(id event.CharacterID) bool { return id == 0 || s.Character(id) != nil }
	unfit := func(at campaign.Attempt) bool {
		ch := s.Character(at.Who)
		hasTrait := at.Trait == "" || s.Rules.Attribute(at.Trait) != nil || ch != nil && s.Rules.AttributeOf(ch.Sheet, at.Trait) != ""
		return !hasTrait || !exists(at.Who) || !exists(at.Sways)
	}
	r.Who = who
	r.Level, _ = s.Rules.DifficultyIndex().Exact(r.LevelName)
	blank := r.Special == campaign.Ordinary && r.Trait == "" && r.Dice.IsZero()
	return r.Roll, !blank && (r.LevelName == "" || r.Level != nil) && !unfit(r.Attempt) && !slices.ContainsFunc(r.Rivals, unfit)
}
