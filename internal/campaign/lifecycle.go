package campaign

import (
	"errors"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// DefaultSettings returns those that a table starts with.
func DefaultSettings(lang event.Language) event.Settings {
	if lang == event.English {
		return event.Settings{Language: event.English, Zone: "UTC"}
	}
	return event.Settings{Language: event.Spanish, Zone: "Europe/Madrid"}
}

// Found starts a campaign, on an empty state. The sender is its GM.
func (a *Action) Found(id event.CampaignID, title string, r *rules.Ruleset, settings event.Settings) error {
	if a.state.Rules != nil {
		return errors.New("the campaign has already been founded")
	}
	a.book = Rulebook{Source: r.Source(), Settings: settings, Rules: r}
	a.emit(event.ToTable(), &event.Campaign{Format: event.Format, ID: id, Title: title, Ruleset: r.Source(), Settings: settings})
	return a.Renew()
}

// MayShelve refuses a sender who is neither a GM nor an admin.
func (a *Action) MayShelve() error {
	if !a.byGM() && !a.ctx.Admin {
		return msg.Refuse("table.cannot_replace", "Title", a.state.Title)
	}
	return nil
}

// Shelve closes a campaign that is being replaced, so that all its dice can be checked.
func (a *Action) Shelve() error {
	if err := a.MayShelve(); err != nil {
		return err
	}
	if a.state.Open {
		a.emit(event.ToTable(), &event.SessionEnd{N: a.state.Session})
	}
	return a.Renew()
}

// Resume takes up a campaign that was shelved or imported, under a new seal.
func (a *Action) Resume() error {
	if err := a.requireGM(); err != nil {
		return err
	}
	return a.Renew()
}

// MayErase refuses a sender who may not erase the campaign. Erasure itself leaves no event.
func (a *Action) MayErase() error { return a.requireGM() }
