package bot

import (
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal/picture"
)

// Picture implements relay.Game. The copy is upright, and has no metadata.
func (b *Bot) Picture(id event.CampaignID, blob string) []byte {
	// Telegram refuses a photo that is thinner than this.
	const maxBytes, maxRatio = 1 << 20, 20
	sum, err := eventlog.ParseHash(blob)
	if err != nil {
		return nil
	}
	stored, err := b.Store.Blob(eventlog.ID(id), sum)
	if err != nil {
		return nil
	}
	fitted, err := picture.Fit(stored, picture.Limits{Bytes: maxBytes})
	if err != nil || max(fitted.Width, fitted.Height) > maxRatio*min(fitted.Width, fitted.Height) {
		return nil
	}
	return fitted.Data
}
