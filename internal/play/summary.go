package play

import (
	"context"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/eventlog"
)

// Summary is what can be told of a campaign without a replay.
type Summary struct {
	ID    event.CampaignID
	Title string
	// GMs are in order of appointment.
	GMs []event.User
}

// Title returns a campaign's title without loading it.
func (w *Work) Title(id event.CampaignID) (string, error) {
	if status, _ := statusValue.Get(w.Side.Of(id)); status.Title != "" {
		return status.Title, nil
	}
	for record, err := range w.tx.Records(eventlog.ID(id), 1, 1) {
		if err != nil {
			return "", err
		}
		e, err := event.Key{}.Decode(record.Seq, record.Body)
		if first, ok := e.Data.(*event.Campaign); ok {
			return first.Title, err
		}
	}
	return "", eventlog.ErrNotFound
}

// RunBy returns the campaigns, among those that are wanted, whose GMs fit. It leaves out those that
// cannot be read, which must not stand in a stranger's way. wanted may only read.
func (cs *Campaigns) RunBy(ctx context.Context, fit func(gms []event.User) bool, wanted func(*Work, event.CampaignID) bool) ([]Summary, error) {
	logs, err := cs.DB.Logs()
	if err != nil {
		return nil, err
	}
	var found []Summary
	for _, log := range logs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		id, ok := event.CampaignID(log), false
		if cs.DB.View(func(tx *eventlog.Tx) error { ok = wanted(Unloaded(tx), id); return nil }) != nil || !ok {
			continue
		}
		if s, err := summarise(cs.DB, id); err == nil && fit(s.GMs) {
			found = append(found, s)
		}
	}
	return found, nil
}

func summarise(log eventlog.Reader, id event.CampaignID) (Summary, error) {
	s := Summary{ID: id}
	for e, err := range eventsOf(log, id, func(t event.Type) bool {
		return t == event.TypeCampaign || t == event.TypeMaster || t == event.TypeTitle
	}) {
		if err != nil {
			return Summary{}, err
		}
		switch data := e.Data.(type) {
		case *event.Campaign:
			s.Title, s.GMs = data.Title, []event.User{e.By}
		case *event.Title:
			s.Title = data.Title
		case *event.Master:
			s.GMs = campaign.ApplyMaster(s.GMs, data)
		}
	}
	return s, nil
}
