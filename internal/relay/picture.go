package relay

import (
	"context"
	"fmt"
	"slices"

	"cronista/internal/chat"
	"cronista/internal/event"
)

// illustrate has the game load a request's pictures, unless an earlier try has. One that cannot be shown is left with no Data.
func (r *Relay) illustrate(ctx context.Context, req *request, id event.CampaignID, pictures []*chat.Picture) {
	wanted := slices.DeleteFunc(pictures, func(p *chat.Picture) bool { return p.Data != nil })
	if len(wanted) == 0 {
		return
	}
	r.reports.run(ctx, func() {
		r.risk(ctx, fmt.Sprint("post ", req.deliveries[0].key), inputLives, func() error {
			return r.catchPanic(func() error {
				for _, p := range wanted {
					p.Data = r.game.Picture(id, p.Blob)
				}
				return nil
			})
		})
	})
}

func (r *Relay) sendPhoto(ctx context.Context, req *request) error {
	photo := req.Send.Photo
	switch r.illustrate(ctx, req, photo.Campaign, []*chat.Picture{&photo.Picture}); {
	case ctx.Err() != nil:
		return &ThrottledError{}
	case photo.Data == nil:
		return fmt.Errorf("%w: its picture cannot be shown", ErrRefused)
	default:
		return r.send(req)
	}
}
