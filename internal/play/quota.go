package play

import (
	"context"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/msg"
)

// MaxAmendments is how often one post can be edited or highlighted. Each is read whenever it is recalled.
const MaxAmendments = 100

// MaxActionBytes is what one action may store. It is a couple of thousand ordinary sheets.
const MaxActionBytes = 1 << 20

// encode returns the bodies of an action's events. It gives up on one that is too large, since every
// table waits while it is stored.
func (l *loaded) encode(events []event.Event) (bodies [][]byte, err error) {
	bodies, size := make([][]byte, len(events)), 0
	for i, e := range events {
		if bodies[i], err = l.key.Encode(e); err != nil {
			return nil, err
		}
		if e.Seq == 1 {
			l.key = event.KeyOf(bodies[i])
		}
		if size += len(bodies[i]); size > MaxActionBytes {
			return nil, msg.Refuse("quota.large_action", "N", MaxActionBytes>>20)
		}
	}
	return bodies, nil
}

// storedSize is about what a record takes in the file, with its key and hashes.
func storedSize(body []byte) int64 { return int64(len(body)) + 88 }

// used is what counts towards the quota.
func (g *Game) used() int64 { return g.loaded.recordBytes + g.loaded.blobBytes }

// MayGrow refuses rolls, sheets, entries and rules in a campaign that has used up its quota.
func (g *Game) MayGrow() error {
	if quota := g.work.Campaigns.Quota; quota > 0 && g.used() >= quota {
		return msg.Refuse("quota.full", "N", int(quota>>20))
	}
	return nil
}

// mayStore applies the limits to an action's events. The quota never costs a post its text, nor keeps
// a table from closing its session, changing its GMs or taking something back.
func (g *Game) mayStore(events []event.Event) error {
	grows := false
	for _, e := range events {
		switch data := e.Data.(type) {
		case *event.SessionEnd:
			return nil
		case *event.Roll, *event.Character, *event.Condition, *event.Rules, *event.Fight:
			grows = true
		case *event.Entry:
			grows = grows || data.Written == e.Action && !data.Removed && !data.Unlisted
		case *event.Edit, *event.Highlight, *event.Move, *event.SceneBefore, *event.Insert, *event.Cover, *event.Title:
			amended, _ := event.Amends(data)
			if earlier, _ := amendmentIndex.Get(g.Side, amended); len(earlier) >= MaxAmendments {
				return msg.Refuse("quota.amendments", "N", MaxAmendments)
			}
		case *event.Revert: // there is room to take back every edit, but not to cut and restore for ever
			if earlier, _ := amendmentIndex.Get(g.Side, data.Post); len(earlier) >= 2*MaxAmendments {
				return msg.Refuse("quota.amendments", "N", len(earlier))
			}
		}
	}
	if grows {
		return g.MayGrow()
	}
	return nil
}

// MayAddPhoto refuses a photo that would take the campaign past nine tenths of its quota. The rest is
// kept for play.
func (g *Game) MayAddPhoto(size int64) error {
	if quota := g.work.Campaigns.Quota; quota > 0 && g.used()+size > quota/10*9 {
		return msg.Refuse("quota.no_photos", "N", int(quota>>20))
	}
	return nil
}

// Blob is a file that has been stored with a campaign.
type Blob struct {
	Sum eventlog.Hash
	// total is the bytes of all the campaign's files.
	total int64
}

// AddBlob returns the slow work of storing a file with the campaign, which is to be done outside the
// transaction. Its result must then be given to CountBlob.
func (g *Game) AddBlob(data []byte) func(context.Context) (Blob, error) {
	db, id := g.work.Campaigns.DB, eventlog.ID(g.ID)
	return func(ctx context.Context) (Blob, error) {
		sum, err := db.AddBlob(ctx, id, data)
		if err != nil {
			return Blob{}, err
		}
		total, err := db.BlobBytes(id)
		return Blob{sum, total}, err
	}
}

// CountBlob counts a stored file towards the quota. Doing so twice does no harm.
func (g *Game) CountBlob(b Blob) { g.loaded.blobBytes = b.total }
