package chapter

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"sync"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal/picture"
)

// Illustrate loads a post's pictures, upright and without metadata. One that cannot be shown becomes
// a blank that says so, and the story goes on.
func Illustrate(store eventlog.Reader, p chat.Post) {
	for block := range p.Content.All() {
		if shown := block.Picture; shown != nil {
			if shown.Data = load(store, p.Campaign, shown.Blob); shown.Data == nil {
				shown.Data, block.Text = blank(), event.Plain(shown.Missing)
			}
		}
	}
}

func load(store eventlog.Reader, id event.CampaignID, blob string) []byte {
	// Telegram refuses a photo that is thinner than this.
	const maxBytes, maxRatio = 1 << 20, 20
	sum, err := eventlog.ParseHash(blob)
	if err != nil {
		return nil
	}
	stored, err := store.Blob(eventlog.ID(id), sum)
	if err != nil {
		return nil
	}
	fitted, err := picture.Fit(stored, picture.Limits{Bytes: maxBytes})
	if err != nil || max(fitted.Width, fitted.Height) > maxRatio*min(fitted.Width, fitted.Height) {
		return nil
	}
	return fitted.Data
}

var blank = sync.OnceValue(func() []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewPaletted(image.Rect(0, 0, 640, 80), color.Palette{color.Gray{Y: 0xcc}})) // a buffer takes anything
	return file.Bytes()
})
