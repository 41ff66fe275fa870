package request

import (
	"errors"

	"cronista/internal/bot/parse"
	"cronista/internal/event"
	"cronista/internal/play"
	"cronista/internal/side"
)

// typedRequests is where format 1 kept requests, each with its roll as the GM had typed it.
const typedRequests = side.Value[[]struct {
	Request
	Typed string `json:"roll"`
}]("requests")

// Upgrade turns a campaign's requests of format 1 into values. One that no longer reads as a
// roll, or whose campaign cannot be loaded, stays outdated.
func Upgrade(work *play.Work, id event.CampaignID) {
	old, exist := typedRequests.Get(work.Side.Of(id))
	if !exist {
		return
	}
	state, loadErr := work.Load(id)
	latest := make([]Request, len(old))
	for i, r := range old {
		if latest[i] = r.Request; loadErr != nil || len(r.Of) == 0 {
			continue
		}
		scope := parse.Scope{Rules: state.Rules, State: state, User: state.GMs[0].ID, Actor: state.Character(r.Of[0])}
		if roll, err := scope.Args(r.Typed).Roll(); err == nil || errors.Is(err, parse.ErrNoActor) {
			latest[i].Roll = storedRoll(roll)
		}
	}
	stored.Put(work.Side.Of(id), latest)
	typedRequests.Delete(work.Side.Of(id))
}
