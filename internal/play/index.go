package play

import (
	"cmp"
	"context"
	"crypto/sha256"
	"slices"
	"time"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/names"
	"cronista/internal/side"
)

// The state holds no past posts or rolls, and play cannot wait for a search of the log. These
// indexes find them. Each can be rebuilt from the log.
const (
	// postIndex gives the post that was taken from a message.
	postIndex = side.Bucket[originKey, event.ActionID]("posts")
	// albumIndex lists the posts of an album, under the SHA-256 of its id.
	albumIndex = side.Bucket[[sha256.Size]byte, []event.ActionID]("album-posts")
	// speakerIndex gives the name of each speaker who has no sheet, under the SHA-256 of its names.Key.
	speakerIndex = side.Bucket[[sha256.Size]byte, string]("speakers")
	// amendmentIndex lists the later actions that amend an action.
	amendmentIndex = side.Bucket[event.ActionID, []event.ActionID]("amendments")
	// latestIndex gives each person's latest message that the table saw as a post.
	latestIndex = side.Bucket[event.UserID, Posted]("latest-posts")
	// secretIndex gives the action of each secret roll that has not been revealed.
	secretIndex = side.Bucket[int64, event.ActionID]("secret-rolls")
)

type originKey struct{ Chat, Message int64 }

func keyOf(o event.Origin) originKey { return originKey{o.Chat, int64(o.Message)} }

func addTo[K comparable](index side.Bucket[K, []event.ActionID], s side.Scope, key K, action event.ActionID) {
	if earlier, _ := index.Get(s, key); !slices.Contains(earlier, action) {
		index.Put(s, key, append(earlier, action))
	}
}

// isIndexed reports whether index has a use for a type of event.
func isIndexed(t event.Type) bool {
	return t.Amends() || slices.Contains([]event.Type{event.TypeSession, event.TypeSessionEnd, event.TypePost, event.TypeSecretRoll}, t)
}

func (g *Game) index(e event.Event) {
	if !isIndexed(e.Data.Type()) {
		return
	}
	if amended, _ := event.Amends(e.Data); amended != 0 {
		addTo(amendmentIndex, g.Side, amended, e.Action)
	}
	switch data := e.Data.(type) {
	case *event.Session, *event.SessionEnd:
		g.changeStatus(func(s *status) { s.Period = Period{InSession: data.Type() == event.TypeSession, Since: e.Action} })
	case *event.Withdraw:
		g.changeStatus(func(s *status) { s.Period = Period{InSession: data.Open, Since: e.Action} })
	case *event.Title:
		g.changeStatus(func(s *status) { s.Title = data.Title })
	case *event.Post:
		if data.Origin.Message != 0 {
			postIndex.Put(g.Side, keyOf(data.Origin), e.Action)
		}
		g.indexLatest(e, data)
		if data.Album != "" {
			addTo(albumIndex, g.Side, sha256.Sum256([]byte(data.Album)), e.Action)
		}
		if data.NamesSpeaker(e.By) {
			g.indexSpeaker(data.Speaker)
		}
	case *event.Edit:
		if data.Speaker != "" && data.Character == 0 && e.Open() {
			g.indexSpeaker(data.Speaker)
		}
	case *event.SecretRoll:
		secretIndex.Put(g.Side, int64(data.N), e.Action)
	case *event.Reveal:
		for _, n := range data.Rolls {
			secretIndex.Delete(g.Side, int64(n))
		}
	}
}

// Posted is when someone posted. It is zero if they never have.
type Posted struct {
	Action event.ActionID `json:"action"`
	Time   time.Time      `json:"time"`
	// Previous is their post before that one, or 0.
	Previous event.ActionID `json:"previous,omitempty"`
}

func (g *Game) indexLatest(e event.Event, post *event.Post) {
	if e.Open() && post.Origin.Message != 0 { // and so not added at the desk
		latestIndex.Put(g.Side, e.By.ID, Posted{e.Action, e.Time, g.LatestPost(e.By.ID).Action})
	}
}

// LatestPost returns a person's latest post in the open, even if it has been retracted.
func (g *Game) LatestPost(user event.UserID) Posted {
	post, _ := latestIndex.Get(g.Side, user)
	return post
}

// UpgradeIndexes adds what a database of format 1 did not index. It stops at a record that it cannot
// read, which is for the campaign's replay to report.
func (w *Work) UpgradeIndexes(id event.CampaignID) {
	g := w.game(id, &loaded{}, Caller{})
	for e, err := range eventsOf(w.tx, id, func(t event.Type) bool { return t == event.TypePost }) {
		if err != nil {
			return
		}
		g.indexLatest(e, e.Data.(*event.Post))
	}
}

func speakerKey(name string) [sha256.Size]byte { return sha256.Sum256([]byte(names.Key(name))) }

func (g *Game) indexSpeaker(name string) {
	if known, _ := g.Speaker(name); known != name {
		speakerIndex.Put(g.Side, speakerKey(name), name)
	}
}

// Speaker finds someone with no sheet who has spoken in the story, and returns their name as last written.
func (g *Game) Speaker(name string) (string, bool) { return speakerIndex.Get(g.Side, speakerKey(name)) }

// indexImported builds the indexes of a campaign whose log was written elsewhere, unless it has them.
// It does so in many short transactions, and starts again if it was interrupted.
func (cs *Campaigns) indexImported(ctx context.Context, id event.CampaignID) error {
	const eventsPerCommit = 200
	var stored status
	var exists bool
	err := cs.DB.View(func(tx *eventlog.Tx) error {
		stored, exists = statusValue.Get(side.Open(tx).Of(id))
		return nil
	})
	if err != nil || exists && !stored.Indexing {
		return err
	}
	store := func(events []event.Event, more bool) error {
		return cs.DB.Update(func(tx *eventlog.Tx) error {
			work := Unloaded(tx)
			g := work.game(id, &loaded{}, Caller{})
			for _, e := range events {
				g.index(e)
			}
			g.changeStatus(func(s *status) { s.Indexing = more })
			return cmp.Or(ctx.Err(), work.Save())
		})
	}
	var events []event.Event
	for e, err := range eventsOf(cs.DB, id, isIndexed) {
		if events = append(events, e); err == nil && len(events) == eventsPerCommit {
			events, err = nil, store(events, true)
		}
		if err != nil {
			return err
		}
	}
	return store(events, false)
}

// PostFrom returns the post of a campaign that was taken from a message, or 0.
func (w *Work) PostFrom(id event.CampaignID, origin event.Origin) event.ActionID {
	post, _ := postIndex.Get(w.Side.Of(id), keyOf(origin))
	return post
}

// SecretRolls returns, in order, the numbers of the rolls that were secret when the Work began.
func (g *Game) SecretRolls() []int {
	var numbers []int
	for n := range secretIndex.All(g.Side) {
		numbers = append(numbers, int(n))
	}
	return numbers
}
