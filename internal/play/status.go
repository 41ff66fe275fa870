package play

import (
	"cronista/internal/campaign"
	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/side"
)

// statusValue has no value for a campaign that was imported and has not been opened since.
const statusValue = side.Value[status]("status")

// status is what is kept of a campaign outside its log.
type status struct {
	// The seeds are those of the seal in force. They stay out of the log until it is renewed.
	OpenSeed   string `json:"open_seed,omitempty"`
	SecretSeed string `json:"secret_seed,omitempty"`
	Period
	// Title is the campaign's, if it has been renamed.
	Title string `json:"title,omitempty"`
	// Indexing is set while an imported campaign's indexes are incomplete.
	Indexing bool `json:"indexing,omitempty"`
}

// Period is the session, or the break between sessions, that a campaign is in.
type Period struct {
	InSession bool `json:"in_session,omitempty"`
	// Since tells one period from the next. It is the action that began it, if that is known.
	Since event.ActionID `json:"since,omitempty"`
}

// Period returns a campaign's period without loading it.
func (w *Work) Period(id event.CampaignID) Period {
	status, _ := statusValue.Get(w.Side.Of(id))
	return status.Period
}

// UpgradeStatus takes over a campaign's seeds and period from a database of format 1, which kept them elsewhere.
func (w *Work) UpgradeStatus(id event.CampaignID, openSeed, secretSeed string, inSession bool) {
	statusValue.Put(w.Side.Of(id), status{OpenSeed: openSeed, SecretSeed: secretSeed, Period: Period{InSession: inSession}})
}

// seeds returns nil if they are lost, as after an import.
func (s status) seeds() *campaign.Seeds {
	open, openErr := dice.ParseSeed(s.OpenSeed)
	secret, secretErr := dice.ParseSeed(s.SecretSeed)
	if openErr != nil || secretErr != nil {
		return nil
	}
	return &campaign.Seeds{Open: open, Secret: secret}
}

func (g *Game) status() status {
	if g.loaded.status != nil {
		return *g.loaded.status
	}
	stored, _ := statusValue.Get(g.Side)
	return stored
}

func (g *Game) changeStatus(change func(*status)) {
	status := g.status()
	change(&status)
	statusValue.Put(g.Side, status)
	g.loaded.status = nil
}
