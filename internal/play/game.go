package play

import (
	"reflect"
	"time"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/side"
)

// View is whose eyes will read the answer to a caller.
type View int

const (
	// TableView shows only what every player may see, whoever asks.
	TableView View = iota
	// OwnView adds the secrets that the caller holds: all of them, for a GM.
	OwnView
)

// Caller is who acts on a campaign, and how.
type Caller struct {
	User event.User
	Time time.Time
	// Topic is the thread of the story in which they act, or 0.
	Topic int
	View  View
	// Secret hides their rolls from the table.
	Secret bool
	// Admin says that they administer the place where the campaign is played.
	Admin bool
	// Author says that they wrote the post that they are editing, although User does not name them.
	Author bool
}

// Game is a campaign opened for a caller. It lasts as long as its Work.
type Game struct {
	ID     event.CampaignID
	Caller Caller
	// State is as of the last Commit, and is only to be read.
	State *campaign.State
	// Side holds values that are erased with the campaign.
	Side side.Scope

	work       *Work
	loaded     *loaded
	amendments map[event.ActionID][]event.Event
}

// IsGM reports whether the caller is one of the campaign's GMs.
func (g *Game) IsGM() bool { return g.State.IsGM(g.Caller.User.ID) }

// Viewer returns what the answer to the caller may show.
func (g *Game) Viewer() event.Viewer {
	if g.Caller.View == TableView {
		return event.Viewer{}
	}
	return g.ViewerOf(g.Caller.User.ID)
}

// ViewerOf returns all that a person may see.
func (g *Game) ViewerOf(user event.UserID) event.Viewer {
	return event.Viewer{GM: g.State.IsGM(user), User: user}
}

// Begin starts an action of the caller's. Until it is committed it changes nothing.
func (g *Game) Begin() *campaign.Action {
	c, campaigns := g.Caller, g.work.Campaigns
	return g.State.Begin(campaign.Context{
		By: c.User, Time: c.Time, Topic: c.Topic, Secret: c.Secret, Admin: c.Admin, Author: c.Author, Speakers: g,
		Seeds: g.status().seeds(), Trusted: campaigns.sealed[g.ID] == g.State.Commitments.Open, Chance: campaigns.Chance,
	})
}

// Result is a committed action.
type Result struct {
	Action event.ActionID
	Events []event.Event
	// Seal is the hash of the seal that it made, if it made one.
	Seal string
	// Crises are the characters around whom a GM may now test reality.
	Crises []event.CharacterID
}

// Commit finishes an action, applies it to the state and leaves its records for Save to append.
// After an error, the Work must be dropped.
func (g *Game) Commit(a *campaign.Action) (Result, error) {
	result := Result{Action: a.ID()}
	outcome, err := a.Finish()
	if err != nil {
		return Result{}, err
	}
	if err := g.mayStore(outcome.Events); err != nil {
		return Result{}, err
	}
	bodies, err := g.loaded.encode(outcome.Events)
	if err != nil {
		return Result{}, err
	}
	result.Events, result.Crises = outcome.Events, outcome.Crises
	for i, e := range outcome.Events {
		if err := g.append(e, bodies[i]); err != nil {
			return Result{}, err
		}
		if e.Data.Type() == event.TypeSeal {
			result.Seal = g.loaded.head.Hash.String()
		}
	}
	if outcome.Seeds != nil {
		g.changeStatus(func(s *status) { s.OpenSeed, s.SecretSeed = outcome.Seeds.Open.String(), outcome.Seeds.Secret.String() })
		g.work.Campaigns.sealed[g.ID] = g.State.Commitments.Open
	}
	return result, nil
}

func (g *Game) append(e event.Event, body []byte) error {
	// The head moves first, so that a state that fails halfway is never taken for the log's.
	g.loaded.head = eventlog.Next(g.loaded.head, body)
	g.loaded.recordBytes += storedSize(body)
	if err := g.State.Apply(e); err != nil {
		return err
	}
	g.index(e)
	g.work.unsaved = append(g.work.unsaved, unsavedEvent{e, g.ID})
	g.work.writes = append(g.work.writes, func() error {
		_, err := g.work.tx.Append(eventlog.ID(g.ID), body)
		return err
	})
	return nil
}

// Erase deletes the campaign for good, with its files and all that is in its Side.
func (g *Game) Erase() error {
	if err := g.Begin().MayErase(); err != nil {
		return err
	}
	delete(g.work.Campaigns.loaded, g.ID)
	delete(g.work.Campaigns.sealed, g.ID)
	g.work.writes = append(g.work.writes, func() error { return g.work.tx.Erase(eventlog.ID(g.ID)) })
	return nil
}

// Kept returns the campaign's one T, which starts as the zero value. It is for what is worked out from
// the log: it is only in memory, and is dropped when the campaign is erased or unloaded.
func Kept[T any](g *Game) *T {
	kept, _ := g.loaded.kept[reflect.TypeFor[T]()].(*T)
	if kept == nil {
		if kept = new(T); g.loaded.kept == nil {
			g.loaded.kept = map[reflect.Type]any{}
		}
		g.loaded.kept[reflect.TypeFor[T]()] = kept
	}
	return kept
}
